//! Telling a line of text from a row.

use alloc::format;

use itertools::Itertools;

use super::ReadErrorKind::Syntax;
use super::error::excerpt;
use super::header::are_names;
use super::line::{Split, trim, words};
use super::setup::Setup;
use super::table::Table;
use super::{NoteKind, ReadError};

/// True for a line that cannot be a row: a title, the names of columns, or a rule under them.
pub(super) fn is_text(setup: Setup, line: &str) -> bool {
    let split = Split::of(setup, trim(line));
    let is_picture = split == Split::Spaces && line.split_whitespace().all(|w| setup.is_cells(w));
    let is_header = split.has_separator() && !is_picture && are_names(setup, split.names(line));
    is_header || is_title(setup, line) || is_rule(setup, line)
}

/// True for a label, a comment, or a line with a word in it and little that could be a cell. A row
/// with a typo has mostly cells.
pub(super) fn is_title(setup: Setup, line: &str) -> bool {
    let is_word = |word: &str| {
        let is_spelt =
            |(a, b, c)| (a != b || b != c) && [a, b, c].into_iter().all(char::is_alphabetic);
        word.chars().tuple_windows().any(is_spelt)
            && !setup.is_cells(word)
            && !word.eq_ignore_ascii_case("nan")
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
        .is_some_and(|names| are_names(setup, Split::of(setup, names).names(names)));
    (is_comment || is_label || is_numpy)
        && line.contains(char::is_alphabetic)
        && !setup.is_cells(line)
        || words(line).any(is_word) && has_few_cells()
}

/// True for the line under a header, such as Markdown's `|---|:-:|`.
pub(super) fn is_rule(setup: Setup, line: &str) -> bool {
    let is_markdown =
        line.contains('|') && line.contains('-') && setup.is_cell("|") == setup.is_blank("|");
    let is_underline =
        || ["--", "__", "=="].iter().any(|mark| line.contains(mark) && !setup.is_cells(mark));
    line.chars().all(|c| "-_=:| \t".contains(c)) && (is_markdown || is_underline())
}

impl Table<'_> {
    /// Notes a title, or refuses it if it may hold a row. `is_apart` says that it does not touch the rows.
    pub(super) fn check_title(&self, line: &str, is_apart: bool) -> Result<(), ReadError> {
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
