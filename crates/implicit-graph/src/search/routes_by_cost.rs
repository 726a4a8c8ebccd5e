//! The second cheapest route, the third, and so on.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::ControlFlow;

use super::Search;
use super::choice::whole_graph::on_listing;
use super::choice::{is_best_first, resolve, solve};
use super::query::Query;
use crate::engine::branch::{Branch, BranchGraph};
use crate::engine::yen::{Outcome, Yen};
use crate::model::graph::{Answer, ImplicitGraph};
use crate::model::job::{Ending, Task};
use crate::model::route::Route;
use crate::model::sealed::if_some;
use crate::model::solver::Solver;
use crate::run::Objective;
use crate::run::meter::{AnyMeter, Meter, NoProgress, Stats};
use crate::run::overflow::Overflows;
use crate::store::labels::Keep;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// The loop-free routes from any start to any goal, cheapest first. Each is found when it is
    /// asked for, so `take(k)` gives the k shortest. Parallel edges make different routes.
    ///
    /// The preconditions are those of the [`Solver`](crate::Solver). Each route takes at most one
    /// search for each node of the one before. [`max_nodes`](Self::max_nodes) limits each of those
    /// searches. With [`max_cost`](Self::max_cost), it gives the routes within that cost, if any.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost). An error is the last item.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let numbers = from_fn(|&n: &u64| [(n + 1, 1_u32), (n * 2, 1)]);
    /// let mut search = Search::new(numbers);
    /// let routes = search.routes_by_cost([3], |&n| n == 8).take(2).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(routes[0].nodes(), [3, 4, 8]);
    /// assert_eq!(routes[1].nodes(), [3, 6, 7, 8]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn routes_by_cost<F: FnMut(&G::Node) -> bool>(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: F,
    ) -> RoutesByCost<'_, G, F, P> {
        self.restart();
        let (starts, yen) = (starts.into_iter().collect(), Some(Yen::default()));
        RoutesByCost { search: self, starts, is_goal, yen, overflows: Overflows::default() }
    }
}

/// The iterator that [`Search::routes_by_cost`] makes.
#[must_use = "iterators are lazy"]
pub struct RoutesByCost<'a, G: ImplicitGraph, F, P = NoProgress> {
    search: &'a mut Search<G, P>,
    starts: Vec<G::Node>,
    is_goal: F,
    /// `None` after the last item.
    yen: Option<Yen<G::Node, G::Weight>>,
    /// From the first branch in which an overflow may have hidden a route.
    overflows: Overflows<G::Node>,
}

impl<G: ImplicitGraph, F, P> Iterator for RoutesByCost<'_, G, F, P>
where
    F: FnMut(&G::Node) -> bool,
    P: FnMut(Stats) -> ControlFlow<()>,
{
    type Item = Answer<Route<G::Node, G::Weight>, G>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut yen = self.yen.take()?;
        let mut query = self.search.resume();
        let (graph, limit) = (query.graph, query.limit());
        let next = query.check_costs_can_be_ranked().and_then(|()| {
            yen.next_route(
                limit,
                |start| graph.start_cost(start),
                |branch, budget| {
                    let outcome = search_branch(
                        &mut query,
                        (branch, budget),
                        &self.starts,
                        &mut self.is_goal,
                    )?;
                    if matches!(outcome, Outcome::NoRoute) && self.overflows.is_empty() {
                        core::mem::swap(&mut self.overflows, &mut query.memory.overflows);
                    }
                    Ok(outcome)
                },
            )
        });
        match next {
            Ok(Some(_)) => self.yen = Some(yen),
            Ok(None) => return self.overflows.check_listed(limit, |_| true).err().map(Err),
            Err(_) => {}
        }
        next.transpose()
    }
}

impl<G: ImplicitGraph, F, P> FusedIterator for RoutesByCost<'_, G, F, P> where Self: Iterator {}

impl<G: ImplicitGraph, F, P> fmt::Debug for RoutesByCost<'_, G, F, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RoutesByCost").finish_non_exhaustive()
    }
}

fn search_branch<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    (branch, budget): (&Branch<G::Node, G::Weight>, usize),
    starts: &[G::Node],
    is_goal: &mut impl FnMut(&G::Node) -> bool,
) -> Answer<Outcome<G::Node, G::Weight>, G> {
    let Query { graph, options, .. } = *query;
    let solver = resolve(graph, options.solver);
    let unordered = BranchGraph { graph, branch, keeps_order: false };
    let probe: &mut AnyMeter<'_> = &mut Meter::unlimited();
    probe.reset(Some(branch.prefix_len()));
    // A branch may declare no order though the graph does, and the DP then has to find one.
    if_some(graph.topological_order(), |_| query.on_listing = Some(on_listing));
    let mut trial = Query { meter: probe, ..query.on(&unordered) };
    match branch.fork() {
        Some(fork) => trial.set_starts([fork.clone()])?,
        None => {
            trial.set_starts(starts.iter().filter(|start| branch.may_start_at(start)).cloned())?
        }
    }
    // The DP goes through a declared order up to the fork, however little lies behind that. A
    // branch that is smaller than its prefix is quicker to put in order afresh.
    let keeps_order = solver == Solver::TopologicalDp && trial.list().is_err();
    let branch_graph = BranchGraph { keeps_order, ..unordered };
    let mut query = query.on(&branch_graph);

    let (mut left, mut has_goal) = (is_best_first(solver).then_some(budget), false);
    let ending = solve(&mut query, solver, Keep::for_task(Task::Route), &mut |node, _| {
        left = left.map(|left| left - 1);
        let is_wanted = branch.may_end_at(node) && is_goal(node);
        has_goal |= is_wanted;
        is_wanted || left == Some(0)
    })?;
    let tree = &query.memory.tree;
    Ok(match ending {
        Ending::Goal(node, cost) if has_goal => {
            Outcome::Best(tree.trace(query.graph, (&node, cost), Objective::Shortest)?)
        }
        Ending::Goal(_, reached) => {
            Outcome::CutShort { reached, discovered: tree.store.discovered() }
        }
        Ending::BeyondLimit | Ending::Exhausted => Outcome::NoRoute,
    })
}
