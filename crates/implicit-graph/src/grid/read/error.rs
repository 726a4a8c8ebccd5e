//! Why a text is not a grid, and where.

use alloc::format;
use alloc::string::String;
use core::fmt;

use super::FromCell;

/// Why a text could not be read as a grid. Its message gives the file, line, column and cause.
#[derive(Clone, PartialEq, Eq)]
pub struct ReadError {
    kind: ReadErrorKind,
    cause: String,
    file: Option<String>,
    line_and_column: Option<(usize, usize)>,
}

/// The sort of fault behind a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The file or the stream could not be read.
    Io,
    /// The input is binary, or in an encoding other than UTF-8 and UTF-16.
    NotText,
    /// The input is past a limit on size or nesting.
    TooLarge,
    /// The input holds no grid.
    NoGrid,
    /// A cell is empty, or has an unknown value.
    BadCell,
    /// A row is not as long as those before it.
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
}

impl ReadError {
    pub(super) fn new(kind: ReadErrorKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), file: None, line_and_column: None }
    }

    /// Places the error just after `before`, the text that leads up to it.
    pub(super) fn after(mut self, before: &str) -> Self {
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
        self.line_and_column = Some((breaks + 1, column + 1));
        self
    }

    #[cfg(feature = "std")]
    pub(super) fn in_file(mut self, file: String) -> Self {
        self.file = Some(file);
        self
    }

    /// The sort of fault.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line of the fault, counted from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.line_and_column.map(|(line, _)| line)
    }

    /// The column of the fault, counted in characters from 1, if it has one.
    pub fn column(&self) -> Option<usize> {
        self.line_and_column.map(|(_, column)| column)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        if let Some((line, column)) = self.line_and_column {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// Shows the message, since this is what `main` prints when it returns the error.
impl fmt::Debug for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

impl core::error::Error for ReadError {}

/// An error whose place is still an address in the text, so that parsers need not count lines.
pub(super) struct Fault {
    kind: ReadErrorKind,
    cause: String,
    address: Option<usize>,
}

impl Fault {
    /// A fault at the start of `part`, which is a part of the text being read.
    #[cold]
    pub(super) fn at(part: &str, kind: ReadErrorKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), address: Some(part.as_ptr().addr()) }
    }

    pub(super) fn no_grid() -> Self {
        Self { kind: ReadErrorKind::NoGrid, cause: "no grid found".into(), address: None }
    }

    #[cold]
    pub(super) fn bad_cell<T: FromCell>(text: &str) -> Self {
        const SHOWN: usize = 20;
        let cause = match text.char_indices().nth(SHOWN) {
            _ if text.is_empty() => "this cell is empty".into(),
            Some((cut, _)) => format!("{:?}... is not {}", &text[..cut], T::EXPECTED),
            None => format!("{text:?} is not {}", T::EXPECTED),
        };
        Self::at(text, ReadErrorKind::BadCell, cause)
    }

    /// Of two readings that both failed, the one that got further is likelier what was meant.
    pub(super) fn or_later(self, other: Self) -> Self {
        if other.address > self.address { other } else { self }
    }

    pub(super) fn locate_in(self, text: &str) -> ReadError {
        let error = ReadError::new(self.kind, self.cause);
        let offset = self.address.and_then(|address| address.checked_sub(text.as_ptr().addr()));
        match offset.and_then(|offset| text.get(..offset)) {
            Some(before) => error.after(before),
            None => error,
        }
    }
}
