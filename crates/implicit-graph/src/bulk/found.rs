//! What an engine leaves behind, beside the costs on the sheet.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use once_cell::race::OnceBox;

use super::levels::Levels;
use super::sweep::Lines;
use super::windows::Pages;
use crate::grid::Pos;

pub(super) struct Found {
    pub(super) places: Places,
    pub(super) settled: usize,
    /// Listing a map's cells takes longer than finding their costs, so it waits until someone asks.
    pub(super) listed: OnceBox<Vec<(Pos, f64)>>,
}

/// Where on the sheet each cell's cost lies.
pub(super) enum Places {
    Levels(Levels),
    Pages(Pages),
    Lines(Lines),
}

impl Places {
    #[inline(always)]
    pub(super) fn of(&self, pos: Pos) -> Option<usize> {
        match self {
            Self::Levels(levels) => levels.kept(pos),
            Self::Pages(pages) => pages.place(pos),
            Self::Lines(lines) => lines.place(pos),
        }
    }
}

impl Found {
    /// A map's cells with their levels or costs, cheapest first. `cost` reads a place of the sheet.
    pub(super) fn listed(
        &self,
        cost: impl Fn(usize) -> Option<f64>,
        are_whole: bool,
    ) -> &[(Pos, f64)] {
        self.listed.get_or_init(|| {
            Box::new(match &self.places {
                Places::Levels(levels) => {
                    self.by_cost(levels.cells(), [0.0, levels.last.into()], true)
                }
                Places::Pages(pages) => {
                    let cells = pages.cells().filter_map(|(pos, place)| Some((pos, cost(place)?)));
                    self.by_cost(cells, pages.range, are_whole)
                }
                Places::Lines(_) => Vec::new(),
            })
        })
    }

    /// Cells are dealt into buckets by cost, and whole costs in a small range are then in order already.
    fn by_cost(
        &self,
        cells: impl Iterator<Item = (Pos, f64)> + Clone,
        [least, greatest]: [f64; 2],
        are_whole: bool,
    ) -> Vec<(Pos, f64)> {
        let is_exact = are_whole && greatest - least <= 2.0 * self.settled as f64;
        let last = if is_exact { (greatest - least) as usize } else { self.settled / 16 };
        let scale = if is_exact { 1.0 } else { last as f64 / (greatest - least) };
        let bucket = |cost: f64| (((cost - least) * scale) as u32 as usize).min(last);
        let mut ends = vec![0; last + 2];
        cells.clone().for_each(|(_, cost)| ends[bucket(cost) + 1] += 1);
        (0..=last).for_each(|nth| ends[nth + 1] += ends[nth]);
        let mut sorted = vec![(Pos::ORIGIN, 0.0); ends[last + 1]];
        cells.for_each(|cell| {
            let end = &mut ends[bucket(cell.1)];
            (sorted[*end], *end) = (cell, *end + 1);
        });
        if !is_exact {
            sort_buckets(&mut sorted, &ends);
        }
        sorted.truncate(self.settled);
        sorted
    }
}

/// This is not generic, so that a user's program compiles no sort.
fn sort_buckets(cells: &mut [(Pos, f64)], ends: &[usize]) {
    for (&start, &end) in [0].iter().chain(ends).zip(ends) {
        cells[start..end].sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
    }
}
