//! What a search knows about each node: its best cost so far, its mark, and its parent.

mod dense;
mod hashed;
mod trace;

use alloc::vec::Vec;
use core::hash::Hash;

use dense::Dense;
use hashed::Hashed;
pub(crate) use trace::trace_route;

use crate::{Space, Weight};

/// A node has no cost yet. This is zero so that fresh memory needs no writing.
pub(crate) const UNSEEN: u8 = 0;
/// A node has a cost, and has not been expanded at that cost.
pub(crate) const OPEN: u8 = 1;
/// A node has been taken up for expansion.
pub(crate) const SETTLED: u8 = 2;

/// How a store refers to a settled node when it is the parent of another.
pub(crate) type Link = u32;
/// The parent of a start.
pub(crate) const NO_PARENT: Link = Link::MAX;

/// Whether a query records parents.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    Costs,
    Routes,
}

/// What came of offering a node a cost.
pub(crate) struct Offer {
    /// The node took the cost, and is now open.
    pub(crate) taken: bool,
    pub(crate) was_settled: bool,
}

pub(crate) trait Store<N, W> {
    /// Gives `node` this cost and parent if it has no cost, or if `better(cost, its cost)`.
    /// Returns `None` if the node is outside the space.
    fn offer(
        &mut self,
        space: &impl Space<N>,
        node: &N,
        cost: &W,
        parent: Link,
        better: impl Fn(&W, &W) -> bool,
    ) -> Option<Offer>;

    /// Settles `node` if it is open.
    fn settle(&mut self, space: &impl Space<N>, node: &N) -> Option<(W, Link)>;

    /// The cost and the mark of a node that has been seen.
    fn label(&self, space: &impl Space<N>, node: &N) -> Option<(&W, u8)>;

    /// The parent of `node`, that one's parent, and so on up to a start. Needs [`Keep::Routes`].
    fn ancestors(&self, space: &impl Space<N>, node: &N) -> Option<Vec<Link>>;

    fn links_to(&self, space: &impl Space<N>, link: Link, node: &N) -> bool;

    /// How many nodes have been seen.
    fn discovered(&self) -> usize;
}

/// The store that suits the current query's space.
pub(crate) enum Storage<N, W> {
    Dense(Dense<W>),
    Hashed(Hashed<N, W>),
}

/// Evaluates `$body` with the concrete store, so that a hot loop is compiled once for each kind.
macro_rules! with_store {
    ($storage:expr, $store:ident => $body:expr) => {
        match $storage {
            $crate::storage::Storage::Dense($store) => $body,
            $crate::storage::Storage::Hashed($store) => $body,
        }
    };
}
pub(crate) use with_store;

impl<N, W> Default for Storage<N, W> {
    fn default() -> Self {
        Self::Dense(Dense::default())
    }
}

impl<N: Clone + Eq + Hash, W: Weight> Storage<N, W> {
    /// Forgets the last query. Uses arrays if the space has numbers and they fit in `budget` bytes.
    pub(crate) fn reset(&mut self, space: &impl Space<N>, keep: Keep, budget: usize) {
        let node_count = space.node_count().filter(|&count| Dense::<W>::fits(count, keep, budget));
        match (&mut *self, node_count) {
            (Self::Dense(dense), Some(count)) => dense.reset(count, keep),
            (Self::Hashed(hashed), None) => hashed.reset(keep),
            (Self::Dense(_), None) => *self = Self::Hashed(Hashed::new(keep)),
            (Self::Hashed(_), Some(_)) => {
                *self = Self::default();
                self.reset(space, keep, budget);
            }
        }
    }

    pub(crate) fn is_dense(&self) -> bool {
        matches!(self, Self::Dense(_))
    }

    pub(crate) fn settled_cost(&self, space: &impl Space<N>, node: &N) -> Option<&W> {
        self.label(space, node).filter(|&(_, mark)| mark == SETTLED).map(|(cost, _)| cost)
    }
}

impl<N: Clone + Eq + Hash, W: Weight> Store<N, W> for Storage<N, W> {
    fn offer(
        &mut self,
        space: &impl Space<N>,
        node: &N,
        cost: &W,
        parent: Link,
        better: impl Fn(&W, &W) -> bool,
    ) -> Option<Offer> {
        with_store!(self, store => store.offer(space, node, cost, parent, better))
    }

    fn settle(&mut self, space: &impl Space<N>, node: &N) -> Option<(W, Link)> {
        with_store!(self, store => store.settle(space, node))
    }

    fn label(&self, space: &impl Space<N>, node: &N) -> Option<(&W, u8)> {
        with_store!(self, store => store.label(space, node))
    }

    fn ancestors(&self, space: &impl Space<N>, node: &N) -> Option<Vec<Link>> {
        with_store!(self, store => store.ancestors(space, node))
    }

    fn links_to(&self, space: &impl Space<N>, link: Link, node: &N) -> bool {
        with_store!(self, store => store.links_to(space, link, node))
    }

    fn discovered(&self) -> usize {
        with_store!(self, store => Store::<N, W>::discovered(store))
    }
}

/// Whether the space holds `node`, for solvers that do not use its numbers.
#[inline]
pub(crate) fn is_inside<N>(space: &impl Space<N>, node: &N) -> bool {
    space.index_of(node).is_some_and(|index| space.node_count().is_none_or(|count| index < count))
}
