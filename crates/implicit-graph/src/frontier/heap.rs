//! A binary heap, for costs of any kind.
//!
//! A node whose cost falls is pushed again, which is cheaper than moving its old entry.

use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

use crate::model::Weight;
use crate::run::OutOfMemory;

/// Gives back the item with the least key first.
#[derive_where(Default; K: PartialOrd)]
pub(crate) struct Heap<T, K>(BinaryHeap<Entry<T, K>>);

impl<T, K: PartialOrd> Heap<T, K> {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.len() * size_of::<Entry<T, K>>()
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

/// A heap by cost, which does not give the costs back. A float is keyed by an integer of the same
/// order, since each level of the heap waits for a comparison, and that of integers is far quicker.
#[derive_where(Default; W: Weight)]
pub(super) struct CostHeap<T, W> {
    floats: Heap<T, i64>,
    others: Heap<T, W>,
}

impl<T, W: Weight> CostHeap<T, W> {
    pub(super) fn bytes(&self) -> usize {
        self.floats.bytes() + self.others.bytes()
    }

    pub(super) fn clear(&mut self) {
        if const { W::KIND.is_float() } { self.floats.clear() } else { self.others.clear() }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, item: T, cost: W) -> Result<(), OutOfMemory> {
        if const { W::KIND.is_float() } {
            // The bits are a sign and a magnitude.
            let bits = cost.approximate().map_or(0, f64::to_bits) as i64;
            self.floats.insert(item, if bits < 0 { -(bits & i64::MAX) } else { bits })
        } else {
            self.others.insert(item, cost)
        }
    }

    #[inline(always)]
    pub(super) fn pop_lowest(&mut self) -> Option<T> {
        if const { W::KIND.is_float() } {
            Some(self.floats.pop_lowest()?.0)
        } else {
            Some(self.others.pop_lowest()?.0)
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_of_either_sign_come_out_in_order() {
        let costs =
            [f64::MIN, -2.5, -1.0, -1e-320, -0.0, 1e-320, 1.0, 1.0 + f64::EPSILON, f64::MAX];
        let mut heap = CostHeap::default();
        for place in [4, 8, 1, 6, 0, 3, 7, 2, 5] {
            heap.insert(place, costs[place]).unwrap();
        }
        assert!(core::iter::from_fn(|| heap.pop_lowest()).eq(0..costs.len()));
    }
}
