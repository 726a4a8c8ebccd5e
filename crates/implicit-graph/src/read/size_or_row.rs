//! Telling a size line from a row.

use super::error::ReadErrorKind::WrongSize;
use super::error::{NoteKind, ReadError};
use super::line::{Split, trim};
use super::options::{Layout, Reader};
use super::size::SizeLine;
use super::table::Table;

impl SizeLine {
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
            let is_over_symbols = split.is_picture()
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
        if let Split::At(mark, _) = split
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
}
