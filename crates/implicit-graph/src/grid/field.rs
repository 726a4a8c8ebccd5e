//! The costs that the windows leave behind, as a map reads them.

use alloc::boxed::Box;
use alloc::vec::Vec;

use once_cell::race::OnceBox;

use super::Pos;
use super::windows::{Pages, Windows};
use crate::model::own::Field;
use crate::model::sealed::Internal;
use crate::model::weight::Weight;

/// The part of a [`Field`] that only a grid understands.
#[derive(Default)]
struct Layout {
    pages: Pages,
    /// The cells, cheapest first. Sorting them takes longer than finding their costs, so it waits
    /// until a map is listed.
    listed: OnceBox<Vec<Pos>>,
}

/// Moves the costs from `windows` to `field`, unless memory runs out.
pub(super) fn fill<W: Weight>(field: &mut Field<W>, windows: &mut Windows) -> Option<()> {
    field.costs = windows.sheets.take(windows.base)?;
    field.len = windows.within_limit;
    trade_pages(&mut field.layout, &mut windows.pages);
    Some(())
}

/// The windows get the last field's table of pages, so that no query has to make a new one.
fn trade_pages(layout: &mut crate::model::own::Scratch, pages: &mut Pages) {
    let layout: &mut Layout = layout.get();
    core::mem::swap(&mut layout.pages, pages);
    layout.listed = OnceBox::new();
}

/// The cost of a cell that has been reached. If it is beyond the limit, it may not be the least.
#[inline]
pub(super) fn cost<W: Weight>(field: &Field<W>, pos: Pos) -> Option<&W> {
    let place = field.layout.peek::<Layout>()?.pages.place(pos)?;
    field.costs.get(place).filter(|&cost| *cost != W::cast(f64::INFINITY, Internal))
}

/// The cells that have been reached, cheapest first.
pub(super) fn cells<W: Weight>(field: &Field<W>) -> &[Pos] {
    let Some(layout) = field.layout.peek::<Layout>() else { return &[] };
    let none = W::cast(f64::INFINITY, Internal);
    let cost_at =
        |place: usize| Some(&field.costs[place]).filter(|&cost| *cost != none)?.approximate();
    layout.listed.get_or_init(|| Box::new(by_cost(&layout.pages, &cost_at)))
}

fn by_cost(pages: &Pages, cost_at: &dyn Fn(usize) -> Option<f64>) -> Vec<Pos> {
    let (mut cells, mut least, mut greatest) = (Vec::new(), f64::INFINITY, f64::NEG_INFINITY);
    pages.each_cell(&mut |pos, place| {
        if let Some(cost) = cost_at(place) {
            (least, greatest) = (least.min(cost), greatest.max(cost));
            cells.push((cost, pos));
        }
    });
    // One pass deals the cells into buckets by cost. Small integers are then in order already.
    let count = (cells.len() / 16).max(1);
    let scale = ((count - 1) as f64 / (greatest - least)).min(f64::MAX);
    let bucket = |cost: f64| (((cost - least) * scale) as usize).min(count - 1);
    let mut ends = alloc::vec![0; count + 1];
    cells.iter().for_each(|&(cost, _)| ends[bucket(cost) + 1] += 1);
    (0..count).for_each(|nth| ends[nth + 1] += ends[nth]);
    let mut sorted = alloc::vec![(0.0, Pos::ORIGIN); cells.len()];
    for cell in cells {
        let end = &mut ends[bucket(cell.0)];
        (sorted[*end], *end) = (cell, *end + 1);
    }
    let mut start = 0;
    for &end in &ends[..count] {
        sorted[start..end].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        start = end;
    }
    let mut cells: Vec<_> = sorted.into_iter().map(|(_, pos)| pos).collect();
    cells.shrink_to_fit();
    cells
}
