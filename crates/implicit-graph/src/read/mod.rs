//! Reading grids in the forms that people have them.
//!
//! `source` loads the whole text. It is then a `list`, a `raster` or `rows`, each of which states its
//! grammar, and hands its cells to `builder`. Where two ordinary readings give different grids, the
//! text is refused, and the kind of the error says which option settles it.

mod above;
mod around;
mod builder;
mod cell;
mod error;
mod form;
mod header;
mod input;
mod list;
mod number;
mod options;
mod raster;
mod rows;
mod sink;
mod source;
mod spaces;
mod syntax;
mod table;

use alloc::vec::Vec;
use core::str::FromStr;

pub use cell::FromCell;
pub use error::{Note, NoteKind, ReadError, ReadErrorKind};
pub use options::{Layout, Reader};
pub use source::Source;

use crate::grid::{Grid, Shape};
use builder::Builder;
use error::{Result, excerpt};
use input::{CellType, DAMAGE, Input, Meaning};
use sink::{Sink, filling};
use syntax::{
    CLOSERS, LOOKAHEAD, OPENERS, below, characters, head, is_label, is_letter, length, lines,
    offset, quoted, skip_gap, unescape, value, words,
};
use table::{Split, Table, unquoted};

/// A grid, and what the reader skipped to get it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The grid.
    pub grid: Grid<T>,
    /// The notes.
    pub notes: Vec<Note>,
}

impl Reader {
    /// Reads a grid, with notes on what was skipped.
    ///
    /// # Errors
    /// If the source cannot be read, or is not text that holds exactly one grid of valid cells,
    /// within the limits. If it could be read as two different grids, the error names the option
    /// that says which is meant.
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
        self.read_with_fallback(source, expected, from_cell, |_| None)
    }

    /// As [`read_with`](Self::read_with), where `fallback` gives a value to the cells that
    /// `from_cell` does not know, as when every unknown symbol is floor. A title or a header is
    /// still found, though `fallback` would take its characters for cells.
    pub fn read_with_fallback<T: FromCell>(
        &self,
        source: Source<'_>,
        expected: &str,
        from_cell: impl Fn(&str) -> Option<T>,
        fallback: impl Fn(&str) -> Option<T>,
    ) -> Result<Reading<T>, ReadError> {
        let any_cell = |text: &str| from_cell(text).or_else(|| fallback(text));
        let meaning = &|text: &str| {
            let (cell, is_known) = (any_cell(text)?, from_cell(text).is_some());
            Some(Meaning { is_floor: cell.is_blank(), is_wall: cell.is_wall(), is_known })
        };
        let cell_type = CellType { layout: self.layout.unwrap_or(T::LAYOUT), expected, meaning };
        let mut cells = Vec::new();
        let (shape, notes) =
            self.read_into(source, cell_type, &mut filling(&mut cells, any_cell))?;
        cells.shrink_to_fit();
        Ok(Reading { grid: Grid::from_parts(shape, cells), notes })
    }

    fn read_into(&self, source: Source, cells: CellType, sink: Sink) -> Result<(Shape, Vec<Note>)> {
        let (named, text) = (source.naming(), source.into_text()?);
        let text = source::tidy(&text, cells).map_err(&named)?;
        let input = Input::new(&text, self, cells);
        Ok((parse(&input, sink).map_err(named)?, input.notes.take()))
    }

    /// The grid that [`read`](Self::read) finds in a text.
    pub fn read_str<T: FromCell>(&self, text: &str) -> Result<Grid<T>, ReadError> {
        Ok(self.read(Source::Bytes(text.as_bytes()))?.grid)
    }

    /// The grid that [`read`](Self::read) finds in a file.
    #[cfg(feature = "std")]
    pub fn read_file<T: FromCell>(&self, path: impl AsRef<std::path::Path>) -> Result<Grid<T>> {
        Ok(self.read(Source::File(path.as_ref()))?.grid)
    }
}

/// Gives `sink` the cells of the input, in whichever form it is.
fn parse<'a>(input: &'a Input<'a>, sink: Sink) -> Result<Shape> {
    let run = |sink: Sink, cols| {
        let mut grid = Builder::new(input, sink, cols)?;
        input.notes.take();
        match around::List::find(input) {
            Some(found) => list::read(&mut grid, found)?,
            None if raster::read(&mut grid)? => {}
            None => rows::read(&mut grid)?,
        }
        grid.finish()
    };
    // Short rows are padded as they come, so a dry run finds the longest.
    run(sink, if input.reader.pad.is_some() { run(&mut |_| true, 0)?.cols } else { 0 })
}

impl<T: FromCell> FromStr for Grid<T> {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().read_str(text)
    }
}
