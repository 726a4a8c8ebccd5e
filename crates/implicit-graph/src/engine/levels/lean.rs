//! Breadth-first search of small nodes, which keeps only what the question needs.
//!
//! While every edge weighs 1, the first way to a node is the best. So a set of the nodes serves in
//! place of their labels, and a line of them in place of the queue. Records are written only for a
//! question that needs parents. At the first edge of another weight, the labels take over again.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;
use core::mem;

use super::batch::{Batch, Lean, Post, Weights, deliver};
use crate::model::{SearchError, Space, Unnumbered, Weight};
use crate::run::{Failure, Halt, plus_steps};
use crate::store::{
    Inbox, Labels, Link, MAX_NODES, NO_PARENT, Shard, insert, is_inside, make_room,
};

/// A search turns lean once it has so many nodes. Before that, it would not earn back the change.
const MIN_NODES: usize = 256;
/// A map's nodes have to enter the labels' table in the end, so it waits for a level of so many.
const MIN_LEVEL_OF_MAP: usize = 1 << 15;

impl<N: Clone + Eq + Hash, W: Weight> Batch<'_, N, W> {
    /// Comes before each batch. It turns lean if the search may, and is between two levels.
    #[inline(always)]
    pub(super) fn prepare_lean(&mut self) -> Result<(), Halt> {
        if let Some(Lean { line, first, taken, .. }) = &mut self.lean {
            line.drain(..*taken - mem::replace(first, *taken));
            return Ok(());
        }
        let is_due = self.weights != Weights::Queued
            && self.labels.discovered() >= MIN_NODES
            && (!self.labels.keep.costs || self.queue.ring.bucket(1).len() >= MIN_LEVEL_OF_MAP)
            && self.queue.ring.bucket(0).is_empty();
        if is_due { self.turn_lean() } else { Ok(()) }
    }

    #[cold]
    fn turn_lean(&mut self) -> Result<(), Halt> {
        let (mut shards, mut line) = (vec![Shard::default()], VecDeque::new());
        for link in 0..self.labels.discovered() as Link {
            insert(&mut shards[0].table, self.labels.node(&link))?;
        }
        line.try_reserve(self.queue.ring.bucket(1).len())?;
        while let Some(link) = self.queue.pop() {
            line.push_back(self.labels.node(&link).clone());
        }
        let first = self.labels.discovered() - line.len();
        self.lean = Some(Lean { shards, inboxes: 1, line, first, taken: first, level_end: first });
        Ok(())
    }

    /// Settles the cheapest open node. Unless it is the first of its batch, it must tie with that.
    #[inline(always)]
    pub(super) fn settle_next<const LEAN: bool>(&mut self, is_first: bool) -> Option<Link> {
        let (true, Some(lean)) = (LEAN, &mut self.lean) else {
            loop {
                let link = if is_first { self.queue.pop() } else { self.queue.pop_tie() }?;
                if let Some((cost, _)) = self.labels.settle(&Unnumbered, &link) {
                    self.cost = cost;
                    return Some(link);
                }
            }
        };
        if lean.taken == lean.level_end {
            if !is_first || lean.line.is_empty() {
                return None;
            }
            lean.level_end += lean.line.len();
            if self.weights == Weights::Unit {
                self.cost = plus_steps(&self.cost, 1)?;
            }
        }
        let link = lean.taken as Link;
        if lean.taken < self.labels.discovered() {
            self.labels.settle(&Unnumbered, &link);
        }
        lean.taken += 1;
        Some(link)
    }

    /// Readies the shards for a batch, and says whether its edges are to be sorted by shard.
    #[inline(always)]
    pub(super) fn address_batch(&mut self, is_wide: bool) -> Result<bool, Halt> {
        let Some(Lean { shards, inboxes, .. }) = &mut self.lean else { return Ok(false) };
        make_room(shards, self.labels.max_bytes)?;
        *inboxes = if is_wide { shards.len() } else { 1 };
        Ok(*inboxes > 1)
    }

    /// Delivers the posts that no crew has, and puts the nodes that were new in the line.
    #[inline(always)]
    pub(super) fn line_up(
        &mut self,
        undelivered: Option<&[Post<N, W>]>,
        space: &impl Space<N>,
    ) -> Result<(), Failure<N, W>> {
        if let Some(posts) = undelivered {
            self.addresses().try_for_each(|to| deliver(posts, to))?;
        }
        let Some(Lean { shards, inboxes, line, first, .. }) = &mut self.lean else { return Ok(()) };
        let cost = plus_steps(&self.cost, 1).unwrap_or(W::zero());
        for Shard { found, .. } in &mut shards[..*inboxes] {
            if let Some(node) = found.nodes.iter().find(|node| !is_inside(space, node)) {
                return Err(SearchError::OutsideSpace { node: node.clone() }.into());
            } else if *first + line.len() + found.nodes.len() > MAX_NODES {
                return Err(Halt::NodeLimit(MAX_NODES).into());
            } else if line.capacity() - line.len() < found.nodes.len() {
                // The line is a large part of the memory, so it does not double.
                line.try_reserve_exact(found.nodes.len() + line.len() / 4 + MIN_NODES)?;
            }
            for (node, parent) in found.nodes.iter().zip(found.parents.drain(..)) {
                self.labels.append(node.clone(), cost.clone(), parent)?;
            }
            line.extend(found.nodes.drain(..));
        }
        self.labels.unrecorded = *first + line.len() - self.labels.discovered();
        Ok(())
    }

    pub(super) fn lean_bytes(&self, posts: &[Post<N, W>]) -> usize {
        let Some(Lean { shards, line, .. }) = &self.lean else { return 0 };
        let inboxes = posts.iter().flat_map(|post| &post.inboxes).map(Inbox::bytes);
        let tables = shards.iter().map(Shard::bytes_due);
        inboxes.chain(tables).sum::<usize>() + line.capacity() * size_of::<N>()
    }

    /// Gives each node a label, and queues the open ones. A settled node's cost may be stale.
    #[cold]
    pub(super) fn turn_back(&mut self) -> Result<(), Failure<N, W>> {
        let Some(Lean { shards, line, first, taken, level_end, .. }) = self.lean.take() else {
            return Ok(());
        };
        self.labels.index_appended()?;
        self.labels.unrecorded = 0;
        for (place, node) in (first..).zip(line).skip(taken - first) {
            let step = usize::from(place >= level_end);
            let cost = plus_steps(&self.cost, step).expect("the edge to the node was ordinary");
            let link = self.labels.put(&Unnumbered, &node, &cost, NO_PARENT, &|_, _| false)?.taken;
            self.queue.push_seldom(link.unwrap_or(place as Link), step as u32, cost);
        }
        let unrecorded = if self.labels.keep.parents { Vec::new() } else { shards };
        for node in unrecorded.into_iter().flat_map(|shard| shard.table) {
            if let Some(link) =
                self.labels.put(&Unnumbered, &node, &self.cost, NO_PARENT, &|_, _| false)?.taken
            {
                self.labels.settle(&Unnumbered, &link);
            }
        }
        Ok(self.queue.check_memory()?)
    }
}
