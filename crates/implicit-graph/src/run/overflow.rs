//! The overflow rule.
//!
//! A sum that does not fit the weight type is dearer than any that does. So its edge is passed
//! over, and is an error only if the answer might have lain behind it.

use alloc::vec::Vec;

use super::{CostLimit, Failure, try_push};
use crate::model::{SearchError, Weight};

/// The edges that a query has passed over.
#[derive_where(Default)]
pub(crate) struct Overflows<N>(Vec<(N, N)>);

impl<N: Clone> Overflows<N> {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Passes over an edge whose sum overflows, if that is allowed.
    #[cold]
    pub(crate) fn pass_over<W: Weight>(&mut self, from: N, to: N) -> Result<(), Failure<N, W>> {
        if !W::overflow_is_dearest() {
            return Err(SearchError::Overflow { from, to }.into());
        }
        Ok(try_push(&mut self.0, (from, to))?)
    }

    /// Bounds the memory of a search that meets the same edges again and again, and has a goal.
    pub(crate) fn keep_first_only(&mut self) {
        self.0.truncate(1);
    }

    /// For a query that found no goal: one may lie behind any edge that was passed over.
    pub(crate) fn check_no_goal<W>(&self) -> Result<(), Failure<N, W>> {
        error_for(self.0.first())
    }

    /// For a query that lists what lies within `limit`: an edge matters if its target `is_lost`,
    /// unless the limit would have left that out anyway.
    pub(crate) fn check_listed<W: Weight>(
        &self,
        limit: CostLimit<'_, W>,
        is_lost: impl Fn(&N) -> bool,
    ) -> Result<(), Failure<N, W>> {
        error_for(self.0.iter().find(|(_, to)| !limit.is_finite() && is_lost(to)))
    }

    /// For any query: every edge matters if a dear cost can still lead to the best one, as it can
    /// when something negative may be added later, or the longest route is wanted.
    pub(crate) fn check_if_dear_can_win<W>(
        &self,
        dear_can_win: impl FnOnce() -> Result<bool, Failure<N, W>>,
    ) -> Result<(), Failure<N, W>> {
        if !self.is_empty() && dear_can_win()? { error_for(self.0.first()) } else { Ok(()) }
    }
}

fn error_for<N: Clone, W>(edge: Option<&(N, N)>) -> Result<(), Failure<N, W>> {
    edge.cloned().map_or(Ok(()), |(from, to)| Err(SearchError::Overflow { from, to }.into()))
}
