//! A search that goes one node at a time.

use core::cmp::Ordering;
use core::fmt;
use core::iter::FusedIterator;
use core::mem;
use core::ops::ControlFlow;

use super::Search;
use super::choice::{is_best_first, resolve};
use super::distances::{Distances, settle_by_solver};
use super::query::Priced;
use super::tree::Tree;
use crate::model::error::SearchError;
use crate::model::graph::{Answer, ImplicitGraph, MaybeRoute};
use crate::model::job::Task;
use crate::run::Objective;
use crate::run::limit::CostLimit;
use crate::run::meter::{NoProgress, Stats};
use crate::store::labels::Keep;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// The nodes that the starts reach, with their least costs, cheapest first.
    ///
    /// The iterator is lazy: it can be stopped and resumed, and expands a node only when the next
    /// one is asked for. It ends at [`max_cost`](Self::max_cost). The topological DP and
    /// Bellman-Ford know no final cost until they finish, so they do all their work for the first item.
    ///
    /// # Errors
    /// As for [`distances`](Self::distances). An error is the last item.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let mut search = Search::new(from_fn(|&n: &u32| [(n * 2, 2), (n * 3, 3)]));
    /// let mut nearest = search.nearest([1]);
    /// assert_eq!(nearest.nth(2), Some(Ok((3, 3))));
    /// assert_eq!(nearest.next(), Some(Ok((4, 4))));
    /// ```
    pub fn nearest(&mut self, starts: impl IntoIterator<Item = G::Node>) -> Nearest<'_, G, P> {
        let stage = self.begin(starts).map_or_else(Stage::Refused, |_| Stage::New);
        Nearest { search: self, stage }
    }
}

/// The iterator that [`Search::nearest`] makes.
#[must_use = "iterators are lazy"]
pub struct Nearest<'a, G: ImplicitGraph, P = NoProgress> {
    search: &'a mut Search<G, P>,
    stage: Stage<G::Node, G::Weight>,
}

enum Stage<N, W> {
    Refused(SearchError<N, W>),
    New,
    Stepping,
    /// The nodes still to be given are in the memory, dearest first.
    Solved,
    Ended,
    Failed,
}

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Nearest<'_, G, P> {
    /// A cheapest route to `node`, or `None` if its cost is not yet final or the search has failed.
    ///
    /// # Errors
    /// [`InconsistentGraph`](crate::SearchError::InconsistentGraph), if the edges have changed.
    pub fn route(&self, node: &G::Node) -> Answer<MaybeRoute<G>, G> {
        if !matches!(self.stage, Stage::Stepping | Stage::Solved | Stage::Ended) {
            return Ok(None);
        }
        let Search { graph, options, memory, .. } = &*self.search;
        let limit = CostLimit(options.max_cost.as_ref());
        Distances { graph, limit, tree: &memory.tree, objective: Objective::Shortest }.route(node)
    }

    fn step(&mut self) -> Answer<Option<Priced<G>>, G> {
        let mut query = self.search.resume();
        let graph = query.graph;
        match mem::replace(&mut self.stage, Stage::Failed) {
            Stage::Refused(error) => return Err(error),
            Stage::New if is_best_first(resolve(graph, query.options.solver)) => {
                let solver = query.options.solver;
                query.open(Keep::for_task(Task::Distances))?;
                query.memory.tree.index_starts()?;
                let (engines, store, run) = query.parts();
                engines.stepper.seed(graph, store, &run, solver)?;
            }
            Stage::Stepping => {}
            Stage::New => {
                settle_by_solver(&mut query)?;
                let (space, Tree { store, settled, .. }) = (graph.space(), &mut query.memory.tree);
                let cost = |node: &G::Node| store.settled_cost(&space, node);
                settled.sort_unstable_by(|a, b| {
                    cost(a).partial_cmp(&cost(b)).unwrap_or(Ordering::Equal)
                });
                settled.reverse();
                drop(space);
                return Ok(self.pop_solved());
            }
            Stage::Solved => return Ok(self.pop_solved()),
            over => {
                self.stage = over;
                return Ok(None);
            }
        }
        let (engines, store, mut run) = query.parts();
        let expanded = engines.stepper.expand_last(graph, store, &mut run);
        run.meter.set_solver(engines.stepper.solver(store));
        expanded?;
        let next = engines.stepper.settle_next(graph, store);
        if next.as_ref().is_some_and(|(_, cost)| run.limit.allows(cost)) {
            self.stage = Stage::Stepping;
            return Ok(next);
        }
        query.check_no_node_lost()?;
        self.stage = Stage::Ended;
        Ok(None)
    }

    fn pop_solved(&mut self) -> Option<Priced<G>> {
        self.stage = Stage::Solved;
        let Search { graph, memory, .. } = &mut *self.search;
        let node = memory.tree.settled.pop()?;
        let cost = memory.tree.store.settled_cost(&graph.space(), &node)?.clone();
        Some((node, cost))
    }
}

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Iterator for Nearest<'_, G, P> {
    type Item = Answer<(G::Node, G::Weight), G>;

    fn next(&mut self) -> Option<Self::Item> {
        self.step().transpose()
    }
}

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> FusedIterator for Nearest<'_, G, P> {}

impl<G: ImplicitGraph, P> fmt::Debug for Nearest<'_, G, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nearest").field("stats", &self.search.meter.stats).finish_non_exhaustive()
    }
}
