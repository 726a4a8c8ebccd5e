//! The one place that chooses a solver's engine. The first row that fits runs.
//!
//! | The solver | The graph | Where the query goes |
//! |---|---|---|
//! | `Auto` | has bulk engines | `bulk.rs`, and on to the rows below if those give up |
//! | `Auto`, `TopologicalDp` | declares an order | `declared_order.rs` |
//! | `TopologicalDp`, `BellmanFord` | any | `listed.rs` |
//! | Any other | any | `best_first.rs` |
//! | `Auto`, again | has shown a negative edge | `listed.rs` |

mod best_first;
mod bulk;
mod declared_order;
pub(super) mod listed;

use core::hash::Hash;

use super::{Choice, IsGoal, Query, Seeker};
use crate::guard::RunOn;
use crate::model::{
    Ending, EndingOf, ImplicitGraph, RoutesKept, Solver, Space, Task, Weight, bulk_of, if_some,
    only_if,
};
use crate::run::{CostLimit, Failure, Fallible, Meter, Objective};

/// A general engine. It shows `F` each node within the cost limit once, as its cost becomes final.
/// A best-first solver stops at the first goal.
type Engine<G, F> = fn(&mut Query<'_, G>, &mut F) -> Fallible<EndingOf<G>, G>;

impl<N: Clone + Eq + Hash, W: Weight> Choice<N, W> {
    pub(super) fn named(solver: Solver) -> Self {
        use Solver::*;
        match solver {
            TopologicalDp | BellmanFord => Self::Listed(solver, listed::solve::<true, _, _>),
            Auto | Bfs | ZeroOneBfs | Buckets | Dijkstra => Self::Queued(solver),
        }
    }

    pub(super) fn solver(self) -> Solver {
        let (Self::Queued(solver) | Self::Listed(solver, _)) = self;
        solver
    }
}

impl<G: ImplicitGraph> Query<'_, G> {
    /// Finds the cheapest goal, or settles every node within the cost limit.
    pub(super) fn solve(
        &mut self,
        task: Task,
        seeker: &mut impl Seeker<G::Node, G::Weight>,
    ) -> Fallible<EndingOf<G>, G> {
        let in_bulk = bulk::solve(self, bulk_of(self.graph), task, seeker);
        let was_in_bulk = in_bulk.is_some();
        let ending = match in_bulk {
            Some(ending) => self.looked_beyond(ending),
            None => self.solve_in_general(task, seeker),
        };
        if const { G::Weight::MAY_BE_NEGATIVE } && self.turns_to_listing(&ending) {
            while seeker.rewind() {
                let (graph, choice) = (self.graph, Choice::Queued(Solver::Auto));
                let replay =
                    &mut Query { choice, meter: &mut Meter::unlimited(), ..self.on(graph) };
                match was_in_bulk {
                    true => _ = bulk::solve(replay, bulk_of(graph), task, seeker),
                    false => _ = replay.solve_in_general(task, seeker),
                }
            }
            return self.solve_in_general(task, seeker);
        }
        ending
    }

    /// If `Auto` has failed at a negative edge, chooses the solvers that can take one.
    pub(super) fn turns_to_listing<T>(&mut self, result: &Fallible<T, G>) -> bool {
        let turns = matches!(self.choice, Choice::Queued(Solver::Auto))
            && !self.options.assume_no_negative_edges
            && result.as_ref().is_err_and(Failure::is_negative_edge);
        if turns {
            let listed = || Choice::Listed(Solver::Auto, listed::solve::<true, _, _>);
            only_if!(G::Weight::MAY_BE_NEGATIVE, self.choice = listed());
        }
        turns
    }

    /// Keeps to the DP on graphs that are made from an ordered one, but declare no order themselves.
    /// With no negative edge, a solver that can stop early is quicker on those.
    pub(super) fn keep_to_order(&mut self) {
        if const { G::Weight::MAY_BE_NEGATIVE } && self.choice.solver() == Solver::Auto {
            if_some(self.graph.topological_order(), |_| {
                self.choice = Choice::named(Solver::TopologicalDp)
            });
        }
    }

    /// Whether the solver settles nodes cheapest first, and so can stop early.
    pub(super) fn is_best_first(&self) -> bool {
        matches!(self.choice, Choice::Queued(_)) && !self.follows_order()
    }

    fn follows_order(&self) -> bool {
        matches!(self.choice.solver(), Solver::Auto | Solver::TopologicalDp)
            && self.graph.topological_order().is_some()
    }

    /// Runs a general engine with its guards.
    fn solve_in_general(
        &mut self,
        task: Task,
        seeker: &mut impl Seeker<G::Node, G::Weight>,
    ) -> Fallible<EndingOf<G>, G> {
        let (mut sample, space) = (self.open(task)?, &self.graph.space());
        let (limit, stops_at_goal, mut run_on) = (self.limit, self.is_best_first(), None);
        if const { G::Weight::MAY_BE_NEGATIVE } && stops_at_goal && self.must_look_by_cost() {
            (run_on, self.limit) = (Some(RunOn::new(limit)), CostLimit(None));
        }
        let engine = self.choose(space, self.graph.topological_order());
        let ending = engine(self, &mut |node: &G::Node, cost: &G::Weight| {
            let mut meets = || {
                let is_goal = seeker.meets(node, cost);
                if !(is_goal && stops_at_goal) {
                    sample.note_in(space, node);
                }
                is_goal
            };
            match &mut run_on {
                Some(run_on) if const { G::Weight::MAY_BE_NEGATIVE } => {
                    run_on.stops(node, cost, meets)
                }
                _ => meets(),
            }
        });
        self.limit = limit;
        self.close(sample)?;
        match run_on {
            Some(run_on) if const { G::Weight::MAY_BE_NEGATIVE } => match run_on.finish(ending)? {
                (ending, true) => Ok(ending),
                (ending, false) => self.looked_beyond(ending),
            },
            _ => self.looked_beyond(ending?),
        }
    }

    /// The ending, unless the solver has stopped short of a negative edge.
    #[inline]
    fn looked_beyond(&mut self, ending: EndingOf<G>) -> Fallible<EndingOf<G>, G> {
        if const { G::Weight::MAY_BE_NEGATIVE }
            && self.is_best_first()
            && !(matches!(ending, Ending::Exhausted) && self.memory.overflows.is_empty())
        {
            self.look_for_negative_edge(self.memory.tree.store.discovered())?;
        }
        Ok(ending)
    }

    /// The general engine for the store that has been opened. The space and the order are given for
    /// their types, which rule some engines out.
    pub(super) fn choose<S: Space<G::Node>, F: IsGoal<G>>(
        &self,
        space: &S,
        order: Option<impl Sized>,
    ) -> Engine<G, F> {
        let [in_arrays, hashed] = const { best_first::engines::<G, S, F>() };
        match (self.choice, declared_order::engine::<false, _, _, _, _>(space, order)) {
            (_, Some(in_order)) if self.follows_order() => in_order,
            (Choice::Listed(..), _) => listed::as_chosen,
            _ if self.memory.tree.store.is_dense() => in_arrays,
            _ => hashed,
        }
    }

    /// Finds the dearest goal of a DAG, and the way there.
    pub(super) fn solve_dearest_goal(
        &mut self,
        seeker: &mut impl Seeker<G::Node, G::Weight>,
    ) -> Fallible<EndingOf<G>, G> {
        match bulk::solve(self, bulk_of(self.graph), Task::Longest, seeker) {
            Some(ending) => Ok(ending),
            None => self.solve_longest(Task::Route, |node, cost| seeker.meets(node, cost)),
        }
    }

    /// Runs the topological DP for the greatest costs. It settles every node, whatever the cost limit.
    pub(super) fn solve_longest(
        &mut self,
        task: Task,
        mut is_goal: impl FnMut(&G::Node, &G::Weight) -> bool,
    ) -> Fallible<EndingOf<G>, G> {
        self.require(RoutesKept::All)?;
        let (mut sample, graph) = (self.open(task)?, self.graph);
        let (query, space) =
            (&mut Query { limit: CostLimit(None), ..self.on(graph) }, &graph.space());
        let ending =
            match declared_order::engine::<true, _, _, _, _>(space, graph.topological_order()) {
                Some(engine) => engine(query, &mut |node: &G::Node, cost: &G::Weight| {
                    sample.note_in(space, node);
                    is_goal(node, cost)
                }),
                None => query.erased(|it| {
                    listed::solve::<false, _, _>(
                        it,
                        Solver::TopologicalDp,
                        Objective::Longest,
                        &mut is_goal,
                    )
                }),
            };
        query.close(sample).and(ending)
    }
}
