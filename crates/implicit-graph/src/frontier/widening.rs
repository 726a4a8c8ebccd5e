//! A queue that is a ring of buckets while weights are small integers, and a heap from then on.

use super::{CostHeap, Ring};
use crate::model::{MAX_STEP, Solver, Weight, WeightFault};
use crate::run::OutOfMemory;

#[derive_where(Default; W: Weight)]
pub(crate) struct WideningQueue<T, W> {
    /// The solver that the query named, whose weights are all that the queue may ever take.
    named: Solver,
    /// Only Dijkstra uses the heap, and the ring is then empty for good.
    uses_heap: bool,
    /// For a front of a few nodes, a long ring is mostly empty buckets, and the heap is quicker.
    pub(crate) is_thin: bool,
    pub(crate) ring: Ring<T>,
    heap: CostHeap<T, W>,
    /// Set once an item could not be queued. A flag keeps the error out of the hot loop.
    has_lost_item: bool,
}

impl<T, W: Weight> WideningQueue<T, W> {
    /// Empties the queue, which then takes the weights that `solver` does.
    pub(crate) fn reset(&mut self, solver: Solver) {
        self.ring.clear();
        self.heap.clear();
        (self.named, self.is_thin, self.has_lost_item) = (solver, false, false);
        self.uses_heap = solver == Solver::Dijkstra;
        if !self.uses_heap {
            self.ring.reach(1);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.ring.bytes() + self.heap.bytes()
    }

    /// The solver that the weights so far have needed.
    pub(crate) fn solver(&self) -> Solver {
        match self.named {
            _ if self.uses_heap => Solver::Dijkstra,
            Solver::Auto if self.ring.len() > 2 => Solver::Buckets,
            Solver::Auto => Solver::ZeroOneBfs,
            named => named,
        }
    }

    /// Plain BFS takes no free edge.
    #[inline(always)]
    pub(crate) fn least_step(&self) -> u32 {
        u32::from(self.named == Solver::Bfs)
    }

    /// Whether the ring may grow past two buckets.
    pub(crate) fn may_lengthen(&self) -> bool {
        matches!(self.named, Solver::Auto | Solver::Buckets) && !self.is_thin
    }

    /// How many levels past its source an edge leads, or `None` if the queue must first
    /// [admit](Self::admit) its weight.
    #[inline(always)]
    pub(crate) fn step(&self, weight: &W) -> Option<u32> {
        if self.uses_heap {
            return (*weight >= W::zero()).then_some(0);
        }
        let step = weight.as_small_integer()?;
        (step >= self.least_step() && (step as usize) < self.ring.len()).then_some(step)
    }

    /// The step for `weight`, after widening the queue until it fits, if that is allowed.
    pub(crate) fn admit(
        &mut self,
        weight: &W,
        cost_of: &dyn Fn(&T) -> W,
    ) -> Result<u32, WeightFault> {
        if let Some(step) = if self.uses_heap { Some(0) } else { self.step(weight) } {
            return Ok(step);
        }
        match (self.named, weight.as_small_integer().filter(|&step| step <= MAX_STEP)) {
            (Solver::Bfs, _) => Err(WeightFault::NotOne),
            (Solver::ZeroOneBfs, _) => Err(WeightFault::NotZeroOrOne),
            (_, Some(step)) if !self.is_thin => {
                self.ring.reach(step);
                Ok(step)
            }
            (Solver::Buckets, None) => Err(WeightFault::NotSmallInteger),
            _ => {
                self.uses_heap = true;
                while let Some(item) = self.ring.pop_lowest::<true>() {
                    let cost = cost_of(&item);
                    self.push_seldom(item, 0, cost);
                }
                Ok(0)
            }
        }
    }

    /// Queues an item whose `cost` is `step` levels past that of the item popped last. If that
    /// fails, so does [`check_memory`](Self::check_memory) from then on.
    #[inline(always)]
    pub(crate) fn push(&mut self, item: T, step: u32, cost: W) -> bool {
        let room = match self.uses_heap {
            true => self.heap.insert(item, cost),
            false => self.ring.insert(item, step),
        };
        if room.is_err() {
            self.has_lost_item = true;
        }
        room.is_ok()
    }

    /// One copy of [`push`](Self::push) for all that is not a hot loop.
    #[inline(never)]
    pub(crate) fn push_seldom(&mut self, item: T, step: u32, cost: W) {
        self.push(item, step, cost);
    }

    pub(crate) fn check_memory(&self) -> Result<(), OutOfMemory> {
        if self.has_lost_item { Err(OutOfMemory) } else { Ok(()) }
    }

    /// The cheapest item.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        match self.uses_heap {
            true => self.heap.pop_lowest(),
            false => self.ring.pop_lowest::<true>(),
        }
    }

    /// An item of the ring that is as cheap as the last.
    #[inline(always)]
    pub(crate) fn pop_tie(&mut self) -> Option<T> {
        self.ring.pop_current()
    }
}
