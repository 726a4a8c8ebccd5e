//! Parsing a list, from its first bracket to its last.

use alloc::format;
use alloc::vec::Vec;

use super::ReadErrorKind::Syntax;
use super::builder::Builder;
use super::error::Spot;
use super::line::Split;
use super::locate::{ListForm, check_after};
use super::setup::{BLOCK, LOOKAHEAD};
use super::syntax::{CLOSERS, at_quote, head, opening, quoted, skip_gap, unescape, value};
use super::{Layout, NoteKind, ReadError};

/// The place in [`List::spots`] of the first `;` between two cells.
const SEMICOLON: usize = 2;

pub(super) struct List {
    form: ListForm,
    is_quoted: bool,
    /// The bracket that will close each open list.
    closers: Vec<char>,
    /// Where each of those lists starts, and the [`SEMICOLON`].
    pub(super) spots: [Spot; 3],
    /// Whether an item came last. Separators are optional, and one may trail.
    follows_item: bool,
    has_comma: bool,
}

impl List {
    pub(super) fn new(form: ListForm, before: &str) -> Self {
        let (is_quoted, spots) = (before.matches('\'').count() % 2 == 1, Default::default());
        Self { form, is_quoted, closers: Vec::new(), spots, follows_item: false, has_comma: false }
    }

