//! What every decision depends on: the options, which texts are cells, and where notes go.

use alloc::{format, vec::Vec};
use core::cell::RefCell;

use super::error::ReadErrorKind::{BadCell, TooLarge};
use super::error::{Note, NoteKind, ReadError, Spot, excerpt};
use super::options::{Layout, Reader};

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
    pub(super) expected: &'a str,
    /// For a cell, whether it is blank.
    pub(super) blankness: &'a dyn Fn(&str) -> Option<bool>,
    pub(super) notes: &'a RefCell<Vec<Note>>,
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

    /// Adds a note, unless it has been given for another place.
    pub(super) fn note(self, kind: NoteKind, at: impl Into<Spot>, text: &str) {
        if self.notes.borrow().iter().all(|note| note.text != text) {
            self.notes.borrow_mut().push(Note { kind, text: text.into(), spot: at.into() });
        }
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
