//! Questions whose goals are known beforehand, so that no predicate has to see the nodes.

use alloc::vec;
use alloc::vec::Vec;

use super::{One, Points, Query, Search, Seeker};
use crate::model::{Answer, Goals, ImplicitGraph, MaybeRoute, SearchError, Task, WeightOf};
use crate::run::{Fallible, Objective, Progress};
use crate::store::is_inside;

type Row<G> = Vec<Option<WeightOf<G>>>;

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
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
        self.ask(|query| {
            query.begin([start])?;
            check_inside(query, &goal)?;
            let ending = query.solve(Task::Cost, &mut One(&goal))?;
            query.cost(ending)
        })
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
        self.ask(|query| {
            query.begin([start])?;
            check_inside(query, &goal)?;
            let ending = query.solve(Task::Route, &mut One(&goal))?;
            query.route(ending, Objective::Shortest)
        })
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
        self.ask(|query| {
            query.check_costs_can_be_ranked()?;
            points.iter().try_for_each(|point| check_inside(query, point))?;
            let (graph, limit) = (query.graph, query.limit);
            let targets = &Points::new(points, &graph.space());
            let row_from = |from: &G::Node| {
                query.set_starts([from.clone()])?;
                let mut found = Several { graph, points, targets, row: Vec::new(), missing: 0 };
                found.rewind();
                query.solve(Task::Cost, &mut found)?;
                let tree = &query.memory.tree;
                if tree.in_bulk.is_none() && found.missing > 0 {
                    query.check_no_node_lost()?;
                }
                let cost = |point| match tree.in_bulk {
                    Some(_) => tree.cost(graph, point).filter(|cost| limit.allows(cost)).cloned(),
                    None => found.row[targets.place_of(&graph.space(), point)?].clone(),
                };
                Ok(points.iter().map(cost).collect())
            };
            points.iter().map(row_from).collect()
        })
    }
}

fn check_inside<G: ImplicitGraph>(query: &Query<'_, G>, goal: &G::Node) -> Fallible<(), G> {
    let outside = || SearchError::OutsideSpace { node: goal.clone() }.into();
    is_inside(&query.graph.space(), goal).then_some(()).ok_or_else(outside)
}

/// A goal that writes down the cost of each point, and is met by the last of them.
struct Several<'a, G: ImplicitGraph> {
    graph: &'a G,
    points: &'a [G::Node],
    targets: &'a Points<G::Node>,
    row: Row<G>,
    missing: usize,
}

impl<G: ImplicitGraph> Seeker<G::Node, G::Weight> for Several<'_, G> {
    #[inline]
    fn meets(&mut self, node: &G::Node, cost: &G::Weight) -> bool {
        let Some(place) = self.targets.place_of(&self.graph.space(), node) else { return false };
        self.row[place] = Some(cost.clone());
        self.missing -= 1;
        self.missing == 0
    }

    fn goals(&mut self) -> Option<Goals<'_, G::Node>> {
        (self.points.len() > 1).then_some(Goals::Known(self.points))
    }

    fn rewind(&mut self) -> bool {
        (self.row, self.missing) = (vec![None; self.points.len()], self.targets.len());
        false
    }
}
