//! The nodes at which a query checks the promises that a graph makes.

use alloc::vec::Vec;

use super::try_push;
use crate::model::Space;

/// A slip nearly always shows at the first few nodes, and checking so many takes some microseconds.
pub(crate) const FEW_HUNDRED: usize = 300;
/// A debug build checks every node.
pub(crate) const SAMPLE_SIZE: usize = if cfg!(debug_assertions) { usize::MAX } else { FEW_HUNDRED };

pub(crate) const fn may_share_numbers<N, S: Space<N>>() -> bool {
    S::HAS_NUMBERS && !S::IS_ONE_TO_ONE
}

/// The first nodes that a search has expanded.
#[derive_where(Default)]
pub(crate) struct Sample<N>(pub(crate) Vec<N>);

impl<N: Clone> Sample<N> {
    /// Notes a node for the check of its space. For a space that needs none, this compiles to nothing.
    #[inline(always)]
    pub(crate) fn note_in<S: Space<N>>(&mut self, _: &S, node: &N) {
        if const { may_share_numbers::<N, S>() } {
            self.note(node);
        }
    }

    #[inline(always)]
    pub(crate) fn note(&mut self, node: &N) {
        if self.0.len() < SAMPLE_SIZE {
            // With no memory left, the search is about to fail anyway.
            _ = try_push(&mut self.0, node.clone());
        }
    }
}
