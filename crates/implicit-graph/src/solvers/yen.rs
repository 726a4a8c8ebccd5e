//! The k shortest loop-free routes, by Yen's algorithm in Lawler's form.
//!
//! The routes not yet given are split into branches: those that share a prefix and then make none
//! of some banned moves. One search finds a branch's best route. Giving that route splits the rest
//! of its branch, with one new branch for each place at which a route can leave it.
//!
//! A branch is searched only when its lower bound is the least of all, and with a budget of nodes
//! that doubles each time. So one that has no route cannot stall the others on an infinite graph.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::iter::{self, FusedIterator};
use core::mem;
use core::ops::ControlFlow;

use hashbrown::HashSet;

use super::Objective;
use super::dijkstra::Heap;
use crate::error::Answer;
use crate::search::{NoProgress, Query};
use crate::storage::Keep;
use crate::{ImplicitGraph, Route, Search, SearchError, Space, Stats, Weight};

const FIRST_BUDGET: usize = 4;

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
        self.meter.reset(self.options.max_nodes);
        let mut branches = Heap::default();
        let all = Branch { prefix: None, banned: Vec::new(), budget: FIRST_BUDGET, best: None };
        branches.insert(all, (None, false));
        let starts = starts.into_iter().collect();
        RoutesByCost { search: self, starts, is_goal, branches, overflow: None }
    }
}

/// The iterator that [`Search::routes_by_cost`] makes.
#[must_use = "iterators are lazy"]
pub struct RoutesByCost<'a, G: ImplicitGraph, F, P = NoProgress> {
    search: &'a mut Search<G, P>,
    starts: Vec<G::Node>,
    is_goal: F,
    branches: Branches<G::Node, G::Weight>,
    overflow: Option<SearchError<G::Node, G::Weight>>,
}

