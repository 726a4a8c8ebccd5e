//! Dijkstra's algorithm: for any weights that are not negative, the frontier is a binary heap.
//!
//! A node whose cost falls is pushed again, which is cheaper than moving its old entry.

use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

use super::frontier::Frontier;
use crate::Weight;

/// Gives back the item with the least key first.
pub(crate) struct Heap<T, K>(BinaryHeap<Entry<T, K>>);

impl<T, K: PartialOrd> Default for Heap<T, K> {
    fn default() -> Self {
        Self(BinaryHeap::new())
    }
}

impl<T, K: PartialOrd> Heap<T, K> {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(super) fn insert(&mut self, item: T, key: K) {
        self.0.push(Entry { item, key });
    }

    #[inline]
    pub(super) fn pop_lowest(&mut self) -> Option<(T, K)> {
        self.0.pop().map(|entry| (entry.item, entry.key))
    }

    pub(super) fn lowest_key(&self) -> Option<&K> {
        self.0.peek().map(|entry| &entry.key)
    }
}

impl<N, W: Weight> Frontier<N, W> for Heap<N, W> {
    #[inline(always)]
    fn step(&self, weight: &W) -> Option<u32> {
        (*weight >= W::zero()).then_some(0)
    }

    #[inline(always)]
    fn push(&mut self, node: N, _: u32, cost: W) {
        self.insert(node, cost);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<N> {
        self.pop_lowest().map(|(node, _)| node)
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
}

impl<T, K: PartialOrd> PartialEq for Entry<T, K> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T, K: PartialOrd> Eq for Entry<T, K> {}
