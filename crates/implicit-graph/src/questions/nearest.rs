//! A search that goes one node at a time.

use core::cmp::Ordering;
use core::fmt;
use core::iter::FusedIterator;
use core::mem;
use core::ops::ControlFlow;

use crate::error::Answer;
use crate::route::MaybeRoute;
use crate::search::{Found, NoProgress};
use crate::solvers::Objective;
use crate::storage::{Keep, trace_route};
use crate::{ImplicitGraph, Memory, Search, Stats};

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
        self.begin(starts, Keep::Routes);
        Nearest { search: self, stage: Stage::New }
    }
}

/// The iterator that [`Search::nearest`] makes.
#[must_use = "iterators are lazy"]
pub struct Nearest<'a, G: ImplicitGraph, P = NoProgress> {
    search: &'a mut Search<G, P>,
    stage: Stage<G::Node, G::Weight>,
}

type Priced<G> = (<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight);

enum Stage<N, W> {
    New,
    /// This node was given last, and has yet to be expanded.
    Stepping(Found<N, W>),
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
        let Search { graph, options, memory: Memory { storage, starts, .. }, .. } = &*self.search;
        let cost = storage.settled_cost(&graph.space(), node);
        let is_final = |cost: &_| options.allows_cost(cost) && !matches!(self.stage, Stage::Failed);
        let trace = |_| trace_route(graph, storage, starts, node, Objective::Shortest);
        cost.filter(|cost| is_final(cost)).map(trace).transpose()
    }

    fn step(&mut self) -> Answer<Option<Priced<G>>, G> {
        let mut query = self.search.resume();
        match mem::replace(&mut self.stage, Stage::Failed) {
            Stage::New if query.is_best_first() => query.seed_best_first(query.options.solver)?,
            Stage::Stepping(last) => query.expand(&last)?,
            Stage::New => {
                query.settle_all()?;
                let (space, Memory { storage, settled, .. }) = (query.graph.space(), query.memory);
                let cost = |node: &G::Node| storage.settled_cost(&space, node);
                settled.sort_by(|a, b| cost(a).partial_cmp(&cost(b)).unwrap_or(Ordering::Equal));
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
        let next = query.settle_next().filter(|next| query.options.allows_cost(&next.cost));
        if next.is_none() {
            query.check_no_node_lost()?;
        }
        self.stage = next.clone().map_or(Stage::Ended, Stage::Stepping);
        Ok(next.map(|next| (next.node, next.cost)))
    }

    fn pop_solved(&mut self) -> Option<Priced<G>> {
        self.stage = Stage::Solved;
        let Search { graph, memory, .. } = &mut *self.search;
        let node = memory.settled.pop()?;
        let cost = memory.storage.settled_cost(&graph.space(), &node)?.clone();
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
