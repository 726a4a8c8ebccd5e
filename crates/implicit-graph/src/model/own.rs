//! How a graph offers engines of its own, which is how a search reaches those for grids without
//! knowing of grids. No other crate can name these types.
#![expect(unnameable_types, missing_debug_implementations)]

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::job::{Ending, Start, Task};
use super::route::Route;
use super::sealed::Never;
use super::solver::Algorithm;

/// Any method that searches may give up, and the next engine then starts afresh. The defaults do.
#[expect(unused_variables)]
pub trait OwnEngines<N, W> {
    /// Shows `is_goal` nodes within the cost limit, each once, until it knows the best goal.
    fn find(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, N, W>,
        is_goal: impl FnMut(&N, &W) -> bool,
    ) -> Attempt<N, W> {
        Err(None)
    }

    /// The route to the goal that was just found for [`Task::Route`], unless memory runs out.
    fn route_found(&self, scratch: &mut Scratch, goal: (N, W)) -> Option<Route<N, W>> {
        None
    }

    /// Finds the costs of `targets`, and then shows `is_last` those within the limit. It ends with
    /// the one that passes as its goal.
    fn reach(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, N, W>,
        targets: &[N],
        is_last: impl FnMut(&N, &W) -> bool,
    ) -> Option<Finished<N, W>> {
        None
    }

    /// The route to a target that was just reached, unless memory runs out.
    fn route_reached(&self, scratch: &mut Scratch, goal: (N, W)) -> Option<Route<N, W>> {
        None
    }

    /// Fills `field` with every cost within the limit. If it gives up, it says whether
    /// [`settle_all`](Self::settle_all) is worth a try.
    fn fill_field(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, N, W>,
        field: &mut Field<W>,
    ) -> Result<Finished<N, W>, bool> {
        Err(false)
    }

    /// Gives `record` each node within the cost limit, with its number, its cost and, unless it is
    /// a start, its parent's number.
    fn settle_all(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, N, W>,
        record: impl FnMut((N, usize), &W, Option<usize>),
    ) -> Option<Finished<N, W>> {
        None
    }

    fn cost_in<'f>(&self, field: &'f Field<W>, node: &N) -> Option<&'f W> {
        None
    }

    /// The nodes that have a cost, cheapest first. The floats are exact.
    fn nodes_in<'f>(&self, field: &'f Field<W>) -> &'f [(N, f64)] {
        &[]
    }

    fn parent_in(&self, field: &Field<W>, node: &N) -> Option<N> {
        None
    }

    /// Follows parents for as long as there are any, unless memory runs out.
    fn route_in(&self, field: &Field<W>, goal: (N, W)) -> Option<Route<N, W>> {
        None
    }
}

impl<N, W> OwnEngines<N, W> for Never<N> {}

/// A query that cannot reach the node limit or a progress report. Its starts are in the space.
pub struct Job<'a, N, W> {
    pub(crate) task: Task,
    pub(crate) starts: &'a [Start<N, W>],
    pub(crate) max_cost: Option<&'a W>,
    pub(crate) sight: Sight<'a, N>,
}

/// Which nodes a predicate has to see.
#[derive(PartialEq)]
pub(crate) enum Sight<'a, N> {
    /// No other passes, and none leaves a trace.
    Only(&'a N),
    All,
    /// All, each after the one that led to it, since someone watches.
    InOrder,
}

/// Costs in a form that only the engines that wrote them can read. It names no type of node, whose
/// borrows would otherwise have to outlive a search.
pub struct Field<W> {
    /// Empty unless the field is in use.
    pub(crate) costs: Vec<W>,
    /// How many nodes lie within the limit.
    pub(crate) len: usize,
    pub(crate) layout: Scratch,
}

impl<W> Default for Field<W> {
    fn default() -> Self {
        Self { costs: Vec::new(), len: 0, layout: Scratch::default() }
    }
}

impl<W> Field<W> {
    #[inline(always)]
    pub(crate) fn is_in_use(&self) -> bool {
        !self.costs.is_empty()
    }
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
    #[inline]
    pub(crate) fn peek<T: Buffers>(&self) -> Option<&T> {
        (&**self.0.as_ref()? as &dyn Any).downcast_ref()
    }

    /// The buffers of the last query, or new ones if those were of another type.
    pub(crate) fn get<T: Buffers + Default>(&mut self) -> &mut T {
        self.0.take_if(|buffers| !(&**buffers as &dyn Any).is::<T>());
        let buffers: &mut dyn Any = &mut **self.0.get_or_insert_with(|| Box::new(T::default()));
        buffers.downcast_mut().expect("buffers of another type have just been dropped")
    }
}
