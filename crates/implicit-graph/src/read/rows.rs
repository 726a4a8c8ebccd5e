//! Reading a grid that has one row to a line: titles, a size line, a header, and then the rows.

use core::{cell::LazyCell, mem, ops::Range};

use super::builder::Builder;
use super::error::ReadErrorKind::{
    BadCell, BadFirstRow, OneColumn, SecondGrid, TooLarge, UnknownSymbol,
};
use super::error::{NoteKind, ReadError};
use super::options::Layout;
use super::size::SizeLine;
use super::split::Split;
use super::syntax::{length, lines};
use super::table::Table;
use super::title::{self, is_rule};

pub(super) fn read<'a>(grid: &mut Builder<'a>) -> Result<(), ReadError> {
    let (input, reader) = (grid.input, grid.input.reader);
    let (titles, mut table) = title::take(input)?;
    // No size line stands between a CSV file's header and its rows.
    let is_named = |&title: &&'a str| table.is_named_by(title) == Ok(true);
    let is_headed = table.split.mark().is_some() && titles.last().is_some_and(is_named);
    let is_unsized = is_headed && reader.size_line.is_none();
    let size = if is_unsized { None } else { SizeLine::take(&mut table)? };
    let title = titles.iter().copied().rfind(|title| size.is_none() && !is_rule(input, title));
    let header = table.take_header(title)?;
    // With no separator, a header or a size line may show that each line is one cell.
    if (size.is_some_and(|size| size.cols == 1) || header.is_some())
        && table.split == Split::Packed
        && input.is_cell(table.split.cells_in(input, table.first))
    {
        table.split = Split::Spaces;
    }
    let has_labels = header.is_some() || reader.index_column == Some(true);
    if input.is_maze && input.cells.layout == Layout::Auto && !has_labels && table.is_picture()? {
        table.split = Split::Verbatim;
    }
    let touches = size.is_none() && header.is_none() && table.touches_line_above();
    for &title in titles.iter().filter(|&&title| Some(title) != header) {
        table.check_title(title, touches)?;
    }
    if let Some(line) = header.filter(|_| reader.header.is_none()) {
        input.note(NoteKind::Header, line, "the header");
    }
    let mut span = table.span(header)?;
    span.start += usize::from(table.has_index(header)?);
    let may_start_with_header = header.is_none() && reader.header.is_none();
    Rows { table, span, has_size: size.is_some(), may_start_with_header }.read(grid)?;
    size.map_or(Ok(()), |size| size.check(input, grid.shape))
}

struct Rows<'a> {
    table: Table<'a>,
    span: Range<usize>,
    has_size: bool,
    may_start_with_header: bool,
}

impl<'a> Rows<'a> {
    fn read(&self, grid: &mut Builder<'a>) -> Result<(), ReadError> {
        let Table { input, text, first, split } = self.table;
        grid.marks.separator = split.mark();
        grid.sink.reserve(if split.has_separator() { 0 } else { text.len() });
        let last = text.rsplit('\n').find(|line| input.is_filled(line)).unwrap_or(first);
        let may_be_cells = LazyCell::new(|| self.table.may_have_blank_cells());
        // The first row after the last blank line, and the most rows in any block before that.
        let (mut block, mut block_start, mut longest, mut follows_blank) = (text, 0, 0, false);
        for line in lines(text) {
            let (row, rows) = (self.crop(line), grid.shape.rows);
            if split == Split::At('|') && rows <= 1 && is_rule(input, line) {
                continue;
            } else if !input.is_filled(line) {
                let is_as_wide = split.mark().map_or_else(
                    || split.is_picture() && length(row) == length(self.crop(first)),
                    |mark| line.contains(mark),
                );
                let is_inside = (first.as_ptr()..last.as_ptr()).contains(&line.as_ptr());
                if !(is_as_wide
                    && *may_be_cells
                    && (is_inside || !self.table.is_margin(line, true)?))
                {
                    follows_blank = rows > 0;
                    continue;
                }
            }
            if mem::take(&mut follows_blank) && !self.has_size {
                if longest == 0 {
                    input.note(NoteKind::Skipped, line, "the blank line before");
                }
                (block, block_start, longest) = (line, rows, longest.max(rows - block_start));
            }
            // In a picture, a blank line may be a row whose spaces an editor took away.
            if longest > 1 && rows > block_start
                || longest > 0
                    && (split.is_picture()
                        || input.is_maze && !split.has_separator() && *may_be_cells)
            {
                let cause = "a second grid starts here; if it is all one, take out the blank line";
                return Err(input.error(SecondGrid, block, cause));
            }
            let pushed = self.push(grid, row).and_then(|()| grid.end_row(line));
            pushed.map_err(|error| self.explain(error, line))?;
        }
        Ok(())
    }

    /// A row of a picture without its margins.
    fn crop(&self, line: &'a str) -> &'a str {
        if !self.table.split.is_picture() || self.span == (0..usize::MAX) {
            return line;
        }
        let len = line.len() - length(line).saturating_sub(self.span.end);
        &line[self.span.start.min(len)..len]
    }

    fn push(&self, grid: &mut Builder<'a>, row: &'a str) -> Result<(), ReadError> {
        let Table { input, split, .. } = self.table;
        let cells = split.cells_in(input, row);
        let span = if split.is_picture() { 0..usize::MAX } else { self.span.clone() };
        let gap = match split {
            Split::Verbatim | Split::Packed => Some(""),
            Split::Spaces | Split::Spaced => Some(" "),
            Split::At(mark) => cells.get(1..2).filter(|gap| gap.starts_with(mark)),
        };
        if span.start == 0 && gap.is_some_and(|gap| grid.push_run(cells, gap)) {
            return Ok(());
        }
        let mut fields = self.table.fields(row).skip(span.start).take(span.len());
        fields.try_for_each(|field| grid.push(&field.text, field.raw))
    }

    /// Gives a fault in `line` the kind whose advice fits it.
    fn explain(&self, mut error: ReadError, line: &str) -> ReadError {
        let Table { input, split, first, .. } = self.table;
        let is_cell = |line| input.is_cell(input.trim(line));
        let is_first = line.as_ptr() == first.as_ptr() && self.table.rows().nth(1).is_some();
        if split == Split::Packed && is_cell(first) && is_cell(line) && error.kind != TooLarge {
            error.kind = OneColumn;
        } else if matches!(error.kind, BadCell | UnknownSymbol)
            && is_first
            && split.has_separator()
            && self.may_start_with_header
        {
            error.kind = BadFirstRow;
        }
        error
    }
}
