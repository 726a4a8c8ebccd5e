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
}

pub(crate) type StopOf<G> = Stop<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

/// An open node on its way to the next engine. A node may come more than once, dearest first.
pub(crate) struct Open<N, W> {
    pub(crate) node: N,
    pub(crate) cost: W,
    /// How many levels it lies past the node that was settled last.
    pub(crate) step: u32,
}
