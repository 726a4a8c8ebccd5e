//! Applying a rule to a block of tiles, to find which steps are free and which cost 1.

use core::ops::Range;

use multiversion::multiversion;

use super::bitboard::{SIDE, WAYS};
use crate::grid::Pos;
use crate::grid::rule::{RUN, Rule, overlap, run_around};
use crate::model::weight::Weight;
use crate::run::edges::is_no_edge;

/// The tiles of one [`RUN`] of columns. For each way, each column has a byte with a bit for each
/// row, so eight bytes are a tile's bitboard.
#[derive(Default)]
pub(super) struct Block {
    pub(super) free: [[u8; RUN]; 8],
    pub(super) paid: [[u8; RUN]; 8],
}

/// False for an edge whose weight is neither 0 nor 1.
#[inline(always)]
pub(super) fn fits<W: Weight>(weight: &W) -> bool {
    matches!(weight.as_small_integer(), Some(0 | 1)) && weight.is_valid() || is_no_edge(weight)
}

/// Fills `block`, which has its top left cell at `origin`. Returns false if a weight does not fit.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn lay_out<R: Rule>(rule: &R, origin: Pos, block: &mut Block) -> bool {
    let mut all_fit = true;
    for &by in rule.moves() {
        let Some(way) = WAYS.iter().position(|&way| way == by.into()) else { return false };
        let [rows, sources] = rule.sources(by.into());
        let rows = overlap(&rows, &(origin.row..origin.row.saturating_add(SIDE)));
        let cols = overlap(&sources, &(origin.col..origin.col.saturating_add(RUN as u32)));
        if cols.is_empty() {
            continue;
        }
        let (first, len) = run_around(&cols, &sources);
        let (found, fit) = match len {
            RUN => sort_edges(rule, by, rows, (first, RUN)),
            _ => sort_edges(rule, by, rows, (first, len)),
        };
        all_fit &= fit;
        for (columns, found) in [&mut block.free[way], &mut block.paid[way]].into_iter().zip(&found)
        {
            if (first, cols.len()) == (origin.col, RUN) {
                merge(columns, found);
            } else {
                let found = &found[(cols.start - first) as usize..][..cols.len()];
                merge(&mut columns[(cols.start - origin.col) as usize..], found);
            }
        }
    }
    all_fit
}

/// The free and the paid edges of one move from `len` columns, and whether there are no others.
#[inline(always)]
fn sort_edges<R: Rule>(
    rule: &R,
    by: R::Move,
    rows: Range<u32>,
    (first, len): (u32, usize),
) -> ([[u8; RUN]; 2], bool) {
    let (mut free, mut paid, mut unfit) = ([0; RUN], [0; RUN], [false; RUN]);
    for row in rows {
        let bit = 1 << (row % SIDE);
        for (col, weight) in (0..RUN).zip(rule.along_row(Pos::new(row, first), len, by)) {
            let step = weight.as_ref().and_then(Weight::as_small_integer);
            free[col] |= if step == Some(0) { bit } else { 0 };
            paid[col] |= if step == Some(1) { bit } else { 0 };
            unfit[col] |= !weight.as_ref().is_none_or(fits);
        }
    }
    ([free, paid], unfit == [false; RUN])
}

/// Two moves may go the same way, so their edges add up.
#[inline(always)]
fn merge(columns: &mut [u8], found: &[u8]) {
    columns.iter_mut().zip(found).for_each(|(column, found)| *column |= found);
}
