//! Why a text is not a grid, what was skipped in reading one, and where.

use alloc::{format, string::String};
use core::fmt;

/// Why a text could not be read as a grid. Its message gives the file, the line, the column and the
/// cause, and then the option that would help.
#[derive(Clone, PartialEq, Eq)]
pub struct ReadError {
    pub(super) kind: ReadErrorKind,
    cause: String,
    /// The file's name and a colon, or nothing.
    file: String,
    spot: Spot,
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
    #[cold]
    pub(super) fn at(self, spot: Spot, cause: &str) -> ReadError {
        ReadError { kind: self, cause: cause.into(), file: String::new(), spot }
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
        self.spot.0.map(|(line, _)| line)
    }

    /// The column of the fault, counted in characters from 1, if it has one.
    pub fn column(&self) -> Option<usize> {
        self.spot.0.map(|(_, column)| column)
    }

    /// The message up to its cause, for a program that gives its own advice for each kind.
    pub fn without_advice(&self) -> String {
        format!("{}{}{}", self.file, self.spot, self.cause)
    }

    pub(super) fn in_file(self, file: String) -> Self {
        Self { file, ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.without_advice(), self.kind.advice())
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
    pub(super) text: String,
    pub(super) spot: Spot,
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
        write!(f, "{}{}", self.spot, self.text)
    }
}

/// A line and a column, or no place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot(Option<(usize, usize)>);

impl Spot {
    /// The place that follows the text `before`.
    pub(super) fn after(before: &str) -> Self {
        let line = before.rsplit('\n').next().unwrap_or(before);
        let lines = memchr::memchr_iter(b'\n', before.as_bytes()).count();
        Self(Some((lines + 1, line.chars().count() + 1)))
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |(line, column)| write!(f, "line {line}, column {column}: "))
    }
}

/// The start of `text`, in quotes, and with nothing in it that a terminal would act on.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(20) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
