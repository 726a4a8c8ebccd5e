//! Reading grids in the forms that people have them.

mod blanks;
mod builder;
mod cell;
mod decode;
mod error;
mod heading;
mod line;
mod list;
mod locate;
mod rows;
#[cfg(feature = "std")]
mod stream;
mod syntax;

use core::str::FromStr;

pub use cell::FromCell;
use error::Fault;
pub use error::{ReadError, ReadErrorKind};

use super::Grid;

/// Reads a [`Grid`], and finds its form by itself.
///
/// | Form | Examples |
/// |---|---|
/// | Nested lists, as languages print or declare them | `[[1,2],[3,4]]`, `int g[2][2] = {{1,2},{3,4}};`, `["..#", "#.."]` |
/// | Rows split by spaces, tabs, commas or semicolons | `1 2`, `"1","2"` |
/// | Rows with no separator, one cell a character | `..#` |
///
/// It takes a title, a size line (rows, then columns), blank lines, indentation, any line ending,
/// non-breaking spaces, a byte-order mark, and UTF-16 with one. `#` is never a comment. It drops
/// no row: what is broken or ambiguous is a [`ReadError`] with the line and the column.
///
/// A `Grid<char>` is read [verbatim](Layout::Verbatim) unless it is a nested list, or another
/// [`layout`](Self::layout) is chosen.
///
/// ```
/// use implicit_graph::grid::{Grid, Reader};
///
/// let listed: Grid<u8> = "grid = [[1, 2], [3, 4]]".parse()?;
/// let sized: Grid<u8> = Reader::new().size_line(true).read_str("2 2\n1 2\n3 4")?;
/// assert_eq!(listed, sized);
///
/// let error = "1 2 3\n4 x 6".parse::<Grid<u8>>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(2), Some(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    layout: Option<Layout>,
    size_line: Option<bool>,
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
        Self { layout: None, size_line: None, max_cells: Self::MAX_CELLS }
    }

    /// Says how the cells of a row are told apart.
    pub const fn layout(mut self, layout: Layout) -> Self {
        self.layout = Some(layout);
        self
    }

    /// Says whether the first line gives the size, for a line that could also be a row.
    pub const fn size_line(mut self, is_present: bool) -> Self {
        self.size_line = Some(is_present);
        self
    }

    /// Refuses a grid of more than `limit` cells.
    pub const fn max_cells(mut self, limit: usize) -> Self {
        self.max_cells = limit;
        self
    }

    /// Reads a grid from text.
    ///
    /// # Errors
    /// If the text does not hold exactly one grid of valid cells, within the limits.
    pub fn read_str<T: FromCell>(&self, text: &str) -> Result<Grid<T>, ReadError> {
        let text = decode::normalize(text, self.layout.unwrap_or(T::LAYOUT))?;
        self.parse(&text).map_err(|fault| fault.locate_in(&text))
    }

    /// Reads a grid from UTF-8, or from UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// As for [`read_str`](Self::read_str), and if the bytes are not text.
    pub fn read_bytes<T: FromCell>(&self, bytes: &[u8]) -> Result<Grid<T>, ReadError> {
        self.read_str(&decode::decode(bytes)?)
    }

    fn parse<T: FromCell>(&self, text: &str) -> Result<Grid<T>, Fault> {
        let layout = self.layout.unwrap_or(T::LAYOUT);
        let may_be_list = match self.layout {
            Some(Layout::Verbatim) => false,
            None if layout == Layout::Verbatim => locate::opens_with_list::<T>(text),
            _ => true,
        };
        if may_be_list && let Some(found) = locate::find_list::<T>(text)? {
            return list::read(self, text, found);
        }
        if layout == Layout::Auto && cell::space_is_blank::<T>() {
            return blanks::read(self, text);
        }
        rows::read(self, text, layout, 0)
    }
}

impl<T: FromCell> FromStr for Grid<T> {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().read_str(text)
    }
}
