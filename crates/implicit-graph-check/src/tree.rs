//! A tree of cheapest routes, grown from petgraph's costs, since petgraph gives no routes.

use std::iter::successors;

use implicit_graph::Weight;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::ties::ties;

pub(crate) struct Tree {
    /// The nodes that have a cost, each after its parent.
    pub(crate) order: Vec<NodeIndex>,
    /// The edge by which each node is entered. A root has `EdgeIndex::end()`.
    entries: Vec<EdgeIndex>,
}

impl Tree {
    pub(crate) fn grow<N, W: Weight>(
        graph: &DiGraph<N, W>,
        starts: &[(NodeIndex, W)],
        costs: &[Option<W>],
        dip: Option<&W>,
    ) -> Self {
        let mut is_held = vec![false; graph.node_count()];
        let mut takes = |id: NodeIndex, cost: &W| {
            let least = costs.get(id.index()).and_then(Option::as_ref);
            let is_taken =
                !is_held[id.index()] && least.is_some_and(|least| ties(cost, least, dip));
            is_held[id.index()] |= is_taken;
            is_taken
        };
        let roots = starts.iter().filter(|(id, cost)| takes(*id, cost));
        let mut order: Vec<_> = roots.map(|&(id, _)| id).collect();
        let mut entries = vec![EdgeIndex::end(); graph.node_count()];
        for done in 0.. {
            let Some(&from) = order.get(done) else { break };
            for edge in graph.edges(from) {
                let sum = costs[from.index()].as_ref().and_then(|at| at.checked_sum(edge.weight()));
                if sum.is_some_and(|sum| takes(edge.target(), &sum)) {
                    entries[edge.target().index()] = edge.id();
                    order.push(edge.target());
                }
            }
        }
        Self { order, entries }
    }

    /// A node's parent, and the weight of the edge from it.
    pub(crate) fn parent<'a, N, W>(
        &self,
        graph: &'a DiGraph<N, W>,
        id: NodeIndex,
    ) -> Option<(NodeIndex, &'a W)> {
        let edge = graph.raw_edges().get(self.entries[id.index()].index())?;
        Some((edge.source(), &edge.weight))
    }

    /// A node, its parent, and so on up to a root.
    pub(crate) fn way_back<N, W>(
        &self,
        graph: &DiGraph<N, W>,
        id: NodeIndex,
    ) -> impl Iterator<Item = NodeIndex> {
        successors(Some(id), |&id| Some(self.parent(graph, id)?.0))
    }
}
