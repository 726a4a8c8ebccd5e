//! Telling a table's header row and index column from its cells.

use alloc::collections::BTreeSet;

use super::error::ReadErrorKind::{AmbiguousHeader, AmbiguousIndex, NoGrid};
use super::error::{NoteKind, ReadError};
use super::input::{DAMAGE, Input};
use super::split::{Field, Split};
use super::syntax::{length, offset};
use super::table::Table;
use super::title::{is_letter, is_rule};

/// True for different names, such as `x y`, `V1 V2` or R's `[,1] [,2]`, that are not cells or are `a b c`.
pub(super) fn are_names<'t>(input: &Input, fields: impl Iterator<Item = Field<'t>>) -> bool {
    let mut seen = BTreeSet::new();
    fields.map(|field| field.text).filter(|text| !text.is_empty()).all(|text| {
        text.starts_with(|c: char| is_letter(c) || c == '[')
            && (!input.is_known(&text) || is_in_series(&text, seen.len()))
            && (text.contains(DAMAGE) && length(&text) > 1 || seen.insert(text))
    })
}

/// True for `a` in the first place, `b` in the second, and so on.
fn is_in_series(name: &str, place: usize) -> bool {
    name.to_lowercase().chars().eq(('a'..='z').nth(place))
}

/// The number of fields, if they count up from `start`.
fn count_from<'t>(start: usize, mut fields: impl Iterator<Item = Field<'t>>) -> Option<usize> {
    fields.try_fold(0, |len, field| (field.text.parse() == Ok(start + len)).then_some(len + 1))
}

