//! Counting a query's work, and stopping it at a limit.

use core::ops::ControlFlow;

use super::Halt;
use crate::model::{Algorithm, Solver};

/// The work that a query has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// What ran. For [`Solver::Auto`], it is what the query ended with. It is `None` before the first
    /// query, and after `reachable`, `longest_simple_route` or a query that failed before it began.
    pub algorithm: Option<Algorithm>,
    /// How many times a node's edges were relaxed or listed.
    pub expanded: usize,
    /// How many nodes were discovered, as [`max_nodes`](crate::Search::max_nodes) counts them.
    pub discovered: usize,
    /// Whether the nodes were kept in arrays, and not hashed.
    pub dense: bool,
}

/// So many expansions take longer than adding up the sizes of a long ring's buckets.
const COUNT_INTERVAL: usize = 512;

/// A [progress callback](crate::Search::on_progress). Every closure of this shape is one.
pub trait Progress: FnMut(Stats) -> ControlFlow<()> {}

impl<F: FnMut(Stats) -> ControlFlow<()>> Progress for F {}

/// The type of the progress callback until one is set.
pub(crate) type NoProgress = fn(Stats) -> ControlFlow<()>;

/// Holds the statistics, and enforces the limits on nodes and memory and the progress callback for every engine.
pub(crate) struct Meter<P: ?Sized> {
    pub(crate) stats: Stats,
    max_nodes: usize,
    max_memory: usize,
    /// The number of expansions at which memory is next counted.
    next_count: usize,
    /// The number of expansions at which progress is next reported.
    next_report: usize,
    interval: usize,
    on_progress: P,
}

/// A meter whose callback is erased, so that engines are not compiled again for each one.
pub(crate) type AnyMeter<'a> = Meter<dyn FnMut(Stats) -> ControlFlow<()> + 'a>;

impl Meter<NoProgress> {
    #[inline]
    pub(crate) fn unlimited() -> Self {
        Self::new(usize::MAX, |_| ControlFlow::Continue(()))
    }
}

impl<P> Meter<P> {
    pub(crate) fn new(interval: usize, on_progress: P) -> Self {
        let interval = interval.max(1);
        let (stats, max_nodes, max_memory) = (Stats::default(), usize::MAX, usize::MAX);
        let next_report = interval;
        Self { stats, max_nodes, max_memory, next_count: 0, next_report, interval, on_progress }
    }
}

impl AnyMeter<'_> {
    #[inline]
    pub(crate) fn reset(&mut self, max_nodes: Option<usize>, max_memory: usize) {
        self.stats = Stats::default();
        self.max_nodes = max_nodes.unwrap_or(usize::MAX);
        (self.max_memory, self.next_count) = (max_memory, COUNT_INTERVAL);
        self.next_report = self.interval;
    }

    pub(crate) fn set_node_limit(&mut self, limit: usize) {
        self.max_nodes = limit;
    }

    #[inline]
    pub(crate) fn set_solver(&mut self, solver: Solver) {
        self.stats.algorithm = Some(Algorithm::Solver(solver));
    }

    /// Whether a search that takes one step for each of so many nodes could be interrupted.
    #[inline]
    pub(crate) fn may_interrupt(&self, node_count: usize) -> bool {
        node_count > self.max_nodes
            || self.stats.expanded.saturating_add(node_count) >= self.next_report
    }

    #[inline]
    pub(crate) fn count_discovered(&mut self, discovered: usize) {
        self.stats.discovered = self.stats.discovered.max(discovered);
    }

    /// Records how many nodes have been discovered so far, and holds that to the limit.
    #[inline]
    pub(crate) fn discover(&mut self, discovered: usize) -> Result<(), Halt> {
        self.count_discovered(discovered);
        if discovered > self.max_nodes { Err(Halt::NodeLimit(self.max_nodes)) } else { Ok(()) }
    }

    /// Counts an expansion. To keep this short, `discovered` goes into the statistics only if the
    /// query is interrupted, so an engine's caller [records](Self::discover) it at the end.
    #[inline(always)]
    pub(crate) fn expand(&mut self, discovered: usize) -> Result<(), Halt> {
        self.stats.expanded += 1;
        if self.stats.expanded == self.next_report || discovered > self.max_nodes {
            return self.report(discovered);
        }
        Ok(())
    }

    pub(crate) fn expand_many(&mut self, count: usize, discovered: usize) -> Result<(), Halt> {
        if self.may_interrupt(count) || discovered > self.max_nodes {
            return (0..count).try_for_each(|_| self.expand(discovered));
        }
        self.stats.expanded += count;
        Ok(())
    }

    /// Holds the `bytes` of an engine's tables and queues to the limit. It counts them only now and then.
    #[inline(always)]
    pub(crate) fn hold(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Halt> {
        if self.stats.expanded < self.next_count { Ok(()) } else { self.count_memory(bytes()) }
    }

    #[cold]
    fn count_memory(&mut self, bytes: usize) -> Result<(), Halt> {
        self.next_count = self.stats.expanded + COUNT_INTERVAL;
        if bytes > self.max_memory { Err(Halt::MemoryLimit(self.max_memory)) } else { Ok(()) }
    }

    /// Counts a step that expands nothing, such as passing over a node of a declared order.
    #[inline(always)]
    pub(crate) fn idle(&mut self, discovered: usize) -> Result<(), Halt> {
        self.next_report -= 1;
        if self.stats.expanded == self.next_report { self.report(discovered) } else { Ok(()) }
    }

    #[cold]
    fn report(&mut self, discovered: usize) -> Result<(), Halt> {
        self.discover(discovered)?;
        self.next_report = self.stats.expanded.saturating_add(self.interval);
        match (self.on_progress)(self.stats) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Halt::Cancelled),
        }
    }
}
