//! A tree of cheapest routes, grown from petgraph's costs, since petgraph gives no routes.

use std::collections::VecDeque;
use std::iter::successors;

use implicit_graph::{ImplicitGraph, Weight};
use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::{Reference, ties};

#[derive(Default)]
pub(crate) struct Tree {
    /// The nodes that have a cost, each after its parent.
    pub(crate) order: Vec<NodeIndex>,
    /// The edge by which each of those is entered. A root has `EdgeIndex::end()`.
    entries: Vec<Option<EdgeIndex>>,
}

impl<G: ImplicitGraph> Reference<G> {
    pub(crate) fn grow_tree(&self) -> Tree {
        let (mut order, mut entries) = (Vec::new(), vec![None; self.listed.node_count()]);
        let roots = self.starts.iter().map(|(id, cost)| (*id, cost.clone(), EdgeIndex::end()));
        let mut arrivals: VecDeque<_> = roots.collect();
        while let Some((id, cost, entry)) = arrivals.pop_front() {
            let Some(least) = self.cost_of(id) else { continue };
            if entries[id.index()].is_none() && ties(&cost, least, self.dip.as_ref()) {
                entries[id.index()] = Some(entry);
                order.push(id);
                let sums =
                    self.listed.edges(id).map(|edge| (edge, least.checked_sum(edge.weight())));
                arrivals
                    .extend(sums.filter_map(|(edge, sum)| Some((edge.target(), sum?, edge.id()))));
            }
        }
        Tree { order, entries }
    }

    /// A node's parent, and the weight of the edge from it.
    pub(crate) fn parent(&self, id: NodeIndex) -> Option<(NodeIndex, &G::Weight)> {
        let edge = self.listed.raw_edges().get(self.tree.entries[id.index()]?.index())?;
        Some((edge.source(), &edge.weight))
    }

    /// A node, its parent, and so on up to a root.
    pub(crate) fn way_back(&self, id: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        successors(Some(id), |&id| Some(self.parent(id)?.0))
    }

    /// A cheapest route to a node that has a cost.
    pub(crate) fn witness(&self, id: NodeIndex) -> Vec<G::Node> {
        let back: Vec<_> = self.way_back(id).collect();
        back.iter().rev().map(|&id| self.listed[id].clone()).collect()
    }
}
