//! The solvers that list the graph first: the DP where it has no cycle, and Bellman-Ford.

use core::hash::Hash;

use crate::engine::bellman_ford;
use crate::engine::listing::Lister;
use crate::model::{Ending, EndingOf, Erased, ImplicitGraph, Solver, Weight};
use crate::run::{Failure, Fallible, Objective};
use crate::search::{Choice, IsGoal, Listed, Query};

/// `Auto` stands for the DP, or for Bellman-Ford if there is a cycle. Only `MAY_CYCLE` compiles that.
pub(crate) fn solve<const MAY_CYCLE: bool, N: Clone + Eq + Hash, W: Weight>(
    query: &mut Query<'_, Erased<'_, N, W>>,
    solver: Solver,
    objective: Objective,
    is_goal: &mut dyn FnMut(&N, &W) -> bool,
) -> Result<Ending<N, W>, Failure<N, W>> {
    query.meter.set_solver(if solver == Solver::Auto { Solver::TopologicalDp } else { solver });
    query.list()?;
    let space = query.graph.space();
    let (engines, store, mut run) = query.parts();
    let Listed { lister: Lister { listing, .. }, costs, tree, order, waiting } =
        &mut **engines.listed.get_or_insert_default();
    match (solver != Solver::BellmanFord).then(|| listing.sort_topologically(order, waiting)) {
        Some(Ok(())) => costs.fill_in_order(listing, order, objective, &mut run)?,
        Some(Err(cycle)) if solver == Solver::TopologicalDp => return Err(cycle.into()),
        _ if const { MAY_CYCLE } => {
            run.meter.set_solver(Solver::BellmanFord);
            bellman_ford::run(listing, costs, tree, order, objective, &mut run)?;
        }
        _ => unreachable!("only the DP was asked for"),
    }
    let dear_can_win = || Ok(objective == Objective::Longest || listing.has_negative_edge());
    run.overflows.check_if_dear_can_win(dear_can_win)?;
    let better = |new: &W, old: &W| objective.prefers(new, old);
    costs.settle_in(store, &space, listing, order, |ending, node, cost| {
        ending.consider(node, cost, run.limit.allows(cost), better, is_goal);
    })
}

/// Runs the solver that the query's [`Choice`] holds.
pub(super) fn as_chosen<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    is_goal: &mut impl IsGoal<G>,
) -> Fallible<EndingOf<G>, G> {
    let Choice::Listed(solver, solve) = query.choice else { unreachable!() };
    query.erased(|query| solve(query, solver, Objective::Shortest, is_goal))
}
