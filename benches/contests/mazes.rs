//! Grids of walls: walking round them, and paying 1 to go through each.

use implicit_graph::prelude::*;
use implicit_graph_puzzles::generate;
use implicit_graph_puzzles::maze::Tile;
use itertools::Itertools;

use super::peers::{EIGHT_WAYS, SIDES, last_cell, step};
use super::*;

struct Walk(Grid<bool>);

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

struct BreakWalls(Grid<bool>);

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

/// The first seeded maze with one wall in four that has a route.
fn scattered_walls(side: u32) -> Grid<bool> {
    let walls = |seed| generate::maze(Shape::new(side, side), seed).map(|&tile| tile == Tile::Wall);
    (SEED..).map(walls).find(|walls| walk_by_hand::<false>(walls).is_some()).unwrap()
}

pub(crate) fn one_wall_in_four(side: u32) -> Vec<Contender> {
    walking(scattered_walls(side))
}

pub(crate) fn no_walls(side: u32) -> Vec<Contender> {
    walking(Grid::from_fn(Shape::new(side, side), |_| false))
}

/// A perfect maze, dug by a random walk that backs out of dead ends.
pub(crate) fn corridors(side: u32) -> Vec<Contender> {
    let shape = Shape::new(side | 1, side | 1);
    let (mut walls, mut trail) =
        (Grid::from_fn(shape, |pos| pos != Pos::ORIGIN), vec![Pos::ORIGIN]);
    let rolls = generate::weights(shape, SEED);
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
    walking(walls)
}

/// One corridor that winds through every other row.
pub(crate) fn one_corridor(side: u32) -> Vec<Contender> {
    let is_wall = |Pos { row, col }| {
        row % 2 == 1 && row + 1 < side && col != if row % 4 == 1 { side - 1 } else { 0 }
    };
    walking(Grid::from_fn(Shape::new(side, side), is_wall))
}

fn walk_by_hand<const ROUTE: bool>(walls: &Grid<bool>) -> Answer {
    let cells = walls.cells();
    by_hand::bfs::<ROUTE, 4>(walls.shape(), SIDES, |index| !cells[index])
}

fn walking(walls: Grid<bool>) -> Vec<Contender> {
    let shape = walls.shape();
    let by_pathfinding = move |Walk(walls): &Walk| {
        let successors = |&cell: &u32| {
            let steps = SIDES.iter().filter_map(move |&side| step(shape, cell, side));
            steps.filter(|&(_, index)| !walls.cells()[index]).map(|(next, _)| next)
        };
        let goal = last_cell(shape);
        pathfinding::prelude::bfs(&0, successors, |&cell| cell == goal)
            .map(|route| route.len() as u32 - 1)
    };
    Contest::new(Walk(walls), |Walk(walls)| walk_by_hand::<false>(walls))
        .with(ADAPTER, move |maze| asking::cost(maze, shape))
        .with(ADAPTER_ROUTE, move |maze| asking::route(maze, shape))
        .with(ADAPTER_DISTANCES, move |maze| asking::distances(maze, shape))
        .with(RULE, move |Walk(walls)| asking::cost(walls.walk(|_, &wall| !wall), shape))
        .with(RULE_ROUTE, move |Walk(walls)| asking::route(walls.walk(|_, &wall| !wall), shape))
        .with(RULE_DISTANCES, move |Walk(walls)| {
            asking::distances(walls.walk(|_, &wall| !wall), shape)
        })
        .with(BY_HAND, |Walk(walls)| walk_by_hand::<false>(walls))
        .with(BY_HAND_ROUTE, |Walk(walls)| walk_by_hand::<true>(walls))
        .with(PATHFINDING, by_pathfinding)
        .contenders
}

/// The maze with one wall in four, with diagonal steps too.
pub(crate) fn eight_ways(side: u32) -> Vec<Contender> {
    fn by_hand<const ROUTE: bool>(walls: &Grid<bool>) -> Answer {
        let cells = walls.cells();
        by_hand::bfs::<ROUTE, 8>(walls.shape(), EIGHT_WAYS, |index| !cells[index])
    }
    let rule = |_: &bool, &wall: &bool, _: Dir8| (!wall).then_some(1);
    Contest::new(scattered_walls(side), by_hand::<false>)
        .with(RULE, move |walls| asking::cost(walls.graph(Dir8::ALL, rule), walls.shape()))
        .with(RULE_ROUTE, move |walls| asking::route(walls.graph(Dir8::ALL, rule), walls.shape()))
        .with(BY_HAND, by_hand::<false>)
        .with(BY_HAND_ROUTE, by_hand::<true>)
        .contenders
}

/// Half of the cells cost 1 to enter, and the rest are free.
pub(crate) fn zero_or_one(side: u32) -> Vec<Contender> {
    fn by_hand<const ROUTE: bool>(BreakWalls(walls): &BreakWalls) -> Answer {
        let cells = walls.cells();
        by_hand::deque::<ROUTE, 4>(walls.shape(), SIDES, |_, _, to| cells[to])
    }
    let shape = Shape::new(side, side);
    let walls = generate::arrows(shape, SEED).map(|arrow| matches!(arrow.0, Dir::Up | Dir::Down));
    let rule = |_: &bool, &wall: &bool, _: Dir| Some(u32::from(wall));
    Contest::new(BreakWalls(walls), by_hand::<false>)
        .with(ADAPTER, move |cells| asking::cost(cells, shape))
        .with(ADAPTER_ROUTE, move |cells| asking::route(cells, shape))
        .with(ADAPTER_DISTANCES, move |cells| asking::distances(cells, shape))
        .with(RULE, move |cells| asking::cost(cells.0.graph(Dir::ALL, rule), shape))
        .with(RULE_ROUTE, move |cells| asking::route(cells.0.graph(Dir::ALL, rule), shape))
        .with(RULE_DISTANCES, move |cells| asking::distances(cells.0.graph(Dir::ALL, rule), shape))
        .with(BY_HAND, by_hand::<false>)
        .with(BY_HAND_ROUTE, by_hand::<true>)
        .contenders
}
