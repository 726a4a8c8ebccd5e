//! Whether a solver's route, or its error, is the right one.

use std::fmt::Debug;

use implicit_graph::{ImplicitGraph, Route, SearchError, Weight};
use itertools::Itertools;
use petgraph::visit::EdgeRef;

use crate::oracle::has_negative_edge;
use crate::reference::{BestGoal, Checked, IsGoal};
use crate::ties::ties;
use crate::{Finding, Reference, Row, Verdict};

impl<G: ImplicitGraph<Node: Debug, Weight: Debug>> Reference<G> {
    /// Checks a route's cost and nodes, and that each step's weight is that of a cheapest edge.
    pub(crate) fn walk(
        &self,
        route: Option<&Route<G::Node, G::Weight>>,
        best: &BestGoal<G>,
        is_goal: IsGoal<G>,
    ) -> Checked<(), G> {
        self.verify_best(best, route.map(Route::cost))?;
        let Some(route) = route else { return Ok(()) };
        let arrivals = self.verify_nodes(best, is_goal, route.nodes())?;
        for ((from, to, weight), (cost, least)) in
            route.steps().zip(arrivals.iter().tuple_windows())
        {
            let is_cheapest = |sum| ties(&sum, least, self.dip.as_ref());
            let is_there = self.edges_between(from, to).contains(&weight);
            if !(is_there && cost.checked_sum(weight).is_some_and(is_cheapest)) {
                return Err(Finding::MissingEdge { from: from.clone(), to: to.clone() });
            }
        }
        Ok(())
    }

    /// An error is the right answer where petgraph finds the same fault.
    pub(crate) fn verdict(
        &self,
        outcome: Checked<(), G>,
        best: &BestGoal<G>,
    ) -> Verdict<G::Node, G::Weight> {
        use SearchError::{NegativeCycle, NoStarts, Overflow, UnsuitableWeight};
        let Err(finding) = outcome else { return Verdict::Agrees };
        match (&finding, &self.truth) {
            (Finding::Search(NegativeCycle { nodes }), _) if self.is_negative_cycle(nodes) => {
                Verdict::Agrees
            }
            (Finding::Search(NoStarts), _) if self.starts.is_empty() => Verdict::Agrees,
            (Finding::Search(Overflow { .. }), Err(Finding::Overflow)) => Verdict::Agrees,
            (Finding::Search(UnsuitableWeight { .. }), _)
            | (Finding::Overflow | Finding::Unsettled, Err(_)) => {
                Verdict::DoesNotApply(finding.to_string())
            }
            // Where any overflow is an error, whether one occurs depends on the order of work.
            (Finding::Search(Overflow { .. }), _)
                if has_negative_edge(&self.listed) || !G::Weight::overflow_is_dearest() =>
            {
                Verdict::DoesNotApply(finding.to_string())
            }
            (Finding::Search(Overflow { .. }), Ok(_))
                if self.some_sum_overflows() && !matches!(best, Ok(Some(_))) =>
            {
                Verdict::Agrees
            }
            _ => Verdict::Disagrees(finding),
        }
    }

    /// If an estimate is at fault, says so in the row of the A* that used it.
    pub(crate) fn blame_estimate(
        &self,
        row: &mut Row<G::Node, G::Weight>,
        is_goal: IsGoal<G>,
        mut estimate: impl FnMut(&G::Node) -> G::Weight,
    ) {
        let fault = match (self.audit_estimate(is_goal, &mut estimate), &row.verdict) {
            (Err(fault), _) if fault.blames_estimate() => fault,
            // No estimate is too high where no goal is reached, but one can still overflow.
            (_, Verdict::Disagrees(Finding::Search(SearchError::Overflow { to, .. }))) => {
                let (node, estimate) = (to.clone(), estimate(to));
                let cost = self.node_index(to).and_then(|id| self.cost_of(id));
                if cost.is_none_or(|cost| cost.checked_sum(&estimate).is_some()) {
                    return;
                }
                Finding::EstimateOverflows { node, estimate }
            }
            _ => return,
        };
        match &mut row.verdict {
            Verdict::Disagrees(finding) => *finding = fault,
            _ => row.warning = Some(fault),
        }
    }

    fn some_sum_overflows(&self) -> bool {
        self.listed.edge_references().any(|edge| {
            let cost = self.cost_of(edge.source());
            cost.is_some_and(|cost| cost.checked_sum(edge.weight()).is_none())
        })
    }

    fn is_negative_cycle(&self, nodes: &[G::Node]) -> bool {
        let (mut cost, mut edges) = (G::Weight::zero(), Vec::new());
        let steps = || nodes.iter().circular_tuple_windows();
        if steps().any(|(from, to)| self.edges_between(from, to).is_empty()) {
            return false;
        }
        for (from, to) in steps() {
            // A lap whose cost overflows gets the benefit of the doubt.
            let Ok((edge, sum)) = self.cheapest_step(&cost, from, to) else { return true };
            edges.push(edge);
            cost = sum;
        }
        // The costs before and after are compared at the size of the lap's positive edges.
        let raised = |cost: G::Weight| {
            let mut rises = edges.iter().filter(|edge| ***edge > Weight::zero());
            rises.try_fold(cost, |cost, edge| cost.checked_sum(edge))
        };
        cost < Weight::zero()
            && !raised(cost).zip(raised(Weight::zero())).is_some_and(|(a, b)| a.ties_with(&b))
    }
}
