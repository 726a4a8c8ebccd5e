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

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::rule::{NarrowRule, overlap};
use super::{Offset, Pos};
use crate::model::allocation::try_push;
use crate::model::job::{Ending, Start, Task};
use crate::model::own::{Attempt, Finished, Job, Shown, Sight};
use crate::model::sealed::Internal;
use crate::model::solver::Algorithm;
use crate::model::weight::{NO_EDGE, Weight};
use goals::Goals;
use lines::{Lines, MAX_COST};
use plan::Plan;
use weights::{Extremes, Weights};

#[derive(Default)]
pub(super) struct Sweep {
    plan: Plan,
    lines: Lines,
    weights: Weights,
    goals: Goals,
    /// The line, lane and cost of each start, in order.
    starts: Vec<((u32, u32), i32)>,
    /// The line to be settled next.
    line: u32,
}

/// What the sweep needs to know of a query, with its weight type taken out.
struct Terms<'a> {
    starts: &'a mut dyn Iterator<Item = (Pos, i16)>,
    limit: Option<f64>,
    /// Whether the weight type can hold a cost.
    holds: fn(i64) -> bool,
    keeps_routes: bool,
    is_observed: bool,
}

impl Sweep {
    /// Whether the moves and the shape suit a sweep.
    pub(super) fn takes(rule: &NarrowRule<'_>) -> bool {
        Plan::new(rule).is_some()
    }

    /// Does `job`, unless a weight is too large for a lane or a cost might overflow. The weights
    /// must be of an integer type.
    pub(super) fn find<W: Weight>(
        &mut self,
        rule: &NarrowRule<'_>,
        job: &Job<'_, Pos, W>,
        is_goal: &mut impl FnMut(&Pos, &W) -> bool,
    ) -> Attempt<Pos, W> {
        let narrow = |start: &Start<Pos, W>| (start.node, start.cost.narrowed(Internal));
        let terms = Terms {
            starts: &mut job.starts.iter().map(narrow),
            limit: job.max_cost.and_then(Weight::approximate),
            holds: |cost| W::from_integer(cost, Internal).is_some(),
            keeps_routes: job.task == Task::Route,
            is_observed: job.sight == Sight::InOrder,
        };
        let widen = |cost: i32| W::from_integer(cost.into(), Internal).unwrap_or_else(W::zero);
        let show = &mut |goals: &mut Goals, line: (Plan, u32), costs: (u32, &[i32])| {
            if !matches!(job.sight, Sight::Only(&goal) if line.0.line_and_lane(goal).0 != line.1) {
                goals.show(line, costs, |pos, cost| is_goal(&pos, &widen(cost)));
            }
        };
        if self.run(rule, terms, show).is_none() {
            return Err(Some(self.shown(rule)));
        }
        let ending = match self.goals.best {
            Some((pos, cost)) => Ending::Goal(pos, widen(cost)),
            None if self.goals.is_limited => Ending::BeyondLimit,
            None => Ending::Exhausted,
        };
        Ok(Finished { ending, algorithm: Algorithm::Sweep, settled: self.goals.shown })
    }

    #[expect(clippy::type_complexity)]
    fn run(
        &mut self,
        rule: &NarrowRule<'_>,
        terms: Terms<'_>,
        show: &mut dyn FnMut(&mut Goals, (Plan, u32), (u32, &[i32])),
    ) -> Option<()> {
        self.goals.reset(terms.limit);
        let plan = Plan::new(rule)?;
        let reach = rule.moves().map(|by| plan.split(by).0);
        let reach = reach.filter(|&lines| lines < plan.lines.into()).fold(1, i64::max);
        self.lines.reset(plan.lanes, reach as u32, terms.keeps_routes).ok()?;
        self.weights.reset(plan, rule.move_count).ok()?;
        let mut start_costs = Extremes::default();
        self.starts.clear();
        for (pos, cost) in terms.starts {
            start_costs.include(cost);
            try_push(&mut self.starts, (plan.line_and_lane(pos), cost.into())).ok()?;
        }
        self.starts.sort_unstable();
        let goes_back = plan.sideways.is_some_and(|nth| plan.split(rule.offset(nth)).1 < 0);

        let (first_line, mut last_line) = (self.starts.first()?.0.0, self.starts.last()?.0.0);
        let mut next_start = 0;
        (self.plan, self.line) = (plan, first_line);
        while self.line <= last_line {
            let line = self.line;
            while let Some(&((_, lane), cost)) =
                self.starts.get(next_start).filter(|start| start.0.0 == line)
            {
                self.lines.offer(line, lane, cost);
                next_start += 1;
            }
            if let Some(nth) = plan.sideways {
                self.relax_sideways(rule, nth);
            }
            let steps =
                i64::from(line - first_line) + plan.sideways.map_or(0, |_| plan.lanes.into());
            costs_fit(start_costs, self.weights.extremes, steps, terms.holds).then_some(())?;
            self.lines.settle(line).ok()?;
            self.goals.choose(self.lines.last().1, terms.is_observed && goes_back).ok()?;
            show(&mut self.goals, (plan, line), self.lines.last());
            last_line = last_line.max(self.relax_moves(rule));
            self.line += 1;
        }
        Some(())
    }

