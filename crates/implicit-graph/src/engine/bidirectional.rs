//! Bidirectional search: one best-first search from the starts and one, backward, from the goals.
//!
//! The first node that both reach need not lie on a cheapest route. So the search notes the best
//! meeting, and goes on until the two sides' radii add up to its cost.

use super::stepper::Stepper;
use super::trace::{StartIndex, trace_route};
use crate::model::{ImplicitGraph, MaybeRoute, Reversed, Reversible, Route, Solver, Weight};
use crate::run::{AnyMeter, CostLimit, Failure, Fallible, Objective, Run, Sample};
use crate::store::Store;

/// One of the two searches. Its starts have their labels, and its run has no limits.
pub(crate) struct Side<'a, G: ImplicitGraph> {
    pub(crate) graph: &'a G,
    pub(crate) store: &'a mut Store<G::Node, G::Weight>,
    pub(crate) stepper: &'a mut Stepper<G::Node, G::Weight>,
    pub(crate) run: Run<'a, G::Node, G::Weight>,
    pub(crate) sample: Sample<G::Node>,
}

/// The best meeting so far.
struct Meeting<N, W> {
    best: Option<(N, W)>,
    overflowed: Option<N>,
}

/// The limits apply to both sides together.
pub(crate) fn run<G: Reversible>(
    forward: &mut Side<'_, G>,
    backward: &mut Side<'_, Reversed<&G>>,
    limit: CostLimit<'_, G::Weight>,
    meter: &mut AnyMeter<'_>,
) -> Fallible<MaybeRoute<G>, G> {
    forward.seed()?;
    backward.seed().map_err(Failure::turned_round)?;
    meter.discover(forward.store.discovered() + backward.store.discovered())?;

    let mut meeting = Meeting { best: None, overflowed: None };
    let (mut forward_radius, mut backward_radius) = (None, G::Weight::zero());
    loop {
        if forward_radius.is_none() || forward.store.discovered() <= backward.store.discovered() {
            let Some(radius) = forward.advance(backward.store, &mut meeting)? else { break };
            forward_radius = Some(radius);
        } else {
            let step =
                backward.advance(forward.store, &mut meeting).map_err(Failure::turned_round)?;
            let Some(radius) = step else { break };
            backward_radius = radius;
        }
        let discovered = forward.store.discovered() + backward.store.discovered();
        meter.hold(|| forward.bytes() + backward.bytes())?;
        meter.expand(discovered)?;
        meter.discover(discovered)?;

        // Any route that has not been met costs at least this.
        let floor = forward_radius.as_ref().and_then(|radius| radius.checked_sum(&backward_radius));
        match (&meeting.best, &floor) {
            (Some((_, best)), Some(floor)) if best <= floor => break,
            (Some(_), None) if G::Weight::overflow_is_dearest() => break,
            (_, Some(floor)) => limit.check(floor)?,
            _ => {}
        }
    }

    // What overflows on the way back may fit once a negative start cost is added.
    let has_negative_start =
        || Ok(forward.run.starts.iter().any(|start| start.cost < Weight::zero()));
    let behind = &*backward.run.overflows;
    behind.check_if_dear_can_win(has_negative_start).map_err(Failure::turned_round)?;
    // Walking a route that is too dear for the weight type finds the edge that overflows.
    let doubtful = meeting.overflowed.take_if(|_| !G::Weight::overflow_is_dearest());
    let Some(middle) = doubtful.or(meeting.best.map(|(node, _)| node)).or(meeting.overflowed)
    else {
        forward.run.overflows.check_no_goal()?;
        behind.check_no_goal().map_err(Failure::turned_round)?;
        return Ok(None);
    };
    let (mut route, rest) = (forward.route_to(&middle)?, backward.route_to(&middle)?);
    rest.nodes.into_iter().zip(rest.weights).rev().for_each(|(to, weight)| route.push(to, weight));
    let start_cost = forward.graph.start_cost(&route.nodes[0]);
    let route = route.priced_from(start_cost)?;
    limit.check(&route.cost)?;
    Ok(Some(route))
}

impl<G: ImplicitGraph> Side<'_, G> {
    fn seed(&mut self) -> Fallible<(), G> {
        self.stepper.seed(self.graph, self.store, &mut self.run, Solver::Auto)
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + self.stepper.dense.bytes() + self.stepper.interned.bytes()
    }

    /// Settles and expands one node, notes if the other side knows it, and returns its cost.
    fn advance(
        &mut self,
        other_side: &Store<G::Node, G::Weight>,
        meeting: &mut Meeting<G::Node, G::Weight>,
    ) -> Fallible<Option<G::Weight>, G> {
        let Some((node, radius)) = self.stepper.settle_next(self.graph, self.store) else {
            return Ok(None);
        };
        self.sample.note(&node);
        self.stepper.expand_last(self.graph, self.store, &mut self.run)?;
        if let Some(rest) = other_side.label(&self.graph.space(), &node) {
            match radius.checked_sum(rest.cost) {
                Some(cost) if meeting.best.as_ref().is_none_or(|(_, best)| cost < *best) => {
                    meeting.best = Some((node, cost));
                }
                Some(_) => {}
                None => meeting.overflowed = Some(node),
            }
        }
        Ok(Some(radius))
    }

    fn route_to(&self, node: &G::Node) -> Fallible<Route<G::Node, G::Weight>, G> {
        let label = self.store.label(&self.graph.space(), node);
        let cost = label.map_or_else(Weight::zero, |label| label.cost.clone());
        let (starts, index) = (self.run.starts, &StartIndex::default());
        trace_route(self.graph, self.store, starts, index, node, cost, Objective::Shortest)
    }
}
