//! The one place that chooses an engine.
//!
//! | The query | Engines, each taking over when the one before meets an edge that it cannot take |
//! |---|---|
//! | `Auto`, on a graph with an engine of its own | that engine, and then the rows below |
//! | A declared order under `Auto`; `TopologicalDp` | `topological_dp` |
//! | `BellmanFord` | `bellman_ford` |
//! | Numbered nodes and integer weights | `zero_one_bfs`, `dial`, `dijkstra` |
//! | Hashed nodes; other weights; `Dijkstra`; starts that differ in cost | `dijkstra` |

mod best_first;
mod own;
mod whole_graph;

use super::query::Query;
use crate::model::error::Answer;
use crate::model::graph::ImplicitGraph;
use crate::model::job::{EndingOf, Task};
use crate::model::solver::Solver;
use crate::store::Keep;
use best_first::best_first;
pub(super) use own::try_own_engine;
use whole_graph::{bellman_ford, sweep};

impl Task {
    pub(super) fn keep(self) -> Keep {
        Keep { costs: self == Self::Distances, parents: self != Self::Cost }
    }
}

/// The solver that is to run. `Auto` stays only where it stands for the best-first solvers.
pub(super) fn resolve<G: ImplicitGraph>(graph: &G, solver: Solver) -> Solver {
    match solver {
        Solver::Auto if graph.topological_order().is_some() => Solver::TopologicalDp,
        named => named,
    }
}

/// Whether a resolved solver settles nodes cheapest first, and so can stop early.
pub(super) fn is_best_first(solver: Solver) -> bool {
    !matches!(solver, Solver::TopologicalDp | Solver::BellmanFord)
}

/// Runs a [resolved](resolve) solver, which shows `is_goal` each node within the cost limit as its
/// cost becomes final. A best-first solver stops at the first goal.
pub(super) fn solve<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    solver: Solver,
    keep: Keep,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    open_and_solve::<false, _>(query, solver, keep, is_goal)
}

/// As [`solve`], for a query that keeps nothing, and with hot loops that are compiled for that.
pub(super) fn solve_for_cost<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    solver: Solver,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    open_and_solve::<true, _>(query, solver, Task::Cost.keep(), is_goal)
}

fn open_and_solve<const COST_ONLY: bool, G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    solver: Solver,
    keep: Keep,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    query.open(keep)?;
    let ending = match solver {
        Solver::TopologicalDp => sweep::<COST_ONLY, false, _>(query, is_goal),
        Solver::BellmanFord => bellman_ford(query, is_goal),
        _ => best_first::<COST_ONLY, _>(query, solver, is_goal),
    };
    query.count_discovered();
    ending
}

/// Runs the topological DP for the greatest costs. It settles every node, whatever the cost limit.
pub(super) fn solve_longest<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    keep: Keep,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    query.open(keep)?;
    let ending = sweep::<false, true, _>(query, is_goal);
    query.count_discovered();
    ending
}
