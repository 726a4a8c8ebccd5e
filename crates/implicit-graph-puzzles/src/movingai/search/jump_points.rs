//! Jump point search: A* that queues only the cells at which a shortest route may have to turn.
//!
//! Of all shortest routes it looks only at those that take their diagonal steps as early as they
//! can. From a queued cell such a route runs along a diagonal and then straight, and either part
//! may be empty, until it passes the corner of a wall. That cell is the next jump point.

use implicit_graph::prelude::*;

use super::open_list::{Entry, NONE, OpenList};
use super::{Answer, Searcher};
use crate::movingai::Map;
use crate::movingai::length::{DIAGONAL, STRAIGHT, unobstructed};
use crate::movingai::moves::{DIAGONALS, STRAIGHTS, at_jump_point, directions, shifted};
use crate::movingai::preparation::{Jump, Preparation};

/// Entries are numbered in 32 bits, and one expansion adds far fewer than this.
const MAX_ENTRIES: usize = 1 << 31;

pub(super) struct JumpPoints<'a> {
    map: &'a Map,
    /// Jumps are looked up in these, and without them the map's bitmaps are scanned.
    tables: Option<&'a Preparation>,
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

impl<'a> JumpPoints<'a> {
    /// The entry from which the goal is best reached.
    #[inline(always)]
    pub(super) fn run(
        Searcher { max_nodes, marks, open, .. }: &'a mut Searcher,
        map: &'a Map,
        tables: Option<&'a Preparation>,
        [start, goal]: [Pos; 2],
    ) -> Answer<u32> {
        let (discovered, parent, goal_cost, goal_parent) = (0, NONE, u64::MAX, NONE);
        let mut search =
            Self { map, tables, marks, open, discovered, parent, goal, goal_cost, goal_parent };
        search.open.begin(map.shape(), search.estimate(start));
        search.queue(start, 0, map.moves[start]);
        while let Some((id, entry)) = search.open.pop(search.goal_cost) {
            if search.marks[entry.cell as usize] == !entry.cost {
                search.parent = id;
                search.expand(entry);
            }
            if let Some(limit) = max_nodes.filter(|&limit| search.discovered > limit) {
                return Err(SearchError::NodeLimit { limit });
            } else if search.open.entries.len() > MAX_ENTRIES {
                return Err(SearchError::NodeLimit { limit: MAX_ENTRIES });
            }
        }
        Ok(Some(search.goal_parent).filter(|&last| last != NONE))
    }

    #[inline(always)]
    fn expand(&mut self, Entry { pos, cost, moves, .. }: Entry) {
        if pos.row == self.goal.row || pos.col == self.goal.col {
            self.try_goal(pos, cost);
        }
        for dir in directions(moves & STRAIGHTS) {
            self.jump_straight(pos, cost, dir);
        }
        for dir in directions(moves & DIAGONALS) {
            self.jump_diagonally(pos, cost, dir);
        }
    }

    #[inline(always)]
    fn jump_straight(&mut self, from: Pos, cost: u64, dir: usize) {
        if self.jump(from, dir).is_some_and(|jump| !jump.ends_at_point()) {
            return;
        }
        let steps = self.straight_steps(from, dir);
        let to = shifted(from, Dir8::ALL[dir].into(), steps);
        let (onward, cost) =
            (at_jump_point(dir, self.moves(to)), cost + u64::from(steps) * STRAIGHT);
        if (steps != 0) & (onward != 0) && !cost > self.marks[self.map.cell(to)] {
            self.queue(to, cost, onward);
        }
    }

    /// Cells of the diagonal are not queued. Their straight jumps are made at once.
    #[inline(always)]
    fn jump_diagonally(&mut self, mut at: Pos, mut cost: u64, dir: usize) {
        // The steps until the goal's row or column is met. If the goal is not ahead, this is 0 or
        // wraps, and then no run of steps includes it.
        let by = Offset::from(Dir8::ALL[dir]);
        let rows = (self.goal.row as i32 - at.row as i32) * by.rows;
        let cols = (self.goal.col as i32 - at.col as i32) * by.cols;
        let mut to_goal_line = rows.min(cols) as u32;
        loop {
            // The table skips the cells whose straight jumps lead to no jump point.
            let steps = self
                .jump(at, dir)
                .map_or_else(|| u32::from(self.moves(at) >> dir & 1), Jump::steps);
            if steps == 0 {
                return;
            }
            if to_goal_line.wrapping_sub(1) < steps {
                self.try_goal(
                    shifted(at, by, to_goal_line),
                    cost + u64::from(to_goal_line) * DIAGONAL,
                );
            }
            to_goal_line = to_goal_line.wrapping_sub(steps);
            (at, cost) = (shifted(at, by, steps), cost + u64::from(steps) * DIAGONAL);
            // Another route is here as soon, and goes on from here itself. Only scans are worth saving.
            if self.tables.is_none() && self.marks[self.map.cell(at)] >= !cost {
                return;
            }
            self.jump_straight(at, cost, (dir + 7) % 8);
            self.jump_straight(at, cost, (dir + 1) % 8);
        }
    }

    /// Takes the straight way to the goal from a cell in its row or column, if one jump covers it.
    #[inline(always)]
    fn try_goal(&mut self, from: Pos, cost: u64) {
        let dir = match (self.goal.row.cmp(&from.row), self.goal.col > from.col) {
            (std::cmp::Ordering::Less, _) => Dir8::Up,
            (std::cmp::Ordering::Greater, _) => Dir8::Down,
            (_, true) => Dir8::Right,
            (_, false) => Dir8::Left,
        };
        let steps = from.manhattan(self.goal);
        let cost = cost + u64::from(steps) * STRAIGHT;
        if cost < self.goal_cost && steps <= self.straight_steps(from, dir as usize) {
            // A cost of 0 is the start's, which has been counted.
            self.discovered += usize::from(self.goal_parent == NONE && cost > 0);
            (self.goal_cost, self.goal_parent) = (cost, self.parent);
        }
    }

    #[inline(always)]
    fn queue(&mut self, pos: Pos, cost: u64, moves: u8) {
        let (total, cell) = (cost + self.estimate(pos), self.map.cell(pos));
        if total < self.goal_cost {
            self.discovered += usize::from(std::mem::replace(&mut self.marks[cell], !cost) == 0);
            let (cell, parent) = (cell as u32, self.parent);
            self.open.push(total, Entry { cost, pos, cell, parent, moves, next: NONE });
        }
    }

    /// A consistent estimate of the length to the goal.
    #[inline(always)]
    fn estimate(&self, from: Pos) -> u64 {
        let (cell, goal) = (self.map.cell(from), self.map.cell(self.goal));
        let by_landmarks = self.tables.map_or(0, |tables| tables.lower_bound(cell, goal));
        unobstructed(from, self.goal).max(by_landmarks)
    }

    /// The steps of a straight jump, to a jump point or a dead end.
    #[inline(always)]
    fn straight_steps(&self, from: Pos, dir: usize) -> u32 {
        match self.jump(from, dir).map(Jump::steps) {
            Some(steps) if steps < Jump::MAX_STEPS => steps,
            // Scanning in any case is quicker than a branch that cannot be predicted.
            _ => self.map.stops.distance(from, dir) * u32::from(self.moves(from) >> dir & 1),
        }
    }

    #[inline(always)]
    fn jump(&self, from: Pos, dir: usize) -> Option<Jump> {
        self.tables.map(|tables| tables.jumps[self.map.cell(from)][dir])
    }

    #[inline(always)]
    fn moves(&self, from: Pos) -> u8 {
        self.map.moves.cells()[self.map.cell(from)]
    }
}
