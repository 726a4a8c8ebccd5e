//! Reading from files and streams, which may be endless or not text at all.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::string::ToString;
use std::vec::Vec;

use super::builder::past_limits;
use super::cell::space_is_blank;
use super::decode::{decode, decode_prefix};
use super::{FromCell, ReadError, ReadErrorKind, Reader};
use crate::grid::Grid;

const MAX_BYTES: u64 = 4_000_000_000;
/// Input is examined when this much has come, and a stream again each time it has grown eightfold.
const FIRST_LOOK: u64 = 1 << 20;

impl Reader {
    /// Reads a grid from a file of at most 4 GB. Errors name the file.
    ///
    /// # Errors
    /// As for [`read_bytes`](Self::read_bytes), and if the file cannot be read.
    pub fn read_file<T: FromCell>(&self, path: impl AsRef<Path>) -> Result<Grid<T>, ReadError> {
        let path = path.as_ref();
        let read = || {
            let mut file = File::open(path).map_err(io_error)?;
            let metadata = file.metadata().map_err(io_error)?;
            let len = metadata.is_file().then_some(metadata.len());
            if len
                .is_some_and(|len| len > FIRST_LOOK.max(self.max_cells as u64) && len <= MAX_BYTES)
            {
                self.refuse_by_count::<T>(&file)?;
                file.rewind().map_err(io_error)?;
            }
            self.read_all(file, len)
        };
        read().map_err(|error| error.in_file(path.display().to_string()))
    }

    /// Reads a grid from a stream of at most 4 GB, such as standard input. It stops early at binary
    /// data, a bad cell, or a grid past the limits.
    ///
    /// # Errors
    /// As for [`read_bytes`](Self::read_bytes), and if the stream fails.
    pub fn read_stream<T: FromCell>(&self, stream: impl Read) -> Result<Grid<T>, ReadError> {
        self.read_all(stream, None)
    }

    fn read_all<T: FromCell>(
        &self,
        mut input: impl Read,
        len: Option<u64>,
    ) -> Result<Grid<T>, ReadError> {
        let mut bytes = Vec::new();
        let mut next_look =
            len.filter(|&len| len < 8 * FIRST_LOOK).map_or(FIRST_LOOK, |len| len + 1);
        loop {
            if len.unwrap_or(0).max(bytes.len() as u64) > MAX_BYTES {
                return Err(ReadError::new(ReadErrorKind::TooLarge, "the input is over 4 GB"));
            }
            let wanted = next_look - bytes.len() as u64;
            bytes.try_reserve_exact(wanted as usize).map_err(|error| io_error(error.into()))?;
            if (input.by_ref().take(wanted).read_to_end(&mut bytes).map_err(io_error)? as u64)
                < wanted
            {
                return self.read_bytes(&bytes);
            }
            self.refuse_early::<T>(&bytes)?;
            let whole_file = len.filter(|&len| len >= next_look).map(|len| len + 1);
            next_look = whole_file.unwrap_or((next_look * 8).max(FIRST_LOOK)).min(MAX_BYTES + 1);
        }
    }

    /// Fails if a file surely has too many cells, without holding it in memory. Each line that is
    /// not blank is a row as wide as the first, and each value before a comma is a cell.
    fn refuse_by_count<T: FromCell>(&self, file: &File) -> Result<(), ReadError> {
        // Titles, and the text around a list, can add this many lines or commas.
        const SPARE_LINES: usize = 32;
        const SPARE_COMMAS: usize = 1 << 16;
        let mut block = Vec::new();
        file.take(FIRST_LOOK).read_to_end(&mut block).map_err(io_error)?;
        self.refuse_early::<T>(&block)?;
        let whole_lines = block.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
        let Ok(text) = str::from_utf8(&block[..whole_lines]) else { return Ok(()) };
        let width = self.read_str::<T>(text).map_or(0, |grid| grid.shape().cols as usize);

        let (mut lines, mut commas, mut is_filled, mut follows_value) =
            (0_usize, 0_usize, false, false);
        while !block.is_empty() {
            for &byte in &block {
                lines += usize::from(is_filled & (byte == b'\n'));
                commas += usize::from(follows_value & (byte == b','));
                follows_value = byte.is_ascii_alphanumeric();
                is_filled =
                    (is_filled | (byte > b' ') & (byte != b',') & (byte != b';')) & (byte != b'\n');
            }
            let in_rows = lines.saturating_sub(SPARE_LINES).saturating_mul(width);
            if in_rows.max(commas.saturating_sub(SPARE_COMMAS)) > self.max_cells {
                return Err(ReadError::new(ReadErrorKind::TooLarge, past_limits(self.max_cells)));
            }
            block.clear();
            file.take(FIRST_LOOK).read_to_end(&mut block).map_err(io_error)?;
        }
        Ok(())
    }

    /// Reads the start of the input, and fails if nothing that follows could mend it.
    fn refuse_early<T: FromCell>(&self, start: &[u8]) -> Result<(), ReadError> {
        // The cut may fall inside the last character, but no further back.
        let (text, _) = decode_prefix(start);
        let (shorter, is_whole) = decode_prefix(&start[..start.len().saturating_sub(4)]);
        if !is_whole && shorter.len() == text.len() {
            decode(start)?;
        }
        let whole_lines = text.rfind(['\n', '\r']).filter(|&end| end > text.len() / 2);
        let Err(error) = self.read_str::<T>(&text[..whole_lines.unwrap_or(text.len())]) else {
            return Ok(());
        };
        let is_final = match error.kind() {
            ReadErrorKind::NotText | ReadErrorKind::TooLarge => true,
            ReadErrorKind::BadCell | ReadErrorKind::SecondGrid if whole_lines.is_some() => true,
            ReadErrorKind::BadCell => {
                !space_is_blank::<T>() && error.column() < Some(1000) && error.line() == Some(1)
            }
            _ => false,
        };
        if is_final { Err(error) } else { Ok(()) }
    }
}

fn io_error(error: io::Error) -> ReadError {
    ReadError::new(ReadErrorKind::Io, error.to_string())
}
