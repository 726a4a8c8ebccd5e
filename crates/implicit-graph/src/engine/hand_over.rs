//! How a search moves from a narrow engine to a wider one, without settling any node twice.

use crate::model::graph::ImplicitGraph;
use crate::model::job::Ending;
use crate::store::Link;

/// A node whose cost is final.
pub(crate) struct Settled<N, W> {
    pub(crate) node: N,
    pub(crate) cost: W,
    pub(crate) link: Link,
}

/// Why an engine that takes only some weights has stopped.
pub(crate) enum Stop<N, W> {
    Ended(Ending<N, W>),
    /// This node is no goal, and has an edge that the engine cannot take. The next engine takes
    /// over the open nodes and expands this one again, which is harmless for its other edges.
    Unfit(Settled<N, W>),
    /// The next edge might overflow. Only the general engine checks each sum, so it takes over.
    NearOverflow,
}

pub(crate) type StopOf<G> = Stop<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

/// Takes an engine's queued nodes, dearest first, each with how many levels it lies past the
/// engine's current cost. A node may come more than once, and may have been settled since.
pub(crate) type Take<'a, N> = &'a mut dyn FnMut(N, u32);
