//! Telling titles and a size line from the rows under them.
//!
//! A line is text if it has letters and is mostly not cells. Text that may hold a row is refused. A
//! size line counts if it cannot be a row, and is refused if it can be one and is also true.

use alloc::{collections::BTreeSet, vec::Vec};

use itertools::Itertools;

use super::error::ReadErrorKind::{AmbiguousHeader, AmbiguousSizeLine, BadFirstRow};
use super::error::ReadErrorKind::{NoGrid, Syntax, WrongSize};
use super::header::{HEADER_OR_ROW, are_names, is_rule};
use super::{
    Input, LOOKAHEAD, NoteKind, ReadError, Result, Split, Table, characters, head, is_label,
    is_letter, length, lines, unquoted, words,
};

const MAX_TITLES: usize = 20;

/// The lines of text that the input starts with, and the table under them.
pub(super) fn titles<'a>(input: &'a Input<'a>) -> Result<(Vec<&'a str>, Table<'a>)> {
    let text = input.text;
    input.forbid(text.starts_with("<?xml"), NoGrid, text, "this is XML; save the grid as CSV")?;
    let lines = lines(text).filter(|line| input.is_filled(line)).take(MAX_TITLES);
    let mut titles = lines.take_while(|line| is_text(input, line)).collect_vec();
    while let Some(&line) = titles.last() {
        match Table::below(input, line) {
            Some(table) if !table.takes_as_row(line)? => return Ok((titles, table)),
            _ => titles.pop(),
        };
    }
    Ok((titles, Table::new(input, text).ok_or_else(|| NoGrid.because("no grid found"))?))
}

/// True for a title, a label, the names of columns, or a rule. A row with a typo is mostly cells.
fn is_text(input: &Input, line: &str) -> bool {
    let (start, table) = (head(input.trim(line), LOOKAHEAD), Table::of(input, line));
    let words = match table.split {
        _ if !start.contains(is_letter) => return start.starts_with("[,") || is_rule(input, line),
        Split::At(_) => table.fields(start).collect_vec(),
        _ => words(start).collect_vec(),
    };
    let cells = words.iter().filter(|word| input.is_cells(word)).count();
    let is_walled = || input.is_run(start) && characters(start).any(|c| input.meaning(c).is_wall);
    match words[..] {
        _ if cells == words.len() => false,
        _ if start.ends_with([':', '=']) => true,
        [first, _, ..] if 2 * cells + usize::from(input.is_cells(first)) <= words.len() => true,
        [_, _, ..] => are_names(input, table.fields(line)),
        _ => !input.is_mostly_cells(start) && !is_walled(),
    }
}

/// The rows and the columns in a line such as `3 5` or `3x5`, or `3` for a square.
fn size_in(line: &str) -> Option<[u64; 2]> {
    let parts = line.splitn(2, ['x', '×']).flat_map(|side| side.split([' ', '\t', ',', ';']));
    let parts = parts.filter(|part| !["", "\"\""].contains(part)).take(3);
    let numbers = parts.map(|part| unquoted(part).parse().ok()).collect::<Option<Vec<_>>>()?;
    let is_whole = numbers.len() < 3 && !line.trim_end().ends_with('x');
    Some([*numbers.first()?, *numbers.last()?]).filter(|_| is_whole)
}

impl<'a> Table<'a> {
    /// Decides on a line that looks like text, but that a fallback may make a row of.
    fn takes_as_row(&self, line: &'a str) -> Result<bool> {
        let (input, header) = (self.input, self.input.reader.header);
        let is_used = |c| input.is_known(c) || self.text.contains(c);
        let is_run = self.split.mark().is_none() && input.is_run(line);
        let has_cells = is_run || self.names(line).all(|cell| input.is_cell(cell));
        let is_row = has_cells && BTreeSet::from_iter(characters(line)).into_iter().all(is_used);
        let has_wall = self.names(line).any(|cell| input.meaning(cell).is_wall);
        let is_close = has_wall || self.touches_line_above() && !is_rule(input, line);
        let is_doubtful = !is_row && is_close && self.may_be_row(line);
        input.forbid(is_doubtful && header.is_none(), AmbiguousHeader, line, HEADER_OR_ROW)?;
        Ok(header != Some(true) && (is_row || is_doubtful))
    }

