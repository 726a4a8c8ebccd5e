//! The arrow grid.

use implicit_graph::prelude::*;
use implicit_graph_puzzles::arrows::{Arrow, Arrows, ArrowsKernel};
use implicit_graph_puzzles::generate;

use super::asking::Adapter;
use super::by_hand::{ALL, COST, ROUTE};
use super::peers::{Explicit, Hashed, SIDES, last_cell, step, unpack};
use super::*;

pub(crate) fn random(side: u32) -> Vec<Contender> {
    contest(side, generate::arrows)
}

/// Every step toward the goal costs 1.
pub(crate) fn against(side: u32) -> Vec<Contender> {
    contest(side, |shape, _| Grid::from_fn(shape, |_| Arrow(Dir::Left)))
}

/// One free route through nearly every cell.
pub(crate) fn snake(side: u32) -> Vec<Contender> {
    contest(side, |shape, _| {
        Grid::from_fn(shape, |Pos { row, col }| match row % 2 {
            0 if col + 1 < side => Arrow(Dir::Right),
            1 if col > 0 => Arrow(Dir::Left),
            _ => Arrow(Dir::Down),
        })
    })
}

#[derive(Clone)]
struct Turning(Grid<Arrow>);

impl Adapter for Turning {
    fn shape(&self) -> Shape {
        self.0.shape()
    }
}

impl ImplicitGraph for Turning {
    type Node = Pos;
    type Weight = u32;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, u32)) {
        let Arrow(arrow) = self.0[pos];
        for dir in Dir::ALL {
            if let Some(next) = self.0.step(pos, dir) {
                emit(next, u32::from(dir != arrow));
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.0.shape()
    }
}

fn contest(side: u32, make: impl Fn(Shape, u64) -> Grid<Arrow>) -> Vec<Contender> {
    let shape = Shape::new(side, side);
    let explicit = move |arrows: &Turning| {
        Explicit::new(arrows, shape.by_rows(), &[Pos::ORIGIN], |&pos| {
            Some(pos) == shape.bottom_right()
        })
    };
    let puzzle = |Turning(grid): &Turning| Arrows::new(grid.clone()).unwrap();
    Contest::on_grids(side, |shape, seed| Turning(make(shape, seed)), by_hand::<COST>)
        .with_adapter(shape)
        .with_in_bulk(shape)
        .with(HASHED, move |arrows| asking::cost(Hashed(arrows), shape))
        .with_rule(shape, |Turning(grid)| {
            grid.graph(Dir::ALL, |&Arrow(arrow), _, dir| Some(u32::from(dir != arrow)))
        })
        .with_prepared(KERNEL_WITH_LAYOUT, puzzle, |_, arrows| {
            Some(ArrowsKernel::new(arrows).cost())
        })
        .with_loops([by_hand::<COST>, by_hand::<ROUTE>, by_hand::<ALL>])
        .with(PATHFINDING, |arrows| by_pathfinding(&arrows.0))
        .with_prepared(PETGRAPH, explicit, |_, graph| graph.dijkstra())
        .contenders
}

fn by_hand<const ASKED: u8>(Turning(grid): &Turning) -> Answer {
    by_hand::arrows::<ASKED, _>(grid, |arrow| arrow.0 as u8)
}

fn by_pathfinding(grid: &Grid<Arrow>) -> Answer {
    let (shape, arrows) = (grid.shape(), grid.cells());
    let successors = |&cell: &u32| {
        let (row, col) = unpack(cell);
        let arrow = arrows[(row * shape.cols + col) as usize].0 as usize;
        (0..4).filter_map(move |side| {
            Some((step(shape, cell, SIDES[side])?.0, u32::from(side != arrow)))
        })
    };
    let goal = last_cell(shape);
    pathfinding::prelude::dijkstra(&0, successors, |&cell| cell == goal).map(|(_, cost)| cost)
}
