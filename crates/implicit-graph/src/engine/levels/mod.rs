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
use core::slice;

use super::dijkstra::{relax_all, relax_with_checks};
use super::hand_over::Settled;
use crate::model::{Ending, EndingOf, ImplicitGraph, SearchError, Weight};
use crate::run::{Fallible, Run, try_each_edge, try_push};
use crate::store::{Link, make_room};
use batch::{Batch, Crew, Gather, Post, Weights, deliver};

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
    unusual: Vec<Link>,
    /// The post of a lone worker, and those of a crew.
    post: Post<N, W>,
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
        self.unusual.clear();
        let mut size = CHUNK;
        let mut search = || loop {
            if LEAN {
                batch.turn_lean_if_due()?;
            }
            self.links.clear();
            let mut ending = None;
            while self.links.len() < size
                && ending.is_none()
                && let Some(link) = batch.settle_next(self.links.is_empty())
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
        let mut chunk = if crew.is_some() { SHARED_CHUNK } else { CHUNK };
        let max_bytes = batch.labels.max_bytes;
        if LEAN && let Some(lean) = batch.lean_mut() {
            make_room(&mut lean.shards, max_bytes)?;
            lean.inboxes = if is_wide { lean.shards.len() } else { 1 };
            chunk = if lean.inboxes > 1 { usize::MAX } else { chunk };
        }
        for links in self.links.chunks(chunk) {
            let posts = if let Some(crew) = crew {
                crew.share(batch, links, &mut self.posts)?;
                &mut self.posts[..]
            } else {
                graph.gather::<LEAN>(batch, links, &mut self.post, 1)?;
                slice::from_mut(&mut self.post)
            };
            if LEAN {
                batch
                    .addresses()
                    .filter(|_| crew.is_none())
                    .try_for_each(|to| deliver(posts, to))?;
                batch.line_up(&graph.space())?;
            }
            for post in posts {
                relax_all(batch.queue, batch.labels, &graph.space(), post.edges.drain(..))?;
                post.unusual.iter().try_for_each(|&link| try_push(&mut self.unusual, link))?;
                edges += post.gathered;
            }
            run.meter.expand_many(links.len(), batch.discovered())?;
        }
        if !self.unusual.is_empty() {
            self.check_unusual::<LEAN, _>(graph, batch, run)?;
        }
        let posts = self.posts.iter().chain([&self.post]);
        run.meter.hold(|| batch.bytes() + posts.map(Post::bytes).sum::<usize>())?;
        Ok(edges)
    }

    /// Goes through the nodes with unusual edges again, which is harmless for their other edges.
    #[cold]
    fn check_unusual<const LEAN: bool, G: ImplicitGraph<Node = N, Weight = W> + ?Sized>(
        &mut self,
        graph: &G,
        batch: &mut Batch<'_, N, W>,
        run: &mut Run<'_, N, W>,
    ) -> Fallible<(), G> {
        if batch.weights == Weights::Ignored {
            // Only an invalid weight is unusual here, so this fails unless the edges have changed.
            let node = batch.node(&self.unusual[0]).clone();
            try_each_edge(graph, &node, &mut |_, _| Ok(()))?;
            return Err(SearchError::InconsistentGraph { node }.into());
        }
        let settled =
            |link| Settled { node: batch.node(&link).clone(), cost: batch.cost.clone(), link };
        let sources: Vec<_> = self.unusual.drain(..).map(settled).collect();
        if LEAN {
            batch.turn_back()?;
        }
        batch.weights = Weights::Queued;
        for from in sources {
            relax_with_checks(graph, batch.queue, batch.labels, run, from)?;
        }
        Ok(run.meter.discover(batch.discovered())?)
    }
}
