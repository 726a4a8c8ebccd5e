//! The engine for moves that all lead to a later row, or all to a later column: the topological DP,
//! a whole line at a time.
//!
//! No move joins two cells of one line, so a line's costs are final together. Each move then lowers
//! a later line to the minimum of itself and these costs plus the move's weights.

mod lines;
mod plan;
mod weights;

use alloc::vec::Vec;

use multiversion::multiversion;

use super::rule::{Rule, overlap};
use super::{Offset, Pos};
use crate::model::graph::Internal;
use crate::model::job::{Ending, Finished, Job, Task};
use crate::model::solver::Algorithm;
use crate::model::weight::Weight;
use lines::{Lines, MAX_COST, UNREACHED};
pub(super) use plan::Plan;
use weights::{Extremes, Weights};

#[derive(Default)]
struct Sweep {
    lines: Lines,
    weights: Weights,
    /// The line, lane and cost of each start, in order.
    starts: Vec<((u32, u32), i32)>,
}

/// Does `job`, unless a weight is too large for a lane or a cost might overflow.
pub(super) fn run<R: Rule>(
    rule: &R,
    plan: Plan,
    job: &mut Job<'_, Pos, R::Weight>,
    visit: &mut impl FnMut(&Pos, &R::Weight) -> bool,
) -> Option<Finished<Pos, R::Weight>> {
    let (wants_route, job_starts) = (job.task == Task::Route, job.starts);
    let limit = job.max_cost.and_then(Weight::approximate).map_or(i32::MAX, |limit| limit as i32);
    job.scratch.lend(|sweep: &mut Sweep| {
        let reach = rule.moves().iter().map(|&by| plan.split(by.into()).0);
        let reach = reach.filter(|&lines| lines < plan.lines.into()).max().unwrap_or(1);
        sweep.lines.reset(plan.lanes, reach as u32, wants_route).ok()?;
        sweep.weights.reset(plan, rule.moves().len()).ok()?;
        let mut start_costs = Extremes::default();
        sweep.starts.clear();
        sweep.starts.extend(job_starts.iter().map(|start| {
            let cost = start.cost.clamped_to_lane(Internal);
            start_costs.include(cost);
            (plan.line_and_lane(start.node), cost.into())
        }));
        sweep.sort_starts();

        let (first_line, mut last_line) = (sweep.starts.first()?.0.0, sweep.starts.last()?.0.0);
        let (mut goal, mut is_limited, mut settled) = (None, false, 0);
        let (mut line, mut next_start) = (first_line, 0);
        while line <= last_line {
            if !costs_fit::<R::Weight>(start_costs, sweep.weights.extremes, line - first_line) {
                return None;
            }
            while let Some(&((_, lane), cost)) =
                sweep.starts.get(next_start).filter(|start| start.0.0 == line)
            {
                sweep.lines.offer(line, lane, cost);
                next_start += 1;
            }
            settled += sweep.lines.settle(line).ok()?;
            let (first, costs) = sweep.lines.last();
            if limit < MAX_COST {
                is_limited |= costs.iter().any(|&cost| cost > limit && cost != UNREACHED);
            }
            if let Some((cost, lane)) =
                best_goal(plan, (line, first), costs, limit.min(MAX_COST), visit)
                && goal.is_none_or(|(_, best)| cost < best)
            {
                goal = Some((plan.pos(line, lane), cost));
            }
            last_line = last_line.max(sweep.relax_moves(rule, plan, line));
            line += 1;
        }

        let (ending, route) = match goal {
            Some((pos, cost)) => {
                let cost = R::Weight::from_lane(cost, Internal)?;
                let arrival = |pos| sweep.arrival(rule, plan, pos);
                let route = if wants_route {
                    Some(rule.trace((pos, cost.clone()), arrival)?)
                } else {
                    None
                };
                (Ending::Goal(pos, cost), route)
            }
            None if is_limited => (Ending::BeyondLimit, None),
            None => (Ending::Exhausted, None),
        };
        Some(Finished { ending, route, algorithm: Algorithm::Sweep, settled })
    })
}

