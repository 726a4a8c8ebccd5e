//! The cost of every node.

use core::fmt;
use core::mem;
use core::ops::ControlFlow;

use crate::error::Answer;
use crate::route::MaybeRoute;
use crate::search::Query;
use crate::solvers::Objective;
use crate::storage::{Keep, trace_route};
use crate::{ImplicitGraph, Memory, Options, Search, Stats};

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// The least cost of every node that the starts reach, or of every one within
    /// [`max_cost`](Self::max_cost).
    ///
    /// The preconditions and the complexity are those of the [`Solver`](crate::Solver). The result
    /// reads the search's memory, so keep the search in a variable.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost). An overflow is an error if it leaves a node without a cost.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let line = from_fn(|&n: &i32| [(n - 1, 1), (n + 1, 1)]);
    /// let mut search = Search::new(line).max_cost(3);
    /// let near = search.distances([0])?;
    /// assert_eq!((near.len(), near.cost(&-3), near.cost(&4)), (7, Some(3), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distances(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Answer<Distances<'_, G>, G> {
        self.begin(starts, Keep::Routes).settle_all()?;
        Ok(Distances { graph: &self.graph, options: &self.options, memory: &self.memory })
    }
}

impl<G: ImplicitGraph> Query<'_, G> {
    /// Settles every node within the cost limit, and lists them in the memory.
    pub(super) fn settle_all(&mut self) -> Answer<(), G> {
        let (options, mut settled) = (self.options, mem::take(&mut self.memory.settled));
        settled.clear();
        let outcome = self.solve(|node, cost| {
            let is_within = options.allows_cost(cost);
            settled.extend(is_within.then(|| node.clone()));
            !is_within
        });
        self.memory.settled = settled;
        outcome?;
        self.check_no_node_lost()
    }
}

/// The least costs that [`Search::distances`] found. All are final, and the starts' are among them.
pub struct Distances<'a, G: ImplicitGraph> {
    graph: &'a G,
    options: &'a Options<G::Weight>,
    memory: &'a Memory<G::Node, G::Weight>,
}

impl<G: ImplicitGraph> Distances<'_, G> {
    /// The least cost of `node`, or `None` if it is out of reach.
    pub fn cost(&self, node: &G::Node) -> Option<G::Weight> {
        let cost = self.memory.storage.settled_cost(&self.graph.space(), node);
        cost.filter(|cost| self.options.allows_cost(cost)).cloned()
    }

    /// A cheapest route to `node`, or `None` if it is out of reach.
    ///
    /// # Errors
    /// [`InconsistentGraph`](crate::SearchError::InconsistentGraph), if the edges have changed.
    pub fn route(&self, node: &G::Node) -> Answer<MaybeRoute<G>, G> {
        let Memory { storage, starts, .. } = self.memory;
        let trace = |_| trace_route(self.graph, storage, starts, node, Objective::Shortest);
        self.cost(node).map(trace).transpose()
    }

    /// Each node with its cost, in the order in which the solver settled them.
    pub fn iter(&self) -> impl Iterator<Item = (&G::Node, G::Weight)> {
        self.memory.settled.iter().filter_map(|node| Some((node, self.cost(node)?)))
    }

    /// How many nodes were reached.
    pub fn len(&self) -> usize {
        self.memory.settled.len()
    }

    /// True if no node was reached, not even a start.
    pub fn is_empty(&self) -> bool {
        self.memory.settled.is_empty()
    }
}

impl<G: ImplicitGraph<Node: fmt::Debug, Weight: fmt::Debug>> fmt::Debug for Distances<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
