//! The part of the grid for which the search has memory. It begins round the starts, and grows.

use alloc::vec::Vec;

use bytemuck::Zeroable;

use crate::bulk::blocks::{BLOCK, WIDE};
use crate::bulk::levels::corner_of;
use crate::grid::{Offset, Pos, Shape};
use crate::run::allocation::{OutOfMemory, try_zeros};

/// A rectangle of whole blocks. Its cells have *places*, row by row. So has a border, of one row and
/// of a block's width. That is never laid out, so the search finds out there that it has left.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    corner: Pos,
    /// The bottom right cell.
    last: Pos,
    /// The places in a row, and 2⁶⁴ divided by that and rounded up, which spares a division.
    width: usize,
    reciprocal: u64,
}

impl Region {
    /// The blocks that hold two corners, and those between.
    fn spanning(first: Pos, last: Pos) -> Self {
        let (corner, last) = (
            corner_of(first),
            Pos::new(last.row | (BLOCK as u32 - 1), last.col | (WIDE as u32 - 1)),
        );
        // With an odd number of blocks, the cells of a column fall in different sets of the cache.
        let width = (((last.col - corner.col) as usize / WIDE + 3) | 1).saturating_mul(WIDE);
        Self { corner, last, width, reciprocal: u64::MAX / width as u64 + 1 }
    }

    pub(super) fn whole(grid: Shape) -> Self {
        Self::spanning(Pos::ORIGIN, grid.bottom_right().unwrap_or_default())
    }

    pub(super) fn around(cells: impl Iterator<Item = Pos>, grid: Shape) -> Self {
        let (mut first, mut last) = (Pos::new(u32::MAX, u32::MAX), Pos::ORIGIN);
        for Pos { row, col } in cells {
            first = Pos::new(first.row.min(row), first.col.min(col));
            last = Pos::new(last.row.max(row), last.col.max(col));
        }
        Self::spanning(first, last).widened(grid)
    }

    /// Three times as wide and high. The largest steps are skipped, so that little is ever copied.
    pub(super) fn widened(self, grid: Shape) -> Self {
        let (Self { corner, last, .. }, whole) = (self, Self::whole(grid));
        let reach = corner.chebyshev(last);
        let after = |at: u32, most: u32| at.saturating_add(reach).min(most);
        let wider = Self::spanning(
            Pos::new(corner.row.saturating_sub(reach), corner.col.saturating_sub(reach)),
            Pos::new(after(last.row, whole.last.row), after(last.col, whole.last.col)),
        );
        if wider.len() > whole.len() / 16 { whole } else { wider }
    }

    #[inline]
    pub(super) fn width(self) -> usize {
        self.width
    }

    /// There is a spare row at the end, so that a whole row's worth of places follows every cell.
    pub(super) fn len(self) -> usize {
        self.width.saturating_mul((self.last.row - self.corner.row) as usize + 4)
    }

    /// The place of a cell, if it is in the region.
    #[inline]
    pub(super) fn find(self, pos @ Pos { row, col }: Pos) -> Option<usize> {
        let Self { corner, last, .. } = self;
        let is_inside =
            (corner.row..=last.row).contains(&row) && (corner.col..=last.col).contains(&col);
        is_inside.then(|| self.place(pos))
    }

    /// The place of a cell of the region or of its border.
    #[inline]
    pub(super) fn place(self, pos: Pos) -> usize {
        let row = pos.row.wrapping_sub(self.corner.row).wrapping_add(1);
        let col = pos.col.wrapping_sub(self.corner.col).wrapping_add(WIDE as u32);
        row as usize * self.width + col as usize
    }

    #[inline]
    pub(super) fn position(self, place: u32) -> Pos {
        let row = ((u128::from(place) * u128::from(self.reciprocal)) >> 64) as u32;
        let col = (place - row * self.width as u32).wrapping_sub(WIDE as u32);
        Pos::new(
            self.corner.row.wrapping_add(row).wrapping_sub(1),
            self.corner.col.wrapping_add(col),
        )
    }

    /// What a move adds to a place.
    #[inline]
    pub(super) fn stride(self, by: Offset) -> isize {
        by.rows as isize * self.width as isize + by.cols as isize
    }

    /// Moves values to a larger region, and gives the rest of that zeros. Each stands for `RUN` places.
    pub(super) fn moved<const RUN: usize, T: Copy + Zeroable>(
        self,
        values: &[T],
        to: Self,
    ) -> Result<Vec<T>, OutOfMemory> {
        let mut moved = try_zeros(to.len() / RUN)?;
        if !values.is_empty() {
            let used = (self.last.col - self.corner.col) as usize + 1 + 2 * WIDE;
            let rows = moved[to.place(self.position(0)) / RUN..].chunks_mut(to.width / RUN);
            for (row, values) in
                rows.zip(values[..values.len() - self.width / RUN].chunks(self.width / RUN))
            {
                row[..used / RUN].copy_from_slice(&values[..used / RUN]);
            }
        }
        Ok(moved)
    }
}
