//! Refusing code around a list that would make another grid of it.

use alloc::format;

use super::ReadError;
use super::ReadErrorKind::Syntax;
use super::error::excerpt;

/// The starts of the names of functions that rearrange a grid.
const CHANGING_CALLS: [&str; 12] = [
    "cbind",
    "column_stack",
    "flip",
    "kron",
    "repeat",
    "repmat",
    "reshape",
    "reverse",
    "rot",
    "tile",
    "transpose",
    "zip",
];
/// The starts of the names of methods that only change its type.
const HARMLESS_METHODS: [&str; 8] =
    ["as", "clone", "collect", "copy", "expect", "into", "to", "unwrap"];

/// Checks the text between the start of the list's line and the list.
pub(super) fn check_lead(lead: &str) -> Result<(), ReadError> {
    // What the list is part of, such as `2 * np.array(` in `grid = 2 * np.array([[1]])`.
    let term = lead.rsplit(['=', ':']).next().unwrap_or(lead).trim_start();
    let operator = term.trim_start_matches(|c: char| c.is_ascii_digit() || " .(".contains(c));
    let is_prose =
        ["- ", "* ", "**", "--", "->", "/", "./"].iter().any(|mark| term.starts_with(mark));
    let names = term.split(|c: char| !c.is_alphanumeric() && !"_(".contains(c));
    let mut calls =
        names.flat_map(|name| name.split_inclusive('(')).filter(|call| call.ends_with('('));
    let is_changed = calls.any(|call| CHANGING_CALLS.iter().any(|name| call.starts_with(name)));
    if is_changed || operator.starts_with(['*', '+', '-', '/', '~']) && !is_prose {
        return Err(may_change(term));
    }
    Ok(())
}

/// Checks the text after the list. `is_quoted` says that a `'` there closes a quote, and is no
/// transpose.
pub(super) fn check_tail(tail: &str, is_quoted: bool) -> Result<(), ReadError> {
    let code = tail.split(['\n', '#', '/', ':']).next().unwrap_or(tail);
    // The list ends here, and each call around it at a `)`.
    for end in [0].into_iter().chain(code.match_indices(')').map(|(place, _)| place + 1)) {
        let next = tail[end..].trim_start_matches([' ', '\t', ']', '}']);
        let method = next
            .trim_start()
            .strip_prefix('.')
            .filter(|name| name.starts_with(|c| c > ' ' && c != '.'));
        let is_changed =
            method.is_some_and(|name| !HARMLESS_METHODS.iter().any(|m| name.starts_with(m)));
        if is_changed || starts_with_operator(next) || next.starts_with('\'') && !is_quoted {
            return Err(may_change(next.trim_start()));
        }
    }
    let is_assignment =
        |line: &&str| line.contains("][") && line.replace("==", "").replace(' ', "").contains("]=");
    tail.lines().find(is_assignment).map_or(Ok(()), |line| Err(may_change(line)))
}

/// Comments, arrows, bold type and a dash before a word only look like operators.
fn starts_with_operator(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 3 && word.chars().all(char::is_alphabetic);
    match text.as_bytes() {
        [b'/', b'/' | b'*', ..] | [b'-', b'-' | b'>', ..] => false,
        [b'*', b'*', ..] => text[2..].trim_start().starts_with(|c: char| c.is_ascii_digit()),
        [b'-', b' ', ..] => !text[2..].split([' ', ':', '\n']).next().is_some_and(is_word),
        _ => text.starts_with(['*', '+', '-', '/', '@', '^', '[', '×']) || text.starts_with("for "),
    }
}

fn may_change(text: &str) -> ReadError {
    Syntax.at(text, format!("{} may change the grid; write the grid out", excerpt(text.trim_end())))
}