    /// Parses as much of `text` as is surely whole, and returns the rest.
    pub(super) fn parse<'t, T: Clone>(
        &mut self,
        grid: &mut Builder<T>,
        mut text: &'t str,
        is_last: bool,
    ) -> Result<&'t str, ReadError> {
        loop {
            let next = skip_gap(text);
            if !is_last && next.len() < LOOKAHEAD {
                return Ok(text);
            }
            let Some(&closer) = self.closers.last() else {
                let next = skip_gap(next.trim_start_matches([',', ';']));
                if !self.follows_item || self.form == ListForm::Flat && next.starts_with(['[', '{'])
                {
                    if !is_last && next.len() < LOOKAHEAD {
                        return Ok(text);
                    }
                    text = self.open(grid, next)?;
                    continue;
                } else if self.has_comma && self.spots[SEMICOLON] != Spot::Nowhere {
                    let cause = "a `;` in a row may mean a repeat; write each cell out";
                    return Err(Syntax.at(self.spots[SEMICOLON], cause));
                } else if is_last || next.trim_end().len() > BLOCK {
                    check_after(grid.setup, text, self.is_quoted, &mut grid.notes)?;
                }
                return Ok(text);
            };
            if self.form == ListForm::Flat && grid.row_len() > 0 {
                Self::end_flat_row(grid, &text[..text.len() - next.len()], next)?;
            }
            text = if self.follows_item && next.starts_with([',', ';']) {
                (self.follows_item, self.has_comma) =
                    (false, self.has_comma || next.starts_with(','));
                if next.starts_with(';')
                    && self.closers.len() == 2
                    && self.spots[SEMICOLON] == Spot::Nowhere
                {
                    self.spots[SEMICOLON] = next.into();
                }
                &next[1..]
            } else if let Some(rest) = next.strip_prefix(closer) {
                if self.closers.len() == 2 {
                    grid.end_row()?;
                }
                self.closers.pop();
                self.follows_item = true;
                rest
            } else if next.is_empty() {
                let start = self.spots[self.closers.len() - 1];
                return Err(Syntax.at(start, "the list that starts here is not closed"));
            } else if next.starts_with(CLOSERS) {
                return Err(Syntax.at(next, format!("this bracket should be `{closer}`")));
            } else if self.form == ListForm::Nested && self.closers.len() == 1 {
                self.open(grid, next)?
            } else {
                let Some(rest) = self.item(grid, next, is_last)? else { return Ok(next) };
                self.follows_item = true;
                rest
            };
        }
    }

    fn open<'t, T>(&mut self, grid: &mut Builder<T>, text: &'t str) -> Result<&'t str, ReadError> {
        let (closer, rest) = opening(grid.setup, head(text, LOOKAHEAD))
            .ok_or_else(|| Syntax.at(text, "a row should start here"))?;
        (grid.row, self.spots[self.closers.len()], self.follows_item) =
            (text.into(), text.into(), false);
        self.closers.push(closer);
        Ok(&text[rest.as_ptr().addr() - text.as_ptr().addr()..])
    }

    /// In a list of cells, a row ends at a `;`, at the bracket, or at the end of a line with no comma.
    fn end_flat_row<T: Clone>(
        grid: &mut Builder<T>,
        gap: &str,
        next: &str,
    ) -> Result<(), ReadError> {
        match next.strip_prefix(',') {
            Some(after) if after.trim_start_matches(' ').starts_with('\n') => {
                Err(Syntax.at(next, "a row may or may not end here; give each its own brackets"))
            }
            None if gap.contains('\n') || next.starts_with([';', ']', '}', ')']) => grid.end_row(),
            _ => Ok(()),
        }
    }

    /// Takes a row that is a string, or at least one cell, unless the text may end in the middle of it.
    fn item<'t, T: Clone>(
        &self,
        grid: &mut Builder<T>,
        text: &'t str,
        is_last: bool,
    ) -> Result<Option<&'t str>, ReadError> {
        let (setup, is_row) = (grid.setup, self.form == ListForm::Strings);
        if self.closers.len() == 1 && grid.row_len() == 0 {
            grid.row = text.into();
        }
        let (run, stride) = match text.as_bytes() {
            _ if is_row => (text, 0),
            [_, b',', b' ', ..] => (grid.push_run::<3>(text, b", "), 3),
            [_, b',', ..] => (grid.push_run::<2>(text, b","), 2),
            [_, b' ', ..] => (grid.push_run::<2>(text, b" "), 2),
            _ => {
                let is_spaced =
                    text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(", ");
                let separator = if is_spaced { ", " } else { "," };
                (grid.push_numbers(text, separator), 1 + separator.len())
            }
        };
        if run.len() < text.len() {
            setup.check_size(1, grid.row_len() as u64, grid.row)?;
            return Ok(Some(&text[text.len() - run.len() + 1 - stride..]));
        }
        let (item, rest) = value(text);
        let is_quoted = item.len() + rest.len() < text.len();
        let is_open = !is_quoted && at_quote(text).is_some() && quoted(text).is_none();
        if !is_last && (skip_gap(rest).len() < 2 || is_open && !text.contains('\n')) {
            return Ok(None);
        } else if rest.len() == text.len() && is_row {
            return Err(Syntax.at(text, "a row should start here"));
        } else if rest.len() == text.len() && !text.starts_with([',', ';']) {
            return Err(Syntax.at(text, "a cell should come here; is the row before it closed?"));
        }
        if is_row {
            if !is_quoted && item.len() > 1 && item.bytes().all(|byte| byte.is_ascii_digit()) {
                grid.notes.add(
                    NoteKind::Number,
                    text,
                    "each digit of these numbers is read as a cell",
                );
            }
            Split::push_string(grid, item)?;
            grid.end_row()?;
        } else if !is_quoted {
            grid.push(
                without_type_suffix(item).filter(|_| !setup.is_cell(item)).unwrap_or(item),
                text,
            )?;
        } else {
            let (cell, is_alone) =
                (unescape(item), grid.row_len() == 0 && skip_gap(rest).starts_with(CLOSERS));
            if is_alone
                && cell.len() > 1
                && setup.layout != Layout::Separated
                && !setup.is_cell(&cell)
            {
                Split::push_string(grid, item)?;
            } else {
                grid.push(&cell, item)?;
            }
        }
        Ok(Some(rest))
    }
}

/// The digits in `1u8`, `1_i32`, `1L` and `1.5f`.
fn without_type_suffix(cell: &str) -> Option<&str> {
    let (number, suffix) = cell.split_at(cell.bytes().position(|byte| b"uifL".contains(&byte))?);
    let is_type =
        "u8 u16 u32 u64 usize i8 i16 i32 i64 f f32 f64 L LL".split(' ').any(|s| s == suffix);
    Some(number.trim_end_matches('_'))
        .filter(|n| is_type && n.ends_with(|c: char| c.is_ascii_digit()))
}
