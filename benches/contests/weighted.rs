//! Two puzzles on cells that cost 1 to 9, left to `Solver::Auto`. Their adapters are written here,
//! as a user's would be.

use implicit_graph::prelude::*;
use implicit_graph_puzzles::generate;
use itertools::Itertools;

use super::by_hand::Ring;
use super::peers::{Explicit, SIDES, last_cell, step, unpack};
use super::*;

fn digits(side: u32) -> Grid<u8> {
    generate::weights(Shape::new(side, side), SEED).map(|&digit| digit as u8)
}

struct Cells(Grid<u8>);

impl ImplicitGraph for Cells {
    type Node = Pos;
    type Weight = u32;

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
    let rule = |_: &u8, &digit: &u8, _: Dir| Some(u32::from(digit));
    Contest::new(Cells(digits(side)), by_pathfinding)
        .with(ADAPTER, |cells| asking::cost(cells, cells.0.shape()))
        .with(ADAPTER_ROUTE, |cells| asking::route(cells, cells.0.shape()))
        .with(ADAPTER_DISTANCES, |cells| asking::distances(cells, cells.0.shape()))
        .with(RULE, move |Cells(grid)| asking::cost(grid.graph(Dir::ALL, rule), grid.shape()))
        .with(BY_HAND, cells_by_hand::<false>)
        .with(BY_HAND_ROUTE, cells_by_hand::<true>)
        .with(PATHFINDING, by_pathfinding)
        .with_prepared(PETGRAPH, explicit, |_, graph| graph.dijkstra())
        .contenders
}

fn cells_by_hand<const ROUTE: bool>(Cells(grid): &Cells) -> Answer {
    let (shape, digits) = (grid.shape(), grid.cells());
    let mut ring = Ring::<16, ROUTE>::new(digits.len());
    ring.relax(0, 0, 0, 0);
    let index_of = |cell| {
        let (row, col) = unpack(cell);
        (row * shape.cols + col) as usize
    };
    ring.run(digits.len() - 1, index_of, |ring, cell, from, cost| {
        for side in SIDES {
            if let Some((next, index)) = step(shape, cell, side) {
                ring.relax(next, index, cost + u32::from(digits[index]), from);
            }
        }
    })
}

/// A node is a cell, and whether the next run is vertical.
struct LongRuns(Grid<u8>);

impl ImplicitGraph for LongRuns {
    type Node = (Pos, bool);
    type Weight = u32;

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
        .with(ADAPTER, move |runs| Search::new(runs).cost(starts, is_goal).unwrap())
        .with(BY_HAND, long_runs_by_hand)
        .with(PATHFINDING, long_runs_by_pathfinding)
        .with_prepared(PETGRAPH, explicit, |_, graph| graph.dijkstra())
        .contenders
}

/// The bit of a one-word state that says which way the next run goes.
const VERTICAL: u32 = 1 << 31;

fn long_runs_by_hand(LongRuns(grid): &LongRuns) -> Answer {
    let (shape, digits) = (grid.shape(), grid.cells());
    let mut ring = Ring::<128, false>::new(2 * digits.len());
    ring.relax(0, 0, 0, 0);
    ring.relax(VERTICAL, 1, 0, 0);
    let index_of = |state: u32| {
        let (row, col) = unpack(state & !VERTICAL);
        (2 * (row * shape.cols + col) + (state >> 31)) as usize
    };
    ring.run(2 * digits.len() - 2, index_of, |ring, state, from, so_far| {
        let turned = !state & VERTICAL;
        for side in if turned == 0 { [SIDES[0], SIDES[2]] } else { [SIDES[3], SIDES[1]] } {
            let (mut cell, mut cost) = (state & !VERTICAL, so_far);
            for len in 1..=10 {
                let Some((next, index)) = step(shape, cell, side) else { break };
                (cell, cost) = (next, cost + u32::from(digits[index]));
                if len >= 4 {
                    ring.relax(cell | turned, 2 * index + (turned >> 31) as usize, cost, from);
                }
            }
        }
    })
}

fn long_runs_by_pathfinding(LongRuns(grid): &LongRuns) -> Answer {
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
