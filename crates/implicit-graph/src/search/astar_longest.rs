//! A dearest route, found with the help of a bound.

use super::choice::listed;
use super::{Query, Search};
use crate::engine::branch_and_bound;
use crate::model::{
    Algorithm, Answer, ImplicitGraph, Internal, MaybeRoute, RoutesKept, SearchError, Solver, Task,
};
use crate::run::{CostLimit, Failure, Fallible, Objective, Progress};

/// So many expansions are too few to tell that a bound is loose.
const FIRST_PATIENCE: usize = 64;

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// A dearest route from any start to any goal, by branch and bound: the best score. It costs
    /// what [`longest_route`](Self::longest_route) gives, but only nodes that might lie on it are
    /// looked at. A route may pass one goal on its way to a better one.
    ///
    /// `bound` must never be below what can still be gained from a node on to any goal, which at a
    /// goal is at least zero. It need not be consistent, and the tighter it is, the faster the search.
    ///
    /// Weights may be negative. The graph may have cycles that gain nothing, and may be endless if
    /// only finitely many nodes have a cost plus bound that reaches the best total. Takes O(m log m)
    /// for the m edges that the bound cannot rule out, if it is consistent. If it is so loose that most
    /// work is repeated, the search solves the whole graph instead, in a few times `longest_route`'s time.
    ///
    /// # Errors
    /// As for `longest_route`, and [`BadEstimate`](crate::SearchError::BadEstimate) for a bound of
    /// NaN. A cycle that gains is a [`Cycle`](crate::SearchError::Cycle) error once the search goes
    /// round it. [`BoundTooLow`](crate::SearchError::BoundTooLow) if a bound is below what the rest of the
    /// route gains.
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
        mut is_goal: impl FnMut(&G::Node) -> bool,
        mut bound: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<MaybeRoute<G>, G> {
        self.ask(|query| {
            query.begin(starts)?;
            query.require(RoutesKept::All)?;
            let (graph, mut patience) = (query.graph.innermost(Internal), FIRST_PATIENCE);
            let route = loop {
                query.meter.stats.algorithm = Some(Algorithm::AStar);
                let (ids, run) = (&mut query.fresh_ids()?, query.parts().2);
                let found =
                    branch_and_bound::run(graph, ids, run, patience, &mut is_goal, &mut bound);
                query.meter.count_discovered(ids.len());
                if let Some(route) = found? {
                    break route;
                }
                patience = query.meter.stats.expanded.saturating_mul(2);
                if let Some(route) = without_bound(query, patience, &mut is_goal)? {
                    break route;
                }
            };
            if let Some(route) = &route {
                query.check_estimates(route, Objective::Longest, &mut bound)?;
                query.limit.check(&route.cost)?;
            }
            Ok(route)
        })
    }
}

/// Gives `None` if the graph has more than `most_nodes`, as an endless one does.
fn without_bound<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    most_nodes: usize,
    is_goal: &mut impl FnMut(&G::Node) -> bool,
) -> Fallible<Option<MaybeRoute<G>>, G> {
    let max_nodes = query.options.max_nodes.unwrap_or(usize::MAX);
    query.open(Task::Route)?;
    query.meter.set_node_limit(most_nodes.min(max_nodes));
    let ending = query.erased(|query| {
        query.limit = CostLimit(None);
        let is_goal = &mut |node: &G::Node, _: &G::Weight| is_goal(node);
        listed::solve::<true, _, _>(query, Solver::Auto, Objective::Longest, is_goal)
    });
    query.meter.set_node_limit(max_nodes);
    match ending {
        Err(Failure(SearchError::NodeLimit { .. })) if most_nodes < max_nodes => Ok(None),
        ending => query.route(ending?, Objective::Longest).map(Some),
    }
}
