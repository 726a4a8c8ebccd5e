//! The one place that chooses an engine.
//!
//! | The query | Engines, each taking over when the one before meets an edge that it cannot take |
//! |---|---|
//! | `Auto`, on a graph with an engine of its own | that engine, and then the rows below |
//! | A declared order under `Auto`; `TopologicalDp` | `topological_dp` |
//! | `BellmanFord` | `bellman_ford` |
//! | Numbered nodes and integer weights | `zero_one_bfs`, `dial`, `dijkstra` |
//! | Hashed nodes; other weights; `Dijkstra`; starts that differ in cost | `dijkstra` |

use core::slice;

use super::memory::{Engines, Listed};
use super::query::Query;
use crate::engine::hand_over::{Stop, Take};
use crate::engine::topological_dp;
use crate::model::error::Answer;
use crate::model::graph::{ImplicitGraph, Internal};
use crate::model::job::{EndingOf, Finished, Job, Task};
use crate::model::solver::Solver;
use crate::model::space::Space;
use crate::model::weight::Weight;
use crate::run::starts::are_level;
use crate::run::{Objective, Run};
use crate::store::dense::Dense;
use crate::store::{Keep, Link, NO_PARENT, Store};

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

/// Lets the graph's own engine do `task`, if it has one and nothing speaks against it.
///
/// Such an engine counts nodes in bulk. So it runs only if the meter could not interrupt a search
/// of the whole space, and no limit then depends on which engine ran.
#[inline]
pub(super) fn try_own_engine<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    task: Task,
    is_goal: impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Option<Finished<G::Node, G::Weight>> {
    let (graph, options, space) = (query.graph, query.options, query.graph.space());
    let node_count = space.node_count().filter(|&count| {
        options.solver == Solver::Auto
            && !query.meter.may_interrupt(count)
            && Dense::<G::Weight>::fits(count, task.keep(), options.dense_budget)
    })?;
    let (tree, scratch) = (&mut query.memory.tree, &mut query.memory.engines.own);
    let mut dense = None;
    if task == Task::Distances {
        tree.settled.clear();
        dense = Some(tree.store.reset_dense(node_count, task.keep()));
    }
    let record = |(node, index), cost: &G::Weight, parent: Option<usize>| {
        if let Some(dense) = &mut dense {
            dense.record(index, cost, parent.map_or(NO_PARENT, |parent| parent as Link));
            tree.settled.push(node);
        }
    };
    let job = Job { task, starts: &tree.starts, max_cost: options.max_cost.as_ref(), scratch };
    let finished = graph.innermost(Internal).run_own_engine(job, is_goal, record)?;
    for start in &mut tree.starts {
        start.link = space.index_of(&start.node).map_or(NO_PARENT, |index| index as Link);
    }
    let stats = &mut query.meter.stats;
    (stats.algorithm, stats.dense) = (Some(finished.algorithm), true);
    (stats.expanded, stats.discovered) = (finished.settled, finished.settled);
    Some(finished)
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

fn best_first<const COST_ONLY: bool, G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    solver: Solver,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    let (graph, space) = (query.graph.innermost(Internal), query.graph.space());
    let (engines, store, mut run) = query.parts();
    match store {
        Store::Dense(dense) => {
            best_first_in_arrays::<COST_ONLY, _>(graph, engines, dense, &mut run, solver, is_goal)
        }
        Store::Interned(interned) => {
            let dijkstra = &mut engines.stepper.interned;
            let seeded = dijkstra.seed(solver, interned, &space, &run);
            let ending = seeded.and_then(|()| dijkstra.run(graph, interned, &mut run, is_goal));
            run.meter.set_solver(dijkstra.solver());
            ending
        }
    }
}

fn best_first_in_arrays<const COST_ONLY: bool, G: ImplicitGraph + ?Sized>(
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
    dijkstra.resume(last, unexpanded);
    Ok(room.map(|()| None)?)
}

fn sweep<const COST_ONLY: bool, const LONGEST: bool, G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    query.meter.set_solver(Solver::TopologicalDp);
    let graph = query.graph.innermost(Internal);
    let ending = if graph.topological_order().is_some() {
        let (_, store, run) = query.parts();
        sweep_in::<COST_ONLY, LONGEST, _, _>(
            graph,
            || graph.topological_order(),
            store,
            run,
            is_goal,
        )?
    } else {
        query.list()?;
        let (engines, store, run) = query.parts();
        let Listed { lister, order, waiting, .. } = &mut **engines.listed.get_or_insert_default();
        lister.listing.sort_topologically(order, waiting)?;
        let order = || Some(order.iter().map(|&id| lister.listing.nodes[id].clone()));
        sweep_in::<COST_ONLY, LONGEST, _, _>(graph, order, store, run, is_goal)?
    };
    // A negative edge may hide behind the very edge that overflowed, so all must be looked at.
    let overflows = core::mem::take(&mut query.memory.overflows);
    let checked =
        overflows.check_if_dear_can_win(|| Ok(LONGEST || query.list()?.has_negative_edge()));
    query.memory.overflows = overflows;
    checked.map(|()| ending)
}

fn sweep_in<
    const COST_ONLY: bool,
    const LONGEST: bool,
    G: ImplicitGraph + ?Sized,
    I: Iterator<Item = G::Node>,
>(
    graph: &G,
    order: impl Fn() -> Option<I>,
    store: &mut Store<G::Node, G::Weight>,
    mut run: Run<'_, G::Node, G::Weight>,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    let better = |new: &G::Weight, old: &G::Weight| {
        if LONGEST { Objective::Longest } else { Objective::Shortest }.prefers(new, old)
    };
    if LONGEST {
        run.limit.0 = None;
    }
    match store {
        Store::Dense(dense) => {
            dense.owes_log = true;
            let ending = topological_dp::run::<COST_ONLY, _, _>(
                graph, order, dense, &mut run, better, is_goal,
            );
            dense.owes_log = ending.is_err();
            ending
        }
        Store::Interned(interned) => topological_dp::run::<COST_ONLY, _, _>(
            graph, order, interned, &mut run, better, is_goal,
        ),
    }
}

fn bellman_ford<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    is_goal: &mut dyn FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    query.meter.set_solver(Solver::BellmanFord);
    query.list()?;
    let space = query.graph.space();
    let (engines, store, mut run) = query.parts();
    let Listed { lister, bellman_ford, .. } = &mut **engines.listed.get_or_insert_default();
    bellman_ford.run(&lister.listing, &mut run)?;
    run.overflows.check_if_dear_can_win(|| Ok(lister.listing.has_negative_edge()))?;
    bellman_ford.settle_in((store, &space), &lister.listing, &run, is_goal)
}
