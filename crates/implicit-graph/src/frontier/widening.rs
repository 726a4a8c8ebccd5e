//! A queue that is a ring of buckets while weights are small integers, and a heap from then on.

use core::ops::RangeInclusive;

use super::heap::Heap;
use super::ring::{MAX_STEP, Ring};
use crate::model::allocation::OutOfMemory;
use crate::model::error::WeightFault;
use crate::model::solver::Solver;
use crate::model::weight::Weight;

pub(crate) struct WideningQueue<T, W> {
    /// The solver whose weights the queue takes now. Only Dijkstra uses the heap.
    solver: Solver,
    may_widen: bool,
    /// The steps that the solver takes and the ring has room for.
    steps: RangeInclusive<u32>,
    ring: Ring<T>,
    heap: Heap<T, W>,
}

impl<T, W: Weight> Default for WideningQueue<T, W> {
    fn default() -> Self {
        let (ring, heap) = (Ring::default(), Heap::default());
        Self { solver: Solver::Dijkstra, may_widen: false, steps: 0..=0, ring, heap }
    }
}

impl<T, W: Weight> WideningQueue<T, W> {
    /// Empties the queue, which then takes the weights that `solver` does.
    pub(crate) fn reset(&mut self, solver: Solver) {
        self.ring.clear();
        self.heap.clear();
        self.may_widen = solver == Solver::Auto;
        self.solver = if self.may_widen { Solver::ZeroOneBfs } else { solver };
        self.steps = u32::from(solver == Solver::Bfs)..=1;
        if solver != Solver::Dijkstra {
            self.ring.reach(1);
        }
    }

    pub(crate) fn solver(&self) -> Solver {
        self.solver
    }

    /// How many levels past its source an edge leads, or `None` if the queue must first
    /// [admit](Self::admit) its weight.
    #[inline(always)]
    pub(crate) fn step(&self, weight: &W) -> Option<u32> {
        if self.solver == Solver::Dijkstra {
            return (*weight >= W::zero()).then_some(0);
        }
        weight
            .as_small_integer()
            .filter(|step| (self.steps.start()..=self.steps.end()).contains(&step))
    }

    /// The step for `weight`, after widening the queue until it fits, if that is allowed.
    pub(crate) fn admit(
        &mut self,
        weight: &W,
        cost_of: impl Fn(&T) -> W,
    ) -> Result<Result<u32, WeightFault>, OutOfMemory> {
        let step = weight.as_small_integer().filter(|&step| step <= MAX_STEP);
        Ok(match (self.solver, step) {
            (Solver::Dijkstra, _) => Ok(0),
            (_, Some(step)) if self.steps.contains(&step) => Ok(step),
            (Solver::Bfs, _) => Err(WeightFault::NotOne),
            (Solver::ZeroOneBfs, _) if !self.may_widen => Err(WeightFault::NotZeroOrOne),
            (_, Some(step)) => {
                self.make_room(step);
                Ok(step)
            }
            (_, None) if !self.may_widen => Err(WeightFault::NotSmallInteger),
            (_, None) => {
                while let Some(item) = self.ring.pop_lowest() {
                    let cost = cost_of(&item);
                    self.heap.insert(item, cost)?;
                }
                self.solver = Solver::Dijkstra;
                Ok(0)
            }
        })
    }

    /// Lengthens the ring, if `step` lies beyond it.
    pub(crate) fn make_room(&mut self, step: u32) {
        if step > *self.steps.end() {
            self.ring.reach(step);
            (self.solver, self.steps) = (Solver::Buckets, 0..=(step + 1).next_power_of_two() - 1);
        }
    }

    /// Queues an item whose `cost` is `step` levels past that of the item popped last.
    #[inline(always)]
    pub(crate) fn push(&mut self, item: T, step: u32, cost: W) -> Result<(), OutOfMemory> {
        match self.solver {
            Solver::Dijkstra => self.heap.insert(item, cost),
            _ => self.ring.insert(item, step),
        }
    }

    /// The cheapest item. With `only_ties`, it gives one only if the ring has more at its level.
    #[inline(always)]
    pub(crate) fn pop(&mut self, only_ties: bool) -> Option<T> {
        // Both kinds of store get their items in one order, so a route does not depend on which.
        match (self.solver, only_ties) {
            (Solver::Dijkstra, true) => None,
            (Solver::Dijkstra, false) => self.heap.pop_lowest().map(|(item, _)| item),
            (_, true) => self.ring.pop_current(),
            (_, false) => self.ring.pop_lowest_in_order(),
        }
    }
}
