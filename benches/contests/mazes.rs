//! Grids of walls: walking round them, and paying 1 to go through each.

use implicit_graph::prelude::*;
use implicit_graph_puzzles::generate;
use implicit_graph_puzzles::maze::Tile;
use itertools::Itertools;

use super::asking::Adapter;
use super::by_hand::{ALL, COST, ROUTE, bfs};
use super::peers::{SIDES, last_cell, step};
use super::*;

#[derive(Clone)]
struct Walk(Grid<bool>);

impl Adapter for Walk {
    fn shape(&self) -> Shape {
        self.0.shape()
    }
}

impl ImplicitGraph for Walk {
    type Node = Pos;
    type Weight = u32;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, u32)) {
        for dir in Dir::ALL {
            if let Some(next) = self.0.step(pos, dir)
                && !self.0[next]
            {
                emit(next, 1);
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.0.shape()
    }
}

#[derive(Clone)]
struct BreakWalls(Grid<bool>);

impl Adapter for BreakWalls {
    fn shape(&self) -> Shape {
        self.0.shape()
    }
}

impl ImplicitGraph for BreakWalls {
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

/// One cell in four is a wall.
pub(super) fn scattered_walls(shape: Shape, seed: u64) -> Grid<bool> {
    generate::maze(shape, seed).map(|&tile| tile == Tile::Wall)
}

pub(crate) fn one_wall_in_four(side: u32) -> Vec<Contender> {
    walking(side, scattered_walls)
}

pub(crate) fn no_walls(side: u32) -> Vec<Contender> {
    walking(side, |shape, _| Grid::from_fn(shape, |_| false))
}

pub(crate) fn corridors(side: u32) -> Vec<Contender> {
    walking(side | 1, dug)
}

/// The same corridors, with one in nine of the walls between them taken out.
pub(crate) fn corridors_with_loops(side: u32) -> Vec<Contender> {
    walking(side | 1, |shape, seed| {
        let (walls, rolls) = (dug(shape, seed), generate::weights(shape, !seed));
        Grid::from_fn(shape, |pos| walls[pos] && ((pos.row + pos.col) % 2 == 0 || rolls[pos] != 1))
    })
}

/// A perfect maze, dug by a random walk that backs out of dead ends. The sides must be odd.
pub(super) fn dug(shape: Shape, seed: u64) -> Grid<bool> {
    let (mut walls, mut trail) =
        (Grid::from_fn(shape, |pos| pos != Pos::ORIGIN), vec![Pos::ORIGIN]);
    let rolls = generate::weights(shape, seed);
    let mut rolls = rolls.cells().iter().cycle();
    while let Some(&pos) = trail.last() {
        let ways = Dir::ALL.iter().filter_map(|&dir| shape.ray(pos, dir).next_tuple());
        let ways = ways.filter(|&(_, room)| walls[room]).collect_vec();
        if let Some(choice) = (*rolls.next().unwrap() as usize).checked_rem(ways.len()) {
            let (door, room) = ways[choice];
            (walls[door], walls[room]) = (false, false);
            trail.push(room);
        } else {
            trail.pop();
        }
    }
    walls
}

/// One corridor that winds through every other row.
pub(crate) fn one_corridor(side: u32) -> Vec<Contender> {
    let is_wall = |Pos { row, col }| {
        row % 2 == 1 && row + 1 < side && col != if row % 4 == 1 { side - 1 } else { 0 }
    };
    walking(side, |shape, _| Grid::from_fn(shape, is_wall))
}

fn walking(side: u32, make: impl Fn(Shape, u64) -> Grid<bool>) -> Vec<Contender> {
    fn by_hand<const ASKED: u8>(Walk(walls): &Walk) -> Answer {
        bfs::<ASKED, 4>(walls)
    }
    let shape = Shape::new(side, side);
    let by_pathfinding = move |Walk(walls): &Walk| {
        let successors = |&cell: &u32| {
            let steps = SIDES.iter().filter_map(move |&side| step(shape, cell, side));
            steps.filter(|&(_, index)| !walls.cells()[index]).map(|(next, _)| next)
        };
        let goal = last_cell(shape);
        pathfinding::prelude::bfs(&0, successors, |&cell| cell == goal)
            .map(|route| route.len() as u32 - 1)
    };
    Contest::on_grids(side, |shape, seed| Walk(make(shape, seed)), by_hand::<COST>)
        .with_adapter(shape)
        .with_in_bulk(shape)
        .with_rule(shape, |Walk(walls)| walls.walk_on(|&is_wall| !is_wall))
        .with_loops([by_hand::<COST>, by_hand::<ROUTE>, by_hand::<ALL>])
        .with(PATHFINDING, by_pathfinding)
        .contenders
}

/// The maze with one wall in four, with diagonal steps too.
pub(crate) fn eight_ways(side: u32) -> Vec<Contender> {
    Contest::on_grids(side, scattered_walls, bfs::<COST, 8>)
        .with_rule(Shape::new(side, side), |walls| {
            walls.graph(Dir8::ALL, |_, &is_wall, _| (!is_wall).then_some(1))
        })
        .with_loops([bfs::<COST, 8>, bfs::<ROUTE, 8>, bfs::<ALL, 8>])
        .contenders
}

/// Half of the cells cost 1 to enter, and the rest are free.
pub(crate) fn zero_or_one(side: u32) -> Vec<Contender> {
    fn by_hand<const ASKED: u8>(BreakWalls(walls): &BreakWalls) -> Answer {
        by_hand::tolls::<ASKED, 2, _>(walls, |&is_wall| is_wall.into())
    }
    let make = |shape, seed| {
        BreakWalls(
            generate::arrows(shape, seed).map(|arrow| matches!(arrow.0, Dir::Up | Dir::Down)),
        )
    };
    let shape = Shape::new(side, side);
    Contest::on_grids(side, make, by_hand::<COST>)
        .with_adapter(shape)
        .with_in_bulk(shape)
        .with_rule(shape, |BreakWalls(walls)| {
            walls.graph(Dir::ALL, |_, &is_wall, _| Some(is_wall.into()))
        })
        .with_loops([by_hand::<COST>, by_hand::<ROUTE>, by_hand::<ALL>])
        .contenders
}
