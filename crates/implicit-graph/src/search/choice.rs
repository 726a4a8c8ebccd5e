//! The one place that chooses an engine.
//!
//! | The query | Engines, each taking over when the one before meets an edge that it cannot take |
//! |---|---|
//! | `Auto`, on a graph with an engine of its own | that engine, and then the rows below |
//! | A declared order under `Auto`; `TopologicalDp` | `topological_dp` |
//! | `BellmanFord` | `bellman_ford` |
//! | Numbered nodes | `zero_one_bfs`, `dial`, `dijkstra` |
//! | Hashed nodes; `Dijkstra`; starts that differ in cost | `dijkstra` |

use super::memory::{Engines, Listed};
use super::query::Query;
use crate::engine::dial::heaviest_step;
use crate::engine::hand_over::{Open, Stop};
use crate::engine::topological_dp;
use crate::model::error::Answer;
use crate::model::graph::{ImplicitGraph, Internal};
use crate::model::job::{EndingOf, Finished, Job, Task};
use crate::model::solver::Solver;
use crate::model::space::Space;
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
    query.open(keep)?;
    let ending = match solver {
        Solver::TopologicalDp => sweep::<_, false>(query, is_goal),
        Solver::BellmanFord => bellman_ford(query, is_goal),
        _ => best_first(query, solver, is_goal),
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
    let ending = sweep::<_, true>(query, is_goal);
    query.count_discovered();
    ending
}

fn best_first<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    solver: Solver,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    let (graph, space) = (query.graph.innermost(Internal), query.graph.space());
    let (engines, store, mut run) = query.parts();
    match store {
        Store::Dense(dense) => {
            best_first_in_arrays(graph, engines, dense, &mut run, solver, is_goal)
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

fn best_first_in_arrays<G: ImplicitGraph + ?Sized>(
    graph: &G,
    Engines { zero_one_bfs, dial, stepper, .. }: &mut Engines<G::Node, G::Weight>,
    dense: &mut Dense<G::Weight>,
    run: &mut Run<'_, G::Node, G::Weight>,
    solver: Solver,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    let (space, dijkstra) = (graph.space(), &mut stepper.dense);
    let mut seeded = Ok(());
    if solver == Solver::Dijkstra || !are_level(run.starts) {
        seeded = dijkstra.seed(solver, dense, &space, run);
    } else {
        let (mut uses_dial, mut unfit) = (solver == Solver::Buckets, None);
        if uses_dial {
            dial.clear();
            for start in run.starts {
                let (node, cost) = (start.node.clone(), start.cost.clone());
                dial.adopt(dense, &space, Open { node, cost, step: 0 });
            }
        } else {
            run.meter.set_solver(if solver == Solver::Bfs { solver } else { Solver::ZeroOneBfs });
            match zero_one_bfs.run(graph, dense, run, u32::from(solver == Solver::Bfs), is_goal)? {
                Stop::Ended(ending) => return Ok(ending),
                Stop::Unfit(from) => {
                    uses_dial =
                        solver == Solver::Auto && heaviest_step(graph, dense, &from).is_some();
                    unfit = Some(from);
                }
            }
            if uses_dial {
                dial.clear();
                zero_one_bfs.drain(|open| dial.adopt(dense, &space, open));
            }
        }
        if uses_dial {
            run.meter.set_solver(Solver::Buckets);
            match dial.run(graph, dense, run, unfit, is_goal)? {
                Stop::Ended(ending) => return Ok(ending),
                Stop::Unfit(from) => unfit = Some(from),
            }
        }
        dijkstra.reset(solver);
        let adopt = |open| {
            if let Err(error) = dijkstra.adopt(dense, &space, open) {
                seeded = Err(error.into());
            }
        };
        if uses_dial {
            dial.drain(adopt)
        } else {
            zero_one_bfs.drain(adopt)
        }
        if let Some(from) = unfit {
            dijkstra.resume_at(from, if uses_dial { Solver::Buckets } else { solver });
        }
    }
    let ending = seeded.and_then(|()| dijkstra.run(graph, dense, run, is_goal));
    run.meter.set_solver(dijkstra.solver());
    ending
}

fn sweep<G: ImplicitGraph, const LONGEST: bool>(
    query: &mut Query<'_, G>,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    query.meter.set_solver(Solver::TopologicalDp);
    let graph = query.graph.innermost(Internal);
    let ending = if graph.topological_order().is_some() {
        let (_, store, run) = query.parts();
        sweep_in::<_, _, LONGEST>(graph, || graph.topological_order(), store, run, is_goal)?
    } else {
        query.list()?;
        let (engines, store, run) = query.parts();
        let Listed { lister, order, waiting, .. } = &mut **engines.listed.get_or_insert_default();
        lister.listing.sort_topologically(order, waiting)?;
        let order = || Some(order.iter().map(|&id| lister.listing.nodes[id].clone()));
        sweep_in::<_, _, LONGEST>(graph, order, store, run, is_goal)?
    };
    // A negative edge may hide behind the very edge that overflowed, so all must be looked at.
    let overflows = core::mem::take(&mut query.memory.overflows);
    let checked =
        overflows.check_if_dear_can_win(|| Ok(LONGEST || query.list()?.has_negative_edge()));
    query.memory.overflows = overflows;
    checked.map(|()| ending)
}

fn sweep_in<G: ImplicitGraph + ?Sized, I: Iterator<Item = G::Node>, const LONGEST: bool>(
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
        Store::Dense(dense) => topological_dp::run(graph, order, dense, &mut run, better, is_goal),
        Store::Interned(interned) => {
            topological_dp::run(graph, order, interned, &mut run, better, is_goal)
        }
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
