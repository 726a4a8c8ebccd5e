//! The only part of reading that depends on the type of the cells. The rest hands them over as
//! text, through `dyn`, and so is compiled once and not again for each type.

use alloc::vec::Vec;

/// Where cells go, in the order of the text.
pub(super) trait Sink {
    /// Adds the cell that `text` spells, and says whether it spells one.
    fn push(&mut self, text: &str) -> bool;

    /// Remembers the cell that a one-byte `text` spells, and says whether it spells one.
    fn learn(&mut self, text: &str) -> bool;

    /// Adds a cell for each byte of `run`, which holds only bytes that were learnt.
    fn push_run(&mut self, run: &[u8]);

    fn swap(&mut self, first: usize, second: usize);

    fn clear(&mut self);
}

pub(super) struct Cells<T, F> {
    pub(super) cells: Vec<T>,
    from_cell: F,
    /// The cell that each learnt byte spells. Other bytes have any cell, which spares a check.
    by_byte: Vec<T>,
}

impl<T, F> Cells<T, F> {
    pub(super) fn new(from_cell: F) -> Self {
        Self { cells: Vec::new(), from_cell, by_byte: Vec::new() }
    }
}

impl<T: Clone, F: Fn(&str) -> Option<T>> Sink for Cells<T, F> {
    fn push(&mut self, text: &str) -> bool {
        let Some(cell) = (self.from_cell)(text) else { return false };
        self.cells.push(cell);
        true
    }

    fn learn(&mut self, text: &str) -> bool {
        let Some(cell) = (self.from_cell)(text) else { return false };
        while self.by_byte.len() < 256 {
            self.by_byte.push(cell.clone());
        }
        self.by_byte[usize::from(text.as_bytes()[0])] = cell;
        true
    }

    fn push_run(&mut self, run: &[u8]) {
        if let Some(by_byte) = self.by_byte.first_chunk::<256>() {
            self.cells.extend(run.iter().map(|&byte| by_byte[usize::from(byte)].clone()));
        }
    }

    fn swap(&mut self, first: usize, second: usize) {
        self.cells.swap(first, second);
    }

    fn clear(&mut self) {
        self.cells.clear();
    }
}
