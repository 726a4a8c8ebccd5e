//! Reading a grid that has one row to a line: `title* (size | header rule?)? row+`.

use alloc::format;
use core::{cell::LazyCell, mem, ops::Range};

use super::error::ReadErrorKind::{self, UnknownSymbol, WrongSize};
use super::error::ReadErrorKind::{BadCell, BadFirstRow, OneColumn, Ragged, SecondGrid};
use super::{Builder, Layout, NoteKind, ReadError, Result, Split, Table, length, lines};
use super::{above, header::is_rule};

pub(super) fn read<'a>(grid: &mut Builder<'a>) -> Result {
    let (input, reader) = (grid.input, grid.input.reader);
    let (mut titles, mut table) = above::titles(input)?;
    // A rule that underlines nothing may be a row.
    titles.dedup_by(|line, _| is_rule(input, line));
    let (top, is_named) = (table.first, titles.last().is_some_and(|line| table.is_named_by(line)));
    // No size line stands between a CSV file's header and its rows.
    let is_csv = is_named && table.split.mark().is_some() && reader.size_line.is_none();
    let size = if is_csv { None } else { table.take_size()? };
    let header = if is_named && size.is_none() { titles.pop() } else { table.take_header()? };
    // With no separator, a header or a size line may show that each line is one cell.
    let is_one_cell = table.split == Split::Packed && input.is_cell(table.cells_in(table.first));
    let has_labels = header.is_some() || reader.index_column == Some(true);
    let may_be_picture = input.is_maze && input.cells.layout == Layout::Auto && !has_labels;
    if is_one_cell && (header.is_some() || matches!(size, Some([_, 1]))) {
        table.split = Split::Spaces;
    } else if may_be_picture && table.is_picture()? {
        table.split = Split::Verbatim;
    }
    let touches = size.is_none() && header.is_none() && table.touches_line_above();
    titles.iter().try_for_each(|title| table.check_title(title, touches))?;
    if let Some(line) = header.filter(|_| reader.header.is_none()) {
        input.note(NoteKind::Header, line, "the header");
    }
    let mut span = table.span(header)?;
    span.start += usize::from(table.has_index(header, if touches { &titles } else { &[] })?);
    table.push_rows(grid, span, size.is_some()).map_err(|error| {
        let is_first = grid.shape.rows == 0 && header.is_none() && reader.header.is_none();
        ReadError { kind: table.explain(error.kind, is_first), ..error }
    })?;
    let (shape, Some([rows, cols])) = (grid.shape, size) else { return Ok(()) };
    let cause = format!("the size line says {rows}×{cols}, but the grid is {shape} (rows first)");
    input.forbid([rows, cols] != [shape.rows, shape.cols].map(u64::from), WrongSize, top, &cause)
}

impl<'a> Table<'a> {
    /// A blank line is skipped, unless it is as wide as a row and may be cells. Between blocks of
    /// rows it starts a second grid. So it does in a picture, where it may have lost its spaces.
    fn push_rows(&self, grid: &mut Builder<'a>, span: Range<usize>, has_size: bool) -> Result {
        let Self { input, text, first, split } = *self;
        grid.marks.separator = split.mark();
        let last = text.rsplit('\n').find(|line| input.is_filled(line)).unwrap_or(first);
        let may_be_cells = LazyCell::new(|| self.may_have_blank_cells());
        let is_picture =
            || split.is_picture() || input.is_maze && !split.has_separator() && *may_be_cells;
        let width = |line| split.is_picture().then(|| length(line).min(span.end));
        // The first row after the last blank line, and the most rows in any block before that.
        let (mut block, mut block_start, mut longest, mut follows_blank) = (text, 0, 0, false);
        for line in lines(text) {
            let rows = grid.shape.rows;
            if !input.is_filled(line) {
                let is_as_wide = width(line).is_some_and(|len| Some(len) == width(first))
                    || split.mark().is_some_and(|mark| line.contains(mark));
                let is_edge = !(first.as_ptr()..last.as_ptr()).contains(&line.as_ptr());
                if !is_as_wide || !*may_be_cells || is_edge && self.is_margin(line, true)? {
                    follows_blank = rows > 0 && !has_size;
                    continue;
                }
            } else if split == Split::At('|') && rows <= 1 && is_rule(input, line) {
                continue;
            }
            if mem::take(&mut follows_blank) {
                if longest == 0 {
                    input.note(NoteKind::Skipped, line, "the blank line before");
                }
                (block, block_start, longest) = (line, rows, longest.max(rows - block_start));
            }
            let is_second = longest > 1 && rows > block_start || longest > 0 && is_picture();
            let cause = "a second grid starts here; if it is all one, take out the blank line";
            input.forbid(is_second, SecondGrid, block, cause)?;
            self.push_row(grid, line, span.clone())?;
        }
        Ok(())
    }

    fn push_row(&self, grid: &mut Builder<'a>, row: &'a str, span: Range<usize>) -> Result {
        let cells = self.cells_in(row);
        let part = cells.get(span.start..span.end.min(cells.len()));
        let is_taken = match self.split {
            Split::Verbatim | Split::Packed => part.is_some_and(|part| grid.push_run(part, "")),
            _ if span.start > 0 => false,
            Split::Spaces | Split::Spaced => grid.push_run(cells, " "),
            Split::At(mark) => grid.push_run(cells, mark.encode_utf8(&mut [0; 4])),
        };
        if !is_taken {
            let mut fields = self.fields(row).skip(span.start).take(span.len());
            fields.try_for_each(|field| grid.push(field, field))?;
        }
        grid.end_row(row)
    }

    /// The kind whose advice fits a fault in the rows. `is_first` says that it may be in a header.
    fn explain(&self, kind: ReadErrorKind, is_first: bool) -> ReadErrorKind {
        let is_column = self.rows().all(|row| self.input.is_cell(self.input.trim(row)));
        let is_table = self.split.has_separator() && self.rows().nth(1).is_some();
        match kind {
            BadCell | UnknownSymbol if is_first && is_table => BadFirstRow,
            Ragged | UnknownSymbol if is_column && self.split == Split::Packed => OneColumn,
            _ => kind,
        }
    }
}
