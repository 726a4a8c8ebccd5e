//! The one place that chooses an engine.
//!
//! | The query | Where it goes |
//! |---|---|
//! | `Auto`, on a graph with engines of its own | `own.rs`, and then the rows below if they give up |
//! | A declared order, under `Auto` or `TopologicalDp` | `whole_graph.rs` |
//! | `BellmanFord`; `TopologicalDp` with no declared order | `whole_graph.rs`, by way of a pointer |
//! | Any other | `best_first.rs` |

mod best_first;
pub(super) mod own;
pub(super) mod whole_graph;

use super::query::Query;
use crate::model::graph::{Answer, EndingOf, ImplicitGraph};
use crate::model::solver::Solver;
use crate::store::labels::Keep;
use best_first::best_first;
use whole_graph::{in_declared_order, in_found_order};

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

/// Runs a [resolved](resolve) solver, which shows `is_goal` each node within the cost limit once,
/// as its cost becomes final. A best-first solver stops at the first goal.
pub(super) fn solve<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    solver: Solver,
    keep: Keep,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    query.open(keep)?;
    let ending = if is_best_first(solver) {
        best_first(query, solver, is_goal)
    } else if solver == Solver::TopologicalDp
        && let Some(ending) = in_declared_order::<false, _>(query, is_goal)
    {
        ending
    } else {
        query.solve_on_listing(solver, is_goal)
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
    let ending = in_declared_order::<true, _>(query, is_goal)
        .unwrap_or_else(|| query.erased(|query| in_found_order::<true, _, _>(query, is_goal)));
    query.count_discovered();
    ending
}
