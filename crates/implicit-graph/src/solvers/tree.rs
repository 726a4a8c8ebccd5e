//! Costs and parents over a [`Listing`], and their way back into the query's storage.

use alloc::vec::Vec;

use super::bellman_ford::Scan;
use super::relax::note_overflow;
use super::{Listing, Objective};
use crate::error::Answer;
use crate::search::MaybeFound;
use crate::search::{AnyMeter, Found, Query};
use crate::storage::{NO_PARENT, Storage, Store};
use crate::{ImplicitGraph, SearchError, Weight};

/// The memory of the solvers that list the graph first.
pub(crate) struct Workbench<N, W> {
    pub(crate) ids: Storage<N, usize>,
    pub(crate) listing: Listing<N, W>,
    tree: Tree<W>,
}

impl<N, W> Default for Workbench<N, W> {
    fn default() -> Self {
        let tree = Tree {
            costs: Vec::new(),
            parents: Vec::new(),
            order: Vec::new(),
            overflowed: Vec::new(),
            scratch: Vec::new(),
            scan: Scan::default(),
        };
        Self { ids: Storage::default(), listing: Listing::default(), tree }
    }
}

/// The best routes found so far, by id.
pub(super) struct Tree<W> {
    costs: Vec<Option<W>>,
    pub(super) parents: Vec<Option<usize>>,
    /// Left by a solver: the ids, each after its parent.
    pub(super) order: Vec<usize>,
    overflowed: Vec<(usize, usize)>,
    pub(super) scratch: Vec<usize>,
    pub(super) scan: Scan,
}

impl<W: Weight> Tree<W> {
    fn reset<N>(&mut self, listing: &Listing<N, W>) {
        self.costs.clear();
        self.costs.extend(listing.start_costs.iter().cloned().map(Some));
        self.costs.resize(listing.nodes.len(), None);
        self.parents.clear();
        self.parents.resize(listing.nodes.len(), None);
        self.overflowed.clear();
    }

    /// Returns whether the edge gave `to` a better cost.
    #[inline]
    pub(super) fn relax(
        &mut self,
        from: usize,
        to: usize,
        weight: &W,
        better: impl Fn(&W, &W) -> bool,
    ) -> bool {
        let Some(cost) = &self.costs[from] else { return false };
        let Some(sum) = cost.checked_sum(weight) else {
            self.overflowed.push((from, to));
            return false;
        };
        let taken = self.costs[to].as_ref().is_none_or(|known| better(&sum, known));
        if taken {
            (self.costs[to], self.parents[to]) = (Some(sum), Some(from));
        }
        taken
    }
}

impl<G: ImplicitGraph> Query<'_, G> {
    /// Lists all that the starts reach, on the workbench.
    pub(crate) fn list_reachable(&mut self) -> Answer<&Listing<G::Node, G::Weight>, G> {
        let Workbench { ids, listing, .. } = &mut **self.memory.workbench.get_or_insert_default();
        let ids = (ids, self.options.dense_budget);
        listing.fill(self.graph, &self.memory.starts, ids, self.meter, |_, _, _| true)?;
        Ok(listing)
    }

    pub(super) fn reaches_negative_edge(&mut self) -> Answer<bool, G> {
        Ok(has_negative_edge(self.list_reachable()?))
    }

    /// Lists the graph, lets `solve` grow the tree, and settles the tree's nodes in the storage, so
    /// that every question reads its answer from one place. Returns the best wanted node.
    pub(super) fn solve_listed(
        &mut self,
        objective: Objective,
        mut wanted: impl FnMut(&G::Node, &G::Weight) -> bool,
        solve: impl FnOnce(
            &Listing<G::Node, G::Weight>,
            &mut Tree<G::Weight>,
            &mut AnyMeter<'_>,
        ) -> Answer<(), G>,
    ) -> Answer<MaybeFound<G>, G> {
        self.list_reachable()?;
        let (space, memory) = (self.graph.space(), &mut *self.memory);
        let Workbench { listing, tree, .. } = &mut **memory.workbench.get_or_insert_default();
        tree.reset(listing);
        solve(listing, tree, self.meter)?;

        let node_of = |id: usize| listing.nodes[id].clone();
        for &(from, to) in &tree.overflowed {
            note_overflow(&mut memory.overflowed, node_of(from), node_of(to))?;
        }
        if let Some((from, to)) = memory.overflowed.first().cloned()
            && (objective == Objective::Longest || has_negative_edge(listing))
        {
            return Err(SearchError::Overflow { from, to });
        }

        let links = &mut tree.scratch;
        links.resize(listing.nodes.len(), 0);
        let mut best: MaybeFound<G> = None;
        for &id in &tree.order {
            let (node, Some(cost)) = (&listing.nodes[id], &tree.costs[id]) else { continue };
            let parent = tree.parents[id].map_or(NO_PARENT, |parent| links[parent] as _);
            memory.storage.offer(&space, node, cost, parent, |_, _| true);
            let Some((cost, link)) = memory.storage.settle(&space, node) else { continue };
            links[id] = link as usize;
            if wanted(node, &cost)
                && best.as_ref().is_none_or(|b| objective.prefers(&cost, &b.cost))
            {
                best = Some(Found { node: node.clone(), cost, link });
            }
        }
        Ok(best)
    }
}

fn has_negative_edge<N: Clone, W: Weight>(listing: &Listing<N, W>) -> bool {
    listing.weights().any(|weight| *weight < W::zero())
}
