//! The limit on cost.

use super::Failure;
use crate::model::{Internal, SearchError, Weight};

#[derive_where(Clone, Copy)]
pub(crate) struct CostLimit<'a, W>(pub(crate) Option<&'a W>);

impl<W: Weight> CostLimit<'_, W> {
    /// Refuses a limit such as NaN, which would shut out every cost.
    pub(crate) fn validate<N>(self) -> Result<(), Failure<N, W>> {
        let unordered = self.0.filter(|limit| limit.partial_cmp(limit).is_none());
        unordered.map_or(Ok(()), |limit| Err(SearchError::BadLimit { limit: limit.clone() }.into()))
    }

    #[inline(always)]
    pub(crate) fn allows(self, cost: &W) -> bool {
        self.0.is_none_or(|limit| cost <= limit || is_within_rounding(cost, limit))
    }

    pub(crate) fn check<N>(self, cost: &W) -> Result<(), Failure<N, W>> {
        if self.allows(cost) { Ok(()) } else { self.passed() }
    }

    /// The error of a search that found nothing within the limit.
    pub(crate) fn passed<N>(self) -> Result<(), Failure<N, W>> {
        self.0.map_or(Ok(()), |limit| Err(SearchError::CostLimit { limit: limit.clone() }.into()))
    }

    /// Whether a cost too large for its type lies beyond the limit. Infinity is no limit at all.
    pub(crate) fn is_finite(self) -> bool {
        self.0.is_some_and(|limit| !limit.is_impassable())
    }
}

/// Whole floats tie only if they are equal. So a whole limit shuts out the next whole cost, and must
/// then shut out all that are dearer.
#[inline]
fn is_within_rounding<W: Weight>(cost: &W, limit: &W) -> bool {
    let next = || limit.checked_sum(&W::cast(1.0, Internal));
    let is_past_next = || next().is_some_and(|next| *cost >= next && !next.ties_with(limit));
    cost.ties_with(limit) && !(W::KIND.is_float() && is_past_next())
}
