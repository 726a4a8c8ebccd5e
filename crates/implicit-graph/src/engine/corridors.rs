//! Collapsing the corridors of a listed graph, so that backtracking takes each in one step.
//!
//! A node is *in a corridor* if it is no start or goal, and is joined to at most two others. A route
//! that visits no node twice has no choice there: it leaves by the side on which it did not enter.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use super::listing::Listing;
use super::route_set::RouteSet;
use crate::model::{Route, SearchError, SumLaw, Weight};
use crate::run::Failure;

pub(crate) struct Corridors<'a, N, W> {
    routes: &'a RouteSet<N, W>,
    /// For each node that is in no corridor, its id in the collapsed graph.
    junctions: Vec<Option<usize>>,
}

impl<'a, N: Clone + PartialEq, W: Weight> Corridors<'a, N, W> {
    pub(crate) fn new(routes: &'a RouteSet<N, W>) -> Self {
        let RouteSet { graph, is_goal } = routes;
        // A sequential weight's edges cannot be added up beforehand.
        let is_fixed = |id| W::sum_law() == SumLaw::Sequential || id < graph.start_costs.len();
        let mut is_junction: Vec<_> =
            (0..is_goal.len()).map(|id| is_goal[id] || is_fixed(id)).collect();
        let mut sides = vec![[None; 2]; is_goal.len()];
        let joins = graph.arcs().filter(|(from, to)| from != to);
        for (id, other) in joins.flat_map(|(from, to)| [(from, to), (to, from)]) {
            match sides[id].iter_mut().find(|side| side.is_none_or(|side| side == other)) {
                Some(side) => *side = Some(other),
                None => is_junction[id] = true,
            }
        }
        let mut ids = 0..;
        let junctions = is_junction.iter().map(|&is| is.then(|| ids.next()).flatten()).collect();
        Self { routes, junctions }
    }

    /// The steps from a junction, by this edge, as far as the corridor goes.
    fn follow(&self, from: usize, first: &'a (usize, W)) -> impl Iterator<Item = &'a (usize, W)> {
        let onward = |&(before, &(at, _)): &(usize, &'a (usize, W))| {
            self.junctions[at].is_none().then_some(())?;
            let exits = self.routes.graph.edges(at).iter().filter(|e| e.0 != before && e.0 != at);
            Some((at, exits.reduce(|best, exit| if exit.1 > best.1 { exit } else { best })?))
        };
        successors(Some((from, first)), onward).map(|(_, step)| step)
    }

    /// Each edge of the collapsed graph that leaves a junction, after the first step that it takes.
    fn edges(&self, from: usize) -> impl Iterator<Item = Result<Passage<'a, W>, Failure<N, W>>> {
        let node = |id: usize| self.routes.graph.nodes[id].clone();
        self.routes.graph.edges(from).iter().filter_map(move |first| {
            let end = self.follow(from, first).last().filter(|last| last.0 != from)?.0;
            self.junctions[end]?;
            let mut rest = self.follow(from, first).skip(1);
            let sum = rest.try_fold((first.0, first.1.clone()), |(at, sum), (to, weight)| {
                let overflow = || SearchError::Overflow { from: node(at), to: node(*to) };
                Ok((*to, sum.checked_sum(weight).ok_or_else(overflow)?))
            });
            Some(sum.map(|(end, weight)| Passage { first, end, weight }))
        })
    }

    /// The graph of the junctions. Its nodes are their ids in the whole graph.
    pub(crate) fn collapsed(&self) -> Result<RouteSet<usize, W>, Failure<N, W>> {
        let (mut graph, mut is_goal) = (Listing::default(), Vec::new());
        graph.start_costs.clone_from(&self.routes.graph.start_costs);
        for id in (0..self.junctions.len()).filter(|&id| self.junctions[id].is_some()) {
            let passages = self.edges(id).collect::<Result<Vec<_>, _>>()?.into_iter();
            graph.push(id, passages.filter_map(|it| Some((self.junctions[it.end]?, it.weight))));
            is_goal.push(self.routes.is_goal[id]);
        }
        Ok(RouteSet { graph, is_goal })
    }

    /// The route of the whole graph that a collapsed one stands for.
    pub(crate) fn spread(&self, short: &Route<usize, W>) -> Result<Route<N, W>, Failure<N, W>> {
        let (graph, start) = (&self.routes.graph, short.nodes[0]);
        let mut route = Route::starting_at(graph.nodes[start].clone(), short.cost());
        for (&from, &to, weight) in short.steps() {
            let taken = self.edges(from).flatten().find(|it| it.end == to && it.weight == *weight);
            for (id, weight) in taken.into_iter().flat_map(|taken| self.follow(from, taken.first)) {
                route.push(graph.nodes[*id].clone(), weight.clone());
            }
        }
        Ok(route.priced_from(graph.start_costs[start].clone())?)
    }
}

struct Passage<'a, W> {
    first: &'a (usize, W),
    end: usize,
    weight: W,
}
