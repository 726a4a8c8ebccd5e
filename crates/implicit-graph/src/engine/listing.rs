//! The reachable graph, written out, for the engines that must see all of it before they start.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;
use core::iter::successors;
use core::mem;

use itertools::Itertools;

use crate::model::{ImplicitGraph, Internal, SearchError, Space, Start, Weight};
use crate::run::{AnyMeter, Budget, Failure, Fallible, bytes_of, try_push};
use crate::store::Ids;

/// Nodes are known by their ids: their places in `nodes`, where the starts come first.
#[derive(Clone, Debug)]
#[derive_where(Default)]
pub(crate) struct Listing<N, W> {
    pub(crate) nodes: Vec<N>,
    pub(crate) start_costs: Vec<W>,
    /// Targets and weights, grouped by source.
    edges: Vec<(usize, W)>,
    /// Where each node's group ends.
    ends: Vec<usize>,
}

/// Makes listings, and keeps the last.
#[derive_where(Default)]
pub(crate) struct Lister<N, W> {
    pub(crate) ids: Ids<N>,
    pub(crate) listing: Listing<N, W>,
}

impl<N: Clone + Eq + Hash, W: Weight> Lister<N, W> {
    /// Lists what `starts` reach.
    pub(crate) fn list<'a, G: ImplicitGraph<Node = N, Weight = W>>(
        &mut self,
        graph: &G,
        starts: impl IntoIterator<Item = &'a Start<N, W>>,
        meter: &mut AnyMeter<'_>,
        budget: Budget,
    ) -> Fallible<(), G>
    where
        Self: 'a,
    {
        let (space, Self { ids, listing }) = (graph.space(), self);
        // The last listing has the buffer for the nodes, unless it failed.
        if listing.nodes.capacity() > 0 {
            ids.names.nodes = mem::take(&mut listing.nodes);
        }
        ids.reset(&space, budget)?;
        listing.start_costs.clear();
        listing.edges.clear();
        listing.ends.clear();
        for start in starts {
            if ids.id_of(&space, start.node.clone())? == listing.start_costs.len() {
                listing.start_costs.push(start.cost.clone());
            }
        }
        let (graph, Listing { edges, ends, .. }) = (graph.innermost(Internal), &mut *listing);
        while ends.len() < ids.len() {
            ids.follow(graph, ends.len(), |to, weight| edges.push((to, weight)))?;
            try_push(ends, edges.len())?;
            meter.hold(|| ids.bytes() + bytes_of(edges) + bytes_of(ends))?;
            meter.expand(ids.len())?;
        }
        mem::swap(&mut listing.nodes, &mut ids.names.nodes);
        Ok(meter.discover(listing.nodes.len())?)
    }

    /// For each node of the last listing, whether it is among `nodes`.
    pub(crate) fn marking(
        &mut self,
        space: &impl Space<N>,
        nodes: impl Iterator<Item = N>,
    ) -> Result<Vec<bool>, Failure<N, W>> {
        let mut marks = vec![false; self.listing.nodes.len()];
        mem::swap(&mut self.listing.nodes, &mut self.ids.names.nodes);
        for node in nodes {
            if let Some(mark) = marks.get_mut(self.ids.id_of(space, node)?) {
                *mark = true;
            }
        }
        mem::swap(&mut self.listing.nodes, &mut self.ids.names.nodes);
        self.listing.nodes.truncate(marks.len());
        Ok(marks)
    }
}

impl<N: Clone, W: Clone> Listing<N, W> {
    /// Adds a node with its edges.
    pub(super) fn push(&mut self, node: N, edges: impl IntoIterator<Item = (usize, W)>) {
        self.nodes.push(node);
        self.edges.extend(edges);
        self.ends.push(self.edges.len());
    }

    /// Which nodes have a route to one that `is_goal`.
    pub(super) fn leading_to(&self, is_goal: &[bool]) -> Vec<bool> {
        // The edges into each node, as a linked list of their sources. A link is a place plus one.
        let (mut latest, mut incoming) =
            (vec![0; is_goal.len()], Vec::with_capacity(self.edges.len()));
        for from in 0..is_goal.len() {
            for &(to, _) in self.edges(from) {
                incoming.push((from, latest[to]));
                latest[to] = incoming.len();
            }
        }
        flood_backward(is_goal, &latest, &incoming)
    }

    pub(crate) fn edges(&self, from: usize) -> &[(usize, W)] {
        let begin = from.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.edges[begin..self.ends[from]]
    }

    pub(crate) fn has_negative_edge(&self) -> bool
    where
        W: Weight,
    {
        self.edges.iter().any(|(_, weight)| *weight < W::zero())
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
            part.start_costs.extend(self.start_costs.get(id).cloned());
            let edges = self.edges(id).iter().filter(|&&(to, _)| kept[to]);
            part.push(
                self.nodes[id].clone(),
                edges.map(|(to, weight)| (new_ids[*to], weight.clone())),
            );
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
        let cycle = cycle_through(on_cycle, &|id| parents[id]);
        Err(SearchError::Cycle {
            nodes: cycle.into_iter().map(|id| self.nodes[id].clone()).collect(),
        })
    }
}

fn flood_backward(is_goal: &[bool], latest: &[usize], incoming: &[(usize, usize)]) -> Vec<bool> {
    let mut is_reached = is_goal.to_vec();
    let mut pending = (0..is_goal.len()).filter(|&id| is_goal[id]).collect_vec();
    while let Some(id) = pending.pop() {
        let mut link = latest[id];
        while let Some(&(from, earlier)) = incoming.get(link.wrapping_sub(1)) {
            if !mem::replace(&mut is_reached[from], true) {
                pending.push(from);
            }
            link = earlier;
        }
    }
    is_reached
}

/// The cycle that following parents from `id` goes round, forward from its lowest id.
pub(super) fn cycle_through(id: usize, parent_of: &dyn Fn(usize) -> usize) -> Vec<usize> {
    let parents = successors(Some(id), |&at| Some(parent_of(at)).filter(|&p| p != id));
    let mut cycle: Vec<usize> = parents.collect();
    cycle.reverse();
    let first = cycle.iter().position_min().unwrap_or(0);
    cycle.rotate_left(first);
    cycle
}
