//! Bidirectional search: one best-first search from the starts and one, backward, from the goals.
//!
//! The first node that both reach need not lie on a cheapest route. So the search notes the best
//! meeting, and goes on until the two sides' radii add up to its cost.

use core::ops::ControlFlow;

use super::Objective;
use crate::error::Answer;
use crate::route::MaybeRoute;
use crate::search::{Meter, Query};
use crate::storage::{Keep, Store};
use crate::{
    Algorithm, ImplicitGraph, Memory, Reversible, Search, SearchError, Solver, Space, Stats, Weight,
};

impl<G: Reversible, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// A cheapest route, found by searching from both ends. The goals are a list.
    ///
    /// No weight may be negative, and [`incoming`](Reversible::incoming) must mirror `neighbors`.
    /// Each side takes at most the time of [`Solver::Auto`], and goes about half as deep. A node
    /// that both sides discover counts twice toward [`max_nodes`](Self::max_nodes).
    ///
    /// # Errors
    /// As for [`cost`](Self::cost).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let line = Symmetric(from_fn(|&n: &i32| [-7, -5, 5, 7].map(|jump| (n + jump, 1))));
    /// let route = Search::new(line).bidirectional([0], [1])?;
    /// assert_eq!(route.map(|route| route.cost()), Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bidirectional(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        goals: impl IntoIterator<Item = G::Node>,
    ) -> Answer<MaybeRoute<G>, G> {
        let mut memory = self.memory.backward.take().unwrap_or_default();
        let route = self.begin(starts, Keep::Routes).run_bidirectional(goals, &mut memory);
        self.memory.backward = Some(memory);
        route
    }
}

struct Reversed<'a, G>(&'a G);

impl<G: Reversible> ImplicitGraph for Reversed<'_, G> {
    type Node = G::Node;
    type Weight = G::Weight;

    fn neighbors(&self, node: &G::Node, emit: impl FnMut(G::Node, G::Weight)) {
        self.0.incoming(node, emit);
    }

    fn space(&self) -> impl Space<G::Node> {
        self.0.space()
    }
}

/// The best meeting so far.
struct Meeting<N, W> {
    best: Option<(N, W)>,
    overflowed: Option<N>,
}

impl<G: Reversible> Query<'_, G> {
    fn run_bidirectional(
        &mut self,
        goals: impl IntoIterator<Item = G::Node>,
        backward_memory: &mut Memory<G::Node, G::Weight>,
    ) -> Answer<MaybeRoute<G>, G> {
        let (graph, options) = (self.graph, self.options);
        self.meter.stats.algorithm = Some(Algorithm::Bidirectional);
        // The limits apply to both sides together, so neither side's own meter has any.
        let [ahead, behind] = &mut [(); 2].map(|()| Meter::unlimited());
        let forward = &mut Query { graph, options, memory: self.memory, meter: ahead };
        let graph = &Reversed(graph);
        let backward = &mut Query { graph, options, memory: backward_memory, meter: behind };
        backward.reset(goals, Keep::Routes);
        forward.seed_best_first(Solver::Auto)?;
        backward.seed_best_first(Solver::Auto).map_err(turned_round)?;
        self.meter.discover(forward.meter.stats.discovered + backward.meter.stats.discovered)?;

        let mut meeting = Meeting { best: None, overflowed: None };
        let (mut forward_radius, mut backward_radius) = (None, G::Weight::zero());
        loop {
            let (ahead, behind) = (forward.meter.stats, backward.meter.stats);
            if forward_radius.is_none() || ahead.discovered <= behind.discovered {
                let Some(radius) = forward.advance(backward.memory, &mut meeting)? else { break };
                forward_radius = Some(radius);
            } else {
                let step = backward.advance(forward.memory, &mut meeting).map_err(turned_round)?;
                let Some(radius) = step else { break };
                backward_radius = radius;
            }
            self.meter
                .record(1, forward.meter.stats.discovered + backward.meter.stats.discovered)?;

            // Any route that has not been met costs at least this.
            let floor =
                forward_radius.as_ref().and_then(|radius| radius.checked_sum(&backward_radius));
            match (&meeting.best, &floor) {
                (Some((_, best)), Some(floor)) if best <= floor => break,
                (Some(_), None) if G::Weight::overflow_is_dearest() => break,
                (_, Some(floor)) => forward.check_cost_limit(floor)?,
                _ => {}
            }
        }

        // What overflows on the way back may fit once a negative start cost is added.
        let mut start_costs =
            forward.memory.starts.iter().map(|start| forward.graph.start_cost(start));
        if start_costs.any(|cost| cost < Weight::zero()) {
            backward.check_no_overflow().map_err(turned_round)?;
        }
        // Walking a route that is too dear for the weight type finds the edge that overflows.
        let doubtful = meeting.overflowed.take_if(|_| !G::Weight::overflow_is_dearest());
        let Some(middle) = doubtful.or(meeting.best.map(|(node, _)| node)).or(meeting.overflowed)
        else {
            forward.check_no_overflow()?;
            backward.check_no_overflow().map_err(turned_round)?;
            return Ok(None);
        };
        let mut route = forward.route_to(&middle, Objective::Shortest)?;
        let rest = backward.route_to(&middle, Objective::Shortest)?;
        for (to, weight) in rest.nodes.into_iter().zip(rest.weights).rev() {
            // Floats round by the order of their sums, so the cost is added up as the route runs.
            let overflow = || SearchError::Overflow { from: route.goal().clone(), to: to.clone() };
            route.cost = route.cost.checked_sum(&weight).ok_or_else(overflow)?;
            route.push(to, weight);
        }
        forward.check_cost_limit(&route.cost)?;
        Ok(Some(route))
    }
}

impl<G: ImplicitGraph> Query<'_, G> {
    /// Settles and expands one node, notes if the other side knows it, and returns its cost.
    fn advance(
        &mut self,
        other_side: &Memory<G::Node, G::Weight>,
        meeting: &mut Meeting<G::Node, G::Weight>,
    ) -> Answer<Option<G::Weight>, G> {
        let Some(found) = self.settle_next() else { return Ok(None) };
        self.expand(&found)?;
        if let Some((rest, _)) = other_side.storage.label(&self.graph.space(), &found.node) {
            match found.cost.checked_sum(rest) {
                Some(cost) if meeting.best.as_ref().is_none_or(|(_, best)| cost < *best) => {
                    meeting.best = Some((found.node, cost));
                }
                Some(_) => {}
                None => meeting.overflowed = Some(found.node),
            }
        }
        Ok(Some(found.cost))
    }
}

/// Makes an error from the backward side name its edge the way that the edge runs.
fn turned_round<N, W>(error: SearchError<N, W>) -> SearchError<N, W> {
    match error {
        SearchError::Overflow { from, to } => SearchError::Overflow { from: to, to: from },
        SearchError::BadWeight { from, to, weight, fault } => {
            SearchError::BadWeight { from: to, to: from, weight, fault }
        }
        other => other,
    }
}
