//! Telling a table's header row and index column from its cells.
//!
//! Different names for each column are a header. So are numbers that count the columns after an
//! index that counts the rows. Any other count, unless it is short, is refused.

use alloc::collections::BTreeSet;

use super::error::ReadErrorKind::{AmbiguousHeader, AmbiguousIndex, NoGrid};
use super::{DAMAGE, Input, NoteKind, Result, Table, is_label, is_letter, length};

pub(super) const HEADER_OR_ROW: &str = "this line may be a header or a row";

/// True for different names, such as `x y`, `V1 V2` or R's `[,1] [,2]`, that are not cells or are `a b c`.
pub(super) fn are_names<'t>(input: &Input, fields: impl Iterator<Item = &'t str>) -> bool {
    let mut seen = BTreeSet::new();
    fields.filter(|text| !text.is_empty()).enumerate().all(|(place, text)| {
        text.starts_with(|c| is_letter(c) || c == '[')
            && (!input.is_known(text) || is_in_series((place, text)))
            && (text.contains(DAMAGE) && length(text) > 1 || seen.insert(text))
    })
}

/// True for `a` in the first place, `b` in the second, and so on.
fn is_in_series((place, name): (usize, &str)) -> bool {
    name.to_lowercase().chars().eq(('a'..='z').nth(place))
}

/// True for the line under a header, such as Markdown's `|---|:-:|`.
pub(super) fn is_rule(input: &Input, line: &str) -> bool {
    let is_markdown = || line.contains('|') && line.contains('-') && !input.is_known("|");
    let is_underline = |mark: &&str| line.contains(mark) && !input.is_run(mark);
    line.chars().all(|c| "-_=:| \t".contains(c))
        && (is_markdown() || ["---", "___", "==="].iter().any(is_underline))
}

/// The first and the last of the fields, if each is a number that is one more than the one before.
fn count<'t>(mut fields: impl Iterator<Item = &'t str>) -> Option<(u32, u32)> {
    let first = fields.next()?.parse().ok()?;
    let next = |last: u32, field: &str| last.checked_add(1).filter(|&n| field.parse() == Ok(n));
    Some((first, fields.try_fold(first, next)?))
}

impl<'a> Table<'a> {
    fn first_column(&self) -> impl Iterator<Item = &'a str> {
        self.rows().filter_map(|row| self.names(row).next())
    }

    /// If `line` reaches over the columns, whether it leaves room for an index: in an empty cell, as
    /// a data frame is printed flush right, or as R saves its names in quotes.
    pub(super) fn lacks_corner(&self, line: &'a str) -> Option<bool> {
        let (first, names, row) = (self.first, self.extent(line), self.extent(self.first));
        if (row.end..=self.fields(first).count()).contains(&names.end) {
            return (names.start <= row.start + 1).then_some(names.start > row.start);
        }
        let is_flush =
            line.starts_with("  ") && length(line.trim_end()) == length(first.trim_end());
        let is_quoted = line.starts_with('"') && first.starts_with('"') && names.len() > 1;
        let is_set_off = is_flush || is_quoted || self.input.reader.header == Some(true);
        (is_set_off && names.len() + 1 == row.len()).then_some(true)
    }

    /// True if a line of text names the columns.
    pub(super) fn is_named_by(&self, line: &'a str) -> bool {
        let (wanted, is_split) = (self.input.reader.header, self.split.has_separator());
        wanted.unwrap_or_else(|| is_split && are_names(self.input, self.fields(line)))
            && (!is_split || self.lacks_corner(line).is_some())
    }

    /// Takes the first line off the table if it is a header, though it is not text.
    pub(super) fn take_header(&mut self) -> Result<Option<&'a str>> {
        let (input, line, wanted) = (self.input, self.first, self.input.reader.header);
        let rule = self.rows().nth(1).filter(|rule| rule.contains('|') && is_rule(input, rule));
        let rest = Self::below(input, rule.unwrap_or(line));
        let cause = "no row follows the header";
        input.forbid(wanted == Some(true) && rest.is_none(), NoGrid, line, cause)?;
        let Some(rest) = rest else { return Ok(None) };
        let found = || match rest.is_numbered_by(line) {
            Some(true) => Some(true),
            _ if rule.is_some() => are_names(input, rest.fields(line)).then_some(true),
            found => found,
        };
        let doubt = || input.error(AmbiguousHeader, line, HEADER_OR_ROW);
        let is_header = wanted.or_else(found).ok_or_else(doubt)?;
        *self = if is_header { rest } else { *self };
        Ok(is_header.then_some(line))
    }

    /// Whether `line` numbers or letters the columns, or `None` if it could as well be a row. Short
    /// counts are ordinary rows, above all in a grid of zeros and ones, and in one of arrows.
    fn is_numbered_by(&self, line: &'a str) -> Option<bool> {
        let cells = || self.rows().flat_map(|row| self.names(row));
        let has_only = |digits: &str| cells().all(|cell| cell.len() == 1 && digits.contains(cell));
        let is_row = match count(self.names(line)).filter(|&(first, _)| first <= 1) {
            _ if !self.split.has_separator() => true,
            None => !self.input.is_maze || !self.names(line).enumerate().all(is_in_series),
            _ if self.lacks_corner(line) == Some(true) => {
                return matches!(count(self.first_column()), Some((0 | 1, _))).then_some(true);
            }
            Some((0, 1)) if has_only("01") => true,
            Some((1, 2 | 3)) if self.first.contains(char::is_numeric) => true,
            Some((1, 4)) if has_only("1234") => true,
            _ => count(self.names(line).chain(self.names(self.first))).is_some(),
        };
        let is_narrow = || self.names(line).count() < 2 || self.lacks_corner(line).is_none();
        (is_row || is_narrow()).then_some(false)
    }

    /// Decides whether the first column is an index. `titles` is the text that touches the rows.
    pub(super) fn has_index(&self, header: Option<&'a str>, titles: &[&'a str]) -> Result<bool> {
        let (input, wanted) = (self.input, self.input.reader.index_column);
        let width = if self.split.has_separator() { self.extent(self.first).len() } else { 0 };
        if wanted.is_some() || width < 2 {
            return Ok(width > 1 && wanted == Some(true));
        }
        let has_rows = header.is_some() && self.rows().nth(1).is_some();
        let is_labelled = has_rows && are_names(input, self.first_column());
        let has_words = is_labelled && !self.first_column().all(|name| input.is_cell(name));
        if has_words || header.and_then(|header| self.lacks_corner(header)) == Some(true) {
            let label = self.first_column().next().unwrap_or(self.first);
            input.note(NoteKind::IndexColumn, label, "the index column, from");
            return Ok(true);
        }
        // A title may name the columns after an index. Under no names, a short count is likely chance.
        let is_one_short = |title| !is_label(title) && self.extent(title).len() + 1 == width;
        let may_name = width > 2 && titles.last().copied().is_some_and(is_one_short);
        let is_doubtful = is_labelled
            || titles.iter().any(|title| self.lacks_corner(title) == Some(true))
            || match count(self.first_column()) {
                Some((0, 2..) | (1, 5..)) => true,
                Some((0, 1) | (1, 3..)) => header.is_some() || may_name,
                count => count == Some((1, 2)) && may_name,
            };
        let cause = "the first column may be an index";
        input.forbid(is_doubtful, AmbiguousIndex, self.first, cause).map(|()| false)
    }
}
