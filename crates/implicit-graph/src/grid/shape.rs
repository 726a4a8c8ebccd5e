//! The size of a grid, and the moves that stay inside it.

use core::fmt;
use core::iter;
use core::ops::Range;

use super::{Offset, Pos};
use crate::model::Space;

/// The size of a grid. It is also the [`Space`] of the grid's positions, numbered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The height.
    pub rows: u32,
    /// The width.
    pub cols: u32,
}

impl Shape {
    /// The shape with `rows` rows of `cols` cells.
    #[inline]
    pub const fn new(rows: u32, cols: u32) -> Self {
        Self { rows, cols }
    }

    /// True if `pos` is inside.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// The last cell, or `None` if there are no cells.
    #[inline]
    pub fn bottom_right(self) -> Option<Pos> {
        Some(Pos::new(self.rows.checked_sub(1)?, self.cols.checked_sub(1)?))
    }

    /// Where a move leads, or `None` if that is outside. The move is a [`Dir`](super::Dir), a
    /// [`Dir8`](super::Dir8) or an [`Offset`].
    #[inline]
    pub fn step(self, pos: Pos, by: impl Into<Offset>) -> Option<Pos> {
        // In this form the sum is seen to be a constant step from `pos`, and an index with it needs no
        // second test. With `checked_add_signed`, eight ways in bulk take twice as long.
        let shift = |at: u32, by: i32, len: u32| {
            let to = at.wrapping_add_signed(by);
            ((to < len) & (i64::from(to) == i64::from(at) + i64::from(by))).then_some(to)
        };
        let by = by.into();
        Some(Pos::new(shift(pos.row, by.rows, self.rows)?, shift(pos.col, by.cols, self.cols)?))
    }

    /// The cell from which a move leads to `pos`.
    #[inline(always)]
    pub(crate) fn step_back(self, pos: Pos, by: Offset) -> Option<Pos> {
        let back = |at: u32, by: i32| u32::try_from(i64::from(at) - i64::from(by)).ok();
        let before = Pos::new(back(pos.row, by.rows)?, back(pos.col, by.cols)?);
        self.contains(before).then_some(before)
    }

    /// The rows and the columns from which a move stays inside.
    #[inline]
    pub(crate) fn sources(self, by: Offset) -> [Range<u32>; 2] {
        let within = |len: u32, by: i32| match by < 0 {
            true => by.unsigned_abs().min(len)..len,
            false => 0..len.saturating_sub(by.unsigned_abs()),
        };
        [within(self.rows, by.rows), within(self.cols, by.cols)]
    }

    /// The number of a position that is inside.
    #[inline(always)]
    pub(crate) fn number(self, pos: Pos) -> usize {
        (pos.row as usize).wrapping_mul(self.cols as usize).wrapping_add(pos.col as usize)
    }

    /// What a move that stays inside adds to a position's number.
    #[inline(always)]
    pub(crate) fn stride(self, by: Offset) -> isize {
        (by.rows as isize).wrapping_mul(self.cols as isize).wrapping_add(by.cols as isize)
    }

    /// Where a move leads if each edge joins the opposite one. With no cells, it stays at `pos`.
    #[inline]
    pub fn step_wrapping(self, pos: Pos, by: impl Into<Offset>) -> Pos {
        let shift = |at: u32, by: i32, len: u32| {
            (i64::from(at) + i64::from(by)).checked_rem_euclid(i64::from(len)).map(|to| to as u32)
        };
        let by = by.into();
        let to = shift(pos.row, by.rows, self.rows).zip(shift(pos.col, by.cols, self.cols));
        to.map_or(pos, |(row, col)| Pos::new(row, col))
    }

    /// The positions that repeating a move passes, from the one after `pos` up to the edge.
    #[inline]
    pub fn ray(self, pos: Pos, by: impl Into<Offset>) -> impl Iterator<Item = Pos> + Clone {
        let (mut at, by) = (pos, by.into());
        iter::from_fn(move || {
            at = self.step(at, by)?;
            Some(at)
        })
    }

    /// The positions at most `radius` four-way steps from `center`, itself included, row by row.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// assert_eq!(Shape::new(9, 9).within(Pos::new(4, 4), 2).count(), 13);
    /// assert_eq!(Shape::new(9, 9).within(Pos::ORIGIN, 2).count(), 6);
    /// ```
    #[inline]
    pub fn within(self, center: Pos, radius: u32) -> impl Iterator<Item = Pos> + Clone {
        let span = |middle: u32, reach: u32, len: u32| {
            middle.saturating_sub(reach)..middle.saturating_add(reach).saturating_add(1).min(len)
        };
        span(center.row, radius, self.rows).flat_map(move |row| {
            let reach = radius - row.abs_diff(center.row);
            span(center.col, reach, self.cols).map(move |col| Pos { row, col })
        })
    }

    /// Every position, row by row from the top.
    #[inline]
    pub fn by_rows(self) -> impl Iterator<Item = Pos> + Clone {
        pairs(self.rows, self.cols).map(|(row, col)| Pos { row, col })
    }

    /// Every position, column by column from the left.
    #[inline]
    pub fn by_columns(self) -> impl Iterator<Item = Pos> + Clone {
        pairs(self.cols, self.rows).map(|(col, row)| Pos { row, col })
    }
}

/// The product of two ranges from 0. A general product costs the DP a tenth of its time.
#[inline]
fn pairs(outer_len: u32, inner_len: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
    let (mut outer, mut inner) = (0..if inner_len == 0 { 0 } else { outer_len }, inner_len);
    let mut current = 0;
    iter::from_fn(move || {
        if inner == inner_len {
            (current, inner) = (outer.next()?, 0);
        }
        inner += 1;
        Some((current, inner - 1))
    })
}

impl Space<Pos> for Shape {
    const IS_ONE_TO_ONE: bool = true;

    #[inline]
    fn node_count(&self) -> Option<usize> {
        (self.rows as usize).checked_mul(self.cols as usize)
    }

    #[inline]
    fn index_of(&self, &pos: &Pos) -> Option<usize> {
        self.contains(pos).then_some(self.number(pos))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}