impl<G: ImplicitGraph, F, P> Iterator for RoutesByCost<'_, G, F, P>
where
    F: FnMut(&G::Node) -> bool,
    P: FnMut(Stats) -> ControlFlow<()>,
{
    type Item = Answer<Route<G::Node, G::Weight>, G>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_route();
        if !matches!(next, Ok(Some(_))) {
            self.branches.clear();
            self.overflow = None;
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

/// What a route can do next.
#[derive(Clone, PartialEq)]
enum Move<N, W> {
    Start(N),
    Step(N, W),
    Stop,
}

/// A route, how many of its steps a branch shares, and their cost.
type Prefix<N, W> = (Rc<Route<N, W>>, usize, W);

struct Branch<N, W> {
    /// `None` shares nothing, not even the start.
    prefix: Option<Prefix<N, W>>,
    /// A step that is here twice bans two of a set of equal parallel edges.
    banned: Vec<Move<N, W>>,
    budget: usize,
    best: Option<Route<N, W>>,
}

enum Outcome<N, W> {
    Best(Route<N, W>),
    CutShort { reached: W },
    NoRoute,
}

/// Keyed by a lower bound, if one is known, and then by whether it has yet to be reached.
type Branches<N, W> = Heap<Branch<N, W>, (Option<W>, bool)>;

impl<N: Clone + Eq + Hash, W: Weight, G, F, P> RoutesByCost<'_, G, F, P>
where
    G: ImplicitGraph<Node = N, Weight = W>,
    F: FnMut(&N) -> bool,
    P: FnMut(Stats) -> ControlFlow<()>,
{
    fn next_route(&mut self) -> Answer<Option<Route<N, W>>, G> {
        while let Some((mut branch, (floor, _))) = self.branches.pop_lowest() {
            if floor.as_ref().is_some_and(|floor| !self.search.options.allows_cost(floor)) {
                return Ok(None);
            }
            if let Some(route) = branch.best.take() {
                self.split(branch, &route);
                return Ok(Some(route));
            }
            match self.search_branch(&branch)? {
                Outcome::Best(route) => {
                    let cost = branch.best.insert(route).cost();
                    self.branches.insert(branch, (Some(cost), false));
                }
                Outcome::CutShort { reached } => {
                    branch.budget = branch.budget.saturating_mul(2);
                    let floor = floor.filter(|floor| *floor > reached).unwrap_or(reached);
                    self.branches.insert(branch, (Some(floor), true));
                }
                Outcome::NoRoute => {}
            }
        }
        self.overflow
            .take()
            .filter(|_| self.search.options.max_cost.is_none())
            .map_or(Ok(None), Err)
    }

    fn search_branch(&mut self, branch: &Branch<N, W>) -> Answer<Outcome<N, W>, G> {
        let Search { graph, options, memory, meter } = &mut *self.search;
        let shared = branch.prefix.as_ref().map(|(route, len, cost)| (&route.nodes[..=*len], cost));
        let fork = shared.map(|(nodes, cost)| (&nodes[nodes.len() - 1], cost));
        let used = shared.iter().flat_map(|(nodes, _)| *nodes).collect();
        let graph = &Fenced { graph: &*graph, fork, used, banned: &branch.banned };
        let mut query = Query { graph, options, memory, meter };
        let allowed = |start: &&N| !branch.banned.contains(&Move::Start((*start).clone()));
        match fork {
            Some((node, _)) => query.reset([node.clone()], Keep::Routes),
            None => query.reset(self.starts.iter().filter(allowed).cloned(), Keep::Routes),
        }

        let no_stop = fork.map(|(node, _)| node).filter(|_| branch.banned.contains(&Move::Stop));
        let mut budget = query.is_best_first().then_some(branch.budget);
        let mut is_goal = false;
        let found = query.solve(|node, cost| {
            budget = budget.map(|left| left - 1);
            let is_wanted = no_stop != Some(node) && (self.is_goal)(node);
            is_goal |= is_wanted;
            is_wanted || budget.is_some_and(|left| left == 0 || !options.allows_cost(cost))
        })?;
        let Some(found) = found else {
            self.overflow = self.overflow.take().or(query.check_no_overflow().err());
            return Ok(Outcome::NoRoute);
        };
        if !is_goal {
            return Ok(Outcome::CutShort { reached: found.cost });
        }
        let mut route = query.route_to(&found.node, Objective::Shortest)?;
        if let Some((whole, len, _)) = &branch.prefix {
            route.nodes.splice(..0, whole.nodes[..*len].iter().cloned());
            route.weights.splice(..0, whole.weights[..*len].iter().cloned());
        }
        Ok(Outcome::Best(route))
    }

    /// Splits what is left of `branch` once `route`, its best, is taken out.
    fn split(&mut self, branch: Branch<N, W>, route: &Route<N, W>) {
        let whole = Rc::new(route.clone());
        let start_cost = self.search.graph.start_cost(&route.nodes[0]);
        let sums = route.weights.iter().scan(start_cost.clone(), |sum, weight| {
            *sum = sum.checked_sum(weight)?;
            Some(sum.clone())
        });
        let costs = iter::once(start_cost).chain(sums).enumerate();
        let prefixes = costs.map(|(len, cost)| Some((Rc::clone(&whole), len, cost)));
        let steps = route.steps().map(|(_, to, weight)| Move::Step(to.clone(), weight.clone()));
        let moves =
            iter::once(Move::Start(route.nodes[0].clone())).chain(steps).chain([Move::Stop]);

        let shared_moves = branch.prefix.map_or(0, |(_, len, _)| len + 1);
        let mut inherited = branch.banned;
        for (prefix, taken) in iter::once(None).chain(prefixes).zip(moves).skip(shared_moves) {
            let mut banned = mem::take(&mut inherited);
            banned.push(taken);
            let branch = Branch { prefix, banned, budget: FIRST_BUDGET, best: None };
            self.branches.insert(branch, (Some(route.cost()), true));
        }
    }
}

/// The graph as one branch sees it: it starts at the fork, never returns to the prefix, and lacks
/// the banned steps.
struct Fenced<'a, G: ImplicitGraph> {
    graph: &'a G,
    fork: Option<(&'a G::Node, &'a G::Weight)>,
    used: HashSet<&'a G::Node>,
    banned: &'a [Move<G::Node, G::Weight>],
}

impl<G: ImplicitGraph> ImplicitGraph for Fenced<'_, G> {
    type Node = G::Node;
    type Weight = G::Weight;

    fn neighbors(&self, node: &G::Node, mut emit: impl FnMut(G::Node, G::Weight)) {
        let is_fork = self.fork.is_some_and(|(fork, _)| fork == node);
        let mut banned: Vec<_> = if is_fork { self.banned.iter().collect() } else { Vec::new() };
        self.graph.neighbors(node, |to, weight| {
            let is_this =
                |ban: &&Move<_, _>| matches!(ban, Move::Step(n, w) if *n == to && *w == weight);
            if let Some(place) = banned.iter().position(is_this) {
                banned.swap_remove(place);
            } else if !self.used.contains(&to) {
                emit(to, weight);
            }
        });
    }

    fn space(&self) -> impl Space<G::Node> {
        self.graph.space()
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = G::Node>> {
        self.graph.topological_order()
    }

    fn start_cost(&self, node: &G::Node) -> G::Weight {
        self.fork.map_or_else(|| self.graph.start_cost(node), |(_, cost)| cost.clone())
    }
}
