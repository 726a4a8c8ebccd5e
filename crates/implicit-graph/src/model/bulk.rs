//! How a graph offers engines that take many nodes at once. This is how a search reaches those for
//! grids without knowing of grids. No other crate can name these types.
#![expect(unnameable_types, missing_debug_implementations)]

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::{Algorithm, Ending, Never, Start, Task};

/// A graph's bulk engines: one entry, and the ways to read what it leaves on the sheet. The defaults
/// are those of a graph that has none.
pub trait Bulk<N, W> {
    /// Does the job, or gives `None`, and a general engine then starts afresh. The same job must show
    /// the predicate the same nodes again, since that is how the search learns what it has seen.
    fn solve(&self, _: Job<'_, N, W>, _: &mut Sheet<W>) -> Option<Solved<N, W>> {
        None
    }

    /// The least cost of a node that was settled, after [`Task::Distances`] or with several known goals.
    fn cost<'s>(&self, _: &'s Sheet<W>, _: &N) -> Option<&'s W> {
        None
    }

    /// The node before a settled one on its route, and the weight of that step, or `None` at a
    /// start. The task must not have been [`Task::Cost`].
    fn parent(&self, _: &Sheet<W>, _: &N) -> Option<(N, W)> {
        None
    }

    /// After [`Task::Distances`], the nodes within the cost limit and their costs, cheapest first.
    fn listed<'s>(&self, _: &'s Sheet<W>) -> impl Iterator<Item = (&'s N, W)> + use<'s, Self, N, W>
    where
        N: 's,
    {
        core::iter::empty()
    }

    /// Whether the graph is a long strip, too narrow for these engines.
    fn is_thin(&self) -> bool {
        false
    }

    /// False if it is certain that no node has a start cost. A flow field then need not list its nodes.
    fn may_have_start_costs(&self) -> bool {
        true
    }
}

impl<N, W> Bulk<N, W> for Never<N> {}

/// A graph's edges, for a space that has it read in bulk. Every graph has this.
pub trait Neighbors<N, W> {
    /// `emit` is also given the target's number, if that is in the space.
    fn each_edge(&self, node: &N, emit: impl FnMut(Option<usize>, N, W));
}

/// Which way a search follows the edges.
#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Forward,
    Backward,
}

/// A query that cannot reach the node limit or a progress report. It has starts, all in the space.
pub struct Job<'a, N, W> {
    pub(crate) task: Task,
    pub(crate) starts: &'a [Start<N, W>],
    pub(crate) goals: Goals<'a, N>,
    pub(crate) max_cost: Option<&'a W>,
    /// Whether the answer must be right whatever negative edges lie beyond the goal or the limit.
    pub(crate) must_finish: bool,
    /// An engine whose arrays might take more must give up.
    pub(crate) max_bytes: usize,
}

pub(crate) enum Goals<'a, N> {
    /// Every node within the cost limit is to be settled.
    None,
    /// These are to be settled, if they lie within the limit. With several, the sheet gives their costs.
    Known(&'a [N]),
    /// It is shown each node within the limit at most once: cheapest first until one passes, unless
    /// the graph declares an order.
    Passing(&'a mut dyn Predicate<N>),
}

/// A test for goals that takes nodes in batches.
pub(crate) trait Predicate<N> {
    /// The place of the first node that is a goal.
    fn first_goal(&mut self, batch: &[N]) -> Option<usize>;
}

pub struct Solved<N, W> {
    /// With [`Goals::None`] it is `BeyondLimit` if the limit may have left an edge unexamined.
    pub(crate) ending: Ending<N, W>,
    pub(crate) algorithm: Algorithm,
    /// How many nodes within the cost limit were given their final cost.
    pub(crate) settled: usize,
}

/// What a bulk engine has found. It names no type of node, whose borrows would otherwise have to
/// outlive a search.
#[derive_where(Default)]
pub struct Sheet<W> {
    pub(crate) costs: Vec<W>,
    /// The weight of a step from one level of costs to the next, if they come in levels.
    pub(crate) one: Option<W>,
    pub(crate) notes: Option<Notes>,
}

/// Only the engines can read these.
pub(crate) type Notes = Box<dyn AutoTraits>;

/// Those that a search's memory has.
pub(crate) trait AutoTraits: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

impl<T: Any + Send + Sync + UnwindSafe + RefUnwindSafe> AutoTraits for T {}
