//! The reachable graph, listed by a plain walk, with petgraph's costs.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::OnceLock;
use std::time::Duration;

use implicit_graph::{ImplicitGraph, SearchError, Weight, WeightFault};
use petgraph::Direction;
use petgraph::graph::{DiGraph, EdgeIndex, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::Finding;
use crate::ids::Ids;
use crate::oracle::{Truth, least_costs};
use crate::report::timed;
use crate::ties::deepest_dip;
use crate::tree::Tree;

pub(crate) type Checked<T, G> =
    Result<T, Finding<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>>;

/// The caller's test for a goal. Its type is erased, so that the solvers are compiled once for each
/// graph, and not again for each closure.
pub(crate) type IsGoal<'a, G> = &'a mut dyn FnMut(&<G as ImplicitGraph>::Node) -> bool;

/// Is shown each node that a search settles, with its cost. It is erased for the same reason.
pub(crate) type OnSettle<'a, G> =
    &'a mut dyn FnMut(&<G as ImplicitGraph>::Node, &<G as ImplicitGraph>::Weight);

/// The cheapest goal with its cost, or `None` if no goal is reached.
pub(crate) type BestGoal<G> = Checked<Option<(NodeIndex, <G as ImplicitGraph>::Weight)>, G>;

/// All that some starts reach, and the least cost of each node as petgraph finds it: by Dijkstra,
/// or by SPFA if an edge is negative.
///
/// A claimed cost is right if it [ties with](Weight::ties_with) petgraph's. Negative edges can cancel
/// others and leave only their rounding error, so two costs also tie if they do once the most
/// negative edge is added to both.
///
/// | To check | Call |
/// |---|---|
/// | the library's solvers | [`compare`](Self::compare) |
/// | your graph | [`audit`](Self::audit), [`audit_incoming`](Self::audit_incoming), [`audit_estimate`](Self::audit_estimate) |
/// | your own solver | [`verify_cost`](Self::verify_cost), [`verify_route`](Self::verify_route), [`verify_distances`](Self::verify_distances) |
///
/// ```
/// use implicit_graph::prelude::*;
/// use implicit_graph_check::Reference;
///
/// let clock = from_fn(|&hour: &u8| [((hour + 5) % 12, 1)]).with_space(0..12);
/// let reference = Reference::new(clock, [0])?;
/// reference.audit()?;
/// reference.verify_cost(|&hour| hour == 3, Some(3))?;
///
/// let finding = reference.verify_cost(|&hour| hour == 3, Some(4)).unwrap_err();
/// assert_eq!(finding.to_string(), "3 is said to cost 4, but the edge 10 -> 3 reaches it for 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reference<G: ImplicitGraph> {
    pub(crate) graph: G,
    pub(crate) listed: DiGraph<G::Node, G::Weight>,
    ids: Ids<G::Node>,
    /// The first nodes of `listed`, in its order, with their costs.
    pub(crate) starts: Vec<(NodeIndex, G::Weight)>,
    pub(crate) truth: Truth<G::Node, G::Weight>,
    pub(crate) tree: Tree,
    /// The lowest of the edges that make a cost fall.
    pub(crate) dip: Option<G::Weight>,
    /// Whether the weight type keeps the law that it states.
    pub(crate) law: Checked<(), G>,
    /// The edges in the order of their ends, once a step from a node with many is looked up.
    sorted_edges: OnceLock<BTreeSet<(NodeIndex, NodeIndex, EdgeIndex)>>,
    /// How long petgraph took.
    pub(crate) time: Option<Duration>,
}

impl<G: ImplicitGraph> Reference<G> {
    /// Lists all that `starts` reach, up to five million nodes, and has petgraph solve it.
    ///
    /// # Errors
    /// If there are more nodes, or any weight is not valid.
    pub fn new(graph: G, starts: impl IntoIterator<Item = G::Node>) -> Checked<Self, G> {
        Self::with_max_nodes(graph, starts, 5_000_000)
    }

    /// As [`new`](Self::new), with another limit. A node takes a few hundred bytes.
    ///
    /// # Errors
    /// If there are more than `limit` nodes, or any weight is not valid.
    pub fn with_max_nodes(
        graph: G,
        starts: impl IntoIterator<Item = G::Node>,
        limit: usize,
    ) -> Checked<Self, G> {
        let space = graph.space();
        let (mut listed, mut ids) = (DiGraph::new(), Ids::new(&space, limit));
        let mut id_of = |listed: &mut DiGraph<_, _>, node: G::Node| {
            let id = ids.get_or_add(&space, listed, node);
            if listed.node_count() > limit { Err(Finding::NodeLimit { limit }) } else { Ok(id) }
        };
        let (mut sources, fault) = (Vec::new(), WeightFault::Invalid);
        for node in starts {
            let cost = graph.start_cost(&node);
            if !cost.is_valid() {
                return Err(SearchError::BadStartCost { node, cost, fault }.into());
            } else if !cost.is_impassable() {
                let id = id_of(&mut listed, node)?;
                sources.extend((id.index() == sources.len()).then_some((id, cost)));
            }
        }
        let mut edges = Vec::new();
        for from in (0..).map(NodeIndex::new) {
            let Some(node) = listed.node_weight(from).cloned() else { break };
            for (to, weight) in edges_from(&graph, &node, &mut edges) {
                if !weight.is_valid() {
                    return Err(SearchError::BadWeight { from: node, to, weight, fault }.into());
                }
                let to = id_of(&mut listed, to)?;
                listed.add_edge(from, to, weight);
            }
        }
        drop(space);
        let (truth, time) = timed(|| least_costs(&listed, &sources, Direction::Outgoing));

        let costs = truth.as_deref().unwrap_or_default();
        let dip = deepest_dip(&listed, costs);
        let tree = Tree::grow(&listed, &sources, costs, dip.as_ref());
        let (starts, law, sorted_edges) = (sources, Ok(()), OnceLock::new());
        let unproven =
            Self { graph, listed, ids, starts, truth, tree, dip, law, sorted_edges, time };
        Ok(unproven.with_law_tested())
    }

