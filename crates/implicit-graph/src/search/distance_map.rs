//! The cost of every node, and the way to it.

use alloc::boxed::Box;
use core::borrow::Borrow;
use core::fmt;
use core::ops::Index;

use super::sources::Sources;
use super::{MemoryOf, Tree};
use crate::model::{Answer, ImplicitGraph, MaybeRoute, NodeOf, Route, WeightOf};
use crate::run::{CostLimit, Objective};

/// The costs that [`into_distances`](crate::Search::into_distances) or one of its kin has found. All are final.
///
/// It holds the graph, or the reference to it that the search had, to number nodes and to trace
/// routes. For costs that are free of the graph, collect [`iter`](Self::iter) or call
/// [`to_grid`](Self::to_grid). The map from [`distances`](crate::Search::distances) borrows its
/// memory, `M`, from the search.
pub struct DistanceMap<G: ImplicitGraph, M = MemoryOf<G>> {
    pub(super) graph: G,
    memory: M,
    pub(super) limit: Option<G::Weight>,
    pub(crate) objective: Objective,
    /// In a flow field whose nodes have start costs, the costs with those added.
    pub(super) totals: Option<Box<Tree<G::Node, G::Weight>>>,
    /// Makes a route in the tree into one for the user. A flow field turns it round.
    pub(super) finish: Finish<G>,
    sources: Sources,
}

type Finish<G> = fn(&G, &mut Route<NodeOf<G>, WeightOf<G>>) -> Answer<(), G>;

impl<G: ImplicitGraph, M: Borrow<MemoryOf<G>>> DistanceMap<G, M> {
    pub(super) fn new(graph: G, memory: M, limit: Option<G::Weight>, objective: Objective) -> Self {
        let (totals, sources) = Default::default();
        Self { graph, memory, limit, objective, totals, finish: |_, _| Ok(()), sources }
    }

    /// The cost of `node`, or `None` if it is out of reach.
    #[inline]
    pub fn cost(&self, node: &G::Node) -> Option<G::Weight> {
        self.find(node).cloned()
    }

    /// A route to `node` at that cost, or in a flow field from it. It is `None` if the node is out of reach.
    ///
    /// # Errors
    /// [`InconsistentGraph`](crate::SearchError::InconsistentGraph), if the edges have changed, and in a
    /// flow field [`UnmatchedEdge`](crate::SearchError::UnmatchedEdge).
    pub fn route(&self, node: &G::Node) -> Answer<MaybeRoute<G>, G> {
        let Some(cost) = self.cost(node) else { return Ok(None) };
        let route = self.routes().route(&self.graph, node, cost, self.objective);
        let mut route = route.map_err(|failure| failure.0)?;
        (self.finish)(&self.graph, &mut route)?;
        Ok(Some(route))
    }

    /// The start at which the [route](Self::route) to `node` begins, or in a flow field the goal at
    /// which it ends. It is `None` if the node is out of reach.
    ///
    /// The map remembers each answer, so asking for every node takes O(n) in all.
    pub fn source_of(&self, node: &G::Node) -> Option<G::Node> {
        self.find(node)?;
        self.routes().source_of(&self.graph, node, &self.sources).cloned()
    }

    /// Each node with its cost, cheapest first. If the topological DP or Bellman-Ford found the
    /// costs, the order is the one in which that settled them instead.
    pub fn iter(&self) -> impl Iterator<Item = (&G::Node, G::Weight)> {
        self.costs().iter(&self.graph)
    }

    /// How many nodes have a cost.
    pub fn len(&self) -> usize {
        self.costs().len()
    }

    /// True if no node has a cost, not even a start.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub(super) fn find(&self, node: &G::Node) -> Option<&G::Weight> {
        self.costs()
            .cost(&self.graph, node)
            .filter(|cost| CostLimit(self.limit.as_ref()).allows(cost))
    }

    #[inline]
    pub(super) fn routes(&self) -> &Tree<G::Node, G::Weight> {
        &self.memory.borrow().tree
    }

    #[inline]
    fn costs(&self) -> &Tree<G::Node, G::Weight> {
        self.totals.as_deref().unwrap_or(self.routes())
    }
}

/// Takes a node or a reference to one. Panics if it is out of reach, as a `HashMap` does for a
/// missing key; [`cost`](DistanceMap::cost) gives `None` instead.
impl<G: ImplicitGraph, M: Borrow<MemoryOf<G>>, Q: Borrow<G::Node>> Index<Q> for DistanceMap<G, M> {
    type Output = G::Weight;

    #[track_caller]
    fn index(&self, node: Q) -> &G::Weight {
        self.find(node.borrow())
            .expect("the node is out of reach; `cost` gives `None` for such a node")
    }
}

impl<G, M> fmt::Debug for DistanceMap<G, M>
where
    G: ImplicitGraph<Node: fmt::Debug, Weight: fmt::Debug>,
    M: Borrow<MemoryOf<G>>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