    /// Notes a title, or refuses it if it may hold a row. `touches` says that a row comes next.
    pub(super) fn check_title(&self, line: &'a str, touches: bool) -> Result {
        let (input, split, row) = (self.input, self.split, self.extent(self.first));
        let is_column = split == Split::Packed && row.len() > 1 && input.is_cell(self.first.trim());
        let is_name = words(line).count() == 1 && !is_label(line) && input.reader.header.is_none();
        let cause = "this line may be a title over rows of digits, or the header of one column";
        input.forbid(touches && is_column && is_name, AmbiguousHeader, line, cause)?;

        let is_comment = line.starts_with("# ") && !input.is_known("#");
        let is_value = |text| input.is_known(text) || text.parse::<f64>().is_ok();
        let has_cell = split.mark().is_some() && self.names(line).any(is_value);
        let is_like_row = has_cell || self.extent(line) == row;
        let typo = self.names(line).find(|field| !input.is_cell(field));
        if let Some(typo) = typo.filter(|_| touches && !is_comment && is_like_row) {
            let error = input.bad_cell(typo, typo);
            let kind = if split.has_separator() { BadFirstRow } else { error.kind };
            return Err(ReadError { kind, ..error });
        }
        let parts = match split.has_separator() {
            true => words(line).collect_vec(),
            false => characters(line.trim_end()).collect_vec(),
        };
        let cells = parts.iter().rev().take_while(|&&part| part != " " && input.is_known(part));
        let ends_in_row = cells.count() >= row.len().max(2) && (touches || is_label(line));
        let cause = "this line may end in a row; put the row on a line of its own";
        input.forbid(ends_in_row, Syntax, line, cause)?;
        input.note(NoteKind::Skipped, line, "the title");
        Ok(())
    }

    /// Takes the first line off the table if it is a size line, and gives the size.
    pub(super) fn take_size(&mut self) -> Result<Option<[u64; 2]>> {
        let (input, line, wanted) = (self.input, self.first, self.input.reader.size_line);
        let found = size_in(line).and_then(|size| Some((size, Self::below(input, line)?)));
        let cause = "a size line should come over the grid";
        input.forbid(wanted == Some(true) && found.is_none(), WrongSize, line, cause)?;
        let Some(([rows, cols], rest)) = found else { return Ok(None) };
        if !wanted.map_or_else(|| rest.is_sized_by(line, [rows, cols]), Ok)? {
            return Ok(None);
        }
        *self = rest;
        input.check_size(rows, cols, line).map(|()| Some([rows, cols]))
    }

    fn is_sized_by(&self, line: &'a str, [rows, cols]: [u64; 2]) -> Result<bool> {
        let (input, row, cols) = (self.input, self.first, cols as usize);
        let is_picture = input.is_cell(" ") && input.is_run(row);
        let is_pair = input.trim(line).contains([' ', '\t', ',', ';', 'x', '×']);
        let fits = self.extent(row).len() == cols
            || is_picture && (length(row.trim())..=length(row)).contains(&cols);
        let is_as_wide = self.split.has_separator() && self.extent(line) == self.extent(row);
        if rows == 0 || !is_as_wide && !self.may_be_row(line) {
            return Ok(rows > 0 && (fits || is_pair && self.lacks_corner(line) != Some(true)));
        }
        let is_true = is_pair && fits && self.rows().count() as u64 == rows;
        let is_like_row = self.may_be_row(line) && (!is_picture || row.contains(char::is_numeric));
        let cause = "this line may be the grid's size or its first row";
        input.forbid(is_true && is_like_row, AmbiguousSizeLine, line, cause).map(|()| is_true)
    }
}
