//! 0-1 BFS: least costs when every edge weighs 0 or 1, in O(n + m).
//!
//! Like Dijkstra's algorithm, it always expands a cheapest open node, so that node's cost is final.
//! But with these weights, an open node can have only two costs: that of the node being expanded,
//! or one more. So two lists do the work of a priority queue. A free edge puts its target on the
//! *current* list, and a paid edge puts it on the *next*. When the current list is empty, the next
//! takes its place, and the cost goes up by one. (The textbook's deque is these two, back to back.)
//!
//! A node on the next list can still be reached for free. It is then put on the current list too,
//! and its older entry is skipped later. That is why a goal counts only when it is taken up.
//!
//! All nodes on a list share its cost, so a node needs only a one-byte mark. The marks rise as a
//! node's prospects improve, and one comparison tells whether an edge is of any use:
//!
//! ```text
//! UNSEEN < ON_NEXT < ON_CURRENT < SETTLED
//! ```
//!
//! With no free edges, this is plain breadth-first search.
//!
//! The engine reports no faults itself. At an edge of another weight, or to a node outside the space,
//! it stops, and a more general engine takes over its two lists.

use alloc::vec::Vec;

use super::hand_over::{Settled, Stop, StopOf, Take};
use crate::frontier::batch::Batch;
use crate::model::graph::ImplicitGraph;
use crate::model::job::Ending;
use crate::model::weight::Weight;
use crate::run::Run;
use crate::run::edges::{plus_steps, raise};
use crate::run::limit::CostLimit;
use crate::run::meter::{AnyMeter, Interrupt};
use crate::store::dense::{Dense, OPEN};

const ON_NEXT: u8 = OPEN;
const ON_CURRENT: u8 = ON_NEXT + 1;

pub(crate) struct ZeroOneBfs<N, W> {
    /// The current list and the next, so that an edge's weight picks the list of its target.
    lists: [Vec<N>; 2],
    /// The cost of the nodes on the current list.
    pub(crate) cost: W,
    /// Holds the nodes that are being expanded, so that the current list can grow meanwhile.
    batch: Batch<N>,
    are_swapped: bool,
}

impl<N, W: Weight> Default for ZeroOneBfs<N, W> {
    fn default() -> Self {
        let (lists, batch) = Default::default();
        Self { lists, cost: W::zero(), batch, are_swapped: false }
    }
}

impl<N: Clone, W: Weight> ZeroOneBfs<N, W> {
    /// Settles nodes, cheapest first, until one `is_goal`.
    ///
    /// The weights must be of an integer type. The starts must all cost the same, and be marked as
    /// open already. Plain BFS passes 1 for `least_weight`. Unless the query wants the `COST_ONLY`,
    /// `marks` also keeps each node's cost, and a link to its parent.
    pub(crate) fn run<const COST_ONLY: bool>(
        &mut self,
        graph: &(impl ImplicitGraph<Node = N, Weight = W> + ?Sized),
        marks: &mut Dense<W>,
        run: &mut Run<'_, N, W>,
        least_weight: u32,
        is_goal: &mut impl FnMut(&N, &W) -> bool,
    ) -> Result<Stop<N, W>, Interrupt> {
        self.clear();
        for start in run.starts {
            self.cost.clone_from(&start.cost);
            self.lists[0].push(start.node.clone());
        }
        graph.zero_one_bfs::<COST_ONLY>(self, marks, run.limit, run.meter, least_weight, is_goal)
    }

    /// Gives the queued nodes to the next engine, dearest first, so that a cheaper entry overrides.
    pub(crate) fn drain(&mut self, take: Take<'_, N>) {
        self.batch.give_back(&mut self.lists[0]);
        for step in [1, 0] {
            self.lists[step].drain(..).for_each(|node| take(node, step as u32));
        }
    }

    fn clear(&mut self) {
        self.batch.give_back(&mut self.lists[0]);
        self.lists.iter_mut().for_each(Vec::clear);
        // With each buffer back in its first role, a repeated query finds both large enough.
        if core::mem::take(&mut self.are_swapped) {
            self.lists.swap(0, 1);
        }
    }
}

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
trait HotLoop: ImplicitGraph {
    #[inline(never)]
    fn zero_one_bfs<const COST_ONLY: bool>(
        &self,
        ZeroOneBfs { lists, cost, batch, are_swapped }: &mut ZeroOneBfs<Self::Node, Self::Weight>,
        marks: &mut Dense<Self::Weight>,
        limit: CostLimit<'_, Self::Weight>,
        meter: &mut AnyMeter<'_>,
        least_weight: u32,
        is_goal: &mut impl FnMut(&Self::Node, &Self::Weight) -> bool,
    ) -> Result<StopOf<Self>, Interrupt> {
        let space = self.space();
        while !lists[0].is_empty() {
            // A list of nothing but older entries does not pass the limit.
            if !limit.allows(cost) && marks.any_open(&space, &lists[0]) {
                return Ok(Stop::Ended(Ending::BeyondLimit));
            }
            let Some(next_cost) = plus_steps(cost, 1) else { return Ok(Stop::NearOverflow) };

            while let Some(nodes) = batch.take_from(&mut lists[0]) {
                // Noting the nodes lets a short query be undone without clearing every mark.
                marks.log_all(&space, nodes);
                for node in nodes.iter().cloned() {
                    // This fails for the older entry of a node that was listed twice.
                    let Some(link) = marks.settle_at::<COST_ONLY, _>(&space, &node, cost) else {
                        continue;
                    };
                    if is_goal(&node, cost) {
                        return Ok(Stop::Ended(Ending::Goal(node, cost.clone())));
                    }
                    let mut has_unfit_edge = false;
                    self.neighbors(
                        &node,
                        #[inline(always)]
                        |to, weight| {
                            if let Some(step @ (0 | 1)) = weight.as_small_integer()
                                && step >= least_weight
                                && let Some((index, old_mark)) = marks.find(&space, &to)
                            {
                                let new_mark = ON_CURRENT - step as u8;
                                if new_mark > old_mark {
                                    marks.queue::<COST_ONLY>(index, new_mark, link);
                                    lists[step as usize].push(to);
                                }
                            } else {
                                raise(&mut has_unfit_edge);
                            }
                        },
                    );
                    if has_unfit_edge {
                        return Ok(Stop::Unfit(Settled { node, cost: cost.clone(), link }));
                    }
                    meter.expand(marks.discovered())?;
                }
            }
            lists.swap(0, 1);
            (*cost, *are_swapped) = (next_cost, !*are_swapped);
        }
        Ok(Stop::Ended(Ending::Exhausted))
    }
}

impl<G: ImplicitGraph + ?Sized> HotLoop for G {}
