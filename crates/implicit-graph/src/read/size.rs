//! Parsing a size line, and holding the grid to it.

use alloc::format;

use super::error::ReadErrorKind::{AmbiguousSizeLine, WrongSize};
use super::error::{NoteKind, ReadError, Spot};
use super::line::trim;
use super::setup::Setup;
use crate::grid::Shape;

/// A line such as `3 5` or `3x5`, or `3` for a square.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SizeLine {
    pub(super) spot: Spot,
    pub(super) rows: u64,
    pub(super) cols: u64,
    pub(super) is_pair: bool,
    /// Whether it is read as a row, which is in doubt if the rest of the grid turns out to fit it.
    pub(super) is_row: bool,
}

impl SizeLine {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let text = trim(line);
        let parts =
            text.split([' ', '\t', ',', ';', 'x', '×', '"']).filter(|part| !part.is_empty());
        // Digits that overflow are still a size, and one that is far too large.
        let mut numbers = parts.map(|part| {
            part.bytes().all(|b| b.is_ascii_digit()).then(|| part.parse().unwrap_or(u64::MAX))
        });
        let (rows, second) = (numbers.next()??, numbers.next());
        let (cols, is_pair) = (second.unwrap_or(Some(rows))?, second.is_some());
        let size = Self { spot: text.into(), rows, cols, is_pair, is_row: false };
        let is_whole =
            text.trim_matches('x') == text && text.matches('"').count().is_multiple_of(2);
        (numbers.next().is_none() && is_whole).then_some(size)
    }

    pub(super) fn cols(self) -> Option<usize> {
        self.cols.try_into().ok()
    }

    pub(super) fn ambiguous(self) -> ReadError {
        let cause =
            "this line may be the grid's size or its first row; say whether it is a size line";
        AmbiguousSizeLine.at(self.spot, cause)
    }

    pub(super) fn check(self, setup: Setup, shape: Shape) -> Result<(), ReadError> {
        let Self { rows, cols, spot, .. } = self;
        let found = (u64::from(shape.rows) - u64::from(self.is_row), u64::from(shape.cols));
        let cause = if self.is_row && found.0 == rows && self.is_pair {
            return Err(self.ambiguous());
        } else if self.is_row && found.0 == rows {
            setup.note(NoteKind::SizeLine, spot, "this line is read as a row, and not as the size");
            return Ok(());
        } else if self.is_row || (rows, cols) == found {
            return Ok(());
        } else if (cols, rows) == found {
            format!("the size line says {rows}×{cols}, but the grid is {shape}; rows come first")
        } else if rows != found.0 {
            let noun = if rows == 1 { "row" } else { "rows" };
            format!("the size line says {rows} {noun}, but {} follow", found.0)
        } else {
            format!("the size line says {rows}×{cols}, but the length of the rows is {}", found.1)
        };
        Err(WrongSize.at(spot, cause))
    }
}