impl<'a> Table<'a> {
    /// The header is `title`, or else the table's first line, which the table then loses.
    pub(super) fn take_header(
        &mut self,
        title: Option<&'a str>,
    ) -> Result<Option<&'a str>, ReadError> {
        let (input, line, wanted) = (self.input, self.first, self.input.reader.header);
        if !wanted.unwrap_or(self.split.has_separator()) {
            return Ok(None);
        }
        let rule = self.rows().nth(1).filter(|rule| rule.contains('|') && is_rule(input, rule));
        if let Some(title) = title.filter(|_| rule.is_none())
            && self.is_named_by(title)?
        {
            return Ok(Some(title));
        }
        let Some(rest) = self.below(rule.unwrap_or(line)) else {
            return wanted
                .map_or(Ok(None), |_| Err(input.error(NoGrid, line, "no row follows the header")));
        };
        let is_header = match wanted.or_else(|| rest.is_numbered_by(line)) {
            Some(false) | None if rule.is_some() => {
                are_names(input, rest.fields(line)).then_some(true)
            }
            is_header => is_header,
        };
        let doubt = || input.error(AmbiguousHeader, line, "this line may be a header or a row");
        Ok(is_header.ok_or_else(doubt)?.then(|| {
            *self = rest;
            line
        }))
    }

    fn names(&self, line: &'a str) -> impl Iterator<Item = Field<'a>> {
        self.fields(line).filter(|field| !field.text.is_empty())
    }

    fn first_column(&self) -> impl Iterator<Item = Field<'a>> {
        self.rows().filter_map(|row| self.names(row).next())
    }

    /// True if the first column counts up from 0 for at least `lens[0]` rows, or from 1 for `lens[1]`.
    fn is_counted(&self, lens: [usize; 2]) -> bool {
        (0..2).any(|start| count_from(start, self.first_column()) >= Some(lens[start]))
    }

    /// True if `line` reaches over every column, of which the last may be empty in the first row.
    fn is_covered_by(&self, line: &'a str) -> bool {
        let (names, row) = (self.extent(line), self.extent(self.first));
        names.start <= row.start + 1
            && (row.end..=self.fields(self.first).count()).contains(&names.end)
    }

    /// True if `line` has a name for each column but the first.
    fn lacks_corner(&self, line: &'a str) -> bool {
        let (names, row) = (self.extent(line), self.extent(self.first));
        if self.is_covered_by(line) {
            names.start > row.start
        } else {
            names.len() + 1 == row.len()
        }
    }

    /// True if a line of words names the columns.
    pub(super) fn is_named_by(&self, line: &'a str) -> Result<bool, ReadError> {
        let (input, row) = (self.input, self.first);
        let is_said = input.reader.header == Some(true);
        if !is_said && !are_names(input, self.fields(line)) {
            return Ok(false);
        } else if self.is_covered_by(line) || !self.lacks_corner(line) {
            return Ok(self.is_covered_by(line) || is_said && !self.split.has_separator());
        }
        // A data frame is printed flush right. R saves its names in quotes, with no corner.
        let ends =
            |line| self.fields(line).map(move |cell| offset(line, cell.raw) + cell.raw.len());
        let is_flush = self.split == Split::Spaces
            && line.starts_with("  ")
            && ends(line).eq(ends(row).skip(1));
        let has_several = self.names(line).count() > 1;
        match input.reader.index_column {
            _ if is_said
                || is_flush
                || has_several && line.starts_with('"') && row.starts_with('"') =>
            {
                Ok(true)
            }
            None if has_several && self.touches_line_above() && self.is_counted([2, 2]) => {
                let cause = "this line may be a title, or name the columns that follow an index";
                Err(input.error(AmbiguousIndex, line, cause))
            }
            has_index => Ok(has_index == Some(true)),
        }
    }

    /// Whether `line` numbers or letters the columns, or `None` if it could as well be a row.
    fn is_numbered_by(&self, line: &'a str) -> Option<bool> {
        let is_lettered =
            self.names(line).enumerate().all(|(place, name)| is_in_series(&name.text, place));
        let count = (0..2).find_map(|start| Some((start, count_from(start, self.names(line))?)));
        if count.is_none() && !is_lettered || !self.split.has_separator() {
            return Some(false);
        } else if self.lacks_corner(line) {
            let is_shifted = self.is_covered_by(line) || line.starts_with("  ");
            return Some(is_shifted && (self.is_counted([1, 1]) || !matches!(count, Some((1, _)))));
        }
        let has_only = |digits: &str| {
            let mut cells = self.rows().flat_map(|row| self.names(row));
            cells.all(|cell| cell.text.len() == 1 && digits.contains(&*cell.text))
        };
        let has_numbers = self.names(self.first).any(|cell| cell.text.contains(char::is_numeric));
        // Short counts are ordinary rows, above all in a grid of zeros and ones, and in one of arrows.
        let is_row = match count {
            _ if self.names(line).count() < 2 || !self.is_covered_by(line) => true,
            None if self.names(line).any(|name| !self.input.is_cell(&name.text)) => {
                return Some(true);
            }
            Some((start, len)) if count_from(start + len, self.names(self.first)).is_some() => true,
            Some((0, 2)) => has_only("01"),
            Some((1, 2 | 3)) => has_numbers,
            Some((1, 4)) => has_only("1234"),
            _ => count.is_none() && !self.input.is_maze,
        };
        is_row.then_some(false)
    }

    /// Decides whether the first column is an index.
    pub(super) fn has_index(&self, header: Option<&'a str>) -> Result<bool, ReadError> {
        let input = self.input;
        let is_table = self.split.has_separator() && self.names(self.first).nth(1).is_some();
        if input.reader.index_column.is_some() || !is_table {
            return Ok(is_table && input.reader.index_column == Some(true));
        }
        let is_labelled = header.is_some()
            && self.rows().nth(1).is_some()
            && are_names(input, self.first_column());
        let may_be_cells = || self.first_column().all(|name| input.is_cell(&name.text));
        if header.is_some_and(|header| self.lacks_corner(header)) || is_labelled && !may_be_cells()
        {
            let label = self.first_column().next().map_or(self.first, |label| label.raw);
            input.note(NoteKind::IndexColumn, label, "the index column, from");
            return Ok(true);
        }
        // Without a header, a short count is more likely chance.
        if is_labelled || self.is_counted(if header.is_some() { [2, 3] } else { [3, 5] }) {
            return Err(input.error(
                AmbiguousIndex,
                self.first,
                "the first column may be an index",
            ));
        }
        Ok(false)
    }
}
