//! Questions that have an answer only where there is no cycle.

use num_traits::{CheckedAdd, One, Zero};

use super::Search;
use crate::engine::route_set::count_routes;
use crate::model::{Answer, Ending, ImplicitGraph, MaybeRoute, RoutesKept, Solver};
use crate::run::{Objective, Progress};

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// A dearest route from any start to any goal of a DAG, or `None` if there is no route.
    ///
    /// It runs [`Solver::TopologicalDp`], with that solver's preconditions and complexity, or on a
    /// grid's rule that solver's [sweep](crate::Algorithm::Sweep).
    /// For a graph with cycles, there is [`longest_simple_route`](Self::longest_simple_route).
    ///
    /// # Errors
    /// As for [`cost`](Self::cost). Any overflow is an error, and so is a dearest route above
    /// [`max_cost`](Self::max_cost).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let cuts = from_fn(|&rod: &u32| (1..=rod.min(3)).map(move |cut| (rod - cut, cut * cut)));
    /// let route = Search::new(cuts).longest_route([7], |&rod| rod == 0)?;
    /// assert_eq!(route.map(|route| route.cost()), Some(9 + 9 + 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn longest_route(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Answer<MaybeRoute<G>, G> {
        self.ask(|query| {
            query.begin(starts)?;
            let ending = query.solve_dearest_goal(&mut query.answers(is_goal))?;
            if let Ending::Goal(_, cost) = &ending {
                query.limit.check(cost)?;
            }
            query.route(ending, Objective::Longest)
        })
    }

    /// How many routes lead from any start to any goal, in any num-traits type: `u64`, a big
    /// integer, [`Modular`](crate::Modular). Parallel edges make different routes.
    ///
    /// The reachable graph must be finite. Costs play no part, so [`max_cost`](Self::max_cost) is
    /// refused. Takes O(n + m) time and memory.
    ///
    /// # Errors
    /// [`CountOverflow`](crate::SearchError::CountOverflow) if the type cannot hold the number,
    /// [`Cycle`](crate::SearchError::Cycle) if a route can go round one, a limit, an invalid
    /// weight, or a node outside the space.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let stairs = from_fn(|&left: &u8| (1..=left.min(2)).map(move |rise| (left - rise, 1)));
    /// assert_eq!(Search::new(stairs).count_all_routes([10], |&left| left == 0), Ok(89_u64));
    /// ```
    pub fn count_all_routes<C: Zero + One + CheckedAdd>(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Answer<C, G> {
        self.ask(|query| {
            query.refuse_cost_limit()?;
            query.require(RoutesKept::All)?;
            query.set_starts_for_goal(starts)?;
            query.meter.set_solver(Solver::TopologicalDp);
            let listing = query.list()?;
            Ok(count_routes(listing, listing.nodes.iter().map(is_goal).collect())?)
        })
    }
}
