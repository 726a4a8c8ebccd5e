//! Questions whose goals are known beforehand, so that no predicate has to see the nodes.

use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::slice;

use super::Search;
use super::choice::own::{own_route, try_to_find, try_to_reach};
use super::choice::{resolve, solve};
use super::points::Points;
use super::query::Query;
use crate::model::allocation::{try_fill, try_push};
use crate::model::error::SearchError;
use crate::model::graph::{Answer, EndingOf, ImplicitGraph, MaybeRoute, WeightOf};
use crate::model::halt::Lift;
use crate::model::job::Task;
use crate::model::own::{Finished, Sight};
use crate::model::space::Space;
use crate::run::Objective;
use crate::run::meter::Stats;
use crate::store::labels::{Keep, is_inside};

type Row<G> = Vec<Option<WeightOf<G>>>;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// The least cost from `start` to `goal`, or `None` if there is no route.
    ///
    /// It is [`cost`](Self::cost) for one start and one goal, with the preconditions and the
    /// complexity of the [`Solver`](crate::Solver). On a [grid's graph](crate::grid::Grid::graph) it
    /// is often several times as fast, since the cells need not be shown to a predicate in order.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost). A goal outside the space is an error, as a start is.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let tolls: Grid<u32> = "131\n151\n421".parse()?;
    /// let roads = tolls.graph(Dir::ALL, |_, &to, _| Some(to));
    /// assert_eq!(Search::new(&roads).cost_between(Pos::ORIGIN, Pos::new(2, 2))?, Some(6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cost_between(&mut self, start: G::Node, goal: G::Node) -> Answer<Option<G::Weight>, G> {
        let mut query = self.begin([start])?;
        let ending = match search(&mut query, Task::Cost, &goal)? {
            Ok(finished) => finished.ending,
            Err(ending) => ending,
        };
        Ok(query.goal(ending)?.map(|(_, cost)| cost))
    }

    /// A cheapest route from `start` to `goal`, or `None` if there is none.
    ///
    /// # Errors
    /// As for [`cost_between`](Self::cost_between).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let route = Search::new(unweighted(|&n: &u32| [n + 1, n * 2])).route_between(3, 8)?;
    /// assert_eq!(route.ok_or("no route")?.nodes(), [3, 4, 8]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route_between(&mut self, start: G::Node, goal: G::Node) -> Answer<MaybeRoute<G>, G> {
        let mut query = self.begin([start])?;
        match search(&mut query, Task::Route, &goal)? {
            Ok(finished) => own_route::<true, _>(&mut query, finished),
            Err(ending) => query.route(ending, Objective::Shortest),
        }
    }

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
    /// use implicit_graph::prelude::*;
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
        // The graph's own engines report no progress, so none may be due in all the rows together.
        let most_work = space.node_count().and_then(|count| count.checked_mul(points.len()));
        let may_use_own = most_work.is_some_and(|work| !query.meter.may_interrupt(work));

        let mut table = Vec::new();
        for from in points {
            let mut row = Vec::new();
            try_fill(&mut row, points.len(), None).lift()?;
            query.set_starts([from.clone()])?;
            if !(may_use_own && fill_by_own_engine(&mut query, (points, &targets), &mut row)) {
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

/// How the graph's own engine ended, or else how a general one did.
type Outcome<G> = Result<Finished<<G as ImplicitGraph>::Node, WeightOf<G>>, EndingOf<G>>;

fn search<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    task: Task,
    goal: &G::Node,
) -> Answer<Outcome<G>, G> {
    if !is_inside(&query.graph.space(), goal) {
        return Err(SearchError::OutsideSpace { node: goal.clone() });
    }
    let mut is_goal = |node: &G::Node, _: &G::Weight| node == goal;
    let finished = try_to_reach(query, task, slice::from_ref(goal), is_goal);
    match finished.or_else(|| try_to_find(query, (task, Sight::Only(goal)), is_goal).ok()) {
        Some(finished) => Ok(Ok(finished)),
        None => {
            let solver = resolve(query.graph, query.options.solver);
            solve(query, solver, Keep::for_task(task), &mut is_goal).map(Err)
        }
    }
}

/// Returns false, and leaves the row empty, if the graph has no engine for this search.
fn fill_by_own_engine<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    (points, targets): (&[G::Node], &Points<'_, G::Node>),
    row: &mut Row<G>,
) -> bool {
    let graph = query.graph;
    let is_done = try_to_reach(query, Task::Cost, points, recorder(graph, targets, row)).is_some()
        || try_to_find(query, (Task::Cost, Sight::All), recorder(graph, targets, row)).is_ok();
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
