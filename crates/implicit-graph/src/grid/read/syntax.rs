//! The small pieces that lists are made of. Each function looks at the start of a text.

use super::FromCell;
use super::cell::is_cell;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

/// At most `len` bytes from the start of `text`.
pub(super) fn head(text: &str, len: usize) -> &str {
    (0..=len.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or(text)
}

/// Skips white space, comments, and the bars of an OCaml array.
pub(super) fn skip_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches([' ', '\t', '\n', '\r', '|']);
        if text.starts_with("//") {
            text = text.trim_start_matches(|c| !matches!(c, '\n' | '\r'));
        } else if let Some((_, rest)) = text.strip_prefix("/*").and_then(|t| t.split_once("*/")) {
            text = rest;
        } else {
            return text;
        }
    }
}

/// What is inside the quotes that `text` starts with, and what follows them.
pub(super) fn quoted(text: &str) -> Option<(&str, &str)> {
    // Bytes and Unicode literals, as in b'#' and u"#".
    let text = text.strip_prefix(['b', 'u']).unwrap_or(text);
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let len = text[1..].find([quote, '\n', '\r'])?;
    Some((&text[1..][..len], text[1 + len..].strip_prefix(quote)?))
}

/// One value, quoted or bare, and what follows it.
pub(super) fn value(text: &str) -> (&str, &str) {
    let ends_value = |c: char| c.is_ascii_whitespace() || ",;|[]{}()".contains(c);
    quoted(text).unwrap_or_else(|| text.split_at(text.find(ends_value).unwrap_or(text.len())))
}

/// If a list opens here: the bracket that will close it, and the text after the one that opens it.
/// A constructor may come first, as in `vec![`, `new int[]{`, `[]int{` and `List.of(`.
pub(super) fn opening<T: FromCell>(text: &str) -> Option<(char, &str)> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "_.!&@<> ".contains(c);
    let starts_name = |text: &str| text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '&');
    let mut rest = after_dimension(text).filter(|rest| starts_name(rest)).unwrap_or(text);
    if starts_name(rest) && !is_cell::<T>(value(rest).0) {
        rest = rest.trim_start_matches(is_name);
        while let Some(more) = rest.strip_prefix("::") {
            rest = more.trim_start_matches(is_name);
        }
        let body = after_dimension(rest).map(str::trim_start);
        rest = body.filter(|body| body.starts_with('{')).unwrap_or(rest);
    }
    let kind = OPENERS.iter().position(|&opener| rest.starts_with(opener))?;
    Some((CLOSERS[kind], &rest[1..]))
}

/// The text after a `[]` or a `[5]` in a type.
fn after_dimension(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(']')
}
