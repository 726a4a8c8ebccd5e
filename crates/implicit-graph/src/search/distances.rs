//! The cost of every node.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::mem;
use core::ops::{ControlFlow, Index};

use super::Search;
use super::choice::own::try_to_settle_all;
use super::choice::{resolve, solve, solve_longest};
use super::query::Query;
use super::tree::Tree;
use crate::model::allocation::{OutOfMemory, try_push};
use crate::model::graph::{Answer, ImplicitGraph, MaybeRoute};
use crate::model::halt::Lift;
use crate::model::job::Task;
use crate::run::Objective;
use crate::run::limit::CostLimit;
use crate::run::meter::Stats;
use crate::store::labels::Keep;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// The least cost of every node that the starts reach, or of every one within
    /// [`max_cost`](Self::max_cost).
    ///
    /// The preconditions and the complexity are those of the [`Solver`](crate::Solver). The result
    /// borrows the search, whose memory the next query reuses. For a map that can be kept, use
    /// [`into_distances`](Self::into_distances).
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
        settle_all(&mut self.begin(starts)?)?;
        let (graph, limit) = (&self.graph, CostLimit(self.options.max_cost.as_ref()));
        Ok(Distances { graph, limit, tree: &self.memory.tree, objective: Objective::Shortest })
    }
}

/// Settles every node within the cost limit, and lists them in the tree.
pub(super) fn settle_all<G: ImplicitGraph>(query: &mut Query<'_, G>) -> Answer<(), G> {
    if try_to_settle_all(query) {
        query.memory.tree.index_starts()
    } else {
        settle_by_solver(query)
    }
}

/// As [`settle_all`], with the general engines only.
pub(super) fn settle_by_solver<G: ImplicitGraph>(query: &mut Query<'_, G>) -> Answer<(), G> {
    let solver = resolve(query.graph, query.options.solver);
    let mut settled = Settled::take_from(query);
    let ending =
        solve(query, solver, Keep::for_task(Task::Distances), &mut |node, _| settled.add(node));
    query.memory.tree.settled = settled.nodes;
    ending?;
    settled.room.lift()?;
    query.check_no_node_lost()?;
    query.memory.tree.index_starts()
}

/// Settles every node of a DAG at its greatest cost, and lists them in the tree.
pub(super) fn settle_all_longest<G: ImplicitGraph>(query: &mut Query<'_, G>) -> Answer<(), G> {
    let (limit, mut is_within_limit) = (query.limit(), true);
    let mut settled = Settled::take_from(query);
    solve_longest(query, Keep::for_task(Task::Distances), &mut |node, cost| {
        is_within_limit &= limit.allows(cost);
        settled.add(node)
    })?;
    settled.room.lift()?;
    query.memory.tree.settled = settled.nodes;
    query.memory.tree.index_starts()?;
    if is_within_limit { Ok(()) } else { limit.passed() }
}

/// The tree's list of settled nodes, while an engine has the rest of the tree.
struct Settled<N> {
    nodes: Vec<N>,
    room: Result<(), OutOfMemory>,
}

impl<N: Clone> Settled<N> {
    fn take_from<G: ImplicitGraph<Node = N>>(query: &mut Query<'_, G>) -> Self {
        query.memory.tree.settled.clear();
        Self { nodes: mem::take(&mut query.memory.tree.settled), room: Ok(()) }
    }

    /// Returns true, which stops the engine as a goal would, once memory has run out.
    #[inline]
    fn add(&mut self, node: &N) -> bool {
        if self.room.is_ok() {
            self.room = try_push(&mut self.nodes, node.clone());
        }
        self.room.is_err()
    }
}

/// The least costs that [`Search::distances`] found. All are final, and the starts' are among them.
pub struct Distances<'a, G: ImplicitGraph> {
    pub(super) graph: &'a G,
    pub(super) limit: CostLimit<'a, G::Weight>,
    pub(super) tree: &'a Tree<G::Node, G::Weight>,
    pub(super) objective: Objective,
}

impl<'a, G: ImplicitGraph> Distances<'a, G> {
    /// The least cost of `node`, or `None` if it is out of reach.
    pub fn cost(&self, node: &G::Node) -> Option<G::Weight> {
        self.find(node).cloned()
    }

    #[inline]
    pub(super) fn find(&self, node: &G::Node) -> Option<&'a G::Weight> {
        let cost = self.tree.cost(self.graph, node);
        cost.filter(|cost| self.limit.allows(cost))
    }

    #[track_caller]
    pub(super) fn expect(&self, node: &G::Node) -> &'a G::Weight {
        self.find(node).expect("the node is out of reach; `cost` gives `None` for such a node")
    }

    /// A cheapest route to `node`, or `None` if it is out of reach.
    ///
    /// # Errors
    /// [`InconsistentGraph`](crate::SearchError::InconsistentGraph), if the edges have changed.
    pub fn route(&self, node: &G::Node) -> Answer<MaybeRoute<G>, G> {
        let trace = |cost| self.tree.route(self.graph, (node, cost), self.objective);
        self.cost(node).map(trace).transpose()
    }

    /// Each node with its cost, in the order of [`DistanceMap::iter`](crate::DistanceMap::iter).
    pub fn iter(&self) -> impl Iterator<Item = (&G::Node, G::Weight)> {
        self.tree.iter(self.graph).take(self.len())
    }

    /// How many nodes were reached.
    pub fn len(&self) -> usize {
        self.tree.len()
    }

    /// True if no node was reached, not even a start.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// Takes a node or a reference to one. Panics if it is out of reach, as a `HashMap` does for a
/// missing key; [`cost`](Distances::cost) gives `None` instead.
impl<G: ImplicitGraph, Q: Borrow<G::Node>> Index<Q> for Distances<'_, G> {
    type Output = G::Weight;

    #[track_caller]
    fn index(&self, node: Q) -> &G::Weight {
        self.expect(node.borrow())
    }
}

impl<G: ImplicitGraph<Node: fmt::Debug, Weight: fmt::Debug>> fmt::Debug for Distances<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
