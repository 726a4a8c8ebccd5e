//! What may come before the rows: a title, and a size line.

use alloc::format;

use itertools::Itertools;

use super::builder::too_large;
use super::cell::{is_cells, is_mostly_cells};
use super::line::{trim, words};
use super::{Fault, FromCell, ReadErrorKind, Reader};
use crate::grid::Shape;

/// True for a line with a word in it and little that could be a cell. A row with a typo has mostly cells.
pub(super) fn is_title<T: FromCell>(line: &str) -> bool {
    let has_letters = |word: &str| {
        word.chars().tuple_windows().any(|(a, b, c)| [a, b, c].iter().all(|c| c.is_alphabetic()))
    };
    let Some(first) = words(line).next() else { return false };
    let (cells, all) =
        (words(line).filter(|word| is_cells::<T>(word)).count(), words(line).count());
    let has_few_cells = match all {
        1 => line.trim_end().ends_with(':') || !is_mostly_cells::<T>(first),
        _ => 2 * cells + usize::from(is_cells::<T>(first)) <= all,
    };
    has_few_cells && words(line).any(|word| has_letters(word) && !is_cells::<T>(word))
}

/// A line such as `3 5` or `3x5`, or `3` for a square.
#[derive(Clone, Copy)]
pub(super) struct SizeLine<'a> {
    pub(super) text: &'a str,
    pub(super) rows: u64,
    pub(super) cols: u64,
    pub(super) is_pair: bool,
}

impl<'a> SizeLine<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let text = trim(line);
        let parts =
            text.split([' ', '\t', ',', ';', 'x', '×', '"']).filter(|part| !part.is_empty());
        // Digits that overflow are still a size, and one that is far too large.
        let number = |part: &str| {
            part.bytes().all(|b| b.is_ascii_digit()).then(|| part.parse().unwrap_or(u64::MAX))
        };
        let mut numbers = parts.map(number);
        let (rows, cols) = (numbers.next()??, numbers.next());
        let size = Self { text, rows, cols: cols.unwrap_or(Some(rows))?, is_pair: cols.is_some() };
        (numbers.next().is_none() && !text.starts_with('x') && !text.ends_with('x')).then_some(size)
    }

    pub(super) fn check_limits(self, reader: &Reader) -> Result<(), Fault> {
        let is_long = self.rows.max(self.cols) > u64::from(Reader::MAX_SIDE);
        if is_long || self.rows * self.cols > reader.max_cells as u64 {
            return Err(too_large(self.text, reader.max_cells));
        }
        Ok(())
    }

    pub(super) fn check(self, shape: Shape) -> Result<(), Fault> {
        let (Self { rows, cols, .. }, found) =
            (self, (u64::from(shape.rows), u64::from(shape.cols)));
        let cause = if (rows, cols) == found {
            return Ok(());
        } else if (cols, rows) == found {
            format!("the size line says {rows}×{cols}, but the grid is {shape}; rows come first")
        } else if rows != found.0 {
            let noun = if rows == 1 { "row" } else { "rows" };
            format!("the size line says {rows} {noun}, but {} follow", found.0)
        } else {
            format!("the size line says {rows}×{cols}, but the length of the rows is {}", found.1)
        };
        Err(Fault::at(self.text, ReadErrorKind::WrongSize, cause))
    }
}
