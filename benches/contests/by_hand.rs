//! Loops as a strong competitor writes them: a border round the grid, one word for a node, no
//! checks, and whatever else the puzzle allows. Each runs from the top left to the bottom right.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use implicit_graph::prelude::*;

use super::Answer;

/// What a loop is asked for: the goal's cost, a route there too, or the cost of every cell.
pub(super) const COST: u8 = 0;
pub(super) const ROUTE: u8 = 1;
pub(super) const ALL: u8 = 2;

/// A copy of a grid inside a border.
pub(super) struct Bordered<T> {
    pub(super) cells: Vec<T>,
    pub(super) width: usize,
    pub(super) first: usize,
    pub(super) last: usize,
}

impl<T: Copy> Bordered<T> {
    #[inline(always)]
    pub(super) fn new<U>(grid: &Grid<U>, border: T, convert: impl Fn(&U) -> T) -> Self {
        let width = grid.shape().cols as usize + 2;
        let mut cells = vec![border; (grid.shape().rows as usize + 2) * width];
        for (line, row) in cells.chunks_mut(width).skip(1).zip(grid.rows()) {
            line[1..].iter_mut().zip(row).for_each(|(copy, cell)| *copy = convert(cell));
        }
        Self { width, first: width + 1, last: cells.len() - width - 2, cells }
    }

    /// Up, right, down and left, and then the diagonals. They are added with wrapping.
    #[inline(always)]
    pub(super) fn steps<const WAYS: usize>(&self) -> [usize; WAYS] {
        let (down, up, left) = (self.width, self.width.wrapping_neg(), usize::MAX);
        let all = [up, 1, down, left, up + 1, down + 1, down - 1, up - 1];
        std::array::from_fn(|way| all[way])
    }
}

/// A word for each cell: its parent for a `ROUTE`, its cost for `ALL`, and nothing otherwise.
struct Notes<const ASKED: u8>(Vec<u32>);

impl<const ASKED: u8> Notes<ASKED> {
    fn new<T>(grid: &Bordered<T>) -> Self {
        Self(match ASKED {
            COST => Vec::new(),
            ROUTE => vec![0; grid.cells.len()],
            _ => vec![u32::MAX; grid.cells.len()],
        })
    }

    #[inline(always)]
    fn reach(&mut self, cell: usize, parent: usize, cost: usize) {
        if ASKED != COST {
            self.0[cell] = if ASKED == ROUTE { parent } else { cost } as u32;
        }
    }

    fn arrive(&self, goal: usize, cost: usize) -> Answer {
        if ASKED == ROUTE {
            let back = |&cell: &u32| Some(self.0[cell as usize]).filter(|&parent| parent != 0);
            black_box(std::iter::successors(Some(goal as u32), back).collect::<Vec<_>>());
        }
        Some(cost as u32)
    }

    fn cost(&self, cell: usize) -> Answer {
        black_box(&self.0).get(cell).copied().filter(|&cost| ASKED == ALL && cost != u32::MAX)
    }
}

/// Breadth-first search, which walls each cell off as it finds it, and tests for the goal then.
pub(super) fn bfs<const ASKED: u8, const WAYS: usize>(walls: &Grid<bool>) -> Answer {
    let mut grid = Bordered::new(walls, true, |&is_wall| is_wall);
    let (steps, mut notes) = (grid.steps::<WAYS>(), Notes::<ASKED>::new(&grid));
    let (mut level, mut next, mut cost) = (vec![grid.first as u32], Vec::new(), 0);
    grid.cells[grid.first] = true;
    notes.reach(grid.first, 0, 0);
    while !level.is_empty() {
        cost += 1;
        for from in level.drain(..).map(|cell| cell as usize) {
            for to in steps.map(|step| from.wrapping_add(step)) {
                if !grid.cells[to] {
                    grid.cells[to] = true;
                    notes.reach(to, from, cost);
                    if ASKED != ALL && to == grid.last {
                        return notes.arrive(to, cost);
                    }
                    next.push(to as u32);
                }
            }
        }
        std::mem::swap(&mut level, &mut next);
    }
    notes.cost(grid.last)
}

/// Stands for a wall among tolls.
pub(super) const SHUT: u8 = u8::MAX;

