//! Records found through a hash table, for nodes that have no numbers.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Link, OPEN, Offer, SETTLED, Store, is_inside};
use crate::{Space, Weight};

struct Record<N, W> {
    node: N,
    cost: W,
    parent: Link,
    mark: u8,
}

/// The records lie in order of discovery, so that those of the frontier share cache lines. The
/// table holds only their places, which keeps it small and cheap to grow.
pub(crate) struct Hashed<N, W> {
    records: Vec<Record<N, W>>,
    places: HashTable<Link>,
    hasher: DefaultHashBuilder,
}

impl<N, W> Default for Hashed<N, W> {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            places: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }
}

impl<N: Eq + Hash, W> Hashed<N, W> {
    pub(super) fn reset(&mut self) {
        // Clearing takes time for the whole capacity, which short queries must not keep paying.
        if self.places.capacity() > 1024 * (self.records.len() + 1) {
            self.places = HashTable::new();
        }
        self.places.clear();
        self.records.clear();
    }

    #[inline(always)]
    fn place(&self, node: &N) -> Option<usize> {
        let is_it = |&place: &Link| self.records[place as usize].node == *node;
        self.places.find(self.hasher.hash_one(node), is_it).map(|&place| place as usize)
    }

    #[inline]
    fn add(&mut self, record: Record<N, W>) {
        if self.places.len() == self.places.capacity() {
            self.grow();
        }
        self.records.push(record);
        self.index(self.records.len() - 1);
    }

    #[inline(always)]
    fn index(&mut self, place: usize) {
        let hash = |&place: &Link| self.hasher.hash_one(&self.records[place as usize].node);
        self.places.insert_unique(hash(&(place as Link)), place as Link, hash);
    }

    /// Builds a new table from the records in order. Its own rehash would read them at random.
    #[cold]
    fn grow(&mut self) {
        self.places = HashTable::new();
        self.places = HashTable::with_capacity((4 * self.records.len()).max(64));
        (0..self.records.len()).for_each(|place| self.index(place));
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
        let Some(place) = self.place(node) else {
            is_inside(space, node).then_some(())?;
            self.add(Record { node: node.clone(), cost: cost.clone(), parent, mark: OPEN });
            return Some(Offer { taken: true, was_settled: false });
        };
        let record = &mut self.records[place];
        let (taken, was_settled) = (better(cost, &record.cost), record.mark == SETTLED);
        if taken {
            record.cost.clone_from(cost);
            (record.parent, record.mark) = (parent, OPEN);
        }
        Some(Offer { taken, was_settled })
    }

    #[inline(always)]
    fn settle(&mut self, _: &impl Space<N>, node: &N) -> Option<(W, Link)> {
        let place = self.place(node)?;
        let record = Some(&mut self.records[place]).filter(|record| record.mark == OPEN)?;
        record.mark = SETTLED;
        Some((record.cost.clone(), place as Link))
    }

    #[inline]
    fn label(&self, _: &impl Space<N>, node: &N) -> Option<(&W, u8)> {
        let record = &self.records[self.place(node)?];
        Some((&record.cost, record.mark))
    }

    #[inline]
    fn link_of(&self, _: &impl Space<N>, node: &N) -> Option<Link> {
        self.place(node).map(|place| place as Link)
    }

    #[inline]
    fn parent(&self, link: Link) -> Link {
        self.records[link as usize].parent
    }

    #[inline(always)]
    fn discovered(&self) -> usize {
        self.records.len()
    }
}
