//! What the command needs to know about each puzzle.

use std::fmt::{Debug, Display};

use implicit_graph::prelude::*;
use implicit_graph_puzzles::Puzzle;
use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel, Turn};
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::maze::Maze;
use implicit_graph_puzzles::weights::{Decimal, DecimalWeights, Weights};

/// A puzzle, with the extras that only some have.
pub(crate) trait Playable: Puzzle<Weight: Debug + Display> {
    const TITLE: &str;
    const KERNEL: Option<Kernel<Self>> = None;
    /// Whether -1 may be a cost as well as the sign for no route.
    const MAY_BE_NEGATIVE: bool = false;

    /// The grid's shape, and the text of each cell. A wall reads `#`.
    fn labels(&self) -> (Shape, impl Fn(Pos) -> String);

    fn turns(&self, _route: &[Pos]) -> Option<Vec<Turn>> {
        None
    }
}

type Kernel<P> = fn(&P) -> Option<<P as ImplicitGraph>::Weight>;

impl Playable for Knight {
    const TITLE: &str = "Knight";
    const KERNEL: Option<Kernel<Self>> = Some(|knight| KnightKernel::new(knight).cost());

    fn labels(&self) -> (Shape, impl Fn(Pos) -> String) {
        (self.barriers().shape(), |pos| if self.barriers()[pos] { "#" } else { "." }.into())
    }
}

impl Playable for Arrows {
    const TITLE: &str = "Arrows";
    const KERNEL: Option<Kernel<Self>> = Some(|arrows| Some(ArrowsKernel::new(arrows).cost()));

    fn labels(&self) -> (Shape, impl Fn(Pos) -> String) {
        (self.grid().shape(), |pos| ["↑", "→", "↓", "←"][self.grid()[pos].0 as usize].into())
    }

    fn turns(&self, route: &[Pos]) -> Option<Vec<Turn>> {
        Some(Arrows::turns(self, route))
    }
}

impl Playable for Maze {
    const TITLE: &str = "Maze";

    fn labels(&self) -> (Shape, impl Fn(Pos) -> String) {
        (self.grid().shape(), |pos| self.grid()[pos].to_string())
    }
}

impl Playable for Weights {
    const TITLE: &str = "Weights";

    fn labels(&self) -> (Shape, impl Fn(Pos) -> String) {
        (self.grid().shape(), |pos| self.grid()[pos].to_string())
    }
}

impl Playable for DecimalWeights {
    const TITLE: &str = "Weights";
    const MAY_BE_NEGATIVE: bool = true;

    fn labels(&self) -> (Shape, impl Fn(Pos) -> String) {
        (self.grid().shape(), |pos| match self.grid()[pos] {
            Decimal::INFINITY => "#".into(),
            cell => cell.to_string(),
        })
    }
}
