//! All cheapest routes at once.

use core::ops::ControlFlow;

use num_traits::{CheckedAdd, One, Zero};

use super::route_set::RouteSet;
use crate::error::Answer;
use crate::solvers::Workbench;
use crate::storage::Keep;
use crate::{ImplicitGraph, Route, Search, SearchError, Stats, Weight};

type BestOf<G> = BestRoutes<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// All cheapest routes from any start to any goal, or `None` if there is no route.
    ///
    /// They are held as one graph and never listed, so this takes the time of the
    /// [`Solver`](crate::Solver) plus O(m log m), however many there are. Routes tie only if their
    /// costs are equal, which rounding prevents for most floats: see [`Octile`](crate::Octile).
    ///
    /// # Errors
    /// As for [`cost`](Self::cost).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let plane = from_fn(|&(x, y): &(u8, u8)| [((x + 1, y), 1), ((x, y + 1), 1)]);
    /// let best = Search::new(plane).best_routes([(0, 0)], |&at| at == (2, 2))?.ok_or("no route")?;
    /// assert_eq!((best.cost(), best.nodes().len(), best.count::<u64>()?), (4, 9, 6));
    /// assert_eq!(best.routes().count(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_routes(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        mut is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Answer<Option<BestOf<G>>, G> {
        let mut query = self.begin(starts, Keep::Costs);
        let Some(first) = query.find_goal(&mut is_goal)? else { return Ok(None) };
        let stops_early = query.is_best_first();
        if stops_early {
            // Nodes that tie with the first goal may be goals too, or lead to one for free.
            query.expand(&first)?;
            query.run_best_first(|_, cost| *cost > first.cost)?;
        }

        let (graph, space, memory) = (query.graph, query.graph.space(), query.memory);
        let cost_of = |node: &G::Node| {
            let cost = memory.storage.settled_cost(&space, node);
            cost.filter(|&cost| !stops_early || *cost <= first.cost)
        };
        // A route is a cheapest one to its end exactly if each step arrives at the least cost.
        let starts =
            memory.starts.iter().filter(|start| cost_of(start) == Some(&graph.start_cost(start)));
        let is_tight = |from: &G::Node, to: &G::Node, weight: &G::Weight| {
            let sum = cost_of(from).and_then(|cost| cost.checked_sum(weight));
            sum.is_some_and(|sum| cost_of(to) == Some(&sum))
        };
        let Workbench { ids, listing, .. } = &mut **memory.workbench.get_or_insert_default();
        listing.fill(graph, starts, (ids, query.options.dense_budget), query.meter, is_tight)?;
        let set =
            RouteSet::new(listing, |node| cost_of(node) == Some(&first.cost) && is_goal(node));
        Ok(Some(BestRoutes { set, cost: first.cost }))
    }
}

/// The cheapest routes that [`Search::best_routes`] found. Parallel edges make different routes.
#[derive(Clone, Debug)]
pub struct BestRoutes<N, W> {
    set: RouteSet<N, W>,
    cost: W,
}

impl<N: Clone, W: Clone> BestRoutes<N, W> {
    /// What each of the routes costs.
    pub fn cost(&self) -> W {
        self.cost.clone()
    }

    /// The nodes that lie on any of the routes, once each. A cycle of cost zero that a route could
    /// go round is included.
    pub fn nodes(&self) -> &[N] {
        self.set.nodes()
    }

    /// How many routes there are, in any num-traits type: `u64`, a big integer, a modular type.
    /// Takes O(n + m) sums.
    ///
    /// # Errors
    /// [`CountOverflow`](SearchError::CountOverflow) if the type cannot hold the number, and
    /// [`Cycle`](SearchError::Cycle) if a cycle of cost zero makes it endless.
    pub fn count<C: Zero + One + CheckedAdd>(&self) -> Result<C, SearchError<N, W>> {
        self.set.count()
    }

    /// Lists the routes lazily. It leaves out those with loops, so it always ends.
    pub fn routes(&self) -> impl Iterator<Item = Route<N, W>> {
        self.set.routes(self.cost())
    }
}
