//! The solvers that list the graph first: the DP where it has no cycle, and Bellman-Ford.

use core::hash::Hash;

use crate::engine::bellman_ford;
use crate::model::erased::Erased;
use crate::model::error::SearchError;
use crate::model::graph::ImplicitGraph;
use crate::model::job::Ending;
use crate::model::solver::Solver;
use crate::model::weight::Weight;
use crate::run::Objective;
use crate::run::failure::Failure;
use crate::search::memory::Listed;
use crate::search::query::Query;

/// `Auto` stands for the DP, or for Bellman-Ford if there is a cycle.
pub(crate) fn solve<N: Clone + Eq + Hash, W: Weight>(
    query: &mut Query<'_, Erased<'_, N, W>>,
    solver: Solver,
    objective: Objective,
    is_goal: &mut dyn FnMut(&N, &W) -> bool,
) -> Result<Ending<N, W>, Failure<N, W>> {
    if solver == Solver::BellmanFord {
        query.meter.set_solver(solver);
        query.list()?;
    } else {
        match solve_dag(query, objective, is_goal) {
            Err(Failure(SearchError::Cycle { .. })) if solver == Solver::Auto => {}
            ending => return ending,
        }
        query.meter.set_solver(Solver::BellmanFord);
    }
    let (engines, _, mut run) = query.parts();
    let Listed { lister, costs, tree, order, .. } = &mut **engines.listed.get_or_insert_default();
    bellman_ford::run(&lister.listing, costs, tree, order, objective, &mut run)?;
    settle(query, objective, is_goal)
}

pub(crate) fn solve_dag<N: Clone + Eq + Hash, W: Weight>(
    query: &mut Query<'_, Erased<'_, N, W>>,
    objective: Objective,
    is_goal: &mut dyn FnMut(&N, &W) -> bool,
) -> Result<Ending<N, W>, Failure<N, W>> {
    query.meter.set_solver(Solver::TopologicalDp);
    query.list()?;
    let (engines, _, mut run) = query.parts();
    let Listed { lister, costs, order, waiting, .. } =
        &mut **engines.listed.get_or_insert_default();
    lister.listing.sort_topologically(order, waiting)?;
    costs.fill_in_order(&lister.listing, order, objective, &mut run)?;
    settle(query, objective, is_goal)
}

/// Moves the costs that have been found into the store, and picks the best goal.
fn settle<N: Clone + Eq + Hash, W: Weight>(
    query: &mut Query<'_, Erased<'_, N, W>>,
    objective: Objective,
    is_goal: &mut dyn FnMut(&N, &W) -> bool,
) -> Result<Ending<N, W>, Failure<N, W>> {
    let space = query.graph.space();
    let (engines, store, run) = query.parts();
    let Listed { lister, costs, order, .. } = &mut **engines.listed.get_or_insert_default();
    let listing = &lister.listing;
    run.overflows.check_if_dear_can_win(|| {
        Ok(objective == Objective::Longest || listing.has_negative_edge())
    })?;
    costs.settle_in(store, &space, listing, order, |ending, node, cost| {
        ending.consider(
            node,
            cost,
            run.limit.allows(cost),
            |new, old| objective.prefers(new, old),
            is_goal,
        );
    })
}
