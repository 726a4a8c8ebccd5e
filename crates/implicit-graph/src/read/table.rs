//! Rows, from some line on, and how they are cut into cells.
//!
//! The first two rows set the separator for all: a semicolon, else Markdown's bar, else a comma, else
//! a tab, else spaces. With none, each character is a cell.

use alloc::vec::Vec;
use core::{iter, ops::Range};

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::number::has_decimal_commas;
use super::{Input, Layout, below, head, length, lines, offset, quoted};

/// How a line is cut into cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    /// Each character is a cell.
    Verbatim,
    /// Each character is a cell, but the row may be indented, or in quotes.
    Packed,
    /// Every second character is a cell.
    Spaced,
    Spaces,
    At(char),
}

impl Split {
    /// The split that a line calls for.
    fn of(input: &Input, line: &str) -> Self {
        let has_edges = input.reader.empty_cell.is_some() && quoted(input.trim(line)).is_none();
        let line = if has_edges { line.trim_matches(' ') } else { input.trim(line) };
        // `1.0` is a number, even where `1`, `.` and `0` are cells.
        let is_one_cell =
            |text: &str| input.is_cell(text) && (!input.is_run(text) || text.contains(".0"));
        let has = |mark| head(line, 1 << 16).split('"').step_by(2).any(|part| part.contains(mark));
        let is_barred = input.is_maze && line.starts_with('|') && line.ends_with('|');
        // R labels a matrix with `[1,]` and `[,1]`.
        let has_label = line.starts_with("[,") || line.starts_with('[') && line.contains(",] ");
        match input.cells.layout {
            Layout::Verbatim => Self::Verbatim,
            Layout::Spaced => Self::Spaced,
            _ if has(';') => Self::At(';'),
            _ if is_barred || !input.is_cell("|") && has('|') => Self::At('|'),
            _ if has(',') && !has_decimal_commas(line) && !has_label => Self::At(','),
            _ if has('\t') => Self::At('\t'),
            Layout::Auto if !has(' ') && !is_one_cell(unquoted(line)) => Self::Packed,
            _ => Self::Spaces,
        }
    }

    pub(super) fn has_separator(self) -> bool {
        matches!(self, Self::Spaces | Self::At(_))
    }

    /// True if spaces at the ends of a line are cells.
    pub(super) fn is_picture(self) -> bool {
        matches!(self, Self::Verbatim | Self::Spaced)
    }

    pub(super) fn mark(self) -> Option<char> {
        if let Self::At(mark) = self { Some(mark) } else { None }
    }
}

/// The length of the quoted field that `text` starts with, if a separator follows it.
fn csv_len(input: &Input, text: &str, separator: u8) -> Option<usize> {
    let mut csv = input.csv.borrow_mut();
    csv.take_if(|(known, ..)| *known != separator);
    let build = || (separator, ReaderBuilder::new().delimiter(separator).build(), Vec::new());
    let (_, csv, buffer) = csv.get_or_insert_with(build);
    csv.reset();
    buffer.resize(buffer.len().max(text.len()), 0);
    let (result, len, _) = csv.read_field(text.as_bytes(), buffer);
    matches!(result, ReadFieldResult::Field { .. }).then(|| len - 1)
}

#[inline]
pub(super) fn unquoted(field: &str) -> &str {
    match field.as_bytes() {
        br#""""""# | br#"" ""# | b"' '" => &field[1..2],
        [b'"', .., b'"'] | [b'\'', .., b'\''] => field[1..field.len() - 1].trim_ascii(),
        _ => field,
    }
}

#[derive(Clone, Copy)]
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
        let mut rows = lines(text).filter(|line| input.is_filled(line));
        // One split serves all rows, so that a row that lost its separators is not taken for packed.
        let best = (rows.clone().take(2).map(|row| Self::of(input, row)))
            .min_by_key(|row| (row.split == Split::Packed, row.fields(row.first).nth(1).is_none()));
        Some(Self { text, first: rows.next()?, ..best? })
    }

    /// A table of one row, in the split that it calls for.
    pub(super) fn of(input: &'a Input<'a>, row: &'a str) -> Self {
        Self { input, text: row, first: row, split: Split::of(input, row) }
    }

    /// The table under a line of the input.
    pub(super) fn below(input: &'a Input<'a>, line: &str) -> Option<Self> {
        Self::new(input, below(input.text, line))
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &'a str> + Clone {
        lines(self.text).filter(|line| self.input.is_filled(line))
    }

    /// The part of a line that holds its cells.
    pub(super) fn cells_in(&self, line: &'a str) -> &'a str {
        let unbarred = |line: &'a str| line.strip_suffix('|').unwrap_or(line);
        match self.split {
            Split::Verbatim | Split::Spaced => line,
            Split::At('|') => unbarred(line.trim().strip_prefix('|').unwrap_or(line.trim())),
            Split::At(mark) => line.trim_matches(|c| c == ' ' || c == '\t' && mark != '\t'),
            Split::Spaces => self.input.trim(line),
            Split::Packed => match quoted(self.input.trim(line)) {
                Some((row, "")) => row,
                _ => self.input.trim(line),
            },
        }
    }

    /// The cells of a line, without their quotes and padding.
    pub(super) fn fields(&self, line: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let Self { input, split, .. } = *self;
        let mut rest = Some(self.cells_in(line)).filter(|rest| !rest.is_empty());
        let mark = split.mark().map_or(b' ', |mark| mark as u8);
        let is_padding = move |&byte: &u8| byte == b' ' || byte == b'\t' && mark != b'\t';
        let is_end = move |byte| byte == mark || byte == b'\t' && mark == b' ';
        iter::from_fn(move || {
            let mut text = rest?;
            if !split.has_separator() {
                let (first, gap) = (text.chars().next()?.len_utf8(), split == Split::Spaced);
                // A symbol where a space should be makes the cell too long, and so is reported.
                let len = first + text[first..].bytes().take_while(|&b| gap && b != b' ').count();
                rest = text.get(len + usize::from(gap)..);
                return Some(&text[..len]);
            }
            text = &text[text.bytes().take_while(is_padding).count()..];
            let bare_len = || text.bytes().position(is_end);
            let len = if text.starts_with('"') { csv_len(input, text, mark) } else { bare_len() };
            rest = len.map(|len| &text[len + 1..]);
            Some(unquoted(text[..len.unwrap_or(text.len())].trim_ascii_end()))
        })
    }

    /// The fields that are not empty.
    pub(super) fn names(&self, line: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields(line).filter(|field| !field.is_empty())
    }

    /// The fields of `line` from the first that is not blank to the last.
    pub(super) fn extent(&self, line: &'a str) -> Range<usize> {
        if self.split == Split::Verbatim {
            return offset(line, line.trim_start())..length(line.trim_end());
        }
        let filled = self.fields(line).enumerate().filter(|(_, field)| !field.is_empty());
        filled.map(|(place, _)| place..place + 1).reduce(|a, b| a.start..b.end).unwrap_or(0..0)
    }

    /// True if `line` has only cells, and as many as the first row, in this split or as a picture.
    pub(super) fn may_be_row(&self, line: &'a str) -> bool {
        let (input, first) = (self.input, self.first);
        let is_as_long = self.split.mark().is_none() && length(line) == length(first);
        let is_as_wide = self.fields(line).count() == self.fields(first).count();
        is_as_long && input.is_run(line) || is_as_wide && self.names(line).all(|c| input.is_cell(c))
    }

    /// True if no blank line comes before the first row.
    pub(super) fn touches_line_above(&self) -> bool {
        self.first.as_ptr() == self.text.as_ptr()
    }
}
