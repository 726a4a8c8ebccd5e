//! Puzzles whose cells have weights. Their adapters are written here, as a user's would be.

use implicit_graph::prelude::*;
use implicit_graph_puzzles::generate;
use itertools::Itertools;

use super::asking::Adapter;
use super::by_hand::{ALL, Bordered, COST, ROUTE, Ring, SHUT, tolls};
use super::peers::{Explicit, SIDES, last_cell, step};
use super::*;

fn digits(shape: Shape, seed: u64) -> Grid<u8> {
    generate::weights(shape, seed).map(|&digit| digit as u8)
}

#[derive(Clone)]
struct Cells(Grid<u8>);

impl Adapter for Cells {
    fn shape(&self) -> Shape {
        self.0.shape()
    }
}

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
    fn by_hand<const ASKED: u8>(Cells(grid): &Cells) -> Answer {
        tolls::<ASKED, 16, _>(grid, |&digit| digit)
    }
    let (shape, goal) = (Shape::new(side, side), Pos::new(side - 1, side - 1));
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
    Contest::on_grids(side, |shape, seed| Cells(digits(shape, seed)), by_hand::<COST>)
        .with_adapter(shape)
        .with_in_bulk(shape)
        .with_rule(shape, |Cells(grid)| grid.graph(Dir::ALL, |_, &digit, _| Some(digit.into())))
        .with_loops([by_hand::<COST>, by_hand::<ROUTE>, by_hand::<ALL>])
        .with(PATHFINDING, by_pathfinding)
        .with_prepared(PETGRAPH, explicit, |_, graph| graph.dijkstra())
        .contenders
}

struct Adjacent(Grid<u8>);

impl ImplicitGraph for Adjacent {
    type Node = Pos;
    type Weight = u32;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, u32)) {
        for next in self.0.adjacent(pos) {
            emit(next, self.0[next].into());
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.0.shape()
    }
}

/// It is written out again, since a wrapper from another module would not inline so long a `neighbors`.
struct AdjacentInBulk(Grid<u8>);

impl ImplicitGraph for AdjacentInBulk {
    type Node = Pos;
    type Weight = u32;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, u32)) {
        for next in self.0.adjacent(pos) {
            emit(next, self.0[next].into());
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.0.shape().in_bulk()
    }
}

/// As [`cells`], written with `adjacent`.
pub(crate) fn adjacent_cells(side: u32) -> Vec<Contender> {
    fn by_hand<const ASKED: u8>(Adjacent(grid): &Adjacent) -> Answer {
        tolls::<ASKED, 16, _>(grid, |&digit| digit)
    }
    Contest::on_grids(side, |shape, seed| Adjacent(digits(shape, seed)), by_hand::<COST>)
        .with_in_bulk_as(Shape::new(side, side), |Adjacent(grid)| AdjacentInBulk(grid.clone()))
        .with_loops([by_hand::<COST>, by_hand::<ROUTE>, by_hand::<ALL>])
        .contenders
}

/// Patches of 12×12 cells that cost 1 to 9, with one cell in nine a wall.
pub(crate) fn terrain(side: u32) -> Vec<Contender> {
    fn by_hand<const ASKED: u8>(grid: &Grid<u8>) -> Answer {
        tolls::<ASKED, 16, _>(grid, |&toll| toll)
    }
    let make = |shape, seed: u64| {
        let (patches, rolls) = (digits(shape, seed), digits(shape, !seed));
        let is_wall = |pos| rolls[pos] == 1 && pos != Pos::ORIGIN;
        Grid::from_fn(shape, |pos| {
            if is_wall(pos) { SHUT } else { patches[Pos::new(pos.row / 12, pos.col / 12)] }
        })
    };
    Contest::on_grids(side, make, by_hand::<COST>)
        .with_rule(Shape::new(side, side), |grid| {
            grid.graph(Dir::ALL, |_, &toll, _| (toll != SHUT).then_some(toll.into()))
        })
        .with_loops([by_hand::<COST>, by_hand::<ROUTE>, by_hand::<ALL>])
        .contenders
}

fn raster_step(from: f64, to: f64, is_diagonal: bool) -> f64 {
    (from + to) * if is_diagonal { std::f64::consts::FRAC_1_SQRT_2 } else { 0.5 }
}

