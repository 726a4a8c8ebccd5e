//! How a search moves from a narrow engine to a wider one, without settling any node twice.
//!
//! 0-1 BFS, Dial's algorithm and Dijkstra's all keep their open nodes in one ring of buckets. So an
//! engine that meets an edge that it cannot take just stops, and the next goes on from the same
//! [`Front`], having put the marks into its own terms.

use crate::frontier::WideningQueue;
use crate::model::{EndingOf, Erased, Weight};
use crate::run::{CostLimit, Halt, plus_steps};
use crate::store::Link;

/// A node whose cost is final.
pub(crate) struct Settled<N, W> {
    pub(crate) node: N,
    pub(crate) cost: W,
    pub(crate) link: Link,
}

/// How far a search in arrays has come.
pub(crate) struct Front<'a, N, W> {
    /// For the slow paths.
    pub(crate) graph: Erased<'a, N, W>,
    /// It may hold a node twice, and nodes that have been settled since.
    pub(crate) queue: &'a mut WideningQueue<N, W>,
    /// The cost of the ring's current level. The nodes' own costs have not been written down.
    pub(crate) cost: W,
    /// A node that is no goal, and has an edge that the last engine could not take. The next one
    /// expands it again, which is harmless for its other edges.
    pub(crate) unexpanded: Option<Settled<N, W>>,
}

/// How an engine that takes only some weights ends. `None` leaves the front to the next.
pub(crate) type Leg<G> = Result<Option<EndingOf<G>>, Halt>;

impl<N, W: Weight> Front<'_, N, W> {
    /// Whether an engine that adds up no costs can expand the current level: that is within the
    /// limit, and no edge that the ring has room for can overflow.
    #[inline(always)]
    pub(super) fn is_ordinary(&self, limit: CostLimit<'_, W>) -> bool {
        limit.allows(&self.cost) && plus_steps(&self.cost, self.queue.ring.len() - 1).is_some()
    }
}
