//! The least sum over the cells of a route from the top left to the bottom right (LeetCode 64,
//! Project Euler 81 and 83).

use implicit_graph::prelude::*;

pub use crate::decimal::{Decimal, Sum};
pub use crate::decimal_weights::DecimalWeights;
pub use crate::wall_cells::read_with_walls;
use crate::{Puzzle, PuzzleError};

/// Which ways a route may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, right, down and left.
    Four,
    /// Only right and down. That makes a DAG, so cells may be negative.
    RightDown,
}

impl Moves {
    pub(crate) fn allows(self, dir: Dir) -> bool {
        self == Self::Four || matches!(dir, Dir::Right | Dir::Down)
    }
}

/// A grid of whole numbers. A route pays for each of its cells, the first included.
///
/// ```
/// use implicit_graph_puzzles::Puzzle;
/// use implicit_graph_puzzles::weights::{Moves, Weights};
///
/// let weights = Weights::new("131\n151\n421".parse()?, Moves::RightDown)?;
/// assert_eq!(weights.cost()?, Some(7));
/// assert_eq!(weights.skip_start().cost()?, Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    grid: Grid<i64>,
    moves: Moves,
    pays_start: bool,
}

impl Weights {
    /// The puzzle on `grid`.
    ///
    /// # Errors
    /// If the grid has no cells, or has a negative one and the moves go four ways.
    pub fn new(grid: Grid<i64>, moves: Moves) -> Result<Self, PuzzleError> {
        if grid.cells().is_empty() {
            return Err(PuzzleError::NoCells);
        }
        if moves == Moves::Four
            && let Some(pos) = grid.find_where(|&value| value < 0).next()
        {
            return Err(PuzzleError::NegativeCell { pos, value: grid[pos] });
        }
        Ok(Self { grid, moves, pays_start: true })
    }

    /// Leaves the first cell out of the sum.
    #[must_use]
    pub fn skip_start(self) -> Self {
        Self { pays_start: false, ..self }
    }

    /// The numbers.
    pub fn grid(&self) -> &Grid<i64> {
        &self.grid
    }
}

impl ImplicitGraph for Weights {
    type Node = Pos;
    type Weight = i64;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, i64)) {
        for dir in Dir::ALL {
            if self.moves.allows(dir)
                && let Some(next) = self.grid.step(pos, dir)
            {
                emit(next, self.grid[next]);
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.grid.shape()
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = Pos>> {
        (self.moves == Moves::RightDown).then(|| self.grid.shape().by_rows())
    }

    fn start_cost(&self, &pos: &Pos) -> i64 {
        self.grid.get(pos).filter(|_| self.pays_start).copied().unwrap_or(0)
    }
}

impl Puzzle for Weights {
    fn start(&self) -> Option<Pos> {
        Some(Pos::ORIGIN)
    }

    #[inline]
    fn is_goal(&self, &pos: &Pos) -> bool {
        Some(pos) == self.grid.shape().bottom_right()
    }

    fn lone_ends(&self) -> Option<(Pos, Pos)> {
        self.start().zip(self.grid.shape().bottom_right())
    }

    fn graph(&self) -> impl ImplicitGraph<Node = Pos, Weight = i64> {
        let moves: &[Dir] = match self.moves {
            Moves::Four => &Dir::ALL,
            Moves::RightDown => &[Dir::Right, Dir::Down],
        };
        let graph = self.grid.graph(moves, |_, &to, _| Some(to));
        graph.with_start_cost(|&first| if self.pays_start { first } else { 0 })
    }

    fn picture(&self, route: &[Pos]) -> Picture<'_> {
        Picture::new(&self.grid).route(route.iter().copied())
    }
}
