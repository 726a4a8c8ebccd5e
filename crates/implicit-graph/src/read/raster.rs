//! ESRI's ASCII rasters: pairs of a key and a value, and then the cells, wherever the lines break.

use alloc::format;

use super::builder::Builder;
use super::cell::FromCell;
use super::error::ReadErrorKind::{Syntax, WrongSize};
use super::error::{NoteKind, ReadError};
use super::input::Input;
use super::options::Layout;
use super::syntax::{LOOKAHEAD, head, lines, offset, words};

/// The first three matter here. The rest place the raster on the ground.
const KEYS: &str =
    "ncols nrows nodata_value xllcorner yllcorner xllcenter yllcenter cellsize dx dy";

fn key(word: &str) -> Option<usize> {
    KEYS.split(' ').position(|key| key.eq_ignore_ascii_case(word))
}

/// The text from a raster's header on, if the input has one.
pub(super) fn find<'a>(input: &Input<'a>) -> Option<&'a str> {
    let mut keyed = lines(head(input.text, LOOKAHEAD)).filter_map(|line| {
        let mut words = words(line.trim_start().starts_with(char::is_alphabetic).then_some(line)?);
        Some((line, key(words.next()?)?))
            .filter(|_| words.next().and_then(f64::from_cell).is_some())
    });
    let (first, _) =
        keyed.clone().next().filter(|_| input.reader.layout != Some(Layout::Verbatim))?;
    keyed.any(|(_, key)| key < 3).then(|| &input.text[offset(input.text, first)..])
}

pub(super) fn read<'a>(grid: &mut Builder<'a>, text: &'a str) -> Result<(), ReadError> {
    let input = grid.input;
    if let Some(title) =
        lines(&input.text[..offset(input.text, text)]).find(|line| input.is_filled(line))
    {
        input.note(NoteKind::Skipped, title, "the title");
    }
    let (mut words, mut values) = (text.split_ascii_whitespace().peekable(), [None; 3]);
    while let Some((word, key)) = words.peek().and_then(|&word| Some((word, key(word)?))) {
        let value = words.nth(1).unwrap_or(word);
        if values.get_mut(key).and_then(|slot| slot.replace(value)).is_some() {
            return Err(input.error(Syntax, word, &format!("the header gives {word} twice")));
        }
    }
    let side = |key: usize| {
        let cause = "a raster's header needs ncols and nrows, each with a space and a whole number";
        let side = values[key].and_then(|value| value.parse::<u64>().ok()).filter(|&side| side > 0);
        side.ok_or_else(|| input.error(WrongSize, values[key].unwrap_or(text), cause))
    };
    let (cols, rows) = (side(0)?, side(1)?);
    input.check_size(rows, cols, text)?;
    let is_no_data = matcher(values[2].unwrap_or("-9999"));
    for count in 0..rows * cols {
        let cause =
            || format!("the header says {rows} rows of {cols}, but only {count} cells follow");
        let cell = words.next().ok_or_else(|| input.error(WrongSize, text, &cause()))?;
        if is_no_data(cell) {
            grid.push_no_data(cell)?
        } else {
            grid.push(cell, cell)?
        }
        if grid.row_len as u64 == cols {
            grid.end_row(cell)?;
        }
    }
    let cause = || format!("the header says {rows} rows of {cols}, but more cells follow");
    words.next().map_or(Ok(()), |extra| Err(input.error(WrongSize, extra, &cause())))
}

/// Tells whether a cell has the value `mark`, however each is spelt.
fn matcher(mark: &str) -> impl Fn(&str) -> bool {
    // The least `f32` is a usual mark, and is printed with any number of digits.
    let value = |text: &str| {
        f64::from_cell(text).map(|n| if n.abs() > 3.4e38 { n.signum() * f64::MAX } else { n })
    };
    let number = value(mark);
    let is_negative = number.is_some_and(|number| number < 0.0);
    move |cell| match number {
        Some(_) => (!is_negative || cell.starts_with('-')) && value(cell) == number,
        None => cell.trim_start_matches('-').eq_ignore_ascii_case(mark.trim_start_matches('-')),
    }
}
