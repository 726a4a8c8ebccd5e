//! Labels for nodes that have no numbers. Each node is stored once, and its place among the records
//! then serves as its number: queues, parents and the hash table all hold that.
//!
//! An engine that has a table of its own [appends](Interned::append) records. They enter this table
//! only if the query goes on to look up many nodes.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;

use super::{Keep, Label, Labels, Link, Offer, is_inside};
use crate::model::{IdTable, SearchError, Space, Weight};
use crate::run::{Failure, Halt, OutOfMemory, bytes_of, try_push};

/// So many nodes use up the links that a [`Tag`] holds.
pub(crate) const MAX_NODES: usize = (1 << 31) - 1;

/// A parent and whether the node is settled, in one word. With it, a record of a cell and a `u32`
/// takes 16 bytes, not 20.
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
    fn is_settled(self) -> bool {
        self.0 & 1 == 1
    }
}

struct Record<N, W> {
    node: N,
    cost: W,
    tag: Tag,
}

#[derive_where(Default)]
pub(crate) struct Interned<N, W> {
    table: IdTable,
    records: Vec<Record<N, W>>,
    hasher: DefaultHashBuilder,
    /// How many nodes fit before the table and the records must grow.
    room: usize,
    pub(crate) max_bytes: usize,
    could_not_grow: Option<Halt>,
    pub(crate) keep: Keep,
    /// How many nodes an engine has discovered, and given no record.
    pub(crate) unrecorded: usize,
}

impl<N: Clone + Eq + Hash, W: Weight> Interned<N, W> {
    pub(super) fn reset(&mut self, keep: Keep, max_bytes: usize) {
        self.table.clear();
        self.room = self.room.min(self.table.capacity());
        self.records.clear();
        (self.keep, self.max_bytes) = (keep, max_bytes);
        (self.could_not_grow, self.unrecorded) = (None, 0);
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> bool {
        self.could_not_grow = self.try_grow().err();
        self.could_not_grow.is_none()
    }

    fn try_grow(&mut self) -> Result<(), Halt> {
        let (len, (more, table_bytes)) = (self.records.len(), self.table.next_growth());
        let fitting = self.max_bytes.saturating_sub(table_bytes) / size_of::<Record<N, W>>();
        if len == MAX_NODES {
            return Err(Halt::NodeLimit(MAX_NODES));
        } else if fitting <= len {
            return Err(Halt::MemoryLimit(self.max_bytes));
        }
        self.table.try_reserve(more).or(Err(OutOfMemory))?;
        let room = self.table.capacity().min(fitting).min(MAX_NODES);
        self.records.try_reserve_exact(room - len)?;
        self.room = room;
        Ok(())
    }

    #[inline(always)]
    fn find(&self, hash: u32, node: &N) -> Option<Link> {
        self.table.find(hash, |link| self.records[link].node == *node)
    }

    /// Adds the record of an open node that is known to be new, and leaves it out of the table.
    #[inline(always)]
    pub(crate) fn append(&mut self, node: N, cost: W, parent: Link) -> Result<(), OutOfMemory> {
        try_push(&mut self.records, Record { node, cost, tag: Tag::open(parent) })
    }

    /// Puts the appended records in the table. That must come before the next offer.
    pub(crate) fn index_appended(&mut self) -> Result<(), OutOfMemory> {
        let Self { table, records, hasher, .. } = self;
        table.try_reserve(records.len() - table.len()).or(Err(OutOfMemory))?;
        for record in &records[table.len()..] {
            table.push(hasher.hash_one(&record.node) as u32);
        }
        Ok(())
    }

    /// One look-up takes less time than indexing does.
    #[cold]
    fn find_appended(&self, node: &N) -> Option<Link> {
        let appended = &self.records[self.table.len()..];
        Some((self.table.len() + appended.iter().rposition(|record| record.node == *node)?) as Link)
    }

    #[cfg(feature = "rayon")]
    #[inline(always)]
    pub(crate) fn cost_of(&self, key: usize, node: &N) -> Option<&W> {
        Some(&self.records[self.find(key as u32, node)? as usize].cost)
    }

    pub(super) fn cost_if_at(&self, place: usize, node: &N) -> Option<&W> {
        self.records.get(place).filter(|record| record.node == *node).map(|record| &record.cost)
    }

    pub(super) fn parent(&self, link: Link) -> Link {
        self.records[link as usize].tag.parent()
    }

    pub(super) fn set_parent(&mut self, link: Link, parent: Link) {
        self.records[link as usize].tag = Tag::open(parent).settled();
    }
}

impl<N: Clone + Eq + Hash, W: Weight> Labels<N, W> for Interned<N, W> {
    type Handle = Link;

    #[inline(always)]
    fn key(&self, _: Option<usize>, node: &N) -> usize {
        self.hasher.hash_one(node) as usize
    }

    #[inline(always)]
    fn offer(
        &mut self,
        space: &impl Space<N>,
        (hash, node): (usize, N),
        cost: &W,
        parent: Link,
        takes: impl FnOnce(&W, bool) -> bool,
    ) -> Result<Offer<Link>, N> {
        let hash = hash as u32;
        if let Some(link) = self.find(hash, &node) {
            let record = &mut self.records[link as usize];
            let was_settled = record.tag.is_settled();
            let is_taken = takes(&record.cost, was_settled);
            if is_taken {
                record.cost.clone_from(cost);
                record.tag = Tag::open(parent);
            }
            return Ok(Offer { taken: is_taken.then_some(link), was_settled });
        }
        if !is_inside(space, &node) || self.records.len() >= self.room && !self.grow() {
            return Err(node);
        }
        let link = self.records.len() as Link;
        self.records.push(Record { node, cost: cost.clone(), tag: Tag::open(parent) });
        self.table.push(hash);
        Ok(Offer { taken: Some(link), was_settled: false })
    }

    fn refusal(&self, space: &impl Space<N>, node: &N) -> Option<Failure<N, W>> {
        if !is_inside(space, node) {
            return Some(SearchError::OutsideSpace { node: node.clone() }.into());
        }
        self.could_not_grow.map(Failure::from)
    }

    #[inline(always)]
    fn settle(&mut self, _: &impl Space<N>, &link: &Link) -> Option<(W, Link)> {
        let record = &mut self.records[link as usize];
        if record.tag.is_settled() {
            return None;
        }
        record.tag = record.tag.settled();
        Some((record.cost.clone(), link))
    }

    #[inline]
    fn settle_node(&mut self, space: &impl Space<N>, node: &N) -> Option<(W, Link)> {
        let link = self.find(self.key(None, node) as u32, node)?;
        self.settle(space, &link)
    }

    fn handle(&self, _: &N, link: Link) -> Link {
        link
    }

    #[inline(always)]
    fn node<'a>(&'a self, &link: &'a Link) -> &'a N {
        &self.records[link as usize].node
    }

    #[inline]
    fn label(&self, _: &impl Space<N>, node: &N) -> Option<Label<'_, W>> {
        let found = self.find(self.key(None, node) as u32, node);
        let link = found.or_else(|| self.find_appended(node))?;
        let Record { cost, tag, .. } = &self.records[link as usize];
        Some(Label { cost, is_settled: tag.is_settled(), link })
    }

    #[inline(always)]
    fn discovered(&self) -> usize {
        self.records.len()
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.records) + self.table.bytes()
    }
}
