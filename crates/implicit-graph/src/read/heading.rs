//! Deciding what comes before the rows: titles, a size line and a header, in that order.

use alloc::{format, vec::Vec};

use itertools::Itertools;

use super::error::ReadErrorKind::{AmbiguousHeader, NoGrid};
use super::error::{NoteKind, ReadError, Spot, excerpt};
use super::header::{counts_from, is_series};
use super::line::{Split, below, filled_lines, trim, trimmer};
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
    let (titles, mut table) = take_titles(setup, text)?;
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
    let header = take_header(&mut table, &titles, cols)?;
    table.report_spaces()?;
    for title in titles.iter().filter(|&&title| Some(title) != header) {
        table.check_title(title, is_apart || header.is_some())?;
    }
    // Without the fallback, such a line would have been refused.
    let is_odd_count = || {
        let fields = || table.split.fields(first);
        counts_from(1, fields()) && fields().any(|field| !setup.known_only().is_cell(&field.text))
    };
    match (header, setup.reader.header) {
        (Some(line), None) => {
            let text = format!("skipped the header {}", excerpt(line.trim()));
            setup.note(NoteKind::Header, line, &text);
        }
        (None, None)
            if table.rows.len() > 1
                && table.width() > 1
                && (is_series(table.split, first) || is_odd_count()) =>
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

/// The lines of text that `text` starts with, and the table under them.
fn take_titles<'a>(
    setup: Setup<'a>,
    text: &'a str,
) -> Result<(Vec<&'a str>, Table<'a>), ReadError> {
    let has_cells = |line: &&str| setup.layout.is_picture() || !trim(line).is_empty();
    let mut lines = filled_lines(setup, text).filter(has_cells).take(MAX_TITLES + 1).collect_vec();
    if lines.is_empty() {
        return Err(NoGrid.at(Spot::Nowhere, "no grid found"));
    }
    let count =
        |setup| lines.iter().take(MAX_TITLES).take_while(|line| is_text(setup, line)).count();
    let (least, most) = match count(setup) {
        // If all lines are text, the first is reported as a row of bad cells.
        all if all == lines.len() => (0, 0),
        least => (least, count(setup.known_only()).clamp(least, lines.len() - 1)),
    };
    lines.truncate(most);
    loop {
        let table = Table::new(setup, lines.last().map_or(text, |line| below(text, line)), None);
        if lines.len() == least || !table.takes_as_row(lines[lines.len() - 1]) {
            return Ok((lines, table));
        }
        lines.pop();
    }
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
    let split = Split::of(setup, trimmer(setup)(line));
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
