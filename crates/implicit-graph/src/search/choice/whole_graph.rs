//! The engines that know the best goal only once they have gone through the whole graph.

use core::hash::Hash;

use crate::engine::order_faults::FindInOrder;
use crate::engine::topological_dp;
use crate::model::erased::Erased;
use crate::model::error::SearchError;
use crate::model::graph::{Answer, EndingOf, ImplicitGraph};
use crate::model::job::Ending;
use crate::model::sealed::{Internal, Kind, if_some};
use crate::model::solver::Solver;
use crate::model::space::Space;
use crate::model::weight::Weight;
use crate::run::{Objective, Run};
use crate::search::memory::Listed;
use crate::search::query::{AnyGoal, Query};
use crate::store::labels::Labels;
use crate::store::{Store, if_dense};

/// Runs the topological DP, if the graph declares an order.
pub(super) fn in_declared_order<const LONGEST: bool, G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Option<Answer<EndingOf<G>, G>> {
    if_some(query.graph.topological_order(), |_| {
        let ending = follow_order::<LONGEST, _>(query, is_goal)?;
        check_overflows::<LONGEST, _>(query).map(|()| ending)
    })
}

fn follow_order<const LONGEST: bool, G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    query.meter.set_solver(Solver::TopologicalDp);
    let (outer, graph) = (query.graph, query.graph.innermost(Internal));
    let (_, store, mut run) = query.parts();
    let Some(mut order) = graph.order_from(run.starts) else { return Ok(Ending::Exhausted) };
    let find = &|test: &mut dyn FnMut(&G::Node) -> bool| {
        graph.topological_order().is_some_and(|mut nodes| nodes.any(|node| test(&node)))
    };
    match store {
        Store::Dense(dense) => if_dense(&graph.space(), || {
            dp::<LONGEST, _>(graph, (order, find), dense, &mut run, is_goal)
        }),
        // A graph with a space is hashed only if that is too large, which is rare.
        Store::Interned(labels) => graph.space().by_kind(
            (Internal, (&mut order, labels, &mut run, is_goal)),
            |(order, labels, run, is_goal)| {
                let order: &mut dyn Iterator<Item = G::Node> = order;
                let mut is_goal: AnyGoal<'_, G> = is_goal;
                dp::<LONGEST, _>(&Erased::new(outer), (order, find), labels, run, &mut is_goal)
            },
            |(order, labels, run, is_goal)| {
                dp::<LONGEST, _>(graph, (order, find), labels, run, is_goal)
            },
        ),
    }
}

/// Runs a solver that lists the graph first: Bellman-Ford, or the DP with no declared order.
pub(crate) fn on_listing<N: Clone + Eq + Hash, W: Weight>(
    query: &mut Query<'_, Erased<'_, N, W>>,
    solver: Solver,
    is_goal: &mut dyn FnMut(&N, &W) -> bool,
) -> Result<Ending<N, W>, SearchError<N, W>> {
    if solver != Solver::BellmanFord {
        return in_found_order::<false, _, _>(query, is_goal);
    }
    query.meter.set_solver(Solver::BellmanFord);
    query.list()?;
    let space = query.graph.space();
    let (engines, store, mut run) = query.parts();
    let Listed { lister, bellman_ford, .. } = &mut **engines.listed.get_or_insert_default();
    bellman_ford.run(&lister.listing, (store, &space), &mut run, is_goal)
}

pub(super) fn in_found_order<const LONGEST: bool, N: Clone + Eq + Hash, W: Weight>(
    query: &mut Query<'_, Erased<'_, N, W>>,
    mut is_goal: &mut dyn FnMut(&N, &W) -> bool,
) -> Result<Ending<N, W>, SearchError<N, W>> {
    query.meter.set_solver(Solver::TopologicalDp);
    query.list()?;
    let graph = query.graph;
    let (engines, store, mut run) = query.parts();
    let Listed { lister, order, waiting, .. } = &mut **engines.listed.get_or_insert_default();
    lister.listing.sort_topologically(order, waiting)?;
    let nodes = || order.iter().map(|&id| &lister.listing.nodes[id]);
    let find = &|test: &mut dyn FnMut(&N) -> bool| nodes().any(test);
    let order: &mut dyn Iterator<Item = N> = &mut nodes().cloned();
    let (run, is_goal) = (&mut run, &mut is_goal);
    let ending = match store {
        Store::Dense(dense) => dp::<LONGEST, _>(graph, (order, find), dense, run, is_goal),
        Store::Interned(labels) => dp::<LONGEST, _>(graph, (order, find), labels, run, is_goal),
    }?;
    check_overflows::<LONGEST, _>(query).map(|()| ending)
}

fn dp<const LONGEST: bool, G: ImplicitGraph + ?Sized>(
    graph: &G,
    order: (impl Iterator<Item = G::Node>, FindInOrder<'_, G::Node>),
    labels: &mut impl Labels<G::Node, G::Weight>,
    run: &mut Run<'_, G::Node, G::Weight>,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<EndingOf<G>, G> {
    let better = |new: &G::Weight, old: &G::Weight| {
        if LONGEST { Objective::Longest } else { Objective::Shortest }.prefers(new, old)
    };
    if LONGEST {
        run.limit.0 = None;
    }
    topological_dp::run(graph, order, labels, run, better, is_goal)
}

fn check_overflows<const LONGEST: bool, G: ImplicitGraph>(
    query: &mut Query<'_, G>,
) -> Answer<(), G> {
    let overflows = core::mem::take(&mut query.memory.overflows);
    let checked = overflows.check_if_dear_can_win(|| {
        if const { LONGEST || matches!(G::Weight::KIND, Kind::Unsigned) } {
            return Ok(LONGEST);
        }
        // A negative edge may hide behind the very edge that overflowed, so all must be looked at.
        Ok(query.list()?.has_negative_edge())
    });
    query.memory.overflows = overflows;
    checked
}
