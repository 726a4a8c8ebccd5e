//! The work on a batch that threads can share: gathering its edges, and sifting out those that matter.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::hash::Hash;

use crate::engine::dijkstra::Edge;
use crate::frontier::WideningQueue;
use crate::model::{ImplicitGraph, Internal, Unnumbered, Weight};
use crate::run::{Halt, OutOfMemory, is_no_edge, ordinary_sum, plus_steps, raise, try_push};
use crate::store::{Inbox, Interned, Labels, Link, Shard, is_small, shard_of, sift};

pub(super) const fn is_lean<const LEAN: bool, N>() -> bool {
    LEAN && is_small::<N>()
}

/// The weights that the search takes in its stride. Any other makes an edge *unusual*.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Weights {
    /// Any valid weight counts as one step, and costs nothing.
    Ignored,
    /// The starts are level, and every edge so far has weighed 1.
    Unit,
    /// Those that the queue has room for.
    Queued,
}

/// All that the search knows, as it expands some nodes that tie at `cost`. Threads only read it.
pub(crate) struct Batch<'a, N, W> {
    pub(super) cost: W,
    pub(super) weights: Weights,
    pub(crate) labels: &'a mut Interned<N, W>,
    pub(super) queue: &'a mut WideningQueue<Link, W>,
    pub(super) lean: Option<Lean<N>>,
}

/// What a lean search has in place of labels and a queue. Links count the nodes as they are found.
pub(super) struct Lean<N> {
    pub(super) shards: Vec<Shard<N>>,
    /// How many inboxes the batch is sorted into: one for each shard, or one for them all.
    pub(super) inboxes: usize,
    /// The batch and then the open nodes. The first has the link `first`.
    pub(super) line: VecDeque<N>,
    pub(super) first: usize,
    /// The first link that is not settled, and the first that is on the next level.
    pub(super) taken: usize,
    pub(super) level_end: usize,
}

impl<'a, N: Clone + Eq + Hash, W: Weight> Batch<'a, N, W> {
    pub(crate) fn new(
        labels: &'a mut Interned<N, W>,
        queue: &'a mut WideningQueue<Link, W>,
        weights: Weights,
    ) -> Self {
        Self { cost: W::zero(), weights, labels, queue, lean: None }
    }

    #[inline(always)]
    pub(super) fn discovered(&self) -> usize {
        self.labels.discovered() + self.labels.unrecorded
    }

    #[inline(always)]
    pub(super) fn node<'b>(&'b self, link: &'b Link) -> &'b N {
        match &self.lean {
            Some(lean) if const { is_small::<N>() } => &lean.line[*link as usize - lean.first],
            _ => self.labels.node(link),
        }
    }

    /// The place of each inbox, with the shards that it is for. A search with labels has none.
    #[inline(always)]
    pub(crate) fn addresses(&mut self) -> impl ExactSizeIterator<Item = (usize, &mut [Shard<N>])> {
        let (shards, size) = match &mut self.lean {
            Some(Lean { shards, inboxes: 1, .. }) => (&mut shards[..], usize::MAX),
            Some(Lean { shards, .. }) => (&mut shards[..], 1),
            None => (&mut [][..], 1),
        };
        shards.chunks_mut(size).enumerate()
    }

    /// How many buckets on an edge leads, and to what cost, unless it is unusual.
    #[inline(always)]
    fn price(&self, weight: &W) -> Option<(u32, W)> {
        match self.weights {
            Weights::Ignored => weight.is_valid().then(|| (1, W::zero())),
            Weights::Unit if weight.as_small_integer() != Some(1) => None,
            _ => Some((self.queue.step(weight)?, ordinary_sum(&self.cost, weight)?)),
        }
    }
}

