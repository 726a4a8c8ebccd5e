//! From bytes to text whose punctuation is all ASCII.

use alloc::borrow::Cow;
use alloc::string::String;

use super::{Layout, ReadError, ReadErrorKind};

fn not_text(before: &str) -> ReadError {
    let cause = "this is not text; a grid must be UTF-8, or UTF-16 with a byte-order mark";
    ReadError::new(ReadErrorKind::NotText, cause).after(before)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let (text, is_whole) = decode_prefix(bytes);
    if is_whole { Ok(text) } else { Err(not_text(&text)) }
}

/// As much of `bytes` as is text, and whether that is all of them.
pub(super) fn decode_prefix(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => (text.into(), true),
            Err(error) => (String::from_utf8_lossy(&bytes[..error.valid_up_to()]), false),
        },
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'static, str>, bool) {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    let mut characters = char::decode_utf16(pairs.iter().copied().map(unit));
    let is_valid = characters.all(|character| character.map(|c| text.push(c)).is_ok());
    (text.into(), is_valid && odd.is_empty())
}

/// Refuses control characters, and replaces the look-alikes that word processors put in.
pub(super) fn normalize(text: &str, layout: Layout) -> Result<Cow<'_, str>, ReadError> {
    const BYTE_ORDER_MARK: char = '\u{FEFF}';
    const DOS_END_OF_FILE: char = '\u{1A}';
    let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(DOS_END_OF_FILE);

    // With no early exit inside a block, the scan is vectorised.
    let is_control = |byte: u8| (byte < b' ') & (byte != b'\t') & (byte != b'\n') & (byte != b'\r');
    let has_control = |block: &[u8]| block.iter().fold(false, |any, &byte| any | is_control(byte));
    if text.as_bytes().chunks(4096).any(has_control) {
        return Err(not_text(&text[..text.bytes().position(is_control).unwrap_or(0)]));
    }
    if text.is_ascii() {
        return Ok(text.into());
    }
    let plain = |character: char| match character {
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{200B}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' | BYTE_ORDER_MARK => None,
        _ if !character.is_ascii() && character.is_whitespace() => Some(' '),
        _ if layout == Layout::Verbatim => Some(character),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '−' => Some('-'),
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!')),
        _ => Some(character),
    };
    Ok(text.chars().filter_map(plain).collect::<String>().into())
}
