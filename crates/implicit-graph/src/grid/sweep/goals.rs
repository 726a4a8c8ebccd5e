//! Showing the cells that a sweep has reached to the query, and keeping the cheapest goal.

use alloc::vec::Vec;

use super::lines::{MAX_COST, UNREACHED};
use super::plan::Plan;
use crate::grid::Pos;
use crate::model::allocation::OutOfMemory;

#[derive(Default)]
pub(super) struct Goals {
    limit: i32,
    pub(super) best: Option<(Pos, i32)>,
    /// Whether a cell that was reached lies beyond the limit.
    pub(super) is_limited: bool,
    pub(super) shown: usize,
    /// The cells to be shown next: a place among a line's costs, and a bit for each from there on.
    /// Going through the bits saves a branch on each cell, which could not be predicted.
    chosen: Vec<(u32, u64)>,
}

impl Goals {
    /// The weight is an integer, so its approximation is exact within a lane's range.
    pub(super) fn reset(&mut self, limit: Option<f64>) {
        self.limit = limit.map_or(MAX_COST, |limit| MAX_COST.min(limit as i32));
        (self.best, self.is_limited, self.shown) = (None, false, 0);
    }

    /// Chooses the costs that are within the limit, to be shown from the first or `from_last`.
    pub(super) fn choose(&mut self, costs: &[i32], from_last: bool) -> Result<(), OutOfMemory> {
        if self.limit < MAX_COST {
            self.is_limited |= costs.iter().any(|&cost| cost > self.limit && cost != UNREACHED);
        }
        let width = if from_last { 1 } else { 64 };
        self.chosen.clear();
        self.chosen.try_reserve(costs.len().div_ceil(width))?;
        for (nth, costs) in costs.chunks(width).enumerate() {
            let lanes = lanes_within(costs, self.limit);
            self.shown += lanes.count_ones() as usize;
            self.chosen.push(((nth * width) as u32, lanes));
        }
        if from_last {
            self.chosen.reverse();
        }
        Ok(())
    }

    /// Shows the chosen cells of a line, given its first lane and the costs from there on.
    #[inline(always)]
    pub(super) fn show(
        &mut self,
        (plan, line): (Plan, u32),
        (first, costs): (u32, &[i32]),
        mut is_goal: impl FnMut(Pos, i32) -> bool,
    ) {
        let at = plan.turn(line);
        match plan.by_columns {
            true => self.show_at(costs, |place| Pos::new(first + place, at), &mut is_goal),
            false => self.show_at(costs, |place| Pos::new(at, first + place), &mut is_goal),
        }
    }

    #[inline(always)]
    fn show_at(
        &mut self,
        costs: &[i32],
        pos_of: impl Fn(u32) -> Pos,
        is_goal: &mut impl FnMut(Pos, i32) -> bool,
    ) {
        for &(first, mut lanes) in &self.chosen {
            while lanes != 0 {
                let place = first + lanes.trailing_zeros();
                lanes &= lanes - 1;
                let (pos, cost) =
                    (pos_of(place), costs.get(place as usize).map_or(0, |&cost| cost));
                if is_goal(pos, cost) {
                    keep_cheaper(&mut self.best, pos, cost);
                }
            }
        }
    }
}

#[cold]
fn keep_cheaper(best: &mut Option<(Pos, i32)>, pos: Pos, cost: i32) {
    if best.is_none_or(|(_, best)| cost < best) {
        *best = Some((pos, cost));
    }
}

/// A bit for each of up to 64 costs that is within `limit`.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn lanes_within(costs: &[i32], limit: i32) -> u64 {
    let mut lanes = 0;
    for (half, costs) in costs.chunks(32).enumerate() {
        let mut bits = 0;
        for (lane, &cost) in costs.iter().enumerate() {
            bits |= u32::from(cost <= limit) << lane;
        }
        lanes |= u64::from(bits) << (32 * half);
    }
    lanes
}
