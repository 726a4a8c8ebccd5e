//! Reading a list, from its first bracket to its last.

use alloc::format;

use super::builder::Builder;
use super::cell::is_cell;
use super::line::Split;
use super::locate::{FoundList, ListForm, check_after, check_before};
use super::syntax::{CLOSERS, opening, quoted, skip_gap, value};
use super::{Fault, FromCell, Layout, ReadErrorKind, Reader};
use crate::grid::Grid;

pub(super) fn read<T: FromCell>(
    reader: &Reader,
    text: &str,
    (start, form): FoundList,
) -> Result<Grid<T>, Fault> {
    let size_line = check_before::<T>(text, start)?;
    let layout = reader.layout.unwrap_or(T::LAYOUT);
    let mut list = List { grid: Builder::new(reader), layout, has_comma: false, semicolon: None };
    let mut rest = match form {
        ListForm::Nested => list.items(&text[start..], List::row)?,
        ListForm::Strings => list.items(&text[start..], List::string)?,
        ListForm::Flat => list.flat(&text[start..])?,
    };
    while form == ListForm::Flat
        && let next = skip_gap(skip_gap(rest).trim_start_matches([',', ';']))
        && next.starts_with(['[', '{'])
    {
        rest = list.flat(next)?;
    }
    if let Some(semicolon) = list.semicolon.filter(|_| list.has_comma) {
        return Err(syntax(semicolon, "a `;` in a row may mean a repeat; write each cell out"));
    }
    check_after::<T>(rest)?;
    let grid = list.grid.finish();
    size_line.map_or(Ok(()), |line| line.check(grid.shape()))?;
    Ok(grid)
}

/// Each method reads one thing at the start of a text, and returns what follows it.
struct List<'a, T> {
    grid: Builder<T>,
    layout: Layout,
    has_comma: bool,
    /// The first `;` between two cells.
    semicolon: Option<&'a str>,
}

type Rest<'a> = Result<&'a str, Fault>;

impl<'a, T: FromCell> List<'a, T> {
    /// A list whose items `item` reads. Separators are optional, and one may trail.
    fn items(
        &mut self,
        list: &'a str,
        mut item: impl FnMut(&mut Self, &'a str) -> Rest<'a>,
    ) -> Rest<'a> {
        let (closer, mut rest) =
            opening::<T>(list).ok_or_else(|| syntax(list, "a row should start here"))?;
        loop {
            rest = skip_gap(rest);
            if let Some(after) = rest.strip_prefix(closer) {
                return Ok(after);
            } else if rest.is_empty() {
                return Err(syntax(list, "the list that starts here is not closed"));
            } else if rest.starts_with(CLOSERS) {
                return Err(syntax(rest, &format!("this bracket should be `{closer}`")));
            }
            rest = skip_gap(item(self, rest)?);
            self.has_comma |= rest.starts_with(',');
            rest = rest.strip_prefix([',', ';']).unwrap_or(rest);
        }
    }

    fn row(&mut self, row: &'a str) -> Rest<'a> {
        let rest = self.items(row, |list, text| {
            let rest = list.cells(text)?;
            list.semicolon =
                list.semicolon.or(Some(skip_gap(rest)).filter(|at| at.starts_with(';')));
            Ok(rest)
        })?;
        self.grid.end_row(row)?;
        Ok(rest)
    }

    /// A list of cells, in which a row ends at a `;`, or at the end of a line with no comma.
    fn flat(&mut self, list: &'a str) -> Rest<'a> {
        let mut row = list;
        let rest = self.items(list, |list, text| {
            row = if list.grid.row_len() == 0 { text } else { row };
            let rest = list.cells(text)?;
            let next = skip_gap(rest);
            let is_line_end = rest[..rest.len() - next.len()].contains(['\n', '\r']);
            if next.starts_with(';') || is_line_end && !next.starts_with(',') {
                list.grid.end_row(row)?;
            } else if next.starts_with(',')
                && next[1..].trim_start_matches(' ').starts_with(['\n', '\r'])
            {
                return Err(syntax(
                    next,
                    "a row may or may not end here; give each its own brackets",
                ));
            }
            Ok(rest)
        })?;
        if self.grid.row_len() > 0 {
            self.grid.end_row(row)?;
        }
        Ok(rest)
    }

    /// A row that is written as one string.
    fn string(&mut self, text: &'a str) -> Rest<'a> {
        let (row, rest) = value(text);
        if rest.len() == text.len() {
            return Err(syntax(text, "a row should start here"));
        }
        Split::of_string::<T>(row, self.layout).push(row, &mut self.grid)?;
        self.grid.end_row(row)?;
        Ok(rest)
    }

    /// At least one cell, without the separator after the last.
    fn cells(&mut self, text: &'a str) -> Rest<'a> {
        let (run, stride) = match text.as_bytes() {
            [_, b',', b' ', ..] => (self.grid.push_run::<3>(text, b", ")?, 3),
            [_, b',', ..] => (self.grid.push_run::<2>(text, b",")?, 2),
            [_, b' ', ..] => (self.grid.push_run::<2>(text, b" ")?, 2),
            _ => (text, 0),
        };
        if run.len() < text.len() {
            return Ok(&text[text.len() - run.len() + 1 - stride..]);
        }
        let (cell, rest) = value(text);
        if rest.len() == text.len() && !text.starts_with([',', ';']) {
            return Err(syntax(text, "a cell should come here; is the row before it closed?"));
        }
        let is_alone = self.grid.row_len() == 0 && skip_gap(rest).starts_with(CLOSERS);
        if is_cell::<T>(cell) {
            self.grid.push(cell)?;
        } else if is_alone && cell.len() > 1 && quoted(text).is_some() {
            self.grid.push_packed(cell)?;
        } else {
            self.grid.push(
                Some(without_type_suffix(cell)).filter(|c| is_cell::<T>(c)).unwrap_or(cell),
            )?;
        }
        Ok(rest)
    }
}

/// Takes off what follows the digits in `1u8`, `1_i32` and `1L`.
fn without_type_suffix(cell: &str) -> &str {
    let suffixes = ["u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "LL", "L"];
    let number = suffixes.iter().find_map(|suffix| cell.strip_suffix(suffix));
    let number = number.map(|number| number.trim_end_matches('_'));
    number.filter(|number| number.ends_with(|c: char| c.is_ascii_digit())).unwrap_or(cell)
}

fn syntax(at: &str, cause: &str) -> Fault {
    Fault::at(at, ReadErrorKind::Syntax, cause)
}