    /// The reachable graph, for petgraph's algorithms and its DOT output. The starts come first.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    /// use implicit_graph_check::{Reference, petgraph::dot::Dot};
    ///
    /// let reference = Reference::new(from_fn(|&on: &bool| [(!on, 7)]), [false])?;
    /// assert!(Dot::new(reference.petgraph()).to_string().contains(r#"0 -> 1 [ label = "7" ]"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn petgraph(&self) -> &DiGraph<G::Node, G::Weight> {
        &self.listed
    }

    /// Where `node` is in [`petgraph`](Self::petgraph), if the starts reach it.
    pub fn node_index(&self, node: &G::Node) -> Option<NodeIndex> {
        self.ids.get(&self.graph.space(), &self.listed, node)
    }

    /// Each node's least cost, or `None` where it overflows.
    pub(crate) fn costs(&self) -> Checked<&[Option<G::Weight>], G> {
        self.truth.as_deref().map_err(Finding::clone)
    }

    /// A node's least cost, if petgraph has one.
    pub(crate) fn cost_of(&self, id: NodeIndex) -> Option<&G::Weight> {
        self.truth.as_ref().ok()?[id.index()].as_ref()
    }

    pub(crate) fn ends(&self, edge: EdgeReference<'_, G::Weight>) -> [G::Node; 2] {
        [edge.source(), edge.target()].map(|id| self.listed[id].clone())
    }

    pub(crate) fn goals(&self, is_goal: IsGoal<G>) -> Vec<NodeIndex> {
        self.listed.node_indices().filter(|&id| is_goal(&self.listed[id])).collect()
    }

    pub(crate) fn best_goal(&self, is_goal: IsGoal<G>) -> BestGoal<G> {
        let (costs, goals) = (self.costs()?, self.goals(is_goal));
        let priced = goals.iter().filter_map(|&id| Some((id, costs[id.index()].clone()?)));
        match priced.reduce(|best, goal| if goal.1 < best.1 { goal } else { best }) {
            None if !goals.is_empty() => Err(Finding::Overflow),
            best => Ok(best),
        }
    }

    /// A cheapest route to a node that has a cost.
    pub(crate) fn witness(&self, id: NodeIndex) -> Vec<G::Node> {
        let back = self.tree.way_back(&self.listed, id);
        let mut route: Vec<_> = back.map(|id| self.listed[id].clone()).collect();
        route.reverse();
        route
    }

    /// The weights of the edges from one node to another.
    pub(crate) fn edges_between(&self, from: &G::Node, to: &G::Node) -> Vec<&G::Weight> {
        const MOST_SCANNED: usize = 32;
        let Some((from, to)) = self.node_index(from).zip(self.node_index(to)) else {
            return vec![];
        };
        if self.listed.edges(from).nth(MOST_SCANNED).is_none() {
            return self.listed.edges_connecting(from, to).map(|edge| edge.weight()).collect();
        }
        let all = self.listed.edge_references().map(|e| (e.source(), e.target(), e.id()));
        let sorted = self.sorted_edges.get_or_init(|| all.collect());
        let edges = sorted.range((from, to, 0.into())..(from, to, EdgeIndex::end()));
        edges.map(|&(_, _, edge)| &self.listed[edge]).collect()
    }
}

/// A node's edges, without those whose weight means "no edge". They pass through `buffer`.
pub(crate) fn edges_from<'a, G: ImplicitGraph>(
    graph: &G,
    node: &G::Node,
    buffer: &'a mut Vec<(G::Node, G::Weight)>,
) -> std::vec::Drain<'a, (G::Node, G::Weight)> {
    graph.neighbors(node, |to, weight| {
        if !(weight.is_valid() && weight.is_impassable()) {
            buffer.push((to, weight));
        }
    });
    buffer.drain(..)
}

impl<G: ImplicitGraph> fmt::Debug for Reference<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reference")
            .field("nodes", &self.listed.node_count())
            .field("edges", &self.listed.edge_count())
            .finish_non_exhaustive()
    }
}
