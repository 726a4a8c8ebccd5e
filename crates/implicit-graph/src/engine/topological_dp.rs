//! Dynamic programming in topological order: best costs in a graph with no cycle, in O(n + m).
//!
//! A topological order lists the nodes so that every edge leads from an earlier one to a later one.
//! Go through the nodes in that order. On arriving at a node, every edge into it has been looked at
//! already, so its cost is final, and it can offer that cost, plus an edge's weight, to each of its
//! neighbours. Each keeps the best offer that it gets:
//!
//! ```text
//! cost(to) = the best of cost(from) + weight, over all edges from -> to
//! ```
//!
//! Nothing here relies on costs growing along a route. So there is no queue, weights may be
//! negative, and "best" may mean greatest as well as least. The price is that a goal's cost says
//! nothing about goals that come later, so the pass goes on until no node is waiting. Where no weight
//! can be negative, a node beyond the limit or dearer than a goal makes no offers, and so that is soon.
//!
//! The order is not trusted. It is wrong if an edge leads to a node that has been passed, or if it
//! ends while a node is still waiting. `order_faults.rs` then finds the edge or the node to blame.

use core::hash::Hash;

use super::hand_over::Settled;
use super::order_faults::offer_with_checks;
use crate::model::{Ending, ImplicitGraph, Internal, SearchError, Weight};
use crate::run::{Fallible, Run, is_no_edge, ordinary_sum, raise};
use crate::store::{Labels, is_inside};

/// One pass through an order.
pub(crate) struct Pass<I, N, W> {
    /// The rest of the order.
    nodes: I,
    /// How many nodes have been settled. Any others that were discovered are waiting.
    settled: usize,
    /// The best goal so far.
    ending: Ending<N, W>,
    /// Whether it is certain that no edge makes a cost better.
    only_worsens: bool,
}

impl<I: Iterator<Item = N>, N: Clone + Eq + Hash, W: Weight> Pass<I, N, W> {
    pub(crate) fn new(nodes: I, only_worsens: bool) -> Self {
        Self { nodes, settled: 0, ending: Ending::Exhausted, only_worsens }
    }

    /// Settles what the starts reach, and returns the best that `is_goal`. The starts have their labels
    /// already. `better(a, b)` says that cost `a` beats cost `b`. It gives `None` if the order ends too soon.
    /// For a case that `IS_RARE`, only the slow way to make offers is compiled.
    pub(crate) fn run<const IS_RARE: bool, G: ImplicitGraph<Node = N, Weight = W> + ?Sized>(
        mut self,
        graph: &G,
        labels: &mut impl Labels<N, W>,
        run: &mut Run<'_, N, W>,
        better: impl Fn(&W, &W) -> bool,
        is_goal: &mut impl FnMut(&N, &W) -> bool,
    ) -> Fallible<Option<Ending<N, W>>, G> {
        while self.settled < labels.discovered() {
            let pause = graph.settle_in_order::<IS_RARE>(&mut self, labels, run, &better, is_goal);
            let Settled { node, cost, .. } = match pause? {
                Pause::Done => break,
                Pause::OrderEnded => return Ok(None),
                Pause::TooDear(from) => from,
                Pause::NeedsChecks(from) => {
                    // This fails at a faulty edge. One that only overflows is noted, and passed over.
                    offer_with_checks(&run.graph, labels, &from, &better, run.overflows)?;
                    from
                }
            };
            run.meter.expand(labels.discovered())?;
            self.ending.consider(&node, &cost, run.limit.allows(&cost), &better, is_goal);
        }
        Ok(Some(self.ending))
    }
}

enum Pause<N, W> {
    /// No node is waiting.
    Done,
    /// No offer that this node could make would be of any use.
    TooDear(Settled<N, W>),
    /// This node may have an edge that leads backward, overflows or is faulty.
    NeedsChecks(Settled<N, W>),
    OrderEnded,
}

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
trait HotLoop: ImplicitGraph {
    #[inline(never)]
    fn settle_in_order<const IS_RARE: bool>(
        &self,
        pass: &mut Pass<impl Iterator<Item = Self::Node>, Self::Node, Self::Weight>,
        labels: &mut impl Labels<Self::Node, Self::Weight>,
        run: &mut Run<'_, Self::Node, Self::Weight>,
        better: &impl Fn(&Self::Weight, &Self::Weight) -> bool,
        is_goal: &mut impl FnMut(&Self::Node, &Self::Weight) -> bool,
    ) -> Fallible<Pause<Self::Node, Self::Weight>, Self> {
        let (space, limit) = (self.space(), run.limit);
        for node in &mut pass.nodes {
            // A node that has had no offer is out of reach.
            let Some((cost, link)) = labels.settle_node(&space, &node) else {
                if !is_inside(&space, &node) {
                    return Err(SearchError::OutsideSpace { node }.into());
                }
                // Limits and progress reports count this step too.
                run.meter.idle(labels.discovered())?;
                continue;
            };
            pass.settled += 1;

            let is_beaten = matches!(&pass.ending, Ending::Goal(_, best) if better(best, &cost));
            if pass.only_worsens && (is_beaten || !limit.allows(&cost)) {
                return Ok(Pause::TooDear(Settled { node, cost, link }));
            } else if IS_RARE {
                return Ok(Pause::NeedsChecks(Settled { node, cost, link }));
            }

            let mut has_unusual_edge = false;
            self.numbered_neighbors(
                Internal,
                &space,
                &node,
                #[inline(always)]
                |number, to, weight| {
                    // An offer is made even if it loses. None can be if the sum overflows, the
                    // weight is NaN, or the target has been passed. A weight of +∞ means no edge.
                    let mut is_offered = false;
                    if let Some(sum) = ordinary_sum(&cost, &weight) {
                        let takes =
                            |known: &_, is_settled: bool| !is_settled && better(&sum, known);
                        let to = (labels.key(number, &to), to);
                        let offer = labels.offer(&space, to, &sum, link, takes);
                        is_offered = offer.is_ok_and(|offer| !offer.was_settled);
                    }
                    if !is_offered && !is_no_edge(&weight) {
                        raise(&mut has_unusual_edge);
                    }
                },
            );
            if has_unusual_edge {
                return Ok(Pause::NeedsChecks(Settled { node, cost, link }));
            }
            run.meter.expand(labels.discovered())?;

            // If this node is a goal within the cost limit, it may be the best so far.
            let is_within_limit = pass.only_worsens || limit.allows(&cost);
            pass.ending.consider(&node, &cost, is_within_limit, better, is_goal);
            if pass.settled == labels.discovered() {
                return Ok(Pause::Done);
            }
        }
        Ok(Pause::OrderEnded)
    }
}

impl<G: ImplicitGraph + ?Sized> HotLoop for G {}
