//! Parsing a grid that has one row to a line.

use core::mem::take;

use super::builder::Builder;
use super::error::ReadErrorKind::{Ragged, SecondGrid};
use super::error::{NoteKind, ReadError};
use super::line::{Split, trim};
use super::options::Layout;
use super::setup::Setup;
use super::table::Table;
use super::title::is_rule;

pub(super) struct Rows {
    split: Split,
    /// For a verbatim split, where the cells of each line start and end.
    span: (usize, usize),
    has_index: bool,
    /// How many empty cells come before the first row.
    lead: Option<usize>,
    follows_blank: bool,
    /// The number of rows since the last blank line, and the most in any block before it.
    block_lens: (usize, usize),
}

impl Rows {
    pub(super) fn new(table: &Table, has_index: bool) -> Self {
        let (split, span) = (table.split, (table.start, table.end));
        Self { split, span, has_index, lead: None, follows_blank: false, block_lens: (0, 0) }
    }

    /// Parses the whole lines of `text`, and returns the rest.
    pub(super) fn parse<'t>(
        &mut self,
        grid: &mut Builder,
        text: &'t str,
        is_last: bool,
    ) -> Result<&'t str, ReadError> {
        let end = if is_last { text.len() } else { text.rfind('\n').map_or(0, |end| end + 1) };
        let (setup, split) = (grid.setup, self.split);
        let has_floor = setup.is_blank(" ") || setup.is_cell(".");
        grid.marks.has_semicolons = split == Split::At(';');
        let has_space_cells = split == Split::Verbatim || setup.is_blank(" ");
        for whole in text[..end].split_terminator('\n') {
            let line = if split == Split::Verbatim { self.crop(setup, whole)? } else { whole };
            let (mut cells, lead) = split.cells_in(line);
            if cells.starts_with(r#""""#)
                && matches!(split, Split::At(_))
                && split.names(line).next().is_none()
            {
                setup.note(NoteKind::Skipped, line, "skipped a row of empty cells");
                cells = "";
            }
            if let Split::At(mark @ (',' | ';' | '\t')) = split
                && (has_floor || !cells.is_empty())
                && (line.trim_matches(' ').starts_with(mark)
                    || line.trim_end_matches(' ').ends_with(mark))
            {
                setup.note(NoteKind::Skipped, line, "empty cells at the edge are left out");
            }
            if split == Split::At('|') && is_rule(setup, line) && self.block_lens.0 <= 1 {
                continue;
            } else if cells.is_empty() {
                if has_space_cells && whole.contains(' ') && whole.trim().is_empty() {
                    setup.note(NoteKind::Spaces, whole, "skipped a line of spaces");
                }
                self.follows_blank = self.lead.is_some();
                continue;
            }
            grid.row = cells.into();
            if self.lead.is_none() {
                (self.lead, grid.start) = (Some(lead), line.into());
            } else if self.lead != Some(lead) {
                let spot = if Some(lead) > self.lead { line.into() } else { grid.start };
                return Err(setup.bad_cell("", spot));
            }
            grid.push_line(split, line, self.has_index.into())?;
            self.check_is_one_grid(grid)?;
            grid.end_row()?;
        }
        Ok(&text[end..])
    }

    /// A row of a picture without its margins, or nothing if the line is blank.
    fn crop<'t>(&self, setup: Setup, line: &'t str) -> Result<&'t str, ReadError> {
        let (start, end) = self.span;
        let is_blank = line.trim().is_empty() && line.len() != end;
        let may_be_fence = setup.layout == Layout::Auto && line.contains(['`', '"', '\'']);
        if is_blank || may_be_fence && trim(line).is_empty() {
            return Ok(&line[..0]);
        } else if line.bytes().take(start).any(|byte| byte != b' ' && byte != b'\t') {
            return Err(Ragged.at(line, "this row starts to the left of those before it"));
        }
        let mut len = line.len();
        if setup.reader.layout != Some(Layout::Verbatim) && line.ends_with(' ') {
            let excess = line.chars().count().saturating_sub(end);
            len = line.trim_end_matches(' ').len().max(len - excess);
        }
        if len < line.len() {
            setup.note(NoteKind::Spaces, &line[len..], "spaces past the right edge are left out");
        }
        Ok(&line[start..len])
    }

    /// Blank lines among the rows are skipped, unless they part two blocks of several rows each. In
    /// a picture, any may be a row whose spaces an editor took away. A size line removes the doubt.
    fn check_is_one_grid(&mut self, grid: &mut Builder) -> Result<(), ReadError> {
        let (starts_block, (len, longest)) = (take(&mut self.follows_blank), &mut self.block_lens);
        if grid.size.is_some_and(|size| !size.is_row) {
            return Ok(());
        } else if starts_block {
            (grid.suspect, *longest) = (grid.row, take(len).max(*longest));
            grid.setup.note(NoteKind::Skipped, grid.row, "skipped the blank line before this row");
        }
        *len += 1;
        if *longest > 1 && *len > 1 || starts_block && self.split == Split::Verbatim {
            let cause = "a second grid starts here; if it is all one grid, take out the blank line";
            return Err(SecondGrid.at(grid.suspect, cause));
        }
        Ok(())
    }
}
