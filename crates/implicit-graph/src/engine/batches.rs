//! Dijkstra's algorithm for hashed nodes, several at a time.
//!
//! A look-up in a large hash table mostly waits for memory. So the edges of nodes that tie are
//! gathered first, and then relaxed in one short loop, in which the processor overlaps the waits.
//! Nodes tie only in the ring of buckets, so this is also the hashed BFS, 0-1 BFS and Dial's algorithm.

use alloc::vec::Vec;

use super::dijkstra::{Edge, expand_with_checks, relax_all};
use super::hand_over::Settled;
use crate::frontier::widening::WideningQueue;
use crate::model::graph::{EndingOf, ImplicitGraph};
use crate::model::job::Ending;
use crate::run::Run;
use crate::run::allocation::try_push;
use crate::run::edges::{is_no_edge, raise};
use crate::run::failure::{Fallible, Halt};
use crate::store::interned::Interned;
use crate::store::labels::{Labels, Link};

const BATCH: usize = 32;

/// Settles nodes, cheapest first, until one `is_goal`. The queue holds the open nodes.
pub(crate) fn run<G: ImplicitGraph + ?Sized>(
    graph: &G,
    queue: &mut WideningQueue<Link, G::Weight>,
    gathered: &mut Vec<Edge<G::Node, G::Weight>>,
    labels: &mut Interned<G::Node, G::Weight>,
    run: &mut Run<'_, G::Node, G::Weight>,
    is_goal: &mut impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Fallible<EndingOf<G>, G> {
    gathered.clear();
    loop {
        let pause = graph.gather(queue, gathered, labels, run, is_goal)?;
        relax_all(queue, labels, &graph.space(), gathered.drain(..))?;
        run.meter.discover(labels.discovered())?;
        run.meter.hold(|| labels.bytes() + queue.bytes())?;
        match pause {
            Pause::Ended(ending) => return Ok(ending),
            Pause::Gathered => {}
            Pause::UnusualEdge(from) => expand_with_checks(graph, queue, labels, run, from)?,
        }
    }
}

/// Why a batch is over.
enum Pause<N, W> {
    Ended(Ending<N, W>),
    Gathered,
    /// This node has an edge that needs a wider queue, overflows or is faulty.
    UnusualEdge(Settled<N, W>),
}

trait HotLoop: ImplicitGraph {
    /// Settles some of the cheapest open nodes, and gathers their edges.
    #[inline(never)]
    fn gather(
        &self,
        queue: &mut WideningQueue<Link, Self::Weight>,
        gathered: &mut Vec<Edge<Self::Node, Self::Weight>>,
        labels: &mut Interned<Self::Node, Self::Weight>,
        run: &mut Run<'_, Self::Node, Self::Weight>,
        is_goal: &mut impl FnMut(&Self::Node, &Self::Weight) -> bool,
    ) -> Result<Pause<Self::Node, Self::Weight>, Halt> {
        let space = self.space();
        for _ in 0..BATCH {
            let before = gathered.len();
            let Some(link) = (if before == 0 { queue.pop() } else { queue.pop_tie() }) else {
                return Ok(if before == 0 {
                    Pause::Ended(Ending::Exhausted)
                } else {
                    Pause::Gathered
                });
            };
            let Some((cost, _)) = labels.settle(&space, &link) else { continue };
            let node = labels.node(&link);
            if !run.limit.allows(&cost) {
                return Ok(Pause::Ended(Ending::BeyondLimit));
            } else if is_goal(node, &cost) {
                return Ok(Pause::Ended(Ending::Goal(node.clone(), cost)));
            }
            let mut has_unusual_edge = false;
            self.neighbors(
                node,
                #[inline(always)]
                |to, weight| {
                    let to = (labels.key(None, &to), to);
                    let edge = Edge::ordinary(queue, &cost, link, to, &weight);
                    let is_gathered = edge.is_some_and(|edge| try_push(gathered, edge).is_ok());
                    if !is_gathered && !is_no_edge(&weight) {
                        raise(&mut has_unusual_edge);
                    }
                },
            );
            if has_unusual_edge {
                gathered.truncate(before);
                return Ok(Pause::UnusualEdge(Settled { node: node.clone(), cost, link }));
            }
            run.meter.expand(labels.discovered())?;
        }
        Ok(Pause::Gathered)
    }
}

impl<G: ImplicitGraph + ?Sized> HotLoop for G {}
