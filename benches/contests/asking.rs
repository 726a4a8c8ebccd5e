//! Our side of a contest on a grid: one question, from the top left to the bottom right.

use implicit_graph::prelude::*;

use super::Answer;

pub(super) trait OnGrid: ImplicitGraph<Node = Pos, Weight = u32> {}

impl<G: ImplicitGraph<Node = Pos, Weight = u32>> OnGrid for G {}

pub(super) fn cost(graph: impl OnGrid, shape: Shape) -> Answer {
    let goal = shape.bottom_right()?;
    Search::new(graph).cost([Pos::ORIGIN], |&pos| pos == goal).unwrap()
}

pub(super) fn route(graph: impl OnGrid, shape: Shape) -> Answer {
    let goal = shape.bottom_right()?;
    Search::new(graph).route([Pos::ORIGIN], |&pos| pos == goal).unwrap().map(|route| route.cost())
}

pub(super) fn distances(graph: impl OnGrid, shape: Shape) -> Answer {
    Search::new(graph).distances([Pos::ORIGIN]).unwrap().cost(&shape.bottom_right()?)
}
