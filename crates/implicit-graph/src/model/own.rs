//! How a graph offers engines of its own, which is how a search reaches those for grids without
//! knowing of grids. No other crate can name these types.
#![expect(unnameable_types, missing_debug_implementations)]

use alloc::boxed::Box;
use core::any::Any;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::job::{Ending, Start, Task};
use super::route::Route;
use super::sealed::Never;
use super::solver::Algorithm;

/// Any method may give up, and the general engines then start afresh.
pub trait OwnEngines<N, W> {
    /// Shows `is_goal` nodes within the cost limit, each once, until it knows the best goal.
    fn find(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, N, W>,
        is_goal: impl FnMut(&N, &W) -> bool,
    ) -> Attempt<N, W>;

    /// The route to the goal that was just found for [`Task::Route`], unless memory runs out.
    fn route(&self, scratch: &mut Scratch, goal: (N, W)) -> Option<Route<N, W>>;

    /// Gives `record` each node within the cost limit, with its number, its cost and, unless it is
    /// a start, its parent's number.
    fn settle_all(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, N, W>,
        record: impl FnMut((N, usize), &W, Option<usize>),
    ) -> Option<Finished<N, W>>;
}

impl<N, W> OwnEngines<N, W> for Never<N> {
    fn find(
        &self,
        _: &mut Scratch,
        _: Job<'_, N, W>,
        _: impl FnMut(&N, &W) -> bool,
    ) -> Attempt<N, W> {
        match self.0 {}
    }

    fn route(&self, _: &mut Scratch, _: (N, W)) -> Option<Route<N, W>> {
        match self.0 {}
    }

    fn settle_all(
        &self,
        _: &mut Scratch,
        _: Job<'_, N, W>,
        _: impl FnMut((N, usize), &W, Option<usize>),
    ) -> Option<Finished<N, W>> {
        match self.0 {}
    }
}

/// A query that cannot reach the node limit or a progress report. Its starts are in the space.
pub struct Job<'a, N, W> {
    pub(crate) task: Task,
    pub(crate) starts: &'a [Start<N, W>],
    pub(crate) max_cost: Option<&'a W>,
    /// Whether someone watches, and so must be shown each node after the one that led to it.
    pub(crate) is_observed: bool,
}

/// An engine that gives up says what the goal's predicate has seen, if it has seen anything.
pub(crate) type Attempt<N, W> = Result<Finished<N, W>, Option<Shown>>;

pub struct Finished<N, W> {
    pub(crate) ending: Ending<N, W>,
    pub(crate) algorithm: Algorithm,
    /// How many nodes were given their final cost.
    pub(crate) settled: usize,
}

/// The nodes, by number, that a predicate has seen, and must not be shown again.
pub struct Shown {
    pub(crate) holds: Box<dyn Fn(usize) -> bool>,
    /// At least as many as it holds.
    pub(crate) count: usize,
    /// The best of them that passed.
    pub(crate) goal: Option<usize>,
}

impl Shown {
    /// The answer for a node that has been shown. Each node may be asked for only once.
    #[inline(always)]
    pub(crate) fn recall(&mut self, number: impl FnOnce() -> Option<usize>) -> Option<bool> {
        if self.count == 0 { None } else { self.look_up(number()?) }
    }

    #[cold]
    fn look_up(&mut self, number: usize) -> Option<bool> {
        (self.holds)(number).then(|| {
            self.count -= 1;
            self.goal == Some(number)
        })
    }
}

/// The auto traits are those that a search's memory has.
pub(crate) trait Buffers: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

impl<T: Any + Send + Sync + UnwindSafe + RefUnwindSafe> Buffers for T {}

/// Keeps the buffers of a graph's own engines between queries, without naming their type.
#[derive(Default)]
pub struct Scratch(Option<Box<dyn Buffers>>);

impl Scratch {
    /// The buffers of the last query, or new ones if those were of another type.
    pub(crate) fn get<T: Buffers + Default>(&mut self) -> &mut T {
        self.0.take_if(|buffers| !(&**buffers as &dyn Any).is::<T>());
        let buffers: &mut dyn Any = &mut **self.0.get_or_insert_with(|| Box::new(T::default()));
        buffers.downcast_mut().expect("buffers of another type have just been dropped")
    }
}
