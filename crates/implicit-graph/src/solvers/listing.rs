//! The reachable graph, written out, for the solvers that must see all of it before they start.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;
use core::iter::successors;

use itertools::Itertools;

use super::relax::{checked_start_cost, is_passable, try_neighbors};
use crate::error::Answer;
use crate::search::AnyMeter;
use crate::storage::{Keep, NO_PARENT, Storage, Store};
use crate::{ImplicitGraph, SearchError, Space, Weight};

/// Nodes are known by their ids: their places in `nodes`, where the starts come first.
#[derive(Clone, Debug)]
pub(crate) struct Listing<N, W> {
    pub(crate) nodes: Vec<N>,
    pub(crate) start_costs: Vec<W>,
    /// Targets and weights, grouped by source.
    edges: Vec<(usize, W)>,
    /// Where each node's group ends.
    ends: Vec<usize>,
}

impl<N, W> Default for Listing<N, W> {
    fn default() -> Self {
        Self { nodes: Vec::new(), start_costs: Vec::new(), edges: Vec::new(), ends: Vec::new() }
    }
}

impl<N: Clone + Eq + Hash, W> Listing<N, W> {
    /// Lists what `starts` reach by the edges that `follow` accepts. `ids` is scratch memory.
    pub(crate) fn fill<'a, G: ImplicitGraph<Node = N, Weight = W>>(
        &mut self,
        graph: &G,
        starts: impl IntoIterator<Item = &'a N, IntoIter: 'a>,
        (ids, dense_budget): (&mut Storage<N, usize>, usize),
        meter: &mut AnyMeter<'_>,
        mut follow: impl FnMut(&N, &N, &W) -> bool,
    ) -> Answer<(), G>
    where
        N: 'a,
        W: Weight,
    {
        let space = graph.space();
        ids.reset(&space, Keep::Costs, dense_budget);
        self.nodes.clear();
        self.start_costs.clear();
        self.edges.clear();
        self.ends.clear();
        for start in starts {
            if let Some(cost) = checked_start_cost(graph, start)?
                && self.id_of(ids, &space, start.clone())? == self.start_costs.len()
            {
                self.start_costs.push(cost);
            }
        }
        while let Some(from) = self.nodes.get(self.ends.len()).cloned() {
            try_neighbors(graph, &from, |to, weight| {
                if is_passable(&from, &to, &weight)? && follow(&from, &to, &weight) {
                    let to = self.id_of(ids, &space, to)?;
                    self.edges.push((to, weight));
                }
                Ok(())
            })?;
            self.ends.push(self.edges.len());
            meter.record(1, self.nodes.len())?;
        }
        Ok(())
    }

    fn id_of(
        &mut self,
        ids: &mut Storage<N, usize>,
        space: &impl Space<N>,
        node: N,
    ) -> Result<usize, SearchError<N, W>> {
        if let Some((&id, _)) = ids.label(space, &node) {
            return Ok(id);
        }
        let id = self.nodes.len();
        if ids.offer(space, &node, &id, NO_PARENT, |_, _| false).is_none() {
            return Err(SearchError::OutsideSpace { node });
        }
        self.nodes.push(node);
        Ok(id)
    }
}

impl<N: Clone, W: Clone> Listing<N, W> {
    pub(crate) fn edges(&self, from: usize) -> &[(usize, W)] {
        let begin = from.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.edges[begin..self.ends[from]]
    }

    pub(crate) fn weights(&self) -> impl Iterator<Item = &W> {
        self.edges.iter().map(|(_, weight)| weight)
    }

    /// Every edge, as the ids of its source and its target.
    pub(crate) fn arcs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.nodes.len())
            .flat_map(|from| self.edges(from).iter().map(move |&(to, _)| (from, to)))
    }

    /// The part of the graph on the nodes that are `kept`, in the same order.
    pub(crate) fn restricted_to(&self, kept: &[bool]) -> Self {
        let kept_ids = || (0..kept.len()).filter(|&id| kept[id]);
        let mut new_ids = vec![0; kept.len()];
        kept_ids().enumerate().for_each(|(new, old)| new_ids[old] = new);
        let mut part = Self::default();
        for id in kept_ids() {
            part.nodes.push(self.nodes[id].clone());
            part.start_costs.extend(self.start_costs.get(id).cloned());
            let edges = self.edges(id).iter().filter(|&&(to, _)| kept[to]);
            part.edges.extend(edges.map(|(to, weight)| (new_ids[*to], weight.clone())));
            part.ends.push(part.edges.len());
        }
        part
    }

    /// Kahn's algorithm: a node joins `order` once no edge into it is `waiting`.
    pub(crate) fn sort_topologically(
        &self,
        order: &mut Vec<usize>,
        waiting: &mut Vec<usize>,
    ) -> Result<(), SearchError<N, W>> {
        waiting.clear();
        waiting.resize(self.nodes.len(), 0);
        self.edges.iter().for_each(|&(to, _)| waiting[to] += 1);
        order.clear();
        order.extend((0..self.nodes.len()).filter(|&id| waiting[id] == 0));
        let mut done = 0;
        while let Some(&from) = order.get(done) {
            done += 1;
            for &(to, _) in self.edges(from) {
                waiting[to] -= 1;
                if waiting[to] == 0 {
                    order.push(to);
                }
            }
        }
        let Some(stuck) = waiting.iter().position(|&count| count > 0) else { return Ok(()) };

        // Each node that is left has an edge from another, so walking those backward must loop.
        let mut parents = vec![0; self.nodes.len()];
        self.arcs()
            .filter(|&(from, _)| waiting[from] > 0)
            .for_each(|(from, to)| parents[to] = from);
        let on_cycle = (0..self.nodes.len()).fold(stuck, |id, _| parents[id]);
        Err(SearchError::Cycle { nodes: self.cycle_through(on_cycle, |id| parents[id]) })
    }

    /// The cycle that following parents from `id` goes round, forward from its first listed node.
    pub(crate) fn cycle_through(&self, id: usize, parent_of: impl Fn(usize) -> usize) -> Vec<N> {
        let parents = successors(Some(id), |&at| Some(parent_of(at)).filter(|&p| p != id));
        let mut cycle: Vec<usize> = parents.collect();
        cycle.reverse();
        let first = cycle.iter().position_min().unwrap_or(0);
        cycle.rotate_left(first);
        cycle.into_iter().map(|id| self.nodes[id].clone()).collect()
    }
}
