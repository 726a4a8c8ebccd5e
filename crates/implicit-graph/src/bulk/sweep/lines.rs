//! The costs of a sweep.

use alloc::vec::Vec;
use core::iter::repeat_n;
use core::ops::Range;

use super::plan::Plan;
use crate::bulk::{MAX_COST, UNREACHED};
use crate::grid::Pos;
use crate::model::NO_EDGE;
use crate::run::{OutOfMemory, try_collect, try_push};

/// A line that moves can have reached.
pub(super) struct Line {
    pub(super) costs: Vec<i32>,
    /// The lanes outside which all is unreached.
    pub(super) span: Range<usize>,
}

impl Line {
    pub(super) fn new(lanes: u32) -> Result<Self, OutOfMemory> {
        Ok(Self { costs: try_collect(repeat_n(UNREACHED, lanes as usize))?, span: 0..0 })
    }

    pub(super) fn clear(&mut self) {
        self.costs[core::mem::take(&mut self.span)].fill(UNREACHED);
    }

    /// The costs of `len` lanes, to be lowered.
    pub(super) fn open(&mut self, first: usize, len: usize) -> &mut [i32] {
        let start = if self.span.is_empty() { first } else { self.span.start.min(first) };
        self.span = start..self.span.end.max(first + len);
        &mut self.costs[first..][..len]
    }

    /// Relaxes a move within the line, cell after cell: `weights[i]` leads from lane `first + i` to
    /// the lane that lies `by` further on. If a sum wraps, the sweep gives up before it uses that.
    pub(super) fn relax_sideways(&mut self, first: usize, weights: &[i16], by: isize) {
        let (stride, len) = (by.unsigned_abs(), weights.len());
        let (from, to) = if by < 0 { (stride, 0) } else { (0, stride) };
        let (costs, turn) =
            (self.open(first - from, len + stride), |nth| if by < 0 { len - 1 - nth } else { nth });
        for chain in 0..stride.min(len) {
            let mut cost = i64::from(costs[turn(chain) + from]);
            for nth in (chain..len).step_by(stride).map(turn) {
                let weight =
                    if weights[nth] == NO_EDGE { u32::MAX.into() } else { i64::from(weights[nth]) };
                cost = (cost + weight).min(costs[nth + to].into());
                costs[nth + to] = cost as i32;
            }
        }
    }

    /// Makes the costs final, and those above `bound` unreached. It returns how many are then within
    /// `limit`, and how many there were in all.
    pub(super) fn settle(&mut self, bound: i32, limit: i32) -> [u32; 2] {
        let costs = &mut self.costs[self.span.clone()];
        let counts = cut(costs, bound, limit.min(bound));
        let first = costs.iter().position(|&cost| cost != UNREACHED);
        let ends = first.zip(costs.iter().rposition(|&cost| cost != UNREACHED));
        self.span =
            ends.map_or(0..0, |(first, last)| self.span.start + first..self.span.start + last + 1);
        counts
    }

    /// The cells that are within the limit. All are written to `room`, and only those are kept,
    /// which saves a branch that could not be predicted.
    pub(super) fn list<'a>(
        &self,
        room: &'a mut [Pos],
        limit: i32,
        cell: impl Fn(usize) -> Pos,
    ) -> &'a [Pos] {
        let mut len = 0;
        for (lane, &cost) in self.span.clone().zip(&self.costs[self.span.clone()]) {
            (room[len], len) = (cell(lane), len + usize::from(cost <= limit));
        }
        &room[..len]
    }
}

/// This also undoes any negative weight that was added to [`UNREACHED`].
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn cut(costs: &mut [i32], bound: i32, limit: i32) -> [u32; 2] {
    let [mut within, mut all] = [0; 2];
    for cost in costs {
        (within, all) = (within + u32::from(*cost <= limit), all + u32::from(*cost <= MAX_COST));
        *cost = if *cost <= bound { *cost } else { UNREACHED };
    }
    [within, all]
}

/// The vector minimum, which is the whole of the dynamic programme.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn lower(targets: &mut [i32], costs: &[i32], weights: &[i16]) {
    for ((target, &cost), &weight) in targets.iter_mut().zip(costs).zip(weights) {
        let offer = if weight == NO_EDGE { UNREACHED } else { cost + i32::from(weight) };
        *target = offer.min(*target);
    }
}

/// Where the costs of the settled lines lie, with their spans laid end to end.
pub(crate) struct Lines {
    pub(super) plan: Plan,
    pub(super) first: u32,
    /// From that line on: its span, and the place of the first cost.
    pub(super) spans: Vec<(Range<usize>, usize)>,
}

impl Lines {
    pub(super) fn keep(&mut self, line: &Line, costs: &mut Vec<i32>) -> Result<(), OutOfMemory> {
        try_push(&mut self.spans, (line.span.clone(), costs.len()))?;
        costs.try_reserve(line.span.len())?;
        costs.extend_from_slice(&line.costs[line.span.clone()]);
        Ok(())
    }

    #[inline]
    pub(crate) fn place(&self, pos: Pos) -> Option<usize> {
        let (line, lane) = self.plan.spot(pos);
        let (span, first) = self.spans.get(line.checked_sub(self.first)? as usize)?;
        span.contains(&lane).then(|| first + lane - span.start)
    }
}
