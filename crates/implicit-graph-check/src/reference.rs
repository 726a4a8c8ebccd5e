//! The reachable graph, listed by a plain walk, with petgraph's costs.

use std::fmt;
use std::time::Duration;

use foldhash::HashMap;
use implicit_graph::{ImplicitGraph, SearchError, Space, Weight, WeightFault};
use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::tree::Tree;
use crate::{Finding, Truth, deepest_dip, least_costs, timed};

pub(crate) type FindingOn<G> = Finding<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;
pub(crate) type Checked<T, G> = Result<T, FindingOn<G>>;

/// The caller's test for a goal. Its type is erased, so that the solvers are compiled once for each
/// graph, and not again for each closure.
pub(crate) type IsGoal<'a, G> = &'a mut dyn FnMut(&<G as ImplicitGraph>::Node) -> bool;

/// Is shown each node that a search settles, with its cost. It is erased for the same reason.
pub(crate) type OnSettle<'a, G> =
    &'a mut dyn FnMut(&<G as ImplicitGraph>::Node, &<G as ImplicitGraph>::Weight);

/// The goals that the starts reach.
pub(crate) type Goals = [NodeIndex];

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
    /// For each number in the graph's space, its node's index plus one, or 0. The space is faster
    /// than hashing, but is not trusted: a node that has no slot of its own is in `others`.
    slots: Vec<u32>,
    others: HashMap<G::Node, NodeIndex>,
    /// The first nodes of `listed`, in its order, with their costs.
    pub(crate) starts: Vec<(NodeIndex, G::Weight)>,
    pub(crate) truth: Truth<G::Node, G::Weight>,
    pub(crate) tree: Tree,
    /// The lowest edge, if it makes a cost fall.
    pub(crate) dip: Option<G::Weight>,
    /// Whether the weight type keeps the law that it states.
    pub(crate) law: Checked<(), G>,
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
        const MAX_SLOTS: usize = 1 << 26;
        let slot_count = graph.space().node_count().filter(|&count| count <= limit.min(MAX_SLOTS));
        let (slots, truth, law) = (vec![0; slot_count.unwrap_or(0)], Ok(Vec::new()), Ok(()));
        let (listed, others, tree, dip, time) = Default::default();
        let mut new =
            Self { graph, listed, slots, others, starts: Vec::new(), truth, tree, dip, law, time };
        new.list(&mut starts.into_iter(), limit)?;
        (new.truth, new.time) = timed(|| least_costs(&mut new.listed, &new.starts));
        new.dip = deepest_dip(&new.listed);
        new.tree = new.grow_tree();
        new.test_law();
        Ok(new)
    }

    fn list(&mut self, starts: &mut dyn Iterator<Item = G::Node>, limit: usize) -> Checked<(), G> {
        let (mut edges, fault) = (Vec::new(), WeightFault::Invalid);
        for node in starts {
            let cost = self.graph.start_cost(&node);
            if !cost.is_valid() {
                return Err(SearchError::BadStartCost { node, cost, fault }.into());
            } else if !cost.is_impassable() && self.node_index(&node).is_none() {
                let id = self.add(node, limit)?;
                self.starts.push((id, cost));
            }
        }
        for from in (0..).map(NodeIndex::new) {
            let Some(node) = self.listed.node_weight(from).cloned() else { break };
            for (to, weight) in edges_from(&self.graph, &node, &mut edges) {
                if !weight.is_valid() {
                    return Err(SearchError::BadWeight { from: node, to, weight, fault }.into());
                }
                let to = self.node_index(&to).map_or_else(|| self.add(to, limit), Ok)?;
                self.listed.add_edge(from, to, weight);
            }
        }
        Ok(())
    }

    fn add(&mut self, node: G::Node, limit: usize) -> Checked<NodeIndex, G> {
        let id = self.listed.add_node(node.clone());
        match self.graph.space().index_of(&node).and_then(|number| self.slots.get_mut(number)) {
            Some(slot @ 0) => *slot = id.index() as u32 + 1,
            _ => _ = self.others.insert(node, id),
        }
        if id.index() < limit { Ok(id) } else { Err(Finding::NodeLimit { limit }) }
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
        let slot = self.graph.space().index_of(node).and_then(|number| self.slots.get(number));
        let id = slot.and_then(|slot| slot.checked_sub(1)).map(NodeIndex::from);
        id.filter(|&id| self.listed[id] == *node).or_else(|| self.others.get(node).copied())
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

    /// The cheapest of `goals` with its cost, or `None` if there are none.
    pub(crate) fn best(&self, goals: &Goals) -> Checked<Option<(NodeIndex, G::Weight)>, G> {
        let costs = self.costs()?;
        let priced = goals.iter().filter_map(|&id| Some((id, costs[id.index()].clone()?)));
        match priced.reduce(|best, goal| if goal.1 < best.1 { goal } else { best }) {
            None if !goals.is_empty() => Err(Finding::Overflow),
            best => Ok(best),
        }
    }

    /// The weights of the edges from one node to another. It looks from the end that has fewer.
    pub(crate) fn edges_between(&self, from: &G::Node, to: &G::Node) -> Vec<&G::Weight> {
        let Some(ends) = self.node_index(from).zip(self.node_index(to)) else { return vec![] };
        let sides = [self.listed.edges(ends.0), self.listed.edges_directed(ends.1, Incoming)];
        let shorter = sides[0].clone().zip(sides[1].clone()).count();
        let edges = sides[usize::from(sides[0].clone().nth(shorter).is_some())].clone();
        edges.filter(|edge| (edge.source(), edge.target()) == ends).map(|e| e.weight()).collect()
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
