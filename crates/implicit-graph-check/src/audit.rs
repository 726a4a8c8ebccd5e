//! Checks of a graph's own promises, at every reachable node.

use std::cmp::Ordering;

use foldhash::HashMap;
use implicit_graph::SearchError::{BackwardEdge, MissingFromOrder, OutsideSpace, SharedNumber};
use implicit_graph::{ImplicitGraph, Reversible, Space, Weight};
use indexmap::IndexSet;
use petgraph::visit::EdgeRef;

use crate::{Checked, Finding, Reference, edges_from};

impl<G: ImplicitGraph> Reference<G> {
    /// Checks that `neighbors` gives the same edges again, that the space holds every node under a
    /// number of its own, that a declared order is topological and leaves no node out, and that
    /// the weight type keeps the [`SumLaw`](implicit_graph::SumLaw) that it states.
    ///
    /// The law is tried on the graph's own costs and edges, in linear time. It finds a sum that
    /// loses or reverses the order of two costs, unless rounding could explain that.
    ///
    /// # Errors
    /// The first mistake found.
    pub fn audit(&self) -> Checked<(), G> {
        self.audit_neighbors()?;
        self.audit_space()?;
        self.audit_order()?;
        self.law.clone()
    }

    pub(crate) fn audit_neighbors(&self) -> Checked<(), G> {
        let mut buffer = Vec::new();
        for id in self.listed.node_indices() {
            let again = edges_from(&self.graph, &self.listed[id], &mut buffer);
            // petgraph gives a node's edges newest first.
            let listed = self.listed.edges(id).map(|e| (&self.listed[e.target()], e.weight()));
            if !listed.eq(again.as_slice().iter().rev().map(|(to, weight)| (to, weight))) {
                return Err(Finding::UnstableNeighbors { node: self.listed[id].clone() });
            }
        }
        Ok(())
    }

    fn audit_space(&self) -> Checked<(), G> {
        let (space, mut owners) = (self.graph.space(), HashMap::default());
        for node in self.listed.node_weights().cloned() {
            match (space.index_of(&node), space.node_count()) {
                (Some(_), None) => {}
                (Some(number), Some(count)) if number < count => {
                    if let Some(first) = owners.insert(number, node.clone()) {
                        return Err(SharedNumber { first, second: node }.into());
                    }
                }
                _ => return Err(OutsideSpace { node }.into()),
            }
        }
        Ok(())
    }

    fn audit_order(&self) -> Checked<(), G> {
        let Some(mut order) = self.graph.topological_order() else { return Ok(()) };
        let space = self.graph.space();
        let mut places = HashMap::default();
        while places.len() < self.listed.node_count()
            && let Some(node) = order.next()
        {
            if space.index_of(&node).is_none() {
                return Err(OutsideSpace { node }.into());
            }
            if let Some(id) = self.node_index(&node) {
                let place = places.len();
                places.entry(id).or_insert(place);
            }
        }
        if let Some(id) = self.listed.node_indices().find(|id| !places.contains_key(id)) {
            return Err(MissingFromOrder { node: self.listed[id].clone() }.into());
        }
        let mut edges = self.listed.edge_references();
        let backward = edges.find(|edge| places[&edge.source()] >= places[&edge.target()]);
        let Some([from, to]) = backward.map(|edge| self.ends(edge)) else { return Ok(()) };
        Err(BackwardEdge { from, to }.into())
    }
}

impl<G: Reversible> Reference<G> {
    /// Checks that `incoming` gives exactly the edges that `neighbors` does, at every reachable node.
    /// It takes O(m log m) for m edges.
    ///
    /// # Errors
    /// An edge that one of them gives more often than the other.
    pub fn audit_incoming(&self) -> Checked<(), G> {
        // Each edge that either method gives: its two ends, its weight, and whether it is incoming.
        let mut edges = Vec::new();
        for edge in self.listed.edge_references() {
            let ends = [edge.source().index(), edge.target().index()];
            edges.push((ends, edge.weight().clone(), false));
        }
        // An edge may come from a node that the starts do not reach. Those are numbered last.
        let (reached, mut strangers, mut buffer) =
            (self.listed.node_count(), IndexSet::new(), vec![]);
        for (to, node) in self.listed.node_weights().enumerate() {
            self.graph.incoming(node, |from, weight| {
                let id = self.node_index(&from).map(|id| id.index());
                let from = id.unwrap_or_else(|| reached + strangers.insert_full(from).0);
                edges.push(([from, to], weight, true));
            });
        }
        for (from, stranger) in (reached..).zip(&strangers) {
            for (to, weight) in edges_from(&self.graph, stranger, &mut buffer) {
                edges.extend(self.node_index(&to).map(|to| ([from, to.index()], weight, false)));
            }
        }

        edges.retain(|(_, weight, _)| weight.is_valid() && !weight.is_impassable());
        edges.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        for alike in edges.chunk_by(|a, b| a.0 == b.0 && a.1.ties_with(&b.1)) {
            let (ends, weight, _) = alike[0].clone();
            let incoming = alike.iter().filter(|&&(_, _, is_incoming)| is_incoming).count();
            let outgoing = alike.len() - incoming;
            // No route from the starts misses an edge that leaves a stranger.
            if outgoing != incoming && (ends[0] < reached || incoming > 0) {
                let [from, to] = ends.map(|number| match self.listed.raw_nodes().get(number) {
                    Some(node) => node.weight.clone(),
                    None => strangers[number - reached].clone(),
                });
                return Err(Finding::UnmirroredEdge { from, to, weight, outgoing, incoming });
            }
        }
        Ok(())
    }
}
