//! What every decision depends on: the text, the options, and which parts of the text are cells.

use alloc::{format, vec::Vec};
use core::cell::RefCell;

use super::error::ReadErrorKind::{BadCell, EmptyCell, NotText, TooLarge, UnknownSymbol};
use super::{
    Layout, Note, NoteKind, ReadError, ReadErrorKind, Reader, Result, characters, excerpt, length,
    offset,
};

/// What stands for bytes that are not text.
pub(super) const DAMAGE: char = char::REPLACEMENT_CHARACTER;

/// What a text stands for, if it is a cell.
#[derive(Default)]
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
    /// The parser of quoted fields, its separator and its buffer. Building one is slow.
    pub(super) csv: RefCell<Option<(u8, csv_core::Reader, Vec<u8>)>>,
    pub(super) notes: RefCell<Vec<Note>>,
    /// What an empty row is made of. Spreadsheets write one as `,,` or as `"",""`.
    blanks: &'static [char],
}

impl<'a> Input<'a> {
    pub(super) fn new(text: &'a str, reader: &'a Reader, cells: CellType<'a>) -> Self {
        let meaning = |text| (cells.meaning)(text).unwrap_or_default();
        let (blanks, is_maze) = (&[' ', '\t', ',', ';', '"'][..], meaning(" ").is_floor);
        let len = if meaning(",").is_known || meaning(";").is_known { 2 } else { blanks.len() };
        let (csv, notes) = Default::default();
        Self { text, reader, cells, is_maze, csv, notes, blanks: &blanks[..len] }
    }

    /// `text`, or what stands for it if it is empty.
    pub(super) fn filled<'t>(&'t self, text: &'t str) -> &'t str {
        self.reader.empty_cell.as_deref().filter(|_| text.is_empty()).unwrap_or(text)
    }

    pub(super) fn meaning(&self, text: &str) -> Meaning {
        (self.cells.meaning)(self.filled(text)).unwrap_or_default()
    }

    pub(super) fn is_cell(&self, text: &str) -> bool {
        (self.cells.meaning)(self.filled(text)).is_some()
    }

    pub(super) fn is_known(&self, text: &str) -> bool {
        self.meaning(text).is_known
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
        2 * characters(text).filter(|text| self.is_known(text)).count() > length(text)
    }

    /// A line without its indentation, and without the empty cells that spreadsheets pad it with.
    pub(super) fn trim<'t>(&self, line: &'t str) -> &'t str {
        line.trim_matches(|c| c != '"' && self.blanks.contains(&c))
    }

    pub(super) fn is_filled(&self, line: &str) -> bool {
        line.contains(|c| !self.blanks.contains(&c))
    }

    /// An error at `part`, which is a part of the text.
    #[cold]
    pub(super) fn error(&self, kind: ReadErrorKind, part: &str, cause: &str) -> ReadError {
        kind.after(self.text.get(..offset(self.text, part)).unwrap_or(""), cause)
    }

    /// Fails with that [`error`](Self::error) if `is_fault`.
    pub(super) fn forbid(
        &self,
        is_fault: bool,
        kind: ReadErrorKind,
        at: &str,
        cause: &str,
    ) -> Result {
        if is_fault { Err(self.error(kind, at, cause)) } else { Ok(()) }
    }

    /// Notes that `part` was skipped. `what` says what it was.
    pub(super) fn note(&self, kind: NoteKind, part: &str, what: &str) {
        let text = format!("skipped {what} {}", excerpt(self.trim(part)));
        let message = self.error(BadCell, part, &text).message;
        self.notes.borrow_mut().push(Note { kind, message });
    }

    pub(super) fn bad_cell(&self, text: &str, at: &str) -> ReadError {
        let cause = &format!("{} is not {}", excerpt(text), self.cells.expected);
        let damage = "this cell is in an unknown encoding; save the file as UTF-8";
        match length(text) {
            _ if text.contains(DAMAGE) => self.error(NotText, at, damage),
            0 => self.error(EmptyCell, at, "this cell is empty"),
            len => self.error(if len == 1 { UnknownSymbol } else { BadCell }, at, cause),
        }
    }

    pub(super) fn check_size(&self, rows: u64, cols: u64, at: &str) -> Result {
        let (cells, side) = (self.reader.max_cells.unwrap_or(Reader::MAX_CELLS), Reader::MAX_SIDE);
        let cause = || format!("the grid is past the limits of {cells} cells and {side} to a side");
        let fits = rows.max(cols) <= side.into() && rows * cols <= cells as u64;
        if fits { Ok(()) } else { Err(self.error(TooLarge, at, &cause())) }
    }
}
