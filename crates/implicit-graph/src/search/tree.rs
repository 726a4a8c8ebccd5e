//! What a query leaves behind: a tree of best routes, from which costs and routes are read.

use alloc::vec::Vec;
use core::hash::Hash;

use crate::engine::trace::{StartIndex, trace_route};
use crate::model::{
    Bulk, ImplicitGraph, Route, SearchError, Sheet, Space, Start, Weight, bulk_of, if_some,
};
use crate::run::{Fallible, Objective};
use crate::store::{Link, Store};

#[derive_where(Default)]
pub(super) struct Tree<N, W> {
    pub(super) starts: Vec<Start<N, W>>,
    pub(super) start_index: StartIndex,
    /// A general engine's labels, and the nodes that it settled, for the questions that list them.
    pub(super) store: Store<N, W>,
    pub(super) settled: Vec<N>,
    /// If a bulk engine has answered, how many nodes it settled. The tree is then on its sheet.
    pub(super) in_bulk: Option<usize>,
    pub(super) sheet: Sheet<W>,
}

impl<N: Clone + Eq + Hash, W: Weight> Tree<N, W> {
    /// Prepares for tracing many routes, so that none has to go through all the starts.
    pub(super) fn index_starts(&mut self) {
        self.start_index.fill(&mut self.starts.iter().map(|start| start.link));
    }

    pub(super) fn len(&self) -> usize {
        self.in_bulk.unwrap_or(self.settled.len())
    }

    /// The engines that can read the sheet, if the tree is on it.
    #[inline(always)]
    pub(super) fn reader<G>(&self, graph: &G) -> Option<impl Bulk<N, W>>
    where
        G: ImplicitGraph<Node = N, Weight = W>,
    {
        bulk_of(graph).filter(|_| self.in_bulk.is_some())
    }

    /// The cost of a settled node. If that is beyond the query's limit, it may not be the least.
    #[inline]
    pub(super) fn cost<G>(&self, graph: &G, node: &N) -> Option<&W>
    where
        G: ImplicitGraph<Node = N, Weight = W>,
    {
        if_some(self.reader(graph), |bulk| bulk.cost(&self.sheet, node))
            .unwrap_or_else(|| self.store.settled_cost(&graph.space(), node))
    }

    /// The nodes of a map with their costs, as the solver settled them.
    pub(super) fn iter<'a, G>(&'a self, graph: &'a G) -> impl Iterator<Item = (&'a N, W)>
    where
        G: ImplicitGraph<Node = N, Weight = W>,
    {
        let in_bulk = if_some(self.reader(graph), |bulk| bulk.listed(&self.sheet));
        let settled = if in_bulk.is_some() { &[] } else { &self.settled[..] };
        let in_store =
            |(nth, node)| Some((node, self.store.nth_cost(&graph.space(), nth, node)?.clone()));
        in_bulk.into_iter().flatten().chain(settled.iter().enumerate().filter_map(in_store))
    }

    /// The node before a settled one on its route. It is among the node's edges in `turned_round`.
    pub(super) fn parent<G, H>(&self, graph: &G, turned_round: &H, node: &N) -> Option<N>
    where
        G: ImplicitGraph<Node = N, Weight = W>,
        H: ImplicitGraph<Node = N>,
    {
        if let Some(step) = if_some(self.reader(graph), |bulk| bulk.parent(&self.sheet, node)) {
            return step.map(|(parent, _)| parent);
        }
        let (space, mut found) = (graph.space(), None);
        let parent = self.store.parent(self.store.label(&space, node)?.link)?;
        turned_round.neighbors(node, |other, _| {
            if found.is_none() && self.store.links_to(parent, space.index_of(&other), &other) {
                found = Some(other);
            }
        });
        found
    }

    /// The route to a node that has been settled at `cost`.
    pub(super) fn route<G: ImplicitGraph<Node = N, Weight = W>>(
        &self,
        graph: &G,
        goal: &N,
        cost: W,
        objective: Objective,
    ) -> Fallible<Route<N, W>, G> {
        let in_bulk = if_some(self.reader(graph), |bulk| {
            let mut route = Route::starting_at(goal.clone(), cost.clone());
            // Only edges that have changed since the search can lead round a loop, or to no start.
            while let Some((parent, weight)) = bulk.parent(&self.sheet, route.goal())
                && Some(route.nodes.len()) < graph.space().node_count()
            {
                route.push(parent, weight);
            }
            let first = graph.space().index_of(route.goal());
            first
                .and_then(|number| self.start_index.place_of(&self.starts, number as Link))
                .ok_or_else(|| SearchError::InconsistentGraph { node: route.goal().clone() })?;
            route.reverse();
            Ok(route)
        });
        in_bulk.unwrap_or_else(|| {
            trace_route(graph, &self.store, &self.starts, &self.start_index, goal, cost, objective)
        })
    }
}
