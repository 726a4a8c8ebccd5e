//! Checks of what a solver claims.

use implicit_graph::{ImplicitGraph, Route, Weight};
use itertools::Itertools;
use petgraph::graph::NodeIndex;

use crate::{Checked, Finding, Goals, Reference, ties};

type RouteOn<G> = Route<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

impl<G: ImplicitGraph> Reference<G> {
    /// Confirms that `claimed` is the least cost of any goal, or `None` where no goal is reached.
    ///
    /// # Errors
    /// What disproves the claim.
    pub fn verify_cost(
        &self,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        claimed: Option<G::Weight>,
    ) -> Checked<(), G> {
        self.verify_best(&self.goals(&mut is_goal), claimed)
    }

    /// Confirms that `nodes` are a cheapest route from a start to a goal, and returns its cost.
    /// Of parallel edges, a step is taken to use the one that gives the least sum.
    ///
    /// # Errors
    /// The first step that is no edge, or the first node that can be reached more cheaply.
    pub fn verify_route(
        &self,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        nodes: &[G::Node],
    ) -> Checked<G::Weight, G> {
        self.verify_nodes(&self.goals(&mut is_goal), nodes)?.pop().ok_or(Finding::EmptyRoute)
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
        let mut claims = vec![None; costs.len()];
        for (node, claimed) in claimed {
            let Some(id) = self.node_index(&node) else {
                return Err(Finding::CostTooLow { node: Some(node), claimed, actual: None });
            };
            if let Some(earlier) = claims[id.index()].replace(claimed) {
                self.verify_at(id, Some(earlier))?;
            }
        }
        if claims.iter().zip(costs).all(|(claim, cost)| claim.is_some() && claim == cost) {
            return Ok(());
        }
        let mut in_route_order = self.tree.order.iter().copied().chain(self.listed.node_indices());
        in_route_order.try_for_each(|id| self.verify_at(id, claims[id.index()].clone()))
    }

    pub(crate) fn verify_best(&self, goals: &Goals, claimed: Option<G::Weight>) -> Checked<(), G> {
        match self.best(goals)? {
            Some((id, _)) => self.verify_at(id, claimed),
            None => judge(claimed, None, None, Vec::new),
        }
    }

    /// Checks a route's cost and nodes, and that each step's weight is that of a cheapest edge.
    pub(crate) fn walk(&self, goals: &Goals, route: Option<&RouteOn<G>>) -> Checked<(), G> {
        self.verify_best(goals, route.map(Route::cost))?;
        let Some(route) = route else { return Ok(()) };
        let arrivals = self.verify_nodes(goals, route.nodes())?;
        for ((from, to, weight), costs) in route.steps().zip(arrivals.windows(2)) {
            let is_cheapest = |sum| ties(&sum, &costs[1], self.dip.as_ref());
            let is_there = self.edges_between(from, to).contains(&weight);
            if !(is_there && costs[0].checked_sum(weight).is_some_and(is_cheapest)) {
                return Err(Finding::MissingEdge { from: from.clone(), to: to.clone() });
            }
        }
        Ok(())
    }

    /// Confirms a route, and returns the cost at each of its nodes.
    fn verify_nodes(&self, goals: &Goals, nodes: &[G::Node]) -> Checked<Vec<G::Weight>, G> {
        let (first, last) = nodes.first().zip(nodes.last()).ok_or(Finding::EmptyRoute)?;
        let start = self.node_index(first).and_then(|id| self.starts.get(id.index()));
        let mut cost = start.ok_or_else(|| Finding::NotAStart { node: first.clone() })?.1.clone();
        let mut arrivals = vec![cost.clone()];
        for (from, to) in nodes.iter().tuple_windows() {
            cost = self.cheapest_step(&cost, from, to)?.1;
            arrivals.push(cost.clone());
        }
        if self.node_index(last).is_none_or(|id| !goals.contains(&id)) {
            return Err(Finding::NotAGoal { node: last.clone() });
        }
        // A detour can be rounded away or absorbed by the end, and the route is then a cheapest one.
        if let Err(finding) = self.verify_best(goals, Some(cost)) {
            let ids = nodes.iter().filter_map(|node| self.node_index(node));
            ids.zip(arrivals).try_for_each(|(id, cost)| self.verify_at(id, Some(cost)))?;
            return Err(finding);
        }
        Ok(arrivals)
    }

    /// Of the edges between two nodes, the one that gives `cost` the least sum, and that sum.
    pub(crate) fn cheapest_step(
        &self,
        cost: &G::Weight,
        from: &G::Node,
        to: &G::Node,
    ) -> Checked<(&G::Weight, G::Weight), G> {
        let edges = self.edges_between(from, to);
        edges.first().ok_or_else(|| Finding::MissingEdge { from: from.clone(), to: to.clone() })?;
        let steps = edges.into_iter().filter_map(|edge| Some((edge, cost.checked_sum(edge)?)));
        steps
            .reduce(|best, step| if step.1 < best.1 { step } else { best })
            .ok_or(Finding::Overflow)
    }

    fn verify_at(&self, id: NodeIndex, claimed: Option<G::Weight>) -> Checked<(), G> {
        let actual = self.costs()?[id.index()].clone().ok_or(Finding::Overflow)?;
        judge(claimed, Some(actual), self.dip.as_ref(), || self.witness(id))
    }
}

/// Compares a claim with the truth. `route` gives a cheapest route, or none if there is none.
pub(crate) fn judge<N, W: Weight>(
    claimed: Option<W>,
    actual: Option<W>,
    dip: Option<&W>,
    route: impl FnOnce() -> Vec<N>,
) -> Result<(), Finding<N, W>> {
    match (claimed, actual) {
        (None, None) => Ok(()),
        (Some(claimed), Some(actual)) if ties(&claimed, &actual, dip) => Ok(()),
        (Some(claimed), None) => Err(Finding::CostTooLow { node: None, claimed, actual: None }),
        (Some(claimed), Some(actual)) if claimed < actual => {
            Err(Finding::CostTooLow { node: route().pop(), claimed, actual: Some(actual) })
        }
        (claimed, Some(actual)) => Err(Finding::CostTooHigh { claimed, actual, route: route() }),
    }
}
