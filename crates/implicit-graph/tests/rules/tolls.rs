//! The one rule that the hand-made cases share: entering a cell costs its value.

use std::cell::Cell;

use implicit_graph::prelude::*;

pub(crate) const WALL: u32 = u32::MAX;

pub(crate) type IsGoal<'a> = &'a dyn Fn(&Pos) -> bool;

pub(crate) struct Tolls {
    pub(crate) grid: Grid<u32>,
    moves: Vec<Offset>,
    /// How often the rule has been applied.
    pub(crate) calls: Cell<usize>,
}

impl Tolls {
    pub(crate) fn new(grid: Grid<u32>, moves: &[impl Copy + Into<Offset>]) -> Self {
        Self { grid, moves: moves.iter().map(|&by| by.into()).collect(), calls: Cell::new(0) }
    }

    pub(crate) fn even(shape: Shape, toll: u32, moves: &[impl Copy + Into<Offset>]) -> Self {
        let cells = [toll].repeat((shape.rows * shape.cols) as usize);
        Self::new(Grid::from_vec(shape, cells).unwrap(), moves)
    }

    pub(crate) fn search(&self) -> Search<impl Reversible<Node = Pos, Weight = u32>> {
        Search::new(self.grid.graph(&self.moves[..], |_, &toll, _| {
            self.calls.set(self.calls.get() + 1);
            (toll != WALL).then_some(toll)
        }))
    }
}
