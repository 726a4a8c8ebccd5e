//! The engines that settle nodes cheapest first.
//!
//! | Store | Weights and starts | Engines, each taking over where the one before stops |
//! |---|---|---|
//! | Arrays | integers, and starts of one cost | `zero_one_bfs`, `dial`, `dijkstra` |
//! | Arrays | any others, or `Solver::Dijkstra` | `dijkstra` |
//! | Hashed | floats, which seldom tie, and nodes that are cheap to copy | `dijkstra` |
//! | Hashed | any others | `levels` |

use super::Engine;
use crate::engine::dial::Dial;
use crate::engine::dijkstra::{Dijkstra, queue_starts, take_over};
use crate::engine::hand_over::Front;
use crate::engine::levels::batch::{Batch, Weights};
use crate::engine::zero_one_bfs::ZeroOneBfs;
use crate::model::{
    Bulk, EndingOf, ImplicitGraph, Internal, Solver, Space, Weight, bulk_of, if_some,
};
use crate::run::{Fallible, Run, are_level};
use crate::search::{Engines, IsGoal, Query};
use crate::store::{Store, is_small};

/// The engine for a store of arrays, and that for a hashed one.
pub(super) const fn engines<G: ImplicitGraph, S: Space<G::Node>, F: IsGoal<G>>() -> [Engine<G, F>; 2]
{
    if S::HAS_NUMBERS { [in_arrays, hashed_behind_dyn] } else { [hashed::<true, _, _>; 2] }
}

fn in_arrays<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    is_goal: &mut impl IsGoal<G>,
) -> Fallible<EndingOf<G>, G> {
    let (graph, solver) = (query.graph.innermost(Internal), query.choice.solver());
    let (engines, Store::Dense(labels), ref mut run) = query.parts() else { unreachable!() };
    let queue = &mut engines.stepper.dense;
    queue_starts(queue, labels, run, solver)?;
    if const { G::Weight::KIND.is_integer() }
        && let [first, ..] = run.starts
        && counts_steps(run, solver)
    {
        let is_thin = if_some(bulk_of(graph), |bulk| bulk.is_thin()) == Some(true);
        queue.is_thin = is_thin && solver == Solver::Auto && run.starts.len() == 1;
        let may_lengthen = queue.may_lengthen();
        let mut front =
            Front { graph: run.graph, queue, cost: first.cost.clone(), unexpanded: None };
        let mut leg = graph.zero_one_bfs(&mut front, labels, run.limit, run.meter, is_goal);
        if may_lengthen && matches!(leg, Ok(None)) {
            run.meter.set_solver(Solver::Buckets);
            leg = graph.dial(&mut front, labels, run.limit, run.meter, is_goal);
        }
        match leg? {
            Some(ending) => return Ok(ending),
            None => take_over(front, labels, run)?,
        }
    }
    graph.dijkstra(queue, labels, run, is_goal)
}

/// Whether the search can begin by counting levels, in place of adding up costs.
fn counts_steps<N, W: Weight>(run: &Run<'_, N, W>, solver: Solver) -> bool {
    W::KIND.is_integer() && solver != Solver::Dijkstra && are_level(run.starts)
}

/// A graph with a space is hashed only if that is too large, which is rare.
fn hashed_behind_dyn<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    is_goal: &mut impl IsGoal<G>,
) -> Fallible<EndingOf<G>, G> {
    let mut is_goal: &mut dyn FnMut(&G::Node, &G::Weight) -> bool = is_goal;
    query.erased(|query| hashed::<false, _, _>(query, &mut is_goal))
}

fn hashed<const LEAN: bool, G: ImplicitGraph, F: IsGoal<G>>(
    query: &mut Query<'_, G>,
    is_goal: &mut F,
) -> Fallible<EndingOf<G>, G> {
    let (graph, solver, crew) =
        (query.graph.innermost(Internal), query.choice.solver(), query.crew);
    let (engines, Store::Interned(labels), ref mut run) = query.parts() else { unreachable!() };
    let Engines { stepper, levels, .. } = engines;
    queue_starts(&mut stepper.interned, labels, run, solver)?;
    if const { G::Weight::KIND.is_float() && is_small::<G::Node>() } {
        return graph.dijkstra(&mut stepper.interned, labels, run, is_goal);
    }
    let weights = if counts_steps(run, solver) { Weights::Unit } else { Weights::Queued };
    let batch = Batch::new(labels, &mut stepper.interned, weights);
    levels.run::<LEAN, _>(graph, crew, batch, run, is_goal)
}
