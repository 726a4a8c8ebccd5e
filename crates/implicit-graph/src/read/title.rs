//! Telling a line of text from a row.

use alloc::collections::BTreeSet;

use itertools::Itertools;

use super::line::{Field, Split, trim, words};
use super::setup::{DAMAGE, Setup};

/// What could not be decoded was most likely a letter with an accent.
fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == DAMAGE
}

/// True for different names, such as `x y`, `V1 V2` or R's `[,1] [,2]`, of which none is a cell.
pub(super) fn are_names<'t>(setup: Setup, mut fields: impl Iterator<Item = Field<'t>>) -> bool {
    let mut seen = BTreeSet::new();
    fields.all(|Field { text, .. }| {
        text.starts_with(|c: char| is_letter(c) || c == '[')
            && !setup.is_cell(&text)
            && (seen.insert(text.clone()) || setup.is_damaged(&text) && text.chars().count() > 1)
    }) && !seen.is_empty()
}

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
            |(a, b, c)| (a != b || b != c || a == DAMAGE) && [a, b, c].into_iter().all(is_letter);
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
    (is_comment || is_label || is_numpy) && line.contains(is_letter) && !setup.is_cells(line)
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
