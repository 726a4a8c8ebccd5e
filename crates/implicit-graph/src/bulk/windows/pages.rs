//! Where each window's costs lie. A window gets a page when it is first reached, so a short query
//! takes little memory and time, however large the grid.

use alloc::vec::Vec;

use crate::bulk::blocks::BLOCK;
use crate::bulk::listing::Costed;
use crate::grid::{Pos, Shape};
use crate::run::allocation::{OutOfMemory, try_push, try_zeros};

/// From one window's first row to the next's. The two share a row.
const PITCH: u32 = BLOCK as u32 - 1;

/// A window is known by its row and column among the windows.
#[derive(Default)]
pub(crate) struct Pages {
    shape: Shape,
    /// The columns of a window, which are 8 or 16.
    width: u32,
    pub(super) windows: Shape,
    /// By window, row by row: its page plus one, or 0.
    table: Vec<u32>,
    /// By page.
    owners: Vec<Pos>,
}

impl Pages {
    pub(super) fn reset(&mut self, shape: Shape, width: usize) -> Result<(), OutOfMemory> {
        for window in self.owners.drain(..) {
            self.table[self.windows.number(window)] = 0;
        }
        let count = |len: u32, pitch: u32| len.saturating_sub(1).div_ceil(pitch).max(1);
        (self.shape, self.width) = (shape, width as u32);
        self.windows = Shape::new(count(shape.rows, PITCH), count(shape.cols, self.width - 1));
        if self.table.len() < self.count() {
            self.table = try_zeros(self.count())?;
        }
        Ok(())
    }

    pub(super) fn count(&self) -> usize {
        self.windows.rows as usize * self.windows.cols as usize
    }

    /// How many pages to add to storage that has room for `capacity`, so that the last one fits.
    /// It skips the largest steps, so that the old storage is small beside the new.
    pub(super) fn growth(&self, capacity: usize) -> usize {
        let (used, wanted) = (self.owners.len() - 1, 4 * capacity.max(1));
        match used < capacity {
            true => 0,
            false => (if wanted > self.count() / 8 { self.count() } else { wanted }) - used,
        }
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

    pub(super) fn window(&self, page: usize) -> Pos {
        self.owners[page]
    }

    /// The top left cell of a page's window.
    pub(super) fn corner(&self, page: usize) -> Pos {
        Pos::new(self.owners[page].row * PITCH, self.owners[page].col * (self.width - 1))
    }

    /// The last window that holds a cell of the grid, and the cell's row and column in it.
    #[inline]
    fn home(&self, Pos { row, col }: Pos) -> (Pos, [usize; 2]) {
        // Dividing by a constant takes no division.
        let across = if self.width == 8 { col / 7 } else { col / 15 };
        let window =
            Pos::new((row / PITCH).min(self.windows.rows - 1), across.min(self.windows.cols - 1));
        (
            window,
            [(row - window.row * PITCH) as usize, (col - window.col * (self.width - 1)) as usize],
        )
    }

    /// Each window that holds a cell of the grid, with the cell's row and column in it.
    pub(super) fn windows_holding(
        &self,
        pos: Pos,
    ) -> impl Iterator<Item = (Pos, [usize; 2])> + use<> {
        let ((home, [row, col]), width) = (self.home(pos), self.width as usize);
        let along = |window: u32, at: usize, last: usize| {
            [Some((window, at)), (at == 0 && window > 0).then(|| (window - 1, last))]
        };
        let (rows, cols) = (along(home.row, row, BLOCK - 1), along(home.col, col, width - 1));
        (0..4).filter_map(move |nth| {
            let (row, col) = rows[nth / 2].zip(cols[nth % 2])?;
            Some((Pos::new(row.0, col.0), [row.1, col.1]))
        })
    }

    /// Where a cell's cost lies, with all pages laid end to end, unless its window has none.
    #[inline]
    pub(crate) fn place(&self, pos: Pos) -> Option<usize> {
        let (window, [row, col]) = self.shape.contains(pos).then(|| self.home(pos))?;
        let page = (self.table[self.windows.number(window)] as usize).checked_sub(1)?;
        Some((page * BLOCK + row) * self.width as usize + col)
    }
}

/// Fills a slice with the costs from some [place](Pages::place) on, and with infinity where there is none.
pub(crate) type ReadCosts<'a> = &'a dyn Fn(usize, &mut [f64]);

pub(crate) struct PagedCosts<'a>(pub(crate) &'a Pages, pub(crate) ReadCosts<'a>);

impl Costed for PagedCosts<'_> {
    fn each(&self, mut visit: impl FnMut(Pos, f64)) {
        let Self(pages, read) = self;
        let (width, costs) = (pages.width as usize, &mut [0.0; BLOCK * BLOCK]);
        for (page, window) in pages.owners.iter().enumerate() {
            read(page * BLOCK * width, &mut costs[..BLOCK * width]);
            // A shared row or column belongs to the later window.
            let rows = BLOCK - usize::from(window.row + 1 < pages.windows.rows);
            let cols = width - usize::from(window.col + 1 < pages.windows.cols);
            let Pos { row: top, col: left } = pages.corner(page);
            for row in 0..rows {
                for (col, &cost) in costs[row * width..][..cols].iter().enumerate() {
                    if cost < f64::INFINITY {
                        visit(Pos::new(top + row as u32, left + col as u32), cost);
                    }
                }
            }
        }
    }
}
