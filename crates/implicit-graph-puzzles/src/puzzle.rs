//! What the grid puzzles have in common.

use implicit_graph::prelude::*;

use crate::weights::Decimal;

type Answer<T, W> = Result<Option<T>, SearchError<Pos, W>>;

/// A graph on a grid's cells that knows its start and its goal, and can draw a route.
///
/// For another solver, a limit or another question, give its [`graph`](Self::graph) to a [`Search`].
pub trait Puzzle: ImplicitGraph<Node = Pos> {
    /// Where routes begin, or `None` if none can. Of several starts, this is the first.
    fn start(&self) -> Option<Pos>;

    /// Every cell where a route may begin.
    fn starts(&self) -> Vec<Pos> {
        self.start().into_iter().collect()
    }

    /// Whether routes end at `pos`.
    fn is_goal(&self, pos: &Pos) -> bool;

    /// The start and the goal, if the puzzle knows that it has just one of each. It can then be
    /// solved by [`Search::cost_between`], which is often faster.
    fn lone_ends(&self) -> Option<(Pos, Pos)> {
        None
    }

    /// The grid, with `route` drawn over it.
    fn picture(&self, route: &[Pos]) -> Picture<'_>;

    /// The same nodes and edges, as a [grid with a rule](Grid::graph) if the puzzle has one. That
    /// form can run on the grid engines, and the puzzle itself cannot.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    /// use implicit_graph_puzzles::{Puzzle, maze::Maze};
    ///
    /// let maze = Maze::new("S#.\n..E".parse()?, None, None)?;
    /// assert_eq!(Search::new(maze.graph()).distances(maze.starts())?.len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn graph(&self) -> impl ImplicitGraph<Node = Pos, Weight = Self::Weight> {
        self
    }

    /// The least cost, or `None` if there is no route.
    ///
    /// # Errors
    /// As for [`Search::cost`].
    fn cost(&self) -> Answer<Self::Weight, Self::Weight> {
        let mut search = Search::new(self.graph());
        match self.lone_ends() {
            Some((start, goal)) => search.cost_between(start, goal),
            None => search.cost(self.starts(), |pos| self.is_goal(pos)),
        }
    }

    /// A cheapest route, or `None` if there is none.
    ///
    /// # Errors
    /// As for [`Search::route`].
    fn route(&self) -> Answer<Route<Pos, Self::Weight>, Self::Weight> {
        let mut search = Search::new(self.graph());
        match self.lone_ends() {
            Some((start, goal)) => search.route_between(start, goal),
            None => search.route(self.starts(), |pos| self.is_goal(pos)),
        }
    }
}

/// Why a grid is not a puzzle of the kind asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The grid has no cells.
    #[error("the grid has no cells")]
    NoCells,
    /// A start or a goal is off the grid.
    #[error("{pos} is outside the {shape} grid; rows and columns count from 0")]
    OutsideGrid {
        /// The position.
        pos: Pos,
        /// The size of the grid.
        shape: Shape,
    },
    /// A maze marks two starts, or two goals.
    /// [`Maze::with_several_ends`](crate::maze::Maze::with_several_ends) allows that.
    #[error("the maze marks both {first} and {second} as its {end}; keep one mark")]
    SecondMark {
        /// `"start"` or `"goal"`.
        end: &'static str,
        /// The first mark.
        first: Pos,
        /// The second.
        second: Pos,
    },
    /// A maze marks one of its ends and not the other.
    #[error("the maze marks one end, but not its {end}; mark both or neither")]
    MissingMark {
        /// `"start"` or `"goal"`.
        end: &'static str,
    },
    /// A cell is negative, and four-way moves could go back and forth over it for ever.
    #[error("the cell at {pos} is {value}; only moves right and down allow a negative cell")]
    NegativeCell {
        /// The cell.
        pos: Pos,
        /// Its value.
        value: i64,
    },
    /// As [`NegativeCell`](Self::NegativeCell), in a grid of decimals.
    #[error("the cell at {pos} is {value}; only moves right and down allow a negative cell")]
    NegativeDecimal {
        /// The cell.
        pos: Pos,
        /// Its value.
        value: Decimal,
    },
    /// A cell is too large to be added exactly to the one with the most decimal places.
    #[error("the cell at {pos} is too large to add exactly to one with {places} decimal places")]
    TooManyDigits {
        /// The large cell.
        pos: Pos,
        /// The most places that a cell has.
        places: u8,
    },
}
