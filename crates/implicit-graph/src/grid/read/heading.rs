//! Deciding what comes before the rows: titles, a size line and a header, in that order.

use alloc::format;

use itertools::Itertools;

use super::error::ReadErrorKind::{AmbiguousHeader, NoGrid, Syntax};
use super::error::{NoteKind, ReadError, Spot, excerpt};
use super::header::is_series;
use super::line::{Split, below, filled_lines, trim, words};
use super::setup::Setup;
use super::size::SizeLine;
use super::table::Table;
use super::title::{is_rule, is_text};

pub(super) const MAX_TITLES: usize = 20;

/// Returns the rows in `text`, their size line, and whether they start with an index.
pub(super) fn read<'a>(
    setup: Setup<'a>,
    text: &'a str,
) -> Result<(Table<'a>, Option<SizeLine>, bool), ReadError> {
    let lines = filled_lines(setup, text).take(MAX_TITLES + 1).collect_vec();
    if lines.is_empty() {
        return Err(NoGrid.at(Spot::Nowhere, "no grid found"));
    }
    let len = lines.iter().take(MAX_TITLES).take_while(|line| is_text(setup, line)).count();
    // If all lines are text, the first is reported as a row of bad cells.
    let titles = &lines[..len % lines.len()];
    let mut table = Table::new(setup, titles.last().map_or(text, |line| below(text, line)), None);

    let mut size = SizeLine::decide(&table)?;
    // A table with a header and no separator has one column.
    let is_column = setup.reader.header == Some(true)
        && table.rows.last().is_some_and(|row| setup.is_cell(trim(row)));
    let given = size.filter(|size| !size.is_row);
    let cols = given.and_then(SizeLine::cols).or(is_column.then_some(1));
    if given.is_some() {
        table = table.below(table.rows[0], cols);
    } else if is_column {
        table = Table::new(setup, table.text, cols);
    }
    let Some(&first) = table.rows.first() else { return Ok((table, size, false)) };

    let is_apart = given.is_some() || first.as_ptr() > table.text.as_ptr();
    let header = take_header(&mut table, titles, cols)?;
    table.report_spaces()?;
    for title in titles.iter().filter(|&&title| Some(title) != header) {
        table.check_title(title, is_apart || header.is_some())?;
    }
    match (header, setup.reader.header) {
        (Some(line), None) => {
            let text = format!("skipped the header {}", excerpt(line.trim()));
            setup.note(NoteKind::Header, line, &text);
        }
        (None, None)
            if table.rows.len() > 1 && table.width() > 1 && is_series(table.split, first) =>
        {
            let text = "this line counts up like a header, but is read as a row";
            setup.note(NoteKind::Header, first, text);
        }
        _ => {}
    }
    size.take_if(|size| size.is_row && header.is_some());
    let has_index = table.has_index(header);
    Ok((table, size, has_index))
}

/// The header is the last of the `titles`, or else the first line of `table`, which then loses it.
fn take_header<'a>(
    table: &mut Table<'a>,
    titles: &[&'a str],
    cols: Option<usize>,
) -> Result<Option<&'a str>, ReadError> {
    let (setup, line, wanted) = (table.setup, table.rows[0], table.setup.reader.header);
    let rule = table.rows.get(1).filter(|rule| rule.contains('|') && is_rule(setup, rule));
    let title = titles.iter().rfind(|title| !is_rule(setup, title)).filter(|_| rule.is_none());
    if wanted == Some(false) {
        return Ok(None);
    } else if let Some(title) = title.filter(|title| table.is_named_by(title)) {
        return Ok(Some(title));
    }
    let split = Split::of(setup, trim(line));
    if wanted.is_none() && !split.has_separator() {
        return Ok(None);
    }
    let rest = table.below(rule.unwrap_or(&line), cols);
    let is_numbered = || rule.is_some() && is_series(split, line) || rest.is_numbered_by(line);
    if !rest.rows.is_empty() && (wanted.is_some() || is_numbered()) {
        *table = rest;
        Ok(Some(line))
    } else if wanted.is_some() {
        Err(NoGrid.at(line, "no row follows the header"))
    } else if rule.is_some() {
        Err(AmbiguousHeader.at(line, "this line may be a header or a row; say which it is"))
    } else {
        Ok(None)
    }
}

impl Table<'_> {
    /// Notes a title, or refuses it if it may hold a row. `is_apart` says that it does not touch the rows.
    fn check_title(&self, line: &str, is_apart: bool) -> Result<(), ReadError> {
        let (&Self { setup, split, start, .. }, width) = (self, self.width());
        let line = &line[start.min(line.len() - line.trim_ascii_start().len())..];
        if split == Split::At('|') && is_rule(setup, line) {
            return Ok(());
        }
        let is_comment = line.starts_with("# ") && !setup.is_cell("#");
        let bad = split.fields(line).find(|field| !setup.is_cell(&field.text));
        let is_as_wide = split.fields(line).count() == width || self.is_shifted(line);
        if let Some(field) = bad.filter(|_| !is_apart && !is_comment && is_as_wide) {
            return Err(setup.bad_cell(&field.text, field.raw));
        }
        let after_label =
            line.rsplit_once([':', '=']).map(|(_, rest)| rest.trim_start_matches([' ', '"', '\'']));
        let ends_in_row = if !split.has_separator() {
            let tail = after_label.or(words(line).next_back()).unwrap_or(line).trim_end();
            // A title may well end in a number, as `Day 12` does.
            let is_numbered =
                after_label.is_none() && tail.bytes().all(|byte| byte.is_ascii_digit());
            !is_numbered && tail.chars().count() == width && setup.is_cells(tail)
        } else {
            words(after_label.unwrap_or(line)).rev().take_while(|word| setup.is_cell(word)).count()
                >= width
        };
        let opens_string = (line.contains(r#"""""#) || line.contains("'''"))
            && after_label.is_some_and(|rest| setup.is_mostly_cells(rest));
        if opens_string || ends_in_row && width > 1 && (!is_apart || after_label.is_some()) {
            return Err(
                Syntax.at(line, "this line may end in a row; put the row on a line of its own")
            );
        }
        let may_head_column = split == Split::Packed && !is_apart && words(line).count() == 1;
        if may_head_column && width > 1 && setup.is_cell(trim(self.rows[0])) {
            let text = "each digit is read as a cell, and not each line, as under a header";
            setup.note(NoteKind::Header, self.rows[0], text);
        }
        setup.note(NoteKind::Skipped, line, &format!("skipped the title {}", excerpt(trim(line))));
        Ok(())
    }
}
