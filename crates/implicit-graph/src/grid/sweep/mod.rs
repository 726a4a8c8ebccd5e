//! The engine for moves that all lead to a later row, or all to a later column: the topological DP,
//! a whole line at a time.
//!
//! No move joins two cells of one line, so a line's costs are final together. Each move then lowers
//! a later line to the minimum of itself and these costs plus the move's weights.
//!
//! So that "right and down" runs here too, one move may stay on its line. It is relaxed cell by cell,
//! just before the line is settled.

mod goals;
mod lines;
mod plan;
mod weights;

use alloc::vec::Vec;

use super::rule::{Rule, overlap};
use super::{Offset, Pos};
use crate::model::graph::Internal;
use crate::model::job::{Ending, Finished, Job, Task};
use crate::model::solver::Algorithm;
use crate::model::weight::Weight;
use goals::{Goals, visit_line};
use lines::{Lines, MAX_COST};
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
    let max_cost = job.max_cost;
    job.scratch.lend(|sweep: &mut Sweep| {
        let reach = rule.moves().iter().map(|&by| plan.split(by.into()).0);
        let reach = reach.filter(|&lines| lines < plan.lines.into()).fold(1, i64::max);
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
        let mut goals = Goals::within(max_cost);
        let (mut line, mut next_start) = (first_line, 0);
        while line <= last_line {
            while let Some(&((_, lane), cost)) =
                sweep.starts.get(next_start).filter(|start| start.0.0 == line)
            {
                sweep.lines.offer(line, lane, cost);
                next_start += 1;
            }
            let steps =
                u64::from(line - first_line) + plan.sideways.map_or(0, |_| plan.lanes.into());
            if let Some(nth) = plan.sideways {
                sweep.relax_sideways(rule, (plan, nth), line);
            }
            if !costs_fit::<R::Weight>(start_costs, sweep.weights.extremes, steps) {
                return None;
            }
            sweep.lines.settle(line).ok()?;
            visit_line(&mut goals, (plan, line), sweep.lines.last(), visit);
            last_line = last_line.max(sweep.relax_moves(rule, plan, line));
            line += 1;
        }

        let (ending, route) = match goals.best {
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
            None if goals.is_limited => (Ending::BeyondLimit, None),
            None => (Ending::Exhausted, None),
        };
        Some(Finished { ending, route, algorithm: Algorithm::Sweep, settled: goals.visited })
    })
}

/// Whether a start's cost and any `steps` of the weights add up exactly, in a lane and in `W`.
fn costs_fit<W: Weight>(starts: Extremes, weights: Extremes, steps: u64) -> bool {
    let fits = |start: i16, weight: i16| {
        let cost = i64::from(start) + i64::from(weight) * steps as i64;
        cost.abs() < MAX_COST.into() && W::from_lane(cost as i32, Internal).is_some()
    };
    starts.are_exact()
        && weights.are_exact()
        && fits(starts.least, weights.least)
        && fits(starts.greatest, weights.greatest)
}

impl Sweep {
    /// This is not generic, so the sort is compiled once.
    fn sort_starts(&mut self) {
        self.starts.sort_unstable();
    }

    /// Relaxes the `nth` move, which stays on its line, from the first reached lane onward.
    fn relax_sideways<R: Rule>(&mut self, rule: &R, (plan, nth): (Plan, usize), line: u32) {
        let (by, span) = (rule.moves()[nth].into(), self.lines.span(line));
        let ((_, along), (_, sources)) = (plan.split(by), plan.lines_and_lanes(rule.sources(by)));
        let onward = if along < 0 { 0..span.end } else { span.start..plan.lanes };
        let lanes = overlap(&sources, &onward);
        if !span.is_empty() && !lanes.is_empty() {
            let from = lanes.start;
            let weights = self.weights.of_line(rule, (plan, nth), plan.turn(line), lanes);
            self.lines.relax_sideways((line, from), weights, along);
        }
    }

    /// Relaxes every move from the line just settled, and returns the last line that they reach.
    fn relax_moves<R: Rule>(&mut self, rule: &R, plan: Plan, line: u32) -> u32 {
        let (first, costs) = self.lines.last();
        let (reached, at, mut last_line) =
            (first..first + costs.len() as u32, plan.turn(line), line);
        for (nth, &by) in rule.moves().iter().enumerate() {
            let (lines, lanes) = plan.lines_and_lanes(rule.sources(by.into()));
            let lanes = overlap(&lanes, &reached);
            if lanes.is_empty() || plan.sideways == Some(nth) || !lines.contains(&at) {
                continue;
            }
            let (down, along) = plan.split(by.into());
            let target = (line + down as u32, (i64::from(lanes.start) + along) as u32);
            let from = lanes.start;
            let weights = self.weights.of_line(rule, (plan, nth), at, lanes);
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
