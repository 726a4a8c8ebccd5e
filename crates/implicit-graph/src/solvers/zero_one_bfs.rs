//! 0-1 BFS: when every edge weighs 0 or 1, open nodes have one of just two costs.
//!
//! The textbook keeps them in a deque, with free moves at the front. Order among equal costs does
//! not matter, so here they are two stacks: one for the current cost and one for the next. A node
//! on the next stack can still be reached for free, which is why its cost is final only when popped.

use alloc::vec::Vec;
use core::mem;

use super::frontier::Frontier;
use crate::Weight;

pub(crate) struct Stacks<N> {
    current: Vec<N>,
    next: Vec<N>,
    swapped: bool,
}

impl<N> Default for Stacks<N> {
    fn default() -> Self {
        Self { current: Vec::new(), next: Vec::new(), swapped: false }
    }
}

impl<N> Stacks<N> {
    pub(super) fn clear(&mut self) {
        self.current.clear();
        self.next.clear();
        // With each buffer back in its first role, a repeated query finds both large enough.
        if self.swapped {
            self.swap();
        }
    }

    /// Takes out every node, with its step past the current cost.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = (N, u32)> {
        let current = self.current.drain(..).map(|node| (node, 0));
        current.chain(self.next.drain(..).map(|node| (node, 1)))
    }

    #[inline]
    fn swap(&mut self) {
        mem::swap(&mut self.current, &mut self.next);
        self.swapped = !self.swapped;
    }
}

impl<N, W: Weight> Frontier<N, W> for Stacks<N> {
    #[inline(always)]
    fn step(&self, weight: &W) -> Option<u32> {
        weight.as_small_integer().filter(|&step| step <= 1)
    }

    #[inline(always)]
    fn push(&mut self, node: N, step: u32, _: W) {
        if step == 0 { &mut self.current } else { &mut self.next }.push(node);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<N> {
        if self.current.is_empty() {
            self.swap();
        }
        self.current.pop()
    }
}
