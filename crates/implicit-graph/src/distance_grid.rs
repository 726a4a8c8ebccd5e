//! Distances as a grid. This stands outside the layers, since searches know nothing of grids.

use crate::grid::{Grid, Pos, Shape};
use crate::model::graph::ImplicitGraph;
use crate::search::distance_map::DistanceMap;

impl<G: ImplicitGraph<Node = Pos>> DistanceMap<G> {
    /// The cost of each cell of `shape`, or `None` where it is out of reach.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let maze: Grid<char> = ".#\n..".parse()?;
    /// let walk = maze.walk(|_, &to| to != '#');
    /// let steps = Search::new(walk).into_distances([Pos::ORIGIN])?.to_grid(maze.shape());
    /// assert_eq!(steps.cells(), [Some(0), None, Some(1), Some(2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_grid(&self, shape: Shape) -> Grid<Option<G::Weight>> {
        Grid::from_fn(shape, |pos| self.cost(&pos))
    }
}
