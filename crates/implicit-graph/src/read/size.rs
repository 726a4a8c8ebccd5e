//! Telling a size line from a row, and holding the grid to it.

use alloc::format;

use super::error::ReadError;
use super::error::ReadErrorKind::{AmbiguousSizeLine, WrongSize};
use super::input::Input;
use super::syntax::length;
use super::table::Table;
use crate::grid::Shape;

/// A line such as `3 5` or `3x5`, or `3` for a square.
#[derive(Clone, Copy)]
pub(super) struct SizeLine<'a> {
    pub(super) line: &'a str,
    pub(super) cols: u64,
    rows: u64,
    is_pair: bool,
}

impl<'a> SizeLine<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let text = line.trim_matches([' ', '\t', ',', ';']);
        let parts =
            text.split([' ', '\t', ',', ';', 'x', '×', '"']).filter(|part| !part.is_empty());
        // Digits that overflow are still a size, and one that is far too large.
        let mut numbers = parts.map(|part| {
            part.bytes().all(|b| b.is_ascii_digit()).then(|| part.parse().unwrap_or(u64::MAX))
        });
        let (rows, second) = (numbers.next()??, numbers.next());
        let (cols, is_pair) = (second.unwrap_or(Some(rows))?, second.is_some());
        let is_whole =
            text.trim_matches('x') == text && text.matches('"').count().is_multiple_of(2);
        (numbers.next().is_none() && is_whole).then_some(Self { line, rows, cols, is_pair })
    }

    /// Takes the size line off the top of `table`, if it has one.
    pub(super) fn take(table: &mut Table<'a>) -> Result<Option<Self>, ReadError> {
        let (input, wanted) = (table.input, table.input.reader.size_line);
        let size = Self::parse(table.first).filter(|_| wanted != Some(false));
        match size.and_then(|size| Some((size, table.below(size.line)?))) {
            Some((size, rest)) if wanted.is_some() || size.stands_over(&rest)? => {
                *table = rest;
                input.check_size(size.rows, size.cols, size.line).map(|()| Some(size))
            }
            None if wanted == Some(true) => {
                Err(input.error(WrongSize, table.first, "a size line should come over the grid"))
            }
            _ => Ok(None),
        }
    }

    fn stands_over(self, rest: &Table<'a>) -> Result<bool, ReadError> {
        let (input, line, row) = (rest.input, self.line, rest.first);
        let (width, may_be_picture) = (rest.extent(row).len(), input.is_cell(" "));
        let is_cols = |width: usize| width as u64 == self.cols;
        let fits =
            is_cols(width) || may_be_picture && (length(row.trim())..=length(row)).any(is_cols);
        let is_picture_row = may_be_picture && length(line) == length(row) && input.is_run(line);
        let is_as_wide = is_picture_row
            || rest.is_as_wide(line) && (rest.split.has_separator() || input.is_run(line));
        if self.rows == 0 || !self.is_pair {
            return Ok(self.rows > 0 && fits && !is_as_wide);
        } else if !is_as_wide {
            // Two numbers over three columns may be a header that leaves room for an index.
            return Ok(fits
                || input.reader.header != Some(true) && !(width == 3 && line.starts_with("  ")));
        }
        let is_true = fits && rest.rows().count() as u64 == self.rows;
        let is_like_row = match rest.split.mark() {
            None if is_picture_row => row.contains(|c: char| c.is_ascii_digit()),
            _ => rest.fields(line).all(|field| field.text.is_empty() || input.is_cell(&field.text)),
        };
        let cause = "this line may be the grid's size or its first row";
        if is_true && is_like_row {
            Err(input.error(AmbiguousSizeLine, line, cause))
        } else {
            Ok(is_true)
        }
    }

    pub(super) fn check(self, input: &Input, shape: Shape) -> Result<(), ReadError> {
        let Self { rows, cols, line, .. } = self;
        let found = (u64::from(shape.rows), u64::from(shape.cols));
        let order = if (cols, rows) == found { "; rows come first" } else { "" };
        let cause = format!("the size line says {rows}×{cols}, but the grid is {shape}{order}");
        if (rows, cols) == found { Ok(()) } else { Err(input.error(WrongSize, line, &cause)) }
    }
}
