//! The least sum over the cells of a route from the top left to the bottom right (LeetCode 64,
//! Project Euler 81 and 83).

use std::fmt::{Debug, Display};

use implicit_graph::Weight;
use implicit_graph::prelude::*;

pub use crate::decimal::{Decimal, Sum};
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

/// A type of cell for [`Weights`]: `i64`, which is the faster, or [`Decimal`].
pub trait Number: Copy + Display + Into<Decimal> {
    /// The type of a route's cost.
    type Sum: Weight + Debug + Display;

    /// The cost of entering the cell, if it can be entered.
    fn to_sum(self) -> Option<Self::Sum>;
}

impl Number for i64 {
    type Sum = Self;

    #[inline]
    fn to_sum(self) -> Option<Self> {
        Some(self)
    }
}

/// A grid of numbers. A route pays for each of its cells, the first included, and the sum is exact.
///
/// ```
/// use implicit_graph_puzzles::Puzzle;
/// use implicit_graph_puzzles::weights::{Decimal, Moves, Weights};
///
/// let whole = Weights::<i64>::new("131\n151\n421".parse()?, Moves::RightDown)?;
/// assert_eq!((whole.cost()?, whole.skip_start().cost()?), (Some(7), Some(6)));
/// let decimals = Weights::<Decimal>::new("0.1 inf\n0.2 0.4".parse()?, Moves::Four)?;
/// assert_eq!(decimals.cost()?.ok_or("no route")?.to_string(), "0.7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights<N = i64> {
    grid: Grid<N>,
    moves: &'static [Dir],
    start: Pos,
    goal: Pos,
    pays_start: bool,
}

impl<N: Number> Weights<N> {
    /// The puzzle on `grid`, from its top left to its bottom right. A cell that is `inf` cannot be
    /// entered, so if the first is, there is no route unless it is [skipped](Self::skip_start).
    ///
    /// # Errors
    /// If the grid has no cells, or has a negative one and the moves go four ways.
    pub fn new(grid: Grid<N>, moves: Moves) -> Result<Self, PuzzleError> {
        let goal = grid.shape().bottom_right().ok_or(PuzzleError::NoCells)?;
        let is_refused = |&cell: &N| moves == Moves::Four && cell.into().is_negative();
        if let Some(pos) = grid.find_where(is_refused).next() {
            return Err(PuzzleError::NegativeCell { pos, value: grid[pos].into() });
        }
        let moves: &[Dir] = if moves == Moves::Four { &Dir::ALL } else { &ONWARD };
        Ok(Self { grid, moves, start: Pos::ORIGIN, goal, pays_start: true })
    }

    /// Moves the ends that are given.
    ///
    /// # Errors
    /// If one is off the grid.
    pub fn between(self, start: Option<Pos>, goal: Option<Pos>) -> Result<Self, PuzzleError> {
        let shape = self.grid.shape();
        let (start, goal) = (start.unwrap_or(self.start), goal.unwrap_or(self.goal));
        match [start, goal].into_iter().find(|&pos| !shape.contains(pos)) {
            Some(pos) => Err(PuzzleError::OutsideGrid { pos, shape }),
            None => Ok(Self { start, goal, ..self }),
        }
    }

    /// Leaves the first cell out of the sum.
    #[must_use]
    pub fn skip_start(self) -> Self {
        Self { pays_start: false, ..self }
    }

    /// The numbers.
    pub fn grid(&self) -> &Grid<N> {
        &self.grid
    }

    /// What a route pays for starting on `cell`, or `None` if it cannot.
    fn to_start_on(&self, cell: N) -> Option<N::Sum> {
        if self.pays_start { cell.to_sum() } else { Some(Weight::zero()) }
    }

    /// What a step costs, or `None` if it enters `inf`, or leaves one that it would have paid for.
    #[inline]
    fn weight(&self, from: N, to: N) -> Option<N::Sum> {
        if from.into() == Decimal::INFINITY && self.pays_start { None } else { to.to_sum() }
    }
}

const ONWARD: [Dir; 2] = [Dir::Right, Dir::Down];

impl<N: Number> ImplicitGraph for Weights<N> {
    type Node = Pos;
    type Weight = N::Sum;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, N::Sum)) {
        for next in self.moves.iter().filter_map(|&dir| self.grid.step(pos, dir)) {
            if let Some(weight) = self.weight(self.grid[pos], self.grid[next]) {
                emit(next, weight);
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.grid.shape()
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = Pos>> {
        (self.moves == ONWARD).then(|| self.grid.shape().by_rows())
    }

    fn start_cost(&self, &pos: &Pos) -> N::Sum {
        self.grid.get(pos).and_then(|&cell| self.to_start_on(cell)).unwrap_or_else(Weight::zero)
    }
}

impl<N: Number> Puzzle for Weights<N> {
    fn start(&self) -> Vec<Pos> {
        vec![self.start]
    }

    fn goal(&self) -> Vec<Pos> {
        vec![self.goal]
    }

    #[inline]
    fn is_goal(&self, &pos: &Pos) -> bool {
        pos == self.goal && self.to_start_on(self.grid[self.start]).is_some()
    }

    fn graph(&self) -> impl ImplicitGraph<Node = Pos, Weight = N::Sum> {
        let graph = self.grid.graph(self.moves, |&from, &to, _| self.weight(from, to));
        graph.with_start_cost(|&first| self.to_start_on(first).unwrap_or_else(Weight::zero))
    }

    fn picture(&self, route: &[Pos]) -> Picture<'_> {
        let label = |pos| match self.grid[pos].into() {
            Decimal::INFINITY => "#".into(),
            cell => cell.to_string(),
        };
        Picture::from_fn(self.grid.shape(), label).route(route.iter().copied())
    }
}
