//! Dijkstra's algorithm on whichever store a query has, one node at a time.

use core::hash::Hash;

use super::dijkstra::{Dijkstra, queue_starts, settle_next};
use super::hand_over::Settled;
use crate::frontier::WideningQueue;
use crate::model::{ImplicitGraph, Internal, Solver, Weight};
use crate::run::{Fallible, Run};
use crate::store::{Link, Store, if_dense};

/// The queue for each kind of store. Only one is in use at a time.
#[derive_where(Default; W: Weight)]
pub(crate) struct Stepper<N, W> {
    pub(crate) dense: WideningQueue<N, W>,
    pub(crate) interned: WideningQueue<Link, W>,
    /// The node that was settled last, until it is expanded.
    pub(crate) unexpanded: Option<Settled<N, W>>,
}

impl<N: Clone + Eq + Hash, W: Weight> Stepper<N, W> {
    /// Queues the starts, which have their labels already.
    pub(crate) fn seed<G: ImplicitGraph<Node = N, Weight = W>>(
        &mut self,
        graph: &G,
        store: &Store<N, W>,
        run: &mut Run<'_, N, W>,
        solver: Solver,
    ) -> Fallible<(), G> {
        let space = &graph.space();
        self.unexpanded = None;
        match store {
            Store::Dense(dense) => {
                if_dense(space, || queue_starts(&mut self.dense, dense, run, solver))
            }
            Store::Interned(interned) => queue_starts(&mut self.interned, interned, run, solver),
        }
    }

    /// Settles the cheapest open node. It is expanded by [`expand_last`](Self::expand_last), which
    /// must come before the next call.
    pub(crate) fn settle_next<G: ImplicitGraph<Node = N, Weight = W>>(
        &mut self,
        graph: &G,
        store: &mut Store<N, W>,
    ) -> Option<(N, W)> {
        let space = &graph.space();
        let next = match store {
            Store::Dense(dense) => if_dense(space, || settle_next(&mut self.dense, dense, space)),
            Store::Interned(interned) => settle_next(&mut self.interned, interned, space),
        };
        let Settled { node, cost, .. } = self.unexpanded.insert(next?);
        Some((node.clone(), cost.clone()))
    }

    /// Expands the node that has just been settled, if any.
    pub(crate) fn expand_last<G: ImplicitGraph<Node = N, Weight = W>>(
        &mut self,
        graph: &G,
        store: &mut Store<N, W>,
        run: &mut Run<'_, N, W>,
    ) -> Fallible<(), G> {
        let Some(from) = self.unexpanded.take() else { return Ok(()) };
        let (space, graph) = (&graph.space(), graph.innermost(Internal));
        let expanded = match store {
            Store::Dense(dense) => if_dense(space, || {
                graph.expand::<Self, _>(&mut self.dense, dense, space, run, from)
            }),
            Store::Interned(interned) => {
                graph.expand::<Self, _>(&mut self.interned, interned, space, run, from)
            }
        };
        run.meter.count_discovered(store.discovered());
        expanded
    }
}