/// Whether a start's cost and any `steps` of the weights add up exactly, in a lane and in `W`.
fn costs_fit<W: Weight>(starts: Extremes, weights: Extremes, steps: u32) -> bool {
    let fits = |start: i16, weight: i16| {
        let cost = i64::from(start) + i64::from(weight) * i64::from(steps);
        cost.abs() < MAX_COST.into() && W::from_lane(cost as i32, Internal).is_some()
    };
    starts.are_exact()
        && weights.are_exact()
        && fits(starts.least, weights.least)
        && fits(starts.greatest, weights.greatest)
}

/// Visits each cell within `limit`, and gives the cost and the lane of the cheapest goal.
#[multiversion(targets("x86_64+avx2"))]
fn best_goal<W: Weight, V: FnMut(&Pos, &W) -> bool>(
    plan: Plan,
    (line, first): (u32, u32),
    costs: &[i32],
    limit: i32,
    visit: &mut V,
) -> Option<(i32, u32)> {
    let skipped = costs.iter().position(|&cost| cost <= limit)?;
    let (first, costs, at) = (first + skipped as u32, &costs[skipped..], plan.turn(line));
    let best = match plan.by_columns {
        true => least_key(first, costs, limit, |row, cost| visit(&Pos::new(row, at), cost)),
        false => least_key(first, costs, limit, |col, cost| visit(&Pos::new(at, col), cost)),
    };
    (best != i64::MAX).then_some(((best >> 32) as i32, best as u32))
}

/// A cost and a lane make one key. With no early exit, a simple goal is tested on whole vectors.
#[inline(always)]
fn least_key<W: Weight>(
    first: u32,
    costs: &[i32],
    limit: i32,
    mut visit: impl FnMut(u32, &W) -> bool,
) -> i64 {
    let mut key = |lane: u32, cost: i32, is_reached: bool| {
        let is_goal =
            is_reached && visit(lane, &W::from_lane(cost, Internal).unwrap_or_else(W::zero));
        if is_goal { i64::from(cost) << 32 | i64::from(lane) } else { i64::MAX }
    };
    // The first call is certain, so what the goal reads is loaded once, before the loop.
    let mut best = key(first, costs[0], true);
    for (nth, &cost) in costs.iter().enumerate().skip(1) {
        best = best.min(key(first + nth as u32, cost, cost <= limit));
    }
    best
}

impl Sweep {
    /// This is not generic, so the sort is compiled once.
    fn sort_starts(&mut self) {
        self.starts.sort_unstable();
    }

    /// Relaxes every move from the line just settled, and returns the last line that they reach.
    fn relax_moves<R: Rule>(&mut self, rule: &R, plan: Plan, line: u32) -> u32 {
        let (first, costs) = self.lines.last();
        let (reached, at, mut last_line) =
            (first..first + costs.len() as u32, plan.turn(line), line);
        for (nth, &by) in rule.moves().iter().enumerate() {
            let [rows, cols] = rule.sources(by.into());
            let (lines, lanes) = if plan.by_columns { (cols, rows) } else { (rows, cols) };
            let lanes = overlap(&lanes, &reached);
            if lanes.is_empty() || !lines.contains(&at) {
                continue;
            }
            let (down, along) = plan.split(by.into());
            let target = (line + down as u32, (i64::from(lanes.start) + along) as u32);
            let from = lanes.start;
            let weights = match plan.by_columns {
                true => self.weights.of_column(rule, nth, at, lanes),
                false => self.weights.of_row(rule, by, at, lanes),
            };
            self.lines.relax(from, weights, target);
            last_line = last_line.max(target.0);
        }
        last_line
    }

    /// A move that gave `pos` its cost. If none did, that is its cost as a start.
    fn arrival<R: Rule>(&self, rule: &R, plan: Plan, pos: Pos) -> Option<Offset> {
        let cost_of = |pos| self.lines.cost(plan.line_and_lane(pos));
        let offer = |by: R::Move| {
            let from = rule.step_back(pos, by.into())?;
            Some(cost_of(from)? + i32::from(rule.weigh(from, by)?.clamped_to_lane(Internal)))
        };
        let cost = cost_of(pos);
        rule.moves().iter().find(|&&by| offer(by) == cost).map(|&by| by.into())
    }
}
