//! Checks of a graph's own promises, at every reachable node.

use foldhash::HashMap;
use implicit_graph::{ImplicitGraph, SearchError, Space, SumLaw, Weight};
use itertools::{Itertools, izip};
use petgraph::Direction;
use petgraph::visit::EdgeRef;

use crate::oracle::least_costs;
use crate::reference::{BestGoal, Checked, edges_from};
use crate::ties::ties;
use crate::{Finding, Reference};

impl<G: ImplicitGraph> Reference<G> {
    /// Checks that `neighbors` gives the same edges again, that the space holds every node under a
    /// number of its own, that a declared order is topological and leaves no node out, and that
    /// the weight type keeps the [`SumLaw`] that it states.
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

    /// Checks that an estimate for A* or IDA* is nowhere above the true cost to the nearest goal.
    /// One that [ties with](Weight::ties_with) that cost passes.
    ///
    /// With [`SumLaw::Sequential`], that cost depends on when a node is reached. The estimate is
    /// then checked along a cheapest route, which is all that a search from these starts needs.
    ///
    /// # Errors
    /// The first node whose estimate is NaN, or else too high.
    pub fn audit_estimate(
        &self,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Checked<(), G> {
        let estimates = self.estimates(estimate)?;
        if G::Weight::sum_law() == SumLaw::Sequential {
            return self.audit_estimates_on_route(self.best_goal(&mut is_goal), &estimates);
        }
        let goals =
            self.goals(&mut is_goal).into_iter().map(|id| (id, Weight::zero())).collect_vec();
        let costs = least_costs(&self.listed, &goals, Direction::Incoming)?;
        for (node, estimate, actual) in izip!(self.listed.node_weights(), estimates, costs) {
            if let Some(actual) = actual.filter(|actual| self.is_clearly_above(&estimate, actual)) {
                return Err(Finding::EstimateTooHigh { node: node.clone(), estimate, actual });
            }
        }
        Ok(())
    }

    /// Each node's estimate or bound, if all are valid.
    pub(crate) fn estimates(
        &self,
        mut estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Checked<Vec<G::Weight>, G> {
        let valid = |node: &G::Node| match estimate(node) {
            estimate if estimate.is_valid() => Ok(estimate),
            estimate => Err(SearchError::BadEstimate { node: node.clone(), estimate }.into()),
        };
        self.listed.node_weights().map(valid).collect()
    }

    fn audit_estimates_on_route(&self, best: BestGoal<G>, all: &[G::Weight]) -> Checked<(), G> {
        let Some((goal, least)) = best? else { return Ok(()) };
        for id in self.tree.way_back(&self.listed, goal) {
            let estimate = &all[id.index()];
            let total = self.cost_of(id).and_then(|cost| cost.checked_sum(estimate));
            if total.is_none_or(|total| self.is_clearly_above(&total, &least)) {
                let (node, estimate) = (self.listed[id].clone(), estimate.clone());
                return Err(Finding::EstimateOvershoots { node, estimate, least });
            }
        }
        Ok(())
    }

    pub(crate) fn is_clearly_above(&self, estimate: &G::Weight, actual: &G::Weight) -> bool {
        // A wrapper of a float need not implement `ties_with`, so its `f64` is asked as well.
        let floats = estimate.approximate().zip(actual.approximate());
        let floats_tie =
            |(a, b): (f64, f64)| (a.fract(), b.fract()) != (0.0, 0.0) && a.ties_with(&b);
        estimate > actual
            && !ties(estimate, actual, self.dip.as_ref())
            && !floats.is_some_and(floats_tie)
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
        let space = self.graph.space();
        let count = space.node_count();
        let mut owners = HashMap::default();
        for node in self.listed.node_weights() {
            let number =
                space.index_of(node).filter(|&number| count.is_none_or(|count| number < count));
            let number = number.ok_or_else(|| SearchError::OutsideSpace { node: node.clone() })?;
            if count.is_some()
                && let Some(first) = owners.insert(number, node)
            {
                return Err(SearchError::SharedNumber {
                    first: first.clone(),
                    second: node.clone(),
                }
                .into());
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
        let mut edges = self.listed.edge_references();
        let backward = edges.find(|edge| places[&edge.source()] >= places[&edge.target()]);
        let Some([from, to]) = backward.map(|edge| self.ends(edge)) else { return Ok(()) };
        Err(SearchError::BackwardEdge { from, to }.into())
    }
}
