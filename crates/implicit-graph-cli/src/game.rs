//! A puzzle, with what the command needs in order to show it.

use std::fmt::{Debug, Display};

use image::RgbaImage;
use implicit_graph::prelude::*;
use implicit_graph_puzzles::arrows::{Arrows, Turn};
use implicit_graph_puzzles::{Puzzle, maze::Maze};

use crate::Result;
use crate::args::InputArgs;

/// What is to be done with a puzzle: solving it, or comparing the solvers.
pub(crate) trait Task {
    fn run(&self, game: Game<impl Puzzle<Weight: Debug + Display>>, input: &InputArgs) -> Result;
}

pub(crate) struct Game<'a, P: Puzzle> {
    pub(crate) puzzle: &'a P,
    pub(crate) title: &'a str,
    pub(crate) rules: &'a str,
    pub(crate) shape: Shape,
    pub(crate) label: &'a dyn Fn(Pos) -> String,
    pub(crate) is_wall: &'a dyn Fn(Pos) -> bool,
    pub(crate) extras: Extras<'a, P::Weight>,
}

/// What only one kind of puzzle has.
pub(crate) enum Extras<'a, W> {
    Knight { kernel: Kernel<'a, W> },
    Arrows { kernel: Kernel<'a, W>, arrows: &'a Arrows },
    Maze { maze: &'a Maze, image: Option<RgbaImage> },
    Weights,
}

type Kernel<'a, W> = &'a dyn Fn() -> Option<W>;

impl<'a, P: Puzzle> Game<'a, P> {
    pub(crate) fn kernel(&self) -> Option<Kernel<'a, P::Weight>> {
        match self.extras {
            Extras::Knight { kernel } | Extras::Arrows { kernel, .. } => Some(kernel),
            _ => None,
        }
    }

    pub(crate) fn turns(&self, route: &[Pos]) -> Option<Vec<Turn>> {
        let Extras::Arrows { arrows, .. } = self.extras else { return None };
        Some(arrows.turns(route))
    }
}
