//! The loops that people write by hand, on flat arrays and one-word cells. Each runs from the top
//! left to the bottom right, checks nothing, and with `ROUTE` also keeps parents and walks them.

use std::collections::VecDeque;
use std::hint::black_box;

use implicit_graph::prelude::*;

use super::Answer;
use super::peers::{step, unpack};

struct Parents<const ROUTE: bool>(Vec<u32>);

impl<const ROUTE: bool> Parents<ROUTE> {
    fn new(len: usize) -> Self {
        Self(vec![0; if ROUTE { len } else { 0 }])
    }

    #[inline(always)]
    fn set(&mut self, index: usize, parent: usize) {
        if ROUTE {
            self.0[index] = parent as u32;
        }
    }

    fn walk(&self, goal: usize) {
        let back = |&index: &u32| (index != 0).then(|| self.0[index as usize]);
        black_box(
            ROUTE.then(|| std::iter::successors(Some(goal as u32), back).collect::<Vec<_>>()),
        );
    }
}

#[inline(always)]
fn index_of(shape: Shape, cell: u32) -> usize {
    let (row, col) = unpack(cell);
    (row * shape.cols + col) as usize
}

/// The textbook queue, which tests for the goal as it discovers a cell.
#[inline(always)]
pub(super) fn bfs<const ROUTE: bool, const MOVES: usize>(
    shape: Shape,
    moves: [(i32, i32); MOVES],
    is_open: impl Fn(usize) -> bool,
) -> Answer {
    let len = (shape.rows * shape.cols) as usize;
    let (mut costs, mut parents) = (vec![u32::MAX; len], Parents::<ROUTE>::new(len));
    let mut queue = VecDeque::from([0]);
    costs[0] = 0;
    while let Some(cell) = queue.pop_front() {
        let index = index_of(shape, cell);
        let cost = costs[index];
        for offset in moves {
            let Some((next, next_index)) = step(shape, cell, offset) else { continue };
            if is_open(next_index) && costs[next_index] == u32::MAX {
                costs[next_index] = cost + 1;
                parents.set(next_index, index);
                if next_index == len - 1 {
                    parents.walk(next_index);
                    return Some(cost + 1);
                }
                queue.push_back(next);
            }
        }
    }
    None
}

/// The textbook deque, which skips stale entries. `is_paid` takes a move's source, its place among
/// the moves, and its target.
#[inline(always)]
pub(super) fn deque<const ROUTE: bool, const MOVES: usize>(
    shape: Shape,
    moves: [(i32, i32); MOVES],
    is_paid: impl Fn(usize, usize, usize) -> bool,
) -> Answer {
    let len = (shape.rows * shape.cols) as usize;
    let (mut costs, mut parents) = (vec![u32::MAX; len], Parents::<ROUTE>::new(len));
    let mut deque = VecDeque::from([(0, 0)]);
    costs[0] = 0;
    while let Some((cell, cost)) = deque.pop_front() {
        let index = index_of(shape, cell);
        if cost > costs[index] {
            continue;
        } else if index == len - 1 {
            parents.walk(index);
            return Some(cost);
        }
        for (side, offset) in moves.into_iter().enumerate() {
            let Some((next, next_index)) = step(shape, cell, offset) else { continue };
            let is_paid = is_paid(index, side, next_index);
            let next_cost = cost + u32::from(is_paid);
            if next_cost < costs[next_index] {
                costs[next_index] = next_cost;
                parents.set(next_index, index);
                if is_paid {
                    deque.push_back((next, next_cost));
                } else {
                    deque.push_front((next, next_cost));
                }
            }
        }
    }
    None
}

/// A ring of `RING` buckets over one-word states, for weights from 1 up to below that.
pub(super) struct Ring<const RING: usize, const ROUTE: bool> {
    costs: Vec<u32>,
    parents: Parents<ROUTE>,
    buckets: [Vec<u32>; RING],
}

impl<const RING: usize, const ROUTE: bool> Ring<RING, ROUTE> {
    pub(super) fn new(len: usize) -> Self {
        let buckets = std::array::from_fn(|_| Vec::new());
        Self { costs: vec![u32::MAX; len], parents: Parents::new(len), buckets }
    }

    #[inline(always)]
    pub(super) fn relax(&mut self, state: u32, index: usize, cost: u32, parent: usize) {
        if cost < self.costs[index] {
            self.costs[index] = cost;
            self.parents.set(index, parent);
            self.buckets[cost as usize % RING].push(state);
        }
    }

    /// `expand` is given a state, its index and its cost. Indices from `first_goal` on are goals.
    #[inline(always)]
    pub(super) fn run(
        mut self,
        first_goal: usize,
        index_of: impl Fn(u32) -> usize,
        expand: impl Fn(&mut Self, u32, usize, u32),
    ) -> Answer {
        let (mut cost, mut idle) = (0, 0);
        while idle < RING {
            idle += 1;
            while let Some(state) = self.buckets[cost as usize % RING].pop() {
                let index = index_of(state);
                idle = 0;
                if self.costs[index] < cost {
                    continue;
                } else if index >= first_goal {
                    self.parents.walk(index);
                    return Some(cost);
                }
                expand(&mut self, state, index, cost);
            }
            cost += 1;
        }
        None
    }
}
