//! The part of the grid for which a flood has memory. It begins round the starts, and grows.

use alloc::vec::Vec;

use bytemuck::Zeroable;

use super::{BLOCK, WIDE};
use crate::grid::{Offset, Pos, Shape};
use crate::run::{OutOfMemory, try_zeros};

/// The border is never laid out, so a flood finds out there that it has left. It is one tile wide.
pub(super) const BORDER: u32 = 8;

/// A rectangle of whole blocks with a border, cut into squares of `SIDE` cells a side. Those have
/// *places*, row by row.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    /// The top left and the bottom right cell, apart from the border.
    pub(super) corners: [Pos; 2],
    /// The size with the border.
    size: Shape,
    /// 2⁶⁴ divided by the width and rounded up, which spares a division.
    reciprocal: u64,
}

/// The top left cell of the block that holds a cell.
pub(super) fn corner_of(Pos { row, col }: Pos) -> Pos {
    Pos::new(row - row % BLOCK as u32, col - col % WIDE as u32)
}

impl Region {
    /// The blocks that hold two corners, and those between.
    fn spanning(first: Pos, last: Pos) -> Self {
        let (first, last) = (
            corner_of(first),
            Pos::new(last.row | (BLOCK as u32 - 1), last.col | (WIDE as u32 - 1)),
        );
        let len = |first: u32, last: u32| (last - first).saturating_add(1 + 2 * BORDER);
        let size = Shape::new(len(first.row, last.row), len(first.col, last.col));
        Self { corners: [first, last], size, reciprocal: u64::MAX / u64::from(size.cols) + 1 }
    }

    pub(super) fn whole(grid: Shape) -> Self {
        Self::spanning(Pos::ORIGIN, grid.bottom_right().unwrap_or_default())
    }

    /// Three times as wide and high as the blocks of some cells. The largest steps are skipped, so
    /// that little is ever copied.
    pub(super) fn around(cells: impl IntoIterator<Item = Pos>, grid: Shape) -> Self {
        let (mut first, mut last) = (Pos::new(u32::MAX, u32::MAX), Pos::ORIGIN);
        for Pos { row, col } in cells {
            first = Pos::new(first.row.min(row), first.col.min(col));
            last = Pos::new(last.row.max(row), last.col.max(col));
        }
        let (reach, whole) = (first.chebyshev(last).max(BLOCK as u32), Self::whole(grid));
        let after = |at: u32, len: u32| at.saturating_add(reach).min(len - 1);
        let wider = Self::spanning(
            Pos::new(first.row.saturating_sub(reach), first.col.saturating_sub(reach)),
            Pos::new(after(last.row, grid.rows), after(last.col, grid.cols)),
        );
        if wider.cells() > whole.cells() / 16 { whole } else { wider }
    }

    pub(super) fn cells(self) -> usize {
        (self.size.rows as usize).saturating_mul(self.size.cols as usize)
    }

    /// Whether a cell is in the region, and not on its border.
    #[inline]
    pub(super) fn holds(self, Pos { row, col }: Pos) -> bool {
        let [first, last] = self.corners;
        (first.row..=last.row).contains(&row) && (first.col..=last.col).contains(&col)
    }

    /// The places in a row.
    #[inline]
    pub(super) fn width<const SIDE: u32>(self) -> usize {
        (self.size.cols / SIDE) as usize
    }

    /// What a move by whole squares adds to a place.
    #[inline]
    pub(super) fn stride<const SIDE: u32>(self, by: Offset) -> isize {
        by.rows as isize * self.width::<SIDE>() as isize + by.cols as isize
    }

    /// The place of the square that holds a cell of the region or of its border.
    #[inline]
    pub(super) fn place<const SIDE: u32>(self, pos: Pos) -> usize {
        let nth =
            |at: u32, first: u32| (at.wrapping_sub(first).wrapping_add(BORDER) / SIDE) as usize;
        nth(pos.row, self.corners[0].row) * self.width::<SIDE>() + nth(pos.col, self.corners[0].col)
    }

    /// The top left cell of a square.
    #[inline]
    pub(super) fn position<const SIDE: u32>(self, place: u32) -> Pos {
        let row = ((u128::from(place * SIDE) * u128::from(self.reciprocal)) >> 64) as u32;
        let (col, first) = (place * SIDE - row * self.size.cols, self.corners[0]);
        let at = |nth: u32, first: u32| first.wrapping_add(nth).wrapping_sub(BORDER);
        Pos::new(at(row * SIDE, first.row), at(col, first.col))
    }

    /// Moves values, if there are any yet, to a larger region, and gives the rest of that zeros. Each
    /// value stands for so many `rows` and `cols` of cells.
    pub(super) fn carry<T: Copy + Zeroable>(
        self,
        values: &mut Vec<T>,
        [rows, cols]: [u32; 2],
        to: Self,
    ) -> Result<(), OutOfMemory> {
        let mut moved = try_zeros(to.cells() / (rows * cols) as usize)?;
        if !values.is_empty() {
            let ([old, _], [new, _]) = (self.corners, to.corners);
            let [width, new_width, left] =
                [self.size.cols, to.size.cols, old.col - new.col].map(|len| (len / cols) as usize);
            let new_rows = moved.chunks_mut(new_width).skip(((old.row - new.row) / rows) as usize);
            new_rows
                .zip(values.chunks(width))
                .for_each(|(new, old)| new[left..][..width].copy_from_slice(old));
        }
        *values = moved;
        Ok(())
    }
}
