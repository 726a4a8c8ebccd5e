//! Where each window's costs lie. A window gets a page when it is first reached, so a short query
//! takes little memory and time, however large the grid.

use alloc::vec::Vec;

use crate::bulk::BLOCK;
use crate::grid::{Pos, Shape};
use crate::run::{OutOfMemory, try_push, try_zeros};

/// From one window's first row to the next's. The two share a row.
const PITCH: u32 = BLOCK as u32 - 1;

/// A window is known by its row and column among the windows.
pub(crate) struct Pages {
    /// The columns of a window, which are 8 or 16.
    width: u32,
    pub(super) windows: Shape,
    /// By window, row by row: its page plus one, or 0.
    table: Vec<u32>,
    /// By page, its window.
    pub(super) owners: Vec<Pos>,
    /// The least and the greatest cost on any page.
    pub(crate) range: [f64; 2],
}

impl Pages {
    pub(super) fn new(grid: Shape, width: u32, range: [f64; 2]) -> Result<Self, OutOfMemory> {
        let windows = Shape::new(grid.rows.div_ceil(PITCH), grid.cols.div_ceil(width - 1));
        let table = try_zeros(windows.rows as usize * windows.cols as usize)?;
        Ok(Self { width, windows, table, owners: Vec::new(), range })
    }

    pub(super) fn count(&self) -> usize {
        self.table.len()
    }

    /// The window's page, which is the next if it has none yet.
    pub(super) fn page_for(&mut self, window: Pos) -> Result<usize, OutOfMemory> {
        let entry = &mut self.table[self.windows.number(window)];
        if *entry == 0 {
            try_push(&mut self.owners, window)?;
            *entry = self.owners.len() as u32;
        }
        Ok(*entry as usize - 1)
    }

    /// The top left cell of a window.
    #[inline]
    pub(super) fn corner(&self, window: Pos) -> Pos {
        Pos::new(window.row * PITCH, window.col * (self.width - 1))
    }

    /// The last window that holds a cell.
    #[inline]
    pub(super) fn home(&self, Pos { row, col }: Pos) -> Pos {
        // Dividing by a constant takes no division.
        Pos::new(row / PITCH, if self.width == 8 { col / 7 } else { col / 15 })
    }

    /// Where a cell's cost lies, with all pages laid end to end, unless its home has none.
    #[inline]
    pub(crate) fn place(&self, pos: Pos) -> Option<usize> {
        let window = Some(self.home(pos)).filter(|&window| self.windows.contains(window))?;
        let page = (self.table[self.windows.number(window)] as usize).checked_sub(1)?;
        let Pos { row, col } = self.corner(window);
        Some(
            (page * BLOCK + (pos.row - row) as usize) * self.width as usize
                + (pos.col - col) as usize,
        )
    }

    /// Each cell whose home has a page, with its place. Those off the grid have no cost.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Pos, usize)> + Clone {
        let rows = (0..self.owners.len() * BLOCK).filter(|row| row % BLOCK < PITCH as usize);
        rows.flat_map(move |nth| {
            let Pos { row, col } = self.corner(self.owners[nth / BLOCK]);
            let (row, first) = (row.wrapping_add((nth % BLOCK) as u32), nth * self.width as usize);
            (0..self.width - 1)
                .map(move |lane| (Pos::new(row, col.wrapping_add(lane)), first + lane as usize))
        })
    }
}
