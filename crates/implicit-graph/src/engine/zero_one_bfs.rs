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
//! The engine reports no faults itself. At an edge of another weight, at a node outside the space or
//! at the cost limit, it stops, and a more general engine takes over its two lists.

use super::hand_over::{Front, Leg, Settled};
use crate::frontier::Cursor;
use crate::model::{Ending, ImplicitGraph, Internal, Space, Weight};
use crate::run::{AnyMeter, CostLimit, Halt, plus_steps, raise, try_push};
use crate::store::{Dense, OPEN};

const ON_NEXT: u8 = OPEN;
const ON_CURRENT: u8 = ON_NEXT + 1;

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
pub(crate) trait ZeroOneBfs: ImplicitGraph {
    /// Settles nodes, cheapest first, until one `is_goal`. The weights must be of an integer type.
    #[inline(never)]
    fn zero_one_bfs(
        &self,
        front: &mut Front<'_, Self::Node, Self::Weight>,
        store: &mut Dense<Self::Weight>,
        limit: CostLimit<'_, Self::Weight>,
        meter: &mut AnyMeter<'_>,
        is_goal: &mut impl FnMut(&Self::Node, &Self::Weight) -> bool,
    ) -> Leg<Self> {
        let (space, least_step) = (self.space(), front.queue.least_step());
        let (mut marks, costs) = store.by_marks();
        while let Some(next_cost) = plus_steps(&front.cost, 1)
            && limit.allows(&front.cost)
        {
            let ([current, next], cost) = (front.queue.ring.both_buckets(), front.cost.clone());
            let mut cursor = Cursor::default();
            while let Some(node) = cursor.take_from(current) {
                // This fails for the older entry of a node that was listed twice.
                let Some(link) = marks.settle(space.index_of(&node), costs, &cost) else {
                    continue;
                };
                if is_goal(&node, &cost) {
                    return Ok(Some(Ending::Goal(node, cost)));
                }
                let (mut has_unfit_edge, mut is_full) = (false, false);
                self.numbered_neighbors(
                    Internal,
                    &space,
                    &node,
                    #[inline(always)]
                    |number, to, weight| {
                        if let Some(step @ (0 | 1)) = weight.as_small_integer()
                            && step >= least_step
                            && let Some((index, old_mark)) = marks.find(number)
                        {
                            let new_mark = ON_CURRENT - step as u8;
                            if new_mark > old_mark {
                                marks.set(index, new_mark, link);
                                if try_push(if step == 0 { current } else { next }, to).is_err() {
                                    raise(&mut is_full);
                                }
                            }
                        } else {
                            raise(&mut has_unfit_edge);
                        }
                    },
                );
                if is_full {
                    return Err(Halt::OutOfMemory);
                } else if has_unfit_edge {
                    front.unexpanded = Some(Settled { node, cost, link });
                    return Ok(None);
                }
                meter.expand(marks.discovered())?;
            }
            if next.is_empty() {
                return Ok(Some(Ending::Exhausted));
            }
            front.queue.ring.step_on();
            front.cost = next_cost;
        }
        Ok(None)
    }
}

impl<G: ImplicitGraph + ?Sized> ZeroOneBfs for G {}
