//! Records found through a hash table, for nodes that have no numbers.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;

use super::{Link, OPEN, Offer, SETTLED, Store, is_inside};
use crate::{Space, Weight};

struct Record<N, W> {
    node: N,
    cost: W,
    parent: Link,
    mark: u8,
}

/// The records lie in order of discovery, so that those of the frontier share cache lines.
///
/// The table is probed linearly, and is at most half full. A slot holds a record's place plus one,
/// with bits of its hash in the room that is left above. So a lookup misses the cache once, where a
/// table with separate control bytes misses twice.
pub(crate) struct Hashed<N, W> {
    records: Vec<Record<N, W>>,
    /// Its length is a power of two.
    slots: Vec<u32>,
    hasher: DefaultHashBuilder,
}

const EMPTY: u32 = 0;
const FEWEST_SLOTS: usize = 256;

/// An empty slot, and the hash bits to put there.
struct Vacancy {
    slot: usize,
    tag: u32,
}

impl<N, W> Default for Hashed<N, W> {
    fn default() -> Self {
        Self { records: Vec::new(), slots: vec![EMPTY; FEWEST_SLOTS], hasher: DefaultHashBuilder::default() }
    }
}

impl<N: Eq + Hash, W> Hashed<N, W> {
    pub(super) fn reset(&mut self) {
        // Starting small keeps a short query from paying to clear what a long one needed.
        self.slots.truncate((2 * self.records.len()).next_power_of_two().max(FEWEST_SLOTS));
        self.slots.fill(EMPTY);
        self.records.clear();
    }

    /// The place of the node's record, or the slot that is to point to one.
    #[inline(always)]
    fn find(&self, node: &N) -> Result<usize, Vacancy> {
        let (hash, mask) = (self.hasher.hash_one(node), self.slots.len() - 1);
        let (mut slot, tag) = (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32));
        while self.slots[slot] != EMPTY {
            // This is a place only if the tags cancel.
            let place = ((self.slots[slot] ^ tag) - 1) as usize;
            if self.records.get(place).is_some_and(|record| record.node == *node) {
                return Ok(place);
            }
            slot = (slot + 1) & mask;
        }
        Err(Vacancy { slot, tag })
    }

    #[inline]
    fn add(&mut self, Vacancy { slot, tag }: Vacancy, record: Record<N, W>) {
        self.records.push(record);
        self.slots[slot] = tag | self.records.len() as u32;
        if 2 * self.records.len() >= self.slots.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let len = 4 * self.slots.len();
        self.slots.clear();
        self.slots.resize(len, EMPTY);
        for (number, record) in (1..).zip(&self.records) {
            if let Err(Vacancy { slot, tag }) = self.find(&record.node) {
                self.slots[slot] = tag | number;
            }
        }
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
        let record = match self.find(node) {
            Ok(place) => &mut self.records[place],
            Err(_) if !is_inside(space, node) => return None,
            Err(vacancy) => {
                self.add(vacancy, Record { node: node.clone(), cost: cost.clone(), parent, mark: OPEN });
                return Some(Offer { taken: true, was_settled: false });
            }
        };
        let (taken, was_settled) = (better(cost, &record.cost), record.mark == SETTLED);
        if taken {
            record.cost.clone_from(cost);
            (record.parent, record.mark) = (parent, OPEN);
        }
        Some(Offer { taken, was_settled })
    }

    #[inline(always)]
    fn settle(&mut self, _: &impl Space<N>, node: &N) -> Option<(W, Link)> {
        let place = self.find(node).ok()?;
        let record = Some(&mut self.records[place]).filter(|record| record.mark == OPEN)?;
        record.mark = SETTLED;
        Some((record.cost.clone(), place as Link))
    }

    #[inline]
    fn label(&self, _: &impl Space<N>, node: &N) -> Option<(&W, u8)> {
        let record = &self.records[self.find(node).ok()?];
        Some((&record.cost, record.mark))
    }

    #[inline]
    fn link_of(&self, _: &impl Space<N>, node: &N) -> Option<Link> {
        self.find(node).ok().map(|place| place as Link)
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
