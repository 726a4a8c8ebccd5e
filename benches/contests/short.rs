//! Queries that end after a few cells of a large grid, where setting up is most of the work.

use std::cell::Cell;

use implicit_graph::prelude::*;

use super::*;

const SIDE: u32 = 3000;
const MIDDLE: Pos = Pos::new(SIDE / 2, SIDE / 2);

pub(crate) const REUSED: &str = "rule, reused";
pub(crate) const GENERAL: &str = "general";
pub(crate) const GENERAL_REUSED: &str = "general, reused";

pub(crate) fn walled_in() -> Vec<Contender> {
    contest(|pos| pos.manhattan(MIDDLE) == 1, None)
}

pub(crate) fn ten_steps() -> Vec<Contender> {
    contest(|_| false, Some(10))
}

fn contest(is_wall: fn(Pos) -> bool, expected: Answer) -> Vec<Contender> {
    let ask = |solver, is_reused: bool| {
        let kept = Cell::new(None);
        move |walls: &Grid<bool>| {
            let mut search = Search::new(walls.walk(|_, &wall| !wall)).solver(solver);
            if let Some(memory) = kept.take() {
                search = search.with_memory(memory);
            }
            let goal = black_box(Pos::new(MIDDLE.row + 5, MIDDLE.col + 5));
            let cost = search.cost([MIDDLE], |&pos| pos == goal).unwrap();
            kept.set(is_reused.then(|| search.into_memory()));
            cost
        }
    };
    Contest::new(Grid::from_fn(Shape::new(SIDE, SIDE), is_wall), |_| expected)
        .with(RULE, ask(Solver::Auto, false))
        .with(REUSED, ask(Solver::Auto, true))
        .with(GENERAL, ask(Solver::ZeroOneBfs, false))
        .with(GENERAL_REUSED, ask(Solver::ZeroOneBfs, true))
        .contenders
}
