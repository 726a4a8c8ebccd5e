//! Dynamic programming in topological order.
//!
//! In a DAG, every edge into a node comes from an earlier one. So when a sweep arrives at a node,
//! its cost is final whatever the signs of the weights, and no queue is needed.

use alloc::vec::Vec;

use super::relax::{Objective, open_start, pass_over, relax, set_aside};
use crate::error::Answer;
use crate::graph::Internal;
use crate::search::MaybeFound;
use crate::search::{AnyMeter, Found, Query};
use crate::storage::{OPEN, Store, is_inside, with_store};
use crate::{ImplicitGraph, SearchError, Solver, Weight};

impl<G: ImplicitGraph> Query<'_, G> {
    /// Settles every reachable node, and returns the best one that is wanted.
    pub(crate) fn run_topological_dp(
        &mut self,
        objective: Objective,
        wanted: impl FnMut(&G::Node, &G::Weight) -> bool,
    ) -> Answer<MaybeFound<G>, G> {
        self.meter.set_solver(Solver::TopologicalDp);
        if self.graph.topological_order().is_some() {
            self.sweep_declared_order(objective, wanted)
        } else {
            self.sweep_found_order(objective, wanted)
        }
    }

    fn sweep_found_order(
        &mut self,
        objective: Objective,
        wanted: impl FnMut(&G::Node, &G::Weight) -> bool,
    ) -> Answer<MaybeFound<G>, G> {
        self.solve_listed(objective, wanted, |listing, tree, _| {
            listing.sort_topologically(&mut tree.order, &mut tree.scratch)?;
            for place in 0..tree.order.len() {
                let from = tree.order[place];
                for (to, weight) in listing.edges(from) {
                    tree.relax(from, *to, weight, |new, old| objective.prefers(new, old));
                }
            }
            Ok(())
        })
    }

    fn sweep_declared_order(
        &mut self,
        objective: Objective,
        mut wanted: impl FnMut(&G::Node, &G::Weight) -> bool,
    ) -> Answer<MaybeFound<G>, G> {
        let (graph, memory) = (self.graph, &mut *self.memory);
        for start in &memory.starts {
            open_start(graph, &mut memory.storage, start)?;
        }
        self.meter.discover(memory.storage.discovered())?;
        let (inner, meter) = (graph.innermost(Internal), &mut *self.meter);
        let (aside, overflowed) = (&mut memory.frontiers.aside, &mut memory.overflowed);
        aside.clear();
        let (settled, best) = with_store!(&mut memory.storage, store => match objective {
            Objective::Shortest => {
                sweep::<_, false>(inner, store, meter, aside, overflowed, &mut wanted)
            }
            Objective::Longest => {
                sweep::<_, true>(inner, store, meter, aside, overflowed, &mut wanted)
            }
        });
        meter.stats.expanded += settled;
        meter.discover(memory.storage.discovered())?;
        let best = best?;
        if settled < memory.storage.discovered() {
            return Err(self.explain_open_node());
        }
        // A negative edge may hide behind the very edge that overflowed, so all must be looked at.
        if !self.memory.overflowed.is_empty()
            && (objective == Objective::Longest || self.reaches_negative_edge()?)
        {
            self.check_no_overflow()?;
        }
        Ok(best)
    }

    /// The order ran out with a node still open: it came too early, or never.
    fn explain_open_node(&self) -> SearchError<G::Node, G::Weight> {
        let (graph, memory, space) = (self.graph, &*self.memory, self.graph.space());
        let order = || graph.topological_order().into_iter().flatten();
        let is_open =
            |node: &G::Node| matches!(memory.storage.label(&space, node), Some((_, OPEN)));
        if let Some(start) = memory.starts.iter().find(|start| is_open(start)) {
            return SearchError::MissingFromOrder { node: start.clone() };
        }
        for from in order().filter(|node| memory.storage.settled_cost(&space, node).is_some()) {
            let mut open = None;
            graph.neighbors(&from, |to, weight| {
                if open.is_none() && !weight.is_impassable() && is_open(&to) {
                    open = Some(to);
                }
            });
            match open {
                Some(to) if order().any(|node| node == to) => {
                    return SearchError::BackwardEdge { from, to };
                }
                Some(node) => return SearchError::MissingFromOrder { node },
                None => {}
            }
        }
        SearchError::InconsistentGraph { node: memory.starts[0].clone() }
    }
}

/// The hot loop. It returns how many nodes it settled, and the best wanted one. It stops as soon as
/// no node is open, or too many have been discovered.
#[inline(never)]
fn sweep<G: ImplicitGraph + ?Sized, const LONGEST: bool>(
    graph: &G,
    store: &mut impl Store<G::Node, G::Weight>,
    meter: &mut AnyMeter<'_>,
    aside: &mut Vec<(G::Node, G::Weight)>,
    overflowed: &mut Vec<(G::Node, G::Node)>,
    wanted: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> (usize, Answer<MaybeFound<G>, G>) {
    let objective = if LONGEST { Objective::Longest } else { Objective::Shortest };
    let space = graph.space();
    let (mut settled, mut best): (usize, MaybeFound<G>) = (0, None);
    let (mut allowance, max_nodes) = (meter.allowance, meter.max_nodes);
    let Some(order) = graph.topological_order().filter(|_| store.discovered() > 0) else {
        return (settled, Ok(best));
    };
    for node in order {
        if let Some((cost, link)) = store.settle(&space, &node) {
            settled += 1;
            graph.neighbors(
                &node,
                #[inline(always)]
                |to, weight| match relax(store, &space, (&cost, link), (&to, &weight), objective) {
                    Some((_, offer)) if !offer.was_settled => {}
                    _ => set_aside(aside, to, weight),
                },
            );
            while let Some((to, weight)) = aside.pop() {
                if cost.checked_sum(&weight).is_some() && store.label(&space, &to).is_some() {
                    return (settled, Err(SearchError::BackwardEdge { from: node, to }));
                } else if let Err(error) = pass_over((&node, &cost), (to, weight), overflowed) {
                    return (settled, Err(error));
                }
            }
            if wanted(&node, &cost)
                && best.as_ref().is_none_or(|b| objective.prefers(&cost, &b.cost))
            {
                best = Some(Found { node, cost, link });
            }
            if settled == store.discovered() || store.discovered() > max_nodes {
                break;
            }
        } else if !is_inside(&space, &node) {
            return (settled, Err(SearchError::OutsideSpace { node }));
        }
        allowance -= 1;
        if allowance == 0 {
            if let Err(error) = meter.report(settled, store.discovered()) {
                return (settled, Err(error));
            }
            allowance = meter.allowance;
        }
    }
    meter.allowance = allowance;
    (settled, Ok(best))
}
