//! ESRI's ASCII rasters: pairs of a key and a value, and then the cells, wherever the lines break.

use alloc::format;

use super::cell::FromCell;
use super::error::ReadErrorKind::{EmptyCell, Syntax, WrongSize};
use super::sink::Next;
use super::{Builder, LOOKAHEAD, Layout, NoteKind, Result, head, lines, offset, words};

/// The first three matter here. The rest place the raster on the ground.
const KEYS: &str =
    "ncols nrows nodata_value xllcorner yllcorner xllcenter yllcenter cellsize dx dy";

fn key(word: &str) -> Option<usize> {
    KEYS.split(' ').position(|key| key.eq_ignore_ascii_case(word))
}

/// Reads the input if it is a raster, and says whether it is.
pub(super) fn read(grid: &mut Builder) -> Result<bool> {
    let input = grid.input;
    let mut keyed = lines(head(input.text, LOOKAHEAD)).filter_map(|line| {
        let mut words = words(head(line.trim_start(), 64));
        let key = key(words.next()?)?;
        f64::from_cell(words.next()?).map(|_| (offset(input.text, line), key))
    });
    if input.reader.layout == Some(Layout::Verbatim) || !keyed.clone().any(|(_, key)| key < 3) {
        return Ok(false);
    }
    let (above, text) = input.text.split_at(keyed.next().map_or(0, |(start, _)| start));
    if let Some(title) = lines(above).find(|line| input.is_filled(line)) {
        input.note(NoteKind::Skipped, title, "the title");
    }
    let (mut words, mut values) = (text.split_ascii_whitespace().peekable(), [None; 3]);
    while let Some((word, key)) = words.peek().and_then(|&word| Some((word, key(word)?))) {
        let value = words.nth(1).unwrap_or(word);
        let is_repeated = values.get_mut(key).and_then(|slot| slot.replace(value)).is_some();
        input.forbid(is_repeated, Syntax, word, &format!("the header gives {word} twice"))?;
    }
    let side = |key: usize| {
        let cause = "a raster's header needs ncols and nrows, each with a space and a whole number";
        let side = values[key].and_then(|value| value.parse::<u64>().ok()).filter(|&side| side > 0);
        side.ok_or_else(|| input.error(WrongSize, values[key].unwrap_or(text), cause))
    };
    let (cols, rows, is_no_data) = (side(0)?, side(1)?, matcher(values[2].unwrap_or("-9999")));
    input.check_size(rows, cols, text)?;
    let cause =
        |count: &str| format!("the header says {rows} rows of {cols}, but {count} cells follow");
    for count in 0..rows * cols {
        let too_few = || input.error(WrongSize, text, &cause(&format!("only {count}")));
        let cell = words.next().ok_or_else(too_few)?;
        let is_missing = is_no_data(cell);
        if is_missing && input.reader.empty_cell.is_none() {
            input.forbid(!(grid.sink)(Next::NoData), EmptyCell, cell, "this cell has no data")?;
            grid.row_len += 1;
        } else {
            grid.push(if is_missing { "" } else { cell }, cell)?;
        }
        if grid.row_len as u64 == cols {
            grid.end_row(cell)?;
        }
    }
    words.next().map_or(Ok(true), |extra| Err(input.error(WrongSize, extra, &cause("more"))))
}

/// Tells whether a cell has the value `mark`, however each is spelt.
fn matcher(mark: &str) -> impl Fn(&str) -> bool {
    // The least `f32` is a usual mark, and is printed with any number of digits.
    let value = |text: &str| f64::from_cell(text).map(|n| n.clamp(-3.4e38, 3.4e38));
    let number = value(mark);
    move |cell| match number {
        Some(n) => (n >= 0.0 || cell.starts_with('-')) && value(cell) == number,
        None => cell.trim_start_matches('-').eq_ignore_ascii_case(mark.trim_start_matches('-')),
    }
}
