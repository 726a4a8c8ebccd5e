//! The small pieces that a text is made of.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::iter;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

/// How far the text is read to tell what a line or a bracket is.
pub(super) const LOOKAHEAD: usize = 1 << 10;

/// At most `len` bytes from the start of `text`.
pub(super) fn head(text: &str, len: usize) -> &str {
    (0..=len.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or(text)
}

/// Where `part` starts in `text`.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(text.as_ptr().addr())
}

/// The text under `line`, which is a line of `text`.
pub(super) fn below<'t>(text: &'t str, line: &str) -> &'t str {
    &text[text.len().min(offset(text, line) + line.len() + 1)..]
}

/// As `str::lines`, but several times as fast.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    iter::from_fn(move || {
        let len = memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len());
        let line = (!text.is_empty()).then(|| &text[..len])?;
        text = below(text, line);
        Some(line)
    })
}

/// The characters of `text`, each as a part of it.
pub(super) fn characters(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.matches(|_| true)
}

pub(super) fn length(text: &str) -> usize {
    text.chars().count()
}

/// What could not be decoded was most likely a letter with an accent.
pub(super) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER
}

pub(super) fn is_label(line: &str) -> bool {
    line.contains([':', '='])
}

/// The pieces of a line between separators, quotes and brackets of any kind.
pub(super) fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let gaps = [' ', '\t', '\n', ',', ';', '|', '"', '\'', '[', ']', '{', '}', '(', ')'];
    line.split(gaps).filter(|word| !word.is_empty())
}

/// Skips white space and comments.
#[inline]
pub(super) fn skip_gap(mut text: &str) -> &str {
    loop {
        text = match text.as_bytes() {
            [b' ' | b'\t' | b'\n', ..] => &text[1..],
            [b'/', b'/', ..] => text.trim_start_matches(|c| c != '\n'),
            [b'/', b'*', ..] => &text[text[2..].find("*/").map_or(text.len(), |len| len + 4)..],
            _ => return text,
        }
    }
}

/// What is inside the quotes that `text` starts with, escapes and all, and what follows them. A
/// letter may come first, as in `b'#'`.
#[inline]
pub(super) fn quoted(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix(['b', 'u']).unwrap_or(text);
    let (quote, text) = text.starts_with(['"', '\'']).then(|| text.split_at(1))?;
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

/// One value of a list, quoted or bare, and what follows it.
#[inline]
pub(super) fn value(text: &str) -> (&str, &str) {
    let is_end =
        |byte| matches!(byte, 0..=b' ' | b',' | b';' | b'[' | b']' | b'{' | b'}' | b'(' | b')');
    quoted(text)
        .unwrap_or_else(|| text.split_at(text.bytes().position(is_end).unwrap_or(text.len())))
}
