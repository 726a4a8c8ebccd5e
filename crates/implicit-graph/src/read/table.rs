//! Rows, from some line on, and how they are cut into cells.

use core::ops::Range;

use super::input::Input;
use super::split::{Fields, Split};
use super::syntax::{below, lines};

pub(super) struct Table<'a> {
    pub(super) input: &'a Input<'a>,
    pub(super) text: &'a str,
    /// The first line that is not blank.
    pub(super) first: &'a str,
    pub(super) split: Split,
}

impl<'a> Table<'a> {
    /// The rows of `text`, if it has any.
    pub(super) fn new(input: &'a Input<'a>, text: &'a str) -> Option<Self> {
        let rows = lines(text).filter(|line| input.is_filled(line));
        // One split serves all rows, so that a row that lost its separators is not taken for packed.
        let splits = rows.clone().take(2).map(|row| (Split::of(input, row), row));
        let best = (splits.filter(|&(split, _)| split != Split::Packed))
            .min_by_key(|(split, row)| split.fields(input, row).nth(1).is_none());
        let split = best.map_or(Split::Packed, |(split, _)| split);
        Some(Self { input, text, first: rows.clone().next()?, split })
    }

    /// The table under one of this table's lines.
    pub(super) fn below(&self, line: &str) -> Option<Self> {
        Self::new(self.input, below(self.text, line))
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &'a str> + Clone {
        lines(self.text).filter(|line| self.input.is_filled(line))
    }

    pub(super) fn fields(&self, line: &'a str) -> Fields<'a> {
        self.split.fields(self.input, line)
    }

    /// The fields of `line` from the first that is not empty to the last.
    pub(super) fn extent(&self, line: &'a str) -> Range<usize> {
        let filled = self.fields(line).enumerate().filter(|(_, field)| !field.text.is_empty());
        filled.map(|(place, _)| place..place + 1).reduce(|a, b| a.start..b.end).unwrap_or(0..0)
    }

    pub(super) fn is_as_wide(&self, line: &'a str) -> bool {
        self.fields(line).count() == self.fields(self.first).count()
    }

    /// True if no blank line comes before the first row.
    pub(super) fn touches_line_above(&self) -> bool {
        self.first.as_ptr() == self.text.as_ptr()
    }
}
