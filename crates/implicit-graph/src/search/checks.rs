//! When a query runs each guard, and what it refuses at the outset.

use core::mem;

use super::{MemoryOf, Query};
use crate::guard::{Cleared, check_along, look_near};
use crate::model::{
    Erased, ImplicitGraph, Internal, Route, RoutesKept, SearchError, Space, Weight, only_if,
};
use crate::run::{Fallible, Objective, may_share_numbers};
use crate::store::if_dense;

impl<G: ImplicitGraph> Query<'_, G> {
    /// For a question that cannot honour a cost limit.
    pub(super) fn refuse_cost_limit(&self) -> Fallible<(), G> {
        self.limit.validate()?;
        if self.limit.is_finite() { Err(SearchError::UnsupportedLimit.into()) } else { Ok(()) }
    }

    /// For a question whose answer depends on more routes than the cheapest.
    pub(super) fn require(&self, needed: RoutesKept) -> Fallible<(), G> {
        let kept = self.graph.innermost(Internal).routes_kept(Internal);
        if kept < needed { Err(SearchError::RoutesDropped.into()) } else { Ok(()) }
    }

    /// Whether the options or the graph rule negative edges out.
    fn is_free_of_negative_edges(&mut self) -> bool {
        let is_all = &mut self.memory.cleared.is_all;
        self.options.assume_no_negative_edges
            || *is_all.get_or_insert_with(|| self.graph.has_no_negative_edges())
    }

    /// The size of the space, if a look can go through all of it. A larger one is as good as endless.
    fn nodes_to_look_through(&self) -> Option<usize> {
        let fits =
            |&count: &usize| u32::try_from(count).is_ok() && count / 8 <= self.options.max_memory;
        self.graph.space().node_count().filter(fits)
    }

    /// Whether a look for a negative edge is due, and has to go by cost.
    pub(super) fn must_look_by_cost(&mut self) -> bool {
        self.nodes_to_look_through().is_none() && !self.is_free_of_negative_edges()
    }

    /// Fails at a negative edge that a search may have stopped short of, after so many nodes.
    pub(super) fn look_for_negative_edge(&mut self, searched: usize) -> Fallible<(), G> {
        let mut look = || {
            if self.is_free_of_negative_edges() {
                return Ok(());
            }
            let mut cleared = mem::take(&mut self.memory.cleared);
            let looked = self.look_for(|weight| *weight < Weight::zero(), &mut cleared, searched);
            self.memory.cleared = cleared;
            looked
        };
        only_if!(G::Weight::MAY_BE_NEGATIVE, look()).unwrap_or(Ok(()))
    }

    pub(super) fn look_for(
        &mut self,
        is_negative: impl Fn(&G::Weight) -> bool,
        cleared: &mut Cleared<G::Node>,
        searched: usize,
    ) -> Fallible<(), G> {
        let (graph, starts) = (self.graph, &self.memory.tree.starts);
        let is_negative = |weight: &G::Weight| is_negative(weight) && weight.is_valid();
        match self.nodes_to_look_through() {
            Some(count) => if_dense(&graph.space(), || {
                let graph = graph.innermost(Internal);
                cleared.look_through(graph, count, starts, self.meter, is_negative)
            }),
            None => look_near(&Erased::new(graph), starts, searched, self.meter, &is_negative),
        }
    }

    /// Runs a step of the check that no two nodes share a number. It is compiled only where they might.
    #[inline(always)]
    pub(super) fn check_numbers<S: Space<G::Node>>(
        &mut self,
        _: &S,
        check: impl FnOnce(&mut MemoryOf<G>) -> Fallible<(), G>,
    ) -> Fallible<(), G> {
        only_if!(may_share_numbers::<G::Node, S>(), check(self.memory)).unwrap_or(Ok(()))
    }

    /// Holds the estimates to a route that they have led to, unless they are allowed to be wrong.
    pub(super) fn check_estimates(
        &self,
        route: &Route<G::Node, G::Weight>,
        objective: Objective,
        estimate: &mut dyn FnMut(&G::Node) -> G::Weight,
    ) -> Fallible<(), G> {
        if self.options.allow_overestimates {
            return Ok(());
        }
        Ok(check_along(route, self.graph.start_cost(&route.nodes[0]), objective, estimate)?)
    }
}
