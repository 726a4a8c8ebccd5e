//! Parsing a list, from its first bracket to its last.

use alloc::{format, string::String, vec::Vec};

use super::around::check_after;
use super::builder::Builder;
use super::call::check_call;
use super::error::ReadErrorKind::Syntax;
use super::error::{NoteKind, ReadError, Spot};
use super::line::Split;
use super::locate::ListForm;
use super::options::Layout;
use super::setup::{BLOCK, LOOKAHEAD, characters};
use super::syntax::{CLOSERS, at_quote, head, offset, opening, quoted, skip_gap, unescape, value};
use super::table::FLOOR;

pub(super) struct List {
    form: ListForm,
    is_quoted: bool,
    /// The bracket that will close each open list.
    closers: Vec<char>,
    /// Whether an item came last. Separators are optional, and one may trail.
    follows_item: bool,
    has_comma: bool,
    /// The last call that opened a row, which need not be checked again.
    call: String,
}

impl List {
    pub(super) fn new(form: ListForm, before: &str) -> Self {
        let is_quoted = before.matches('\'').count() % 2 == 1;
        let (closers, call) = Default::default();
        Self { form, is_quoted, closers, follows_item: false, has_comma: false, call }
    }

    /// Parses as much of `text` as is surely whole, and returns the rest.
    pub(super) fn parse<'t>(
        &mut self,
        grid: &mut Builder,
        mut text: &'t str,
        is_last: bool,
    ) -> Result<&'t str, ReadError> {
        loop {
            let mut next = skip_gap(text);
            if self.closers.is_empty() {
                next = skip_gap(next.trim_start_matches([',', ';']));
            }
            if !is_last && next.len() < LOOKAHEAD {
                return Ok(text);
            }
            let Some(&closer) = self.closers.last() else {
                let is_row = self.form == ListForm::Flat && next.starts_with(['[', '{']);
                if is_row || !self.follows_item {
                    (grid.start, text) = (next.into(), self.open(grid, next)?);
                    continue;
                } else if self.has_comma && grid.suspect != Spot::Nowhere {
                    let cause = "a `;` in a row may mean a repeat; write each cell out";
                    return Err(Syntax.at(grid.suspect, cause));
                } else if is_last || next.trim_end().len() > BLOCK {
                    check_after(grid.setup, text, self.is_quoted)?;
                }
                return Ok(text);
            };
            let (is_in_row, gap) = (self.closers.len() == 2, &text[..text.len() - next.len()]);
            if gap.len() > 1
                && let Some(start) = gap.find('/')
            {
                grid.setup.note(NoteKind::Skipped, &gap[start..], "skipped a comment");
            }
            if self.form == ListForm::Flat && grid.row_len > 0 {
                Self::end_flat_row(grid, gap, next)?;
            }
            text = if self.follows_item && next.starts_with([',', ';']) {
                self.follows_item = false;
                self.has_comma |= next.starts_with(',');
                if is_in_row && next.starts_with(';') && grid.suspect == Spot::Nowhere {
                    grid.suspect = next.into();
                }
                &next[1..]
            } else if let Some(rest) = next.strip_prefix(closer) {
                if is_in_row {
                    grid.end_row()?;
                }
                self.closers.pop();
                self.follows_item = true;
                rest
            } else if next.is_empty() {
                let start = if is_in_row { grid.row } else { grid.start };
                return Err(Syntax.at(start, "the list that starts here is not closed"));
            } else if next.starts_with(CLOSERS) {
                return Err(Syntax.at(next, format!("this bracket should be `{closer}`")));
            } else if self.form == ListForm::Nested && !is_in_row {
                self.open(grid, next)?
            } else {
                let Some(rest) = self.item(grid, next, is_last)? else { return Ok(next) };
                self.follows_item = true;
                rest
            };
        }
    }

    fn open<'t>(&mut self, grid: &mut Builder, text: &'t str) -> Result<&'t str, ReadError> {
        let (closer, rest) = opening(grid.setup, head(text, LOOKAHEAD))
            .ok_or_else(|| Syntax.at(text, "a row should start here"))?;
        let len = offset(text, rest);
        if closer == ')' && len > 1 && text[..len] != self.call {
            check_call(grid.setup, text[..len - 1].trim_end())?;
            self.call = text[..len].into();
        }
        (grid.row, self.follows_item) = (text.into(), false);
        self.closers.push(closer);
        Ok(&text[len..])
    }

    /// In a list of cells, a row ends at a `;`, at the bracket, or at the end of a line with no comma.
    fn end_flat_row(grid: &mut Builder, gap: &str, next: &str) -> Result<(), ReadError> {
        match next.strip_prefix(',') {
            Some(after) if after.trim_start_matches(' ').starts_with('\n') => {
                Err(Syntax.at(next, "a row may or may not end here; give each its own brackets"))
            }
            None if gap.contains('\n') || next.starts_with([';', ']', '}', ')']) => grid.end_row(),
            _ => Ok(()),
        }
    }

    /// Takes a row that is a string, or at least one cell, unless the text may end in the middle of it.
    fn item<'t>(
        &self,
        grid: &mut Builder,
        text: &'t str,
        is_last: bool,
    ) -> Result<Option<&'t str>, ReadError> {
        let (setup, is_row) = (grid.setup, self.form == ListForm::Strings);
        if self.form != ListForm::Nested && grid.row_len == 0 {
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
            setup.check_size(1, grid.row_len as u64, grid.row)?;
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
        let cell = if is_quoted { unescape(item) } else { item.into() };
        // A string that is alone in its brackets, and is no cell, is a row too.
        let is_alone = is_quoted && grid.row_len == 0 && skip_gap(rest).starts_with(CLOSERS);
        let may_split = setup.layout != Layout::Separated;
        // Under `Separated` too, unless it may be a number that is too large.
        let may_be_row = || may_split || !cell.contains(|c: char| c.is_ascii_digit());
        if is_row || is_alone && cell.len() > 1 && may_be_row() && !setup.is_cell(&cell) {
            if !is_quoted && item.len() > 1 && item.bytes().all(|byte| byte.is_ascii_digit()) {
                setup.note(NoteKind::Number, text, "each digit of these numbers is read as a cell");
            }
            // In a string, a space that can be a cell is one.
            let is_verbatim = may_split && setup.layout != Layout::Spaced && setup.is_cell(" ");
            let is_floor = |cell| cell != " " && setup.is_blank(cell);
            if is_verbatim && cell.contains(' ') && characters(&cell).any(is_floor) {
                setup.note(NoteKind::Spaces, text, FLOOR);
            } else if is_verbatim
                && setup.layout == Layout::Auto
                && let Some(gap) = gap_of(&cell)
            {
                let note = format!("each {gap:?} is read as a cell, though it may be a separator");
                setup.note(NoteKind::Spaces, text, &note);
            }
            let split = match is_verbatim {
                true => Split::Verbatim,
                false if is_row || may_split => Split::of(setup, &cell),
                false => Split::Packed,
            };
            grid.push_string(split, item)?;
        } else {
            let number = without_type_suffix(item).filter(|_| !is_quoted && !setup.is_cell(item));
            grid.push(number.unwrap_or(&cell), item)?;
        }
        if is_row {
            grid.end_row()?;
        }
        Ok(Some(rest))
    }
}

/// The separator, if `row` looks like three or more single symbols with that between them.
fn gap_of(row: &str) -> Option<char> {
    let gap = row.chars().nth(1).filter(|gap| " ,;".contains(*gap) && row.len() > 4)?;
    row.chars()
        .enumerate()
        .all(|(place, symbol)| (symbol == gap) == (place % 2 == 1))
        .then_some(gap)
}

/// The digits in `1u8`, `1_i32`, `1L` and `1.5f`.
fn without_type_suffix(cell: &str) -> Option<&str> {
    let (number, suffix) = cell.split_at(cell.bytes().position(|byte| b"uifL".contains(&byte))?);
    let is_type =
        "u8 u16 u32 u64 usize i8 i16 i32 i64 f f32 f64 L LL".split(' ').any(|s| s == suffix);
    Some(number.trim_end_matches('_'))
        .filter(|n| is_type && n.ends_with(|c: char| c.is_ascii_digit()))
}
