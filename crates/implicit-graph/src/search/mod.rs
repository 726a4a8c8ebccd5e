//! Every public question, the options and the memory that they share, and the choice of an engine.

mod answers;
mod astar;
mod astar_longest;
pub(crate) mod best_routes;
mod between;
mod bidirectional;
mod budget;
mod checks;
mod choice;
pub(crate) mod closest;
mod components;
mod contract;
mod dag;
pub(crate) mod distance_map;
mod distances;
mod flow_field;
mod fold;
mod longest_simple_route;
pub(crate) mod memory;
pub(crate) mod nearest;
mod observed;
pub(crate) mod options;
#[cfg(feature = "rayon")]
mod parallel;
mod points;
mod query;
mod reachable;
mod routes;
pub(crate) mod routes_by_cost;
mod seeker;
mod sources;
mod tree;

use core::ops::ControlFlow;

use crate::engine::levels::batch::Crew;
use crate::model::{Answer, ImplicitGraph, NodeOf, Solver, WeightOf, WithStartCosts};
use crate::run::{CostLimit, Fallible, Meter, NoProgress, Progress, Stats};
use distance_map::DistanceMap;
use memory::{Engines, Listed, Memory, MemoryOf};
use options::Options;
use points::Points;
use query::{Choice, Priced, Query};
use seeker::{Everything, IsGoal, One, Seeker};
use tree::Tree;

/// Asks questions of a graph. It holds the options, and the memory that its queries reuse.
///
/// Make one with [`new`](Self::new), set any options, and call a method for each question. The
/// basic ones are [`cost_between`](Self::cost_between), [`route_between`](Self::route_between) and
/// [`into_distances`](Self::into_distances). `docs/solvers.md` in the repository compares them all.
///
/// Others, such as [`cost`](Self::cost) and [`route`](Self::route), take any number of starts, and a
/// predicate for the goal. A route runs from any start to any goal, and may pass others on its way.
///
/// The predicate sees each node at most once in a query, and sees them cheapest first unless the
/// solver is the topological DP or Bellman-Ford. So it may count or collect them. Only A\*, IDA\* and
/// [`routes_by_cost`](Self::routes_by_cost) can come back to a node.
///
/// `Ok(None)` means that no route exists. A search that was cut short returns an error instead, and
/// so does one that has a goal and no starts.
///
/// Costs never wrap. If a cost is too large for the weight type, the search skips that edge, since
/// any route whose cost fits is cheaper. If it then finds no goal, it fails with
/// [`Overflow`](crate::SearchError::Overflow). Where a skipped edge could still lead to the best
/// route, it always fails: with negative weights, for longest routes, and with
/// [weights such as tuples](crate::Weight::overflow_is_dearest).
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let numbers = from_fn(|&n: &u64| [(n + 1, 1_u32), (n * 2, 1)]);
/// let mut search = Search::new(numbers).max_nodes(1000);
/// assert_eq!(search.cost([3], |&n| n == 8), Ok(Some(2)));
/// assert_eq!(search.cost([3], |&n| n == 2), Err(SearchError::NodeLimit { limit: 1000 }));
/// ```
#[must_use = "a search does nothing until it is asked a question"]
#[derive_where(Debug)]
#[derive_where(skip_inner(Debug))]
pub struct Search<G: ImplicitGraph, P = NoProgress> {
    graph: G,
    options: Options<G::Weight>,
    memory: Memory<G::Node, G::Weight>,
    meter: Meter<P>,
    choice: Choice<G::Node, G::Weight>,
    /// Whether the start costs are the search's own, which in a flow field the goals pay.
    has_own_start_costs: bool,
    /// Only `parallel` knows that threads may share the graph, so it leaves the proof here.
    as_crew: Option<AsCrew<G>>,
}

