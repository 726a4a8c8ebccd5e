//! What every decision depends on: the options, which texts are cells, and where notes go.

use alloc::{format, vec::Vec};
use core::cell::{Cell, RefCell};

use super::error::ReadErrorKind::{BadCell, NotText, TooLarge};
use super::error::{Note, NoteKind, ReadError, Spot, excerpt};
use super::options::{Layout, Reader};

/// How much input is taken at a time, and how much text may come before a list and after it. The
/// fuzzer's is small, so that its short inputs cross from block to block.
#[allow(unexpected_cfgs)]
pub(super) const BLOCK: usize = if cfg!(fuzzing) { 64 } else { 1 << 16 };
/// How far past a bracket the text is read to tell what the bracket opens.
pub(super) const LOOKAHEAD: usize = if BLOCK < 1 << 10 { BLOCK } else { 1 << 10 };

/// What stands for bytes that are not text.
pub(super) const DAMAGE: char = char::REPLACEMENT_CHARACTER;

/// How the cells of the built-in numeric types are described.
const NUMBERS: [&str; 2] = ["a whole number", "a number"];

/// What a text stands for, if it is a cell.
pub(super) struct Meaning {
    pub(super) is_blank: bool,
    /// False if it is a cell only by the fallback.
    pub(super) is_known: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) notes: RefCell<Vec<Note>>,
    /// Whether any bytes so far were not text.
    pub(super) has_damage: Cell<bool>,
}

#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub(super) reader: &'a Reader,
    pub(super) layout: Layout,
    pub(super) expected: &'a str,
    pub(super) meaning: &'a dyn Fn(&str) -> Option<Meaning>,
    /// If this is set, the fallback serves only the texts that it accepts. Any title would
    /// otherwise pass for a row.
    pub(super) in_rows: Option<&'a dyn Fn(&str) -> bool>,
    pub(super) findings: &'a Findings,
}

impl<'a> Setup<'a> {
    /// The setup as it would be with no fallback.
    pub(super) fn known_only(self) -> Self {
        Self { in_rows: Some(&|_| false), ..self }
    }

    /// `text`, or if it is empty, what the user says that it stands for.
    pub(super) fn filled(self, text: &'a str) -> &'a str {
        if text.is_empty() { self.reader.empty_cell.as_deref().unwrap_or(text) } else { text }
    }

    fn blankness(self, text: &str) -> Option<bool> {
        let Meaning { is_blank, is_known } = (self.meaning)(self.filled(text))?;
        let counts = is_known || text.is_empty() || self.in_rows.is_none_or(|has| has(text));
        counts.then_some(is_blank)
    }

    pub(super) fn is_cell(self, text: &str) -> bool {
        self.blankness(text).is_some()
    }

    pub(super) fn is_blank(self, text: &str) -> bool {
        self.blankness(text) == Some(true)
    }

    /// True for a maze's wall or mark, which is never taken for punctuation.
    pub(super) fn is_symbol(self, character: char) -> bool {
        self.is_blank(" ") && self.blankness(character.encode_utf8(&mut [0; 4])) == Some(false)
    }

    #[inline]
    pub(super) fn is_damaged(self, text: &str) -> bool {
        self.findings.has_damage.get() && text.contains(DAMAGE)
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
        let mut notes = self.findings.notes.borrow_mut();
        if notes.iter().all(|note| note.text != text) {
            notes.push(Note { kind, text: text.into(), spot: at.into() });
        }
    }

    pub(super) fn bad_cell(self, text: &str, at: impl Into<Spot>) -> ReadError {
        if text.is_empty() {
            let mut error =
                BadCell.at(at, "this cell is empty; fill it, or use the empty-cell option");
            error.is_empty_cell = true;
            return error;
        } else if self.is_damaged(text) {
            return NotText.at(at, "this cell is in an unknown encoding; save the file as UTF-8");
        }
        let is_symbol = text.parse().is_ok_and(|symbol: char| !symbol.is_numeric());
        let wants_number =
            NUMBERS.contains(&self.expected.split(" that fits").next().unwrap_or(""));
        let advice =
            if is_symbol && wants_number { "; to read symbols, use a Grid<char>" } else { "" };
        BadCell.at(at, format!("{} is not {}{advice}", excerpt(text), self.expected))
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
