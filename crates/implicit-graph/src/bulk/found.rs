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
    pub(super) listed: OnceBox<Vec<(Pos, usize)>>,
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

/// Gives the cost at a place, if there is one.
type Read<'a> = &'a dyn Fn(usize) -> Option<f64>;

impl Found {
    /// A map's cells with their places, cheapest first. The sheet has `len` costs.
    pub(super) fn listed(&self, len: usize, are_whole: bool, cost: Read<'_>) -> &[(Pos, usize)] {
        self.listed.get_or_init(|| {
            let (level, levels) = (|level| Some(level as f64), [0.0, len as f64]);
            Box::new(match &self.places {
                Places::Levels(flood) => self.by_cost(flood.cells(), level, levels, true),
                Places::Pages(pages) => self.by_cost(pages.cells(), cost, pages.range, are_whole),
                Places::Lines(_) => Vec::new(),
            })
        })
    }

    /// Cells are dealt into buckets by cost, and whole costs in a small range are then in order already.
    fn by_cost(
        &self,
        cells: impl Iterator<Item = (Pos, usize)> + Clone,
        cost: impl Fn(usize) -> Option<f64>,
        [least, greatest]: [f64; 2],
        are_whole: bool,
    ) -> Vec<(Pos, usize)> {
        let is_exact = are_whole && greatest - least <= 2.0 * self.settled as f64;
        let last = if is_exact { (greatest - least) as usize } else { self.settled / 16 };
        let scale = if is_exact { 1.0 } else { last as f64 / (greatest - least) };
        let bucket = |cost: f64| (((cost - least) * scale) as u32 as usize).min(last);
        let cells = cells.filter_map(|cell| Some((cell, bucket(cost(cell.1)?))));
        let mut ends = vec![0; last + 2];
        cells.clone().for_each(|(_, bucket)| ends[bucket + 1] += 1);
        (0..=last).for_each(|nth| ends[nth + 1] += ends[nth]);
        let mut sorted = vec![(Pos::ORIGIN, 0); ends[last + 1]];
        cells.for_each(|(cell, bucket)| {
            (sorted[ends[bucket]], ends[bucket]) = (cell, ends[bucket] + 1)
        });
        let (mut start, mut keyed) = (0, Vec::new());
        for &end in ends.iter().filter(|_| !is_exact) {
            let bucket = &mut sorted[core::mem::replace(&mut start, end)..end];
            keyed.extend(bucket.iter().filter_map(|&cell| Some((cost(cell.1)?, cell))));
            keyed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            keyed.drain(..).zip(bucket).for_each(|((_, cell), slot)| *slot = cell);
        }
        sorted.truncate(self.settled);
        sorted
    }
}
