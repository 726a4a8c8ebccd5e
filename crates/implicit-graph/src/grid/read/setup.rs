//! What every decision depends on: the options, and which texts are cells.

use alloc::format;

use super::ReadErrorKind::{BadCell, TooLarge};
use super::error::{Spot, excerpt};
use super::{Layout, ReadError, Reader};

/// How much input is taken at a time, and how much text may come before a list and after it. The
/// fuzzer's is small, so that its short inputs cross from block to block.
#[allow(unexpected_cfgs)]
pub(super) const BLOCK: usize = if cfg!(fuzzing) { 64 } else { 1 << 16 };
/// How far past a bracket the text is read to tell what the bracket opens.
pub(super) const LOOKAHEAD: usize = if BLOCK < 1 << 10 { BLOCK } else { 1 << 10 };

#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub(super) reader: &'a Reader,
    pub(super) layout: Layout,
    /// The number of columns, if a size line gives it.
    pub(super) cols: Option<usize>,
    pub(super) expected: &'a str,
    /// For a cell, whether it is blank.
    pub(super) blankness: &'a dyn Fn(&str) -> Option<bool>,
}

impl Setup<'_> {
    pub(super) fn is_cell(self, text: &str) -> bool {
        (self.blankness)(text).is_some()
    }

    pub(super) fn is_blank(self, text: &str) -> bool {
        (self.blankness)(text) == Some(true)
    }

    /// True for a maze's wall or mark, which is never taken for punctuation.
    pub(super) fn is_symbol(self, character: char) -> bool {
        self.is_blank(" ") && (self.blankness)(character.encode_utf8(&mut [0; 4])) == Some(false)
    }

    /// True for one cell, or for a run of cells of one character each.
    pub(super) fn is_cells(self, text: &str) -> bool {
        self.is_cell(text) || !text.is_empty() && characters(text).all(|text| self.is_cell(text))
    }

    /// True if more than half of the characters are cells: a row, though perhaps with a typo.
    pub(super) fn is_mostly_cells(self, text: &str) -> bool {
        2 * characters(text).filter(|text| self.is_cell(text)).count() > text.chars().count()
    }

    pub(super) fn bad_cell(self, text: &str, at: impl Into<Spot>) -> ReadError {
        match text {
            "" => BadCell.at(at, "this cell is empty"),
            _ => BadCell.at(at, format!("{} is not {}", excerpt(text), self.expected)),
        }
    }

    pub(super) fn check_size(self, rows: u64, cols: u64, at: Spot) -> Result<(), ReadError> {
        let (cells, side) = (self.reader.max_cells as u64, u64::from(Reader::MAX_SIDE));
        if rows.max(cols) <= side && rows * cols <= cells {
            return Ok(());
        }
        Err(TooLarge
            .at(at, format!("the grid is past the limits of {cells} cells and {side} to a side")))
    }
}

/// The characters of `text`, each as a part of it.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_inclusive(|_| true)
}
