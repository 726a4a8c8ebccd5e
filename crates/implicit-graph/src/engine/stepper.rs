//! Dijkstra's algorithm on whichever store a query has, one node at a time.

use core::hash::Hash;

use super::dijkstra::Dijkstra;
use crate::model::error::Answer;
use crate::model::graph::{ImplicitGraph, Internal};
use crate::model::job::Ending;
use crate::model::solver::Solver;
use crate::model::weight::Weight;
use crate::run::Run;
use crate::store::{Link, Store, if_dense};

/// The general engine for each kind of store. Only one is in use at a time.
pub(crate) struct Stepper<N, W> {
    pub(crate) dense: Dijkstra<N, N, W>,
    pub(crate) interned: Dijkstra<Link, N, W>,
}

impl<N, W: Weight> Default for Stepper<N, W> {
    fn default() -> Self {
        Self { dense: Dijkstra::default(), interned: Dijkstra::default() }
    }
}

impl<N: Clone + Eq + Hash, W: Weight> Stepper<N, W> {
    /// Queues the starts, which have their labels already.
    pub(crate) fn seed<G: ImplicitGraph<Node = N, Weight = W>>(
        &mut self,
        graph: &G,
        store: &Store<N, W>,
        run: &Run<'_, N, W>,
        solver: Solver,
    ) -> Answer<(), G> {
        match store {
            Store::Dense(dense) => {
                if_dense(&graph.space(), || self.dense.seed(solver, dense, &graph.space(), run))
            }
            Store::Interned(interned) => self.interned.seed(solver, interned, &graph.space(), run),
        }
    }

    /// Settles the cheapest open node, and returns it as the goal. It is expanded by the next call,
    /// or by [`expand_last`](Self::expand_last).
    pub(crate) fn settle_next<G: ImplicitGraph<Node = N, Weight = W>>(
        &mut self,
        graph: &G,
        store: &mut Store<N, W>,
        run: &mut Run<'_, N, W>,
    ) -> Answer<Ending<N, W>, G> {
        let (graph, any) = (graph.innermost(Internal), &mut is_any);
        match store {
            Store::Dense(dense) => {
                if_dense(&graph.space(), || self.dense.run(graph, dense, run, any))
            }
            Store::Interned(interned) => self.interned.run(graph, interned, run, any),
        }
    }

    /// Expands the node that has just been settled.
    pub(crate) fn expand_last<G: ImplicitGraph<Node = N, Weight = W>>(
        &mut self,
        graph: &G,
        store: &mut Store<N, W>,
        run: &mut Run<'_, N, W>,
    ) -> Answer<(), G> {
        let (graph, any) = (graph.innermost(Internal), &mut is_any);
        let ending = match store {
            Store::Dense(dense) => {
                if_dense(&graph.space(), || self.dense.expand_batch(1, graph, dense, run, any))
            }
            Store::Interned(interned) => self.interned.expand_batch(1, graph, interned, run, any),
        };
        ending.map(drop)
    }

    /// The solver that the weights so far have needed.
    pub(crate) fn solver(&self, store: &Store<N, W>) -> Solver {
        if store.is_dense() { self.dense.solver() } else { self.interned.solver() }
    }
}

fn is_any<N, W>(_: &N, _: &W) -> bool {
    true
}
