//! Why a text is not a grid, what was assumed in reading one, and where.

use alloc::format;
use alloc::string::String;
use core::fmt;

/// Why a text could not be read as a grid. Its message gives the file, line, column and cause.
#[derive(Clone, PartialEq, Eq)]
pub struct ReadError {
    kind: ReadErrorKind,
    cause: String,
    pub(super) is_empty_cell: bool,
    /// The file's name and a colon, or nothing.
    pub(super) file: String,
    pub(super) spot: Spot,
}

/// The sort of fault behind a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The file or the stream could not be read.
    Io,
    /// The input is binary, or a cell is in an encoding other than UTF-8 and UTF-16.
    NotText,
    /// The input is past a limit on size or nesting.
    TooLarge,
    /// The input holds no grid.
    NoGrid,
    /// A cell is empty, or has an unknown value.
    BadCell,
    /// A row is not as long as those before it. [`Reader::pad`](super::Reader::pad) allows that.
    Ragged,
    /// A list or a quote is not closed, or something in it is out of place.
    Syntax,
    /// The size line is missing, or does not match the grid.
    WrongSize,
    /// The first line may be a size or a row. [`Reader::size_line`](super::Reader::size_line)
    /// settles it.
    AmbiguousSizeLine,
    /// Spaces may be cells or separators. [`Reader::layout`](super::Reader::layout) settles it.
    AmbiguousLayout,
    /// There is another grid, or a row outside the grid.
    SecondGrid,
    /// The first line may be a header or a row. [`Reader::header`](super::Reader::header) settles it.
    AmbiguousHeader,
}

impl ReadErrorKind {
    #[cold]
    pub(super) fn at(self, spot: impl Into<Spot>, cause: impl Into<String>) -> ReadError {
        let (cause, spot) = (cause.into(), spot.into());
        ReadError { kind: self, cause, is_empty_cell: false, file: String::new(), spot }
    }
}

impl ReadError {
    /// The sort of fault.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// True if the fault is an empty cell, which [`Reader::empty_cell`](super::Reader::empty_cell)
    /// allows.
    pub fn is_empty_cell(&self) -> bool {
        self.is_empty_cell
    }

    /// The line of the fault, counted from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        if let Spot::At(line, _) = self.spot { Some(line) } else { None }
    }

    /// The column of the fault, counted in characters from 1, if it has one.
    pub fn column(&self) -> Option<usize> {
        if let Spot::At(_, column) = self.spot { Some(column) } else { None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.file, self.spot, self.cause)
    }
}

impl core::error::Error for ReadError {}

/// Shows the message, since this is what `main` prints when it returns the error.
impl fmt::Debug for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

/// Something that the reader skipped or assumed. `Display` says what, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(super) kind: NoteKind,
    pub(super) text: String,
    pub(super) spot: Spot,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoteKind {
    /// A title, a blank line among the rows, empty cells at the edge, or other text was skipped.
    Skipped,
    /// A line was taken for the size, though it could be a row.
    SizeLine,
    /// A line was taken for a header, or looks like one and was read as a row.
    Header,
    /// The first column was taken for an index, or looks like one and was read as cells.
    IndexColumn,
    /// Spaces were taken for cells, or for spacing.
    Spaces,
    /// A number could be read in two ways.
    Number,
    /// A point was read as a decimal point, though the file has the look of one in which `1.500` is
    /// 1500: semicolons, and whole numbers beside it.
    Thousands,
    /// A symbol may not mean what it was read as.
    Symbols,
    /// A line that looks like a title, or a line or a column of empty cells, was read as cells.
    Kept,
}

impl Note {
    /// A note on the whole grid, for a reader that is built on this one.
    pub fn new(kind: NoteKind, text: &str) -> Self {
        Self { kind, text: text.into(), spot: Spot::Nowhere }
    }

    /// What the note is about.
    pub fn kind(&self) -> NoteKind {
        self.kind
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.spot, self.text)
    }
}

/// A place in the input. Parsers give addresses, so that they need not count lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spot {
    #[default]
    Nowhere,
    Address(usize),
    At(usize, usize),
}

impl From<&str> for Spot {
    fn from(part: &str) -> Self {
        Self::Address(part.as_ptr().addr())
    }
}

impl Spot {
    /// The line and column that `text` leads to from here.
    pub(super) fn after(self, text: &str) -> Self {
        let Self::At(line, column) = self else { return self };
        // Sums of one byte, which cannot overflow in so short a chunk, are vectorised.
        let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        match text.as_bytes().chunks(128).map(|chunk| usize::from(count(chunk))).sum() {
            0 => Self::At(line, column + text.chars().count()),
            ends => Self::At(line + ends, 1).after(text.rsplit('\n').next().unwrap_or(text)),
        }
    }

    /// Turns an address in `text`, which starts at `origin`, into a line and a column.
    pub(super) fn pin(&mut self, text: &str, origin: Self) {
        if let Self::Address(address) = *self {
            let before = text.get(..address.wrapping_sub(text.as_ptr().addr()));
            *self = before.map_or(origin, |before| origin.after(before));
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::At(line, column) = self else { return Ok(()) };
        write!(f, "line {line}, column {column}: ")
    }
}

/// The start of `text`, in quotes, and with nothing in it that a terminal would act on.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(20) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
