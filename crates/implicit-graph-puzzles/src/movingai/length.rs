//! Exact lengths as plain integers, which unlike `Octile` can be multiplied and shifted.

use implicit_graph::grid::Pos;

/// The last convergent of √2 that fits `i32`. For fewer than `STRAIGHT` diagonal steps, which is
/// more than a map has cells, sums of the two compare exactly as the true lengths do.
const CONVERGENT: (u64, u64) = {
    let (mut straight, mut diagonal) = (1, 1);
    while 2 * straight + diagonal <= i32::MAX as u64 {
        (straight, diagonal) = (straight + diagonal, 2 * straight + diagonal);
    }
    (straight, diagonal)
};
pub(super) const STRAIGHT: u64 = CONVERGENT.0;
pub(super) const DIAGONAL: u64 = CONVERGENT.1;

/// The length between two cells with nothing in the way.
#[inline]
pub(super) fn unobstructed(from: Pos, to: Pos) -> u64 {
    let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    u64::from(rows.max(cols)) * STRAIGHT + u64::from(rows.min(cols)) * (DIAGONAL - STRAIGHT)
}
