//! Breadth-first search: when every edge weighs 1, nodes are found in order of cost, so the
//! frontier is a plain first-in, first-out queue.

use alloc::collections::VecDeque;

use super::frontier::Frontier;
use crate::Weight;

pub(crate) type Queue<N> = VecDeque<N>;

impl<N, W: Weight> Frontier<N, W> for Queue<N> {
    #[inline(always)]
    fn step(&self, weight: &W) -> Option<u32> {
        weight.as_small_integer().filter(|&step| step == 1)
    }

    #[inline(always)]
    fn push(&mut self, node: N, _: u32, _: W) {
        self.push_back(node);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<N> {
        self.pop_front()
    }
}
