//! Checking a bound on what is still to be gained.

use std::cmp::Ordering;

use implicit_graph::{ImplicitGraph, Weight};
use itertools::izip;
use petgraph::Direction;
use petgraph::algo::toposort;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::oracle::{Truth, least_costs};
use crate::reference::Checked;
use crate::{Finding, Reference};

impl<G: ImplicitGraph> Reference<G> {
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
        for (node, bound, actual) in
            izip!(self.listed.node_weights(), self.estimates(bound)?, gains)
        {
            if let Some(actual) = actual.filter(|actual| self.is_clearly_above(actual, &bound)) {
                return Err(Finding::BoundTooLow { node: node.clone(), bound, actual });
            }
        }
        Ok(())
    }
}

/// The most that each node can gain on to a goal.
fn greatest_gains<N, W: Weight>(graph: &DiGraph<N, W>, goals: &[NodeIndex]) -> Truth<N, W> {
    let Ok(order) = toposort(graph, None) else {
        let turned = graph.map(|_, _| (), |_, weight| Gain(weight.clone()));
        let goals: Vec<_> = goals.iter().map(|&id| (id, Gain::zero())).collect();
        return match least_costs(&turned, &goals, Direction::Incoming) {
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
