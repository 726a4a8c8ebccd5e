//! Collecting cells into rows of one length, within the limits.

use alloc::{format, string::ToString, vec::Vec};
use core::{array, iter};

use super::ReadError;
use super::ReadErrorKind::{BadCell, Ragged};
use super::error::Spot;
use super::number::Marks;
use super::setup::{BLOCK, Setup};
use super::size::SizeLine;
use crate::grid::{Grid, Shape};

pub(super) struct Builder<'a, T> {
    pub(super) setup: Setup<'a>,
    pub(super) marks: Marks,
    pub(super) size: Option<SizeLine>,
    /// Where the grid starts, and the row that is being read.
    pub(super) start: Spot,
    pub(super) row: Spot,
    /// A place that later text may show to be a fault.
    pub(super) suspect: Spot,
    from_cell: &'a dyn Fn(&str) -> Option<T>,
    /// The cell that each byte spells alone. Punctuation is left out, so that a run ends at it.
    by_byte: [Option<T>; 256],
    /// The cell to pad with, and the length of each row without it.
    padding: Option<(T, Vec<u32>)>,
    has_numbers: bool,
    keeps_cells: bool,
    cells: Vec<T>,
    shape: Shape,
    row_start: usize,
}

impl<'a, T: Clone> Builder<'a, T> {
    pub(super) fn new(
        setup: Setup<'a>,
        from_cell: &'a dyn Fn(&str) -> Option<T>,
        keeps_cells: bool,
    ) -> Result<Self, ReadError> {
        let by_byte = array::from_fn(|byte| {
            let byte = [byte as u8];
            let is_plain = byte[0].is_ascii_graphic() && !br#",;|/"'()[]{}"#.contains(&byte[0]);
            str::from_utf8(&byte).ok().filter(|_| is_plain).and_then(from_cell)
        });
        let padding = setup.reader.pad.map(|pad| {
            let cause = || format!("the padding {pad:?} is not {}", setup.expected);
            let cell =
                from_cell(&pad.to_string()).ok_or_else(|| BadCell.at(Spot::Nowhere, cause()));
            Ok((cell?, Vec::new()))
        });
        Ok(Self {
            setup,
            size: None,
            start: Spot::Nowhere,
            row: Spot::Nowhere,
            suspect: Spot::Nowhere,
            from_cell,
            by_byte,
            padding: padding.transpose()?,
            marks: Marks::default(),
            has_numbers: setup.is_cell("1,0") && !setup.is_cell("1,1,1"),
            keeps_cells,
            cells: Vec::new(),
            shape: Shape::default(),
            row_start: 0,
        })
    }

    pub(super) fn row_len(&self) -> usize {
        self.cells.len() - self.row_start
    }

    /// Adds the cell that `text` spells. `at` is where it is written, perhaps with quotes.
    #[inline]
    pub(super) fn push(&mut self, text: &str, at: &str) -> Result<(), ReadError> {
        self.cells.push((self.from_cell)(text).ok_or_else(|| self.setup.bad_cell(text, at))?);
        if self.has_numbers {
            self.marks.see(text, at);
        }
        self.setup.check_size(1, self.row_len() as u64, self.row)
    }

    /// The fast path: takes one-byte cells for as long as each is followed by `separator`, and
    /// returns the text after them.
    #[inline]
    pub(super) fn push_run<'t, const STRIDE: usize>(
        &mut self,
        text: &'t str,
        separator: &[u8],
    ) -> &'t str {
        let (chunks, _) = text.as_bytes()[..text.len().min(BLOCK)].as_chunks::<STRIDE>();
        let cell_in = |chunk: &[u8; STRIDE]| self.by_byte[usize::from(chunk[0])].as_ref();
        let is_regular =
            |chunk: &&[u8; STRIDE]| chunk[1..] == *separator && cell_in(chunk).is_some();
        let run = &chunks[..chunks.iter().take_while(is_regular).count()];
        if let Some(first) = run.first().and_then(cell_in) {
            // Knowing the length beforehand spares a capacity check for each cell.
            self.cells.extend(run.iter().map(|chunk| cell_in(chunk).unwrap_or(first).clone()));
        }
        &text[run.len() * STRIDE..]
    }

    /// The fast path for longer cells: takes whole numbers for as long as each is followed by
    /// `separator`, and returns the text after them.
    pub(super) fn push_numbers<'t>(&mut self, mut text: &'t str, separator: &str) -> &'t str {
        let end = text.len().saturating_sub(BLOCK);
        while text.len() > end
            && let Some(len @ 1..) = text.bytes().position(|byte| !byte.is_ascii_digit())
            && let Some(rest) =
                separator.chars().try_fold(&text[len..], |rest, c| rest.strip_prefix(c))
            && let Some(cell) = (self.from_cell)(&text[..len])
        {
            self.cells.push(cell);
            text = rest;
        }
        text
    }

    pub(super) fn end_row(&mut self) -> Result<(), ReadError> {
        let (found, Shape { rows, cols }) = (self.row_len() as u64, self.shape);
        if let Some((_, lengths)) = &mut self.padding {
            lengths.push(found as u32);
        } else if rows > 0 && found != u64::from(cols) {
            let others = if rows == 1 { "row before it has" } else { "rows before it have" };
            let cells = if found == 1 { "cell" } else { "cells" };
            let cause = format!("this row has {found} {cells}, but the {others} {cols}");
            return Err(Ragged.at(self.row, cause + "; mend it, or use the pad option"));
        }
        self.setup.check_size(u64::from(rows) + 1, found.max(cols.into()), self.row)?;
        self.shape = Shape::new(rows + 1, cols.max(found as u32));
        self.cells.truncate(if self.keeps_cells { usize::MAX } else { 0 });
        self.row_start = self.cells.len();
        Ok(())
    }

    /// Turns each address that is kept into a line and a column, before `text` is let go.
    pub(super) fn pin_spots(&mut self, text: &str, origin: Spot) {
        let mut notes = self.setup.notes.borrow_mut();
        (notes.iter_mut().map(|note| &mut note.spot))
            .chain(&mut self.marks.doubts)
            .chain(self.size.as_mut().map(|size| &mut size.spot))
            .chain([&mut self.start, &mut self.row, &mut self.suspect])
            .for_each(|spot| spot.pin(text, origin));
    }

    /// Checks what only the whole grid shows.
    pub(super) fn finish(&self) -> Result<(), ReadError> {
        self.marks.check(self.setup, u64::from(self.shape.rows) * u64::from(self.shape.cols))?;
        self.size.map_or(Ok(()), |size| size.check(self.setup, self.shape))
    }

    pub(super) fn into_grid(self) -> Grid<T> {
        let Self { mut cells, shape, .. } = self;
        if let Some((pad, lengths)) = self.padding {
            let mut given = core::mem::take(&mut cells).into_iter();
            for len in lengths {
                cells.extend(given.by_ref().take(len as usize));
                cells.extend(iter::repeat_n(pad.clone(), (shape.cols - len) as usize));
            }
        }
        Grid::from_parts(shape, cells)
    }
}
