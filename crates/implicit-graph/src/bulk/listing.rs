//! Listing a map's cells, cheapest first. That takes longer than finding their costs, so it waits
//! until someone asks.

use alloc::vec;
use alloc::vec::Vec;

use crate::grid::Pos;

/// What is known of some costs before they are listed.
pub(super) struct Spread {
    /// Two costs between which all lie.
    pub(super) range: [f64; 2],
    pub(super) are_whole: bool,
    /// How many of the cheapest are wanted.
    pub(super) wanted: usize,
}

type Visit<'a> = &'a mut dyn FnMut(Pos, f64);

/// Deals the cells that `each` gives into buckets by cost. Whole costs in a small range are then in
/// order already.
pub(super) fn by_cost(spread: Spread, each: &dyn Fn(Visit<'_>)) -> Vec<Pos> {
    let Spread { range: [least, greatest], are_whole, wanted } = spread;
    let is_exact = are_whole && greatest - least <= 2.0 * wanted as f64;
    let last = if is_exact { (greatest - least) as usize } else { wanted / 16 };
    let scale = if is_exact { 1.0 } else { last as f64 / (greatest - least) };
    let bucket = |cost: f64| (((cost - least) * scale) as u32 as usize).min(last);
    let mut ends = vec![0; last + 2];
    each(&mut |_, cost| ends[bucket(cost) + 1] += 1);
    (0..=last).for_each(|nth| ends[nth + 1] += ends[nth]);
    let mut sorted = vec![(Pos::ORIGIN, 0.0); ends[last + 1]];
    each(&mut |pos, cost| {
        let end = &mut ends[bucket(cost)];
        (sorted[*end], *end) = ((pos, cost), *end + 1);
    });
    let mut start = 0;
    for &end in ends.iter().filter(|_| !is_exact) {
        sorted[start..end].sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        start = end;
    }
    sorted.into_iter().take(wanted).map(|(pos, _)| pos).collect()
}
