//! Telling a line of text from a row.

use alloc::format;

use itertools::Itertools;

use super::ReadErrorKind::Syntax;
use super::builder::Notes;
use super::error::excerpt;
use super::header::{Table, are_names};
use super::line::{Split, trim, words};
use super::setup::Setup;
use super::{NoteKind, ReadError};

/// True for a label, a comment, or a line with a word in it and little that could be a cell. A row
/// with a typo has mostly cells.
pub(super) fn is_title(setup: Setup, line: &str) -> bool {
    let has_letters = |word: &str| {
        word.chars()
            .tuple_windows()
            .any(|(a, b, c)| (a != b || b != c) && [a, b, c].iter().all(|c| c.is_alphabetic()))
    };
    let (line, Some(first)) = (trim(line), words(line).next()) else { return false };
    let is_comment = ["#", "##", "%", "//"].contains(&first) && !setup.is_cells(first);
    let is_label =
        line.strip_suffix('=').is_some_and(|name| !setup.is_cell("=") && words(name).count() == 1);
    let has_few_cells =
        || match (words(line).filter(|word| setup.is_cells(word)).count(), words(line).count()) {
            (_, 1) => line.ends_with(':') || !setup.is_mostly_cells(first),
            (cells, all) => 2 * cells + usize::from(setup.is_cells(first)) <= all,
        };
    // numpy writes its header as a comment, even over cells that `#` is one of.
    let is_numpy = line
        .strip_prefix("# ")
        .is_some_and(|names| are_names(setup, Split::of(setup, names).fields(names)));
    (is_comment || is_label || is_numpy)
        && line.contains(char::is_alphabetic)
        && !setup.is_cells(line)
        || words(line).any(|word| has_letters(word) && !setup.is_cells(word)) && has_few_cells()
}

/// True for the line under a header, such as Markdown's `|---|:-:|`.
pub(super) fn is_rule(setup: Setup, line: &str) -> bool {
    let is_markdown =
        line.contains('|') && line.contains('-') && setup.is_cell("|") == setup.is_blank("|");
    let is_underline =
        || ["--", "__", "=="].iter().any(|mark| line.contains(mark) && !setup.is_cells(mark));
    line.chars().all(|c| "-_=:| \t".contains(c)) && (is_markdown || is_underline())
}

/// Notes a title, or refuses it if it may hold a row. `is_apart` says that it does not touch the rows.
pub(super) fn check_title(
    table: Table,
    line: &str,
    is_apart: bool,
    indent: usize,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let (Table { setup, split, .. }, width) = (table, table.width() - indent);
    let line = line
        .get(..indent)
        .filter(|margin| margin.trim().is_empty())
        .map_or(line, |_| &line[indent..]);
    let is_packed = !split.has_separator();
    if split == Split::At('|') && is_rule(setup, line) {
        return Ok(());
    }
    let is_comment = line.starts_with("# ") && !setup.is_cell("#");
    let bad = split.fields(line).find(|field| !setup.is_cell(&field.text));
    if let Some(field) =
        bad.filter(|_| !is_apart && !is_comment && split.fields(line).count() == width)
    {
        return Err(setup.bad_cell(&field.text, field.raw));
    }
    let after_label =
        line.rsplit_once([':', '=']).map(|(_, rest)| rest.trim_start_matches([' ', '"', '\'']));
    let ends_in_row = if is_packed {
        let tail = after_label.or(words(line).next_back()).unwrap_or(line).trim_end();
        // A title may well end in a number, as `Day 12` does.
        let is_numbered = after_label.is_none() && tail.bytes().all(|byte| byte.is_ascii_digit());
        !is_numbered && tail.chars().count() == width && setup.is_cells(tail)
    } else {
        words(after_label.unwrap_or(line)).rev().take_while(|word| setup.is_cell(word)).count()
            >= width
    };
    let opens_string = (line.contains(r#"""""#) || line.contains("'''"))
        && after_label.is_some_and(|rest| setup.is_mostly_cells(rest));
    if opens_string || ends_in_row && width > 1 && (!is_apart || after_label.is_some()) {
        return Err(Syntax.at(line, "this line may end in a row; put the row on a line of its own"));
    }
    if split == Split::Packed
        && width > 1
        && !is_apart
        && words(line).count() == 1
        && setup.is_cell(trim(table.rows[0]))
    {
        let text = "each digit is read as a cell, and not each line, as under a header";
        notes.add(NoteKind::Header, table.rows[0], text);
    }
    notes.add(NoteKind::Skipped, line, &format!("skipped the title {}", excerpt(trim(line))));
    Ok(())
}
