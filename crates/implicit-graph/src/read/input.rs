//! What every decision depends on: the text, the options, and which parts of the text are cells.

use alloc::{format, vec::Vec};
use core::cell::RefCell;

use super::error::ReadErrorKind::{BadCell, EmptyCell, NotText, TooLarge, UnknownSymbol};
use super::error::{Note, NoteKind, ReadError, ReadErrorKind, Spot, excerpt};
use super::options::{Layout, Reader};
use super::syntax::{characters, offset};

/// What stands for bytes that are not text.
pub(super) const DAMAGE: char = char::REPLACEMENT_CHARACTER;

/// What a text stands for, if it is a cell.
pub(super) struct Meaning {
    pub(super) is_floor: bool,
    pub(super) is_wall: bool,
    /// False if it is a cell only by the fallback, which would take any title for a row.
    pub(super) is_known: bool,
}

#[derive(Clone, Copy)]
pub(super) struct CellType<'a> {
    pub(super) layout: Layout,
    pub(super) expected: &'a str,
    pub(super) meaning: &'a dyn Fn(&str) -> Option<Meaning>,
}

pub(super) struct Input<'a> {
    pub(super) text: &'a str,
    pub(super) reader: &'a Reader,
    pub(super) cells: CellType<'a>,
    /// Whether a space is floor.
    pub(super) is_maze: bool,
    /// The parser of quoted fields, with its separator. Building one takes longer than a row.
    pub(super) csv: RefCell<Option<(u8, csv_core::Reader)>>,
    pub(super) notes: RefCell<Vec<Note>>,
    /// What an empty row is made of. Spreadsheets write one as `,,` or as `"",""`.
    blanks: &'static [char],
}

impl<'a> Input<'a> {
    pub(super) fn new(text: &'a str, reader: &'a Reader, cells: CellType<'a>) -> Self {
        let is_known = |text| (cells.meaning)(text).is_some_and(|meaning| meaning.is_known);
        let blanks: &[_] = &[' ', '\t', ',', ';', '"'];
        let blanks = if is_known(",") || is_known(";") { &blanks[..2] } else { blanks };
        let is_maze = (cells.meaning)(" ").is_some_and(|meaning| meaning.is_floor);
        Self { text, reader, cells, is_maze, csv: None.into(), notes: Vec::new().into(), blanks }
    }

    fn meaning(&self, text: &str) -> Option<Meaning> {
        let filled = self.reader.empty_cell.as_deref().filter(|_| text.is_empty());
        (self.cells.meaning)(filled.unwrap_or(text))
    }

    pub(super) fn is_cell(&self, text: &str) -> bool {
        self.meaning(text).is_some()
    }

    pub(super) fn is_known(&self, text: &str) -> bool {
        self.meaning(text).is_some_and(|meaning| meaning.is_known)
    }

    pub(super) fn is_floor(&self, text: &str) -> bool {
        self.meaning(text).is_some_and(|meaning| meaning.is_floor)
    }

    pub(super) fn is_wall(&self, text: &str) -> bool {
        self.meaning(text).is_some_and(|meaning| meaning.is_wall)
    }

    /// True if each character is a cell.
    pub(super) fn is_run(&self, text: &str) -> bool {
        !text.is_empty() && characters(text).all(|text| self.is_cell(text))
    }

    /// True for one known cell, or for a run of them.
    pub(super) fn is_cells(&self, text: &str) -> bool {
        self.is_known(text) || !text.is_empty() && characters(text).all(|text| self.is_known(text))
    }

    /// True if more than half of the characters are known cells: a row, though perhaps with a typo.
    pub(super) fn is_mostly_cells(&self, text: &str) -> bool {
        2 * characters(text).filter(|text| self.is_known(text)).count() > text.chars().count()
    }

    /// A line without its indentation, and without the empty cells that spreadsheets pad it with.
    pub(super) fn trim<'t>(&self, line: &'t str) -> &'t str {
        line.trim_matches(|c| c != '"' && self.blanks.contains(&c))
    }

    pub(super) fn is_filled(&self, line: &str) -> bool {
        line.contains(|c| !self.blanks.contains(&c))
    }

    fn spot(&self, part: &str) -> Spot {
        self.text.get(..offset(self.text, part)).map(Spot::after).unwrap_or_default()
    }

    /// An error at `part`, which is a part of the text.
    #[cold]
    pub(super) fn error(&self, kind: ReadErrorKind, part: &str, cause: &str) -> ReadError {
        kind.at(self.spot(part), cause)
    }

    /// Notes that `part` was skipped. `what` says what it was.
    pub(super) fn note(&self, kind: NoteKind, part: &str, what: &str) {
        let text = format!("skipped {what} {}", excerpt(self.trim(part)));
        self.notes.borrow_mut().push(Note { kind, text, spot: self.spot(part) });
    }

    pub(super) fn bad_cell(&self, text: &str, at: &str) -> ReadError {
        if text.is_empty() {
            return self.error(EmptyCell, at, "this cell is empty");
        } else if text.contains(DAMAGE) {
            let cause = "this cell is in an unknown encoding; save the file as UTF-8";
            return self.error(NotText, at, cause);
        }
        let kind = if text.chars().nth(1).is_none() { UnknownSymbol } else { BadCell };
        self.error(kind, at, &format!("{} is not {}", excerpt(text), self.cells.expected))
    }

    pub(super) fn check_size(&self, rows: u64, cols: u64, at: &str) -> Result<(), ReadError> {
        let (cells, side) = (self.reader.max_cells.unwrap_or(Reader::MAX_CELLS), Reader::MAX_SIDE);
        if rows.max(cols) <= side.into() && rows * cols <= cells as u64 {
            return Ok(());
        }
        let cause = format!("the grid is past the limits of {cells} cells and {side} to a side");
        Err(self.error(TooLarge, at, &cause))
    }
}
