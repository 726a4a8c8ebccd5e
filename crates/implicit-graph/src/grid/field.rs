//! The costs that the windows leave behind, as a map reads them.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use once_cell::race::OnceBox;

use super::Pos;
use super::windows::{Pages, Windows};
use crate::model::own::{Field, Scratch};
use crate::model::sealed::Internal;
use crate::model::weight::Weight;

/// The part of a [`Field`] that only a grid understands.
#[derive(Default)]
struct Layout {
    pages: Pages,
    /// How many cells have a cost, and two costs between which all of those lie.
    reached: usize,
    range: [f64; 2],
    /// The cells, cheapest first. Sorting them takes longer than finding their costs, so it waits
    /// until a map is listed.
    listed: OnceBox<Vec<(Pos, f64)>>,
}

/// Moves the costs from `windows` to `field`, unless memory runs out.
pub(super) fn fill<W: Weight>(field: &mut Field<W>, windows: &mut Windows) -> Option<()> {
    field.costs = windows.sheets.take(windows.base)?;
    field.len = windows.within_limit;
    describe(&mut field.layout, windows);
    Some(())
}

fn describe(layout: &mut Scratch, windows: &mut Windows) {
    let layout: &mut Layout = layout.get();
    // The windows get the last field's table of pages, so that no query has to make a new one.
    core::mem::swap(&mut layout.pages, &mut windows.pages);
    (layout.range, layout.reached) =
        (windows.costs.map(|cost| windows.base + cost), windows.reached);
    layout.listed = OnceBox::new();
}

/// The cost of a cell that has been reached. If it is beyond the limit, it may not be the least.
#[inline]
pub(super) fn cost<W: Weight>(field: &Field<W>, pos: Pos) -> Option<&W> {
    let place = field.layout.peek::<Layout>()?.pages.place(pos)?;
    field.costs.get(place).filter(|&cost| *cost != W::cast(f64::INFINITY, Internal))
}

/// The cells that have been reached, with their costs, cheapest first.
pub(super) fn cells<W: Weight>(field: &Field<W>) -> &[(Pos, f64)] {
    let Some(layout) = field.layout.peek::<Layout>() else { return &[] };
    let none = W::cast(f64::INFINITY, Internal);
    let read = |first: usize, costs: &mut [f64]| {
        for (value, cost) in costs.iter_mut().zip(&field.costs[first..]) {
            *value = cost.approximate().filter(|_| *cost != none).unwrap_or(f64::INFINITY);
        }
    };
    layout.listed.get_or_init(|| Box::new(by_cost(layout, W::KIND.is_integer(), &read)))
}

/// Deals the cells into buckets by cost. Whole costs in a small range are then in order already.
fn by_cost(layout: &Layout, are_whole: bool, read: &dyn Fn(usize, &mut [f64])) -> Vec<(Pos, f64)> {
    let ([least, greatest], len) = (layout.range, layout.reached);
    let is_exact = are_whole && greatest - least <= len as f64;
    let last = if is_exact { (greatest - least) as usize } else { len / 16 };
    let scale = if is_exact { 1.0 } else { last as f64 / (greatest - least) };
    let bucket = |cost: f64| (((cost - least) * scale) as u32 as usize).min(last);
    let mut ends = vec![0; last + 2];
    layout.pages.each_cost(read, |_, cost| ends[bucket(cost) + 1] += 1);
    (0..=last).for_each(|nth| ends[nth + 1] += ends[nth]);
    let mut sorted = vec![(Pos::ORIGIN, 0.0); len];
    layout.pages.each_cost(read, |pos, cost| {
        let end = &mut ends[bucket(cost)];
        (sorted[*end], *end) = ((pos, cost), *end + 1);
    });
    let mut start = 0;
    for &end in ends.iter().filter(|_| !is_exact) {
        sorted[start..end].sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        start = end;
    }
    sorted
}
