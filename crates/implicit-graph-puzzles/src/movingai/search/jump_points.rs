//! Jump point search: A* that queues only the cells at which a shortest route may have to turn.
//!
//! Of all shortest routes it looks only at those that take their diagonal steps as early as they
//! can. From a queued cell such a route runs along a diagonal and then straight, and either part
//! may be empty, until it passes the corner of a wall. That cell is the next jump point.

use implicit_graph::prelude::*;

use super::guide::{Guide, Place};
use super::open_list::{Entry, NONE, OpenList, Order};
use crate::movingai::Map;
use crate::movingai::length::{DIAGONAL, STRAIGHT};
use crate::movingai::moves::{DIAGONALS, STRAIGHTS, at_jump_point, directions, shifted, strides};

/// Entries are numbered in 32 bits, and one expansion adds far fewer than this.
const MAX_ENTRIES: usize = 1 << 31;

/// The memory of a search, which is kept between queries.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// The complement of each cell's least cost so far. Fresh memory is zero, and so means that no
    /// cell is reached without being written.
    marks: Vec<u64>,
    pub(super) open: OpenList,
}

impl Scratch {
    /// Undoes the last query, in time that does not depend on the size of the map.
    pub(super) fn clear(&mut self) {
        for entry in &self.open.entries {
            self.marks[entry.cell as usize] = 0;
        }
        self.open.clear();
    }
}

pub(super) enum Outcome {
    /// The goal is best reached from this entry.
    Found(u32),
    NoRoute,
    PastLimit(usize),
    /// Rough order has queued the same points over and over.
    Thrashing,
}

pub(super) struct JumpPoints<'a, G> {
    guide: &'a G,
    moves: &'a [u8],
    strides: [i32; 8],
    marks: &'a mut [u64],
    open: &'a mut OpenList,
    discovered: usize,
    /// The entry that is being expanded.
    parent: u32,
    goal: Pos,
    /// The goal is never queued. These hold the best way to it so far.
    goal_cost: u64,
    goal_parent: u32,
}

impl<'a, G: Guide> JumpPoints<'a, G> {
    pub(super) fn new(
        map: &'a Map,
        guide: &'a G,
        scratch: &'a mut Scratch,
        start: Place,
        goal: Pos,
        order: Order,
    ) -> Self {
        let (moves, Scratch { marks, open }) = (map.moves.cells(), scratch);
        if marks.len() < moves.len() {
            *marks = vec![0; moves.len()];
        }
        open.begin(map.shape(), guide.estimate(start), order);
        let mut search = Self {
            guide,
            moves,
            strides: strides(map.shape()),
            marks,
            open,
            discovered: 0,
            parent: NONE,
            goal,
            goal_cost: u64::MAX,
            goal_parent: NONE,
        };
        search.queue(start, 0, moves[start.cell as usize]);
        search
    }

    pub(super) fn run(mut self, max_nodes: usize, entries_per_node: usize) -> Outcome {
        while let Some((id, Entry { cost, pos, cell, moves, .. })) = self.open.pop(self.goal_cost) {
            if self.marks[cell as usize] != !cost {
                continue;
            }
            self.parent = id;
            self.expand(Place { pos, cell }, cost, moves);

            let entries = self.open.entries.len();
            if self.discovered > max_nodes {
                return Outcome::PastLimit(max_nodes);
            } else if entries > MAX_ENTRIES {
                return Outcome::PastLimit(MAX_ENTRIES);
            } else if entries > self.discovered.saturating_mul(entries_per_node) {
                return Outcome::Thrashing;
            }
        }
        if self.goal_parent == NONE { Outcome::NoRoute } else { Outcome::Found(self.goal_parent) }
    }

