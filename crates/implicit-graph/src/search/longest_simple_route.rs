//! The longest route in a graph that has cycles.

use super::Search;
use crate::engine::backtracking;
use crate::engine::route_set::RouteSet;
use crate::model::{Answer, ImplicitGraph, MaybeRoute, RoutesKept};
use crate::run::Progress;

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// A dearest route from any start to any goal that visits no node twice, or `None` if there is
    /// no route. The reachable graph must be finite. It may have cycles and negative weights.
    ///
    /// It lists the graph, in O(n + m) memory, collapses its corridors, and then tries every such
    /// route, one at a time. That takes time exponential in the number of junctions: a maze of 40 is
    /// within reach. On a DAG, use [`longest_route`](Self::longest_route).
    ///
    /// [`max_nodes`](Self::max_nodes) counts every visit to a junction, so it bounds the time.
    ///
    /// # Errors
    /// A limit, an invalid weight, a node outside the space, any overflow, or a route above
    /// [`max_cost`](Self::max_cost).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let room = Grid::from_fn(Shape::new(3, 3), |_| ());
    /// let mut search = Search::new(room.walk(|_, _| true));
    /// let snake = search.longest_simple_route([Pos::ORIGIN], |&pos| pos == Pos::new(2, 2))?;
    /// assert_eq!(snake.map(|route| route.cost()), Some(8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn longest_simple_route(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Answer<MaybeRoute<G>, G> {
        self.ask(|query| {
            query.begin(starts)?;
            query.require(RoutesKept::LoopFree)?;
            let listing = query.list()?;
            let routes = RouteSet::new(listing, listing.nodes.iter().map(is_goal).collect());
            backtracking::run(&routes, query.limit, query.meter)
        })
    }
}
