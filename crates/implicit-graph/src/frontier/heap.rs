//! A binary heap, for costs of any kind.
//!
//! A node whose cost falls is pushed again, which is cheaper than moving its old entry.

use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

use crate::model::allocation::OutOfMemory;

/// Gives back the item with the least key first.
pub(crate) struct Heap<T, K>(BinaryHeap<Entry<T, K>>);

impl<T, K: PartialOrd> Default for Heap<T, K> {
    fn default() -> Self {
        Self(BinaryHeap::new())
    }
}

impl<T, K: PartialOrd> Heap<T, K> {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn insert(&mut self, item: T, key: K) -> Result<(), OutOfMemory> {
        if self.0.len() == self.0.capacity() {
            self.0.try_reserve(1)?;
        }
        self.0.push(Entry { item, key });
        Ok(())
    }

    #[inline]
    pub(crate) fn pop_lowest(&mut self) -> Option<(T, K)> {
        self.0.pop().map(|entry| (entry.item, entry.key))
    }

    pub(crate) fn lowest_key(&self) -> Option<&K> {
        self.0.peek().map(|entry| &entry.key)
    }
}

/// Ordered by its key, reversed, since the standard heap gives its greatest entry first. Keys are
/// valid costs, so any two compare.
struct Entry<T, K> {
    item: T,
    key: K,
}

impl<T, K: PartialOrd> Ord for Entry<T, K> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.partial_cmp(&self.key).unwrap_or(Ordering::Equal)
    }
}

impl<T, K: PartialOrd> PartialOrd for Entry<T, K> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    // The heap asks only this, and one comparison lets it pick a child without a branch.
    #[inline]
    fn le(&self, other: &Self) -> bool {
        other.key <= self.key
    }
}

impl<T, K: PartialOrd> PartialEq for Entry<T, K> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T, K: PartialOrd> Eq for Entry<T, K> {}
