//! Telling a size line from a row, and holding the grid to it.

use alloc::format;

use super::ReadErrorKind::{AmbiguousSizeLine, WrongSize};
use super::error::Spot;
use super::line::{Split, trim};
use super::setup::Setup;
use super::table::Table;
use super::{Layout, NoteKind, ReadError, Reader};
use crate::grid::Shape;

/// A line such as `3 5` or `3x5`, or `3` for a square.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SizeLine {
    pub(super) spot: Spot,
    rows: u64,
    cols: u64,
    is_pair: bool,
    /// Whether it is read as a row, which is in doubt if the rest of the grid turns out to fit it.
    pub(super) is_row: bool,
}

impl SizeLine {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let text = trim(line);
        let parts =
            text.split([' ', '\t', ',', ';', 'x', '×', '"']).filter(|part| !part.is_empty());
        // Digits that overflow are still a size, and one that is far too large.
        let mut numbers = parts.map(|part| {
            part.bytes().all(|b| b.is_ascii_digit()).then(|| part.parse().unwrap_or(u64::MAX))
        });
        let (rows, second) = (numbers.next()??, numbers.next());
        let (cols, is_pair) = (second.unwrap_or(Some(rows))?, second.is_some());
        let size = Self { spot: text.into(), rows, cols, is_pair, is_row: false };
        let is_whole =
            text.trim_matches('x') == text && text.matches('"').count().is_multiple_of(2);
        (numbers.next().is_none() && is_whole).then_some(size)
    }

    pub(super) fn cols(self) -> Option<usize> {
        self.cols.try_into().ok()
    }

    /// Decides whether the first line of `table` is a size line.
    pub(super) fn decide(table: &Table) -> Result<Option<Self>, ReadError> {
        let &Table { setup, split, ref rows, .. } = table;
        let (first, second, reader) = (rows[0], rows.get(1).copied(), setup.reader);
        let accept =
            |size: Self| setup.check_size(size.rows, size.cols, size.spot).map(|()| Some(size));
        let size = match (reader.size_line, Self::parse(first)) {
            (Some(true), Some(size)) => return accept(size),
            (Some(true), None) => {
                let cause = "a size line, with the rows and then the columns, should come here";
                return Err(WrongSize.at(trim(first), cause));
            }
            (None, Some(size)) if size.rows > 0 || size.is_pair && second.is_none() => size,
            _ => return Ok(None),
        };
        let fits = second.is_some() && size.cols() == Some(table.below(first, size.cols()).width());
        let width = split.fields(second.unwrap_or(first)).count();
        let is_as_wide = split.fields(first).count() == width;
        if is_as_wide && split.fields(first).all(|field| setup.is_cell(&field.text)) {
            // Over a picture with no numbers in it, a pair that fits is the size.
            let is_over_symbols = split == Split::Verbatim
                && reader.layout != Some(Layout::Verbatim)
                && second.and_then(Self::parse).is_none();
            if !(is_over_symbols && size.is_pair && fits && rows.len() as u64 - 1 == size.rows) {
                return Ok(fits.then_some(Self { is_row: true, ..size }));
            }
            setup.note(
                NoteKind::SizeLine,
                first,
                "this line is read as the size, and not as a row",
            );
        }
        // Empty cells that fill the line out may be a spreadsheet's padding, or missing from a row.
        if let Split::At(mark) = split
            && !is_as_wide
            && first.split(mark).count() == width
            && (first.ends_with(mark) || second.is_none_or(|row| split.cells_in(row).1 == 0))
        {
            let is_padded = fits && !first.starts_with([',', ';']);
            return if is_padded { Err(size.ambiguous()) } else { Ok(None) };
        }
        // Any other pair is reported as a wrong size, unless it is a row with a bad cell, or a header.
        let is_long = size.rows.max(size.cols) > Reader::MAX_SIDE.into();
        let is_header = reader.header == Some(true) || first.starts_with("  ") && width == 3;
        let is_meant = size.is_pair && !is_header && (!is_as_wide || second.is_none() || is_long);
        if fits || is_meant { accept(size) } else { Ok(None) }
    }

    fn ambiguous(self) -> ReadError {
        let cause =
            "this line may be the grid's size or its first row; say whether it is a size line";
        AmbiguousSizeLine.at(self.spot, cause)
    }

    pub(super) fn check(self, setup: Setup, shape: Shape) -> Result<(), ReadError> {
        let Self { rows, cols, spot, .. } = self;
        let found = (u64::from(shape.rows) - u64::from(self.is_row), u64::from(shape.cols));
        let cause = if self.is_row && found.0 == rows && self.is_pair {
            return Err(self.ambiguous());
        } else if self.is_row && found.0 == rows {
            setup.note(NoteKind::SizeLine, spot, "this line is read as a row, and not as the size");
            return Ok(());
        } else if self.is_row || (rows, cols) == found {
            return Ok(());
        } else if (cols, rows) == found {
            format!("the size line says {rows}×{cols}, but the grid is {shape}; rows come first")
        } else if rows != found.0 {
            let noun = if rows == 1 { "row" } else { "rows" };
            format!("the size line says {rows} {noun}, but {} follow", found.0)
        } else {
            format!("the size line says {rows}×{cols}, but the length of the rows is {}", found.1)
        };
        Err(WrongSize.at(spot, cause))
    }
}
