//! A table of costs between points of interest.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Search;
use super::choice::own::try_to_find;
use super::choice::{resolve, solve};
use super::points::Points;
use super::query::Query;
use crate::model::allocation::{try_fill, try_push};
use crate::model::graph::{Answer, ImplicitGraph};
use crate::model::halt::Lift;
use crate::model::job::Task;
use crate::model::space::Space;
use crate::run::meter::Stats;
use crate::store::labels::Keep;

type Row<G> = Vec<Option<<G as ImplicitGraph>::Weight>>;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// The least cost from each of `points` to each other: `table[i][j]` is what
    /// [`cost`](Self::cost) gives from `points[i]` to `points[j]`. It is `None` where there is no
    /// route, or none within [`max_cost`](Self::max_cost).
    ///
    /// It runs the [`Solver`](crate::Solver) once from each point, and stops when all points have
    /// their costs. [`max_nodes`](Self::max_nodes) limits each of those searches.
    ///
    /// # Errors
    /// As for [`distances`](Self::distances).
    ///
    /// ```
    /// use implicit_graph::{prelude::*, unweighted};
    ///
    /// let one_way = unweighted(|&n: &u8| (n < 9).then_some(n + 1));
    /// let table = Search::new(one_way).costs_between(&[2, 7])?;
    /// assert_eq!(table, [[Some(0), Some(5)], [None, Some(0)]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn costs_between(&mut self, points: &[G::Node]) -> Answer<Vec<Row<G>>, G> {
        let mut query = self.begin([])?;
        let graph = query.graph;
        let space = graph.space();
        let targets = Points::new(points, &space);
        // The graph's own engine reports no progress, so none may be due in all the rows together.
        let most_work = space.node_count().and_then(|count| count.checked_mul(points.len()));
        let may_use_own = most_work.is_some_and(|work| !query.meter.may_interrupt(work));

        let mut table = Vec::new();
        for from in points {
            let mut row = Vec::new();
            try_fill(&mut row, points.len(), None).lift()?;
            query.set_starts([from.clone()])?;
            if !(may_use_own && fill_by_own_engine(&mut query, &targets, &mut row)) {
                fill_by_solver(&mut query, &targets, &mut row)?;
            }
            for (place, point) in points.iter().enumerate() {
                row[place] = targets.place_of(&space, point).and_then(|first| row[first].clone());
            }
            try_push(&mut table, row).lift()?;
        }
        Ok(table)
    }
}

/// Returns false, and leaves the row empty, if the graph has no engine for this search.
fn fill_by_own_engine<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    targets: &Points<'_, G::Node>,
    row: &mut Row<G>,
) -> bool {
    let is_done =
        try_to_find(query, (Task::Cost, false), recorder(query.graph, targets, row)).is_ok();
    if !is_done {
        row.fill(None);
    }
    is_done
}

fn fill_by_solver<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    targets: &Points<'_, G::Node>,
    row: &mut Row<G>,
) -> Answer<(), G> {
    let solver = resolve(query.graph, query.options.solver);
    solve(query, solver, Keep::for_task(Task::Cost), &mut recorder(query.graph, targets, row))?;
    if row.iter().flatten().count() < targets.len() { query.check_no_node_lost() } else { Ok(()) }
}

/// A goal that writes down the cost of each point, and is met by the last of them.
fn recorder<G: ImplicitGraph>(
    graph: &G,
    targets: &Points<'_, G::Node>,
    row: &mut Row<G>,
) -> impl FnMut(&G::Node, &G::Weight) -> bool {
    let (space, mut missing) = (graph.space(), targets.len());
    move |node, cost| {
        let Some(place) = targets.place_of(&space, node) else { return false };
        missing -= usize::from(row[place].replace(cost.clone()).is_none());
        missing == 0
    }
}