/// A ring of buckets, for cells whose `toll` is below `RING`. Every way into a cell costs the same,
/// so the first offer is the best, and the cell can be shut at once.
#[inline(always)]
pub(super) fn tolls<const ASKED: u8, const RING: usize, T>(
    grid: &Grid<T>,
    toll: impl Fn(&T) -> u8,
) -> Answer {
    let mut grid = Bordered::new(grid, SHUT, toll);
    let (steps, mut notes) = (grid.steps::<4>(), Notes::<ASKED>::new(&grid));
    let mut ring: [Vec<u32>; RING] = std::array::from_fn(|_| Vec::new());
    ring[0].push(grid.first as u32);
    grid.cells[grid.first] = SHUT;
    notes.reach(grid.first, 0, 0);
    let (mut cost, mut last_busy) = (0, 0);
    while cost < last_busy + RING {
        while let Some(from) = ring[cost % RING].pop() {
            let from = from as usize;
            if ASKED != ALL && from == grid.last {
                return notes.arrive(from, cost);
            }
            last_busy = cost;
            for step in steps {
                let to = from.wrapping_add(step);
                if grid.cells[to] != SHUT {
                    let sum = cost + usize::from(std::mem::replace(&mut grid.cells[to], SHUT));
                    notes.reach(to, from, sum);
                    ring[sum % RING].push(to as u32);
                }
            }
        }
        cost += 1;
    }
    notes.cost(grid.last)
}

/// 0-1 BFS in which a cell has one free edge. So each cell that is reached begins a chain, which
/// is followed at once, and no cell is ever offered twice.
#[inline(always)]
pub(super) fn arrows<const ASKED: u8, T>(grid: &Grid<T>, arrow: impl Fn(&T) -> u8) -> Answer {
    let mut grid = Bordered::new(grid, SHUT, arrow);
    let (steps, mut notes) = (grid.steps::<4>(), Notes::<ASKED>::new(&grid));
    let (mut level, mut next, mut cost) = (Vec::new(), Vec::new(), 0);
    let (first, last) = (grid.first, grid.last);
    let mut follow =
        |cells: &mut [u8], next: &mut Vec<u32>, mut from: usize, mut to: usize, cost| {
            while cells[to] != SHUT {
                notes.reach(to, from, cost);
                next.push(to as u32);
                let way = std::mem::replace(&mut cells[to], SHUT);
                (from, to) = (to, to.wrapping_add(steps[usize::from(way % 4)]));
            }
        };
    follow(&mut grid.cells, &mut level, 0, first, 0);
    while !level.is_empty() && (ASKED == ALL || grid.cells[last] != SHUT) {
        cost += 1;
        for from in level.drain(..).map(|cell| cell as usize) {
            for step in steps {
                follow(&mut grid.cells, &mut next, from, from.wrapping_add(step), cost);
            }
        }
        std::mem::swap(&mut level, &mut next);
    }
    if ASKED == ALL { notes.cost(last) } else { notes.arrive(last, cost) }
}

/// Dijkstra's algorithm for the cost of every cell, eight ways. Positive floats are ordered as
/// their bits are, and a border that costs nothing is never entered.
#[inline(always)]
pub(super) fn heap(heights: &Grid<f64>, weight: impl Fn(f64, f64, bool) -> f64) -> f64 {
    let grid = Bordered::new(heights, 0.0, |&height| height);
    let mut costs = Bordered::new(heights, 0.0, |_| f64::INFINITY).cells;
    let (steps, mut open) =
        (grid.steps::<8>(), BinaryHeap::from([Reverse((0, grid.first as u32))]));
    costs[grid.first] = 0.0;
    while let Some(Reverse((bits, from))) = open.pop() {
        let (cost, from) = (f64::from_bits(bits), from as usize);
        if cost == costs[from] {
            for (way, step) in steps.into_iter().enumerate() {
                let to = from.wrapping_add(step);
                let sum = cost + weight(grid.cells[from], grid.cells[to], way >= 4);
                if sum < costs[to] {
                    costs[to] = sum;
                    open.push(Reverse((sum.to_bits(), to as u32)));
                }
            }
        }
    }
    costs[grid.last]
}

/// A ring of `RING` buckets over states that are numbered from 0, for weights below that.
pub(super) struct Ring<const RING: usize> {
    costs: Vec<u32>,
    buckets: [Vec<u32>; RING],
}

impl<const RING: usize> Ring<RING> {
    pub(super) fn new(len: usize) -> Self {
        Self { costs: vec![u32::MAX; len], buckets: std::array::from_fn(|_| Vec::new()) }
    }

    #[inline(always)]
    pub(super) fn relax(&mut self, state: usize, cost: u32) {
        if cost < self.costs[state] {
            self.costs[state] = cost;
            self.buckets[cost as usize % RING].push(state as u32);
        }
    }

    /// `expand` is given a state and its cost.
    #[inline(always)]
    pub(super) fn run(
        mut self,
        is_goal: impl Fn(usize) -> bool,
        expand: impl Fn(&mut Self, usize, u32),
    ) -> Answer {
        let (mut cost, mut last_busy) = (0, 0);
        while cost < last_busy + RING as u32 {
            while let Some(state) = self.buckets[cost as usize % RING].pop() {
                if self.costs[state as usize] == cost {
                    if is_goal(state as usize) {
                        return Some(cost);
                    }
                    last_busy = cost;
                    expand(&mut self, state as usize, cost);
                }
            }
            cost += 1;
        }
        None
    }
}
