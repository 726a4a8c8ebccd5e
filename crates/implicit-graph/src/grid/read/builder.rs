//! Collecting cells into rows of one length, within the limits.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::array;

use super::cell::characters;
use super::{Fault, FromCell, ReadErrorKind, Reader};
use crate::grid::{Grid, Shape};

/// The most bytes that are turned into cells between two checks of the limits.
const BURST: usize = 1 << 16;

pub(super) struct Builder<T> {
    /// The cell that each byte spells alone. Punctuation is left out, so that a run ends at it.
    by_byte: [Option<T>; 256],
    cells: Vec<T>,
    shape: Shape,
    row_start: usize,
    max_cells: usize,
}

impl<T: FromCell> Builder<T> {
    pub(super) fn new(reader: &Reader) -> Self {
        let by_byte = array::from_fn(|byte| {
            let byte = [byte as u8];
            let is_plain = byte[0].is_ascii_graphic() && !br#",;|/"'()[]{}"#.contains(&byte[0]);
            str::from_utf8(&byte).ok().filter(|_| is_plain).and_then(T::from_cell)
        });
        let (cells, shape) = (Vec::new(), Shape::default());
        Self { by_byte, cells, shape, row_start: 0, max_cells: reader.max_cells }
    }

    pub(super) fn row_len(&self) -> usize {
        self.cells.len() - self.row_start
    }

    pub(super) fn push(&mut self, text: &str) -> Result<(), Fault> {
        self.cells.push(T::from_cell(text).ok_or_else(|| Fault::bad_cell::<T>(text))?);
        self.check_limits(text)
    }

    /// The fast path: takes one-byte cells for as long as each is followed by `separator`, and
    /// returns the text after them.
    #[inline]
    pub(super) fn push_run<'a, const STRIDE: usize>(
        &mut self,
        text: &'a str,
        separator: &[u8],
    ) -> Result<&'a str, Fault> {
        let (chunks, _) = text.as_bytes()[..text.len().min(BURST)].as_chunks::<STRIDE>();
        let cell_in = |chunk: &[u8; STRIDE]| self.by_byte[usize::from(chunk[0])].as_ref();
        let is_regular =
            |chunk: &&[u8; STRIDE]| chunk[1..] == *separator && cell_in(chunk).is_some();
        let run = &chunks[..chunks.iter().take_while(is_regular).count()];
        if let Some(first) = run.first().and_then(cell_in) {
            // Knowing the length beforehand spares a capacity check for each cell.
            self.cells.extend(run.iter().map(|chunk| cell_in(chunk).unwrap_or(first).clone()));
            self.check_limits(text)?;
        }
        Ok(&text[run.len() * STRIDE..])
    }

    /// Takes each character as a cell.
    pub(super) fn push_packed(&mut self, mut text: &str) -> Result<(), Fault> {
        loop {
            text = self.push_run::<1>(text, b"")?;
            let Some(character) = characters(text).next() else { return Ok(()) };
            self.push(character)?;
            text = &text[character.len()..];
        }
    }

    /// Ends the row that starts at `row`.
    pub(super) fn end_row(&mut self, row: &str) -> Result<(), Fault> {
        let (found, expected) = (self.row_len() as u32, self.shape.cols);
        if self.shape.rows > 0 && found != expected {
            let others =
                if self.shape.rows == 1 { "row before it has" } else { "rows before it have" };
            let cells = if found == 1 { "cell" } else { "cells" };
            let cause = format!("this row has {found} {cells}, but the {others} {expected}");
            return Err(Fault::at(row, ReadErrorKind::Ragged, cause));
        }
        self.shape = Shape::new(self.shape.rows + 1, found);
        self.row_start = self.cells.len();
        self.check_limits(row)
    }

    pub(super) fn finish(self) -> Grid<T> {
        Grid::from_parts(self.shape, self.cells)
    }

    fn check_limits(&self, at: &str) -> Result<(), Fault> {
        let longest_side = self.row_len().max(self.shape.rows as usize);
        if self.cells.len() > self.max_cells || longest_side > Reader::MAX_SIDE as usize {
            return Err(too_large(at, self.max_cells));
        }
        Ok(())
    }
}

pub(super) fn too_large(at: &str, max_cells: usize) -> Fault {
    Fault::at(at, ReadErrorKind::TooLarge, past_limits(max_cells))
}

pub(super) fn past_limits(max_cells: usize) -> String {
    format!("the grid is past the limits of {max_cells} cells and {} to a side", Reader::MAX_SIDE)
}
