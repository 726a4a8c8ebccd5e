//! The settings of a search.

use crate::model::solver::Solver;

/// The settings of a [`Search`](crate::Search), which has a builder method for each.
///
/// [`Search::options_mut`](crate::Search::options_mut) changes them between queries.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options<W> {
    /// See [`Search::solver`](crate::Search::solver).
    pub solver: Solver,
    /// See [`Search::max_nodes`](crate::Search::max_nodes).
    pub max_nodes: Option<usize>,
    /// See [`Search::max_cost`](crate::Search::max_cost).
    pub max_cost: Option<W>,
    /// See [`Search::dense_budget`](crate::Search::dense_budget).
    pub dense_budget: usize,
}

impl<W> Default for Options<W> {
    fn default() -> Self {
        Self { solver: Solver::Auto, max_nodes: None, max_cost: None, dense_budget: 2_000_000_000 }
    }
}
