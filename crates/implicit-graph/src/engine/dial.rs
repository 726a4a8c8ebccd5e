//! Dial's algorithm, for integer weights up to 127: 0-1 BFS with a ring of lists in place of two.
//!
//! Open nodes have only a few costs, which span no more than the heaviest edge, and each cost has a
//! list. A node needs only a one-byte mark: `top - step` if it is due `step` levels from now. A
//! higher mark is always better, so one comparison tells whether an edge is of any use.
//!
//! `top` falls as the ring advances, which keeps those marks true. Before it gets too low, the open
//! nodes are marked afresh. Settled nodes are not touched, so that costs only the size of the ring.

use core::hash::Hash;

use super::hand_over::{Front, Leg, Settled};
use crate::frontier::{Cursor, MAX_SHORT_STEP, Ring};
use crate::model::{Ending, ImplicitGraph, Internal, Space, Weight};
use crate::run::{AnyMeter, CostLimit, Halt, plus_steps, raise, try_each_edge, try_push};
use crate::store::{Dense, Marks, OPEN, SETTLED};

const HIGHEST_TOP: u8 = SETTLED - 1;
const LOWEST_TOP: u8 = OPEN + MAX_SHORT_STEP as u8;

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
pub(crate) trait Dial: ImplicitGraph {
    /// Takes over from 0-1 BFS at a node with a heavier edge, and settles nodes, cheapest first,
    /// until one `is_goal`.
    #[inline(never)]
    fn dial(
        &self,
        front: &mut Front<'_, Self::Node, Self::Weight>,
        store: &mut Dense<Self::Weight>,
        limit: CostLimit<'_, Self::Weight>,
        meter: &mut AnyMeter<'_>,
        is_goal: &mut impl FnMut(&Self::Node, &Self::Weight) -> bool,
    ) -> Leg<Self> {
        let (space, mut top) = (self.space(), 0);
        let (mut marks, costs) = store.by_marks();
        loop {
            let fits = front.unexpanded.is_none() || lengthen_ring(front);
            if !fits || !front.is_ordinary(limit) {
                return Ok(None);
            }
            let (ring, cost) = (&mut front.queue.ring, front.cost.clone());
            if top < LOWEST_TOP {
                top = HIGHEST_TOP;
                remark_open_nodes(ring, &mut marks, &space);
            }
            let (buckets, level) = ring.all_buckets();
            let place = |step: usize, buckets: &[_]| (level + step) & (buckets.len() - 1);
            let mut resumed = front.unexpanded.take().map(|from| (from.node, from.link));
            let mut cursor = Cursor::default();
            let unfit = loop {
                let (node, link) = if let Some(settled) = resumed.take() {
                    settled
                } else {
                    let Some(node) = cursor.take_from(&mut buckets[place(0, buckets)]) else {
                        break None;
                    };
                    let Some(link) = marks.settle(space.index_of(&node), costs, &cost) else {
                        continue;
                    };
                    if is_goal(&node, &cost) {
                        return Ok(Some(Ending::Goal(node, cost)));
                    }
                    (node, link)
                };
                let (mut has_unfit_edge, mut is_full) = (false, false);
                self.numbered_neighbors(
                    Internal,
                    &space,
                    &node,
                    #[inline(always)]
                    |number, to, weight| {
                        if let Some(step) = weight.as_small_integer().map(|step| step as usize)
                            && step < buckets.len()
                            && let Some((index, old_mark)) = marks.find(number)
                        {
                            let new_mark = top - step as u8;
                            if new_mark > old_mark {
                                marks.set(index, new_mark, link);
                                if try_push(&mut buckets[place(step, buckets)], to).is_err() {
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
                    break Some(Settled { node, cost, link });
                }
                meter.expand(marks.discovered())?;
            };
            if unfit.is_some() {
                front.unexpanded = unfit;
                continue;
            }
            let Some(steps) = ring.advance() else { return Ok(Some(Ending::Exhausted)) };
            front.cost = plus_steps(&front.cost, steps).expect("the last level was ordinary");
            top -= steps as u8;
        }
    }
}

impl<G: ImplicitGraph + ?Sized> Dial for G {}

/// Makes room for the heaviest edge of the unexpanded node. Returns false if that is too heavy, or
/// has room already, so that something else must be wrong.
#[cold]
fn lengthen_ring<N: Clone + Eq + Hash, W: Weight>(front: &mut Front<'_, N, W>) -> bool {
    let Front { graph, queue, unexpanded, .. } = front;
    let Some(from) = unexpanded else { return false };
    let mut heaviest = 0;
    let checked = try_each_edge(graph, &from.node, &mut |_, weight| {
        heaviest = heaviest.max(weight.as_small_integer().unwrap_or(u32::MAX));
        Ok(())
    });
    let helps = checked.is_ok() && (queue.ring.len() as u32..=MAX_SHORT_STEP).contains(&heaviest);
    if helps {
        queue.ring.reach(heaviest);
    }
    helps
}

/// Marks each open node by its level. One that is on two levels keeps the mark of the nearer.
#[inline(always)]
fn remark_open_nodes<N>(ring: &mut Ring<N>, marks: &mut Marks<'_>, space: &impl Space<N>) {
    for step in (0..ring.len()).rev() {
        for node in &*ring.bucket(step) {
            marks.change_open(space.index_of(node), HIGHEST_TOP - step as u8);
        }
    }
}
