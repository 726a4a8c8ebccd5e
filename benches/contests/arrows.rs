//! The arrow grid.

use std::collections::VecDeque;

use implicit_graph::prelude::*;
use implicit_graph_puzzles::arrows::{Arrow, Arrows, ArrowsKernel};
use implicit_graph_puzzles::{Puzzle, generate};

use super::peers::{Explicit, Hashed, SIDES, last_cell, step, unpack};
use super::*;

pub(crate) fn random(side: u32) -> Vec<Contender> {
    contest(generate::arrows(Shape::new(side, side), SEED))
}

/// Every step toward the goal costs 1.
pub(crate) fn against(side: u32) -> Vec<Contender> {
    contest(Grid::from_fn(Shape::new(side, side), |_| Arrow(Dir::Left)))
}

/// One free route through nearly every cell.
pub(crate) fn snake(side: u32) -> Vec<Contender> {
    contest(Grid::from_fn(Shape::new(side, side), |Pos { row, col }| match row % 2 {
        0 if col + 1 < side => Arrow(Dir::Right),
        1 if col > 0 => Arrow(Dir::Left),
        _ => Arrow(Dir::Down),
    }))
}

fn contest(grid: Grid<Arrow>) -> Vec<Contender> {
    let explicit = |arrows: &Arrows| {
        Explicit::new(arrows, arrows.grid().shape().by_rows(), &[Pos::ORIGIN], |pos| {
            arrows.is_goal(pos)
        })
    };
    Contest::new(Arrows::new(grid).unwrap(), |arrows| by_hand(arrows.grid()))
        .with(GENERIC, |arrows| solve(arrows, arrows.grid().shape()))
        .with(HASHED, |arrows| solve(Hashed(arrows), arrows.grid().shape()))
        .with_prepared(KERNEL, ArrowsKernel::new, |_, kernel| Some(kernel.cost()))
        .with(KERNEL_WITH_LAYOUT, |arrows| Some(ArrowsKernel::new(arrows).cost()))
        .with(BY_HAND, |arrows| by_hand(arrows.grid()))
        .with(PATHFINDING, |arrows| by_pathfinding(arrows.grid()))
        .with_prepared(PETGRAPH, explicit, |_, graph| graph.dijkstra())
        .contenders
}

fn solve(arrows: impl ImplicitGraph<Node = Pos, Weight = u32>, shape: Shape) -> Answer {
    let goal = shape.bottom_right()?;
    Search::new(arrows).solver(Solver::ZeroOneBfs).cost([Pos::ORIGIN], |&pos| pos == goal).unwrap()
}

/// The textbook deque, on flat arrays. It skips stale entries and stops at the goal.
fn by_hand(grid: &Grid<Arrow>) -> Answer {
    let (shape, arrows) = (grid.shape(), grid.cells());
    let mut costs = vec![u32::MAX; arrows.len()];
    let mut deque = VecDeque::from([(0, 0)]);
    costs[0] = 0;
    while let Some((cell, cost)) = deque.pop_front() {
        let (row, col) = unpack(cell);
        let index = (row * shape.cols + col) as usize;
        if cost > costs[index] {
            continue;
        } else if index == arrows.len() - 1 {
            return Some(cost);
        }
        let arrow = arrows[index].0 as usize;
        for (side, offset) in SIDES.into_iter().enumerate() {
            let Some((next, next_index)) = step(shape, cell, offset) else { continue };
            let next_cost = cost + u32::from(side != arrow);
            if next_cost < costs[next_index] {
                costs[next_index] = next_cost;
                if side == arrow {
                    deque.push_front((next, next_cost));
                } else {
                    deque.push_back((next, next_cost));
                }
            }
        }
    }
    None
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
