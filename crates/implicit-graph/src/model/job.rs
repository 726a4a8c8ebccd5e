//! What a search asks of an engine, and how the engine ends.
//!
//! No other crate can name these types, which seals
//! [`run_own_engine`](super::graph::ImplicitGraph::run_own_engine).
#![expect(unnameable_types, missing_debug_implementations)]

use alloc::boxed::Box;
use core::any::Any;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::graph::ImplicitGraph;
use super::route::Route;
use super::solver::Algorithm;

/// A node at which routes begin.
pub(crate) struct Start<N, W> {
    pub(crate) node: N,
    pub(crate) cost: W,
    /// How the store refers to it, once it has been opened.
    pub(crate) link: u32,
}

pub(crate) type StartOf<G> = Start<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

/// Why an engine stopped, where it met no error.
pub(crate) enum Ending<N, W> {
    /// This is the best goal, with its cost.
    Goal(N, W),
    /// No goal lies within the cost limit, and some node lies beyond it.
    BeyondLimit,
    /// Every node was settled, and none is a goal.
    Exhausted,
}

pub(crate) type EndingOf<G> = Ending<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

impl<N: Clone, W: Clone> Ending<N, W> {
    /// Takes a settled node into account, for an engine that does not meet the best goal first.
    #[inline(always)]
    pub(crate) fn consider(
        &mut self,
        node: &N,
        cost: &W,
        is_within_limit: bool,
        better: impl Fn(&W, &W) -> bool,
        is_goal: &mut (impl FnMut(&N, &W) -> bool + ?Sized),
    ) {
        if !is_within_limit {
            if let Self::Exhausted = self {
                *self = Self::BeyondLimit;
            }
        } else if is_goal(node, cost) && !matches!(self, Self::Goal(_, best) if !better(cost, best))
        {
            *self = Self::Goal(node.clone(), cost.clone());
        }
    }
}

/// What a query needs to know at its end.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Task {
    /// The cost of the best goal.
    Cost,
    /// That, and the way there.
    Route,
    /// The cost of every settled node, and the way to it.
    Distances,
}

/// A query for a graph's own engine. It cannot reach the node limit or a progress report.
pub struct Job<'a, N, W> {
    pub(crate) task: Task,
    pub(crate) starts: &'a [Start<N, W>],
    pub(crate) max_cost: Option<&'a W>,
    pub(crate) scratch: &'a mut Scratch,
}

/// What a graph's own engine found.
pub struct Finished<N, W> {
    pub(crate) ending: Ending<N, W>,
    /// For [`Task::Route`], the route to the goal.
    pub(crate) route: Option<Route<N, W>>,
    pub(crate) algorithm: Algorithm,
    /// How many nodes were given their final cost.
    pub(crate) settled: usize,
}

/// The auto traits are those that a search's memory has.
pub(crate) trait Buffers: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

impl<T: Any + Send + Sync + UnwindSafe + RefUnwindSafe> Buffers for T {}

/// Keeps the buffers of a graph's own engine between queries, without naming their type.
#[derive(Default)]
pub(crate) struct Scratch(Option<Box<dyn Buffers>>);

impl Scratch {
    /// Lends `work` the buffers of the last query, or new ones if those were of another type.
    pub(crate) fn lend<T: Buffers + Default, R>(&mut self, work: impl FnOnce(&mut T) -> R) -> R {
        let old = self.0.take().and_then(|buffers| (buffers as Box<dyn Any>).downcast().ok());
        let mut buffers: Box<T> = old.unwrap_or_default();
        let result = work(&mut buffers);
        self.0 = Some(buffers);
        result
    }
}
