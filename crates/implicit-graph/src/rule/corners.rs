//! Whether a diagonal step may brush past a wall.
#![expect(unnameable_types)]

use crate::grid::Offset;

/// `()` lets it, and a closure says which cells are walls.
pub trait Corners<T> {
    /// If this is false, nothing is compiled for corners.
    const ARE_GUARDED: bool;

    fn is_wall(&self, cell: &T) -> bool;
}

impl<T> Corners<T> for () {
    const ARE_GUARDED: bool = false;

    #[inline(always)]
    fn is_wall(&self, _: &T) -> bool {
        false
    }
}

impl<T, F: Fn(&T) -> bool> Corners<T> for F {
    const ARE_GUARDED: bool = true;

    #[inline(always)]
    fn is_wall(&self, cell: &T) -> bool {
        self(cell)
    }
}

/// The numbers of the two cells beside a step between these, if that is a guarded diagonal.
#[inline(always)]
pub(super) fn beside<T, C: Corners<T>>([from, to]: [usize; 2], by: Offset) -> Option<[usize; 2]> {
    let is_diagonal = matches!((by.rows, by.cols), (-1 | 1, -1 | 1));
    let sideways = by.cols as isize;
    (C::ARE_GUARDED && is_diagonal)
        .then(|| [from.wrapping_add_signed(sideways), to.wrapping_add_signed(-sideways)])
}

/// Whether a step between the cells with these numbers cuts a corner that it may not.
#[inline(always)]
pub(super) fn is_cut<T, C: Corners<T>>(
    corners: &C,
    cells: &[T],
    ends: [usize; 2],
    by: Offset,
) -> bool {
    beside::<T, C>(ends, by)
        .is_some_and(|[a, b]| corners.is_wall(&cells[a]) || corners.is_wall(&cells[b]))
}
