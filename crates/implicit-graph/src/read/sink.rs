//! The only part of reading that depends on the type of the cells. The rest hands them over as
//! text, through `dyn`, and so is compiled once and not again for each type.

use alloc::{vec, vec::Vec};
use core::mem;

use super::cell::FromCell;

/// Where cells go, in the order of the text. Each `push` says whether it could add its cells.
pub(super) trait Sink {
    fn push(&mut self, text: &str) -> bool;

    /// Adds a cell for each byte, or adds none.
    fn push_bytes(&mut self, run: &[u8]) -> bool;

    fn push_no_data(&mut self) -> bool;

    fn reserve(&mut self, cells: usize);

    /// Fills out rows of these `lengths` with the cell that `symbol` spells.
    fn pad(&mut self, lengths: &[u32], cols: u32, symbol: &str);

    /// Two symbols that have both spelt a maze's floor, if no cell has been a wall.
    fn rival_floors(&self) -> Option<[char; 2]>;
}

pub(super) struct Cells<T, F> {
    cells: Vec<T>,
    from_cell: F,
    /// The cell that each byte so far has spelt. Other bytes have any cell, which spares a branch.
    by_byte: Vec<T>,
    is_new: [bool; 256],
    floors: Vec<char>,
}

impl<T: FromCell, F: Fn(&str) -> Option<T>> Cells<T, F> {
    pub(super) fn new(from_cell: F) -> Self {
        Self { cells: vec![], from_cell, by_byte: vec![], is_new: [true; 256], floors: vec![] }
    }

    pub(super) fn into_vec(mut self) -> Vec<T> {
        self.cells.shrink_to_fit();
        self.cells
    }

    #[inline]
    fn parse(&mut self, text: &str) -> Option<T> {
        let cell = (self.from_cell)(text)?;
        if cell.is_blank() && self.floors.len() < 2 {
            self.floors.extend(text.parse().ok().filter(|floor| !self.floors.contains(floor)));
        }
        Some(cell)
    }

    fn learn(&mut self, byte: u8) -> Option<()> {
        let cell = self.parse(str::from_utf8(&[byte]).ok()?)?;
        self.by_byte.resize(256, cell.clone());
        (self.by_byte[usize::from(byte)], self.is_new[usize::from(byte)]) = (cell, false);
        Some(())
    }
}

impl<T: FromCell, F: Fn(&str) -> Option<T>> Sink for Cells<T, F> {
    fn push(&mut self, text: &str) -> bool {
        self.parse(text).map(|cell| self.cells.push(cell)).is_some()
    }

    fn push_bytes(&mut self, run: &[u8]) -> bool {
        let has_new = run.iter().fold(false, |any, &byte| any | self.is_new[usize::from(byte)]);
        let is_cell = |&byte: &u8| !self.is_new[usize::from(byte)] || self.learn(byte).is_some();
        if has_new && !run.iter().all(is_cell) {
            return false;
        }
        if let Some(by_byte) = self.by_byte.first_chunk::<256>() {
            self.cells.extend(run.iter().map(|&byte| by_byte[usize::from(byte)].clone()));
        }
        true
    }

    fn push_no_data(&mut self) -> bool {
        T::NO_DATA.map(|cell| self.cells.push(cell)).is_some()
    }

    fn reserve(&mut self, cells: usize) {
        // It is only a guess, so failing is no fault.
        let _ = self.cells.try_reserve_exact(cells);
    }

    fn pad(&mut self, lengths: &[u32], cols: u32, symbol: &str) {
        let (mut given, padding) =
            (mem::take(&mut self.cells).into_iter(), (self.from_cell)(symbol));
        for &len in lengths {
            self.cells.extend(given.by_ref().take(len as usize));
            self.cells.extend((len..cols).filter_map(|_| padding.clone()));
        }
    }

    fn rival_floors(&self) -> Option<[char; 2]> {
        self.floors.first_chunk().copied().filter(|_| !self.cells.iter().any(T::is_wall))
    }
}
