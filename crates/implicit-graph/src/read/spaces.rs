//! What blanks mean. In a maze, spaces are floor if two cells touch anywhere, and else separators if
//! floor has another symbol. A blank edge is a margin if it cannot be cells that a route could reach.

use alloc::string::String;
use core::{mem, ops::Range};

use itertools::Itertools;

use super::error::ReadErrorKind::{AmbiguousLayout, AmbiguousMargin};
use super::{Input, Layout, Result, Split, Table, characters, length, quoted};

/// True if `text` spells a maze's floor with something other than a space.
pub(super) fn has_other_floor(input: &Input, text: &str) -> bool {
    let mut is_new = [true; 128];
    let is_new = |c: &&str| is_new.get_mut(usize::from(c.as_bytes()[0])).is_none_or(mem::take);
    characters(text).filter(is_new).any(|c| !c.trim().is_empty() && input.meaning(c).is_floor)
}

impl<'a> Table<'a> {
    /// True if each character of a maze is a cell, though some look like separators.
    pub(super) fn is_picture(&self) -> Result<bool> {
        let (input, text, first) = (self.input, self.text, self.first);
        if let Some(mark) = self.split.mark() {
            // Between bars, a space is more likely floor than an empty cell.
            let is_cell = |text| input.is_cell(text) || str::is_empty(text) && mark != '|';
            let is_table =
                || self.rows().all(|row| row.contains(mark) && self.fields(row).all(is_cell));
            let (symbol, cause) = (&String::from(mark), "the separator is also named as a symbol");
            input.forbid(input.is_known(symbol) && is_table(), AmbiguousLayout, first, cause)?;
            let is_rare = self.rows().take(2).any(|row| !row.contains(mark));
            return Ok(input.is_known(symbol) || input.is_cell(symbol) && is_rare);
        } else if !text.contains(' ') || quoted(first.trim()).is_some() {
            return Ok(false);
        }
        let has_floor = has_other_floor(input, text);
        let is_table = has_floor && self.rows().all(|row| row.trim().contains(' '));
        let is_value = |word| self.split == Split::Spaces && input.is_cell(word);
        let is_number = |word: &str| is_table && word.parse::<f64>().is_ok();
        let is_run = |word| input.is_run(word) || input.is_mostly_cells(word);
        let touch = |word| !is_value(word) && !is_number(word) && is_run(word);
        let mut long = text.split_ascii_whitespace().filter(|word| word.chars().nth(1).is_some());
        let is_picture = long.clone().any(touch) || input.reader.pad == Some(' ');
        let mut widths = self.rows().map(|row| row.split_ascii_whitespace().count());
        let is_clear = is_picture || long.next().is_some() || has_floor && widths.all_equal();
        let cause = "spaces may be floor here, or only spacing";
        input.forbid(!is_clear, AmbiguousLayout, first, cause).map(|()| is_picture)
    }

    /// Whether a row or a column that is wholly blank may be cells.
    pub(super) fn may_have_blank_cells(&self) -> bool {
        let (input, reader) = (self.input, self.input.reader);
        let is_said = reader.empty_cell.is_some() || reader.margins == Some(false);
        let has_floor =
            |row| self.names(row).any(|cell| cell != " " && input.meaning(cell).is_floor);
        is_said || self.split.is_picture() || input.is_maze && !self.rows().any(has_floor)
    }

    /// Whether the blank row or column at `at` is left out.
    pub(super) fn is_margin(&self, at: &str, may_be_cells: bool) -> Result<bool> {
        let is_said = self.split.is_picture() && self.input.cells.layout != Layout::Auto;
        let said = self.input.reader.margins.or(is_said.then_some(false));
        let cause = "this blank edge may be a margin, or cells";
        self.input.forbid(said.is_none() && may_be_cells, AmbiguousMargin, at, cause)?;
        Ok(said.unwrap_or(true))
    }

    /// The fields of each line that are cells.
    pub(super) fn span(&self, header: Option<&'a str>) -> Result<Range<usize>> {
        let (input, first, is_picture) = (self.input, self.first, self.split == Split::Verbatim);
        let len = if is_picture { length(first) } else { self.fields(first).count() };
        let has_blank_end = is_picture && (self.text.contains(" \n") || self.text.ends_with(' '));
        if !has_blank_end && self.extent(first).len() == len {
            return Ok(0..usize::MAX);
        }
        let widen = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        let extents = self.rows().chain(header).map(|row| self.extent(row));
        let Range { start, end } = extents.fold(self.extent(first), widen);
        // A picture's blank column is in every row, unless the rows that lack it are to be padded.
        let lens = self.rows().map(length).filter(|_| is_picture);
        let len = if input.reader.pad.is_some() { lens.max() } else { lens.min() }.unwrap_or(len);
        // No route can reach what lies behind an unbroken wall.
        let is_wall = |cell| input.meaning(cell).is_wall;
        let is_shut = |col| self.rows().all(|row| self.fields(row).nth(col).is_some_and(is_wall));
        let may_be_cells = |col| self.may_have_blank_cells() && !(is_picture && is_shut(col));
        let has_left = start > 0 && self.is_margin(first, may_be_cells(start))?;
        let has_right = len > end && self.is_margin(first, may_be_cells(end.max(1) - 1))?;
        let whole = if is_picture { len.max(end) } else { usize::MAX };
        Ok(if has_left { start } else { 0 }..if has_right { end } else { whole })
    }
}
