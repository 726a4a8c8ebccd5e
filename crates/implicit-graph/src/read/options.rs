//! What the user may say about the input.

use alloc::string::String;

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
///
/// [`Grid`]: crate::grid::Grid
/// [`Note`]: super::Note
/// [`ReadError`]: super::ReadError
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    pub(super) layout: Option<Layout>,
    pub(super) size_line: Option<bool>,
    pub(super) header: Option<bool>,
    pub(super) index_column: Option<bool>,
    pub(super) pad: Option<char>,
    pub(super) empty_cell: Option<String>,
    pub(super) max_cells: usize,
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
    /// Every second character is a cell, spaces included, and one space stands between cells.
    Spaced,
}

impl Layout {
    /// True if a cell's place in its line gives its column.
    pub(super) fn is_picture(self) -> bool {
        matches!(self, Self::Verbatim | Self::Spaced)
    }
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
            empty_cell: None,
            max_cells: Self::MAX_CELLS,
        }
    }

    /// Says how the cells of a row are told apart. A title, a size line and a header are still found.
    pub const fn layout(mut self, layout: Layout) -> Self {
        self.layout = Some(layout);
        self
    }

    /// Says whether the first line gives the size, for a line that could also be a row.
    pub const fn size_line(mut self, is_present: bool) -> Self {
        self.size_line = Some(is_present);
        self
    }

    /// Says whether a table's first row names its columns.
    pub const fn header(mut self, is_present: bool) -> Self {
        self.header = Some(is_present);
        self
    }

    /// Says whether a table's first column names its rows.
    pub const fn index_column(mut self, is_present: bool) -> Self {
        self.index_column = Some(is_present);
        self
    }

    /// Fills out short rows, on the right, with the cell that `symbol` spells.
    pub const fn pad(mut self, symbol: char) -> Self {
        self.pad = Some(symbol);
        self
    }

    /// Reads each empty cell of a table as the cell that `value` spells. Empty rows and columns at
    /// the edge are then part of the grid.
    pub fn empty_cell(self, value: &str) -> Self {
        Self { empty_cell: Some(value.into()), ..self }
    }

    /// Refuses a grid of more than `limit` cells.
    pub const fn max_cells(mut self, limit: usize) -> Self {
        self.max_cells = limit;
        self
    }
}
