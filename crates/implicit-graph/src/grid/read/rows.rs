//! Parsing a grid that has one row to a line.

use super::ReadErrorKind::{Ragged, SecondGrid};
use super::builder::Builder;
use super::error::Spot;
use super::line::{Split, trim};
use super::spacing::Spacing;
use super::title::is_rule;
use super::{Layout, NoteKind, ReadError};

/// The places in [`Rows::spots`] of the first row, and of the first since a blank line.
const FIRST: usize = 0;
const BLOCK_START: usize = 1;

pub(super) struct Rows {
    spacing: Spacing,
    has_index: bool,
    pub(super) spots: [Spot; 2],
    /// How many empty cells come before the first row.
    lead: Option<usize>,
    follows_blank: bool,
    block_len: usize,
    has_full_block: bool,
}

impl Rows {
    pub(super) fn new(spacing: Spacing, has_index: bool) -> Self {
        let (spots, lead, block_len) = (Default::default(), None, 0);
        Self {
            spacing,
            has_index,
            spots,
            lead,
            follows_blank: false,
            block_len,
            has_full_block: false,
        }
    }

    /// Parses the whole lines of `text`, and returns the rest.
    pub(super) fn parse<'t, T: Clone>(
        &mut self,
        grid: &mut Builder<T>,
        text: &'t str,
        is_last: bool,
    ) -> Result<&'t str, ReadError> {
        let end = if is_last { text.len() } else { text.rfind('\n').map_or(0, |end| end + 1) };
        let split = self.spacing.split;
        let has_floor = grid.setup.is_blank(" ") || grid.setup.is_cell(".");
        grid.marks.has_semicolons = split == Split::At(';');
        for line in text[..end].split_terminator('\n') {
            let line = if split == Split::Verbatim { self.crop(grid, line)? } else { line };
            let (cells, lead) = split.cells_in(line);
            if let Split::At(mark @ (',' | ';' | '\t')) = split
                && (has_floor || !cells.is_empty())
                && (line.trim_matches(' ').starts_with(mark)
                    || line.trim_end_matches(' ').ends_with(mark))
            {
                grid.notes.add(NoteKind::EmptyCells, line, "empty cells at the edge are left out");
            }
            if split == Split::At('|') && is_rule(grid.setup, line) && self.block_len <= 1 {
                continue;
            } else if cells.is_empty() {
                self.follows_blank = self.block_len > 0;
                continue;
            }
            grid.row = cells.into();
            if self.lead.is_none() {
                (self.lead, self.spots[FIRST]) = (Some(lead), line.into());
            } else if self.lead != Some(lead) {
                let spot = if Some(lead) > self.lead { line.into() } else { self.spots[FIRST] };
                return Err(grid.setup.bad_cell("", spot));
            }
            split.push(grid, line, self.has_index.into())?;
            self.check_is_one_grid(grid)?;
            grid.end_row()?;
        }
        Ok(&text[end..])
    }

    /// A row of a picture without its margins, or nothing if the line is blank.
    fn crop<'t, T>(&self, grid: &mut Builder<T>, line: &'t str) -> Result<&'t str, ReadError> {
        let (Spacing { indent, width, .. }, setup) = (self.spacing, grid.setup);
        let is_fence = setup.layout == Layout::Auto
            && line.contains(['`', '"', '\''])
            && trim(line).is_empty();
        if line.starts_with(' ') && line.trim().is_empty() && line.len() != width {
            grid.notes.add(
                NoteKind::Spaces,
                line,
                "skipped a line of spaces that is not as wide as a row",
            );
        }
        if is_fence || line.trim().is_empty() && line.len() != width {
            return Ok(&line[..0]);
        } else if line.bytes().take(indent).any(|byte| byte != b' ' && byte != b'\t') {
            return Err(Ragged.at(line, "this row starts to the left of those before it"));
        }
        let mut row = line;
        if setup.reader.layout != Some(Layout::Verbatim) && line.ends_with(' ') {
            let spaces = line.len() - line.trim_end_matches(' ').len();
            row = &line[..line.len() - line.chars().count().saturating_sub(width).min(spaces)];
        }
        if row.len() < line.len() && self.spacing.note.is_none() {
            grid.notes.add(
                NoteKind::Spaces,
                &line[row.len()..],
                "spaces past the edge are left out",
            );
        }
        Ok(&row[indent..])
    }

    /// Blank lines among the rows are skipped, unless they part two blocks of several rows each. In
    /// a picture, any may be a row whose spaces an editor took away. A size line removes the doubt.
    fn check_is_one_grid<T>(&mut self, grid: &mut Builder<T>) -> Result<(), ReadError> {
        let starts_block = core::mem::take(&mut self.follows_blank);
        if grid.size.is_some_and(|size| !size.is_row) {
            return Ok(());
        } else if starts_block {
            self.has_full_block |= self.block_len > 1;
            (self.spots[BLOCK_START], self.block_len) = (grid.row, 0);
            grid.notes.add(NoteKind::Skipped, grid.row, "skipped the blank line before this row");
        }
        self.block_len += 1;
        if self.has_full_block && self.block_len > 1
            || starts_block && self.spacing.split == Split::Verbatim
        {
            let cause = "a second grid starts here; if it is all one grid, take out the blank line";
            return Err(SecondGrid.at(self.spots[BLOCK_START], cause));
        }
        Ok(())
    }
}