/// The edges from one worker's share of a batch.
#[derive_where(Default)]
pub(crate) struct Post<N, W> {
    /// A search with labels fills the first of these, and a lean one the second.
    pub(crate) edges: Vec<Edge<N, W>>,
    pub(super) inboxes: Vec<Inbox<N>>,
    pub(super) gathered: usize,
    /// The nodes with an unusual edge.
    pub(super) unusual: Vec<Link>,
}

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
pub(crate) trait Gather: ImplicitGraph {
    /// Fills one of so many `posts` with the edges from some nodes of a batch.
    #[inline(never)]
    fn gather<const LEAN: bool>(
        &self,
        batch: &Batch<'_, Self::Node, Self::Weight>,
        links: &[Link],
        Post { edges, inboxes, gathered, unusual }: &mut Post<Self::Node, Self::Weight>,
        posts: usize,
    ) -> Result<(), Halt> {
        edges.clear();
        unusual.clear();
        let room =
            (batch.labels.max_bytes >> posts.ilog2()) / size_of::<Edge<Self::Node, Self::Weight>>();
        let (true, Some(lean)) = (const { is_lean::<LEAN, Self::Node>() }, &batch.lean) else {
            *gathered = self.each_edge_of(batch, links, unusual, room, |to, weight, parent| {
                let (step, sum) = batch.price(weight)?;
                let to = (batch.labels.key(None, &to), to);
                Some(try_push(edges, Edge { to, sum, step, parent }))
            })?;
            return Ok(());
        };
        inboxes.resize_with(lean.inboxes, Inbox::default);
        inboxes.iter_mut().for_each(Inbox::clear);
        let (inboxes, keeps_parents) = (&mut inboxes[..], batch.labels.keep.parents);
        let is_ignored = batch.weights == Weights::Ignored;
        let fits = plus_steps(&batch.cost, 1).is_some();
        *gathered = self.each_edge_of(batch, links, unusual, room, |to, weight, parent| {
            let is_step = is_ignored || fits && weight.as_small_integer() == Some(1);
            let inbox = &mut inboxes[shard_of(&to, inboxes.len())];
            (is_step && weight.is_valid()).then(|| inbox.push(to, keeps_parents.then_some(parent)))
        })?;
        Ok(())
    }

    /// Counts the edges, and shows `keep` each with its source. That gives `None` for an unusual one.
    #[inline(always)]
    fn each_edge_of(
        &self,
        batch: &Batch<'_, Self::Node, Self::Weight>,
        links: &[Link],
        unusual: &mut Vec<Link>,
        room: usize,
        mut keep: impl FnMut(Self::Node, &Self::Weight, Link) -> Option<Result<(), OutOfMemory>>,
    ) -> Result<usize, Halt> {
        let (mut count, mut is_full) = (0, false);
        for &link in links {
            let mut is_unusual = false;
            self.numbered_neighbors(
                Internal,
                &Unnumbered,
                batch.node(&link),
                #[inline(always)]
                |_, to, weight| match (!is_no_edge(&weight)).then(|| keep(to, &weight, link)) {
                    Some(Some(Ok(()))) => count += 1,
                    Some(Some(Err(OutOfMemory))) => raise(&mut is_full),
                    Some(None) => raise(&mut is_unusual),
                    None => {}
                },
            );
            if is_unusual {
                try_push(unusual, link)?;
            } else if count > room {
                // The batch's size came from the edges of earlier nodes, which may have had far fewer.
                return Err(Halt::MemoryLimit(batch.labels.max_bytes));
            }
        }
        if is_full { Err(Halt::OutOfMemory) } else { Ok(count) }
    }
}

impl<G: ImplicitGraph + ?Sized> Gather for G {}

/// Sifts each post's inbox for one of the batch's [addresses](Batch::addresses).
#[inline]
pub(crate) fn deliver<N: Clone + Eq + Hash, W>(
    posts: &[Post<N, W>],
    (place, shards): (usize, &mut [Shard<N>]),
) -> Result<(), OutOfMemory> {
    let mut inboxes = posts.iter().map(|post| &post.inboxes[place]);
    if posts[0].inboxes.len() > 1 {
        shards[0].warm(inboxes.clone().map(|inbox| inbox.nodes.len()).sum());
    }
    inboxes.try_for_each(|inbox| sift(shards, inbox))
}

/// A graph whose batches several threads share.
pub(crate) trait Crew<N, W> {
    /// Makes some posts, gathers each one's share of the nodes, in order, and delivers them all.
    fn share(
        &self,
        batch: &mut Batch<'_, N, W>,
        links: &[Link],
        posts: &mut Vec<Post<N, W>>,
    ) -> Result<(), Halt>;
}
