//! Dijkstra's algorithm for hashed nodes, a level at a time.
//!
//! A look-up in a large hash table mostly waits for memory. So the search takes a *batch* of nodes
//! that tie, gathers their edges, and then looks up all the targets in one short loop, in which the
//! processor overlaps the waits. Nodes tie only in the ring of buckets, so this is also the hashed
//! BFS, 0-1 BFS and Dial's algorithm.
//!
//! | File | Its part |
//! |---|---|
//! | This one | Chooses each batch, and takes in the edges that matter, on the calling thread |
//! | `batch.rs` | Gathers the edges and sifts out those that matter, on any number of threads |
//! | `lean.rs` | Does without labels and a queue, for as long as every edge weighs 1 |
//!
//! Neither the batches nor the order of their edges depend on the threads, and so no answer does.

pub(crate) mod batch;
mod lean;

use alloc::vec::Vec;
use core::hash::Hash;

use super::dijkstra::{relax_all, relax_with_checks};
use super::hand_over::Settled;
use crate::model::{Ending, EndingOf, ImplicitGraph, SearchError, Weight, only_if};
use crate::run::{Failure, Fallible, Run, bytes_of, try_each_edge, try_push};
use crate::store::{Labels, Link};
use batch::{Batch, Crew, Gather, Post, Weights, is_lean};

/// So many nodes have their edges gathered at once, which keeps those in the nearest cache.
const CHUNK: usize = 64;
/// The same for threads, whose edges pass through the cache that they share.
const SHARED_CHUNK: usize = 1 << 13;
/// A batch with fewer nodes is not worth sorting by shard, or sharing among threads.
const WIDE: usize = 1 << 10;
/// A batch has about one edge for so many nodes of the search so far. That bounds its memory, and
/// the work that is done in vain before a limit is seen. A query that lists its nodes can afford two.
const NODES_PER_EDGE: usize = 4;

/// The engine, which holds only scratch memory.
#[derive_where(Default)]
pub(crate) struct Levels<N, W> {
    /// The nodes of the batch, and those of them that have an unusual edge.
    links: Vec<Link>,
    unusual: Vec<Settled<N, W>>,
    /// A lone worker uses the first.
    posts: Vec<Post<N, W>>,
}

impl<N: Clone + Eq + Hash, W: Weight> Levels<N, W> {
    /// Settles nodes, cheapest first, until one `is_goal`. The queue holds the open nodes. Only
    /// if it may turn `LEAN` is the code for that compiled.
    pub(crate) fn run<const LEAN: bool, G: ImplicitGraph<Node = N, Weight = W> + ?Sized>(
        &mut self,
        graph: &G,
        crew: Option<&dyn Crew<N, W>>,
        mut batch: Batch<'_, N, W>,
        run: &mut Run<'_, N, W>,
        is_goal: &mut impl FnMut(&N, &W) -> bool,
    ) -> Fallible<EndingOf<G>, G> {
        if self.posts.is_empty() {
            try_push(&mut self.posts, Post::default())?;
        }
        self.unusual.clear();
        let mut size = CHUNK;
        let mut search = || loop {
            only_if!(is_lean::<LEAN, N>(), batch.prepare_lean()).transpose()?;
            self.links.clear();
            let mut ending = None;
            while self.links.len() < size
                && ending.is_none()
                && let Some(link) = batch.settle_next::<LEAN>(self.links.is_empty())
            {
                if self.links.is_empty() && !run.limit.allows(&batch.cost) {
                    ending = Some(Ending::BeyondLimit);
                } else if is_goal(batch.node(&link), &batch.cost) {
                    ending = Some(Ending::Goal(batch.node(&link).clone(), batch.cost.clone()));
                } else {
                    try_push(&mut self.links, link)?;
                }
            }
            let edges = self.expand::<LEAN, _>(graph, crew, &mut batch, run)?;
            if ending.is_some() || self.links.is_empty() {
                return Ok(ending.unwrap_or(Ending::Exhausted));
            } else if self.links.len() >= CHUNK {
                let degree = edges.div_ceil(self.links.len()).max(1);
                let lists_nodes = batch.labels.keep.parents || batch.weights == Weights::Ignored;
                let nodes_per_edge = NODES_PER_EDGE >> u8::from(lists_nodes);
                size = (batch.discovered() / nodes_per_edge / degree).max(CHUNK);
            }
        };
        let ending = search();
        if LEAN && batch.lean.take().is_some() && batch.labels.keep.costs {
            batch.labels.index_appended()?;
        }
        ending
    }

