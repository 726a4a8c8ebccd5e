//! Mazes as pictures, with a cell for each pixel.

use std::io::{self, Cursor};

use image::{DynamicImage, ImageFormat, ImageReader, Limits, Rgba, RgbaImage, imageops};
use implicit_graph::grid::{Grid, Pos, Reader, Shape};
use implicit_graph_puzzles::maze::Tile;

use crate::args::InputArgs;
use crate::{Result, written};

/// The picture that `bytes` hold, or `None` if they are to be read as text.
pub(crate) fn decode(bytes: &[u8], input: &InputArgs) -> Result<Option<RgbaImage>> {
    // A text may well start with `BM` or `P2`, so the bytes that follow count too.
    let format = match bytes {
        [0x89, b'P', b'N', b'G', ..] => ImageFormat::Png,
        [b'B', b'M', _, _, _, _, 0, 0, ..] => ImageFormat::Bmp,
        [b'P', b'1'..=b'6', b'\n' | b'\r' | b' ', b'\n' | b'#' | b'0'..=b'9', ..] => {
            ImageFormat::Pnm
        }
        [0xFF, 0xD8, ..] | [b'G', b'I', b'F', b'8', ..] => {
            return Err(input.refuse("save this picture as PNG, BMP or PGM"));
        }
        _ => return Ok(None),
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(Reader::MAX_CELLS as u64);
    [limits.max_image_width, limits.max_image_height] = [Some(Reader::MAX_SIDE); 2];
    reader.limits(limits);
    let image = reader.decode().map(DynamicImage::into_rgba8);
    without_margin(image.map_err(|error| input.refuse(error))?, input).map(Some)
}

/// What is transparent shows a white page.
fn is_dark(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> bool {
    let brightness = (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10;
    (255 - brightness) * u32::from(alpha) > 255 * 127
}

/// A light margin that leads round the maze would be the shortest route, so the user must say.
fn without_margin(image: RgbaImage, input: &InputArgs) -> Result<RgbaImage> {
    let (width, height) = image.dimensions();
    let span = |len: u32, has_wall: &dyn Fn(u32) -> bool| {
        Some((0..len).find(|&at| has_wall(at))?..(0..len).rfind(|&at| has_wall(at))? + 1)
    };
    let rows = span(height, &|y| (0..width).any(|x| is_dark(&image[(x, y)])));
    let cols = span(width, &|x| (0..height).any(|y| is_dark(&image[(x, y)])));
    let Some((rows, cols)) = rows.zip(cols) else { return Ok(image) };
    let leads_round = rows.start > 0 && cols.end < width || cols.start > 0 && rows.end < height;
    let doubt = "the light edge may be a margin, or floor; pass --margins yes or --margins no";
    let (left, top, cols, rows) = (cols.start, rows.start, cols.len() as u32, rows.len() as u32);
    match input.margins {
        None if leads_round => Err(input.refuse(doubt)),
        Some(true) => Ok(imageops::crop_imm(&image, left, top, cols, rows).to_image()),
        _ => Ok(image),
    }
}

pub(crate) fn tiles(image: &RgbaImage) -> Grid<Tile> {
    let tile = |pixel| if is_dark(pixel) { Tile::Wall } else { Tile::Floor };
    Grid::from_fn(Shape::new(image.height(), image.width()), |pos| tile(&image[(pos.col, pos.row)]))
}

/// Black walls on white.
pub(crate) fn plain(shape: Shape, is_wall: impl Fn(Pos) -> bool) -> RgbaImage {
    let shade = |x, y| if is_wall(Pos::new(y, x)) { Rgba([0, 0, 0, 255]) } else { Rgba([255; 4]) };
    RgbaImage::from_fn(shape.cols, shape.rows, shade)
}

/// A PNG of `image`, with `route` in a red that is light enough to read back as floor.
pub(crate) fn with_route(mut image: RgbaImage, route: &[Pos]) -> Result<Vec<u8>> {
    route.iter().for_each(|pos| image[(pos.col, pos.row)] = Rgba([255, 80, 80, 255]));
    let mut png = Cursor::new(Vec::new());
    written("--png", image.write_to(&mut png, ImageFormat::Png).map_err(io::Error::other))?;
    Ok(png.into_inner())
}
