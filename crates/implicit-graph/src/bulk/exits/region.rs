//! The part of the grid for which the search has memory. It begins round the starts and grows as the
//! search does, so a short query takes little memory and time, however large the grid.

use alloc::vec::Vec;

use bytemuck::Zeroable;

use crate::bulk::blocks::BLOCK;
use crate::bulk::levels::corner_of;
use crate::grid::{Offset, Pos, Shape};
use crate::run::allocation::{OutOfMemory, try_zeros};

/// A rectangle of whole blocks. Its cells have *places*, row by row. So has a border of one cell,
/// which is never laid out, and so the search needs no test of bounds to find that it has left.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    corner: Pos,
    /// The bottom right cell.
    last: Pos,
}

impl Region {
    /// The blocks that hold two corners, and those between.
    fn spanning(first: Pos, last: Pos) -> Self {
        let rest = BLOCK as u32 - 1;
        Self { corner: corner_of(first), last: Pos::new(last.row | rest, last.col | rest) }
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

    /// Five times as wide and high. The largest steps are skipped, so that little is ever copied.
    pub(super) fn widened(self, grid: Shape) -> Self {
        let (Self { corner, last }, whole) = (self, Self::whole(grid));
        let reach = corner.chebyshev(last).saturating_mul(2);
        let after = |at: u32, most: u32| at.saturating_add(reach).min(most);
        let wider = Self::spanning(
            Pos::new(corner.row.saturating_sub(reach), corner.col.saturating_sub(reach)),
            Pos::new(after(last.row, whole.last.row), after(last.col, whole.last.col)),
        );
        if wider.len() > whole.len() / 16 { whole } else { wider }
    }

    /// The places in a row.
    #[inline]
    pub(super) fn width(self) -> usize {
        (self.last.col - self.corner.col) as usize + 3
    }

    pub(super) fn len(self) -> usize {
        self.width().saturating_mul((self.last.row - self.corner.row) as usize + 3)
    }

    #[inline]
    pub(super) fn contains(self, Pos { row, col }: Pos) -> bool {
        let Self { corner, last } = self;
        (corner.row..=last.row).contains(&row) && (corner.col..=last.col).contains(&col)
    }

    /// The place of a cell of the region or of its border.
    #[inline]
    pub(super) fn place(self, pos: Pos) -> usize {
        let from = |at: u32, first: u32| at.wrapping_add(1).wrapping_sub(first) as usize;
        from(pos.row, self.corner.row) * self.width() + from(pos.col, self.corner.col)
    }

    #[inline]
    pub(super) fn position(self, place: u32) -> Pos {
        let (width, from) =
            (self.width() as u32, |first: u32, at: u32| (first + at).wrapping_sub(1));
        Pos::new(from(self.corner.row, place / width), from(self.corner.col, place % width))
    }

    /// What a move adds to a place.
    #[inline]
    pub(super) fn stride(self, by: Offset) -> isize {
        by.rows as isize * self.width() as isize + by.cols as isize
    }

    pub(super) fn zeros<T: Zeroable>(self) -> Result<Vec<T>, OutOfMemory> {
        try_zeros(self.len())
    }

    /// Values for each place of this region, at their places in a larger one.
    pub(super) fn moved<T: Copy + Zeroable>(
        self,
        values: &[T],
        to: Self,
    ) -> Result<Vec<T>, OutOfMemory> {
        let mut moved = to.zeros()?;
        let rows = moved[to.place(self.position(0))..].chunks_mut(to.width());
        for (row, values) in rows.zip(values.chunks(self.width())) {
            row[..values.len()].copy_from_slice(values);
        }
        Ok(moved)
    }
}
