//! Why a text is not a grid, what was skipped in reading one, and where.

use alloc::{format, string::String};
use core::fmt;

pub(super) type Result<T = (), E = ReadError> = core::result::Result<T, E>;

/// Why a text could not be read as a grid. Its message gives the file, the line, the column and the
/// cause, and then the option that would help.
#[derive(Clone, PartialEq, Eq)]
pub struct ReadError {
    pub(super) kind: ReadErrorKind,
    pub(super) message: String,
    /// The line and the column.
    pub(super) spot: Option<(usize, usize)>,
}

/// The sort of fault behind a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The file or the stream could not be read.
    Io,
    /// The input is binary, or a cell is in an encoding other than UTF-8 and UTF-16.
    NotText,
    /// The input is past a limit on size.
    TooLarge,
    /// The input holds no grid.
    NoGrid,
    /// A number or a word is not a cell.
    BadCell,
    /// A single character is not a cell.
    UnknownSymbol,
    /// A table's first row has something that is not a cell, and so may be a header.
    BadFirstRow,
    /// A table's cell is empty, or a raster's has no data.
    EmptyCell,
    /// A row is not as long as those before it.
    Ragged,
    /// Rows of digits make no grid, but each line could be one number.
    OneColumn,
    /// A list is broken, or code around it could change it.
    Syntax,
    /// The size is missing, or does not match the grid.
    WrongSize,
    /// There is another grid, or a row outside the grid.
    SecondGrid,
    /// Numbers stand beside a list. They may be its ends or its size, and would not be used.
    OtherData,
    /// The first line may be a size or a row.
    AmbiguousSizeLine,
    /// The first line may be a header or a row.
    AmbiguousHeader,
    /// The first column may be an index or cells.
    AmbiguousIndex,
    /// Spaces or commas may be cells or separators.
    AmbiguousLayout,
    /// A blank edge may be floor or a margin.
    AmbiguousMargin,
    /// A number may have thousands or decimals.
    AmbiguousNumber,
    /// A maze has no wall, but two kinds of floor.
    AmbiguousFloor,
}

impl ReadErrorKind {
    pub(super) fn because(self, cause: impl fmt::Display) -> ReadError {
        ReadError { kind: self, message: format!("{cause}"), spot: None }
    }

    /// An error at the place that follows the text `before`.
    pub(super) fn after(self, before: &str, cause: &str) -> ReadError {
        let line = 1 + memchr::memchr_iter(b'\n', before.as_bytes()).count();
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        let message = format!("line {line}, column {column}: {cause}");
        ReadError { kind: self, message, spot: Some((line, column)) }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::UnknownSymbol => "; a Grid<char> takes any symbol",
            Self::BadFirstRow => "; for a header, call Reader::header",
            Self::EmptyCell => "; Reader::empty_cell says what it holds",
            Self::Ragged => "; Reader::pad fills out short rows",
            Self::OneColumn => "; for one number on each line, choose Layout::Separated",
            Self::OtherData => "; Reader::skip_other_data leaves it out",
            Self::AmbiguousSizeLine => "; say which with Reader::size_line",
            Self::AmbiguousHeader => "; say which with Reader::header",
            Self::AmbiguousIndex => "; say which with Reader::index_column",
            Self::AmbiguousLayout => "; say which with Reader::layout",
            Self::AmbiguousMargin => "; say which with Reader::margins",
            Self::AmbiguousNumber => "; take the mark out, or name it with Reader::decimal_mark",
            Self::AmbiguousFloor => "; name the walls with Symbols::walls",
            _ => "",
        }
    }
}

impl ReadError {
    /// The sort of fault.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line of the fault, counted from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.spot.map(|(line, _)| line)
    }

    /// The column of the fault, counted in characters from 1, if it has one.
    pub fn column(&self) -> Option<usize> {
        self.spot.map(|(_, column)| column)
    }

    /// The message up to its cause, for a program that gives its own advice for each kind.
    pub fn without_advice(&self) -> String {
        self.message.clone()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.message, self.kind.advice())
    }
}

impl core::error::Error for ReadError {}

/// Shows the message, since this is what `main` prints when it returns the error.
impl fmt::Debug for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

/// Something that the reader skipped, since it cannot be cells. `Display` says what, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(super) kind: NoteKind,
    pub(super) message: String,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoteKind {
    /// A title, a blank line among the rows, or text around a list.
    Skipped,
    /// A table's header.
    Header,
    /// A table's index column.
    IndexColumn,
}

impl Note {
    /// What the note is about.
    pub fn kind(&self) -> NoteKind {
        self.kind
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The start of `text`, in quotes, and with nothing in it that a terminal would act on.
pub(super) fn excerpt(text: &str) -> String {
    let cut = text.char_indices().nth(20);
    cut.map_or_else(|| format!("{text:?}"), |(cut, _)| format!("{:?}...", &text[..cut]))
}