    /// The query has seen all that was reached on the lines before this one.
    fn shown(&self, rule: &NarrowRule<'_>) -> Shown {
        let (shape, plan, line) = (rule.shape, self.plan, self.line);
        Shown {
            holds: Box::new(move |number| plan.line_and_lane(shape.position(number)).0 < line),
            count: self.goals.shown,
            goal: self.goals.best.map(|(pos, _)| shape.number(pos)),
        }
    }

    /// Relaxes the `nth` move, which stays on its line, from the first reached lane onward.
    fn relax_sideways(&mut self, rule: &NarrowRule<'_>, nth: usize) {
        let (plan, line, by) = (self.plan, self.line, rule.offset(nth));
        let (span, (_, along)) = (self.lines.span(line), plan.split(by));
        let onward = if along < 0 { 0..span.end } else { span.start..plan.lanes };
        let lanes = overlap(&plan.lines_and_lanes(rule.shape.sources(by)).1, &onward);
        if !span.is_empty() && !lanes.is_empty() {
            let from = lanes.start;
            let weights = self.weights.of_line(rule, (plan, nth), plan.turn(line), lanes);
            self.lines.relax_sideways((line, from), weights, along);
        }
    }

    /// Relaxes every move from the line just settled, and returns the last line that they reach.
    fn relax_moves(&mut self, rule: &NarrowRule<'_>) -> u32 {
        let (plan, line, (first, costs)) = (self.plan, self.line, self.lines.last());
        let (reached, at) = (first..first + costs.len() as u32, plan.turn(line));
        let mut last_line = line;
        for (nth, by) in rule.moves().enumerate() {
            let (lines, lanes) = plan.lines_and_lanes(rule.shape.sources(by));
            let lanes = overlap(&lanes, &reached);
            if lanes.is_empty() || plan.sideways == Some(nth) || !lines.contains(&at) {
                continue;
            }
            let (down, along) = plan.split(by);
            let target = (line + down as u32, (i64::from(lanes.start) + along) as u32);
            let from = lanes.start;
            let weights = self.weights.of_line(rule, (plan, nth), at, lanes);
            self.lines.relax(from, weights, target);
            last_line = last_line.max(target.0);
        }
        last_line
    }

    /// A move that gave `pos` its cost. If none did, that is its cost as a start.
    pub(super) fn arrival(&self, rule: &NarrowRule<'_>, pos: Pos) -> Option<Offset> {
        let cost_of = |pos| self.lines.cost(self.plan.line_and_lane(pos));
        let offer = |nth: usize, by: Offset| {
            let from = rule.shape.step_back(pos, by)?;
            let cost = cost_of(from)?;
            let weight = Some(rule.weigh_one(nth, from)).filter(|&weight| weight != NO_EDGE)?;
            Some(cost + i32::from(weight))
        };
        let cost = cost_of(pos);
        rule.moves().enumerate().find(|&(nth, by)| offer(nth, by) == cost).map(|(_, by)| by)
    }
}

/// Whether a start's cost and any `steps` of the weights add up exactly, in a lane and in their type.
fn costs_fit(starts: Extremes, weights: Extremes, steps: i64, holds: fn(i64) -> bool) -> bool {
    let fits = |start: i16, weight: i16| {
        let cost = i64::from(start) + i64::from(weight) * steps;
        cost.abs() < MAX_COST.into() && holds(cost)
    };
    starts.are_exact()
        && weights.are_exact()
        && fits(starts.least, weights.least)
        && fits(starts.greatest, weights.greatest)
}
