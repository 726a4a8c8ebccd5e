//! 0-1 BFS: least costs when every edge weighs 0 or 1, in O(n + m).
//!
//! Like Dijkstra's algorithm, it always expands a cheapest open node, so that node's cost is final.
//! But with these weights, an open node can have only two costs: that of the node being expanded,
//! or one more. So two stacks do the work of a priority queue. A free edge puts its target on the
//! *current* stack, and a paid edge puts it on the *next*. When the current stack is empty, the
//! next takes its place. (The textbook's deque is these two stacks, back to back.)
//!
//! A node on the next stack can still be reached for free. It is then pushed again, on the current
//! stack, and its older entry is skipped later. That is why a goal counts only when it is popped.
//!
//! All nodes on a stack share its cost, so a node needs only a one-byte mark. The marks rise as a
//! node's prospects improve, and one comparison tells whether an edge is of any use:
//!
//! ```text
//! UNSEEN < ON_NEXT < ON_CURRENT < SETTLED
//! ```
//!
//! With no free edges, this is plain breadth-first search.

use alloc::vec::Vec;

use super::hand_over::{Open, Settled, Stop, StopOf};
use crate::frontier::levels::Level;
use crate::model::graph::ImplicitGraph;
use crate::model::job::Ending;
use crate::model::weight::Weight;
use crate::run::Run;
use crate::run::edges::{is_no_edge, ordinary_sum};
use crate::run::meter::{AnyMeter, Interrupt};
use crate::store::dense::{Dense, OPEN};

const ON_NEXT: u8 = OPEN;
const ON_CURRENT: u8 = ON_NEXT + 1;

pub(crate) struct ZeroOneBfs<N, W> {
    /// The current stack and the next, so that an edge's weight picks the stack of its target.
    stacks: [Level<N, W>; 2],
    are_swapped: bool,
}

impl<N, W: Weight> Default for ZeroOneBfs<N, W> {
    fn default() -> Self {
        let stack = || Level { cost: W::zero(), nodes: Vec::new() };
        Self { stacks: [stack(), stack()], are_swapped: false }
    }
}

impl<N: Clone, W: Weight> ZeroOneBfs<N, W> {
    /// Settles nodes, cheapest first, until one `is_goal`. The starts must all cost the same.
    /// Plain BFS refuses free edges, and passes 1 for `least_weight`.
    pub(crate) fn run(
        &mut self,
        graph: &(impl ImplicitGraph<Node = N, Weight = W> + ?Sized),
        marks: &mut Dense<W>,
        run: &mut Run<'_, N, W>,
        least_weight: u32,
        is_goal: &mut impl FnMut(&N, &W) -> bool,
    ) -> Result<Stop<N, W>, Interrupt> {
        self.clear();
        for start in run.starts {
            self.stacks[0].cost.clone_from(&start.cost);
            self.stacks[0].nodes.push(start.node.clone());
        }
        while !self.stacks[0].nodes.is_empty() {
            if !run.limit.allows(&self.stacks[0].cost)
                && marks.any_open(&graph.space(), &self.stacks[0].nodes)
            {
                return Ok(Stop::Ended(Ending::BeyondLimit));
            }
            if let Some(stop) = graph.empty_current_stack(
                &mut self.stacks,
                marks,
                run.meter,
                least_weight,
                is_goal,
            )? {
                return Ok(stop);
            }
            self.swap();
        }
        Ok(Stop::Ended(Ending::Exhausted))
    }

    /// Gives up the open nodes to the next engine.
    pub(crate) fn drain(&mut self, mut take: impl FnMut(Open<N, W>)) {
        for step in [1, 0] {
            let Level { cost, nodes } = &mut self.stacks[step as usize];
            nodes.drain(..).for_each(|node| take(Open { node, cost: cost.clone(), step }));
        }
    }

    fn swap(&mut self) {
        self.stacks.swap(0, 1);
        self.are_swapped = !self.are_swapped;
    }

    fn clear(&mut self) {
        self.stacks.iter_mut().for_each(|stack| stack.nodes.clear());
        // With each buffer back in its first role, a repeated query finds both large enough.
        if self.are_swapped {
            self.swap();
        }
    }
}

/// This is a method of the graph so that `neighbors` is inlined into it; `engine/mod.rs` says why.
trait HotLoop: ImplicitGraph {
    /// Expands every node of the current cost, unless the search stops at one of them.
    #[inline(never)]
    fn empty_current_stack(
        &self,
        stacks: &mut [Level<Self::Node, Self::Weight>; 2],
        marks: &mut Dense<Self::Weight>,
        meter: &mut AnyMeter<'_>,
        least_weight: u32,
        is_goal: &mut impl FnMut(&Self::Node, &Self::Weight) -> bool,
    ) -> Result<Option<StopOf<Self>>, Interrupt> {
        let (space, cost) = (self.space(), stacks[0].cost.clone());
        while let Some(node) = stacks[0].nodes.pop() {
            // This fails for the older entry of a node that was pushed twice.
            let Some(link) = marks.settle_at(&space, &node, &cost) else { continue };
            if is_goal(&node, &cost) {
                return Ok(Some(Stop::Ended(Ending::Goal(node, cost))));
            }
            let mut has_unfit_edge = false;
            self.neighbors(
                &node,
                #[inline(always)]
                |to, weight| {
                    if let Some(step @ (0 | 1)) = weight.as_small_integer()
                        && step >= least_weight
                        && let Some(sum) = ordinary_sum(&cost, &weight)
                        && let Some((index, old_mark)) = marks.find(&space, &to)
                    {
                        let new_mark = ON_CURRENT - step as u8;
                        if new_mark > old_mark {
                            marks.open(index, new_mark, link);
                            let stack = &mut stacks[step as usize];
                            stack.cost = sum;
                            stack.nodes.push(to);
                        }
                    } else if !is_no_edge(&weight) {
                        has_unfit_edge = true;
                    }
                },
            );
            if has_unfit_edge {
                return Ok(Some(Stop::Unfit(Settled { node, cost, link })));
            }
            meter.expand(marks.len())?;
        }
        Ok(None)
    }
}

impl<G: ImplicitGraph + ?Sized> HotLoop for G {}