struct Raster(Grid<f64>);

impl ImplicitGraph for Raster {
    type Node = Pos;
    type Weight = f64;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, f64)) {
        for dir in Dir8::ALL {
            if let Some(next) = self.0.step(pos, dir) {
                emit(next, raster_step(self.0[pos], self.0[next], dir.is_diagonal()));
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.0.shape().in_bulk()
    }
}

/// Eight ways over noise, where a step costs the mean of its two cells times its length. The
/// answer is the low bits of the last cell's cost, so every sum must round alike.
pub(crate) fn raster(side: u32) -> Vec<Contender> {
    let make = |shape, seed: u64| {
        let [whole, part] = [seed, !seed].map(|seed| digits(shape, seed));
        Grid::from_fn(shape, |pos| f64::from(whole[pos]) + f64::from(part[pos]).sqrt() / 3.0)
    };
    let by_hand = |grid: &Grid<f64>| Some(by_hand::heap(grid, raster_step).to_bits() as u32);
    let by_rule = |solver| {
        move |grid: &Grid<f64>| {
            let graph = grid
                .graph(Dir8::ALL, |&from, &to, dir| Some(raster_step(from, to, dir.is_diagonal())));
            let costs = Search::new(graph).solver(solver).into_distances([Pos::ORIGIN]).unwrap();
            Some(costs[grid.shape().bottom_right()?].to_bits() as u32)
        }
    };
    Contest::on_grids(side, make, by_hand)
        .with(RULE_DISTANCES, by_rule(Solver::Auto))
        .with(RULE_DIJKSTRA, by_rule(Solver::Dijkstra))
        .with_prepared(
            IN_BULK_DISTANCES,
            |grid| Raster(grid.clone()),
            |grid, raster| {
                let costs = Search::new(raster).into_distances([Pos::ORIGIN]).unwrap();
                Some(costs[grid.shape().bottom_right()?].to_bits() as u32)
            },
        )
        .with(BY_HAND_ALL, by_hand)
        .contenders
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
    Contest::on_grids(side, |shape, seed| LongRuns(digits(shape, seed)), long_runs_by_hand)
        .with(ADAPTER, move |runs| Search::new(runs).cost(starts, is_goal).unwrap())
        .with(CLOSURE, move |LongRuns(grid)| {
            let runs = from_emit(|&(pos, is_vertical): &(Pos, bool), emit| {
                for dir in if is_vertical { [Dir::Up, Dir::Down] } else { [Dir::Left, Dir::Right] }
                {
                    let mut cost = 0;
                    for (len, next) in (1..=10).zip(grid.shape().ray(pos, dir)) {
                        cost += u32::from(grid[next]);
                        if len >= 4 {
                            emit((next, !is_vertical), cost);
                        }
                    }
                }
            });
            Search::new(runs.with_space((grid.shape(), [false, true])))
                .cost(starts, is_goal)
                .unwrap()
        })
        .with(BY_HAND, long_runs_by_hand)
        .with(PATHFINDING, long_runs_by_pathfinding)
        .with_prepared(PETGRAPH, explicit, |_, graph| graph.dijkstra())
        .contenders
}

/// A state is twice its cell, plus one if the next run is vertical.
fn long_runs_by_hand(LongRuns(grid): &LongRuns) -> Answer {
    let grid = Bordered::new(grid, 0, |&digit| digit);
    let (steps, mut ring) = (grid.steps::<4>(), Ring::<128>::new(2 * grid.cells.len()));
    ring.relax(2 * grid.first, 0);
    ring.relax(2 * grid.first + 1, 0);
    ring.run(
        |state| state / 2 == grid.last,
        |ring, state, so_far| {
            let turned = 1 - state % 2;
            for step in [steps[turned], steps[turned + 2]] {
                let (mut cell, mut cost) = (state / 2, so_far);
                for len in 0..10 {
                    cell = cell.wrapping_add(step);
                    if grid.cells[cell] == 0 {
                        break;
                    }
                    cost += u32::from(grid.cells[cell]);
                    if len >= 3 {
                        ring.relax(2 * cell + turned, cost);
                    }
                }
            }
        },
    )
}

/// The bit of a one-word state that says which way the next run goes.
const VERTICAL: u32 = 1 << 31;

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
