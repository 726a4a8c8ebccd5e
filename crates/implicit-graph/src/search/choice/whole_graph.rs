//! The engines that know the best goal only once they have gone through the whole graph.

use crate::engine::topological_dp;
use crate::model::error::Answer;
use crate::model::graph::{ImplicitGraph, Internal};
use crate::model::job::EndingOf;
use crate::model::solver::Solver;
use crate::run::{Objective, Run};
use crate::search::memory::Listed;
use crate::search::query::Query;
use crate::store::{Store, if_dense};

pub(super) fn sweep<const COST_ONLY: bool, const LONGEST: bool, G: ImplicitGraph>(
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
        Store::Dense(dense) => if_dense(&graph.space(), || {
            dense.owes_log = true;
            let ending = topological_dp::run::<COST_ONLY, _, _>(
                graph, order, dense, &mut run, better, is_goal,
            );
            dense.owes_log = ending.is_err();
            ending
        }),
        Store::Interned(interned) => topological_dp::run::<COST_ONLY, _, _>(
            graph, order, interned, &mut run, better, is_goal,
        ),
    }
}

pub(super) fn bellman_ford<G: ImplicitGraph>(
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
