//! The engine for moves that all lead to a later row, or all to a later column: the topological DP,
//! a whole line at a time.
//!
//! No move joins two cells of one line, so a line's costs are final together. Each move then lowers
//! a later line to the minimum of itself and these costs plus the move's weights.
//!
//! So that "right and down" runs here too, one move may stay on its line. It is relaxed cell by cell,
//! just before the line is settled.
//!
//! If no weight can be negative, a cell that is beyond the limit, or no cheaper than a goal, leads
//! nowhere of use. It then counts as unreached, and so a short query ends after a few lines.

mod lines;
mod plan;
mod weights;

use alloc::vec::Vec;
use core::ops::Range;

use super::runs::NarrowRule;
use super::terms::{Outcome, Terms, Unfit};
use crate::grid::Pos;
use crate::model::bulk::Goals;
use crate::model::job::{Ending, Task};
use crate::model::weight::UNFIT;
use crate::run::allocation::{try_collect, try_fill};
use lines::{Ahead, MAX_COST, Settled, count_within, lower};
pub(super) use plan::Plan;
use plan::Spot;
use weights::Weights;

#[derive(Default)]
pub(super) struct Sweep {
    plan: Plan,
    ahead: Ahead,
    settled: Settled,
    weights: Weights,
    /// Room for the cells of a line, as a predicate is shown them.
    cells: Vec<Pos>,
}

impl Sweep {
    /// Gives up if a weight is too large for a lane, or a cost might overflow.
    pub(super) fn run(
        &mut self,
        rule: &NarrowRule<'_>,
        plan: Plan,
        terms: &mut Terms<'_>,
    ) -> Result<Outcome, Unfit> {
        let keeps_lines = terms.task != Task::Cost || terms.keeps_costs();
        self.begin(rule, plan, terms, keeps_lines)?;
        let mut starts =
            try_collect(terms.starts.iter().map(|&(pos, cost)| (plan.spot(pos), cost as i32)))?;
        starts.sort_unstable();
        let start_costs = starts
            .iter()
            .fold([0; 2], |[least, greatest], start| [start.1.min(least), start.1.max(greatest)]);
        let (first_line, mut last_line) = (starts[0].0.line, starts[starts.len() - 1].0.line);
        let (mut starts, mut known) = (&starts[..], terms.known_goals());

        let limit = MAX_COST.min(terms.limit as i32);
        let (mut best, mut is_limited, mut settled) = (None::<(Pos, i32)>, false, 0);
        let mut line = first_line;
        while line <= last_line {
            while let Some((start, cost)) = starts.first().filter(|start| start.0.line == line) {
                let known = &mut self.ahead.open(*start, 1)[0];
                (*known, starts) = (*cost.min(known), &starts[1..]);
            }
            if let Some(nth) = plan.sideways {
                self.relax_sideways(rule, nth, line);
            }
            let steps =
                u64::from(line - first_line) + plan.sideways.map_or(0, |_| plan.lanes.into());
            self.check_costs_fit(start_costs, steps, terms)?;
            if !keeps_lines {
                self.settled.clear();
            }
            let useful = best.map_or(limit, |(_, cost)| cost - 1);
            is_limited |= self.settled.take(
                &mut self.ahead,
                line,
                if terms.must_finish { MAX_COST } else { useful },
            )?;
            let costs = self.settled.last().1;
            let within = count_within(costs, limit);
            is_limited |= limit < MAX_COST && within < count_within(costs, MAX_COST);
            settled += within;

            if let Goals::Passing(first_goal) = &mut terms.goals {
                self.list(line, limit);
                let mut cells = &self.cells[..within];
                while let Some(place) = first_goal(cells) {
                    let cost = self.settled.cost(plan.spot(cells[place])).ok_or(Unfit::Other)?;
                    best = best.filter(|best| best.1 <= cost).or(Some((cells[place], cost)));
                    cells = &cells[place + 1..];
                }
            }
            while let [first, rest @ ..] = known
                && let Some(cost) =
                    self.settled.cost(plan.spot(*first)).filter(|&cost| cost <= limit)
            {
                (best, known) = (rest.is_empty().then_some((*first, cost)), rest);
            }
            if best.is_some() && !terms.has_predicate() && !terms.must_finish {
                break;
            }
            last_line = last_line.max(self.relax_moves(rule, line));
            line += 1;
        }
        let ending = match best {
            Some((pos, cost)) => Ending::Goal(pos, cost.into()),
            None if is_limited => Ending::BeyondLimit,
            None => Ending::Exhausted,
        };
        Ok(Outcome { ending, settled })
    }

