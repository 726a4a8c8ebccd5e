//! What the grid puzzles have in common.

use implicit_graph::prelude::*;

use crate::weights::Decimal;

type Answer<T, W> = Result<Option<T>, SearchError<Pos, W>>;

/// A graph on a grid's cells that knows its start and its goal, and can draw a route.
///
/// For another solver, a limit or another question, give its [`graph`](Self::graph) to a [`Search`].
pub trait Puzzle: ImplicitGraph<Node = Pos> {
    /// The cells where a route may begin. Only a board with no cells has none.
    fn start(&self) -> Vec<Pos> {
        vec![Pos::ORIGIN]
    }

    /// The cells where a route may end, even those that are walls.
    fn goal(&self) -> Vec<Pos>;

    /// Whether a route that has reached `pos` is complete.
    fn is_goal(&self, pos: &Pos) -> bool;

    /// The grid, with `route` drawn over it.
    fn picture(&self, route: &[Pos]) -> Picture<'_>;

    /// The same nodes and edges in their fastest form: a [rule](Grid::graph), or the puzzle itself.
    fn graph(&self) -> impl ImplicitGraph<Node = Pos, Weight = Self::Weight> {
        self
    }

    /// The least cost, or `None` if there is no route. It fails as [`Search::cost`] does.
    fn cost(&self) -> Answer<Self::Weight, Self::Weight> {
        self.cost_with(&mut Search::new(self.graph()))
    }

    /// A cheapest route, or `None` if there is none. It fails as [`Search::route`] does.
    fn route(&self) -> Answer<Route<Pos, Self::Weight>, Self::Weight> {
        self.route_with(&mut Search::new(self.graph()))
    }

    /// As [`cost`](Self::cost), by your own search of the puzzle's graph.
    fn cost_with(
        &self,
        search: &mut Search<impl ImplicitGraph<Node = Pos, Weight = Self::Weight>>,
    ) -> Answer<Self::Weight, Self::Weight> {
        match (&self.start()[..], &self.goal()[..]) {
            ([], _) => Ok(None),
            (&[start], &[goal]) if self.is_goal(&goal) => search.cost_between(start, goal),
            (starts, _) => search.cost(starts.iter().copied(), |pos| self.is_goal(pos)),
        }
    }

    /// As [`route`](Self::route), by your own search of the puzzle's graph.
    fn route_with(
        &self,
        search: &mut Search<impl ImplicitGraph<Node = Pos, Weight = Self::Weight>>,
    ) -> Answer<Route<Pos, Self::Weight>, Self::Weight> {
        match (&self.start()[..], &self.goal()[..]) {
            ([], _) => Ok(None),
            (&[start], &[goal]) if self.is_goal(&goal) => search.route_between(start, goal),
            (starts, _) => search.route(starts.iter().copied(), |pos| self.is_goal(pos)),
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
    /// A maze has a wall in the corner where an end would be, and nothing shows where the end is.
    #[error("the corner at {corner} is a wall, and no marks or pair of openings show the ends")]
    NoEnds {
        /// The corner.
        corner: Pos,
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
        value: Decimal,
    },
}
