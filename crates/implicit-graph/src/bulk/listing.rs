//! Listing a map's cells, cheapest first. That takes longer than finding their costs, so it waits
//! until someone asks.

use alloc::vec;
use alloc::vec::Vec;

use crate::grid::Pos;

/// The cells of a map, each with its cost or its level, in any order.
pub(super) trait Costed {
    fn each(&self, visit: impl FnMut(Pos, f64));
}

/// The `wanted` cheapest cells, with their costs. They are dealt into buckets by cost, and whole costs in a small range
/// are then in order already.
pub(super) fn by_cost(
    cells: &impl Costed,
    [least, greatest]: [f64; 2],
    are_whole: bool,
    wanted: usize,
) -> Vec<(Pos, f64)> {
    let is_exact = are_whole && greatest - least <= 2.0 * wanted as f64;
    let last = if is_exact { (greatest - least) as usize } else { wanted / 16 };
    let scale = if is_exact { 1.0 } else { last as f64 / (greatest - least) };
    let bucket = |cost: f64| (((cost - least) * scale) as u32 as usize).min(last);
    let mut ends = vec![0; last + 2];
    cells.each(|_, cost| ends[bucket(cost) + 1] += 1);
    (0..=last).for_each(|nth| ends[nth + 1] += ends[nth]);
    let mut sorted = vec![(Pos::ORIGIN, 0.0); ends[last + 1]];
    cells.each(|pos, cost| {
        let end = &mut ends[bucket(cost)];
        (sorted[*end], *end) = ((pos, cost), *end + 1);
    });
    let mut start = 0;
    for &end in ends.iter().filter(|_| !is_exact) {
        sorted[start..end].sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        start = end;
    }
    sorted.truncate(wanted);
    sorted
}
