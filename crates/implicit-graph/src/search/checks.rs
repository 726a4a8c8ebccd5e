//! When a query runs each guard, and what it refuses at the outset.

use core::mem;

use super::{Memory, Query};
use crate::guard::{Cleared, check_along, look_near, may_share_numbers};
use crate::model::{
    Erased, ImplicitGraph, Internal, Route, RoutesKept, SearchError, Space, Weight,
};
use crate::run::{Fallible, Objective, Sample};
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
        if const { !G::Weight::MAY_BE_NEGATIVE } || self.is_free_of_negative_edges() {
            return Ok(());
        }
        let mut cleared = mem::take(&mut self.memory.cleared);
        let looked = self.look_for(|weight| *weight < Weight::zero(), &mut cleared, searched);
        self.memory.cleared = cleared;
        looked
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

    /// Begins the check that no two nodes share a number, with the starts.
    pub(super) fn begin_sample(&mut self) -> Fallible<(), G> {
        self.memory.sample.0.clear();
        let (space, Memory { tree, owners, .. }) = (self.graph.space(), &mut *self.memory);
        if !may_share_numbers(&space) {
            return Ok(());
        }
        if_dense(&space, || owners.begin(&Erased::new(self.graph), &tree.starts))
    }

    /// Lets `work` note the nodes that it expands, and then checks their numbers. A clash comes
    /// before any error of the work's own, which it may well have caused.
    #[inline]
    pub(super) fn sampled<T>(
        &mut self,
        work: impl FnOnce(&mut Self, Notes<'_, G>) -> Fallible<T, G>,
    ) -> Fallible<T, G> {
        let mut sample = mem::take(&mut self.memory.sample);
        let result = work(self, Notes { graph: self.graph, sample: &mut sample });
        self.memory.sample = sample;
        self.check_sample().and(result)
    }

    pub(super) fn check_sample(&mut self) -> Fallible<(), G> {
        let (space, Memory { sample, owners, .. }) = (self.graph.space(), &mut *self.memory);
        if !may_share_numbers(&space) || !self.meter.stats.dense {
            return Ok(());
        }
        if_dense(&space, || owners.check(&Erased::new(self.graph), sample))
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

/// Fills a query's sample. For a space that cannot clash, it compiles to nothing.
pub(super) struct Notes<'a, G: ImplicitGraph> {
    graph: &'a G,
    sample: &'a mut Sample<G::Node>,
}

impl<G: ImplicitGraph> Notes<'_, G> {
    #[inline(always)]
    pub(super) fn expanded(&mut self, node: &G::Node) {
        if may_share_numbers(&self.graph.space()) {
            self.sample.note(node);
        }
    }
}
