//! The cost of every node, in a map that outlives its search.

use core::borrow::Borrow;
use core::fmt;
use core::ops::{ControlFlow, Index};

use super::Search;
use super::distances::{Distances, settle_all, settle_all_longest};
use super::tree::Tree;
use crate::model::graph::{Answer, ImplicitGraph, MaybeRoute};
use crate::run::Objective;
use crate::run::limit::CostLimit;
use crate::run::meter::Stats;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// As [`distances`](Self::distances), but the search ends and the map takes over its memory.
    /// So the map can be kept, and several can exist at once.
    ///
    /// # Errors
    /// As for [`distances`](Self::distances).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let ring = unweighted(|&n: &u8| [(n + 1) % 10, (n + 9) % 10]);
    /// let from_0 = Search::new(&ring).into_distances([0])?;
    /// let from_3 = Search::new(&ring).into_distances([3])?;
    /// let on_the_way = (0..10).filter(|&n| from_0[n] + from_3[n] == from_0[3]);
    /// assert!(on_the_way.eq([0, 1, 2, 3]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn into_distances(
        mut self,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Answer<DistanceMap<G>, G> {
        settle_all(&mut self.begin(starts)?)?;
        Ok(self.into_map(Objective::Shortest))
    }

    /// The greatest cost of every node of a DAG that the starts reach, with a dearest route to each.
    ///
    /// It always runs [`Solver::TopologicalDp`](crate::Solver::TopologicalDp), with that solver's
    /// preconditions and complexity.
    ///
    /// # Errors
    /// As for [`longest_route`](Self::longest_route), with every node as a goal.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let divisors = unweighted(|&n: &u32| (1..n).filter(move |part| n % part == 0));
    /// let chains = Search::new(divisors).into_longest_distances([24])?;
    /// assert_eq!((chains[6], chains[1], chains.cost(&5)), (2, 4, None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn into_longest_distances(
        mut self,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Answer<DistanceMap<G>, G> {
        settle_all_longest(&mut self.begin(starts)?)?;
        Ok(self.into_map(Objective::Longest))
    }

    fn into_map(self, objective: Objective) -> DistanceMap<G> {
        let Self { graph, options, memory, .. } = self;
        DistanceMap { graph, limit: options.max_cost, tree: memory.tree, objective }
    }
}

/// The costs that [`Search::into_distances`] or [`Search::into_longest_distances`] found.
///
/// It holds the graph, or the reference to it that the search had, to number nodes and to trace
/// routes. For costs that are free of the graph, collect [`iter`](Self::iter) or call
/// [`to_grid`](Self::to_grid).
pub struct DistanceMap<G: ImplicitGraph> {
    graph: G,
    limit: Option<G::Weight>,
    tree: Tree<G::Node, G::Weight>,
    objective: Objective,
}

impl<G: ImplicitGraph> DistanceMap<G> {
    /// The cost of `node`, or `None` if it is out of reach.
    pub fn cost(&self, node: &G::Node) -> Option<G::Weight> {
        self.view().cost(node)
    }

    /// A route to `node` at that cost, or `None` if it is out of reach.
    ///
    /// # Errors
    /// [`InconsistentGraph`](crate::SearchError::InconsistentGraph), if the edges have changed.
    pub fn route(&self, node: &G::Node) -> Answer<MaybeRoute<G>, G> {
        self.view().route(node)
    }

    /// Each node with its cost, cheapest first. If the topological DP or Bellman-Ford found the
    /// costs, the order is the one in which that settled them instead.
    pub fn iter(&self) -> impl Iterator<Item = (&G::Node, G::Weight)> {
        self.tree.iter(&self.graph).take(self.len())
    }

    /// How many nodes were reached.
    pub fn len(&self) -> usize {
        self.view().len()
    }

    /// True if no node was reached, not even a start.
    pub fn is_empty(&self) -> bool {
        self.view().is_empty()
    }

    pub(crate) fn view(&self) -> Distances<'_, G> {
        let limit = CostLimit(self.limit.as_ref());
        Distances { graph: &self.graph, limit, tree: &self.tree, objective: self.objective }
    }
}

/// Takes a node or a reference to one. Panics if it is out of reach, as a `HashMap` does for a
/// missing key; [`cost`](DistanceMap::cost) gives `None` instead.
impl<G: ImplicitGraph, Q: Borrow<G::Node>> Index<Q> for DistanceMap<G> {
    type Output = G::Weight;

    #[track_caller]
    fn index(&self, node: Q) -> &G::Weight {
        self.view().expect(node.borrow())
    }
}

impl<G: ImplicitGraph<Node: fmt::Debug, Weight: fmt::Debug>> fmt::Debug for DistanceMap<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
