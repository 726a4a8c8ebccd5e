//! The cheapest route within a budget.

use alloc::vec::Vec;

use super::Search;
use crate::engine::budget::{self, has_negative_part};
use crate::guard::Cleared;
use crate::model::{
    Answer, ImplicitGraph, Internal, MaybeRoute, RouteOf, RoutesKept, SearchError, Solver, SumLaw,
    Weight,
};
use crate::run::{CostLimit, Progress};

impl<C: Weight, S: Weight, G: ImplicitGraph<Weight = (C, S)>, P: Progress> Search<G, P> {
    /// Where each weight is `(cost, spent)`: the least cost of a route that spends no more than
    /// `budget`, with the least that such a route spends. It is `None` if there is no such route.
    ///
    /// Neither part of a weight may be negative. Either may be a float or a maximum. The budget stays
    /// out of the node, and a node is expanded again only for an arrival that has spent less than all
    /// cheaper ones. With k such arrivals at each node, it takes O(km log km).
    ///
    /// # Errors
    /// As for [`cost`](Self::cost). A cost that overflows is always an error.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// // Each flight has a price, and counts as one leg.
    /// let flights = EdgeList::directed([(0, 1, (10_u32, 1_u32)), (1, 2, (10, 1)), (0, 2, (50, 1))]);
    /// let mut search = Search::new(&flights);
    /// assert_eq!(search.cost_within([0], |&n| n == 2, 1)?, Some((50, 1)));
    /// assert_eq!(search.route_within([0], |&n| n == 2, 2)?.ok_or("no route")?.nodes(), [0, 1, 2]);
    /// assert!(search.trade_offs([0], |&n| n == 2)?.iter().map(Route::cost).eq([(20, 2), (50, 1)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cost_within(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
        budget: S,
    ) -> Answer<Option<(C, S)>, G> {
        Ok(self.within(starts, is_goal, Some(&budget), false)?.pop().map(|route| route.cost))
    }

    /// The route whose cost [`cost_within`](Self::cost_within) gives.
    ///
    /// # Errors
    /// As for `cost_within`.
    pub fn route_within(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
        budget: S,
    ) -> Answer<MaybeRoute<G>, G> {
        Ok(self.within(starts, is_goal, Some(&budget), true)?.pop())
    }

    /// What [`route_within`](Self::route_within) gives for all budgets: the cheapest route, and then each
    /// dearer one that spends less than those before it. This is the Pareto front.
    ///
    /// With [`max_cost`](Self::max_cost), it gives those within that limit. Set one on an endless graph.
    ///
    /// # Errors
    /// As for [`cost_within`](Self::cost_within).
    pub fn trade_offs(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Answer<Vec<RouteOf<G>>, G> {
        self.within(starts, is_goal, None, true)
    }

    fn within(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
        budget: Option<&S>,
        keeps_routes: bool,
    ) -> Answer<Vec<RouteOf<G>>, G> {
        self.ask(|query| {
            // Each part is ranked by itself, so the pair's own law does not matter.
            if [C::sum_law(), S::sum_law()].contains(&SumLaw::Unordered) {
                return Err(SearchError::UnsuitableWeight { law: SumLaw::Unordered }.into());
            } else if let Some(budget) =
                budget.filter(|budget| budget.partial_cmp(budget).is_none())
            {
                return Err(SearchError::BadLimit { limit: (C::zero(), budget.clone()) }.into());
            }
            query.limit.validate()?;
            query.require(RoutesKept::LoopFree)?;
            query.set_starts_for_goal(starts)?;
            query.meter.set_solver(Solver::Dijkstra);
            let (graph, ids) = (query.graph.innermost(Internal), &mut query.fresh_ids()?);
            let routes =
                budget::run(graph, ids, query.parts().2, CostLimit(budget), keeps_routes, is_goal)?;
            if const { G::Weight::MAY_BE_NEGATIVE } && !query.options.assume_no_negative_edges {
                query.look_for(has_negative_part, &mut Cleared::default(), ids.len())?;
            }
            Ok(routes)
        })
    }
}
