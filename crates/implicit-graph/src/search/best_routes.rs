//! All cheapest routes at once.

use core::ops::ControlFlow;

use num_traits::{CheckedAdd, One, Zero};

use super::Search;
use super::choice::{is_best_first, resolve, solve};
use super::memory::Memory;
use crate::engine::route_set::RouteSet;
use crate::model::error::{Answer, SearchError};
use crate::model::graph::ImplicitGraph;
use crate::model::route::Route;
use crate::model::weight::{SumLaw, Weight};
use crate::run::edges::check_law;
use crate::run::meter::Stats;
use crate::store::Keep;

type BestOf<G> = BestRoutes<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// All cheapest routes from any start to any goal, or `None` if there is no route.
    ///
    /// They are held as one graph and never listed, so this takes the time of the
    /// [`Solver`](crate::Solver) plus O(m log m), however many there are. Floats
    /// [tie](Weight::ties_with) within a tolerance, and [`Octile`](crate::Octile) ties exactly.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost), and [`UnsuitableWeight`](SearchError::UnsuitableWeight) unless
    /// the weight type is [additive](SumLaw::Additive).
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
        let mut query = self.begin(starts)?;
        check_law(&[SumLaw::Additive])?;
        let solver = resolve(query.graph, query.options.solver);
        let stops_early = is_best_first(solver);
        let is_above = |cost: &G::Weight, least: &G::Weight| cost > least && !cost.ties_with(least);
        // Nodes that tie with the first goal may be goals too, or lead to one for free.
        let mut least = None;
        let keep = Keep { costs: true, parents: false };
        let ending = solve(&mut query, solver, keep, &mut |node, cost| {
            if least.as_ref().is_none_or(|least| cost < least) && is_goal(node) {
                least = Some(cost.clone());
            }
            stops_early && least.as_ref().is_some_and(|least| is_above(cost, least))
        })?;
        let Some(least) = least else { return query.goal(ending).map(|_| None) };

        let (space, Memory { tree, engines, .. }) = (query.graph.space(), query.memory);
        let cost_of = |node: &G::Node| {
            let cost = tree.store.settled_cost(&space, node);
            cost.filter(|cost| !stops_early || !is_above(cost, &least))
        };
        let is_least = |node: &G::Node, cost: &G::Weight| {
            cost_of(node).is_some_and(|least| cost.ties_with(least))
        };
        // A route is a cheapest one to its end exactly if each step arrives at the least cost.
        tree.starts.retain(|start| is_least(&start.node, &start.cost));
        let is_tight = &mut |from: &G::Node, to: &G::Node, weight: &G::Weight| {
            let sum = cost_of(from).and_then(|cost| cost.checked_sum(weight));
            sum.is_some_and(|sum| is_least(to, &sum))
        };
        let lister = &mut engines.listed.get_or_insert_default().lister;
        let listing = lister.list(
            query.graph,
            &tree.starts,
            (query.meter, query.options.dense_budget),
            is_tight,
        )?;
        let set = RouteSet::new(listing, |node| is_least(node, &least) && is_goal(node));
        Ok(Some(BestRoutes { set, cost: least.clone() }))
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

    /// How many routes there are, in any num-traits type: `u64`, a big integer,
    /// [`Modular`](crate::Modular). Takes O(n + m) sums.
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
