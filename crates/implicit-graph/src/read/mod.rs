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
mod options;
mod rows;
mod setup;
mod sink;
mod size;
mod size_or_row;
mod source;
mod syntax;
mod table;
mod title;
mod title_or_row;

use alloc::vec::Vec;
use core::str::FromStr;

pub use cell::FromCell;
pub use error::{Note, NoteKind, ReadError, ReadErrorKind};
pub use options::{Layout, Reader};
pub use source::Source;

use crate::grid::{Grid, Shape};
use setup::{Findings, Meaning, Setup};

/// A grid, and what the reader skipped or assumed to get it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The grid.
    pub grid: Grid<T>,
    /// The notes, in the order of the text. One that applies in many places is given once.
    pub notes: Vec<Note>,
}

impl<T> Reading<T> {
    /// The same notes, with `convert` applied to each cell.
    pub fn map<U>(self, convert: impl FnMut(&T) -> U) -> Reading<U> {
        Reading { grid: self.grid.map(convert), notes: self.notes }
    }
}

impl Reader {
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
        let meaning = &|text: &str| {
            let (cell, is_known) = match from_cell(text) {
                Some(cell) => (cell, true),
                None => (fallback(text)?, false),
            };
            Some(Meaning { is_blank: cell.is_blank(), is_known })
        };
        let mut sink = sink::Cells::new(|text: &str| from_cell(text).or_else(|| fallback(text)));
        let (shape, notes) = self.read_into(&mut sink, source, T::LAYOUT, expected, meaning)?;
        Ok(Reading { grid: Grid::from_parts(shape, sink.cells), notes })
    }

    fn read_into(
        &self,
        sink: &mut dyn sink::Sink,
        source: Source<'_>,
        usual_layout: Layout,
        expected: &str,
        meaning: &dyn Fn(&str) -> Option<Meaning>,
    ) -> Result<(Shape, Vec<Note>), ReadError> {
        let (layout, findings) = (self.layout.unwrap_or(usual_layout), &Findings::default());
        let setup = Setup { reader: self, layout, expected, meaning, in_rows: None, findings };
        let shape = source.read(setup, sink)?;
        let mut notes = findings.notes.take();
        notes.sort_by_key(|note| note.spot);
        Ok((shape, notes))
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
