//! The reachable graph, listed by a plain walk, with petgraph's costs.

use std::collections::HashMap;
use std::fmt;
use std::iter::successors;
use std::time::{Duration, Instant};

use implicit_graph::{ImplicitGraph, Weight};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::Finding;
use crate::oracle::{Truth, least_costs};

pub(crate) type Checked<T, G> =
    Result<T, Finding<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>>;

/// All that some starts reach, and the least cost of each node as petgraph finds it: by Dijkstra,
/// or by SPFA if an edge is negative.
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
    pub(crate) ids: HashMap<G::Node, NodeIndex>,
    pub(crate) starts: Vec<(NodeIndex, G::Weight)>,
    pub(crate) truth: Truth<G::Node, G::Weight>,
    /// How long petgraph took.
    pub(crate) time: Duration,
}

/// Why a graph cannot be checked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError<N, W> {
    /// The starts reach too many nodes. [`Reference::with_max_nodes`] sets the limit.
    #[error("the check gave up: the starts reach more than its limit of {limit} nodes")]
    NodeLimit {
        /// The limit.
        limit: usize,
    },
    /// An edge's weight is NaN, or otherwise not valid.
    #[error("the edge {from:?} -> {to:?} weighs {weight:?}, which is no cost")]
    InvalidWeight {
        /// The edge's source.
        from: N,
        /// Its target.
        to: N,
        /// Its weight.
        weight: W,
    },
    /// A start's cost is NaN, or otherwise not valid.
    #[error("the start {node:?} costs {cost:?}, which is no cost")]
    InvalidStartCost {
        /// The start.
        node: N,
        /// Its cost.
        cost: W,
    },
}

impl<N, W> CheckError<N, W> {
    /// Converts the nodes that the error holds, so that it can outlive what they borrow.
    pub fn map_nodes<M>(self, mut f: impl FnMut(N) -> M) -> CheckError<M, W> {
        use CheckError::*;
        match self {
            NodeLimit { limit } => NodeLimit { limit },
            InvalidWeight { from, to, weight } => {
                InvalidWeight { from: f(from), to: f(to), weight }
            }
            InvalidStartCost { node, cost } => InvalidStartCost { node: f(node), cost },
        }
    }
}

impl<G: ImplicitGraph> Reference<G> {
    /// Lists all that `starts` reach, up to five million nodes, and has petgraph solve it.
    ///
    /// # Errors
    /// If there are more nodes, or any weight is not valid.
    pub fn new(
        graph: G,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Result<Self, CheckError<G::Node, G::Weight>> {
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
    ) -> Result<Self, CheckError<G::Node, G::Weight>> {
        let (mut listed, mut ids) = (DiGraph::new(), HashMap::new());
        let mut id_of = |listed: &mut DiGraph<_, _>, node: G::Node| {
            let id = *ids.entry(node).or_insert_with_key(|node| listed.add_node(node.clone()));
            if listed.node_count() > limit { Err(CheckError::NodeLimit { limit }) } else { Ok(id) }
        };
        let mut sources = Vec::new();
        for node in starts {
            let cost = graph.start_cost(&node);
            if !cost.is_valid() {
                return Err(CheckError::InvalidStartCost { node, cost });
            } else if !cost.is_impassable() {
                let id = id_of(&mut listed, node)?;
                sources.extend((id.index() == sources.len()).then_some((id, cost)));
            }
        }
        for from in (0..).map(NodeIndex::new) {
            let Some(node) = listed.node_weight(from).cloned() else { break };
            for (to, weight) in edges_from(&graph, &node) {
                if !weight.is_valid() {
                    return Err(CheckError::InvalidWeight { from: node, to, weight });
                }
                let to = id_of(&mut listed, to)?;
                listed.add_edge(from, to, weight);
            }
        }
        let clock = Instant::now();
        let truth = least_costs(&listed, &sources, false);
        Ok(Self { graph, listed, ids, starts: sources, truth, time: clock.elapsed() })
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
        self.ids.get(node).copied()
    }

    /// Each node's least cost, or `None` where it overflows.
    pub(crate) fn costs(&self) -> Checked<&[Option<G::Weight>], G> {
        self.truth.as_deref().map_err(Finding::clone)
    }

    /// The cheapest goal with its cost.
    pub(crate) fn best_goal(
        &self,
        mut is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Checked<Option<(NodeIndex, G::Weight)>, G> {
        let costs = self.costs()?;
        let goals: Vec<_> =
            self.listed.node_indices().filter(|&id| is_goal(&self.listed[id])).collect();
        let priced = goals.iter().filter_map(|&id| Some((id, costs[id.index()].clone()?)));
        match priced.reduce(|best, goal| if goal.1 < best.1 { goal } else { best }) {
            None if !goals.is_empty() => Err(Finding::Overflow),
            best => Ok(best),
        }
    }

    /// A tree of cheapest routes: its nodes, each after its parent, and the parent of each.
    pub(crate) fn cheapest_tree(&self, costs: &[Option<G::Weight>]) -> Tree {
        let is_least =
            |id: NodeIndex, cost: Option<G::Weight>| cost.is_some() && cost == costs[id.index()];
        let roots = self.starts.iter().filter(|(id, cost)| is_least(*id, Some(cost.clone())));
        let mut order: Vec<_> = roots.map(|&(id, _)| id).collect();
        let mut parents: HashMap<_, _> = order.iter().map(|&id| (id, None)).collect();
        for done in 0.. {
            let Some(&from) = order.get(done) else { break };
            for edge in self.listed.edges(from) {
                let sum =
                    costs[from.index()].as_ref().and_then(|cost| cost.checked_sum(edge.weight()));
                if is_least(edge.target(), sum) && !parents.contains_key(&edge.target()) {
                    parents.insert(edge.target(), Some(from));
                    order.push(edge.target());
                }
            }
        }
        Tree { order, parents }
    }

    /// A cheapest route to a node that has a cost.
    pub(crate) fn witness(&self, id: NodeIndex) -> Vec<G::Node> {
        let Tree { parents, .. } = self.cheapest_tree(self.costs().unwrap_or_default());
        let back = successors(Some(id), |id| *parents.get(id)?);
        let mut route: Vec<_> = back.map(|id| self.listed[id].clone()).collect();
        route.reverse();
        route
    }
}

pub(crate) struct Tree {
    pub(crate) order: Vec<NodeIndex>,
    parents: HashMap<NodeIndex, Option<NodeIndex>>,
}

/// A node's edges, without those whose weight means "no edge".
pub(crate) fn edges_from<G: ImplicitGraph>(graph: &G, node: &G::Node) -> Vec<(G::Node, G::Weight)> {
    let mut edges = Vec::new();
    graph.neighbors(node, |to, weight| edges.push((to, weight)));
    edges.retain(|(_, weight)| !(weight.is_valid() && weight.is_impassable()));
    edges
}

impl<G: ImplicitGraph> fmt::Debug for Reference<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reference")
            .field("nodes", &self.listed.node_count())
            .field("edges", &self.listed.edge_count())
            .finish_non_exhaustive()
    }
}
