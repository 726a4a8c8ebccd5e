//! Exact lengths as plain integers, which unlike `Octile` can be multiplied and shifted.

use implicit_graph::grid::Pos;

// Their ratio is so close to √2 that, for fewer than STRAIGHT diagonal steps, the sums compare
// exactly as the true lengths do. A map has fewer cells than that.
pub(super) const STRAIGHT: u64 = 1_311_738_121;
pub(super) const DIAGONAL: u64 = 1_855_077_841;

/// The length between two cells with nothing in the way.
#[inline]
pub(super) fn unobstructed(from: Pos, to: Pos) -> u64 {
    let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    u64::from(rows.max(cols)) * STRAIGHT + u64::from(rows.min(cols)) * (DIAGONAL - STRAIGHT)
}
