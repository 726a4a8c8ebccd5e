//! Parsing a list, from its first bracket to its last.

use alloc::format;

use itertools::Itertools;

use super::around::{self, check_call};
use super::builder::Builder;
use super::error::ReadError;
use super::error::ReadErrorKind::{AmbiguousLayout, Syntax};
use super::locate::{Form, List, Opening};
use super::options::Layout;
use super::spaces::has_other_floor;
use super::split::Split;
use super::syntax::{CLOSERS, offset, quoted, skip_gap, unescape, value};

/// The text after what was parsed.
type Rest<'a> = Result<&'a str, ReadError>;

const NO_ROW: &str = "a row should start here";

pub(super) fn read<'a>(grid: &mut Builder<'a>, list: List<'a>) -> Result<(), ReadError> {
    let input = grid.input;
    if [input.reader.header, input.reader.index_column].contains(&Some(true)) {
        return Err(input.error(Syntax, list.text, "a list has no header and no index"));
    }
    around::check_before(input, list)?;
    let mut rest = match list.form {
        Form::Nested => items(grid, list.text, row)?,
        Form::Strings => strings(grid, list.text)?,
        Form::Flat => items(grid, list.text, flat_cell)?,
    };
    while let next = skip_gap(rest.trim_start_matches([',', ';']))
        && list.form == Form::Flat
        && next.starts_with(['[', '{'])
    {
        rest = items(grid, next, flat_cell)?;
    }
    around::check(input, list, rest)
}

/// Parses the list that `start` opens, with `item` for each item. Commas are optional, and one may trail.
fn items<'a>(
    grid: &mut Builder<'a>,
    start: &'a str,
    mut item: impl FnMut(&mut Builder<'a>, &'a str) -> Rest<'a>,
) -> Rest<'a> {
    let input = grid.input;
    let Opening { name, closer, rest: mut text } =
        Opening::of(input, start).ok_or_else(|| input.error(Syntax, start, NO_ROW))?;
    if closer != '}' {
        check_call(input, name)?;
    }
    loop {
        text = skip_gap(text);
        match text.chars().next() {
            Some(next) if next == closer => return Ok(&text[1..]),
            Some(next) if CLOSERS.contains(&next) => {
                return Err(input.error(Syntax, text, &format!("this should be `{closer}`")));
            }
            Some(_) => text = skip_gap(item(grid, text)?),
            None => return Err(input.error(Syntax, start, "this list is not closed")),
        }
        text = text.strip_prefix(',').unwrap_or(text);
    }
}

fn row<'a>(grid: &mut Builder<'a>, text: &'a str) -> Rest<'a> {
    let end = text.starts_with('[').then(|| memchr::memchr(b']', text.as_bytes())).flatten();
    let is_run = |&end: &usize| {
        let gap = [", ", ",", " "].into_iter().find(|gap| text.get(2..2 + gap.len()) == Some(gap));
        gap.is_some_and(|gap| grid.push_run(&text[1..end], gap))
    };
    let rest =
        end.filter(is_run).map_or_else(|| items(grid, text, cell), |end| Ok(&text[end + 1..]))?;
    grid.end_row(text).map(|()| rest)
}

#[inline]
fn cell<'a>(grid: &mut Builder<'a>, text: &'a str) -> Rest<'a> {
    let (item, rest) = value(text);
    if item.len() + rest.len() < text.len() {
        grid.push(&unescape(item), item)?;
    } else if item.is_empty() && !text.starts_with(',') {
        return Err(grid.input.error(Syntax, text, "a cell should come here"));
    } else if let Err(error) = grid.push(item, item) {
        grid.push(without_type_suffix(item).ok_or(error)?, item)?;
    }
    Ok(rest)
}

/// In a list of cells, a row ends at a `;`, at the bracket, or at the end of a line with no comma.
fn flat_cell<'a>(grid: &mut Builder<'a>, text: &'a str) -> Rest<'a> {
    let rest = cell(grid, text)?;
    let next = skip_gap(rest);
    match next.strip_prefix(',') {
        Some(after) if skip_gap(after).starts_with(CLOSERS) => grid.end_row(text)?,
        Some(after) if after.trim_start_matches(' ').starts_with('\n') => {
            let cause = "a row may or may not end here; give each its own brackets";
            return Err(grid.input.error(Syntax, next, cause));
        }
        None if rest[..offset(rest, next)].contains('\n') || next.starts_with([';', ']', '}']) => {
            grid.end_row(text)?;
        }
        _ => {}
    }
    Ok(next.strip_prefix(';').unwrap_or(next))
}

/// Parses a list of rows that are strings. In a string, a space that can be a cell is one.
fn strings<'a>(grid: &mut Builder<'a>, start: &'a str) -> Rest<'a> {
    let (input, layout) = (grid.input, grid.input.cells.layout);
    let is_verbatim = layout == Layout::Verbatim || layout == Layout::Auto && input.is_cell(" ");
    let (mut is_spaced, mut has_floor) =
        (is_verbatim && layout == Layout::Auto && input.is_maze, false);
    let rest = items(grid, start, |grid, text| {
        let (raw, rest) = quoted(text).ok_or_else(|| input.error(Syntax, text, NO_ROW))?;
        let row = unescape(raw);
        let row = row.trim_end_matches(['\r', '\n']);
        is_spaced &= row.len() > 2 && row.chars().skip(1).step_by(2).all(|c| " ,;".contains(c));
        has_floor |= is_spaced && (row.contains([',', ';']) || has_other_floor(input, row));
        let split = if is_verbatim { Split::Verbatim } else { Split::of(input, row) };
        if split.has_separator() || split == Split::Spaced || !grid.push_run(row, "") {
            for field in split.fields(input, row) {
                let at = raw.get(offset(raw, field.raw)..).and_then(|at| at.get(..field.raw.len()));
                grid.push(&field.text, at.unwrap_or(raw))?;
            }
        }
        grid.end_row(text).map(|()| rest)
    })?;
    let cause = "every second character may be a cell, or a separator";
    if is_spaced && has_floor { Err(input.error(AmbiguousLayout, start, cause)) } else { Ok(rest) }
}

/// The digits in `1u8`, `1_i32`, `1L` and `1.5f`.
fn without_type_suffix(cell: &str) -> Option<&str> {
    let (number, suffix) = cell.split_at(cell.find(['u', 'i', 'f', 'L'])?);
    let is_type = "u8 u16 u32 u64 usize i8 i16 i32 i64 f f32 f64 L LL".split(' ').contains(suffix);
    Some(number.trim_end_matches('_'))
        .filter(|n| is_type && n.ends_with(|c: char| c.is_ascii_digit()))
}
