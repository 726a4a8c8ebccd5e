//! The searcher: its questions, and the choice between scans and tables.

mod guide;
mod jump_points;
mod open_list;
mod route;

use std::{fmt, iter};

use implicit_graph::Weight;
use implicit_graph::prelude::*;

use super::preparation::Preparation;
use super::{Map, Terrain};
use guide::{Guide, Place, Scans, Tables};
use jump_points::{JumpPoints, Outcome, Scratch};
use open_list::Order;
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
#[derive(Clone)]
pub struct Searcher {
    max_nodes: usize,
    /// A query that queues its points more often than this, on average, starts again in exact order.
    entries_per_node: usize,
    scratch: Scratch,
    waypoints: Vec<Pos>,
}

impl Searcher {
    /// A searcher with no limit, which has allocated nothing yet.
    pub fn new() -> Self {
        let (scratch, waypoints) = Default::default();
        Self { max_nodes: usize::MAX, entries_per_node: 8, scratch, waypoints }
    }

    /// Gives up once a query has discovered more than `limit` nodes. The nodes are the start, the
    /// goal and the jump points.
    #[must_use]
    pub fn max_nodes(self, limit: usize) -> Self {
        Self { max_nodes: limit, ..self }
    }

    /// The length of a shortest route, or `None` if there is no route. A blocked cell has no route,
    /// even to itself.
    ///
    /// # Errors
    /// [`OutsideSpace`](SearchError::OutsideSpace) if an end is off the map, and
    /// [`NodeLimit`](SearchError::NodeLimit) at the [limit](Self::max_nodes).
    pub fn cost(&mut self, map: &Map, start: Pos, goal: Pos) -> Answer<Octile> {
        self.cost_with(map, map.preparation.as_ref(), start, goal)
    }

    /// A shortest route, or `None` if there is none.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost).
    pub fn route(&mut self, map: &Map, start: Pos, goal: Pos) -> Answer<MapRoute<'_>> {
        let last = self.search(map, map.preparation.as_ref(), start, goal)?;
        Ok(last.map(|last| {
            self.waypoints.clear();
            self.waypoints.push(goal);
            for (to, from) in jumps_back(&self.scratch, last, goal) {
                route::extend_back(&mut self.waypoints, to, from);
            }
            self.waypoints.reverse();
            MapRoute { waypoints: &self.waypoints, cost: length(&self.scratch, last, goal) }
        }))
    }

    /// `preparation` was made from `map` as it is now.
    pub(super) fn cost_with(
        &mut self,
        map: &Map,
        preparation: Option<&Preparation>,
        start: Pos,
        goal: Pos,
    ) -> Answer<Octile> {
        let last = self.search(map, preparation, start, goal)?;
        Ok(last.map(|last| length(&self.scratch, last, goal)))
    }

    /// How many times the last query queued a point, which is a measure of its time.
    pub(super) fn work(&self) -> usize {
        self.scratch.open.entries.len()
    }

    /// The entry from which the goal is reached.
    fn search(
        &mut self,
        map: &Map,
        preparation: Option<&Preparation>,
        start: Pos,
        goal: Pos,
    ) -> Answer<u32> {
        self.scratch.clear();
        let terrain = |node| map.terrain(node).ok_or(SearchError::OutsideSpace { node });
        let ends = (terrain(start)?, terrain(goal)?);
        if ends.0 != ends.1 || ends.0 == Terrain::Blocked {
            return Ok(None);
        }
        let [from, to] = [start, goal].map(|pos| Place::new(pos, map.shape()));
        match preparation {
            None => self.search_by(map, &Scans::new(map, goal), from, goal),
            Some(tables) if start == goal || tables.joins(from.cell as usize, to.cell as usize) => {
                self.search_by(map, &Tables::new(map, tables, to), from, goal)
            }
            Some(_) => Ok(None),
        }
    }

    fn search_by(&mut self, map: &Map, guide: &impl Guide, start: Place, goal: Pos) -> Answer<u32> {
        let (mut order, mut entries_per_node) = (Order::Rough, self.entries_per_node);
        loop {
            let search = JumpPoints::new(map, guide, &mut self.scratch, start, goal, order);
            match search.run(self.max_nodes, entries_per_node) {
                Outcome::Found(last) => return Ok(Some(last)),
                Outcome::NoRoute => return Ok(None),
                Outcome::PastLimit(limit) => return Err(SearchError::NodeLimit { limit }),
                Outcome::Thrashing => (order, entries_per_node) = (Order::Exact, usize::MAX),
            }
            self.scratch.clear();
        }
    }
}

/// The two ends of each jump, from the goal back to the start.
fn jumps_back(scratch: &Scratch, last: u32, goal: Pos) -> impl Iterator<Item = (Pos, Pos)> {
    let entry = |id: u32| scratch.open.entries.get(id as usize);
    iter::successors(entry(last), move |child| entry(child.parent))
        .scan(goal, |to, from| Some((std::mem::replace(to, from.pos), from.pos)))
}

fn length(scratch: &Scratch, last: u32, goal: Pos) -> Octile {
    jumps_back(scratch, last, goal)
        .try_fold(Octile::zero(), |sum, (to, from)| sum.checked_sum(&from.octile(to)))
        .expect("a shortest route has fewer steps than the map has cells")
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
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
    use crate::generate;

    /// No known map makes rough order thrash, so the guard is set to trip at once.
    #[test]
    fn a_query_that_starts_again_in_exact_order_agrees_with_a_star() {
        let digits = generate::weights(Shape::new(30, 30), 1);
        let mut map = Map::from_grid(&digits, |&digit| digit > 2).unwrap();
        let open: Vec<_> = digits.find_where(|&digit| digit > 2).collect();
        let mut searcher = Searcher { entries_per_node: 0, ..Searcher::new() };
        for _ in ["plain", "prepared"] {
            for (&start, &goal) in open.iter().zip(open.iter().rev()).step_by(3) {
                let expected = Search::new(&map).astar_cost(
                    [start],
                    |&pos| pos == goal,
                    |pos| pos.octile(goal),
                );
                assert_eq!(searcher.cost(&map, start, goal), expected);
                assert!(searcher.work() == 0 || searcher.scratch.open.order == Order::Exact);
            }
            map.prepare();
        }
    }

    #[test]
    fn a_point_is_queued_again_only_at_a_lower_cost() {
        // Among pillars in rows, many routes tie.
        let is_open = Grid::from_fn(Shape::new(31, 31), |pos| pos.row % 3 != 1 || pos.col % 3 != 1);
        let (map, mut searcher) =
            (Map::from_grid(&is_open, |&open| open).unwrap(), Searcher::new());
        assert!(searcher.cost(&map, Pos::ORIGIN, Pos::new(30, 30)).unwrap().is_some());
        let open = &searcher.scratch.open;
        assert!(open.order == Order::Rough && open.entries.len() > 20);
        let queued = open.entries.iter().map(|entry| (entry.cell, entry.cost)).sorted();
        assert_eq!(queued.dedup().count(), open.entries.len());
    }
}
