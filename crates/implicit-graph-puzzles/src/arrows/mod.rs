//! The arrow grid (LeetCode 1368).
//!
//! Each cell points at one of its sides, perhaps off the grid. Following a cell's arrow is free,
//! and turning it to another side costs 1. Find the least cost from the top left to the bottom right.

mod kernel;

use implicit_graph::grid::FromCell;
use implicit_graph::prelude::*;
use itertools::Itertools;

use crate::{Puzzle, PuzzleError};
pub use kernel::ArrowsKernel;

/// A cell of the grid. It reads as a [`Dir`] does, or from 1 (right), 2 (left), 3 (down) or 4 (up).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow(pub Dir);

impl FromCell for Arrow {
    const EXPECTED: &'static str = "an arrow (1 2 3 4, > < v ^, → ← ↓ ↑, or R L D U)";

    fn from_cell(text: &str) -> Option<Self> {
        let dirs = [Dir::Right, Dir::Left, Dir::Down, Dir::Up];
        let numbered = || dirs.get(usize::from_cell(text)?.checked_sub(1)?).copied();
        Dir::from_cell(text).or_else(numbered).map(Arrow)
    }
}

impl std::fmt::Display for Arrow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// An arrow that a route turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The arrow's cell.
    pub pos: Pos,
    /// Where it points in the grid.
    pub from: Dir,
    /// Where it must point.
    pub to: Dir,
}

/// The grid of arrows. Every weight is 0 or 1.
///
/// ```
/// use implicit_graph::prelude::*;
/// use implicit_graph_puzzles::Puzzle;
/// use implicit_graph_puzzles::arrows::{Arrows, Turn};
///
/// let arrows = Arrows::new("><\n^>".parse()?)?;
/// let route = arrows.route()?.ok_or("no route")?;
/// let turn = Turn { pos: Pos::new(0, 1), from: Dir::Left, to: Dir::Down };
/// assert!(route.cost() == 1 && arrows.turns(route.nodes()).len() == 1);
/// assert_eq!(arrows.turns(&[Pos::new(0, 0), Pos::new(0, 1), Pos::new(1, 1)]), [turn]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrows {
    grid: Grid<Arrow>,
}

impl Arrows {
    /// The puzzle on `grid`.
    ///
    /// # Errors
    /// If the grid has no cells.
    pub fn new(grid: Grid<Arrow>) -> Result<Self, PuzzleError> {
        if grid.cells().is_empty() { Err(PuzzleError::NoCells) } else { Ok(Self { grid }) }
    }

    /// The arrows.
    pub fn grid(&self) -> &Grid<Arrow> {
        &self.grid
    }

    /// The arrows that `route` turns, in the order in which it meets them.
    pub fn turns(&self, route: &[Pos]) -> Vec<Turn> {
        let turn = |(&pos, &next): (&Pos, &Pos)| {
            let Arrow(from) = *self.grid.get(pos)?;
            let to = Dir::ALL.into_iter().find(|&dir| self.grid.step(pos, dir) == Some(next))?;
            (from != to).then_some(Turn { pos, from, to })
        };
        route.iter().tuple_windows().filter_map(turn).collect()
    }
}

impl ImplicitGraph for Arrows {
    type Node = Pos;
    type Weight = u32;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, u32)) {
        let Arrow(arrow) = self.grid[pos];
        for dir in Dir::ALL {
            if let Some(next) = self.grid.step(pos, dir) {
                emit(next, u32::from(dir != arrow));
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.grid.shape().in_bulk()
    }
}

impl Puzzle for Arrows {
    fn goal(&self) -> Vec<Pos> {
        Vec::from_iter(self.grid.shape().bottom_right())
    }

    #[inline]
    fn is_goal(&self, &pos: &Pos) -> bool {
        Some(pos) == self.grid.shape().bottom_right()
    }

    fn picture(&self, route: &[Pos]) -> Picture<'_> {
        let turned = self.turns(route).into_iter().map(|turn| turn.pos);
        Picture::new(&self.grid).route(route.iter().copied()).mark(turned)
    }
}
