//! The settings of a search.

use crate::run::Budget;

/// The settings of a [`Search`](crate::Search), which has a builder method for each.
///
/// [`Search::options_mut`](crate::Search::options_mut) changes them between queries.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options<W> {
    /// See [`Search::max_nodes`](crate::Search::max_nodes).
    pub max_nodes: Option<usize>,
    /// See [`Search::max_cost`](crate::Search::max_cost).
    pub max_cost: Option<W>,
    /// See [`Search::max_memory`](crate::Search::max_memory).
    pub max_memory: usize,
    /// See [`Search::dense_budget`](crate::Search::dense_budget).
    pub dense_budget: usize,
    /// See [`Search::assume_no_negative_edges`](crate::Search::assume_no_negative_edges).
    pub assume_no_negative_edges: bool,
    /// See [`Search::allow_overestimates`](crate::Search::allow_overestimates).
    pub allow_overestimates: bool,
}

impl<W> Default for Options<W> {
    fn default() -> Self {
        Self {
            max_nodes: None,
            max_cost: None,
            max_memory: 4_000_000_000,
            dense_budget: 2_000_000_000,
            assume_no_negative_edges: false,
            allow_overestimates: false,
        }
    }
}

impl<W> Options<W> {
    pub(super) fn budget(&self) -> Budget {
        Budget { dense: self.dense_budget.min(self.max_memory), total: self.max_memory }
    }
}
