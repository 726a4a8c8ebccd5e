//! Telling a table's header row and index column from its cells.

use alloc::format;

use itertools::Itertools;

use super::error::NoteKind::IndexColumn;
use super::error::excerpt;
use super::line::{Edges, Field, Split};
use super::setup::Setup;
use super::syntax::offset;
use super::table::Table;
use super::title::{are_names, is_title};

pub(super) fn counts_from<'t>(start: usize, fields: impl Iterator<Item = Field<'t>>) -> bool {
    fields.zip(start..).all(|(field, number)| field.text.parse() == Ok(number))
}

/// True for `0 1 2` and `a b c`.
pub(super) fn is_series(split: Split, line: &str) -> bool {
    let is_letter = |(name, letter): (Field, _)| name.text.to_lowercase().chars().eq([letter]);
    split.has_separator()
        && (split.names(line).zip('a'..='z').all(is_letter) || counts_from(0, split.names(line)))
}

impl Table<'_> {
    fn first_column(&self) -> impl Iterator<Item = Field<'_>> {
        self.rows.iter().filter_map(|row| self.split.fields(row).next())
    }

    fn is_counted(&self) -> bool {
        (0..=1).any(|start| counts_from(start, self.first_column()))
    }

    /// The number of columns if `line` is the header, which may name empty cells that end the
    /// first row.
    fn width_under(&self, line: &str) -> usize {
        let (Split::At(mark @ (',' | ';' | '\t'), Edges::Dropped), Some(row)) =
            (self.split, self.rows.first())
        else {
            return self.width();
        };
        let marks = |line: &str| line.matches(mark).count();
        let empty = |line: &str| marks(&line[line.trim_end_matches([mark, ' ']).len()..]);
        self.width()
            + if marks(line) == marks(row) { empty(row).saturating_sub(empty(line)) } else { 0 }
    }

    /// True if `line` has a name for each column but the first.
    fn lacks_corner(&self, line: &str) -> bool {
        self.split.names(line).count() + 1 == self.width_under(line)
    }

    /// True if `line` leaves room for an index: its first cell is empty, or it is set flush right
    /// over the other columns, as a data frame is printed.
    pub(super) fn is_shifted(&self, line: &str) -> bool {
        let (split, row) = (self.split, self.rows[0]);
        let ends =
            |line| split.fields(line).map(move |cell| offset(line, cell.raw) + cell.raw.len());
        let is_flush =
            split == Split::Spaces && line.starts_with("  ") && ends(line).eq(ends(row).skip(1));
        let has_corner = split.cells_in(line).1 > split.cells_in(row).1
            || split.fields(line).count() == self.width();
        self.lacks_corner(line) && (is_flush || has_corner)
    }

    /// True if a line of words names the columns.
    pub(super) fn is_named_by(&self, line: &str) -> bool {
        let (setup, fields) = (self.setup, || self.split.fields(line));
        let may_be_row = fields().all(|field| setup.is_cell(&field.text));
        // R leaves the corner out, and its names have quotes or numbers, as a title's words do not.
        let is_like_r = || {
            let is_coded =
                |name: Field| name.raw.ends_with(|c: char| c == '"' || c.is_ascii_digit());
            let is_plain = !is_title(setup, line) || fields().all(is_coded);
            let has_index = self.is_counted() || are_names(setup, self.first_column());
            self.lacks_corner(line) && fields().count() > 1 && is_plain && has_index
        };
        self.split.has_separator()
            && (self.by_own_symbols(may_be_row, |setup| are_names(setup, self.split.names(line)))
                || setup.reader.header == Some(true))
            && (fields().count() == self.width_under(line) || self.is_shifted(line) || is_like_r())
    }

    /// True if `line` numbers or letters the columns, and cannot be a row.
    pub(super) fn is_numbered_by(&self, line: &str) -> bool {
        let (split, width) = (self.split, self.width());
        if self.is_shifted(line) {
            return is_series(split, line)
                || counts_from(1, split.names(line)) && self.is_counted();
        }
        let has_name = |setup: Setup| split.fields(line).any(|name| !setup.is_cell(&name.text));
        let is_no_row = || width > 2 && self.by_own_symbols(true, has_name);
        let is_word = |Field { text, .. }| {
            text.len() > 1 && text.chars().all(char::is_alphabetic) && text.to_lowercase() != "inf"
        };
        is_series(split, line)
            && split.fields(line).count() == width
            && (is_no_row() || split.fields(self.rows[0]).all(is_word))
    }

    /// Decides whether the first column is an index.
    pub(super) fn has_index(&self, header: Option<&str>) -> bool {
        let (setup, first, len) = (self.setup, self.rows[0], self.rows.len());
        if setup.reader.index_column.is_some() || !self.split.has_separator() || self.width() < 2 {
            return setup.reader.index_column == Some(true);
        }
        let rest_is_known = |row: &&str| {
            self.split.fields(row).skip(1).all(|field| setup.known_only().is_cell(&field.text))
        };
        // A letter alone may be an unknown symbol.
        let is_labelled = len > 1
            && are_names(setup.known_only(), self.first_column())
            && (are_names(setup, self.first_column()) || self.rows.iter().all(rest_is_known))
            && (header.is_some() || self.first_column().all(|name| name.text.chars().count() > 1));
        let has_index = is_labelled || header.is_some_and(|header| self.lacks_corner(header));
        // Without a header, a short count is more likely chance.
        let min_len = if header.is_some() { 2 } else { 3 };
        let looks_counted = len >= min_len && counts_from(0, self.first_column())
            || len >= min_len + usize::from(header.is_none()) && self.is_counted();
        if has_index {
            let labels = self.first_column().take(2).map(|field| excerpt(&field.text));
            let text = format!("skipped the index column, which starts {}", labels.format(", "));
            setup.note(IndexColumn, first, &text);
        } else if looks_counted {
            let text = "the first column counts up like an index, but is read as cells";
            setup.note(IndexColumn, first, text);
        }
        has_index
    }
}
