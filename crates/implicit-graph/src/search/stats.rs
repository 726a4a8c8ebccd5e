//! Counting a query's work, and stopping it at a limit.

use core::fmt;
use core::ops::ControlFlow;

use super::NoProgress;
use crate::{SearchError, Solver};

/// The work that a query has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// What ran, or `None` before the first query. For [`Solver::Auto`], what it ended with.
    pub algorithm: Option<Algorithm>,
    /// How many times a node's edges were relaxed or listed.
    pub expanded: usize,
    /// How many nodes were discovered, as [`max_nodes`](crate::Search::max_nodes) counts them.
    pub discovered: usize,
    /// Whether the nodes were kept in arrays, and not hashed.
    pub dense: bool,
}

/// What answered a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// One of the solvers that can be chosen by name. It is never [`Solver::Auto`].
    Solver(Solver),
    /// [`Search::astar`](crate::Search::astar).
    AStar,
    /// [`Search::idastar`](crate::Search::idastar).
    IdaStar,
    /// [`Search::bidirectional`](crate::Search::bidirectional).
    Bidirectional,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solver(solver) => solver.name(),
            Self::AStar => "a-star",
            Self::IdaStar => "ida-star",
            Self::Bidirectional => "bidirectional",
        })
    }
}

/// Holds the statistics, and enforces the node limit and the progress callback for every solver.
pub(crate) struct Meter<P: ?Sized> {
    pub(crate) stats: Stats,
    pub(crate) max_nodes: usize,
    /// How many steps a solver may take before progress is due to be reported.
    pub(crate) allowance: usize,
    interval: usize,
    on_progress: P,
}

/// A meter whose callback is erased, so that solvers are not compiled again for each one.
pub(crate) type AnyMeter<'a> = Meter<dyn FnMut(Stats) -> ControlFlow<()> + 'a>;

impl Meter<NoProgress> {
    pub(crate) fn unlimited() -> Self {
        Self::new(usize::MAX, |_| ControlFlow::Continue(()))
    }
}

impl<P> Meter<P> {
    pub(crate) fn new(interval: usize, on_progress: P) -> Self {
        let interval = interval.max(1);
        let (stats, max_nodes) = (Stats::default(), usize::MAX);
        Self { stats, max_nodes, allowance: interval, interval, on_progress }
    }
}

impl<P: FnMut(Stats) -> ControlFlow<()> + ?Sized> Meter<P> {
    pub(crate) fn reset(&mut self, max_nodes: Option<usize>) {
        self.stats = Stats::default();
        self.max_nodes = max_nodes.unwrap_or(usize::MAX);
        self.allowance = self.interval;
    }

    pub(crate) fn set_solver(&mut self, solver: Solver) {
        self.stats.algorithm = Some(Algorithm::Solver(solver));
    }

    /// Records how many nodes have been discovered so far.
    #[inline]
    pub(crate) fn discover<N, W>(&mut self, total: usize) -> Result<(), SearchError<N, W>> {
        self.stats.discovered = self.stats.discovered.max(total);
        if total > self.max_nodes {
            return Err(SearchError::NodeLimit { limit: self.max_nodes });
        }
        Ok(())
    }

    /// Records some expansions, after which `discovered` nodes are known, and reports progress if
    /// they use up the allowance.
    #[inline]
    pub(crate) fn record<N, W>(
        &mut self,
        expansions: usize,
        discovered: usize,
    ) -> Result<(), SearchError<N, W>> {
        self.stats.expanded += expansions;
        self.discover(discovered)?;
        self.allowance -= expansions;
        if self.allowance == 0 { self.report(0, discovered) } else { Ok(()) }
    }

    /// Calls the callback and renews the allowance. The caller has yet to record `expansions`.
    #[cold]
    pub(crate) fn report<N, W>(
        &mut self,
        expansions: usize,
        discovered: usize,
    ) -> Result<(), SearchError<N, W>> {
        self.discover(discovered)?;
        self.allowance = self.interval;
        match (self.on_progress)(Stats { expanded: self.stats.expanded + expansions, ..self.stats })
        {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(SearchError::Cancelled),
        }
    }
}
