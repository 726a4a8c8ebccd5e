//! One query: choosing its solver, and judging how it ended.

use super::AnyMeter;
use crate::error::Answer;
use crate::solvers::Objective;
use crate::storage::{Keep, Link, Store, trace_route};
use crate::{ImplicitGraph, Memory, Options, Route, SearchError, Solver};

/// All that a solver works with. Each solver adds its own methods.
pub(crate) struct Query<'a, G: ImplicitGraph> {
    pub(crate) graph: &'a G,
    pub(crate) options: &'a Options<G::Weight>,
    pub(crate) memory: &'a mut Memory<G::Node, G::Weight>,
    pub(crate) meter: &'a mut AnyMeter<'a>,
}

/// A settled node.
#[derive(Clone)]
pub(crate) struct Found<N, W> {
    pub(crate) node: N,
    pub(crate) cost: W,
    pub(crate) link: Link,
}

pub(crate) type MaybeFound<G> =
    Option<Found<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>>;

impl<G: ImplicitGraph> Query<'_, G> {
    pub(crate) fn reset(&mut self, starts: impl IntoIterator<Item = G::Node>, keep: Keep) {
        self.set_starts(starts);
        self.memory.storage.reset(&self.graph.space(), keep, self.options.dense_budget);
        self.meter.stats.dense = self.memory.storage.is_dense();
    }

    pub(crate) fn set_starts(&mut self, starts: impl IntoIterator<Item = G::Node>) {
        self.memory.overflowed.clear();
        self.memory.starts.clear();
        self.memory.starts.extend(starts);
    }

    /// Whether the chosen solver settles nodes cheapest first, and so can stop early.
    pub(crate) fn is_best_first(&self) -> bool {
        match self.options.solver {
            Solver::Auto => self.graph.topological_order().is_none(),
            Solver::TopologicalDp | Solver::BellmanFord => false,
            Solver::Bfs | Solver::ZeroOneBfs | Solver::Buckets | Solver::Dijkstra => true,
        }
    }

    /// Runs the chosen solver, which shows nodes to `wanted` as their costs become final, and
    /// returns the cheapest one that is wanted. A best-first solver stops there.
    pub(crate) fn solve(
        &mut self,
        wanted: impl FnMut(&G::Node, &G::Weight) -> bool,
    ) -> Answer<MaybeFound<G>, G> {
        if self.is_best_first() {
            self.seed_best_first(self.options.solver)?;
            self.run_best_first(wanted)
        } else if self.options.solver == Solver::BellmanFord {
            self.run_bellman_ford(wanted)
        } else {
            self.run_topological_dp(Objective::Shortest, wanted)
        }
    }

    pub(crate) fn find_goal(
        &mut self,
        mut is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Answer<MaybeFound<G>, G> {
        let options = self.options;
        let found = self.solve(|node, cost| !options.allows_cost(cost) || is_goal(node));
        self.judge(found?)
    }

    /// Lets an outcome stand, unless it lies past the cost limit or an overflow may have hidden one.
    pub(crate) fn judge(&self, found: MaybeFound<G>) -> Answer<MaybeFound<G>, G> {
        match &found {
            Some(found) => self.check_cost_limit(&found.cost)?,
            None => self.check_no_overflow()?,
        }
        Ok(found)
    }

    pub(crate) fn check_cost_limit(&self, cost: &G::Weight) -> Answer<(), G> {
        match &self.options.max_cost {
            Some(limit) if !self.options.allows_cost(cost) => {
                Err(SearchError::CostLimit { limit: limit.clone() })
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check_no_overflow(&self) -> Answer<(), G> {
        let first = self.memory.overflowed.first().cloned();
        first.map_or(Ok(()), |(from, to)| Err(SearchError::Overflow { from, to }))
    }

    /// For a query with no goal: an overflow matters only if it left a node without a cost, and
    /// the cost limit would not have left that node out anyway.
    pub(crate) fn check_no_node_lost(&self) -> Answer<(), G> {
        let (space, memory) = (self.graph.space(), &*self.memory);
        let lost =
            memory.overflowed.iter().find(|(_, to)| memory.storage.label(&space, to).is_none());
        match lost.cloned() {
            Some((from, to)) if self.options.max_cost.is_none() => {
                Err(SearchError::Overflow { from, to })
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn route_to(
        &self,
        goal: &G::Node,
        objective: Objective,
    ) -> Answer<Route<G::Node, G::Weight>, G> {
        trace_route(self.graph, &self.memory.storage, &self.memory.starts, goal, objective)
    }
}
