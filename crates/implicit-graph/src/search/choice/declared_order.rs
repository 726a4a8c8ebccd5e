//! The topological DP on a graph that declares its order.

use core::mem;

use super::Engine;
use crate::engine::order_faults::blame_waiting_node;
use crate::engine::topological_dp::Pass;
use crate::model::{
    Ending, EndingOf, ImplicitGraph, Internal, Solver, Space, Weight, has_values, only_if,
};
use crate::run::{Fallible, Objective};
use crate::search::{IsGoal, Query};
use crate::store::Store;

/// Gives `None` if there is no order.
pub(super) fn engine<const LONGEST: bool, G: ImplicitGraph, S: Space<G::Node>, O, F: IsGoal<G>>(
    _: &S,
    order: Option<O>,
) -> Option<Engine<G, F>> {
    order?;
    const { if has_values::<O>() { Some(solve::<LONGEST, G, S, F> as _) } else { None } }
}

fn solve<const LONGEST: bool, G: ImplicitGraph, S: Space<G::Node>, F: IsGoal<G>>(
    query: &mut Query<'_, G>,
    is_goal: &mut F,
) -> Fallible<EndingOf<G>, G> {
    query.meter.set_solver(Solver::TopologicalDp);
    let graph = query.graph.innermost(Internal);
    let only_worsens = !LONGEST && !G::Weight::MAY_BE_NEGATIVE;
    let better = |new: &G::Weight, old: &G::Weight| {
        if LONGEST { Objective::Longest } else { Objective::Shortest }.prefers(new, old)
    };
    let (_, store, ref mut run) = query.parts();
    let ending = match (&mut *store, graph.order_from(run.starts)) {
        (_, None) => Ok(Some(Ending::Exhausted)),
        (Store::Dense(labels), Some(order)) if const { S::HAS_NUMBERS } => {
            Pass::new(order, only_worsens).run::<false, _>(graph, labels, run, better, is_goal)
        }
        (Store::Dense(_), _) => unreachable!("this space has no numbers"),
        // A graph with a space is hashed only if that is too large, which is rare.
        (Store::Interned(labels), Some(mut order)) if const { S::HAS_NUMBERS } => {
            let pass = Pass::new(&mut order as &mut dyn Iterator<Item = G::Node>, only_worsens);
            let mut is_goal: &mut dyn FnMut(&G::Node, &G::Weight) -> bool = is_goal;
            pass.run::<true, _>(&{ run.graph }, labels, run, better, &mut is_goal)
        }
        (Store::Interned(labels), Some(order)) => {
            Pass::new(order, only_worsens).run::<false, _>(graph, labels, run, better, is_goal)
        }
    }?;
    let is_settled = |node: &G::Node| Some(store.label(&graph.space(), node)?.is_settled);
    let ending = ending.ok_or_else(|| blame_waiting_node(graph, run, is_settled))?;
    let overflows = mem::take(&mut query.memory.overflows);
    let checked = overflows.check_if_dear_can_win(|| {
        // A negative edge may hide behind the very edge that overflowed, so all must be looked at.
        let mut has_negative_edge = || query.erased(|query| Ok(query.list()?.has_negative_edge()));
        only_if!(!LONGEST && G::Weight::MAY_BE_NEGATIVE, has_negative_edge()).unwrap_or(Ok(LONGEST))
    });
    query.memory.overflows = overflows;
    checked.map(|()| ending)
}
