//! A set of small nodes, which lie in the hash table itself.
//!
//! A set that has outgrown the cache is split by hash into *shards*. Look-ups that have been sorted by
//! shard stay within a small part of memory, and threads that take different shards need no lock.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::hint::black_box;
use core::mem;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Link;
use crate::run::{OutOfMemory, bytes_of, try_push};

const SHARDS: usize = 128;
/// The set is split when it fills a table of so many bytes.
const SPLIT_BYTES: usize = 4 << 20;
/// Below this, a table grows fourfold, which rehashes a third as many nodes as doubling does.
const FAST_GROWTH_BYTES: usize = 1 << 20;
const FIRST_CAPACITY: usize = 800;
const CACHE_LINE: usize = 64;

/// Whether a node is cheap enough to copy that it may lie in a table.
pub(crate) const fn is_small<N>() -> bool {
    size_of::<N>() <= 32 && !mem::needs_drop::<N>()
}

/// The seed is fixed because the shards decide the order of ties, and so the route.
#[inline(always)]
fn hash(node: &impl Hash) -> u64 {
    FixedState::default().hash_one(node)
}

/// The place of a node's shard among so many. A table itself uses the low bits and the top seven.
#[inline(always)]
pub(crate) fn shard_of(node: &impl Hash, shards: usize) -> usize {
    if shards == 1 { 0 } else { (hash(node) >> 40) as usize % SHARDS }
}

/// Some nodes, each with its parent if the query keeps those.
#[derive_where(Default)]
pub(crate) struct Inbox<N> {
    pub(crate) nodes: Vec<N>,
    pub(crate) parents: Vec<Link>,
}

impl<N> Inbox<N> {
    #[inline(always)]
    pub(crate) fn push(&mut self, node: N, parent: Option<Link>) -> Result<(), OutOfMemory> {
        try_push(&mut self.nodes, node)?;
        parent.map_or(Ok(()), |parent| try_push(&mut self.parents, parent))
    }

    #[inline(always)]
    fn extend_with(
        &mut self,
        other: &Self,
        mut is_new: impl FnMut(&N) -> Result<bool, OutOfMemory>,
    ) -> Result<(), OutOfMemory>
    where
        N: Clone,
    {
        for (place, node) in other.nodes.iter().enumerate() {
            if is_new(node)? {
                self.push(node.clone(), other.parents.get(place).copied())?;
            }
        }
        Ok(())
    }

    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.parents.clear();
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.nodes) + bytes_of(&self.parents)
    }
}

/// Threads write to neighbouring shards, so no two share a line of the cache.
#[repr(align(128))]
#[derive_where(Default)]
pub(crate) struct Shard<N> {
    pub(crate) table: HashTable<N>,
    /// The nodes that have been new, until the engine takes them.
    pub(crate) found: Inbox<N>,
}

impl<N: Clone> Shard<N> {
    /// Brings the table into the cache, if so many look-ups would miss it often enough. Memory that
    /// is read in order arrives about six times as fast.
    pub(crate) fn warm(&self, look_ups: usize) {
        let per_line = CACHE_LINE / size_of::<N>().clamp(1, CACHE_LINE);
        if 6 * look_ups * per_line > self.table.num_buckets() {
            for bucket in (0..self.table.num_buckets()).step_by(per_line) {
                black_box(self.table.get_bucket(bucket).cloned());
            }
        }
    }

    /// The memory that the shard is about to need. All fill at one pace, and then double at once.
    pub(crate) fn bytes_due(&self) -> usize {
        let is_nearly_full = self.table.len() > self.table.capacity() / 8 * 7;
        (self.table.allocation_size() << u8::from(is_nearly_full)) + self.found.bytes()
    }
}

/// Adds a node, and says if it was new.
#[inline(always)]
pub(crate) fn insert<N: Clone + Eq + Hash>(
    table: &mut HashTable<N>,
    node: &N,
) -> Result<bool, OutOfMemory> {
    let code = hash(node);
    if table.find(code, |known| known == node).is_some() {
        return Ok(false);
    } else if table.len() == table.capacity() {
        grow(table, 1)?;
    }
    table.insert_unique(code, node.clone(), hash);
    Ok(true)
}

#[cold]
fn grow<N: Hash>(table: &mut HashTable<N>, more: usize) -> Result<(), OutOfMemory> {
    table.try_reserve(more.max(FIRST_CAPACITY), hash).or(Err(OutOfMemory))
}

/// Adds some nodes to one shard, or to the whole set. The first shard lists those that were new.
#[inline(never)]
pub(crate) fn sift<N: Clone + Eq + Hash>(
    shards: &mut [Shard<N>],
    inbox: &Inbox<N>,
) -> Result<(), OutOfMemory> {
    let [Shard { table: first, found }, rest @ ..] = shards else { return Ok(()) };
    if rest.is_empty() {
        // A loop that knows its table keeps that in registers.
        return found.extend_with(inbox, |node| insert(first, node));
    }
    found.extend_with(inbox, |node| {
        let later = shard_of(node, SHARDS).checked_sub(1);
        insert(later.map_or(&mut *first, |place| &mut rest[place].table), node)
    })
}

/// Grows or splits a set of one shard, if that is filling up.
#[inline]
pub(crate) fn make_room<N: Clone + Eq + Hash>(
    shards: &mut Vec<Shard<N>>,
    max_bytes: usize,
) -> Result<(), OutOfMemory> {
    let [Shard { table, .. }] = &mut shards[..] else { return Ok(()) };
    let len = table.len();
    if len + len / 6 < table.capacity() {
        return Ok(());
    } else if table.allocation_size() < SPLIT_BYTES {
        let is_fast = table.allocation_size() < FAST_GROWTH_BYTES.min(max_bytes / 8);
        return grow(table, if is_fast { 2 * len } else { len / 2 });
    }
    let whole = mem::take(table);
    shards.resize_with(SHARDS, Shard::default);
    shards.iter_mut().try_for_each(|shard| grow(&mut shard.table, 3 * len / 2 / SHARDS))?;
    whole
        .iter()
        .try_for_each(|node| insert(&mut shards[shard_of(node, SHARDS)].table, node).map(drop))
}
