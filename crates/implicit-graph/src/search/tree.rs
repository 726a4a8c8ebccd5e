//! What a query leaves behind: a tree of best routes, from which costs and routes are read.

use alloc::vec::Vec;

use crate::model::error::SearchError;
use crate::model::graph::{Answer, ImplicitGraph};
use crate::model::halt::Lift;
use crate::model::job::Start;
use crate::model::route::Route;
use crate::run::Objective;
use crate::run::trace::{StartIndex, trace_route};
use crate::store::Store;

pub(super) struct Tree<N, W> {
    pub(super) store: Store<N, W>,
    pub(super) starts: Vec<Start<N, W>>,
    pub(super) start_index: StartIndex,
    /// The settled nodes, for the questions that list them.
    pub(super) settled: Vec<N>,
}

impl<N, W> Default for Tree<N, W> {
    fn default() -> Self {
        let (store, start_index) = (Store::default(), StartIndex::default());
        Self { store, starts: Vec::new(), start_index, settled: Vec::new() }
    }
}

impl<N, W> Tree<N, W> {
    /// Prepares for tracing many routes, so that none has to go through all the starts.
    pub(super) fn index_starts(&mut self) -> Result<(), SearchError<N, W>> {
        self.start_index.fill(&mut self.starts.iter().map(|start| start.link)).lift()
    }

    pub(super) fn trace<G: ImplicitGraph<Node = N, Weight = W>>(
        &self,
        graph: &G,
        goal: (&N, W),
        objective: Objective,
    ) -> Answer<Route<N, W>, G> {
        trace_route(graph, &self.store, (&self.starts, &self.start_index), goal, objective)
    }
}
