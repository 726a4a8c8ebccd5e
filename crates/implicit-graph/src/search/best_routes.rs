//! All cheapest routes at once.

use alloc::vec::Vec;

use num_traits::{CheckedAdd, One, Zero};

use super::{Everything, Memory, Search, Seeker, Tree};
use crate::engine::route_set::RouteSet;
use crate::engine::tight_edges::{DeadEnds, TightEdges, is_above};
use crate::model::{
    Answer, ImplicitGraph, Internal, NodeOf, Route, RoutesKept, SearchError, Space, StartOf,
    SumLaw, Task, Weight, WeightOf,
};
use crate::run::{Progress, check_law};

type BestOf<G> = BestRoutes<NodeOf<G>, WeightOf<G>>;

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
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
    /// let plane = from_fn(|&(x, y): &(u8, u8)| [((x + 1, y), 1_u32), ((x, y + 1), 1)]);
    /// let best = Search::new(plane).best_routes([(0, 0)], |&at| at == (2, 2))?.ok_or("no route")?;
    /// assert_eq!((best.cost(), best.nodes().len(), best.count::<u64>()?), (4, 9, 6));
    /// assert_eq!(best.routes().count(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_routes(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Answer<Option<BestOf<G>>, G> {
        self.ask(|query| {
            query.begin(starts)?;
            check_law(&[SumLaw::Additive])?;
            query.require(RoutesKept::LoopFree)?;
            let (answers, others) =
                (query.answers(is_goal), Everything { nodes: Vec::new(), room: Ok(()) });
            let mut ties = Ties { answers, least: None, goals: Vec::new(), others };
            let ending = query.solve(Task::Distances, &mut ties)?;
            let Ties { least, goals, others, .. } = ties;
            others.room?;
            let Some(least) = least else { return query.goal(ending).map(|_| None) };

            // Only a negative edge leads from a dearer node to a cheapest goal.
            let ceiling = query.is_best_first().then_some(&least);
            let (graph, space) = (query.graph.innermost(Internal), query.graph.space());
            let Memory { tree: Tree { store, starts, .. }, engines, .. } = &mut *query.memory;
            graph.rule_out_dead_ends(&others.nodes, store, query.meter)?;
            let tight = TightEdges { graph, store, ceiling };
            let is_tight =
                |at: &&StartOf<G>| tight.may_arrive(space.index_of(&at.node), &at.node, &at.cost);
            let lister = &mut engines.listed.get_or_insert_default().lister;
            lister.list(
                &tight,
                starts.iter().filter(is_tight),
                query.meter,
                query.options.budget(),
            )?;

            let goals = goals.into_iter().filter(|(_, cost)| !is_above(cost, &least));
            let is_goal = lister.marking(&space, goals.map(|(node, _)| node))?;
            Ok(Some(BestRoutes { set: RouteSet::new(&lister.listing, is_goal), cost: least }))
        })
    }
}

/// Goes on past the first goal, since nodes that tie with it may be goals too, or lead to one for free.
struct Ties<N, W, A> {
    answers: A,
    least: Option<W>,
    goals: Vec<(N, W)>,
    others: Everything<N>,
}

impl<N: Clone, W: Weight, A: Seeker<N, W>> Seeker<N, W> for Ties<N, W, A> {
    /// The first node that is dearer than a goal stops a best-first solver.
    #[inline]
    fn meets(&mut self, node: &N, cost: &W) -> bool {
        if self.least.as_ref().is_some_and(|least| is_above(cost, least)) {
            return true;
        } else if !self.answers.meets(node, cost) {
            return self.others.meets(node, cost);
        }
        if self.least.as_ref().is_none_or(|least| cost < least) {
            self.least = Some(cost.clone());
        }
        self.goals.push((node.clone(), cost.clone()));
        false
    }

    fn rewind(&mut self) -> bool {
        (self.least, self.goals, self.others.nodes) = Default::default();
        self.answers.rewind()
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
        &self.set.graph.nodes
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