    #[inline(always)]
    fn expand(&mut self, from: Place, cost: u64, moves: u8) {
        if from.pos.row == self.goal.row || from.pos.col == self.goal.col {
            self.try_goal(from, cost);
        }
        for dir in directions(moves & STRAIGHTS) {
            self.jump_straight(from, cost, dir);
        }
        for dir in directions(moves & DIAGONALS) {
            self.jump_diagonally(from, cost, dir);
        }
    }

    #[inline(always)]
    fn jump_straight(&mut self, from: Place, cost: u64, dir: usize) {
        if let Some(steps) = self.guide.straight_to_point(from, dir) {
            let (to, cost) = (self.advance(from, dir, steps), cost + u64::from(steps) * STRAIGHT);
            if !cost > self.marks[to.cell as usize] {
                self.queue(to, cost, at_jump_point(dir, self.moves[to.cell as usize]));
            }
        }
    }

    /// Cells of the diagonal are not queued. Their straight jumps are made at once.
    #[inline(always)]
    fn jump_diagonally(&mut self, mut at: Place, mut cost: u64, dir: usize) {
        // The steps until the goal's row or column is met. If the goal is not ahead, this is 0 or
        // wraps, and then no run of steps includes it.
        let by = Offset::from(Dir8::ALL[dir]);
        let rows = (self.goal.row as i32 - at.pos.row as i32) * by.rows;
        let cols = (self.goal.col as i32 - at.pos.col as i32) * by.cols;
        let mut to_goal_line = rows.min(cols) as u32;
        loop {
            let steps = self.guide.diagonal(at, dir);
            if steps == 0 {
                return;
            }
            if to_goal_line.wrapping_sub(1) < steps {
                let in_line = self.advance(at, dir, to_goal_line);
                self.try_goal(in_line, cost + u64::from(to_goal_line) * DIAGONAL);
            }
            to_goal_line = to_goal_line.wrapping_sub(steps);
            (at, cost) = (self.advance(at, dir, steps), cost + u64::from(steps) * DIAGONAL);
            // Another route is here as soon, and goes on from here itself.
            if G::HAS_SLOW_DIAGONALS && self.marks[at.cell as usize] >= !cost {
                return;
            }
            self.jump_straight(at, cost, (dir + 7) % 8);
            self.jump_straight(at, cost, (dir + 1) % 8);
        }
    }

    /// Takes the straight way to the goal from a cell in its row or column, if one jump covers it.
    #[inline(always)]
    fn try_goal(&mut self, from: Place, cost: u64) {
        let (pos, goal) = (from.pos, self.goal);
        let dir = match (goal.row.cmp(&pos.row), goal.col > pos.col) {
            (std::cmp::Ordering::Less, _) => Dir8::Up,
            (std::cmp::Ordering::Greater, _) => Dir8::Down,
            (_, true) => Dir8::Right,
            (_, false) => Dir8::Left,
        };
        let steps = pos.manhattan(goal);
        let cost = cost + u64::from(steps) * STRAIGHT;
        if cost < self.goal_cost && steps <= self.guide.straight(from, dir as usize) {
            // A cost of 0 is the start's, which has been counted.
            self.discovered += usize::from(self.goal_parent == NONE && cost > 0);
            (self.goal_cost, self.goal_parent) = (cost, self.parent);
        }
    }

    #[inline(always)]
    fn queue(&mut self, at: Place, cost: u64, moves: u8) {
        let total = cost + self.guide.estimate(at);
        if total < self.goal_cost {
            let mark = std::mem::replace(&mut self.marks[at.cell as usize], !cost);
            self.discovered += usize::from(mark == 0);
            let (Place { pos, cell }, parent) = (at, self.parent);
            self.open.push(total, Entry { cost, pos, cell, parent, moves, next: NONE });
        }
    }

    #[inline(always)]
    fn advance(&self, from: Place, dir: usize, steps: u32) -> Place {
        let cell = from.cell.wrapping_add_signed(self.strides[dir] * steps as i32);
        Place { pos: shifted(from.pos, Dir8::ALL[dir].into(), steps), cell }
    }
}
