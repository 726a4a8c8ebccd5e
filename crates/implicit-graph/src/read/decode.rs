//! From bytes to text whose punctuation is ASCII, and whose lines end in `\n`.

use alloc::string::String;
use core::{iter, mem};

use encoding_rs::UTF_8;

use super::setup::{BLOCK, Setup};

pub(super) struct Decoder {
    decoder: encoding_rs::Decoder,
    /// Carriage returns that end lines of their own, unless a line feed comes next.
    returns: usize,
    has_ended: bool,
}

impl Decoder {
    pub(super) fn new() -> Self {
        Self { decoder: UTF_8.new_decoder(), returns: 0, has_ended: false }
    }

    /// Adds `bytes` to `text` up to the first control character, and says whether there was none.
    pub(super) fn decode(
        &mut self,
        setup: Setup,
        bytes: &[u8],
        is_last: bool,
        text: &mut String,
    ) -> bool {
        const DOS_END_OF_FILE: char = '\u{1A}';
        // Decoding in place spares a copy, but `encoding_rs` touches every spare page each time.
        let mut aside = String::new();
        let out = if text.capacity() <= 64 * BLOCK { &mut *text } else { &mut aside };
        let start = out.len();
        out.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let (_, _, is_damaged) = self.decoder.decode_to_string(bytes, out, is_last);
        setup.findings.has_damage.update(|so_far| so_far | is_damaged);
        // Most blocks can stay as they are. With no early exit, each scan is vectorised.
        let is_odd = |byte: u8| !(b' '..0x80).contains(&byte) & (byte != b'\t') & (byte != b'\n');
        let is_plain = !out[start..].bytes().fold(false, |any, byte| any | is_odd(byte));
        if is_plain && self.returns == 0 && !self.has_ended {
            text.push_str(&aside);
            return true;
        }

        let decoded = out.split_off(start);
        let mut block = decoded.trim_end_matches(DOS_END_OF_FILE);
        let mut is_text = !self.has_ended || block.is_empty();
        self.has_ended |= block.len() < decoded.len();
        let is_control =
            |byte: u8| (byte < b' ') & (byte != b'\t') & (byte != b'\n') & (byte != b'\r');
        if block.bytes().fold(false, |any, byte| any | is_control(byte)) {
            (block, is_text) = (&block[..block.bytes().position(is_control).unwrap_or(0)], false);
        }
        for (place, piece) in block.split('\r').enumerate() {
            self.returns += usize::from(place > 0);
            if !piece.is_empty() {
                let returns = mem::take(&mut self.returns);
                text.extend(iter::repeat_n(
                    '\n',
                    if piece.starts_with('\n') { 0 } else { returns },
                ));
            }
            if piece.is_ascii() {
                text.push_str(piece);
            } else {
                text.extend(piece.chars().filter_map(|character| plain(setup, character)));
            }
        }
        is_text
    }
}

/// Replaces the look-alikes that word processors put in.
fn plain(setup: Setup, character: char) -> Option<char> {
    let ascii = match character {
        '\u{85}' | '\u{2028}' | '\u{2029}' => return Some('\n'),
        '\u{200B}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => return None,
        _ if !character.is_ascii() && character.is_whitespace() => return Some(' '),
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '−' => '-',
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!'))?,
        _ => return Some(character),
    };
    let is_meant = setup.layout.is_picture() || setup.is_symbol(character);
    Some(if is_meant { character } else { ascii })
}
