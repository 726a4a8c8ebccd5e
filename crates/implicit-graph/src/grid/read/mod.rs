//! Reading grids in the forms that people have them.
//!
//! `source` decodes the input a block at a time, and decides its form once, from its start. Then
//! `list` or `rows` parses that form strictly. `docs/reading.md` gives the rule for each decision.

mod around;
mod builder;
mod call;
mod cell;
mod decode;
mod error;
mod header;
mod heading;
mod line;
mod list;
mod locate;
mod number;
mod rows;
mod setup;
mod size;
mod source;
mod syntax;
mod table;
mod title;

use alloc::vec::Vec;
use core::{cell::RefCell, str::FromStr};

pub use cell::FromCell;
pub use error::{Note, NoteKind, ReadError, ReadErrorKind};
pub use source::Source;

use super::Grid;

/// Reads a [`Grid`] from nested lists, a table or rows of characters, and finds the form by itself.
///
/// What is broken or ambiguous is a [`ReadError`] with the line and the column. What was skipped or
/// assumed is a [`Note`], which [`read`](Self::read) gives and the other methods drop.
///
/// A `Grid<char>` is read [verbatim](Layout::Verbatim) unless it is a nested list, or another
/// [`layout`](Self::layout) is chosen.
///
/// ```
/// use implicit_graph::grid::{Grid, Reader, Source};
///
/// let listed: Grid<u8> = "grid = [[1, 2], [3, 4]]".parse()?;
/// let table = Reader::new().read(Source::Bytes(b"x,y\n1,2\n3,4"))?;
/// assert_eq!(listed, table.grid);
/// assert_eq!(table.notes[0].to_string(), r#"line 1, column 1: skipped the header "x,y""#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    layout: Option<Layout>,
    size_line: Option<bool>,
    header: Option<bool>,
    index_column: Option<bool>,
    pad: Option<char>,
    max_cells: usize,
}

/// How the cells of a row are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Find the form from the text.
    Auto,
    /// Only separators split cells, so a row with none is a single cell.
    Separated,
    /// Every character is a cell, spaces included.
    Verbatim,
}

/// A grid, and what the reader skipped or assumed to get it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The grid.
    pub grid: Grid<T>,
    /// The notes, in the order of the text. One that applies in many places is given once.
    pub notes: Vec<Note>,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// The most rows, and the most columns, that a grid may have.
    pub const MAX_SIDE: u32 = 10_000_000;

    /// The most cells that a grid may have, unless [`max_cells`](Self::max_cells) says otherwise.
    pub const MAX_CELLS: usize = 400_000_000;

    /// A reader that finds the form by itself.
    pub const fn new() -> Self {
        Self {
            layout: None,
            size_line: None,
            header: None,
            index_column: None,
            pad: None,
            max_cells: Self::MAX_CELLS,
        }
    }

    /// Says how the cells of a row are told apart. A title, a size line and a header are still found.
    pub const fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Says whether the first line gives the size, for a line that could also be a row.
    pub const fn size_line(self, is_present: bool) -> Self {
        Self { size_line: Some(is_present), ..self }
    }

    /// Says whether a table's first row names its columns.
    pub const fn header(self, is_present: bool) -> Self {
        Self { header: Some(is_present), ..self }
    }

    /// Says whether a table's first column names its rows.
    pub const fn index_column(self, is_present: bool) -> Self {
        Self { index_column: Some(is_present), ..self }
    }

    /// Fills out short rows, on the right, with the cell that `symbol` spells.
    pub const fn pad(self, symbol: char) -> Self {
        Self { pad: Some(symbol), ..self }
    }

    /// Refuses a grid of more than `limit` cells.
    pub const fn max_cells(self, limit: usize) -> Self {
        Self { max_cells: limit, ..self }
    }

    /// Reads a grid, with notes on what was skipped or assumed. It stops at the first fault.
    ///
    /// # Errors
    /// If the source cannot be read, or is not text that holds exactly one grid of valid cells,
    /// within the limits.
    pub fn read<T: FromCell>(&self, source: Source<'_>) -> Result<Reading<T>, ReadError> {
        self.read_with(source, T::EXPECTED, T::from_cell)
    }

    /// As [`read`](Self::read), for spellings that are known only at run time. `expected` and
    /// `from_cell` take the place of those in [`FromCell`].
    pub fn read_with<T: FromCell>(
        &self,
        source: Source<'_>,
        expected: &str,
        from_cell: impl Fn(&str) -> Option<T>,
    ) -> Result<Reading<T>, ReadError> {
        let blankness = &|text: &str| from_cell(text).map(|cell| cell.is_blank());
        let (layout, notes) = (self.layout.unwrap_or(T::LAYOUT), RefCell::new(Vec::new()));
        let setup = setup::Setup { reader: self, layout, expected, blankness, notes: &notes };
        let (grid, mut notes) = (source.read(setup, &from_cell)?, notes.into_inner());
        notes.sort_by_key(|note| note.spot);
        Ok(Reading { grid, notes })
    }

    /// The grid that [`read`](Self::read) finds in a text.
    pub fn read_str<T: FromCell>(&self, text: &str) -> Result<Grid<T>, ReadError> {
        self.read_bytes(text.as_bytes())
    }

    /// The grid that [`read`](Self::read) finds in [`Source::Bytes`].
    pub fn read_bytes<T: FromCell>(&self, bytes: &[u8]) -> Result<Grid<T>, ReadError> {
        Ok(self.read(Source::Bytes(bytes))?.grid)
    }

    /// The grid that [`read`](Self::read) finds in a [`Source::File`].
    #[cfg(feature = "std")]
    pub fn read_file<T: FromCell>(
        &self,
        path: impl AsRef<std::path::Path>,
    ) -> Result<Grid<T>, ReadError> {
        Ok(self.read(Source::File(path.as_ref()))?.grid)
    }

    /// The grid that [`read`](Self::read) finds in a [`Source::Stream`].
    #[cfg(feature = "std")]
    pub fn read_stream<T: FromCell>(
        &self,
        mut stream: impl std::io::Read,
    ) -> Result<Grid<T>, ReadError> {
        Ok(self.read(Source::Stream(&mut stream))?.grid)
    }
}

impl<T: FromCell> FromStr for Grid<T> {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().read_str(text)
    }
}
