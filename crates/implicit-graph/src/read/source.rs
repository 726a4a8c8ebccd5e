//! Taking input a block at a time, so that a fault ends the reading and only the cells are held.

use alloc::string::String;
use core::fmt;
#[cfg(feature = "std")]
use std::{fs::File, io, io::Read, io::Seek, path::Path, string::ToString};

use super::around;
use super::builder::Builder;
use super::decode::Decoder;
use super::error::{ReadError, ReadErrorKind, Spot};
use super::heading;
use super::line::{Split, trim};
use super::list::List;
use super::locate;
use super::options::Reader;
use super::rows::Rows;
use super::setup::{BLOCK, LOOKAHEAD, Setup};
use super::sink::Sink;
use super::syntax::offset;
use crate::grid::Shape;

/// The form is decided from the lines in this many bytes, or from more if the lines are long.
const SAMPLE: usize = 8 * BLOCK;

/// Where a grid is read from. The text is UTF-8, or UTF-16 with a byte-order mark. Other
/// bytes do no harm in what is skipped, such as a header.
#[non_exhaustive]
pub enum Source<'a> {
    /// Bytes in memory, such as those of a `str`.
    Bytes(&'a [u8]),
    /// A file of at most 4 GB. Errors name it.
    #[cfg(feature = "std")]
    File(&'a Path),
    /// A stream of at most 4 GB, such as standard input.
    #[cfg(feature = "std")]
    Stream(&'a mut dyn Read),
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}

impl Source<'_> {
    /// Puts the cells in `sink`, and returns their shape.
    pub(super) fn read(self, setup: Setup, sink: &mut dyn Sink) -> Result<Shape, ReadError> {
        match self {
            Self::Bytes(bytes) => {
                let mut parser = Parser::new(Builder::new(setup, sink, true)?);
                bytes.chunks(BLOCK).chain([&[][..]]).try_for_each(|block| parser.push(block))?;
                Ok(parser.grid.into_shape())
            }
            #[cfg(feature = "std")]
            Self::Stream(stream) => {
                let mut parser = Parser::new(Builder::new(setup, sink, true)?);
                parser.push_all(stream, 0)?;
                Ok(parser.grid.into_shape())
            }
            #[cfg(feature = "std")]
            Self::File(path) => read_file(setup, sink, path).map_err(|mut error| {
                error.file = path.display().to_string() + ": ";
                error
            }),
        }
    }
}

#[cfg(feature = "std")]
fn read_file(setup: Setup, sink: &mut dyn Sink, path: &Path) -> Result<Shape, ReadError> {
    let mut file = File::open(path).map_err(io_error)?;
    let metadata = file.metadata().map_err(io_error)?;
    let len = if metadata.is_file() { metadata.len() } else { 0 };
    // A file that may have too many cells is first read without keeping them.
    if len > setup.reader.max_cells as u64 {
        Parser::new(Builder::new(setup, sink, false)?).push_all(&mut file, len)?;
        file.rewind().map_err(io_error)?;
    }
    let mut parser = Parser::new(Builder::new(setup, sink, true)?);
    parser.push_all(&mut file, len)?;
    Ok(parser.grid.into_shape())
}

enum Form {
    Undecided,
    List(List),
    Rows(Rows),
}

struct Parser<'a> {
    decoder: Decoder,
    /// The text that is not yet parsed, and where it starts.
    text: String,
    origin: Spot,
    /// The length of text at which parsing goes on. It doubles, so that a long row takes linear time.
    due: usize,
    form: Form,
    grid: Builder<'a>,
}

impl<'a> Parser<'a> {
    fn new(grid: Builder<'a>) -> Self {
        let (decoder, text, origin) = (Decoder::new(), String::new(), Spot::At(1, 1));
        Self { decoder, text, origin, due: SAMPLE, form: Form::Undecided, grid }
    }

