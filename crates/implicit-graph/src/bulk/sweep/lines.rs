//! The costs of a sweep.

use alloc::vec::Vec;
use core::ops::Range;

use super::plan::Spot;
use crate::model::weight::NO_EDGE;
use crate::run::allocation::{OutOfMemory, try_fill, try_push};

/// No cost may be further from zero than this.
pub(super) const MAX_COST: i32 = 1 << 29;
/// With any weight added, this neither overflows nor comes down to a real cost.
const UNREACHED: i32 = 2 * MAX_COST;

/// The lines that moves can have reached so far, as a ring.
#[derive(Default)]
pub(super) struct Ahead {
    lanes: usize,
    costs: Vec<i32>,
    /// For each line, the lanes outside which all is unreached.
    spans: Vec<Range<u32>>,
}

impl Ahead {
    /// Forgets the last query. No move may add more than `reach` lines.
    pub(super) fn reset(&mut self, lanes: usize, reach: usize) -> Result<(), OutOfMemory> {
        self.lanes = lanes;
        try_fill(&mut self.costs, lanes * reach, UNREACHED)?;
        try_fill(&mut self.spans, reach, 0..0)
    }

    /// The costs of `len` cells of a line, to be lowered.
    #[inline]
    pub(super) fn open(&mut self, Spot { line, lane }: Spot, len: usize) -> &mut [i32] {
        let (place, end) = (line as usize % self.spans.len(), lane + len as u32);
        let span = &mut self.spans[place];
        *span = if span.start == span.end {
            lane..end
        } else {
            span.start.min(lane)..span.end.max(end)
        };
        &mut self.costs[place * self.lanes + lane as usize..][..len]
    }

    /// The lanes outside which a line is unreached.
    pub(super) fn span(&self, line: u32) -> Range<u32> {
        self.spans[line as usize % self.spans.len()].clone()
    }

    /// Relaxes a move within a line, cell after cell: `weights[i]` leads from `i` lanes after `from`
    /// to the lane that lies `by` further on.
    pub(super) fn relax_sideways(&mut self, from: Spot, weights: &[i16], by: i64) {
        let stride = by.unsigned_abs() as usize;
        let lane = if by < 0 { from.lane - stride as u32 } else { from.lane };
        let costs = self.open(Spot { lane, ..from }, weights.len() + stride);
        let mut relax = |source: usize, target: usize, weight: i16| {
            if costs[source] <= MAX_COST && weight != NO_EDGE {
                // If this wraps, the check that follows makes the sweep give up.
                costs[target] = costs[target].min(costs[source].wrapping_add(weight.into()));
            }
        };
        let edges = weights.iter().enumerate();
        match by < 0 {
            true => edges.rev().for_each(|(nth, &weight)| relax(nth + stride, nth, weight)),
            false => edges.for_each(|(nth, &weight)| relax(nth, nth + stride, weight)),
        }
    }
}

/// The last line that was settled, or all if they will be read again.
#[derive(Default)]
pub(super) struct Settled {
    costs: Vec<i32>,
    /// For each line: its first reached cell, and the place of the costs from there on.
    lines: Vec<(Spot, Range<usize>)>,
}

impl Settled {
    pub(super) fn clear(&mut self) {
        self.costs.clear();
        self.lines.clear();
    }

    /// Makes a line's costs final. Those above `bound` count as unreached, and it says if there were any.
    pub(super) fn take(
        &mut self,
        ahead: &mut Ahead,
        line: u32,
        bound: i32,
    ) -> Result<bool, OutOfMemory> {
        let place = line as usize % ahead.spans.len();
        let span = core::mem::take(&mut ahead.spans[place]);
        let costs = &mut ahead.costs[place * ahead.lanes + span.start as usize..][..span.len()];
        let is_cut = bound < MAX_COST && count_within(costs, bound) < count_within(costs, MAX_COST);
        let first = costs.iter().position(|&cost| cost <= bound).unwrap_or(0);
        let end = costs.iter().rposition(|&cost| cost <= bound).map_or(0, |last| last + 1);
        let start = self.costs.len();
        self.costs.try_reserve(end - first)?;
        copy_costs(&costs[first..end], bound, &mut self.costs);
        costs.fill(UNREACHED);
        let first = Spot { line, lane: span.start + first as u32 };
        try_push(&mut self.lines, (first, start..self.costs.len()))?;
        Ok(is_cut)
    }

    /// The first reached lane of the line that was settled last, and the costs from there on.
    #[inline]
    pub(super) fn last(&self) -> (u32, &[i32]) {
        self.lines
            .last()
            .map_or((0, &[]), |(first, place)| (first.lane, &self.costs[place.clone()]))
    }

    /// The cost of a cell, if it was reached and its line is still here.
    pub(super) fn cost(&self, Spot { line, lane }: Spot) -> Option<i32> {
        let (first, place) =
            self.lines.get(line.checked_sub(self.lines.first()?.0.line)? as usize)?;
        let cost = *self.costs[place.clone()].get(lane.checked_sub(first.lane)? as usize)?;
        (cost != UNREACHED).then_some(cost)
    }
}

/// The vector minimum, which is the whole of the dynamic programme.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn lower(targets: &mut [i32], costs: &[i32], weights: &[i16]) {
    for ((target, &cost), &weight) in targets.iter_mut().zip(costs).zip(weights) {
        let offer = if weight == NO_EDGE { UNREACHED } else { cost + i32::from(weight) };
        *target = offer.min(*target);
    }
}

/// Copies costs, and undoes any negative weight that was added to [`UNREACHED`].
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn copy_costs(costs: &[i32], bound: i32, settled: &mut Vec<i32>) {
    let start = settled.len();
    settled.resize(start + costs.len(), 0);
    for (copy, &cost) in settled[start..].iter_mut().zip(costs) {
        *copy = if cost <= bound { cost } else { UNREACHED };
    }
}

#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn count_within(costs: &[i32], bound: i32) -> usize {
    let mut count = 0_u32;
    for &cost in costs {
        count += u32::from(cost <= bound);
    }
    count as usize
}
