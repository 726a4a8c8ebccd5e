//! IDA*: depth-first search that turns back where cost plus estimate passes a bound, repeated with
//! the bound raised to the least value that passed it.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hashbrown::HashSet;

use super::relax::{
    checked_estimate, checked_start_cost, is_passable_uphill, note_overflow, try_neighbors,
};
use crate::error::Answer;
use crate::route::MaybeRoute;
use crate::search::Query;
use crate::storage::is_inside;
use crate::{Algorithm, ImplicitGraph, Route, Search, SearchError, Stats, Weight};

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// A cheapest route, by IDA*, in memory that grows only with the length of the route.
    ///
    /// The preconditions and errors are those of [`astar`](Self::astar).
    ///
    /// It remembers no node off the current route, so it visits nodes many times, and
    /// [`max_nodes`](Self::max_nodes) counts every visit. On a finite graph with no route it ends,
    /// but only after trying each loop-free route, which takes exponential time.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let line = from_fn(|&n: &i32| [(n - 1, 1), (n + 3, 1)]);
    /// let route = Search::new(line).idastar([0], |&n| n == 8, |&n| (8 - n) / 3)?;
    /// assert_eq!(route.map(|route| route.cost()), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn idastar(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        mut estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<MaybeRoute<G>, G> {
        self.meter.reset(self.options.max_nodes);
        self.meter.stats.algorithm = Some(Algorithm::IdaStar);
        let mut query = self.resume();
        query.set_starts(starts);
        let mut bound = None;
        loop {
            match query.dive(bound.as_ref(), &mut is_goal, &mut estimate)? {
                Dive::Found(route) => return Ok(Some(route)),
                Dive::TurnedBackAt(least) => query.check_cost_limit(bound.insert(least))?,
                Dive::Exhausted => return query.check_no_overflow().map(|()| None),
            }
        }
    }
}

enum Dive<N, W> {
    Found(Route<N, W>),
    TurnedBackAt(W),
    Exhausted,
}

/// A node with the number of nodes before it on its route, its last edge's weight, and its cost.
struct Visit<N, W> {
    node: N,
    depth: usize,
    weight: W,
    cost: W,
}

impl<G: ImplicitGraph> Query<'_, G> {
    /// One depth-first pass. With no bound, it turns back at the starts.
    fn dive(
        &mut self,
        bound: Option<&G::Weight>,
        is_goal: &mut impl FnMut(&G::Node) -> bool,
        estimate: &mut impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<Dive<G::Node, G::Weight>, G> {
        let (graph, space) = (self.graph, self.graph.space());
        let mut pending = Vec::new();
        for start in self.memory.starts.iter().rev() {
            let Some(cost) = checked_start_cost(graph, start)? else { continue };
            pending.push(Visit { node: start.clone(), depth: 0, weight: Weight::zero(), cost });
        }
        let mut path: Vec<Visit<G::Node, G::Weight>> = Vec::new();
        let mut on_path = HashSet::new();
        let mut least_beyond: Option<G::Weight> = None;
        let overflowed = &mut self.memory.overflowed;
        // Only the first is reported, and keeping all would take memory without bound.
        let mut pass_over = |from: &G::Node, to: G::Node| {
            overflowed.truncate(1);
            note_overflow(overflowed, from.clone(), to)
        };

        while let Some(visit) = pending.pop() {
            for left_behind in path.drain(visit.depth..) {
                on_path.remove(&left_behind.node);
            }
            if !is_inside(&space, &visit.node) {
                return Err(SearchError::OutsideSpace { node: visit.node });
            }
            self.meter.discover(self.meter.stats.discovered + 1)?;
            let Some(left) = checked_estimate(&visit.node, estimate(&visit.node))? else {
                continue;
            };
            let Some(estimated) = visit.cost.checked_sum(&left) else {
                pass_over(&path.last().unwrap_or(&visit).node, visit.node.clone())?;
                continue;
            };
            if bound.is_none_or(|bound| estimated > *bound) {
                if least_beyond.as_ref().is_none_or(|least| estimated < *least) {
                    least_beyond = Some(estimated);
                }
                continue;
            }
            if is_goal(&visit.node) {
                let cost = visit.cost.clone();
                let visits = path.into_iter().chain([visit]);
                let (nodes, mut weights): (Vec<_>, Vec<_>) =
                    visits.map(|v| (v.node, v.weight)).unzip();
                weights.remove(0);
                return Ok(Dive::Found(Route { nodes, weights, cost }));
            }
            on_path.insert(visit.node.clone());
            try_neighbors(graph, &visit.node, |node, weight| {
                if is_passable_uphill(&visit.node, &node, &weight)? && !on_path.contains(&node) {
                    match visit.cost.checked_sum(&weight) {
                        Some(cost) => {
                            pending.push(Visit { node, depth: visit.depth + 1, weight, cost })
                        }
                        None => pass_over(&visit.node, node)?,
                    }
                }
                Ok(())
            })?;
            path.push(visit);
            self.meter.record(1, 0)?;
        }
        Ok(least_beyond.map_or(Dive::Exhausted, Dive::TurnedBackAt))
    }
}
