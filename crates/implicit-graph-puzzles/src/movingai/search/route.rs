//! A route on a map, as the cells at which it turns.

use implicit_graph::Weight;
use implicit_graph::prelude::*;

use crate::movingai::moves::shifted;

/// A shortest route, lent by the [`Searcher`](super::Searcher) that found it until its next query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapRoute<'a> {
    waypoints: &'a [Pos],
    cost: Octile,
}

impl<'a> MapRoute<'a> {
    /// The exact length.
    pub fn cost(&self) -> Octile {
        self.cost
    }

    /// The start, each cell at which the route turns, and the goal. From one to the next it repeats
    /// one of the eight moves. If the start is the goal, there is one waypoint.
    pub fn waypoints(&self) -> &'a [Pos] {
        self.waypoints
    }

    /// Every cell from the start to the goal, both included.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + Clone + use<'a> {
        let leg = |ends: &[Pos]| {
            let (from, to) = (ends[0], ends[1]);
            (1..=from.chebyshev(to)).map(move |steps| shifted(from, heading(from, to), steps))
        };
        self.waypoints.iter().copied().take(1).chain(self.waypoints.windows(2).flat_map(leg))
    }

    /// Follows a route back from its goal through its jump `points`, and keeps it in `waypoints`.
    pub(super) fn trace(
        waypoints: &'a mut Vec<Pos>,
        goal: Pos,
        points: impl Iterator<Item = Pos>,
    ) -> Self {
        let (mut to, mut cost) = (goal, Octile::zero());
        waypoints.clear();
        waypoints.push(goal);
        for from in points {
            // A jump takes its diagonal steps first. The other order might cut a corner.
            let diagonal_steps = from.row.abs_diff(to.row).min(from.col.abs_diff(to.col));
            for next in [shifted(from, heading(from, to), diagonal_steps), from] {
                match waypoints[..] {
                    [.., last] if last == next => {}
                    [.., a, ref mut b] if heading(a, *b) == heading(*b, next) => *b = next,
                    _ => waypoints.push(next),
                }
            }
            cost = cost.checked_sum(&from.octile(to)).expect("no shortest route repeats a cell");
            to = from;
        }
        waypoints.reverse();
        Self { waypoints, cost }
    }
}

fn heading(from: Pos, to: Pos) -> Offset {
    Offset::new(to.row.cmp(&from.row) as i32, to.col.cmp(&from.col) as i32)
}