    #[cfg(feature = "std")]
    fn push_all(&mut self, stream: &mut dyn Read, known_len: u64) -> Result<(), ReadError> {
        let (mut block, mut len) = (alloc::vec::Vec::new(), 0);
        while len.max(known_len) <= 4_000_000_000 {
            block.clear();
            len += stream.take(BLOCK as u64).read_to_end(&mut block).map_err(io_error)? as u64;
            self.push(&block)?;
            // A terminal would wait for more if it were asked again after its end.
            if block.len() < BLOCK {
                return if block.is_empty() { Ok(()) } else { self.push(&[]) };
            }
        }
        Err(ReadErrorKind::TooLarge.at(Spot::Nowhere, "the input is over 4 GB"))
    }

    /// Takes the next block. An empty one ends the input.
    fn push(&mut self, block: &[u8]) -> Result<(), ReadError> {
        let is_last = block.is_empty();
        if !self.decoder.decode(self.grid.setup, block, is_last, &mut self.text) {
            let cause = "this is not text; a grid must be UTF-8, or UTF-16 with a byte-order mark";
            return Err(ReadErrorKind::NotText.at(self.origin.after(&self.text), cause));
        }
        if !is_last && self.text.len() < self.due {
            return Ok(());
        }
        let left =
            parse(&mut self.form, &mut self.grid, &self.text, is_last).map_err(|mut error| {
                error.spot.pin(&self.text, self.origin);
                error
            })?;
        self.grid.pin_spots(&self.text, self.origin);
        let used = self.text.len() - left.len();
        self.origin = self.origin.after(&self.text[..used]);
        self.text.drain(..used);
        self.due = 2 * self.text.len();
        Ok(())
    }
}

/// Parses as much of `text` as is whole, and returns the rest.
fn parse<'t>(
    form: &mut Form,
    grid: &mut Builder,
    mut text: &'t str,
    is_last: bool,
) -> Result<&'t str, ReadError> {
    let setup = grid.setup;
    if let Form::Undecided = form {
        if let Some((start, kind)) = locate::find_list(setup, text)? {
            grid.size = around::check_before(setup, text, start, kind)?;
            (*form, text) = (Form::List(List::new(kind, &text[..start])), &text[start..]);
        } else if let Some(sample) = sample(text).or(is_last.then_some(text)) {
            let (table, size, has_index) = heading::read(setup, sample)?;
            (*form, grid.size) = (Form::Rows(Rows::new(&table, has_index)), size);
            text = &text[offset(text, table.text)..];
        }
    }
    let rest = match form {
        Form::Undecided => text,
        Form::List(list) => list.parse(grid, text, is_last)?,
        Form::Rows(rows) => rows.parse(grid, text, is_last)?,
    };
    if is_last {
        grid.finish()?;
    } else if let Some(line) =
        rest.rsplit('\n').next().map(trim).filter(|line| line.len() > 1 << 16)
    {
        // A row that may never end must not be waited for.
        let split = Split::of(setup, line);
        let mut fields = split.fields(line).map(|field| field.raw);
        let first = fields.next().filter(|_| split == Split::Packed && !line.contains(['"', '\'']));
        if let Some(cell) = first.filter(|cell| !setup.is_cell(cell)) {
            return Err(setup.bad_cell(cell, cell));
        } else if line.len() > Reader::MAX_SIDE as usize {
            setup.check_size(0, (fields.count() as u64).saturating_sub(2), line.into())?;
        }
    }
    Ok(rest)
}

/// The whole lines at the start of `text` that are enough to decide on, if it has them.
fn sample(text: &str) -> Option<&str> {
    let (mut len, mut evidence) = (0, 0);
    for line in text.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        len += line.len();
        // There must be rows past any titles, and a long line is no title.
        if !trim(&line[..line.len() - 1]).is_empty() {
            evidence += 1 + (line.len() / LOOKAHEAD).min(7);
        }
        if len >= SAMPLE && evidence >= heading::MAX_TITLES + 4 {
            return Some(&text[..len]);
        }
    }
    None
}

#[cfg(feature = "std")]
fn io_error(error: io::Error) -> ReadError {
    ReadErrorKind::Io.at(Spot::Nowhere, error.to_string())
}
