//! The queues of open nodes, and how `Solver::Auto` moves from a narrow one to a wider one.

use alloc::vec::Vec;
use core::hash::Hash;

use super::{bfs::Queue, buckets::Ring, dijkstra::Heap, zero_one_bfs::Stacks};
use crate::storage::{Storage, Store};
use crate::{Solver, Space, Weight, WeightFault};

/// Gives back open nodes cheapest first.
pub(crate) trait Frontier<N, W> {
    /// How many levels past its source an edge of this weight leads, or `None` if it does not fit.
    fn step(&self, weight: &W) -> Option<u32>;

    /// Queues a node whose `cost` is `step` levels past that of the node popped last.
    fn push(&mut self, node: N, step: u32, cost: W);

    fn pop(&mut self) -> Option<N>;
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Queue,
    Stacks,
    Ring,
    Heap,
}

/// One frontier of each kind, so that each keeps its buffers. Only one holds nodes at a time.
pub(crate) struct Frontiers<N, W> {
    pub(super) active: Kind,
    may_widen: bool,
    pub(super) queue: Queue<N>,
    pub(super) stacks: Stacks<N>,
    pub(super) ring: Ring<N>,
    pub(super) heap: Heap<N, W>,
    /// Edges of the node being expanded that the hot loop could not deal with.
    pub(crate) aside: Vec<(N, W)>,
}

/// Evaluates `$body` with the active frontier, so that a hot loop is compiled once for each kind.
macro_rules! with_frontier {
    ($all:expr, $frontier:ident => $body:expr) => {
        with_frontier!($all, $frontier => $body; Queue queue, Stacks stacks, Ring ring, Heap heap)
    };
    ($all:expr, $frontier:ident => $body:expr; $($kind:ident $field:ident),*) => {
        match $all.active {
            $($crate::solvers::frontier::Kind::$kind => {
                let $frontier = &mut $all.$field;
                $body
            })*
        }
    };
}
pub(super) use with_frontier;

impl<N, W: Weight> Default for Frontiers<N, W> {
    fn default() -> Self {
        Self {
            active: Kind::Stacks,
            may_widen: true,
            queue: Queue::default(),
            stacks: Stacks::default(),
            ring: Ring::default(),
            heap: Heap::default(),
            aside: Vec::new(),
        }
    }
}

impl<N: Clone + Eq + Hash, W: Weight> Frontiers<N, W> {
    pub(super) fn reset(&mut self, solver: Solver) {
        self.queue.clear();
        self.stacks.clear();
        self.ring.clear();
        self.heap.clear();
        self.aside.clear();
        self.may_widen = solver == Solver::Auto;
        self.active = match solver {
            Solver::Bfs => Kind::Queue,
            Solver::Auto | Solver::ZeroOneBfs => Kind::Stacks,
            Solver::Buckets => Kind::Ring,
            _ => Kind::Heap,
        };
        if solver == Solver::Buckets {
            self.ring.reach(0);
        }
    }

    pub(super) fn solver(&self) -> Solver {
        match self.active {
            Kind::Queue => Solver::Bfs,
            Kind::Stacks => Solver::ZeroOneBfs,
            Kind::Ring => Solver::Buckets,
            Kind::Heap => Solver::Dijkstra,
        }
    }

    pub(super) fn push(&mut self, node: N, step: u32, cost: W) {
        with_frontier!(self, frontier => frontier.push(node, step, cost));
    }

    /// The step for `weight`, after widening the frontier until it fits, if that is allowed.
    pub(super) fn admit(
        &mut self,
        weight: &W,
        storage: &Storage<N, W>,
        space: &impl Space<N>,
    ) -> Result<u32, WeightFault> {
        loop {
            let step = match self.active {
                Kind::Queue => self.queue.step(weight).ok_or(WeightFault::NotOne),
                Kind::Stacks => self.stacks.step(weight).ok_or(WeightFault::NotZeroOrOne),
                Kind::Ring => self.ring.admit(weight).ok_or(WeightFault::NotSmallInteger),
                Kind::Heap => Ok(0),
            };
            if step.is_ok() || !self.may_widen {
                return step;
            }
            self.widen(storage, space);
        }
    }

    fn widen(&mut self, storage: &Storage<N, W>, space: &impl Space<N>) {
        if let Kind::Stacks = self.active {
            self.ring.reach(1);
            self.stacks.drain().for_each(|(node, step)| self.ring.insert(node, step));
            self.active = Kind::Ring;
            return;
        }
        for node in self.ring.drain() {
            if let Some((cost, _)) = storage.label(space, &node) {
                self.heap.insert(node, cost.clone());
            }
        }
        self.active = Kind::Heap;
    }
}
