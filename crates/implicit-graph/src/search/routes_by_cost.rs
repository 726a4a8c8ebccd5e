//! The second cheapest route, the third, and so on.

use alloc::vec::Vec;
use core::hash::Hash;
use core::iter::FusedIterator;

use super::{Choice, Query, Search};
use crate::engine::branch::{Branch, BranchGraph};
use crate::engine::yen::{Outcome, Yen};
use crate::model::{Answer, Ending, ImplicitGraph, MaybeRoute, Route, RoutesKept, Task, Weight};
use crate::run::{Fallible, NoProgress, Objective, Overflows, Progress};

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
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
        let (starts, overflows) = (starts.into_iter().collect(), Overflows::default());
        let branches = Some(Branches { starts, is_goal, choice: None, overflows });
        RoutesByCost { search: self, branches, yen: Yen::default() }
    }
}

/// The iterator that [`Search::routes_by_cost`] makes.
#[must_use = "iterators are lazy"]
#[derive_where(Debug)]
#[derive_where(skip_inner(Debug))]
pub struct RoutesByCost<'a, G: ImplicitGraph, F, P = NoProgress> {
    search: &'a mut Search<G, P>,
    yen: Yen<G::Node, G::Weight>,
    /// `None` after the last item.
    branches: Option<Branches<G::Node, G::Weight, F>>,
}

/// What the searches of all branches share.
struct Branches<N, W, F> {
    starts: Vec<N>,
    is_goal: F,
    /// It is made as the first route is asked for.
    choice: Option<Choice<N, W>>,
    /// From the first branch in which an overflow may have hidden a route.
    overflows: Overflows<N>,
}

impl<G: ImplicitGraph, F: FnMut(&G::Node) -> bool, P: Progress> Iterator
    for RoutesByCost<'_, G, F, P>
{
    type Item = Answer<Route<G::Node, G::Weight>, G>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut branches = self.branches.take()?;
        let next = branches.next_route(&mut self.search.query(), &mut self.yen);
        if let Ok(Some(_)) = next {
            self.branches = Some(branches);
        }
        next.map_err(|failure| failure.0).transpose()
    }
}

impl<G: ImplicitGraph, F, P> FusedIterator for RoutesByCost<'_, G, F, P> where Self: Iterator {}

impl<N: Clone + Eq + Hash, W: Weight, F: FnMut(&N) -> bool> Branches<N, W, F> {
    fn next_route<G: ImplicitGraph<Node = N, Weight = W>>(
        &mut self,
        query: &mut Query<'_, G>,
        yen: &mut Yen<N, W>,
    ) -> Fallible<MaybeRoute<G>, G> {
        if self.choice.is_none() {
            query.meter.reset(query.options.max_nodes, query.options.max_memory);
            query.begin(self.starts.iter().cloned())?;
            query.require(RoutesKept::LoopFree)?;
            query.keep_to_order();
            // A branch is no place to look for a negative edge, so one plain search does that for all.
            if const { W::MAY_BE_NEGATIVE } && query.is_best_first() {
                query.solve(Task::Cost, &mut query.answers(&mut self.is_goal))?;
            }
        }
        query.choice = *self.choice.get_or_insert(query.choice);
        let (graph, limit) = (query.graph, query.limit);
        let start_cost = |start: &N| graph.start_cost(start);
        let route =
            yen.next_route(limit, start_cost, |branch, budget| self.search(query, branch, budget))?;
        if route.is_none() {
            self.overflows.check_listed(limit, |_| true)?;
        }
        Ok(route)
    }

    fn search<G: ImplicitGraph<Node = N, Weight = W>>(
        &mut self,
        query: &mut Query<'_, G>,
        branch: &Branch<N, W>,
        budget: usize,
    ) -> Fallible<Outcome<N, W>, G> {
        let graph = BranchGraph { graph: query.graph, branch };
        let mut query = query.on(&graph);
        let starts = self.starts.iter().filter(|start| branch.may_start_at(start));
        match branch.fork() {
            Some(fork) => query.set_starts([fork.clone()])?,
            None => query.set_starts(starts.cloned())?,
        };
        let (mut left, mut has_goal) = (query.is_best_first().then_some(budget), false);
        let (mut sample, space) = (query.open(Task::Route)?, &graph.space());
        let engine = query.choose(space, graph.topological_order());
        let ending = engine(&mut query, &mut |node: &N, _: &W| {
            left = left.map(|left| left - 1);
            let is_wanted = branch.may_end_at(node) && (self.is_goal)(node);
            has_goal |= is_wanted;
            if !is_wanted {
                sample.note_in(space, node);
            }
            is_wanted || left == Some(0)
        });
        let ending = query.close(sample).and(ending)?;
        let tree = &query.memory.tree;
        Ok(match ending {
            Ending::Goal(node, cost) if has_goal => {
                Outcome::Best(tree.route(query.graph, &node, cost, Objective::Shortest)?)
            }
            Ending::Goal(_, reached) => {
                Outcome::CutShort { reached, discovered: tree.store.discovered() }
            }
            Ending::BeyondLimit | Ending::Exhausted => {
                if self.overflows.is_empty() {
                    core::mem::swap(&mut self.overflows, &mut query.memory.overflows);
                }
                Outcome::NoRoute
            }
        })
    }
}
