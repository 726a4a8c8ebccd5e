//! What the user may say about the input.

use alloc::string::String;

/// Reads a grid from nested lists, a table or rows of characters, and finds the form by itself.
///
/// What is broken or ambiguous is an error with the line and the column. What was skipped, such as a
/// title, is a note. A `Grid<char>` is read [verbatim](Layout::Verbatim) unless it is a list.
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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(super) layout: Option<Layout>,
    pub(super) size_line: Option<bool>,
    pub(super) header: Option<bool>,
    pub(super) index_column: Option<bool>,
    pub(super) margins: Option<bool>,
    pub(super) skips_other_data: bool,
    pub(super) decimal_mark: Option<char>,
    pub(super) pad: Option<char>,
    pub(super) empty_cell: Option<String>,
    pub(super) max_cells: Option<usize>,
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
            margins: None,
            skips_other_data: false,
            decimal_mark: None,
            pad: None,
            empty_cell: None,
            max_cells: None,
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

    /// Says whether blank rows and columns at the edge are a margin, and not cells.
    pub const fn margins(mut self, are_present: bool) -> Self {
        self.margins = Some(are_present);
        self
    }

    /// Reads a list even if other numbers stand beside it, such as JSON's `"start": [0, 4]`.
    pub const fn skip_other_data(mut self) -> Self {
        self.skips_other_data = true;
        self
    }

    /// Says that `mark`, a point or a comma, comes before the decimals in a number such as `1.500`.
    pub const fn decimal_mark(mut self, mark: char) -> Self {
        self.decimal_mark = Some(mark);
        self
    }

    /// Fills out short rows, on the right, with the cell that `symbol` spells.
    pub const fn pad(mut self, symbol: char) -> Self {
        self.pad = Some(symbol);
        self
    }

    /// Reads each empty cell of a table, and each cell of a raster that has no data, as the cell that
    /// `value` spells.
    pub fn empty_cell(self, value: &str) -> Self {
        Self { empty_cell: Some(value.into()), ..self }
    }

    /// Refuses a grid of more than `limit` cells.
    pub const fn max_cells(mut self, limit: usize) -> Self {
        self.max_cells = Some(limit);
        self
    }
}
