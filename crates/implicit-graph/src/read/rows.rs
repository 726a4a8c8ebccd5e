//! Parsing a grid that has one row to a line.

use core::mem::take;

use super::builder::Builder;
use super::error::ReadErrorKind::{Ragged, SecondGrid};
use super::error::{NoteKind, ReadError, Spot};
use super::line::{Edges, Split, trim};
use super::options::Layout;
use super::setup::Setup;
use super::syntax::offset;
use super::table::Table;
use super::title::is_rule;

const EMPTY_EDGE: &str = "empty cells at the edge are left out; the empty-cell option keeps them";

pub(super) struct Rows {
    split: Split,
    /// For a picture, where the cells of each line start and end.
    span: (usize, usize),
    has_index: bool,
    /// How many empty cells come before the first row.
    lead: Option<usize>,
    /// Whether each row so far starts, and ends, with an empty cell that is kept.
    has_empty_column: [bool; 2],
    follows_blank: bool,
    /// The number of rows since the last blank line, and the most in any block before it.
    block_lens: (usize, usize),
}

impl Rows {
    pub(super) fn new(table: &Table, has_index: bool) -> Self {
        let (split, span) = (table.split, (table.start, table.end));
        let (lead, has_empty_column, follows_blank, block_lens) = Default::default();
        Self { split, span, has_index, lead, has_empty_column, follows_blank, block_lens }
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
        grid.marks.has_semicolons = split.mark() == Some(';');
        let has_space_cells = split.is_picture() || setup.is_blank(" ");
        for whole in text[..end].split_terminator('\n') {
            let line = if split.is_picture() { self.crop(setup, whole)? } else { whole };
            let (mut cells, lead) = split.cells_in(line);
            if cells.starts_with(r#""""#)
                && let Split::At(mark, edges) = split
                && (edges == Edges::Dropped || !line.contains(mark))
                && split.names(line).next().is_none()
            {
                setup.note(NoteKind::Skipped, line, "skipped a row of empty cells");
                cells = "";
            }
            let may_matter = has_floor || !cells.is_empty();
            let empty_end =
                if may_matter { self.see_edges(setup, line, cells) } else { Spot::Nowhere };
            if split.mark() == Some('|') && is_rule(setup, line) && self.block_lens.0 <= 1 {
                continue;
            } else if cells.is_empty() {
                if has_space_cells && whole.contains(' ') && whole.trim().is_empty() {
                    setup.note(NoteKind::Spaces, whole, "skipped a line of spaces");
                }
                self.follows_blank = self.lead.is_some();
                continue;
            }
            (grid.row, grid.empty_ends[1]) = (cells.into(), empty_end);
            if self.lead.is_none() {
                (self.lead, grid.start, grid.empty_ends[0]) = (Some(lead), line.into(), empty_end);
            } else if self.lead != Some(lead) {
                let spot = if Some(lead) > self.lead { line.into() } else { grid.start };
                return Err(setup.bad_cell("", spot));
            }
            grid.push_line(split, line, self.has_index.into())?;
            self.check_is_one_grid(grid)?;
            grid.end_row()?;
        }
        if is_last && self.has_empty_column.contains(&true) {
            setup.note(NoteKind::Kept, grid.start, "the empty column at the edge is read as cells");
        }
        Ok(&text[end..])
    }

    /// Notes empty cells at the ends of a line, and returns the first that is dropped after `cells`.
    fn see_edges(&mut self, setup: Setup, line: &str, cells: &str) -> Spot {
        let Split::At(mark @ (',' | ';' | '\t'), edges) = self.split else { return Spot::Nowhere };
        let inside = line.trim_matches(' ');
        let is_open = [inside.starts_with(mark), inside.ends_with(mark)];
        if edges == Edges::Dropped && is_open.contains(&true) {
            setup.note(NoteKind::Skipped, line, EMPTY_EDGE);
            let after = line[offset(line, cells) + cells.len()..].split_once(mark);
            return after.map_or(Spot::Nowhere, |(_, empty)| empty.into());
        } else if edges == Edges::Kept && !cells.is_empty() {
            self.has_empty_column = [0, 1]
                .map(|end| is_open[end] && (self.lead.is_none() || self.has_empty_column[end]));
            if self.split.names(line).next().is_none() {
                setup.note(NoteKind::Kept, line, "this empty row is read as cells");
            }
        }
        Spot::Nowhere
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
        if *longest > 1 && *len > 1 || starts_block && self.split.is_picture() {
            let cause = "a second grid starts here; if it is all one grid, take out the blank line";
            return Err(SecondGrid.at(grid.suspect, cause));
        }
        Ok(())
    }
}
