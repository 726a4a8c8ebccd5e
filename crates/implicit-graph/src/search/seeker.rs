//! What a query looks for, in the terms of both kinds of engine.

use alloc::vec::Vec;
use core::slice;

use crate::model::{Goals, ImplicitGraph};
use crate::run::{OutOfMemory, try_push};

/// What a general engine shows each node to, with its cost, as it settles it.
pub(super) trait IsGoal<G: ImplicitGraph>: FnMut(&G::Node, &G::Weight) -> bool {}

impl<G: ImplicitGraph, F: FnMut(&G::Node, &G::Weight) -> bool> IsGoal<G> for F {}

/// An engine may give up, or find a negative edge, and another then begins the query again.
pub(super) trait Seeker<N, W> {
    /// Takes in a node within the cost limit as a general engine settles it, and says if it is a goal.
    fn meets(&mut self, node: &N, cost: &W) -> bool;

    /// The goals for a bulk engine. By default, the query is not for those engines.
    fn goals(&mut self) -> Option<Goals<'_, N>> {
        None
    }

    /// Forgets what the last engine has shown. If this returns true, that engine is to run once more
    /// in just the same way, and this is then called again.
    fn rewind(&mut self) -> bool {
        false
    }
}

/// A goal that is known beforehand.
pub(super) struct One<'a, N>(pub(super) &'a N);

impl<N: Eq, W> Seeker<N, W> for One<'_, N> {
    #[inline(always)]
    fn meets(&mut self, node: &N, _: &W) -> bool {
        node == self.0
    }

    fn goals(&mut self) -> Option<Goals<'_, N>> {
        Some(Goals::Known(slice::from_ref(self.0)))
    }
}

/// Lists every node that it is shown.
pub(super) struct Everything<N> {
    pub(super) nodes: Vec<N>,
    pub(super) room: Result<(), OutOfMemory>,
}

impl<N: Clone, W> Seeker<N, W> for Everything<N> {
    /// Stops the engine, as a goal would, once memory has run out.
    #[inline]
    fn meets(&mut self, node: &N, _: &W) -> bool {
        try_push(&mut self.nodes, node.clone()).map_err(|error| self.room = Err(error)).is_err()
    }

    fn goals(&mut self) -> Option<Goals<'_, N>> {
        Some(Goals::None)
    }

    fn rewind(&mut self) -> bool {
        self.nodes.clear();
        false
    }
}
