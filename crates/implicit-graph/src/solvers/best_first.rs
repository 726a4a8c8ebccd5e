//! The loop that BFS, 0-1 BFS, buckets and Dijkstra share: take the cheapest open node, whose cost
//! is now final, and relax its edges. They differ only in the frontier that finds that node.

use alloc::vec::Vec;
use core::mem;

use itertools::Itertools;

use super::frontier::{Frontier, with_frontier};
use super::relax::{
    Objective, bad_weight, is_passable_uphill, open_start, pass_over, relax, set_aside,
};
use crate::error::Answer;
use crate::graph::Internal;
use crate::search::MaybeFound;
use crate::search::{Found, Query};
use crate::storage::{Store, with_store};
use crate::{ImplicitGraph, SearchError, Solver, Weight};

/// Why the hot loop handed control back.
enum Pause<N, W> {
    Exhausted,
    /// This node is wanted. It has not been expanded.
    Wanted(Found<N, W>),
    /// After this node's expansion, an edge was set aside or the meter is due.
    After(Found<N, W>),
}

impl<G: ImplicitGraph> Query<'_, G> {
    /// Puts the starts on the frontier of `solver`.
    pub(crate) fn seed_best_first(&mut self, solver: Solver) -> Answer<(), G> {
        let (graph, memory) = (self.graph, &mut *self.memory);
        memory.frontiers.reset(solver);
        self.meter.set_solver(memory.frontiers.solver());
        // Starts of one cost make up the first level. Others are like edges from a common source.
        let costs = memory.starts.iter().map(|start| graph.start_cost(start));
        let is_level = costs.filter(|cost| !cost.is_impassable()).all_equal();
        for start in &memory.starts {
            let Some(cost) = open_start(graph, &mut memory.storage, start)? else { continue };
            let step = match is_level {
                true => Ok(0),
                false => memory.frontiers.admit(&cost, &memory.storage, &graph.space()),
            };
            match step {
                Ok(step) => memory.frontiers.push(start.clone(), step, cost),
                Err(fault) => {
                    return Err(SearchError::BadStartCost { node: start.clone(), cost, fault });
                }
            }
        }
        self.meter.set_solver(memory.frontiers.solver());
        self.meter.discover(memory.storage.discovered())
    }

    /// Settles and expands nodes until one is wanted, and returns that one unexpanded.
    pub(crate) fn run_best_first(
        &mut self,
        mut wanted: impl FnMut(&G::Node, &G::Weight) -> bool,
    ) -> Answer<MaybeFound<G>, G> {
        loop {
            let (memory, meter) = (&mut *self.memory, &mut *self.meter);
            let limits = (meter.allowance, meter.max_nodes);
            let (expansions, pause) = with_store!(&mut memory.storage, store => {
                with_frontier!(memory.frontiers, frontier => {
                    let aside = &mut memory.frontiers.aside;
                    run(self.graph.innermost(Internal), store, frontier, aside, limits, &mut wanted)
                })
            });
            if let Pause::After(from) = &pause {
                self.relax_aside(from)?;
            }
            self.meter.record(expansions, self.memory.storage.discovered())?;
            match pause {
                Pause::Exhausted => return Ok(None),
                Pause::Wanted(found) => return Ok(Some(found)),
                Pause::After(_) => {}
            }
        }
    }

    /// Settles the cheapest open node, for callers that go one node at a time.
    pub(crate) fn settle_next(&mut self) -> MaybeFound<G> {
        let (space, memory) = (self.graph.space(), &mut *self.memory);
        loop {
            let node = with_frontier!(memory.frontiers, frontier => {
                Frontier::<_, G::Weight>::pop(frontier)
            })?;
            if let Some((cost, link)) = memory.storage.settle(&space, &node) {
                return Some(Found { node, cost, link });
            }
        }
    }

    /// Expands the node that was settled last, outside the hot loop.
    pub(crate) fn expand(&mut self, from: &Found<G::Node, G::Weight>) -> Answer<(), G> {
        let aside = &mut self.memory.frontiers.aside;
        self.graph.neighbors(&from.node, |to, weight| aside.push((to, weight)));
        self.relax_aside(from)?;
        self.meter.record(1, self.memory.storage.discovered())
    }

    /// Relaxes the edges that were set aside, with a wider frontier if one of them needs it.
    fn relax_aside(&mut self, from: &Found<G::Node, G::Weight>) -> Answer<(), G> {
        let (space, memory) = (self.graph.space(), &mut *self.memory);
        let mut aside = mem::take(&mut memory.frontiers.aside);
        for (to, weight) in aside.drain(..) {
            if !is_passable_uphill(&from.node, &to, &weight)? {
                continue;
            }
            let step = memory.frontiers.admit(&weight, &memory.storage, &space);
            let step = step.map_err(|fault| bad_weight(&from.node, &to, &weight, fault))?;
            let parent = (&from.cost, from.link);
            match relax(&mut memory.storage, &space, parent, (&to, &weight), Objective::Shortest) {
                Some((sum, offer)) if offer.taken => memory.frontiers.push(to, step, sum),
                Some(_) => {}
                None => pass_over((&from.node, &from.cost), (to, weight), &mut memory.overflowed)?,
            }
        }
        memory.frontiers.aside = aside;
        self.meter.set_solver(memory.frontiers.solver());
        Ok(())
    }
}

/// The hot loop. It returns how many nodes it expanded, at most `allowance`, and why it paused.
#[inline(never)]
fn run<G: ImplicitGraph + ?Sized>(
    graph: &G,
    store: &mut impl Store<G::Node, G::Weight>,
    frontier: &mut impl Frontier<G::Node, G::Weight>,
    aside: &mut Vec<(G::Node, G::Weight)>,
    (allowance, max_nodes): (usize, usize),
    wanted: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> (usize, Pause<G::Node, G::Weight>) {
    let space = graph.space();
    let mut expansions = 0;
    while let Some(node) = frontier.pop() {
        // A node is queued again each time its cost falls, and only its first exit counts.
        let Some((cost, link)) = store.settle(&space, &node) else { continue };
        if wanted(&node, &cost) {
            return (expansions, Pause::Wanted(Found { node, cost, link }));
        }
        graph.neighbors(
            &node,
            #[inline(always)]
            |to, weight| {
                if let Some(step) = frontier.step(&weight)
                    && let Some((sum, offer)) =
                        relax(store, &space, (&cost, link), (&to, &weight), Objective::Shortest)
                {
                    if offer.taken {
                        frontier.push(to, step, sum);
                    }
                } else if !(weight.is_impassable() && weight.is_valid()) {
                    set_aside(aside, to, weight);
                }
            },
        );
        expansions += 1;
        if expansions == allowance || store.discovered() > max_nodes || !aside.is_empty() {
            return (expansions, Pause::After(Found { node, cost, link }));
        }
    }
    (expansions, Pause::Exhausted)
}
