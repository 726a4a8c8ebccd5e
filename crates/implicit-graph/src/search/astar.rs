//! A cheapest route, found with the help of an estimate.

use super::{Query, Search};
use crate::engine::astar::Verdict;
use crate::engine::ida_star;
use crate::model::{
    Algorithm, Answer, Ending, EndingOf, ImplicitGraph, Internal, MaybeRoute, Route, Task, Weight,
};
use crate::run::{Fallible, Objective, Progress};
use crate::store::{Store, if_dense};

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// A cheapest route, by A*.
    ///
    /// `estimate` must never be above the true cost from a node to its nearest goal. It need not
    /// be consistent. A negative estimate counts as zero, and `+∞` rules a node out. No weight may
    /// be negative.
    ///
    /// Takes O(m log m) for the m edges that the estimate cannot rule out, if it is consistent.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost), and [`BadEstimate`](crate::SearchError::BadEstimate) for NaN.
    /// [`EstimateTooHigh`](crate::SearchError::EstimateTooHigh) if an estimate is above what the rest of
    /// the route costs; see [`allow_overestimates`](Self::allow_overestimates).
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
        mut estimate: impl FnMut(&G::Node) -> G::Weight,
        mut on_settle: impl FnMut(&G::Node, &G::Weight),
    ) -> Answer<MaybeRoute<G>, G> {
        self.ask(|query| {
            query.begin(starts)?;
            let mut judge = |node: &G::Node, cost: &G::Weight| {
                on_settle(node, cost);
                Verdict::goal_if(is_goal(node))
            };
            let (ending, _) = query.astar(Task::Route, &mut judge, &mut estimate)?;
            query.checked_route(ending, &mut estimate)
        })
    }

    /// The cost of the route that [`astar`](Self::astar) finds, without the record of parents.
    ///
    /// # Errors
    /// As for [`astar`](Self::astar).
    pub fn astar_cost(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        mut estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<Option<G::Weight>, G> {
        self.ask(|query| {
            query.begin(starts)?;
            let mut judge = |node: &G::Node, _: &G::Weight| Verdict::goal_if(is_goal(node));
            let (ending, highest_fall) = query.astar(Task::Cost, &mut judge, &mut estimate)?;
            let cost = query.cost(ending)?;
            if cost.is_none() || highest_fall <= cost || query.options.allow_overestimates {
                return Ok(cost);
            }
            // Only the route tells which estimate is too high, or that rounding made it seem so.
            let (ending, _) = query.astar(Task::Route, &mut judge, &mut estimate)?;
            Ok(query.checked_route(ending, &mut estimate)?.map(|route| route.cost))
        })
    }

    /// A cheapest route, by IDA*, in memory that grows only with the length of the route.
    ///
    /// The preconditions and errors are those of [`astar`](Self::astar).
    ///
    /// It remembers no node off the current route, so it visits nodes many times, and
    /// [`max_nodes`](Self::max_nodes) counts every visit. If there is no route, it soon finds that out in
    /// a space of up to 2²⁶ nodes. Otherwise it tries each loop-free route, in exponential time.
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
        mut estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<MaybeRoute<G>, G> {
        self.ask(|query| {
            query.begin(starts)?;
            query.meter.stats.algorithm = Some(Algorithm::IdaStar);
            query.memory.overflows.clear();
            let is_rough = query.options.allow_overestimates;
            let route =
                ida_star::run(query.graph, &mut query.parts().2, is_rough, is_goal, &mut estimate)?;
            if let Some(route) = &route {
                // Its visits may be far more than there is memory for, so only the route counts.
                query.look_for_negative_edge(route.nodes.len())?;
                query.check_estimates(route, Objective::Shortest, &mut estimate)?;
            }
            Ok(route)
        })
    }
}

impl<G: ImplicitGraph> Query<'_, G> {
    /// Runs A*, which goes no further than nodes whose cost plus estimate is within the limit. It also
    /// gives the highest such total that was seen to fall.
    pub(super) fn astar(
        &mut self,
        task: Task,
        judge: &mut impl FnMut(&G::Node, &G::Weight) -> Verdict,
        estimate: &mut impl FnMut(&G::Node) -> G::Weight,
    ) -> Fallible<(EndingOf<G>, Option<G::Weight>), G> {
        self.meter.stats.algorithm = Some(Algorithm::AStar);
        let (mut sample, graph) = (self.open(task)?, self.graph.innermost(Internal));
        let judge = &mut |node: &G::Node, cost: &G::Weight| {
            let verdict = judge(node, cost);
            if let Verdict::Expand = verdict {
                sample.note_in(&graph.space(), node);
            }
            verdict
        };
        let (engines, store, mut run) = self.parts();
        let found = match store {
            Store::Dense(dense) => if_dense(&graph.space(), || {
                let engine = engines.dense_astar.get_or_insert_default();
                engine.run(graph, dense, &mut run, judge, estimate)
            }),
            Store::Interned(labels) => {
                let engine = engines.interned_astar.get_or_insert_default();
                engine.run(graph, labels, &mut run, judge, estimate)
            }
        };
        self.close(sample)?;
        if let Ok((Ending::Goal(..), _)) = found {
            self.look_for_negative_edge(self.meter.stats.expanded)?;
        }
        found
    }

    fn checked_route(
        &self,
        ending: EndingOf<G>,
        estimate: &mut dyn FnMut(&G::Node) -> G::Weight,
    ) -> Fallible<MaybeRoute<G>, G> {
        let Some((goal, _)) = self.goal(ending)? else { return Ok(None) };
        let route = self.astar_route(&goal)?;
        self.check_estimates(&route, Objective::Shortest, estimate)?;
        Ok(Some(route))
    }

    /// The cost is added up anew, since a node on the way may have become cheaper after `end` got its cost.
    pub(super) fn astar_route(&self, end: &G::Node) -> Fallible<Route<G::Node, G::Weight>, G> {
        let route = self.memory.tree.route(self.graph, end, Weight::zero(), Objective::Shortest)?;
        let start_cost = self.graph.start_cost(&route.nodes[0]);
        Ok(route.priced_from(start_cost)?)
    }
}