    /// Relaxes the edges of the batch, and says how many there were.
    #[inline(always)]
    fn expand<const LEAN: bool, G: ImplicitGraph<Node = N, Weight = W> + ?Sized>(
        &mut self,
        graph: &G,
        crew: Option<&dyn Crew<N, W>>,
        batch: &mut Batch<'_, N, W>,
        run: &mut Run<'_, N, W>,
    ) -> Fallible<usize, G> {
        let (is_wide, mut edges) = (self.links.len() >= WIDE, 0);
        let crew = crew.filter(|_| is_wide);
        let chunk =
            match only_if!(is_lean::<LEAN, N>(), batch.address_batch(is_wide)).transpose()? {
                Some(true) => usize::MAX,
                _ if crew.is_some() => SHARED_CHUNK,
                _ => CHUNK,
            };
        for links in self.links.chunks(chunk) {
            let posts = if let Some(crew) = crew {
                crew.share(batch, links, &mut self.posts)?;
                &mut self.posts[..]
            } else {
                graph.gather::<LEAN>(batch, links, &mut self.posts[0], 1)?;
                &mut self.posts[..1]
            };
            let undelivered = crew.is_none().then_some(&*posts);
            only_if!(is_lean::<LEAN, N>(), batch.line_up(undelivered, &graph.space()))
                .transpose()?;
            for post in posts {
                relax_all(batch.queue, batch.labels, &graph.space(), post.edges.drain(..))?;
                for &link in &post.unusual {
                    let (node, cost) = (batch.node(&link).clone(), batch.cost.clone());
                    try_push(&mut self.unusual, Settled { node, cost, link })?;
                }
                edges += post.gathered;
            }
            run.meter.expand_many(links.len(), batch.discovered())?;
        }
        if !self.unusual.is_empty() {
            self.check_unusual::<LEAN>(batch, run)?;
        }
        run.meter.hold(|| self.bytes::<LEAN>(batch))?;
        Ok(edges)
    }

    fn bytes<const LEAN: bool>(&self, batch: &Batch<'_, N, W>) -> usize {
        let mut bytes = batch.labels.bytes() + batch.queue.bytes();
        for post in &self.posts {
            bytes += bytes_of(&post.edges);
        }
        bytes + only_if!(is_lean::<LEAN, N>(), batch.lean_bytes(&self.posts)).unwrap_or(0)
    }

    /// Goes through the nodes with unusual edges again, which is harmless for their other edges.
    #[cold]
    #[inline(never)]
    fn check_unusual<const LEAN: bool>(
        &mut self,
        batch: &mut Batch<'_, N, W>,
        run: &mut Run<'_, N, W>,
    ) -> Result<(), Failure<N, W>> {
        if LEAN && batch.weights == Weights::Ignored {
            // No search ignores weights unless it may turn lean.
            // Only an invalid weight is unusual here, so this fails unless the edges have changed.
            let node = self.unusual[0].node.clone();
            try_each_edge(&run.graph, &node, &mut |_, _| Ok(()))?;
            return Err(SearchError::InconsistentGraph { node }.into());
        }
        only_if!(is_lean::<LEAN, N>(), batch.turn_back()).transpose()?;
        batch.weights = Weights::Queued;
        for from in &self.unusual {
            relax_with_checks(batch.queue, batch.labels, run, from)?;
        }
        self.unusual.clear();
        Ok(run.meter.discover(batch.discovered())?)
    }
}
