//! The topological DP on a graph that declares its order.

use core::mem;

use crate::engine::topological_dp::Pass;
use crate::model::{
    Ending, EndingOf, Erased, ImplicitGraph, Internal, Solver, Space, Weight, if_some,
};
use crate::run::{Fallible, Objective};
use crate::search::Query;
use crate::store::{Store, if_dense};

/// Gives `None` if the graph declares no order.
pub(super) fn solve<const LONGEST: bool, G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Option<Fallible<EndingOf<G>, G>> {
    if_some(query.graph.topological_order(), |_| {
        let ending = follow_order::<LONGEST, _>(query, is_goal)?;
        let overflows = mem::take(&mut query.memory.overflows);
        let checked = overflows.check_if_dear_can_win(|| {
            if const { LONGEST || !G::Weight::MAY_BE_NEGATIVE } {
                return Ok(LONGEST);
            }
            // A negative edge may hide behind the very edge that overflowed, so all must be looked at.
            query.erased(|query| Ok(query.list()?.has_negative_edge()))
        });
        query.memory.overflows = overflows;
        checked.map(|()| ending)
    })
}

fn follow_order<const LONGEST: bool, G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Fallible<EndingOf<G>, G> {
    query.meter.set_solver(Solver::TopologicalDp);
    let (outer, graph) = (query.graph, query.graph.innermost(Internal));
    let only_worsens = !LONGEST && !G::Weight::MAY_BE_NEGATIVE;
    let (_, store, mut run) = query.parts();
    let Some(mut order) = graph.order_from(run.starts) else { return Ok(Ending::Exhausted) };
    let find = &|test: &mut dyn FnMut(&G::Node) -> bool| {
        graph.topological_order().is_some_and(|mut nodes| nodes.any(|node| test(&node)))
    };
    let better = |new: &G::Weight, old: &G::Weight| {
        if LONGEST { Objective::Longest } else { Objective::Shortest }.prefers(new, old)
    };
    match store {
        Store::Dense(dense) => if_dense(&graph.space(), || {
            Pass::new(order, only_worsens).run(graph, find, dense, &mut run, better, is_goal)
        }),
        // A graph with a space is hashed only if that is too large, which is rare.
        Store::Interned(labels) => graph.space().by_kind(
            Internal,
            (&mut order, labels, &mut run, is_goal),
            |(order, labels, run, is_goal)| {
                let pass = Pass::new(order as &mut dyn Iterator<Item = G::Node>, only_worsens);
                let mut is_goal: &mut dyn FnMut(&G::Node, &G::Weight) -> bool = is_goal;
                pass.run(&Erased::new(outer), find, labels, run, better, &mut is_goal)
            },
            |(order, labels, run, is_goal)| {
                Pass::new(order, only_worsens).run(graph, find, labels, run, better, is_goal)
            },
        ),
    }
}
