//! Loading the input whole, as text whose punctuation is ASCII and whose lines end in `\n`.

use alloc::{borrow::Cow, format, string::String};
#[cfg(feature = "std")]
use std::{fs::File, io, io::Read, path::Path, vec::Vec};

use super::{CellType, LOOKAHEAD, ReadError, ReadErrorKind, Result, head, lines};

/// Where a grid is read from. A file or a stream is held in memory, and may have at most 4 GB.
#[derive_where(Debug)]
#[non_exhaustive]
pub enum Source<'a> {
    /// Bytes in memory, such as those of a `str`.
    Bytes(#[derive_where(skip)] &'a [u8]),
    /// A file. Errors name it.
    #[cfg(feature = "std")]
    File(&'a Path),
    /// A stream, such as standard input.
    #[cfg(feature = "std")]
    Stream(#[derive_where(skip)] &'a mut dyn Read),
}

impl<'a> Source<'a> {
    /// All the bytes, for a format of your own.
    ///
    /// # Errors
    /// If the source cannot be read, or is too large.
    pub fn into_bytes(self) -> Result<Cow<'a, [u8]>, ReadError> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.into()),
            #[cfg(feature = "std")]
            Self::File(path) => File::open(path)
                .and_then(|mut file| load(file.metadata()?.len(), &mut file, MAX_BYTES))
                .map_err(|error| self.naming()(io_error(error))),
            #[cfg(feature = "std")]
            Self::Stream(stream) => load(0, stream, MAX_BYTES).map_err(io_error),
        }
    }

    /// As [`into_bytes`](Self::into_bytes), decoded as UTF-8, or as UTF-16 after its byte-order
    /// mark. Bytes that are neither become U+FFFD.
    pub fn into_text(self) -> Result<Cow<'a, str>, ReadError> {
        Ok(match self.into_bytes()? {
            Cow::Borrowed(bytes) => encoding_rs::UTF_8.decode(bytes).0,
            Cow::Owned(bytes) => encoding_rs::UTF_8.decode(&bytes).0.into_owned().into(),
        })
    }

    /// Puts the file's name before an error's message.
    pub(super) fn naming(&self) -> impl Fn(ReadError) -> ReadError + use<> {
        let name = match self {
            #[cfg(feature = "std")]
            Self::File(path) => format!("{}: ", path.display()),
            _ => String::new(),
        };
        move |error| ReadError { message: format!("{name}{}", error.message), ..error }
    }
}

#[cfg(feature = "std")]
const MAX_BYTES: u64 = 4_000_000_000;

#[cfg(feature = "std")]
fn load(known_len: u64, stream: &mut dyn Read, limit: u64) -> io::Result<Cow<'static, [u8]>> {
    let mut bytes = Vec::new();
    if known_len <= limit {
        bytes.try_reserve_exact(known_len as usize)?;
        if stream.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit {
            return Ok(bytes.into());
        }
    }
    Err(io::Error::new(io::ErrorKind::FileTooLarge, "the input is over 4 GB"))
}

#[cfg(feature = "std")]
fn io_error(error: io::Error) -> ReadError {
    let is_large = error.kind() == io::ErrorKind::FileTooLarge;
    if is_large { ReadErrorKind::TooLarge } else { ReadErrorKind::Io }.because(error)
}

/// Evens out line endings, Markdown's fences and the look-alikes that word processors put in, but
/// not a cell's symbol.
pub(super) fn tidy<'t>(text: &'t str, cells: CellType) -> Result<Cow<'t, str>> {
    let is_symbol = |c: char| (cells.meaning)(&String::from(c)).is_some_and(|m| m.is_known);
    const FENCE: &str = "```";
    const DOS_END_OF_FILE: char = '\u{1A}';
    let is_odd = |byte: u8| ((byte as i8) < 0x20) & (byte != b'\t') & (byte != b'\n');
    // With no early exit, the scan is vectorised.
    let is_plain = |text: &str| text.bytes().fold(0, |any, byte| any | u8::from(is_odd(byte))) == 0;
    let is_fenced = head(text, LOOKAHEAD).contains(FENCE) && !is_symbol('`');
    if is_plain(text) && !is_fenced {
        return Ok(text.into());
    }
    let mut tidy = String::with_capacity(text.len());
    for line in lines(text.trim_end_matches(DOS_END_OF_FILE)) {
        let is_fence = is_fenced && line.starts_with(FENCE);
        let line = if is_fence { "" } else { line.trim_end_matches('\r') };
        let (plain, odd) = if is_plain(line) { (line, "") } else { ("", line) };
        tidy.push_str(plain);
        for character in odd.chars() {
            let cause = "this is not text in UTF-8, or in UTF-16 with a byte-order mark";
            tidy.push(match character {
                '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
                '\t' => character,
                ..' ' => return Err(ReadErrorKind::NotText.after(&tidy, cause)),
                '\u{200B}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => continue,
                '“' | '”' if !is_symbol(character) => '"',
                '‘' | '’' if !is_symbol(character) => '\'',
                '−' if !is_symbol(character) => '-',
                // The full-width forms of ASCII start at U+FF01.
                '！'..='～' if !is_symbol(character) => (character as u8 + b' ').into(),
                _ if character.is_whitespace() => ' ',
                _ => character,
            });
        }
        tidy.push('\n');
    }
    Ok(tidy.into())
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use super::*;

    #[test]
    fn a_stream_is_refused_at_the_limit() {
        assert_eq!(load(0, &mut io::repeat(b'1').take(9), 9).unwrap().len(), 9);
        let error = load(0, &mut io::repeat(b'1'), 9).map_err(io_error).unwrap_err();
        assert_eq!(error.kind(), ReadErrorKind::TooLarge);
    }
}
