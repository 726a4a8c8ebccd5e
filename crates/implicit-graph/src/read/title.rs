//! Telling lines of text above the rows from the rows.

use alloc::{collections::BTreeSet, vec::Vec};

use itertools::Itertools;

use super::error::ReadErrorKind::{AmbiguousHeader, BadFirstRow, NoGrid, Syntax};
use super::error::{NoteKind, ReadError, Spot};
use super::header::are_names;
use super::input::{DAMAGE, Input};
use super::split::Split;
use super::syntax::{LOOKAHEAD, below, characters, head, length, lines, words};
use super::table::Table;

const MAX_TITLES: usize = 20;
const FENCE: &str = "```";

/// The lines of text that the input starts with, and the table under them.
pub(super) fn take<'a>(input: &'a Input<'a>) -> Result<(Vec<&'a str>, Table<'a>), ReadError> {
    let unfenced = input.text.trim_end().strip_suffix(FENCE).filter(|_| !input.is_known("`"));
    let text = unfenced.unwrap_or(input.text);
    if text.trim_start().starts_with("<?xml") {
        return Err(input.error(NoGrid, text, "this is XML; save the grid as CSV"));
    }
    let lines = lines(text).filter(|line| input.is_filled(line)).take(MAX_TITLES);
    let mut titles = lines.take_while(|line| is_text(input, line)).collect_vec();
    loop {
        let title = titles.last().copied();
        match (title, Table::new(input, title.map_or(text, |line| below(text, line)))) {
            (None, None) => return Err(NoGrid.at(Spot::default(), "no grid found")),
            // If all lines look like text, the last must be a row.
            (Some(_), None) => _ = titles.pop(),
            (Some(line), Some(table)) if table.takes_as_row(line)? => _ = titles.pop(),
            (_, Some(table)) => return Ok((titles, table)),
        }
    }
}

/// What could not be decoded was most likely a letter with an accent.
pub(super) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == DAMAGE
}

/// True for a title, a label, the names of columns, or a rule. A row with a typo is mostly cells.
fn is_text(input: &Input, line: &str) -> bool {
    let start = head(input.trim(line), LOOKAHEAD);
    if start == FENCE || !start.contains(|c| is_letter(c) || c == '[') {
        return start == FENCE && !input.is_known("`") || is_rule(input, line);
    }
    let split = Split::of(input, line);
    let kinds = match split.mark() {
        Some(_) => {
            split.fields(input, start).map(|field| input.is_cells(&field.text)).collect_vec()
        }
        None => words(start).map(|word| input.is_cells(word)).collect_vec(),
    };
    let (all, cells) = (kinds.len(), kinds.iter().filter(|&&is_cell| is_cell).count());
    let is_walled = input.is_run(start) && characters(start).any(|symbol| input.is_wall(symbol));
    (cells < all || start.starts_with("[,"))
        && match all {
            _ if start.ends_with([':', '=']) => true,
            1 => !input.is_mostly_cells(start) && !is_walled,
            _ => {
                2 * cells + usize::from(kinds.first() == Some(&true)) <= all
                    || are_names(input, split.fields(input, line))
            }
        }
}

/// True for the line under a header, such as Markdown's `|---|:-:|`.
pub(super) fn is_rule(input: &Input, line: &str) -> bool {
    let is_markdown = || line.contains('|') && line.contains('-') && !input.is_known("|");
    let is_underline = |mark: &&str| line.contains(mark) && !input.is_run(mark);
    line.chars().all(|c| "-_=:| \t".contains(c))
        && (is_markdown() || ["--", "__", "=="].iter().any(is_underline))
}

impl<'a> Table<'a> {
    /// Decides on a line that looks like text, but that a fallback may make a row of.
    fn takes_as_row(&self, line: &'a str) -> Result<bool, ReadError> {
        let input = self.input;
        let is_run = self.split.mark().is_none() && input.is_run(line);
        let has_only_cells = self.fields(line).all(|cell| input.is_cell(&cell.text));
        let is_as_wide =
            has_only_cells && self.is_as_wide(line) || is_run && length(line) == length(self.first);
        let is_used = |symbol| self.text.contains(symbol) || input.is_known(symbol);
        match input.reader.header {
            _ if !has_only_cells && !is_run || is_rule(input, line) => Ok(false),
            None if BTreeSet::from_iter(characters(line)).into_iter().all(is_used) => Ok(true),
            _ if !is_as_wide || !self.touches_line_above() => Ok(false),
            Some(is_header) => Ok(!is_header),
            None => Err(input.error(AmbiguousHeader, line, "this line may be a header or a row")),
        }
    }

    /// Notes a title, or refuses it if it may hold a row. `touches` says that a row comes next.
    pub(super) fn check_title(&self, line: &'a str, touches: bool) -> Result<(), ReadError> {
        let (input, width) = (self.input, self.extent(self.first).len());
        if line.starts_with(FENCE) || is_rule(input, line) && line.contains('|') {
            return Ok(());
        }
        let is_comment = line.starts_with("# ") && !input.is_known("#");
        let is_name = words(line).count() == 1 && !line.trim_end().ends_with([':', '=']);
        let is_column =
            self.split == Split::Packed && width > 1 && input.is_cell(input.trim(self.first));
        let is_value =
            |text: &str| text.parse::<f64>().is_ok() || !text.is_empty() && input.is_known(text);
        let has_cell = self.fields(line).any(|field| is_value(&field.text));
        let is_like_row =
            self.extent(line) == self.extent(self.first) || self.split.mark().is_some() && has_cell;
        let bad_cell =
            self.fields(line).find(|field| !field.text.is_empty() && !input.is_cell(&field.text));
        let last_cells = match self.split.has_separator() {
            true => words(line).rev().take_while(|word| input.is_known(word)).count().min(width),
            false => characters(line.trim_end())
                .rev()
                .take_while(|&c| c != " " && input.is_known(c))
                .count(),
        };
        if touches && is_name && is_column && input.reader.header.is_none() {
            let cause = "this line may be a title over rows of digits, or the header of one column";
            return Err(input.error(AmbiguousHeader, line, cause));
        } else if let Some(field) = bad_cell.filter(|_| touches && !is_comment && is_like_row) {
            let mut error = input.bad_cell(&field.text, field.raw);
            error.kind = if self.split.has_separator() { BadFirstRow } else { error.kind };
            return Err(error);
        } else if last_cells == width && width > 1 && (touches || line.contains([':', '='])) {
            let cause = "this line may end in a row; put the row on a line of its own, or a blank line under a title";
            return Err(input.error(Syntax, line, cause));
        }
        input.note(NoteKind::Skipped, line, "the title");
        Ok(())
    }
}
