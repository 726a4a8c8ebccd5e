//! A cheapest route, found with the help of an estimate.

use core::ops::ControlFlow;

use super::Search;
use super::query::Query;
use crate::engine::astar::Verdict;
use crate::engine::{branch_and_bound, ida_star};
use crate::model::graph::{Answer, EndingOf, ImplicitGraph, MaybeRoute};
use crate::model::job::Task;
use crate::model::sealed::Internal;
use crate::model::solver::Algorithm;
use crate::run::limit::CostLimit;
use crate::run::meter::Stats;
use crate::run::{Objective, Run};
use crate::store::labels::Keep;
use crate::store::{Store, if_dense};

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// A cheapest route, by A*.
    ///
    /// `estimate` must never be above the true cost from a node to its nearest goal. It need not
    /// be consistent. A negative estimate counts as zero, and `+∞` rules a node out. No weight may
    /// be negative.
    ///
    /// Takes O(m log m) for the m edges that the estimate cannot rule out, if it is consistent.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost), and [`BadEstimate`](crate::SearchError::BadEstimate) for NaN. An
    /// estimate that is too high gives a wrong answer and no error; `implicit-graph-check` finds it.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let plane = from_fn(|&(x, y): &(i32, i32)| {
    ///     [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|next| (next, 1))
    /// });
    /// let left = |&(x, y): &(i32, i32)| x.abs_diff(30) + y.abs_diff(40);
    /// let route = Search::new(plane).astar([(0, 0)], |&at| at == (30, 40), left)?;
    /// assert_eq!(route.map(|route| route.cost()), Some(70));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn astar(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
        estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<MaybeRoute<G>, G> {
        self.astar_observed(starts, is_goal, estimate, |_, _| {})
    }

    /// As [`astar`](Self::astar), and shows `on_settle` each node with its cost as it is taken
    /// from the queue. A node that is reached again more cheaply is shown again.
    ///
    /// # Errors
    /// As for [`astar`](Self::astar).
    pub fn astar_observed(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        estimate: impl FnMut(&G::Node) -> G::Weight,
        mut on_settle: impl FnMut(&G::Node, &G::Weight),
    ) -> Answer<MaybeRoute<G>, G> {
        let mut query = self.begin(starts)?;
        let judge = |node: &G::Node, cost: &G::Weight| {
            on_settle(node, cost);
            Verdict::goal_if(is_goal(node))
        };
        let terms = (Task::Route, query.limit().0);
        let ending = run(&mut query, terms, judge, estimate)?;
        query.route(ending, Objective::Shortest)
    }

    /// The cost of the route that [`astar`](Self::astar) finds, without the record of parents.
    ///
    /// # Errors
    /// As for [`astar`](Self::astar).
    pub fn astar_cost(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<Option<G::Weight>, G> {
        let mut query = self.begin(starts)?;
        let terms = (Task::Cost, query.limit().0);
        let ending = run(&mut query, terms, |node, _| Verdict::goal_if(is_goal(node)), estimate)?;
        Ok(query.goal(ending)?.map(|(_, cost)| cost))
    }

    /// A cheapest route, by IDA*, in memory that grows only with the length of the route.
    ///
    /// The preconditions and errors are those of [`astar`](Self::astar).
    ///
    /// It remembers no node off the current route, so it visits nodes many times, and
    /// [`max_nodes`](Self::max_nodes) counts every visit. On a finite graph with no route it ends,
    /// but only after trying each loop-free route, which takes exponential time.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let line = from_fn(|&n: &i32| [(n - 1, 1), (n + 3, 1)]);
    /// let route = Search::new(line).idastar([0], |&n| n == 8, |&n| (8 - n) / 3)?;
    /// assert_eq!(route.map(|route| route.cost()), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn idastar(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
        estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<MaybeRoute<G>, G> {
        let mut query = self.begin(starts)?;
        query.meter.stats.algorithm = Some(Algorithm::IdaStar);
        ida_star::run(query.graph, &mut query.parts().2, is_goal, estimate)
    }

    /// A dearest route from any start to any goal, by branch and bound: the best score. It costs
    /// what [`longest_route`](Self::longest_route) gives, but only nodes that might lie on it are
    /// looked at. A route may pass one goal on its way to a better one.
    ///
    /// `bound` must never be below what can still be gained from a node on to any goal, which at a
    /// goal is at least zero. It need not be consistent, and the tighter it is, the faster the search.
    ///
    /// Weights may be negative. The graph may have cycles that gain nothing, and may be endless if
    /// only finitely many nodes have a cost plus bound that reaches the best total. Takes O(m log m)
    /// for the m edges that the bound cannot rule out, if it is consistent.
    ///
    /// # Errors
    /// As for `longest_route`, and [`BadEstimate`](crate::SearchError::BadEstimate) for a bound of
    /// NaN. A cycle that gains is a [`Cycle`](crate::SearchError::Cycle) error once the search goes
    /// round it. A bound that is too low gives a wrong answer and no error; `implicit-graph-check`
    /// finds it.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// // Jobs of two days earn 3 and jobs of three earn 5, so no day earns more than 2.
    /// let days = from_fn(|&left: &u32| {
    ///     [(2, 3), (3, 5)].into_iter().filter_map(move |(takes, earns)| Some((left.checked_sub(takes)?, earns)))
    /// });
    /// let best = Search::new(days).astar_longest([7], |_| true, |&left| 2 * left)?;
    /// assert_eq!(best.map(|route| route.cost()), Some(11));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn astar_longest(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
        bound: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<MaybeRoute<G>, G> {
        let mut query = self.begin(starts)?;
        query.meter.stats.algorithm = Some(Algorithm::AStar);
        query.open(Keep::default())?;
        let graph = query.graph.innermost(Internal);
        let (_, store, mut run) = query.parts();
        let route = match store {
            Store::Dense(dense) => if_dense(&graph.space(), || {
                branch_and_bound::run(graph, dense, &mut run, is_goal, bound)
            }),
            Store::Interned(labels) => {
                branch_and_bound::run(graph, labels, &mut run, is_goal, bound)
            }
        };
        query.count_discovered();
        route?.map(|route| query.limit().check(&route.cost).map(|()| route)).transpose()
    }
}

/// Runs A*, which goes no further than nodes whose cost plus estimate is within `limit`.
pub(super) fn run<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    (task, limit): (Task, Option<&G::Weight>),
    mut judge: impl FnMut(&G::Node, &G::Weight) -> Verdict,
    mut estimate: impl FnMut(&G::Node) -> G::Weight,
) -> Answer<EndingOf<G>, G> {
    query.meter.stats.algorithm = Some(Algorithm::AStar);
    query.open(Keep::for_task(task))?;
    let graph = query.graph.innermost(Internal);
    let (engines, store, run) = query.parts();
    let (run, judge, estimate) =
        (&mut Run { limit: CostLimit(limit), ..run }, &mut judge, &mut estimate);
    let ending = match store {
        Store::Dense(dense) => if_dense(&graph.space(), || {
            engines.dense_astar.get_or_insert_default().run(graph, dense, run, judge, estimate)
        }),
        Store::Interned(labels) => {
            engines.interned_astar.get_or_insert_default().run(graph, labels, run, judge, estimate)
        }
    };
    query.count_discovered();
    ending
}
