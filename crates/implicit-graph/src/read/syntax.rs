//! The small pieces that lists are made of. Each function looks at the start of a text.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::setup::Setup;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

/// At most `len` bytes from the start of `text`.
pub(super) fn head(text: &str, len: usize) -> &str {
    (0..=len.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or(text)
}

/// Where `part` starts in `text`.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The place of each bracket, and whether it opens.
pub(super) fn brackets(text: &str) -> impl Iterator<Item = (usize, bool)> {
    let found = text.match_indices(|c| OPENERS.contains(&c) || CLOSERS.contains(&c));
    found.map(|(place, bracket)| (place, bracket.starts_with(OPENERS)))
}

/// Skips white space, comments, and the bars of an OCaml array.
#[inline]
pub(super) fn skip_gap(mut text: &str) -> &str {
    loop {
        text = match text.as_bytes() {
            [b' ' | b'\t' | b'\n' | b'|', ..] => &text[1..],
            [b'/', b'/', ..] => text.trim_start_matches(|c| c != '\n'),
            [b'/', b'*', ..] => &text[text[2..].find("*/").map_or(text.len(), |len| len + 4)..],
            _ => return text,
        }
    }
}

/// The text from the quote that `text` starts with. A letter may come first, as in `b'#'`.
pub(super) fn at_quote(text: &str) -> Option<&str> {
    Some(text.strip_prefix(['b', 'u']).unwrap_or(text)).filter(|text| text.starts_with(['"', '\'']))
}

/// What is inside the quotes that `text` starts with, escapes and all, and what follows them.
pub(super) fn quoted(text: &str) -> Option<(&str, &str)> {
    let (quote, text) = at_quote(text)?.split_at(1);
    let mut is_escaped = false;
    let len = text.bytes().position(|byte| {
        let is_end = byte == b'\n' || byte == quote.as_bytes()[0] && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })?;
    Some((&text[..len], text[len..].strip_prefix(quote)?))
}

/// What the inside of a string stands for. An unknown escape stays as it is, as in Python.
pub(super) fn unescape(mut text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    // JSON writes a character past U+FFFF as two escapes, which only make sense as UTF-16.
    let mut units = Vec::new();
    while let Some((before, escape)) = text.split_once('\\') {
        let hex = |len| Some((u16::from_str_radix(escape.get(1..len)?, 16).ok()?, len));
        let known = match escape.as_bytes().first() {
            Some(&byte @ (b'\\' | b'"' | b'\'' | b'/')) => Some((byte.into(), 1)),
            Some(b'n') => Some((0x0A, 1)),
            Some(b'r') => Some((0x0D, 1)),
            Some(b't') => Some((0x09, 1)),
            Some(b'x') => hex(3),
            Some(b'u') => hex(5),
            _ => None,
        };
        let (unit, len) = known.unwrap_or((b'\\'.into(), 0));
        units.extend(before.encode_utf16().chain([unit]));
        text = &escape[len..];
    }
    (String::from_utf16_lossy(&units) + text).into()
}

/// One value, quoted or bare, and what follows it.
pub(super) fn value(text: &str) -> (&str, &str) {
    let ends_value = |c: char| {
        matches!(c, ' ' | '\t' | '\n' | ',' | ';' | '|' | '[' | ']' | '{' | '}' | '(' | ')')
    };
    quoted(text).unwrap_or_else(|| text.split_at(text.find(ends_value).unwrap_or(text.len())))
}

/// If a list opens here: the bracket that will close it, and the text after the one that opens it.
/// A constructor may come first, as in `vec![`, `new int[]{`, `[]int{` and `List.of(`.
pub(super) fn opening<'t>(setup: Setup, text: &'t str) -> Option<(char, &'t str)> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "_.!&@<> ".contains(c);
    let starts_name = |text: &str| text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '&');
    let mut rest = after_dimension(text).filter(|rest| starts_name(rest)).unwrap_or(text);
    if starts_name(rest) && !setup.is_cell(value(rest).0) {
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
