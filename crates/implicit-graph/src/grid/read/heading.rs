//! Deciding what comes before the rows: titles, a size line and a header, in that order.

use alloc::format;
use alloc::vec::Vec;

use super::ReadErrorKind::{AmbiguousHeader, AmbiguousLayout, NoGrid};
use super::builder::Notes;
use super::error::{Spot, excerpt};
use super::header::{Table, are_names, is_series};
use super::line::{Split, filled_lines, trim};
use super::rows::Rows;
use super::setup::Setup;
use super::size::SizeLine;
use super::spacing::Spacing;
use super::title::{check_title, is_rule, is_title};
use super::{NoteKind, ReadError};

pub(super) const MAX_TITLES: usize = 20;

/// The start of the input, and its lines that are not blank.
struct Sample<'t> {
    text: &'t str,
    lines: Vec<&'t str>,
}

impl<'t> Sample<'t> {
    /// The text after the first `len` lines.
    fn after(&self, len: usize) -> &'t str {
        let end = |line: &&str| line.as_ptr().addr() + line.len() + 1 - self.text.as_ptr().addr();
        self.text
            .get(self.lines[..len].last().map_or(0, end)..)
            .unwrap_or(&self.text[self.text.len()..])
    }

    fn table<'a>(&'a self, setup: Setup<'a>, start: usize) -> Table<'a> {
        let split = Spacing::of(setup, self.after(start)).split;
        Table { setup, split, rows: &self.lines[start..] }
    }

    /// The header's line, and the first row's. The header is the last of the `titles`, or else the
    /// line at `next`, which would otherwise be that row.
    fn find_header(
        &self,
        setup: Setup,
        titles: usize,
        next: usize,
    ) -> Result<Option<(usize, usize)>, ReadError> {
        let (lines, wanted) = (&self.lines, setup.reader.header);
        let Some(&line) = lines.get(next).filter(|_| wanted != Some(false)) else {
            return Ok(None);
        };
        let is_ruled =
            lines.get(next + 1).is_some_and(|rule| rule.contains('|') && is_rule(setup, rule));
        let below = next + 1 + usize::from(is_ruled);
        let split = Split::of(setup, trim(line));
        let is_numbered = || {
            is_ruled && is_series(split, line)
                || split.has_separator() && self.table(setup, below).is_numbered_by(line)
        };
        let named = lines[..titles].iter().rposition(|line| !is_rule(setup, line)).filter(|&at| {
            !is_ruled && self.table(setup, next).is_named_by(lines[at], is_title(setup, lines[at]))
        });
        match named {
            Some(at) => Ok(Some((at, next))),
            None if below < lines.len() && (wanted.is_some() || is_numbered()) => {
                Ok(Some((next, below)))
            }
            None if wanted.is_some() => Err(NoGrid.at(line, "no row follows the header")),
            None if is_ruled => {
                Err(AmbiguousHeader.at(line, "this line may be a header or a row; say which it is"))
            }
            None => Ok(None),
        }
    }
}

/// Decides the form of the rows in `text`, and returns it with the text that they start at.
pub(super) fn read<'t>(
    mut setup: Setup,
    text: &'t str,
    size: &mut Option<SizeLine>,
    notes: &mut Notes,
) -> Result<(Rows, &'t str), ReadError> {
    let sample = Sample { text, lines: filled_lines(setup, text).collect() };
    let lines = &sample.lines;
    if lines.is_empty() {
        return Err(NoGrid.at(Spot::Nowhere, "no grid found"));
    }
    let is_text = |line: &&&str| {
        let split = Split::of(setup, trim(line));
        let is_picture =
            split == Split::Spaces && line.split_whitespace().all(|word| setup.is_cells(word));
        let is_header =
            split.has_separator() && !is_picture && are_names(setup, split.fields(line));
        is_header || is_title(setup, line) || is_rule(setup, line)
    };
    // If all lines are text, the first is reported as a row of bad cells.
    let titles = lines.iter().take(MAX_TITLES).take_while(is_text).count() % lines.len();

    let texts = [sample.after(titles), sample.after(titles + 1)];
    *size = SizeLine::decide(setup, &lines[titles..], texts, notes)?;
    let mut start = titles;
    if let Some(size) = size.filter(|size| !size.is_row) {
        (start, setup) = (start + 1, size.apply(setup));
    }
    // A table with no separator has one column.
    if setup.reader.header == Some(true) && lines.last().is_some_and(|row| setup.is_cell(trim(row)))
    {
        setup.cols = setup.cols.or(Some(1));
    }
    let header = sample.find_header(setup, titles, start)?;
    if let Some((_, first_row)) = header {
        start = first_row;
        size.take_if(|size| size.is_row);
    }
    let (body, header) = (sample.after(start), header.map(|(at, _)| at));
    let spacing = Spacing::of(setup, body);
    let Some(&first) = lines.get(start) else { return Ok((Rows::new(spacing, false), body)) };

    let table = Table { setup, split: spacing.split, rows: &lines[start..] };
    let is_apart = start > titles || header.is_some() || first.as_ptr() > body.as_ptr();
    for at in (0..titles).filter(|&at| Some(at) != header) {
        check_title(table, lines[at], is_apart, spacing.indent, notes)?;
    }
    let header = header.map(|at| lines[at]);
    match (header, setup.reader.header) {
        (Some(line), None) => {
            notes.add(
                NoteKind::Header,
                line,
                &format!("skipped the header {}", excerpt(line.trim())),
            );
        }
        (None, None) => table.note_numbered_row(notes),
        _ => {}
    }
    if spacing.is_ambiguous {
        let at = &body[body.find(' ').unwrap_or(0)..];
        return Err(
            AmbiguousLayout.at(at, "spaces may be cells here, or only spacing; choose a layout")
        );
    } else if let Some(text) = spacing.note {
        notes.add(NoteKind::Spaces, first, text);
    }
    Ok((Rows::new(spacing, table.has_index(header, notes)), body))
}