    fn begin(
        &mut self,
        rule: &NarrowRule<'_>,
        plan: Plan,
        terms: &Terms<'_>,
        keeps_lines: bool,
    ) -> Result<(), Unfit> {
        let reach = rule.moves().map(|by| plan.split(by).0);
        let reach = reach.filter(|&lines| lines < plan.lines.into()).fold(1, i64::max) as usize;
        let (lanes, kept) =
            (plan.lanes as usize, if keeps_lines { plan.lines as usize } else { 1 });
        terms.afford(lanes.saturating_mul(reach + kept), size_of::<i32>())?;
        self.plan = plan;
        self.settled.clear();
        self.ahead.reset(lanes, reach)?;
        if terms.has_predicate() {
            try_fill(&mut self.cells, lanes, Pos::ORIGIN)?;
        }
        Ok(self.weights.reset(plan, rule.move_count)?)
    }

    /// Gives up unless a start's cost and any `steps` of the weights add up exactly, in a lane and
    /// in their own type.
    fn check_costs_fit(
        &self,
        starts: [i32; 2],
        steps: u64,
        terms: &Terms<'_>,
    ) -> Result<(), Unfit> {
        let (weights, [least, greatest]) = (self.weights.extremes, terms.range);
        let fits = |end: usize| {
            let cost = f64::from(starts[end]) + f64::from(weights[end]) * steps as f64;
            cost.abs() < MAX_COST.into() && (least..=greatest).contains(&cost)
        };
        if weights[0] != UNFIT && fits(0) && fits(1) { Ok(()) } else { Err(Unfit::Heavy) }
    }

    /// Puts first in `cells` those of the line just settled that are within the limit. All are
    /// written, and only those are kept, which saves a branch that could not be predicted.
    fn list(&mut self, line: u32, limit: i32) {
        let (plan, (first, costs), mut len) = (self.plan, self.settled.last(), 0);
        let cells = &mut self.cells[..costs.len()];
        for (lane, &cost) in (first..).zip(costs) {
            cells[len] = plan.position(Spot { line, lane });
            len += usize::from(cost <= limit);
        }
    }

    /// Relaxes the `nth` move, which stays on its line, from the first reached lane onward.
    fn relax_sideways(&mut self, rule: &NarrowRule<'_>, nth: usize, line: u32) {
        let (plan, by) = (self.plan, rule.offset(nth));
        let (span, (_, along)) = (self.ahead.span(line), plan.split(by));
        let onward = if along < 0 { 0..span.end } else { span.start..plan.lanes };
        let lanes = overlap(&plan.lines_and_lanes(rule.shape.sources(by)).1, &onward);
        if !span.is_empty() && !lanes.is_empty() {
            let from = Spot { line, lane: lanes.start };
            let weights = self.weights.of_line(rule, nth, plan.turn(line), lanes);
            self.ahead.relax_sideways(from, weights, along);
        }
    }

    /// Relaxes every move from the line just settled, and returns the last line that they reach.
    fn relax_moves(&mut self, rule: &NarrowRule<'_>, line: u32) -> u32 {
        let (plan, (first, costs)) = (self.plan, self.settled.last());
        let (reached, at) = (first..first + costs.len() as u32, plan.turn(line));
        let mut last_line = line;
        for (nth, by) in rule.moves().enumerate() {
            let (lines, lanes) = plan.lines_and_lanes(rule.shape.sources(by));
            let lanes = overlap(&lanes, &reached);
            if lanes.is_empty() || plan.sideways == Some(nth) || !lines.contains(&at) {
                continue;
            }
            let (down, along) = plan.split(by);
            let target =
                Spot { line: line + down as u32, lane: (i64::from(lanes.start) + along) as u32 };
            let costs = &costs[(lanes.start - first) as usize..];
            let weights = self.weights.of_line(rule, nth, at, lanes);
            lower(self.ahead.open(target, weights.len()), costs, weights);
            last_line = last_line.max(target.line);
        }
        last_line
    }

    /// The cost of a settled cell, if the query keeps routes or costs.
    pub(super) fn cost(&self, pos: Pos) -> Option<f64> {
        self.settled.cost(self.plan.spot(pos)).map(f64::from)
    }
}

/// The part that two ranges share.
fn overlap(a: &Range<u32>, b: &Range<u32>) -> Range<u32> {
    a.start.max(b.start)..a.end.min(b.end)
}
