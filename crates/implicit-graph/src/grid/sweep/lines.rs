//! The costs of a sweep.

use alloc::vec::Vec;
use core::ops::Range;

use crate::model::allocation::{OutOfMemory, try_fill, try_push};
use crate::model::weight::NO_EDGE;

/// No cost may be further from zero than this.
pub(super) const MAX_COST: i32 = 1 << 29;
/// With any weight added, this neither overflows nor comes down to a real cost.
pub(super) const UNREACHED: i32 = 2 * MAX_COST;

#[derive(Default)]
pub(super) struct Lines {
    lanes: usize,
    /// The lines that moves can have reached so far, as a ring.
    ahead: Vec<i32>,
    /// For each of those, the lanes outside which all is unreached.
    spans: Vec<Range<u32>>,
    /// The costs of the last line that was settled, or of all if routes are wanted.
    settled: Vec<i32>,
    /// For each of those lines: which it is, its first lane, and the place of its costs.
    places: Vec<(u32, u32, Range<usize>)>,
    keeps_all: bool,
}

impl Lines {
    /// Forgets the last query. No move may add more than `reach` lines.
    pub(super) fn reset(
        &mut self,
        lanes: u32,
        reach: u32,
        keeps_all: bool,
    ) -> Result<(), OutOfMemory> {
        try_fill(&mut self.ahead, lanes as usize * reach as usize, UNREACHED)?;
        try_fill(&mut self.spans, reach as usize, 0..0)?;
        self.settled.clear();
        self.places.clear();
        (self.lanes, self.keeps_all) = (lanes as usize, keeps_all);
        Ok(())
    }

    /// The costs of some lanes of a line that is still to be settled, to be lowered.
    #[inline]
    fn open<'a>(
        (ahead, spans): (&'a mut [i32], &mut [Range<u32>]),
        (width, line): (usize, u32),
        lanes: Range<u32>,
    ) -> &'a mut [i32] {
        let place = line as usize % spans.len();
        let span = &mut spans[place];
        *span = match span.start == span.end {
            true => lanes.clone(),
            false => span.start.min(lanes.start)..span.end.max(lanes.end),
        };
        &mut ahead[place * width + lanes.start as usize..][..lanes.len()]
    }

    /// Offers a cost to a cell of the line that is to be settled next.
    pub(super) fn offer(&mut self, line: u32, lane: u32, cost: i32) {
        let known =
            Self::open((&mut self.ahead, &mut self.spans), (self.lanes, line), lane..lane + 1);
        known[0] = known[0].min(cost);
    }

    /// The lanes outside which the line that is to be settled next is unreached.
    pub(super) fn span(&self, line: u32) -> Range<u32> {
        self.spans[line as usize % self.spans.len()].clone()
    }

    /// Relaxes a move within that line, cell after cell: `weights[i]` leads from `from + i` to the
    /// lane that lies `by` further on.
    pub(super) fn relax_sideways(&mut self, (line, from): (u32, u32), weights: &[i16], by: i64) {
        let (stride, len) = (by.unsigned_abs() as usize, weights.len());
        let first = if by < 0 { from - stride as u32 } else { from };
        let lanes = first..first + (len + stride) as u32;
        let costs = Self::open((&mut self.ahead, &mut self.spans), (self.lanes, line), lanes);
        let mut relax = |source: usize, target: usize, weight: i16| {
            if costs[source] <= MAX_COST && weight != NO_EDGE {
                costs[target] = costs[target].min(costs[source] + i32::from(weight));
            }
        };
        let edges = weights.iter().enumerate();
        match by < 0 {
            true => edges.rev().for_each(|(nth, &weight)| relax(nth + stride, nth, weight)),
            false => edges.for_each(|(nth, &weight)| relax(nth, nth + stride, weight)),
        }
    }

    /// Makes a line's costs final.
    pub(super) fn settle(&mut self, line: u32) -> Result<(), OutOfMemory> {
        if !self.keeps_all {
            self.settled.clear();
            self.places.clear();
        }
        let place = line as usize % self.spans.len();
        let span = core::mem::take(&mut self.spans[place]);
        let costs = &mut self.ahead[place * self.lanes + span.start as usize..][..span.len()];
        let first = costs.iter().position(|&cost| cost <= MAX_COST).unwrap_or(0);
        let end = costs.iter().rposition(|&cost| cost <= MAX_COST).map_or(0, |last| last + 1);
        let start = self.settled.len();
        self.settled.try_reserve(end - first)?;
        copy_costs(&costs[first..end], &mut self.settled);
        costs.fill(UNREACHED);
        try_push(&mut self.places, (line, span.start + first as u32, start..self.settled.len()))
    }

    /// The first reached lane of the line that was settled last, and the costs from there on.
    #[inline]
    pub(super) fn last(&self) -> (u32, &[i32]) {
        self.places
            .last()
            .map_or((0, &[]), |(_, first, place)| (*first, &self.settled[place.clone()]))
    }

    /// Relaxes one move from the last line: `weights[i]` leads from `from + i` to `to + i`.
    pub(super) fn relax(&mut self, from: u32, weights: &[i16], (line, to): (u32, u32)) {
        let Some((_, first, place)) = self.places.last() else { return };
        let costs = &self.settled[place.start + (from - first) as usize..];
        let lanes = to..to + weights.len() as u32;
        lower(
            Self::open((&mut self.ahead, &mut self.spans), (self.lanes, line), lanes),
            costs,
            weights,
        );
    }

    /// The cost of a settled cell, if it was reached. All lines must have been kept.
    pub(super) fn cost(&self, (line, lane): (u32, u32)) -> Option<i32> {
        let (_, first, place) =
            self.places.get(line.checked_sub(self.places.first()?.0)? as usize)?;
        let cost = *self.settled[place.clone()].get(lane.checked_sub(*first)? as usize)?;
        (cost != UNREACHED).then_some(cost)
    }
}

/// The vector minimum, which is the whole of the dynamic programme.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn lower(targets: &mut [i32], costs: &[i32], weights: &[i16]) {
    for ((target, &cost), &weight) in targets.iter_mut().zip(costs).zip(weights) {
        let offer = if weight == NO_EDGE { UNREACHED } else { cost + i32::from(weight) };
        *target = offer.min(*target);
    }
}

/// Copies costs, and undoes any negative weight that was added to [`UNREACHED`].
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn copy_costs(costs: &[i32], settled: &mut Vec<i32>) {
    let start = settled.len();
    settled.resize(start + costs.len(), 0);
    for (copy, &cost) in settled[start..].iter_mut().zip(costs) {
        *copy = if cost <= MAX_COST { cost } else { UNREACHED };
    }
}
