//! Mazes that are pictures.

use std::io::{Cursor, Write};

use image::{ImageFormat, Rgba, RgbaImage};

use crate::command;

const RED: Rgba<u8> = Rgba([255, 80, 80, 255]);

/// `#` is a dark blue, `.` a light yellow, and `?` a black that is transparent.
fn picture(rows: &str) -> RgbaImage {
    let rows: Vec<_> = rows.split('/').map(str::as_bytes).collect();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        match rows[y as usize][x as usize] {
            b'#' => Rgba([20, 20, 160, 255]),
            b'.' => Rgba([250, 240, 150, 255]),
            _ => Rgba([0; 4]),
        }
    })
}

fn encoded(rows: &str, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture(rows).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Standard output, or else standard error, when `input` comes through a pipe.
fn piped(line: &str, input: &[u8]) -> Result<Vec<u8>, String> {
    let mut child = command(line).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    match output.status.code() {
        Some(0) => Ok(output.stdout),
        Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
        status => panic!("{line}: {status:?}"),
    }
}

#[test]
fn dark_pixels_are_walls() {
    for format in [ImageFormat::Png, ImageFormat::Bmp] {
        assert_eq!(piped("maze", &encoded(".#.../.?.#.", format)).unwrap(), b"7\n", "{format:?}");
    }
}

#[test]
fn the_route_is_drawn_on_the_picture_and_reads_back_as_floor() {
    let saved = piped("maze --png -", &encoded("#.##/#..#/##.#", ImageFormat::Png)).unwrap();
    let mut expected = picture("#.##/#..#/##.#");
    [(1, 0), (1, 1), (2, 1), (2, 2)].into_iter().for_each(|pixel| expected[pixel] = RED);
    assert_eq!(image::load_from_memory(&saved).unwrap().into_rgba8(), expected);
    assert_eq!(piped("maze", &saved).unwrap(), b"3\n");

    let from_text = image::load_from_memory(&piped("maze --png -", b"SE#.").unwrap()).unwrap();
    assert_eq!(
        from_text.into_rgba8().into_raw(),
        [RED.0, RED.0, [0, 0, 0, 255], [255; 4]].concat()
    );
}

#[test]
fn a_margin_that_leads_round_the_maze_is_not_guessed() {
    let framed = encoded("...../.#.#./.#.#./.....", ImageFormat::Png);
    assert!(piped("maze", &framed).unwrap_err().contains("--margins yes or --margins no"));
    assert_eq!(piped("maze --margins yes", &framed).unwrap(), b"1\n");
    assert_eq!(piped("maze --margins no", &framed).unwrap(), b"7\n");
}

#[test]
fn a_picture_that_cannot_be_used_is_refused() {
    let png = encoded("..#/#..", ImageFormat::Png);
    for (line, input, cause) in [
        ("maze", &png[..40], "standard input: "),
        ("maze", b"P5\n90000 90000\n255\n", "limit"),
        ("maze", b"GIF89a", "PNG, BMP or PGM"),
        ("maze --walls X", &png, "a picture has no symbols"),
        ("weights", &png, "not text"),
    ] {
        let message = piped(line, input).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(piped("maze --walls M", b"BM\n.S").unwrap(), b"2\n");
}
