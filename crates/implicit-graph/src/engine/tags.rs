//! A number for each node that has been met, for the engines that keep no costs.

use core::hash::Hash;

use crate::model::error::SearchError;
use crate::model::space::Space;
use crate::run::allocation::{Budget, OutOfMemory};
use crate::run::failure::Failure;
use crate::store::Store;
use crate::store::labels::Keep;

/// A store in which a node's "cost" is its tag.
pub(crate) struct Tags<N>(Store<N, usize>);

impl<N> Default for Tags<N> {
    fn default() -> Self {
        Self(Store::default())
    }
}

impl<N: Clone + Eq + Hash> Tags<N> {
    pub(crate) fn reset(
        &mut self,
        space: &impl Space<N>,
        budget: Budget,
    ) -> Result<(), OutOfMemory> {
        self.0.reset(space, Keep { costs: true, parents: false }, budget)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.bytes()
    }

    pub(crate) fn is_dense(&self) -> bool {
        self.0.is_dense()
    }

    /// The tag that `node` has. If it has none, it gets `tag`, and the result is `None`.
    #[inline]
    pub(super) fn get_or_set<W>(
        &mut self,
        space: &impl Space<N>,
        node: &N,
        tag: usize,
    ) -> Result<Option<usize>, Failure<N, W>> {
        if let Some(label) = self.0.label(space, node) {
            return Ok(Some(*label.cost));
        }
        self.0.discover(space, node, &tag).map(|_| None).map_err(|Failure(error)| {
            Failure(match error {
                SearchError::OutsideSpace { node } => SearchError::OutsideSpace { node },
                SearchError::NodeLimit { limit } => SearchError::NodeLimit { limit },
                SearchError::MemoryLimit { limit } => SearchError::MemoryLimit { limit },
                _ => SearchError::OutOfMemory,
            })
        })
    }
}