type AsCrew<G> = fn(&G) -> &(dyn Crew<NodeOf<G>, WeightOf<G>> + '_);

impl<G: ImplicitGraph> Search<G> {
    /// A search of `graph`, which may be a reference, with [`Solver::Auto`] and no limit but that on memory.
    #[inline]
    pub fn new(graph: G) -> Self {
        let (meter, choice) = (Meter::unlimited(), Choice::Queued(Solver::Auto));
        let (options, memory) = (Options::default(), Memory::default());
        Self { graph, options, memory, meter, choice, has_own_start_costs: false, as_crew: None }
    }
}

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// Chooses the solver. A question with an algorithm of its own, such as A*, ignores it.
    pub fn solver(mut self, solver: Solver) -> Self {
        self.set_solver(solver);
        self
    }

    /// Changes the solver between queries.
    pub fn set_solver(&mut self, solver: Solver) {
        self.choice = Choice::named(solver);
    }

    /// Gives up, with [`NodeLimit`](crate::SearchError::NodeLimit), once a query has discovered
    /// more than `limit` distinct nodes. Set it for an infinite graph that may have no route.
    pub fn max_nodes(mut self, limit: usize) -> Self {
        self.options.max_nodes = Some(limit);
        self
    }

    /// Looks no further than routes that cost `limit`. Tuples are compared as a whole, so this sets no
    /// budget on their second part. For that, see [`cost_within`](Self::cost_within).
    ///
    /// [`distances`](Self::distances), [`into_distances`](Self::into_distances),
    /// [`nearest`](Self::nearest), [`routes_by_cost`](Self::routes_by_cost) and
    /// [`costs_between`](Self::costs_between) then give what lies within that cost. Any other query
    /// that is cut short by it fails with [`CostLimit`](crate::SearchError::CostLimit). A limit of
    /// NaN is the error [`BadLimit`](crate::SearchError::BadLimit), and a question that has no
    /// costs to hold to it fails with [`UnsupportedLimit`](crate::SearchError::UnsupportedLimit).
    pub fn max_cost(mut self, limit: G::Weight) -> Self {
        self.options.max_cost = Some(limit);
        self
    }

    /// Gives up, with [`MemoryLimit`](crate::SearchError::MemoryLimit), once the search's own tables
    /// and queues need more than `bytes`. The default is 4 GB. Memory that nodes own, as a `Vec`
    /// does, is not counted, and neither is the answer.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.options.max_memory = bytes;
        self
    }

    /// Promises that no edge is negative, and so turns off the look for one.
    ///
    /// A search stops at its goal, but a negative edge further on could lead back to it more cheaply.
    /// So where the weight type can be negative, the search looks on: through all that the starts
    /// reach if the graph has a space, which a kept search does only once. A graph with no space may
    /// be endless, so there it looks at as many nodes again as it has searched, and at least 1,000.
    ///
    /// With this option, a negative edge that the search meets is a
    /// [`BadWeight`](crate::SearchError::BadWeight) error, and one that it does not meet goes unseen.
    pub fn assume_no_negative_edges(mut self) -> Self {
        self.options.assume_no_negative_edges = true;
        self
    }

    /// Lets [`astar`](Self::astar) and its kin take an estimate that is too high, and
    /// [`astar_longest`](Self::astar_longest) a bound that is too low. They then find a real route
    /// sooner, but it need not be the best.
    pub fn allow_overestimates(mut self) -> Self {
        self.options.allow_overestimates = true;
        self
    }

    /// Hashes the nodes if arrays for the whole [space](ImplicitGraph::space) would take more than
    /// `bytes`. The default is 2 GB. A node takes a weight and one byte, and four more for routes.
    ///
    /// The budget is for one set of arrays. Bidirectional search, and the queries that list the
    /// graph, keep two.
    pub fn dense_budget(mut self, bytes: usize) -> Self {
        self.options.dense_budget = bytes;
        self
    }

    /// Calls `callback` after every `interval` steps: expansions, or nodes of a declared order. If
    /// it breaks, the query fails with [`Cancelled`](crate::SearchError::Cancelled).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let endless = from_fn(|&n: &u64| [(n + 1, 1_u64)]);
    /// let mut search = Search::new(endless)
    ///     .on_progress(100, |stats| if stats.expanded < 500 { Continue(()) } else { Break(()) });
    /// assert_eq!(search.cost([1], |&n| n == 0), Err(SearchError::Cancelled));
    /// assert_eq!(search.stats().expanded, 500);
    /// ```
    pub fn on_progress<Q>(self, interval: usize, callback: Q) -> Search<G, Q>
    where
        Q: FnMut(Stats) -> ControlFlow<()>,
    {
        let Self { graph, options, memory, choice, has_own_start_costs, as_crew, .. } = self;
        let meter = Meter::new(interval, callback);
        Search { graph, options, memory, meter, choice, has_own_start_costs, as_crew }
    }

    /// Makes a route pay `cost(start)` for its start, in place of the graph's own
    /// [`start_cost`](ImplicitGraph::start_cost). It may be negative.
    /// [`into_distances_to`](Self::into_distances_to) starts from its goals, and gives them these costs.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let road = Grid::from_fn(Shape::new(1, 9), |_| ());
    /// let (near, far) = (Pos::new(0, 3), Pos::new(0, 8));
    /// let fee = |&depot: &Pos| if depot == near { 10 } else { 1 };
    /// let prices = Search::new(road.walk(|_, _| true)).with_start_costs(fee).into_distances([near, far])?;
    /// assert_eq!(prices[Pos::ORIGIN], 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_start_costs<F>(self, cost: F) -> Search<WithStartCosts<G, F>, P>
    where
        F: Fn(&G::Node) -> G::Weight,
    {
        Search { has_own_start_costs: true, ..self.wrapped(|graph| WithStartCosts { graph, cost }) }
    }

    /// Reuses the [`Memory`] of an earlier search.
    pub fn with_memory(mut self, memory: Memory<G::Node, G::Weight>) -> Self {
        self.memory = memory;
        self.memory.cleared.forget();
        self
    }

    /// Ends the search, and keeps its [`Memory`] for the next.
    pub fn into_memory(self) -> Memory<G::Node, G::Weight> {
        self.memory
    }

    /// The options, to be changed between queries.
    pub fn options_mut(&mut self) -> &mut Options<G::Weight> {
        &mut self.options
    }

    /// The graph.
    pub fn graph(&self) -> &G {
        &self.graph
    }

    /// The graph, to be changed between queries.
    pub fn graph_mut(&mut self) -> &mut G {
        self.memory.cleared.forget();
        &mut self.graph
    }

    /// The work that the last query did, whether it succeeded or not.
    pub fn stats(&self) -> Stats {
        self.meter.stats
    }

    /// The same search, of a graph that is made from this one.
    fn wrapped<H>(self, wrap: impl FnOnce(G) -> H) -> Search<H, P>
    where
        H: ImplicitGraph<Node = G::Node, Weight = G::Weight>,
    {
        let Self { graph, options, mut memory, meter, choice, has_own_start_costs, .. } = self;
        memory.cleared.forget();
        let (graph, as_crew) = (wrap(graph), None);
        Search { graph, options, memory, meter, choice, has_own_start_costs, as_crew }
    }

    /// Forgets the last query, and runs one. Here a failure becomes the user's error.
    #[inline]
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Query<'_, G>) -> Fallible<T, G>,
    ) -> Answer<T, G> {
        let query = &mut self.query();
        query.meter.reset(query.options.max_nodes, query.options.max_memory);
        question(query).map_err(|failure| failure.0)
    }

    /// The last query, to go on with.
    #[inline]
    fn query(&mut self) -> Query<'_, G> {
        let Self { graph, options, memory, meter, choice, as_crew, .. } = self;
        let (limit, crew) = (CostLimit(options.max_cost.as_ref()), as_crew.map(|cast| cast(graph)));
        Query { graph, options, limit, choice: *choice, crew, memory, meter }
    }
}
