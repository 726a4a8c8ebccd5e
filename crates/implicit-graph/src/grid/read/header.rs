//! Telling a table's header row and index column from its cells.

use alloc::collections::BTreeSet;
use alloc::format;

use itertools::Itertools;

use super::NoteKind;
use super::builder::Notes;
use super::error::excerpt;
use super::line::{Field, Split};
use super::setup::Setup;

/// True for different names, such as `x y`, `V1 V2` or R's `[,1] [,2]`, of which none is a cell.
pub(super) fn are_names<'t>(setup: Setup, fields: impl Iterator<Item = Field<'t>>) -> bool {
    let mut seen = BTreeSet::new();
    let mut names = fields.map(|field| field.text).skip_while(|name| name.is_empty());
    names.all(|name| {
        name.starts_with(|c: char| c.is_alphabetic() || c == '[')
            && !setup.is_cell(&name)
            && seen.insert(name)
    }) && !seen.is_empty()
}

/// How many fields there are, if they count up from `start`.
fn count_from<'t>(start: usize, fields: impl Iterator<Item = Field<'t>>) -> Option<usize> {
    let mut numbers = fields.skip_while(|field| field.text.is_empty());
    numbers.try_fold(0, |len, field| (field.text.parse() == Ok(start + len)).then_some(len + 1))
}

/// True for `0 1 2` and `a b c`.
pub(super) fn is_series(split: Split, line: &str) -> bool {
    let names = split.fields(line).map(|field| field.text).skip_while(|name| name.is_empty());
    let is_lettered =
        names.zip('a'..='z').all(|(name, letter)| name.to_ascii_lowercase().chars().eq([letter]));
    is_lettered || count_from(0, split.fields(line)).is_some()
}

/// The lines under a possible header.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) setup: Setup<'a>,
    pub(super) split: Split,
    pub(super) rows: &'a [&'a str],
}

impl Table<'_> {
    pub(super) fn width(self) -> usize {
        self.split.fields(self.rows[0]).count()
    }

    fn first_column(&self) -> impl Iterator<Item = Field<'_>> {
        self.rows.iter().filter_map(|row| self.split.fields(row).next())
    }

    fn is_counted(self) -> bool {
        (0..=1).any(|start| count_from(start, self.first_column()).is_some())
    }

    /// True if `line` has a field for each column but the first.
    fn lacks_corner(self, line: &str) -> bool {
        self.split.fields(line).skip_while(|field| field.text.is_empty()).count() + 1
            == self.width()
    }

    /// True if `line` leaves room for an index: its first cell is empty, or it is set flush right
    /// over the other columns, as a data frame is printed.
    fn is_shifted(self, line: &str) -> bool {
        let ends = |line| {
            let end = move |field: Field| {
                field.raw.as_ptr().addr() + field.raw.len() - str::as_ptr(line).addr()
            };
            self.split.fields(line).map(end)
        };
        let is_flush = self.split == Split::Spaces
            && line.starts_with("  ")
            && ends(line).eq(ends(self.rows[0]).skip(1));
        let has_corner = self.split.cells_in(line).1 > self.split.cells_in(self.rows[0]).1
            || self.split.fields(line).next().is_some_and(|field| field.text.is_empty());
        self.lacks_corner(line) && (is_flush || has_corner)
    }

    /// True if a line of words names the columns. `is_prose` says that it could be a title.
    pub(super) fn is_named_by(self, line: &str, is_prose: bool) -> bool {
        let (setup, fields) = (self.setup, || self.split.fields(line));
        // R leaves the corner out, and its names have quotes or numbers.
        let is_like_r = || {
            let is_coded =
                |field: Field| field.raw.ends_with(|c: char| c == '"' || c.is_ascii_digit());
            let is_plain = !is_prose || fields().all(is_coded);
            let has_index = self.is_counted() || are_names(setup, self.first_column());
            self.lacks_corner(line) && fields().count() > 1 && is_plain && has_index
        };
        let is_name_row = are_names(setup, fields()) || setup.reader.header == Some(true);
        self.split.has_separator()
            && is_name_row
            && (fields().count() == self.width() || self.is_shifted(line) || is_like_r())
    }

    /// True if `line` numbers or letters the columns, and cannot be a row.
    pub(super) fn is_numbered_by(self, line: &str) -> bool {
        let (setup, fields) = (self.setup, || self.split.fields(line));
        if self.is_shifted(line) {
            return is_series(self.split, line)
                || count_from(1, fields()).is_some() && self.is_counted();
        }
        let is_no_row =
            || fields().count() > 2 && fields().any(|field| !setup.is_cell(&field.text));
        let is_word = |Field { text, .. }| {
            text.len() > 1
                && text.chars().all(char::is_alphabetic)
                && !text.eq_ignore_ascii_case("inf")
        };
        let is_over_words = || self.split.fields(self.rows[0]).all(is_word);
        is_series(self.split, line)
            && fields().count() == self.width()
            && (is_no_row() || is_over_words())
    }

    /// Decides whether the first column is an index.
    pub(super) fn has_index(self, header: Option<&str>, notes: &mut Notes) -> bool {
        let (setup, first, len) = (self.setup, self.rows[0], self.rows.len());
        if setup.reader.index_column.is_some() || !self.split.has_separator() {
            return setup.reader.index_column == Some(true);
        }
        // A letter alone may be an unknown symbol.
        let is_labelled = are_names(setup, self.first_column())
            && len > 1
            && self.width() > 1
            && (header.is_some()
                || self.first_column().all(|field| field.text.chars().count() > 1));
        let has_index = is_labelled || header.is_some_and(|header| self.lacks_corner(header));
        let looks_counted = match header {
            Some(_) => len > 1 && self.is_counted(),
            None => {
                len > 2 && count_from(0, self.first_column()).is_some()
                    || len > 3 && self.is_counted()
            }
        };
        if has_index {
            let labels = self.first_column().take(2).map(|field| excerpt(&field.text));
            let text = format!("skipped the index column, which starts {}", labels.format(", "));
            notes.add(NoteKind::IndexColumn, first, &text);
        } else if looks_counted && self.width() > 1 {
            let text = "the first column counts up like an index, but is read as cells";
            notes.add(NoteKind::IndexColumn, first, text);
        }
        has_index
    }

    /// Notes a first row that pandas may have written as a header.
    pub(super) fn note_numbered_row(self, notes: &mut Notes) {
        let is_table = self.split.has_separator() && self.rows.len() > 1;
        if is_table && is_series(self.split, self.rows[0]) && self.width() > 1 {
            notes.add(
                NoteKind::Header,
                self.rows[0],
                "this line counts up like a header, but is read as a row",
            );
        }
    }
}
