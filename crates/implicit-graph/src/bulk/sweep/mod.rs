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
//!
//! A longest route is a shortest one, with every weight negated.

mod lines;
mod plan;
mod weights;

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::iter::repeat_n;
use core::ops::Range;

use super::{Costs, Ended, MAX_COST, NarrowRule, Outcome, Terms, Unfit};
use crate::grid::Pos;
use crate::model::{Goals, Task};
use crate::run::try_collect;
pub(super) use lines::Lines;
use lines::{Line, lower};
pub(super) use plan::Plan;
use weights::Weights;

/// Gives up if a weight is too large for a lane, or a cost might overflow.
pub(super) fn run(rule: &NarrowRule<'_>, plan: Plan, terms: &mut Terms<'_>) -> Ended<Lines> {
    let reach = rule.moves().map(|(_, by)| plan.split(by).0);
    let reach = reach.filter(|&lines| lines < plan.lines.into()).fold(0, i64::max) as usize;
    let held = 1 + reach + if terms.keeps_costs() { plan.lines as usize } else { 0 };
    terms.afford_costs(held.saturating_mul(plan.lanes as usize), size_of::<i32>())?;
    // The line that is being settled, and those that a move can reach from it.
    let mut ahead = VecDeque::new();
    (0..reach).try_for_each(|_| Line::new(plan.lanes).map(|line| ahead.push_back(line)))?;
    let mut here = Line::new(plan.lanes)?;
    let sign = if terms.task == Task::Longest { -1.0 } else { 1.0 };
    let mut weights = Weights::new(rule, plan, sign < 0.0)?;

    let starts = terms.starts.iter().map(|&(pos, cost)| (plan.spot(pos), (sign * cost) as i32));
    let (mut starts, start_costs) = (try_collect(starts)?, terms.start_costs());
    starts.sort_unstable();
    let (mut line, mut last_line) = (starts[0].0.0, starts[starts.len() - 1].0.0);
    let (mut kept, mut costs) = (Lines { plan, first: line, spans: Vec::new() }, Vec::new());
    let listed = if terms.has_predicate() { here.costs.len() } else { 0 };
    let (mut starts, mut room) = (&starts[..], try_collect(repeat_n(Pos::ORIGIN, listed))?);
    let last_goal = terms.known_goals().iter().map(|&goal| plan.spot(goal)).max();

    let limit = MAX_COST.min(terms.limit as i32);
    let (mut best, mut is_limited, mut settled) = (None::<(Pos, i32)>, false, 0);
    while line <= last_line {
        while let Some(&((_, lane), cost)) = starts.first().filter(|start| start.0.0 == line) {
            let known = &mut here.open(lane, 1)[0];
            (*known, starts) = (cost.min(*known), &starts[1..]);
        }
        if let Some(sideways) = plan.sideways.filter(|_| !here.span.is_empty()) {
            let (along, Range { start, end }) = (plan.split(sideways.1).1, here.span.clone());
            let onward = if along < 0 { 0..end } else { start..here.costs.len() };
            if let Some((first, weights)) = weights.of_line(sideways, line, onward) {
                here.relax_sideways(first, weights, along);
            }
        }
        let steps = f64::from(line - kept.first) + plan.sideways.map_or(0.0, |_| plan.lanes.into());
        weights.check_sums(start_costs, steps, terms.range)?;
        let useful = best.map_or(limit, |(_, cost)| cost - 1);
        let [within, all] = here.settle(if terms.must_finish { MAX_COST } else { useful }, limit);
        (settled, is_limited) = (settled + within as usize, is_limited || within < all);
        if terms.keeps_costs() {
            kept.keep(&here, &mut costs)?;
        }

        if let Goals::Passing(predicate) = &mut terms.goals {
            let mut cells = here.list(&mut room, limit, |lane| plan.position(line, lane));
            while let Some(place) = predicate.first_goal(cells) {
                let cost = here.costs[plan.spot(cells[place]).1];
                best = best.filter(|best| best.1 <= cost).or(Some((cells[place], cost)));
                cells = &cells[place + 1..];
            }
        } else if let Some((_, lane)) =
            last_goal.filter(|goal| goal.0 == line && here.costs[goal.1] <= limit)
        {
            best = Some((plan.position(line, lane), here.costs[lane]));
            if !terms.must_finish {
                break;
            }
        }

        for onward in rule.moves().filter(|&onward| Some(onward) != plan.sideways) {
            if let Some((first, weights)) = weights.of_line(onward, line, here.span.clone()) {
                let (down, along) = plan.split(onward.1);
                let targets =
                    ahead[down as usize - 1].open(first.wrapping_add_signed(along), weights.len());
                lower(targets, &here.costs[first..], weights);
                last_line = last_line.max(line + down as u32);
            }
        }
        here.clear();
        ahead.push_back(here);
        (here, line) = (ahead.pop_front().ok_or(Unfit::Other)?, line + 1);
    }
    let goal = best.map(|(pos, cost)| (pos, sign * f64::from(cost)));
    Ok((Outcome { goal, is_limited, settled, costs: Costs::Whole(costs) }, kept))
}
