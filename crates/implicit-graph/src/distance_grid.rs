//! Distances as a grid. This stands outside the layers, since searches know nothing of grids.

use core::borrow::Borrow;

use crate::grid::{Grid, Pos, Shape};
use crate::model::ImplicitGraph;
use crate::search::distance_map::DistanceMap;
use crate::search::memory::MemoryOf;

impl<G: ImplicitGraph, M: Borrow<MemoryOf<G>>> DistanceMap<G, M> {
    /// The cost of each cell of `shape`, or `None` where it is out of reach.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let maze: Grid<char> = ".#\n..".parse()?;
    /// let walk = maze.walk_on(|&cell| cell != '#');
    /// let steps = Search::new(walk).into_distances([Pos::ORIGIN])?.to_grid(maze.shape());
    /// assert_eq!(steps.cells(), [Some(0), None, Some(1), Some(2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_grid(&self, shape: Shape) -> Grid<Option<G::Weight>>
    where
        G: ImplicitGraph<Node = Pos>,
    {
        Grid::from_fn(shape, |pos| self.cost(&pos))
    }

    /// For nodes that hold more than a cell: gives each cell of `shape` the best cost of its nodes,
    /// or `None` if none was reached. On a map of longest routes, that is the greatest.
    /// Nodes whose cells lie outside the shape are left out.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let clock = unweighted(|&hour: &u32| [(hour + 1) % 12]);
    /// let map = Search::new(clock).into_distances([5])?;
    /// let by_quarter = map.to_grid_by(Shape::new(1, 4), |hour| Pos::new(0, hour / 3));
    /// assert_eq!(by_quarter.cells(), [Some(7), Some(0), Some(1), Some(4)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_grid_by(
        &self,
        shape: Shape,
        mut node_to_cell: impl FnMut(&G::Node) -> Pos,
    ) -> Grid<Option<G::Weight>> {
        let mut grid = Grid::from_fn(shape, |_| None);
        for (node, cost) in self.iter() {
            if let Some(known) = grid.get_mut(node_to_cell(node))
                && known.as_ref().is_none_or(|known| self.objective.prefers(&cost, known))
            {
                *known = Some(cost);
            }
        }
        grid
    }
}
