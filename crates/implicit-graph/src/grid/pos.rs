//! Positions, and the distances between them.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::Offset;
use crate::model::Octile;

/// The place of a cell. Positions are ordered by row, and then by column.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pos {
    /// Counted from 0 at the top.
    pub row: u32,
    /// Counted from 0 at the left.
    pub col: u32,
}

impl Pos {
    /// The top left cell.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The position at `row` and `col`.
    #[inline]
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The move from here to `other`, or `None` if they are further apart than an `i32` holds.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// assert_eq!(Pos::new(4, 1).offset_to(Pos::new(2, 2)), Some(Offset::new(-2, 1)));
    /// ```
    #[inline]
    pub fn offset_to(self, other: Self) -> Option<Offset> {
        let part = |from: u32, to: u32| i32::try_from(i64::from(to) - i64::from(from)).ok();
        Some(Offset::new(part(self.row, other.row)?, part(self.col, other.col)?))
    }

    /// Where a move leads. A coordinate that leaves its range wraps.
    #[inline(always)]
    pub(crate) fn after(self, by: Offset) -> Self {
        Self::new(self.row.wrapping_add_signed(by.rows), self.col.wrapping_add_signed(by.cols))
    }

    /// The fewest four-way steps to `other` on an open grid. It stops at `u32::MAX`.
    #[inline]
    pub const fn manhattan(self, other: Self) -> u32 {
        self.row.abs_diff(other.row).saturating_add(self.col.abs_diff(other.col))
    }

    /// The fewest eight-way steps to `other` on an open grid.
    #[inline]
    pub fn chebyshev(self, other: Self) -> u32 {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }

    /// The length of the shortest eight-way route to `other` on an open grid, where a diagonal
    /// costs √2. It stops at the greatest length that fits.
    #[inline]
    pub fn octile(self, other: Self) -> Octile {
        let (rows, cols) = (self.row.abs_diff(other.row), self.col.abs_diff(other.col));
        Octile::saturating(rows.abs_diff(cols), rows.min(cols))
    }
}

impl Hash for Pos {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.row) << 32 | u64::from(self.col));
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "(row {}, col {})", self.row, self.col)
    }
}

impl fmt::Debug for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
