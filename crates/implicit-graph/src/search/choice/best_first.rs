//! The engines that settle nodes cheapest first, and the hand-overs between them.

use core::slice;

use crate::engine::hand_over::{Stop, Take};
use crate::model::error::Answer;
use crate::model::graph::{ImplicitGraph, Internal};
use crate::model::job::EndingOf;
use crate::model::solver::Solver;
use crate::model::weight::Weight;
use crate::run::Run;
use crate::run::starts::are_level;
use crate::search::memory::Engines;
use crate::search::query::Query;
use crate::store::dense::Dense;
use crate::store::{Store, if_dense};

pub(super) fn best_first<const COST_ONLY: bool, G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    solver: Solver,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    let (graph, space) = (query.graph.innermost(Internal), query.graph.space());
    let (engines, store, mut run) = query.parts();
    match store {
        Store::Dense(dense) => if_dense(&space, || {
            in_arrays::<COST_ONLY, _>(graph, engines, dense, &mut run, solver, is_goal)
        }),
        Store::Interned(interned) => {
            let dijkstra = &mut engines.stepper.interned;
            let seeded = dijkstra.seed(solver, interned, &space, &run);
            let ending = seeded.and_then(|()| dijkstra.run(graph, interned, &mut run, is_goal));
            run.meter.set_solver(dijkstra.solver());
            ending
        }
    }
}

fn in_arrays<const COST_ONLY: bool, G: ImplicitGraph + ?Sized>(
    graph: &G,
    engines: &mut Engines<G::Node, G::Weight>,
    dense: &mut Dense<G::Weight>,
    run: &mut Run<'_, G::Node, G::Weight>,
    solver: Solver,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    let mut seeded = Ok(());
    if !G::Weight::IS_INTEGER || solver == Solver::Dijkstra || !are_level(run.starts) {
        seeded = engines.stepper.dense.seed(solver, dense, &graph.space(), run);
    } else if let Some(end) = by_marks::<COST_ONLY, _>(graph, engines, dense, run, solver, is_goal)?
    {
        return Ok(end);
    }
    let dijkstra = &mut engines.stepper.dense;
    let ending = seeded.and_then(|()| dijkstra.run(graph, dense, run, is_goal));
    run.meter.set_solver(dijkstra.solver());
    ending
}

/// Runs the engines that need only a mark for each node. Returns `None` if they have left the rest
/// of the search to Dijkstra's.
fn by_marks<const COST_ONLY: bool, G: ImplicitGraph + ?Sized>(
    graph: &G,
    Engines { zero_one_bfs, dial, stepper, .. }: &mut Engines<G::Node, G::Weight>,
    dense: &mut Dense<G::Weight>,
    run: &mut Run<'_, G::Node, G::Weight>,
    solver: Solver,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<Option<EndingOf<G>>, G> {
    let (space, dijkstra) = (graph.space(), &mut stepper.dense);
    let mut last = if solver == Solver::Auto { Solver::ZeroOneBfs } else { solver };
    run.meter.set_solver(last);
    dense.owes_log = true;
    let least_weight = u32::from(solver == Solver::Bfs);
    let mut stop = zero_one_bfs.run::<COST_ONLY>(graph, dense, run, least_weight, is_goal)?;
    let uses_dial = matches!((solver, &stop), (Solver::Auto | Solver::Buckets, Stop::Unfit(_)));
    if uses_dial && let Stop::Unfit(from) = stop {
        last = Solver::Buckets;
        run.meter.set_solver(last);
        dial.reset(&from.cost);
        zero_one_bfs.drain(&mut |node, step| dial.adopt(dense, &space, node, step));
        stop = dial.run::<COST_ONLY>(graph, dense, run, from, is_goal)?;
    }

    let cost = if uses_dial { dial.cost.clone() } else { zero_one_bfs.cost.clone() };
    let mut drain = |take: Take<'_, _>| match uses_dial {
        true => dial.drain(take),
        false => zero_one_bfs.drain(take),
    };
    let unexpanded = match stop {
        Stop::Unfit(from) => Some(from),
        Stop::NearOverflow => None,
        Stop::Ended(ending) => {
            if dense.is_short() {
                drain(&mut |node, _| dense.log_all(&space, slice::from_ref(&node)));
                dense.owes_log = false;
            }
            return Ok(Some(ending));
        }
    };
    dijkstra.reset(solver);
    let mut room = Ok(());
    drain(&mut |node, step| {
        dense.log_all(&space, slice::from_ref(&node));
        room = room.and_then(|()| dijkstra.adopt(dense, &space, node, (&cost, step)));
    });
    dense.owes_log = false;
    dense.cap_settled_costs(&cost);
    dijkstra.resume(last, unexpanded);
    Ok(room.map(|()| None)?)
}
