//! What a query leaves behind: a tree of best routes, from which costs and routes are read.

use alloc::vec::Vec;

use crate::model::error::SearchError;
use crate::model::graph::{Answer, ImplicitGraph};
use crate::model::halt::Lift;
use crate::model::job::Start;
use crate::model::own::{Field, OwnEngines};
use crate::model::route::Route;
use crate::model::sealed::{Internal, if_some};
use crate::model::space::Space;
use crate::model::weight::Weight;
use crate::run::Objective;
use crate::run::trace::{StartIndex, trace_route};
use crate::store::Store;
use crate::store::labels::Link;

pub(super) struct Tree<N, W> {
    pub(super) store: Store<N, W>,
    pub(super) starts: Vec<Start<N, W>>,
    pub(super) start_index: StartIndex,
    /// The settled nodes, for the questions that list them.
    pub(super) settled: Vec<N>,
    /// If this is in use, it holds the costs, and the store and that list do not.
    pub(super) field: Field<W>,
}

impl<N, W> Default for Tree<N, W> {
    fn default() -> Self {
        let (store, starts, start_index, settled, field) = Default::default();
        Self { store, starts, start_index, settled, field }
    }
}

impl<N, W> Tree<N, W> {
    /// Prepares for tracing many routes, so that none has to go through all the starts.
    pub(super) fn index_starts(&mut self) -> Result<(), SearchError<N, W>> {
        self.start_index.fill(&mut self.starts.iter().map(|start| start.link)).lift()
    }

    pub(super) fn len(&self) -> usize {
        if self.field.is_in_use() { self.field.len } else { self.settled.len() }
    }
}

impl<N: Clone + Eq + core::hash::Hash, W: Weight> Tree<N, W> {
    /// The engines that can read the field, if it is in use.
    #[inline(always)]
    fn reader<G>(&self, graph: &G) -> Option<impl OwnEngines<N, W>>
    where
        G: ImplicitGraph<Node = N, Weight = W>,
    {
        graph.innermost(Internal).own_engines(Internal).filter(|_| self.field.is_in_use())
    }

    /// The cost of a settled node. If that is beyond the query's limit, it may not be the least.
    #[inline]
    pub(super) fn cost<G>(&self, graph: &G, node: &N) -> Option<&W>
    where
        G: ImplicitGraph<Node = N, Weight = W>,
    {
        if_some(self.reader(graph), |reader| reader.cost_in(&self.field, node))
            .unwrap_or_else(|| self.store.settled_cost(&graph.space(), node))
    }

    /// The nodes that have a [cost](Self::cost), with that, as the solver settled them.
    pub(super) fn iter<'a, G>(&'a self, graph: &'a G) -> impl Iterator<Item = (&'a N, W)>
    where
        G: ImplicitGraph<Node = N, Weight = W>,
    {
        let in_field = if_some(self.reader(graph), |reader| reader.nodes_in(&self.field));
        let in_field = in_field.unwrap_or_default().iter();
        let in_store = |node| Some((node, self.store.settled_cost(&graph.space(), node)?.clone()));
        let in_field = in_field.map(|(node, cost)| (node, W::cast(*cost, Internal)));
        in_field.chain(self.settled.iter().filter_map(in_store))
    }

    /// The node before a settled one on its route. It is among the node's edges in `turned_round`.
    pub(super) fn parent<G, H>(&self, graph: &G, turned_round: &H, node: &N) -> Option<N>
    where
        G: ImplicitGraph<Node = N, Weight = W>,
        H: ImplicitGraph<Node = N>,
    {
        if_some(self.reader(graph), |reader| reader.parent_in(&self.field, node)).unwrap_or_else(
            || {
                let (space, mut found) = (graph.space(), None);
                let parent = self.store.parent(self.store.label(&space, node)?.link)?;
                turned_round.neighbors(node, |other, _| {
                    if found.is_none() && self.store.links_to(&space, parent, &other) {
                        found = Some(other);
                    }
                });
                found
            },
        )
    }

    /// The route to a node of a map.
    pub(super) fn route<G: ImplicitGraph<Node = N, Weight = W>>(
        &self,
        graph: &G,
        (goal, cost): (&N, W),
        objective: Objective,
    ) -> Answer<Route<N, W>, G> {
        let in_field = if_some(self.reader(graph), |reader| {
            let route = reader.route_in(&self.field, (goal.clone(), cost.clone()));
            let route = route.ok_or(SearchError::OutOfMemory)?;
            let first = graph.space().index_of(&route.nodes[0]);
            match first.and_then(|number| self.start_index.place_of(number as Link)) {
                Some(_) => Ok(route),
                None => Err(SearchError::InconsistentGraph { node: route.nodes[0].clone() }),
            }
        });
        in_field.unwrap_or_else(|| self.trace(graph, (goal, cost), objective))
    }

    /// The route to a node of the store.
    pub(super) fn trace<G: ImplicitGraph<Node = N, Weight = W>>(
        &self,
        graph: &G,
        goal: (&N, W),
        objective: Objective,
    ) -> Answer<Route<N, W>, G> {
        trace_route(graph, &self.store, (&self.starts, &self.start_index), goal, objective)
    }
}
