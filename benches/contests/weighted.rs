//! Two puzzles on cells that cost 1 to 9, left to `Solver::Auto`. Their adapters are written here,
//! as a user's would be.

use implicit_graph::prelude::*;
use implicit_graph_puzzles::generate;
use itertools::Itertools;

use super::peers::{Explicit, SIDES, last_cell, step};
use super::*;

fn digits(side: u32) -> Grid<u8> {
    generate::weights(Shape::new(side, side), SEED).map(|&digit| digit as u8)
}

struct Cells(Grid<u8>);

impl ImplicitGraph for Cells {
    type Node = Pos;
    type Weight = u32;

    #[inline]
    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, u32)) {
        for dir in Dir::ALL {
            if let Some(next) = self.0.step(pos, dir) {
                emit(next, self.0[next].into());
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.0.shape()
    }
}

/// Four ways, paying for each cell entered.
pub(crate) fn cells(side: u32) -> Vec<Contender> {
    let goal = Pos::new(side - 1, side - 1);
    let by_pathfinding = |Cells(grid): &Cells| {
        let (shape, digits) = (grid.shape(), grid.cells());
        let successors = |&cell: &u32| {
            let steps = SIDES.iter().filter_map(move |&side| step(shape, cell, side));
            steps.map(|(next, index)| (next, u32::from(digits[index])))
        };
        let goal = last_cell(shape);
        pathfinding::prelude::dijkstra(&0, successors, |&cell| cell == goal).map(|(_, cost)| cost)
    };
    let explicit = move |cells: &Cells| {
        Explicit::new(cells, cells.0.shape().by_rows(), &[Pos::ORIGIN], |&pos| pos == goal)
    };
    Contest::new(Cells(digits(side)), by_pathfinding)
        .with(GENERIC, move |cells| {
            Search::new(cells).cost([Pos::ORIGIN], |&pos| pos == goal).unwrap()
        })
        .with(PATHFINDING, by_pathfinding)
        .with_prepared(PETGRAPH, explicit, |_, graph| graph.dijkstra())
        .contenders
}

/// A node is a cell, and whether the next run is vertical.
struct LongRuns(Grid<u8>);

impl ImplicitGraph for LongRuns {
    type Node = (Pos, bool);
    type Weight = u32;

    #[inline]
    fn neighbors(&self, &(pos, is_vertical): &(Pos, bool), mut emit: impl FnMut((Pos, bool), u32)) {
        for dir in if is_vertical { [Dir::Up, Dir::Down] } else { [Dir::Left, Dir::Right] } {
            let mut cost = 0;
            for (len, next) in (1..=10).zip(self.0.shape().ray(pos, dir)) {
                cost += u32::from(self.0[next]);
                if len >= 4 {
                    emit((next, !is_vertical), cost);
                }
            }
        }
    }

    fn space(&self) -> impl Space<(Pos, bool)> {
        (self.0.shape(), [false, true])
    }
}

/// Go 4 to 10 cells straight, then turn.
pub(crate) fn long_runs(side: u32) -> Vec<Contender> {
    let starts = [(Pos::ORIGIN, false), (Pos::ORIGIN, true)];
    let is_goal = move |&(pos, _): &(Pos, bool)| pos == Pos::new(side - 1, side - 1);
    let explicit = move |runs: &LongRuns| {
        Explicit::new(
            runs,
            runs.0.shape().by_rows().cartesian_product([false, true]),
            &starts,
            is_goal,
        )
    };
    Contest::new(LongRuns(digits(side)), long_runs_by_pathfinding)
        .with(GENERIC, move |runs| Search::new(runs).cost(starts, is_goal).unwrap())
        .with(PATHFINDING, long_runs_by_pathfinding)
        .with_prepared(PETGRAPH, explicit, |_, graph| graph.dijkstra())
        .contenders
}

fn long_runs_by_pathfinding(LongRuns(grid): &LongRuns) -> Answer {
    const VERTICAL: u32 = 1 << 31;
    const START: u32 = u32::MAX;
    let (shape, digits) = (grid.shape(), grid.cells());
    let successors = |&state: &u32| {
        let (mut moves, mut count) = ([(0, 0); 14], 0);
        if state == START {
            (moves[1].0, count) = (VERTICAL, 2);
        } else {
            for side in
                if state & VERTICAL != 0 { [SIDES[0], SIDES[2]] } else { [SIDES[3], SIDES[1]] }
            {
                let (mut cell, mut cost) = (state & !VERTICAL, 0);
                for len in 1..=10 {
                    let Some((next, index)) = step(shape, cell, side) else { break };
                    (cell, cost) = (next, cost + u32::from(digits[index]));
                    if len >= 4 {
                        moves[count] = (cell | !state & VERTICAL, cost);
                        count += 1;
                    }
                }
            }
        }
        moves.into_iter().take(count)
    };
    let goal = last_cell(shape);
    pathfinding::prelude::dijkstra(&START, successors, |&state| state & !VERTICAL == goal)
        .map(|(_, cost)| cost)
}
