//! The weights puzzle on decimals, and on cells that cannot be entered.

use implicit_graph::prelude::*;

use crate::weights::{Decimal, Moves, Sum};
use crate::{Puzzle, PuzzleError};

/// As [`Weights`](crate::weights::Weights), for cells that are decimals or `inf`. Sums are exact.
///
/// ```
/// use implicit_graph_puzzles::Puzzle;
/// use implicit_graph_puzzles::weights::{DecimalWeights, Moves};
///
/// let weights = DecimalWeights::new("0.1 inf\n0.2 0.4".parse()?, Moves::Four)?;
/// assert_eq!(weights.cost()?.ok_or("no route")?.to_string(), "0.7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecimalWeights {
    grid: Grid<Decimal>,
    moves: Moves,
    pays_start: bool,
    /// Every weight has this many places, so that a sum overflows only if it is large.
    places: u8,
}

impl DecimalWeights {
    /// The puzzle on `grid`. If its first cell is `inf` it has no route, unless that cell is skipped.
    ///
    /// # Errors
    /// If the grid has no cells, has a negative one and the moves go four ways, or has cells so
    /// far apart in size that their sum needs more than 38 digits.
    pub fn new(grid: Grid<Decimal>, moves: Moves) -> Result<Self, PuzzleError> {
        if grid.cells().is_empty() {
            return Err(PuzzleError::NoCells);
        }
        if moves == Moves::Four
            && let Some(pos) = grid.find_where(|cell| cell.is_negative()).next()
        {
            return Err(PuzzleError::NegativeDecimal { pos, value: grid[pos] });
        }
        let places = grid.cells().iter().filter_map(|cell| cell.places()).max().unwrap_or(0);
        let is_too_long = |cell: &Decimal| cell.places().is_some() && cell.to_sum(places).is_none();
        if let Some(pos) = grid.find_where(is_too_long).next() {
            return Err(PuzzleError::TooManyDigits { pos, places });
        }
        Ok(Self { grid, moves, pays_start: true, places })
    }

    /// Leaves the first cell out of the sum.
    #[must_use]
    pub fn skip_start(self) -> Self {
        Self { pays_start: false, ..self }
    }

    /// The numbers.
    pub fn grid(&self) -> &Grid<Decimal> {
        &self.grid
    }
}

impl ImplicitGraph for DecimalWeights {
    type Node = Pos;
    type Weight = Sum;

    #[inline]
    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, Sum)) {
        for dir in Dir::ALL {
            if self.moves.allows(dir)
                && let Some(next) = self.grid.step(pos, dir)
                && let Some(weight) = self.grid[next].to_sum(self.places)
            {
                emit(next, weight);
            }
        }
    }

    #[inline]
    fn space(&self) -> impl Space<Pos> {
        self.grid.shape()
    }

    #[inline]
    fn topological_order(&self) -> Option<impl Iterator<Item = Pos>> {
        (self.moves == Moves::RightDown).then(|| self.grid.shape().by_rows())
    }

    fn start_cost(&self, &pos: &Pos) -> Sum {
        let cell = self.grid.get(pos).filter(|_| self.pays_start);
        cell.and_then(|cell| cell.to_sum(self.places)).unwrap_or_else(implicit_graph::Weight::zero)
    }
}

impl Puzzle for DecimalWeights {
    fn start(&self) -> Option<Pos> {
        Some(Pos::ORIGIN).filter(|&pos| !self.pays_start || self.grid[pos] != Decimal::INFINITY)
    }

    #[inline]
    fn is_goal(&self, &pos: &Pos) -> bool {
        Some(pos) == self.grid.shape().bottom_right()
    }

    fn picture(&self, route: &[Pos]) -> Picture<'_> {
        let label = |pos| match self.grid[pos] {
            Decimal::INFINITY => "#".into(),
            cell => cell.to_string(),
        };
        Picture::from_fn(self.grid.shape(), label).route(route.iter().copied())
    }
}
