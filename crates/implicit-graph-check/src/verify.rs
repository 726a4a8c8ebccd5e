//! Checks of what a solver claims.

use std::collections::HashMap;

use implicit_graph::{ImplicitGraph, Weight};
use itertools::Itertools;
use petgraph::graph::NodeIndex;

use crate::reference::Checked;
use crate::{Finding, Reference};

impl<G: ImplicitGraph> Reference<G> {
    /// Confirms that `claimed` is the least cost of any goal, or `None` where no goal is reached.
    ///
    /// # Errors
    /// What disproves the claim.
    pub fn verify_cost(
        &self,
        is_goal: impl FnMut(&G::Node) -> bool,
        claimed: Option<G::Weight>,
    ) -> Checked<(), G> {
        match self.best_goal(is_goal)? {
            Some((id, _)) => self.verify_at(id, claimed),
            None => judge(claimed, None, Vec::new),
        }
    }

    /// Confirms that `nodes` are a cheapest route from a start to a goal, and returns its cost.
    /// Of parallel edges, a step is taken to use the cheapest.
    ///
    /// # Errors
    /// The first step that is no edge, or the first node that can be reached more cheaply.
    pub fn verify_route(
        &self,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        nodes: &[G::Node],
    ) -> Checked<G::Weight, G> {
        let (first, last) = nodes.first().zip(nodes.last()).ok_or(Finding::EmptyRoute)?;
        let start = self.starts.iter().find(|(id, _)| self.listed[*id] == *first);
        let (start, mut cost) =
            start.cloned().ok_or_else(|| Finding::NotAStart { node: first.clone() })?;
        let mut arrivals = vec![(start, cost.clone())];
        for (from, to) in nodes.iter().tuple_windows() {
            let missing = || Finding::MissingEdge { from: from.clone(), to: to.clone() };
            cost = cost
                .checked_sum(self.lightest_edge(from, to).ok_or_else(missing)?)
                .ok_or(Finding::Overflow)?;
            arrivals.push((self.ids[to], cost.clone()));
        }
        if !is_goal(last) {
            return Err(Finding::NotAGoal { node: last.clone() });
        }
        // With floats, a detour can be rounded away by the end, and the route is then a cheapest one.
        if let Err(finding) = self.verify_cost(is_goal, Some(cost.clone())) {
            arrivals.into_iter().try_for_each(|(id, cost)| self.verify_at(id, Some(cost)))?;
            return Err(finding);
        }
        Ok(cost)
    }

    /// Confirms that `claimed` holds every reachable node with its least cost, and no other node.
    ///
    /// # Errors
    /// A wrong cost. It is one whose node follows a right one, so it shows where the mistake begins.
    pub fn verify_distances(
        &self,
        claimed: impl IntoIterator<Item = (G::Node, G::Weight)>,
    ) -> Checked<(), G> {
        let costs = self.costs()?;
        let mut claims = HashMap::new();
        for (node, claimed) in claimed {
            let Some(id) = self.node_index(&node) else {
                return Err(Finding::CostTooLow { node: Some(node), claimed, actual: None });
            };
            if let Some(earlier) = claims.insert(id, claimed) {
                self.verify_at(id, Some(earlier))?;
            }
        }
        let is_right = |id: NodeIndex| {
            claims.get(&id).is_some_and(|claim| costs[id.index()].as_ref() == Some(claim))
        };
        if self.listed.node_indices().all(is_right) {
            return Ok(());
        }
        let in_route_order = self.cheapest_tree(costs).order.into_iter();
        in_route_order
            .chain(self.listed.node_indices())
            .try_for_each(|id| self.verify_at(id, claims.get(&id).cloned()))
    }

    pub(crate) fn lightest_edge(&self, from: &G::Node, to: &G::Node) -> Option<&G::Weight> {
        let edges = self.listed.edges_connecting(self.node_index(from)?, self.node_index(to)?);
        edges
            .map(|edge| edge.weight())
            .reduce(|least, weight| if weight < least { weight } else { least })
    }

    fn verify_at(&self, id: NodeIndex, claimed: Option<G::Weight>) -> Checked<(), G> {
        let actual = self.costs()?[id.index()].clone().ok_or(Finding::Overflow)?;
        judge(claimed, Some(actual), || self.witness(id))
    }
}

/// Compares a claim with the truth. `route` gives a cheapest route, or none if there is none.
pub(crate) fn judge<N, W: Weight>(
    claimed: Option<W>,
    actual: Option<W>,
    route: impl FnOnce() -> Vec<N>,
) -> Result<(), Finding<N, W>> {
    match (claimed, actual) {
        (None, None) => Ok(()),
        (Some(claimed), Some(actual)) if claimed == actual => Ok(()),
        (Some(claimed), None) => Err(Finding::CostTooLow { node: None, claimed, actual: None }),
        (Some(claimed), Some(actual)) if claimed < actual => {
            Err(Finding::CostTooLow { node: route().pop(), claimed, actual: Some(actual) })
        }
        (claimed, Some(actual)) => Err(Finding::CostTooHigh { claimed, actual, route: route() }),
    }
}
