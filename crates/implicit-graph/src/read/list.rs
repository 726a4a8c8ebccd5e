//! Parsing a list, from its first bracket to its last. Commas are optional, and one may trail.

use alloc::format;

use super::around::{List, check_call};
use super::error::ReadErrorKind::{AmbiguousLayout, Syntax};
use super::form::{Form, opening};
use super::spaces::has_other_floor;
use super::{
    Builder, CLOSERS, Layout, OPENERS, Result, Split, Table, offset, quoted, skip_gap, unescape,
    value,
};

/// The text after what was parsed.
type Rest<'a> = Result<&'a str>;

const NO_ROW: &str = "a row should start here";

pub(super) fn read<'a>(grid: &mut Builder<'a>, list: List<'a>) -> Result {
    let input = grid.input;
    let has_labels = [input.reader.header, input.reader.index_column].contains(&Some(true));
    input.forbid(has_labels, Syntax, list.text, "a list has no header and no index")?;
    list.check_before(input)?;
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
    list.check(input, rest, grid.shape.cols as usize)
}

/// Parses the list that `start` opens, with `item` for each item.
fn items<'a>(
    grid: &mut Builder<'a>,
    start: &'a str,
    mut item: impl FnMut(&mut Builder<'a>, &'a str) -> Rest<'a>,
) -> Rest<'a> {
    let input = grid.input;
    let list = opening(input, start).ok_or_else(|| input.error(Syntax, start, NO_ROW))?;
    let closer = CLOSERS[OPENERS.iter().take_while(|&&opener| !list.starts_with(opener)).count()];
    check_call(input, if closer == '}' { "" } else { &start[..offset(start, list)] })?;
    let mut text = skip_gap(&list[1..]);
    while !text.starts_with(CLOSERS) {
        input.forbid(text.is_empty(), Syntax, start, "this list is not closed")?;
        text = skip_gap(item(grid, text)?);
        text = skip_gap(text.strip_prefix(',').unwrap_or(text));
    }
    let wrong = || input.error(Syntax, text, &format!("this should be `{closer}`"));
    text.strip_prefix(closer).ok_or_else(wrong)
}

fn row<'a>(grid: &mut Builder<'a>, text: &'a str) -> Rest<'a> {
    let gap = [", ", ",", " "].into_iter().find(|gap| text.get(2..2 + gap.len()) == Some(gap));
    let end = text.starts_with('[').then(|| memchr::memchr(b']', text.as_bytes()));
    let rest = match end.flatten().zip(gap) {
        Some((end, gap)) if grid.push_run(&text[1..end], gap) => &text[end + 1..],
        _ => items(grid, text, cell)?,
    };
    grid.end_row(text).map(|()| rest)
}

#[inline]
fn cell<'a>(grid: &mut Builder<'a>, text: &'a str) -> Rest<'a> {
    let (item, rest) = value(text);
    let is_missing = rest.len() == text.len() && !text.starts_with(',');
    grid.input.forbid(is_missing, Syntax, text, "a cell should come here")?;
    let is_quoted = item.len() + rest.len() < text.len();
    if is_quoted { grid.push(&unescape(item), item) } else { grid.push(item, item) }.map(|()| rest)
}

/// In a list of cells, a row ends at a `;`, at the bracket, or at the end of a line with no comma.
fn flat_cell<'a>(grid: &mut Builder<'a>, text: &'a str) -> Rest<'a> {
    let rest = cell(grid, text)?;
    let (next, comma) = (skip_gap(rest), skip_gap(rest).strip_prefix(','));
    let after = comma.map_or(next, skip_gap);
    let is_last = after.starts_with(CLOSERS);
    let ends_line = rest[..offset(rest, after)].contains('\n');
    let cause = "a row may or may not end here; give each its own brackets";
    grid.input.forbid(comma.is_some() && ends_line && !is_last, Syntax, next, cause)?;
    if is_last || ends_line || next.starts_with(';') {
        grid.end_row(text)?;
    }
    Ok(next.strip_prefix(';').unwrap_or(next))
}

/// Parses a list of rows that are strings. In a string, a space that can be a cell is one.
fn strings<'a>(grid: &mut Builder<'a>, start: &'a str) -> Rest<'a> {
    let (input, is_auto) = (grid.input, grid.input.cells.layout == Layout::Auto);
    let is_verbatim = is_auto && input.is_cell(" ");
    let (mut is_spaced, mut has_floor) = (is_auto && input.is_maze, false);
    let rest = items(grid, start, |grid, text| {
        let (raw, rest) = quoted(text).ok_or_else(|| input.error(Syntax, text, NO_ROW))?;
        let row = unescape(raw);
        let row = row.trim_end_matches(['\r', '\n']);
        is_spaced &= row.len() > 2 && row.chars().skip(1).step_by(2).all(|c| " ,;".contains(c));
        has_floor |= is_spaced && (row.contains([',', ';']) || has_other_floor(input, row));
        let mut table = Table::of(input, row);
        table.split = if is_verbatim { Split::Verbatim } else { table.split };
        if !matches!(table.split, Split::Verbatim | Split::Packed) || !grid.push_run(row, "") {
            for cell in table.fields(row) {
                // A row with escapes is a copy, so its cells have no place of their own.
                grid.push(cell, raw.get(offset(raw, cell)..).unwrap_or(raw))?;
            }
        }
        grid.end_row(text).map(|()| rest)
    })?;
    let cause = "every second character may be a cell, or a separator";
    input.forbid(is_spaced && has_floor, AmbiguousLayout, start, cause).map(|()| rest)
}
