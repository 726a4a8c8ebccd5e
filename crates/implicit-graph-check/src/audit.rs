//! Checks of a graph's own promises, at every reachable node.

use std::collections::HashMap;
use std::iter::successors;

use implicit_graph::{ImplicitGraph, Reversible, SearchError, Space, Weight};
use petgraph::visit::EdgeRef;

use crate::oracle::least_costs;
use crate::reference::{Checked, edges_from};
use crate::{Finding, Reference};

impl<G: ImplicitGraph> Reference<G> {
    /// Checks that `neighbors` gives the same edges again, that the space holds every node under a
    /// number of its own, and that a declared order is topological and leaves no node out.
    ///
    /// # Errors
    /// The first mistake found.
    pub fn audit(&self) -> Checked<(), G> {
        self.audit_neighbors()?;
        self.audit_space()?;
        self.audit_order()
    }

    /// Checks that an estimate for A* or IDA* is nowhere above the true cost to the nearest goal.
    /// With floats, an excess in the last third of the digits is put down to rounding.
    ///
    /// # Errors
    /// The first node whose estimate is too high or NaN.
    pub fn audit_estimate(
        &self,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        mut estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Checked<(), G> {
        let goals = self.listed.node_indices().filter(|&id| is_goal(&self.listed[id]));
        let goals: Vec<_> = goals.map(|id| (id, G::Weight::zero())).collect();
        let costs = least_costs(&self.listed, &goals, true)?;
        for (node, actual) in self.listed.node_weights().cloned().zip(costs) {
            let estimate = estimate(&node);
            if !estimate.is_valid() {
                return Err(SearchError::BadEstimate { node, estimate }.into());
            }
            if let Some(actual) = actual.filter(|actual| is_clearly_above(&estimate, actual)) {
                return Err(Finding::EstimateTooHigh { node, estimate, actual });
            }
        }
        Ok(())
    }

    fn audit_neighbors(&self) -> Checked<(), G> {
        for id in self.listed.node_indices() {
            let again = edges_from(&self.graph, &self.listed[id]);
            // petgraph gives a node's edges newest first.
            let listed =
                self.listed.edges(id).map(|edge| (&self.listed[edge.target()], edge.weight()));
            if !listed.eq(again.iter().rev().map(|(to, weight)| (to, weight))) {
                return Err(Finding::UnstableNeighbors { node: self.listed[id].clone() });
            }
        }
        Ok(())
    }

    fn audit_space(&self) -> Checked<(), G> {
        let space = self.graph.space();
        let count = space.node_count();
        let mut owners = HashMap::new();
        for node in self.listed.node_weights() {
            let number =
                space.index_of(node).filter(|&number| count.is_none_or(|count| number < count));
            let number = number.ok_or_else(|| SearchError::OutsideSpace { node: node.clone() })?;
            if count.is_some()
                && let Some(first) = owners.insert(number, node)
            {
                return Err(Finding::SharedNumber {
                    first: first.clone(),
                    second: node.clone(),
                    number,
                });
            }
        }
        Ok(())
    }

    fn audit_order(&self) -> Checked<(), G> {
        let Some(mut order) = self.graph.topological_order() else { return Ok(()) };
        let space = self.graph.space();
        let mut places = HashMap::new();
        while places.len() < self.listed.node_count()
            && let Some(node) = order.next()
        {
            if space.index_of(&node).is_none() {
                return Err(SearchError::OutsideSpace { node }.into());
            }
            if let Some(id) = self.node_index(&node) {
                let place = places.len();
                places.entry(id).or_insert(place);
            }
        }
        if let Some(id) = self.listed.node_indices().find(|id| !places.contains_key(id)) {
            return Err(SearchError::MissingFromOrder { node: self.listed[id].clone() }.into());
        }
        match self
            .listed
            .edge_references()
            .find(|edge| places[&edge.source()] >= places[&edge.target()])
        {
            Some(edge) => {
                let [from, to] = [edge.source(), edge.target()].map(|id| self.listed[id].clone());
                Err(SearchError::BackwardEdge { from, to }.into())
            }
            None => Ok(()),
        }
    }
}

impl<G: Reversible> Reference<G> {
    /// Checks that `incoming` gives exactly the edges that `neighbors` does, at every reachable node.
    ///
    /// # Errors
    /// The first edge that only one of them gives.
    pub fn audit_incoming(&self) -> Checked<(), G> {
        let edges_into = |node: &G::Node| {
            let mut edges = Vec::new();
            self.graph.incoming(node, |from, weight| edges.push((from, weight)));
            edges.retain(|(_, weight)| !weight.is_impassable());
            edges
        };
        for node in self.listed.node_weights() {
            let leaving =
                edges_from(&self.graph, node).into_iter().map(|(to, w)| (node.clone(), to, w));
            let entering = edges_into(node).into_iter().map(|(from, w)| (from, node.clone(), w));
            for (from, to, weight) in leaving.chain(entering) {
                let count = |edges: Vec<(G::Node, G::Weight)>, end: &G::Node| {
                    edges.iter().filter(|edge| edge.0 == *end && edge.1 == weight).count()
                };
                let (outgoing, incoming) =
                    (count(edges_from(&self.graph, &from), &to), count(edges_into(&to), &from));
                if outgoing != incoming {
                    return Err(Finding::UnmirroredEdge { from, to, weight, outgoing, incoming });
                }
            }
        }
        Ok(())
    }
}

fn is_clearly_above<W: Weight>(estimate: &W, actual: &W) -> bool {
    let is_rounding = || {
        // A type has as many bits as it takes doublings until adding the original changes nothing.
        // That never happens to an exact type.
        let doublings = successors(Some(actual.clone()), |sum| sum.checked_sum(sum));
        let bits = (0..64)
            .zip(doublings)
            .find(|(_, sum)| sum.checked_sum(actual).as_ref() == Some(sum))?
            .0;
        let (estimate, actual) = estimate.approximate().zip(actual.approximate())?;
        Some(estimate - actual < actual.abs() * 0.5_f64.powi(bits * 2 / 3))
    };
    estimate > actual && is_rounding() != Some(true)
}
