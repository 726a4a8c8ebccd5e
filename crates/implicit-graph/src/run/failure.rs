//! Errors as they travel inside the crate, where `?` converts them.
//!
//! [`SearchError`] itself has no `From`, not even a private one, because users' closures infer their
//! error type from that. So a query works with a [`Failure`], and unwraps it once, as it ends.

use super::OutOfMemory;
use crate::model::{NodeOf, SearchError, WeightFault, WeightOf};

pub(crate) type Fallible<T, G> = Result<T, Failure<NodeOf<G>, WeightOf<G>>>;

pub(crate) struct Failure<N, W>(pub(crate) SearchError<N, W>);

impl<N, W> Failure<N, W> {
    pub(crate) fn is_negative_edge(&self) -> bool {
        matches!(self.0, SearchError::BadWeight { fault: WeightFault::Negative, .. })
    }

    /// Makes an error from a backward search name edges the way that they run.
    pub(crate) fn turned_round(mut self) -> Self {
        use SearchError::*;
        match &mut self.0 {
            Overflow { from, to } | BadWeight { from, to, .. } | BackwardEdge { from, to } => {
                core::mem::swap(from, to);
            }
            Cycle { nodes } | NegativeCycle { nodes } => nodes.reverse(),
            _ => {}
        }
        self
    }
}

/// The errors that hold no node. They are small, so that hot loops can pass them on cheaply.
#[derive(Clone, Copy)]
pub(crate) enum Halt {
    NodeLimit(usize),
    MemoryLimit(usize),
    Cancelled,
    OutOfMemory,
}

impl<E: Into<OutOfMemory>> From<E> for Halt {
    #[inline]
    fn from(_: E) -> Self {
        Self::OutOfMemory
    }
}

impl<N, W, H: Into<Halt>> From<H> for Failure<N, W> {
    #[cold]
    fn from(halt: H) -> Self {
        Self(match halt.into() {
            Halt::NodeLimit(limit) => SearchError::NodeLimit { limit },
            Halt::MemoryLimit(limit) => SearchError::MemoryLimit { limit },
            Halt::Cancelled => SearchError::Cancelled,
            Halt::OutOfMemory => SearchError::OutOfMemory,
        })
    }
}

impl<N, W> From<SearchError<N, W>> for Failure<N, W> {
    #[inline]
    fn from(error: SearchError<N, W>) -> Self {
        Self(error)
    }
}
