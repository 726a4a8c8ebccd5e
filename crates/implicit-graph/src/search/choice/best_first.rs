//! The engines that settle nodes cheapest first.
//!
//! | Store | Weights and starts | Engines, each taking over where the one before stops |
//! |---|---|---|
//! | Arrays | integers, and starts of one cost | `zero_one_bfs`, `dial`, `dijkstra` |
//! | Arrays | any others, or `Solver::Dijkstra` | `dijkstra` |
//! | Hashed | floats, which seldom tie, and nodes that are cheap to copy | `dijkstra` |
//! | Hashed | any others | `levels` |

use crate::engine::dial::Dial;
use crate::engine::dijkstra::{Dijkstra, queue_starts, take_over};
use crate::engine::hand_over::Front;
use crate::engine::levels::batch::{Batch, Crew, Weights};
use crate::engine::zero_one_bfs::ZeroOneBfs;
use crate::frontier::WideningQueue;
use crate::model::{
    Bulk, EndingOf, Erased, ImplicitGraph, Internal, Solver, Space, Weight, bulk_of, if_some,
};
use crate::run::{Fallible, Run, are_level};
use crate::search::{Engines, Query};
use crate::store::{Dense, Interned, Store, if_dense, is_small};

pub(super) fn solve<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    solver: Solver,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Fallible<EndingOf<G>, G> {
    let (graph, space) = (query.graph.innermost(Internal), query.graph.space());
    let (erased, crew) = (&Erased::new(query.graph), query.crew);
    let (engines, store, mut run) = query.parts();
    let ending = match store {
        Store::Dense(dense) => if_dense(&space, || {
            in_arrays(graph, &mut engines.stepper.dense, dense, &mut run, solver, is_goal)
        }),
        // A graph with a space is hashed only if that is too large, which is rare.
        Store::Interned(labels) => space.by_kind(
            Internal,
            (&mut *engines, labels, &mut run, is_goal),
            |(engines, labels, run, is_goal)| {
                let mut is_goal: &mut dyn FnMut(&G::Node, &G::Weight) -> bool = is_goal;
                hashed::<false, _>(erased, crew, engines, labels, run, solver, &mut is_goal)
            },
            |(engines, labels, run, is_goal)| {
                hashed::<true, _>(graph, crew, engines, labels, run, solver, is_goal)
            },
        ),
    };
    run.meter.set_solver(engines.stepper.solver(store));
    ending
}

/// Whether the search can begin by counting levels, in place of adding up costs.
fn counts_steps<N, W: Weight>(run: &Run<'_, N, W>, solver: Solver) -> bool {
    W::KIND.is_integer() && solver != Solver::Dijkstra && are_level(run.starts)
}

fn in_arrays<G: ImplicitGraph + ?Sized>(
    graph: &G,
    queue: &mut WideningQueue<G::Node, G::Weight>,
    labels: &mut Dense<G::Weight>,
    run: &mut Run<'_, G::Node, G::Weight>,
    solver: Solver,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Fallible<EndingOf<G>, G> {
    queue_starts(queue, labels, &graph.space(), run.starts, solver)?;
    if const { G::Weight::KIND.is_integer() }
        && let [first, ..] = run.starts
        && counts_steps(run, solver)
    {
        let is_thin = if_some(bulk_of(graph), |bulk| bulk.is_thin()) == Some(true);
        queue.is_thin = is_thin && solver == Solver::Auto && run.starts.len() == 1;
        run.meter.set_solver(queue.solver());
        let may_lengthen = queue.may_lengthen();
        let mut front = Front { queue, cost: first.cost.clone(), unexpanded: None };
        let mut leg = graph.zero_one_bfs(&mut front, labels, run.limit, run.meter, is_goal);
        if may_lengthen && matches!(leg, Ok(None)) {
            run.meter.set_solver(Solver::Buckets);
            leg = graph.dial(&mut front, labels, run.limit, run.meter, is_goal);
        }
        match leg? {
            Some(ending) => return Ok(ending),
            None => take_over(graph, front, labels, run)?,
        }
    }
    graph.dijkstra(queue, labels, run, is_goal)
}

fn hashed<const LEAN: bool, G: ImplicitGraph + ?Sized>(
    graph: &G,
    crew: Option<&dyn Crew<G::Node, G::Weight>>,
    Engines { stepper, levels, .. }: &mut Engines<G::Node, G::Weight>,
    labels: &mut Interned<G::Node, G::Weight>,
    run: &mut Run<'_, G::Node, G::Weight>,
    solver: Solver,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Fallible<EndingOf<G>, G> {
    queue_starts(&mut stepper.interned, labels, &graph.space(), run.starts, solver)?;
    if const { G::Weight::KIND.is_float() && is_small::<G::Node>() } {
        return graph.dijkstra(&mut stepper.interned, labels, run, is_goal);
    }
    let weights = if counts_steps(run, solver) { Weights::Unit } else { Weights::Queued };
    let batch = Batch::new(labels, &mut stepper.interned, weights);
    levels.run::<LEAN, _>(graph, crew, batch, run, is_goal)
}
