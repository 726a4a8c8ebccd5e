//! Showing the cells that a sweep has reached to the query, and keeping the cheapest goal.

use multiversion::multiversion;

use super::lines::{MAX_COST, UNREACHED};
use super::plan::Plan;
use crate::grid::Pos;
use crate::model::graph::Internal;
use crate::model::weight::Weight;

pub(super) struct Goals {
    limit: i32,
    pub(super) best: Option<(Pos, i32)>,
    /// Whether a cell that was reached lies beyond the limit.
    pub(super) is_limited: bool,
    pub(super) visited: usize,
}

impl Goals {
    /// The weight is an integer, so its approximation is exact within a lane's range.
    pub(super) fn within(limit: Option<&impl Weight>) -> Self {
        let limit = limit.and_then(Weight::approximate).map_or(MAX_COST, |limit| limit as i32);
        Self { limit: limit.min(MAX_COST), best: None, is_limited: false, visited: 0 }
    }

    /// Going through the bits of a word saves a branch on each cell, which could not be predicted.
    #[inline(always)]
    fn visit_lanes<W: Weight>(
        &mut self,
        costs: &[i32],
        pos_of: impl Fn(u32) -> Pos,
        visit: &mut impl FnMut(&Pos, &W) -> bool,
    ) {
        let (mut lanes, mut goals) = (lanes_within(costs, self.limit), 0_u64);
        self.visited += lanes.count_ones() as usize;
        // Four lanes to a turn, since the jump back takes longer than a simple goal's test.
        for _ in 0..lanes.count_ones() / 4 {
            for _ in 0..4 {
                goals |= visit_lowest(&mut lanes, costs, &pos_of, visit);
            }
        }
        while lanes != 0 {
            goals |= visit_lowest(&mut lanes, costs, &pos_of, visit);
        }
        while goals != 0 {
            let lane = goals.trailing_zeros();
            let cost = costs[lane as usize];
            if self.best.is_none_or(|(_, best)| cost < best) {
                self.best = Some((pos_of(lane), cost));
            }
            goals &= goals - 1;
        }
    }
}

/// Visits and clears the lowest of `lanes`, and returns its bit if it is a goal.
#[inline(always)]
fn visit_lowest<W: Weight>(
    lanes: &mut u64,
    costs: &[i32],
    pos_of: &impl Fn(u32) -> Pos,
    visit: &mut impl FnMut(&Pos, &W) -> bool,
) -> u64 {
    let lane = lanes.trailing_zeros();
    *lanes &= *lanes - 1;
    let cost = costs.get(lane as usize).and_then(|&cost| W::from_lane(cost, Internal));
    if visit(&pos_of(lane), &cost.unwrap_or_else(W::zero)) { 1 << lane } else { 0 }
}

/// Visits the cells of a line, given its first lane and the costs from there on.
#[multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
pub(super) fn visit_line<W: Weight, V: FnMut(&Pos, &W) -> bool>(
    goals: &mut Goals,
    (plan, line): (Plan, u32),
    (first, costs): (u32, &[i32]),
    visit: &mut V,
) {
    if goals.limit < MAX_COST {
        goals.is_limited |= costs.iter().any(|&cost| cost > goals.limit && cost != UNREACHED);
    }
    let at = plan.turn(line);
    for (nth, costs) in costs.chunks(64).enumerate() {
        let first = first + 64 * nth as u32;
        match plan.by_columns {
            true => goals.visit_lanes(costs, |lane| Pos::new(first + lane, at), visit),
            false => goals.visit_lanes(costs, |lane| Pos::new(at, first + lane), visit),
        }
    }
}

/// A bit for each of up to 64 costs that is within `limit`.
#[inline(always)]
fn lanes_within(costs: &[i32], limit: i32) -> u64 {
    let bits = |costs: &[i32]| {
        let bit = |(lane, &cost): (usize, &i32)| u32::from(cost <= limit) << lane;
        u64::from(costs.iter().enumerate().map(bit).fold(0, |bits, bit| bits | bit))
    };
    let (low, high) = costs.split_at(costs.len().min(32));
    bits(high) << 32 | bits(low)
}
