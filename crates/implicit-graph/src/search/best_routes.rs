//! All cheapest routes at once.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use num_traits::{CheckedAdd, One, Zero};

use super::Search;
use super::choice::{is_best_first, resolve, solve};
use super::tree::Tree;
use crate::engine::route_set::RouteSet;
use crate::engine::tight_edges::{TightEdges, is_above};
use crate::model::allocation::{OutOfMemory, try_push, try_zeros};
use crate::model::error::SearchError;
use crate::model::graph::{Answer, ImplicitGraph};
use crate::model::halt::Lift;
use crate::model::job::Task;
use crate::model::route::Route;
use crate::model::sealed::Internal;
use crate::model::weight::{SumLaw, Weight};
use crate::run::edges::check_law;
use crate::run::meter::Stats;
use crate::store::labels::Keep;

type BestOf<G> = BestRoutes<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// All cheapest routes from any start to any goal, or `None` if there is no route.
    ///
    /// They are held as one graph and never listed, so this takes the time of the
    /// [`Solver`](crate::Solver) plus O(n + m), however many there are. Floats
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
        // Nodes that tie with the first goal may be goals too, or lead to one for free.
        let (mut least, mut goals, mut others, mut room) = (None, Vec::new(), Vec::new(), Ok(()));
        let ending =
            solve(&mut query, solver, Keep::for_task(Task::Distances), &mut |node, cost| {
                if least.as_ref().is_some_and(|least| is_above(cost, least)) {
                    return stops_early;
                } else if is_goal(node) {
                    room = room.and(add_goal(&mut goals, &mut least, (node, cost)));
                } else if try_push(&mut others, node.clone()).is_err() {
                    room = Err(OutOfMemory);
                }
                false
            })?;
        room.lift()?;
        let Some(least) = least else { return query.goal(ending).map(|_| None) };

        let (graph, Tree { store, starts, .. }) =
            (query.graph.innermost(Internal), &mut query.memory.tree);
        let store = (store, stops_early.then_some(&least));
        let tight = TightEdges::list(graph, (starts, others), store, query.meter).lift()?;
        let mut is_goal = try_zeros(tight.listing.nodes.len()).lift()?;
        for (node, cost) in &goals {
            if let Some(id) = tight.id_of(&graph.space(), node) {
                is_goal[id] = !is_above(cost, &least);
            }
        }
        let set = RouteSet::with_goals(&tight.listing, is_goal).lift()?;
        Ok(Some(BestRoutes { set, cost: least }))
    }
}

#[cold]
fn add_goal<N: Clone, W: Weight>(
    goals: &mut Vec<(N, W)>,
    least: &mut Option<W>,
    (node, cost): (&N, &W),
) -> Result<(), OutOfMemory> {
    if least.as_ref().is_none_or(|least| cost < least) {
        *least = Some(cost.clone());
    }
    try_push(goals, (node.clone(), cost.clone()))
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
