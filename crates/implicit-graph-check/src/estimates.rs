//! Checks of an estimate of what is still to be paid, and of a bound on what is still to be gained.

use std::cmp::Ordering;

use implicit_graph::{ImplicitGraph, SearchError, SumLaw, Weight};
use itertools::{Itertools, izip};
use petgraph::algo::toposort;
use petgraph::graph::DiGraph;
use petgraph::visit::EdgeRef;

use crate::{Checked, Finding, Goals, Reference, Truth, least_costs, ties};

impl<G: ImplicitGraph> Reference<G> {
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
        let (estimates, goals) = (self.estimates(estimate)?, self.goals(&mut is_goal));
        if G::Weight::sum_law() == SumLaw::Sequential {
            return self.audit_estimates_on_route(&goals, &estimates);
        }
        let costs = costs_to(&self.listed, &goals, Clone::clone)?;
        for (node, estimate, actual) in izip!(self.listed.node_weights(), estimates, costs) {
            if let Some(actual) = actual.filter(|actual| self.is_clearly_above(&estimate, actual)) {
                return Err(Finding::EstimateTooHigh { node: node.clone(), estimate, actual });
            }
        }
        Ok(())
    }

    /// Checks that a bound for [`astar_longest`](implicit_graph::Search::astar_longest) is nowhere
    /// below the most that can be gained on to a goal. One that [ties with](Weight::ties_with) that
    /// passes. The weights must not be [sequential](implicit_graph::SumLaw::Sequential).
    ///
    /// # Errors
    /// The first node whose bound is NaN, or else too low; or a cycle that gains on the way to a goal.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    /// use implicit_graph_check::{Finding, Reference};
    ///
    /// let days = Reference::new(from_fn(|&left: &u32| (left > 0).then(|| (left - 1, 2))), [3])?;
    /// assert_eq!(days.audit_bound(|_| true, |&left| 2 * left), Ok(()));
    /// let finding = Finding::BoundTooLow { node: 3, bound: 3, actual: 6 };
    /// assert_eq!(days.audit_bound(|_| true, |&left| left), Err(finding));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn audit_bound(
        &self,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        bound: impl FnMut(&G::Node) -> G::Weight,
    ) -> Checked<(), G> {
        let gains = greatest_gains(&self.listed, &self.goals(&mut is_goal))?;
        let bounds = self.estimates(bound)?;
        for (node, bound, actual) in izip!(self.listed.node_weights(), bounds, gains) {
            if let Some(actual) = actual.filter(|actual| self.is_clearly_above(actual, &bound)) {
                return Err(Finding::BoundTooLow { node: node.clone(), bound, actual });
            }
        }
        Ok(())
    }

    /// Each node's estimate or bound, if all are valid.
    fn estimates(
        &self,
        mut estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Checked<Vec<G::Weight>, G> {
        let valid = |node: &G::Node| match estimate(node) {
            estimate if estimate.is_valid() => Ok(estimate),
            estimate => Err(SearchError::BadEstimate { node: node.clone(), estimate }.into()),
        };
        self.listed.node_weights().map(valid).collect()
    }

    fn audit_estimates_on_route(&self, goals: &Goals, all: &[G::Weight]) -> Checked<(), G> {
        let Some((goal, least)) = self.best(goals)? else { return Ok(()) };
        for id in self.way_back(goal) {
            let estimate = &all[id.index()];
            let total = self.cost_of(id).and_then(|cost| cost.checked_sum(estimate));
            if total.is_none_or(|total| self.is_clearly_above(&total, &least)) {
                let (node, estimate) = (self.listed[id].clone(), estimate.clone());
                return Err(Finding::EstimateOvershoots { node, estimate, least });
            }
        }
        Ok(())
    }

    fn is_clearly_above(&self, estimate: &G::Weight, actual: &G::Weight) -> bool {
        // A wrapper of a float need not implement `ties_with`, so its `f64` is asked as well.
        let floats = estimate.approximate().zip(actual.approximate());
        let floats_tie =
            |(a, b): (f64, f64)| (a.fract(), b.fract()) != (0.0, 0.0) && a.ties_with(&b);
        estimate > actual
            && !ties(estimate, actual, self.dip.as_ref())
            && !floats.is_some_and(floats_tie)
    }
}

/// Each node's least cost to a goal, with each weight as `weigh` gives it.
fn costs_to<N, W, V: Weight>(
    graph: &DiGraph<N, W>,
    goals: &Goals,
    weigh: fn(&W) -> V,
) -> Truth<N, V> {
    let mut turned = graph.map(|_, _| (), |_, weight| weigh(weight));
    turned.reverse();
    least_costs(&mut turned, &goals.iter().map(|&id| (id, V::zero())).collect_vec())
}

/// The most that each node can gain on to a goal.
fn greatest_gains<N, W: Weight>(graph: &DiGraph<N, W>, goals: &Goals) -> Truth<N, W> {
    let Ok(order) = toposort(graph, None) else {
        return match costs_to(graph, goals, |weight| Gain(weight.clone())) {
            Ok(gains) => Ok(gains.into_iter().map(|gain| Some(gain?.0)).collect()),
            Err(Finding::Overflow) => Err(Finding::Overflow),
            Err(_) => Err(Finding::GainingCycle),
        };
    };
    let mut gains = vec![None; graph.node_count()];
    goals.iter().for_each(|id| gains[id.index()] = Some(W::zero()));
    for edge in order.into_iter().rev().flat_map(|id| graph.edges(id)) {
        let Some(rest) = &gains[edge.target().index()] else { continue };
        let gain = edge.weight().checked_sum(rest).ok_or(Finding::Overflow)?;
        let known = &mut gains[edge.source().index()];
        if known.as_ref().is_none_or(|known| gain > *known) {
            *known = Some(gain);
        }
    }
    Ok(gains)
}

/// A weight with its order turned round, so that petgraph's least cost is the greatest gain.
#[derive(Clone, PartialEq)]
struct Gain<W>(W);

impl<W: PartialOrd> PartialOrd for Gain<W> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        other.0.partial_cmp(&self.0)
    }
}

impl<W: Weight> Weight for Gain<W> {
    fn zero() -> Self {
        Self(W::zero())
    }

    fn checked_sum(&self, other: &Self) -> Option<Self> {
        self.0.checked_sum(&other.0).map(Self)
    }

    fn ties_with(&self, other: &Self) -> bool {
        self.0.ties_with(&other.0)
    }

    fn overflow_is_dearest() -> bool {
        false
    }
}
