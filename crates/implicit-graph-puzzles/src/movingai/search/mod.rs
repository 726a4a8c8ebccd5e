//! The searcher, and its questions.

mod jump_points;
mod open_list;
mod route;

use std::{fmt, iter};

use implicit_graph::prelude::*;

use super::preparation::Preparation;
use super::{Map, Terrain};
use jump_points::JumpPoints;
use open_list::OpenList;
pub use route::MapRoute;

pub(super) type Answer<T> = Result<Option<T>, SearchError<Pos, Octile>>;

/// Finds exact shortest routes on a [`Map`], by jump point search.
///
/// Keep one for each thread. It holds no map, so it serves any number of them and they may be
/// edited between queries. It reserves eight bytes for each cell of the largest, and allocates only
/// when a query needs more memory than any before it.
///
/// A query queues only cells beside the corners of walls. On a map that is not
/// [prepared](Map::prepare) it also scans the open space between them, 57 cells at a time.
///
/// ```
/// use implicit_graph::prelude::*;
/// use implicit_graph_puzzles::movingai::{Map, Searcher};
///
/// let map = Map::from_grid(&"...\n#..".parse::<Grid<char>>()?, |&cell| cell != '#')?;
/// let mut searcher = Searcher::new();
/// let route = searcher.route(&map, Pos::ORIGIN, Pos::new(1, 2))?.ok_or("no route")?;
/// assert_eq!(route.cost().to_string(), "1 + 1√2");
/// assert_eq!(route.waypoints(), [Pos::ORIGIN, Pos::new(0, 1), Pos::new(1, 2)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Searcher {
    max_nodes: Option<usize>,
    /// The complement of each cell's least cost so far. Fresh memory is zero, and so means that no
    /// cell is reached without being written.
    marks: Vec<u64>,
    open: OpenList,
    waypoints: Vec<Pos>,
}

impl Searcher {
    /// A searcher with no limit, which has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up once a query has discovered more than `limit` nodes. The nodes are the start, the
    /// goal and the jump points.
    #[must_use]
    pub fn max_nodes(self, limit: usize) -> Self {
        Self { max_nodes: Some(limit), ..self }
    }

    /// The length of a shortest route, or `None` if there is no route. A blocked cell has no route,
    /// even to itself.
    ///
    /// # Errors
    /// [`OutsideSpace`](SearchError::OutsideSpace) if an end is off the map, and
    /// [`NodeLimit`](SearchError::NodeLimit) at the [limit](Self::max_nodes).
    pub fn cost(&mut self, map: &Map, start: Pos, goal: Pos) -> Answer<Octile> {
        Ok(self.route(map, start, goal)?.map(|route| route.cost()))
    }

    /// A shortest route, or `None` if there is none.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost).
    pub fn route(&mut self, map: &Map, start: Pos, goal: Pos) -> Answer<MapRoute<'_>> {
        self.route_with(map, map.preparation.as_ref(), [start, goal])
    }

    /// `tables` were made from `map` as it is now.
    pub(super) fn route_with(
        &mut self,
        map: &Map,
        tables: Option<&Preparation>,
        [start, goal]: [Pos; 2],
    ) -> Answer<MapRoute<'_>> {
        // Undoing the last query takes time that does not depend on the size of the map.
        self.open.entries.drain(..).for_each(|entry| self.marks[entry.cell as usize] = 0);
        let terrain = |node| map.terrain(node).ok_or(SearchError::OutsideSpace { node });
        let ends = (terrain(start)?, terrain(goal)?);
        let parts = |tables: &Preparation| tables.parts(map.cell(start), map.cell(goal));
        if ends.0 != ends.1 || ends.0 == Terrain::Blocked || tables.is_some_and(parts) {
            return Ok(None);
        }
        if self.marks.len() < map.moves.cells().len() {
            self.marks = vec![0; map.moves.cells().len()];
        }
        // The search is compiled for each case, which makes scans a tenth faster.
        let found = match tables {
            Some(tables) => JumpPoints::run(self, map, Some(tables), [start, goal]),
            None => JumpPoints::run(self, map, None, [start, goal]),
        };
        let Some(last) = found? else { return Ok(None) };
        let entry = |id: u32| self.open.entries.get(id as usize);
        let points = iter::successors(entry(last), |child| entry(child.parent));
        Ok(Some(MapRoute::trace(&mut self.waypoints, goal, points.map(|point| point.pos))))
    }

    /// How many times the last query queued a point, which is a measure of its time.
    pub(super) fn work(&self) -> usize {
        self.open.entries.len()
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("max_nodes", &self.max_nodes).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_point_is_queued_again_only_at_a_lower_cost() {
        // Among pillars in rows, many routes tie.
        let is_open = Grid::from_fn(Shape::new(31, 31), |pos| pos.row % 3 != 1 || pos.col % 3 != 1);
        let (map, mut searcher) =
            (Map::from_grid(&is_open, |&open| open).unwrap(), Searcher::new());
        assert!(searcher.cost(&map, Pos::ORIGIN, Pos::new(30, 30)).unwrap().is_some());
        assert!(searcher.work() > 20);
        let queued = searcher.open.entries.iter().map(|entry| (entry.cell, entry.cost)).sorted();
        assert_eq!(queued.dedup().count(), searcher.work());
    }
}
