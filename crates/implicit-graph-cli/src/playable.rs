//! What the command needs to know about each puzzle.

use std::collections::HashSet;
use std::fmt::{Debug, Display};

use implicit_graph::prelude::*;
use implicit_graph_puzzles::Puzzle;
use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel, Turn};
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::maze::{Maze, Tile};
use implicit_graph_puzzles::weights::{Decimal, DecimalWeights, Weights};

/// A puzzle, with the extras that only some have.
pub(crate) trait Playable: Puzzle<Weight: Debug + Display> {
    const TITLE: &str;
    const KERNEL: Option<Kernel<Self>> = None;
    /// Whether -1 may be a cost as well as the sign for no route.
    const MAY_BE_NEGATIVE: bool = false;

    /// The grid's shape, and the text of each cell. A wall reads `#`.
    fn labels(&self) -> (Shape, impl Fn(Pos) -> String);

    /// Whether a cell that does not read `#` is drawn as a wall.
    fn is_impassable(&self, _pos: Pos) -> bool {
        false
    }

    /// Where routes are asked to begin, even if none can.
    fn start_cells(&self) -> Vec<Pos> {
        vec![Pos::ORIGIN]
    }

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

    /// `--from` and `--to` overrule the grid's own marks, so the letters go where the ends are.
    fn labels(&self) -> (Shape, impl Fn(Pos) -> String) {
        let starts: HashSet<Pos> = self.start_cells().into_iter().collect();
        let tile = move |pos| match self.grid()[pos] {
            Tile::Wall => Tile::Wall,
            _ if starts.contains(&pos) => Tile::Start,
            _ if self.is_goal(&pos) => Tile::Goal,
            _ => Tile::Floor,
        };
        (self.grid().shape(), move |pos| tile(pos).to_string())
    }

    fn start_cells(&self) -> Vec<Pos> {
        // A start in a wall counts only where walls can break.
        self.clone().break_walls().starts()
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
        (self.grid().shape(), |pos| self.grid()[pos].to_string())
    }

    fn is_impassable(&self, pos: Pos) -> bool {
        self.grid()[pos] == Decimal::INFINITY
    }
}
