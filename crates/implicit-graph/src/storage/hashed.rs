//! Records in a hash table, for nodes that have no numbers.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::iter::successors;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Keep, Link, NO_PARENT, OPEN, Offer, SETTLED, Store, is_inside};
use crate::{Space, Weight};

/// A trail of this many nodes has used up the links that a [`Tag`] holds.
pub(super) const MAX_TRAIL: usize = (1 << 31) - 1;
/// A table with fewer records grows fourfold, which rehashes a third as many as doubling does.
/// Past this, memory matters more.
const FAST_GROWTH: usize = 1 << 19;
/// The records that the first table holds: seven eighths of 32 buckets.
const FIRST_CAPACITY: usize = 28;

/// A parent and a mark in one word. With it, a record of a cell and a `u32` takes 16 bytes, not 20.
#[derive(Clone, Copy)]
struct Tag(u32);

impl Tag {
    #[inline(always)]
    fn open(parent: Link) -> Self {
        Self(parent.wrapping_add(1) << 1)
    }

    #[inline(always)]
    fn settled(self) -> Self {
        Self(self.0 | 1)
    }

    #[inline(always)]
    fn parent(self) -> Link {
        (self.0 >> 1).wrapping_sub(1)
    }

    #[inline(always)]
    fn mark(self) -> u8 {
        if self.0 & 1 == 1 { SETTLED } else { OPEN }
    }
}

/// The cost sits beside its key, so that relaxing an edge costs one cache miss.
struct Record<N, W> {
    node: N,
    cost: W,
    tag: Tag,
}

pub(crate) struct Hashed<N, W> {
    table: HashTable<Record<N, W>>,
    hasher: DefaultHashBuilder,
    /// Each settled node with its parent. Records move when the table grows, so links point here.
    trail: Vec<(N, Link)>,
    keep: Keep,
}

impl<N, W> Hashed<N, W> {
    pub(super) fn new(keep: Keep) -> Self {
        let hasher = DefaultHashBuilder::default();
        Self { table: HashTable::new(), hasher, trail: Vec::new(), keep }
    }

    pub(super) fn reset(&mut self, keep: Keep) {
        // Clearing takes time for the whole capacity, which short queries must not keep paying.
        if self.table.capacity() > 1024 * (self.table.len() + 1) {
            self.table = HashTable::new();
        }
        self.table.clear();
        self.trail.clear();
        self.keep = keep;
    }

    pub(super) fn has_lost_links(&self) -> bool {
        self.trail.len() > MAX_TRAIL
    }
}

impl<N: Eq + Hash, W> Hashed<N, W> {
    #[cold]
    fn grow(&mut self) {
        let len = self.table.len();
        let more = if len < FAST_GROWTH { 2 * len + FIRST_CAPACITY } else { 1 };
        self.table.reserve(more, |record| self.hasher.hash_one(&record.node));
    }

    #[inline]
    fn record(&self, node: &N) -> Option<&Record<N, W>> {
        self.table.find(self.hasher.hash_one(node), |record| record.node == *node)
    }
}

impl<N: Clone + Eq + Hash, W: Weight> Store<N, W> for Hashed<N, W> {
    #[inline(always)]
    fn offer(
        &mut self,
        space: &impl Space<N>,
        node: &N,
        cost: &W,
        parent: Link,
        better: impl Fn(&W, &W) -> bool,
    ) -> Option<Offer> {
        let hash = self.hasher.hash_one(node);
        if let Some(record) = self.table.find_mut(hash, |record| record.node == *node) {
            let was_settled = record.tag.mark() == SETTLED;
            let taken = better(cost, &record.cost);
            if taken {
                record.cost.clone_from(cost);
                record.tag = Tag::open(parent);
            }
            return Some(Offer { taken, was_settled });
        }
        if !is_inside(space, node) {
            return None;
        }
        if self.table.len() == self.table.capacity() {
            self.grow();
        }
        let record = Record { node: node.clone(), cost: cost.clone(), tag: Tag::open(parent) };
        self.table.insert_unique(hash, record, |record| self.hasher.hash_one(&record.node));
        Some(Offer { taken: true, was_settled: false })
    }

    #[inline(always)]
    fn settle(&mut self, _: &impl Space<N>, node: &N) -> Option<(W, Link)> {
        let hash = self.hasher.hash_one(node);
        let record = self.table.find_mut(hash, |record| record.node == *node)?;
        if record.tag.mark() != OPEN {
            return None;
        }
        record.tag = record.tag.settled();
        let link = self.trail.len() as Link;
        if self.keep == Keep::Routes {
            self.trail.push((node.clone(), record.tag.parent()));
        }
        Some((record.cost.clone(), link))
    }

    #[inline]
    fn label(&self, _: &impl Space<N>, node: &N) -> Option<(&W, u8)> {
        self.record(node).map(|record| (&record.cost, record.tag.mark()))
    }

    fn ancestors(&self, _: &impl Space<N>, node: &N) -> Option<Vec<Link>> {
        let real = |link: Link| (link != NO_PARENT).then_some(link);
        let parent = real(self.record(node)?.tag.parent());
        Some(successors(parent, |&link| real(self.trail[link as usize].1)).collect())
    }

    #[inline]
    fn links_to(&self, _: &impl Space<N>, link: Link, node: &N) -> bool {
        self.trail[link as usize].0 == *node
    }

    #[inline(always)]
    fn discovered(&self) -> usize {
        self.table.len()
    }
}
