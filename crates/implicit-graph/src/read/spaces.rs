//! What blanks mean: in a maze they may be floor, and anywhere they may be a margin or a separator.

use alloc::string::String;
use core::ops::Range;

use itertools::Itertools;

use super::error::ReadError;
use super::error::ReadErrorKind::{AmbiguousLayout, AmbiguousMargin};
use super::input::Input;
use super::options::Layout;
use super::split::Split;
use super::syntax::{characters, length, offset, quoted};
use super::table::Table;

/// True if `text` spells a maze's floor with something other than a space.
pub(super) fn has_other_floor(input: &Input, text: &str) -> bool {
    let mut is_new = [true; 128];
    characters(text).any(|symbol| {
        let is_new = is_new.get_mut(usize::from(symbol.as_bytes()[0])).is_none_or(core::mem::take);
        is_new && !symbol.trim().is_empty() && input.is_floor(symbol)
    })
}

impl<'a> Table<'a> {
    /// True if each character of a maze is a cell, though some look like separators.
    pub(super) fn is_picture(&self) -> Result<bool, ReadError> {
        let (input, text) = (self.input, self.text);
        let doubt = |cause| Err(input.error(AmbiguousLayout, self.first, cause));
        if let Split::At(mark) = self.split {
            // Between bars, a space is more likely floor than an empty cell.
            let is_cell =
                |text: &str| if text.is_empty() { mark != '|' } else { input.is_cell(text) };
            let is_row =
                |row: &'a str| row.contains(mark) && self.fields(row).all(|f| is_cell(&f.text));
            return match String::from(mark) {
                symbol if !input.is_known(&symbol) => {
                    Ok(input.is_cell(&symbol) && self.rows().take(2).any(|row| !row.contains(mark)))
                }
                _ if self.rows().all(is_row) => doubt("the separator is also named as a symbol"),
                _ => Ok(true),
            };
        } else if !text.contains(' ') || quoted(self.first.trim()).is_some() {
            return Ok(false);
        }
        let has_floor = has_other_floor(input, text);
        let is_table = has_floor && self.rows().all(|row| row.trim().contains(' '));
        let is_value = |word: &str| {
            input.is_cell(word) && self.split == Split::Spaces
                || is_table && word.parse::<f64>().is_ok()
        };
        let mut long_words = text
            .split(|c: char| c.is_ascii_whitespace())
            .filter(|word| word.len() > 1 && length(word) > 1);
        let has_touching_cells =
            |word| !is_value(word) && (input.is_run(word) || input.is_mostly_cells(word));
        if long_words.clone().any(has_touching_cells) || input.reader.pad == Some(' ') {
            Ok(true)
        } else if long_words.next().is_some()
            || has_floor && self.rows().map(|row| row.split_whitespace().count()).all_equal()
        {
            Ok(false)
        } else {
            doubt("spaces may be floor here, or only spacing")
        }
    }

    /// Whether the blank row or column at `at` is left out.
    pub(super) fn is_margin(&self, at: &str, may_be_cells: bool) -> Result<bool, ReadError> {
        let cause = "this blank edge may be a margin, or cells";
        match self.input.reader.margins {
            Some(is_margin) => Ok(is_margin),
            None if self.split.is_picture() && self.input.cells.layout != Layout::Auto => Ok(false),
            None if may_be_cells => Err(self.input.error(AmbiguousMargin, at, cause)),
            None => Ok(true),
        }
    }

    /// Whether a row or a column that is wholly blank may be cells.
    pub(super) fn may_have_blank_cells(&self) -> bool {
        let input = self.input;
        self.split.is_picture()
            || input.reader.empty_cell.is_some()
            || input.reader.margins == Some(false)
            || input.is_maze && !has_other_floor(input, self.text)
    }

    /// The part of each line that holds cells: in characters for a picture, and else in fields.
    pub(super) fn span(&self, header: Option<&'a str>) -> Result<Range<usize>, ReadError> {
        let (input, first) = (self.input, self.first);
        let indent = || self.rows().map(|row| offset(row, row.trim_start())).min().unwrap_or(0);
        let has_blank_end = || {
            memchr::memmem::find(self.text.as_bytes(), b" \n").is_some() || self.text.ends_with(' ')
        };
        match self.split {
            Split::Spaced => Ok(indent() % 2..usize::MAX),
            Split::Verbatim if first.starts_with([' ', '\t']) || has_blank_end() => {
                let (indent, lengths) = (indent(), self.rows().map(length));
                let edge = self.rows().map(|row| length(row.trim_end())).max().unwrap_or(0);
                let end = if input.reader.pad.is_some() { lengths.max() } else { lengths.min() };
                let end = end.unwrap_or(0).max(edge);
                // No route can reach what lies behind an unbroken wall.
                let is_open = |col| {
                    self.rows()
                        .any(|row| !characters(row).nth(col).is_some_and(|c| input.is_wall(c)))
                };
                let has_left = indent > 0 && self.is_margin(first, is_open(indent))?;
                let has_right = end > edge
                    && self.is_margin(&first[first.trim_end().len()..], is_open(edge - 1))?;
                Ok(if has_left { indent } else { 0 }..if has_right { edge } else { end })
            }
            Split::At(_) if self.extent(first).len() < self.fields(first).count() => {
                let widen =
                    |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
                let span = self
                    .rows()
                    .chain(header)
                    .map(|row| self.extent(row))
                    .fold(self.extent(first), widen);
                let has_margin = span.len() < self.fields(first).count()
                    && self.is_margin(first, self.may_have_blank_cells())?;
                Ok(if has_margin { span } else { 0..usize::MAX })
            }
            _ => Ok(0..usize::MAX),
        }
    }
}
