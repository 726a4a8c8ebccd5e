//! What the command needs to know about each puzzle.

use std::fmt::{Debug, Display};
use std::path::Path;

use image::RgbaImage;
use implicit_graph::prelude::*;
use implicit_graph_puzzles::Puzzle;
use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel, Turn};
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::maze::{Maze, Tile};
use implicit_graph_puzzles::weights::{Decimal, Number, Weights};

use crate::args::InputArgs;
use crate::failure::Failure;

/// What is to be done with a puzzle: solving it, or comparing the solvers.
pub(crate) trait Task {
    fn run<P: Playable>(&self, puzzle: &P, setting: Setting) -> Result<(), Failure>;
}

/// Where a puzzle came from, and its rules in words.
pub(crate) struct Setting<'a> {
    /// `None` stands for standard input.
    pub(crate) file: Option<&'a Path>,
    pub(crate) image: Option<RgbaImage>,
    pub(crate) rules: &'a str,
}

impl<'a> Setting<'a> {
    pub(crate) fn new(input: &'a InputArgs, rules: &'a str) -> Self {
        Self { file: input.file(), image: None, rules }
    }
}

/// A puzzle, with the extras that only some have.
pub(crate) trait Playable: Puzzle<Weight: Debug + Display> {
    const TITLE: &str;
    const KERNEL: Option<Kernel<Self>> = None;
    /// Whether -1 may be a cost as well as the sign for no route.
    const MAY_BE_NEGATIVE: bool = false;

    /// The grid's shape, and the text of each cell.
    fn labels(&self) -> (Shape, impl Fn(Pos) -> String);

    fn is_wall(&self, _pos: Pos) -> bool {
        false
    }

    fn negative_cell(&self) -> Option<Pos> {
        None
    }

    /// The route to show, of those that tie with `route`.
    fn neatest(&self, route: Vec<Pos>) -> Result<Vec<Pos>, Failure> {
        Ok(route)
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

    fn is_wall(&self, pos: Pos) -> bool {
        self.barriers()[pos]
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
        let start = self.start();
        let tile = move |pos| match self.grid()[pos] {
            Tile::Wall => Tile::Wall,
            _ if start.binary_search(&pos).is_ok() => Tile::Start,
            _ if self.is_goal(&pos) => Tile::Goal,
            _ => Tile::Floor,
        };
        (self.grid().shape(), move |pos| tile(pos).to_string())
    }

    fn is_wall(&self, pos: Pos) -> bool {
        self.grid()[pos] == Tile::Wall
    }

    fn neatest(&self, route: Vec<Pos>) -> Result<Vec<Pos>, Failure> {
        let has_diagonal = route.windows(2).any(|step| step[0].manhattan(step[1]) > 1);
        Ok(if has_diagonal { self.straightest_route()?.unwrap_or(route) } else { route })
    }
}

impl<N: Number> Playable for Weights<N> {
    const TITLE: &'static str = "Weights";
    const MAY_BE_NEGATIVE: bool = true;

    fn labels(&self) -> (Shape, impl Fn(Pos) -> String) {
        (self.grid().shape(), |pos| self.grid()[pos].to_string())
    }

    fn is_wall(&self, pos: Pos) -> bool {
        self.grid()[pos].into() == Decimal::INFINITY
    }

    fn negative_cell(&self) -> Option<Pos> {
        Weights::negative_cell(self)
    }
}
