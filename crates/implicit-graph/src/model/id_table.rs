//! A hash table of ids, whose owner keeps the nodes that they stand for.
//!
//! It is not generic, so it is compiled once and not in each user's program. With part of each hash
//! at hand, it grows without reading a single node.

use hashbrown::{HashTable, TryReserveError};

/// A table with fewer ids grows fourfold, which rehashes a third as many as doubling does.
/// A larger one no longer fits the cache, and its size then costs more than rehashing does.
const FAST_GROWTH: usize = 1 << 16;
/// The ids that the first table holds: seven eighths of 32 buckets.
const FIRST_CAPACITY: usize = 28;

/// Ids count up from 0, in the order in which they are added.
#[derive(Clone, Debug, Default)]
pub(crate) struct IdTable(HashTable<Slot>);

#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: u32,
    id: u32,
}

/// The table takes its bucket from the low bits of a hash, and a check byte from the high ones.
#[inline(always)]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// As a function, this gives every caller the same code for growing, which they then share.
fn hash_of(slot: &Slot) -> u64 {
    widen(slot.hash)
}

impl IdTable {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub(crate) fn capacity(&self) -> usize {
        self.0.capacity()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.allocation_size()
    }

    #[inline(always)]
    pub(crate) fn find(&self, hash: u32, is_wanted: impl Fn(usize) -> bool) -> Option<u32> {
        let is_it = |slot: &Slot| slot.hash == hash && is_wanted(slot.id as usize);
        self.0.find(widen(hash), is_it).map(|slot| slot.id)
    }

    /// Adds the next id. There must be room for it.
    #[inline(always)]
    pub(crate) fn push(&mut self, hash: u32) {
        let slot = Slot { hash, id: self.len() as u32 };
        self.0.insert_unique(widen(hash), slot, hash_of);
    }

    pub(crate) fn try_reserve(&mut self, more: usize) -> Result<(), TryReserveError> {
        self.0.try_reserve(more, hash_of)
    }

    /// How many more ids a full table should reserve, and how many bytes it will then take.
    pub(crate) fn next_growth(&self) -> (usize, usize) {
        let more = if self.len() < FAST_GROWTH { 2 * self.len() + FIRST_CAPACITY } else { 1 };
        let buckets = ((self.len() + more).saturating_mul(8) / 7).next_power_of_two();
        (more, buckets.saturating_mul(size_of::<Slot>() + 1))
    }

    /// Makes room for one more id, and says whether it could.
    #[inline]
    pub(crate) fn make_room(&mut self) -> bool {
        self.len() < self.capacity()
            || self.len() < u32::MAX as usize && self.try_reserve(self.next_growth().0).is_ok()
    }

    pub(crate) fn clear(&mut self) {
        // Clearing takes time for the whole capacity, which short queries must not keep paying.
        if self.capacity() > 1024 * (self.len() + 1) {
            *self = Self::default()
        } else {
            self.0.clear()
        }
    }
}
