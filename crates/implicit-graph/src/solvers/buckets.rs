//! Dial's algorithm: when weights are small integers, open nodes have only a few costs, and each
//! cost gets a bucket. The costs span at most the greatest weight, so the buckets form a ring.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::frontier::Frontier;
use crate::Weight;

/// The greatest step. It bounds the time that setting up the ring can take.
pub(super) const MAX_STEP: u32 = 4095;

pub(crate) struct Ring<T> {
    /// The first `len` are in use, with the items of a level at `level % len`.
    buckets: Vec<Vec<T>>,
    /// Zero or a power of two.
    len: usize,
    level: u64,
    /// The later levels that hold items, so that empty buckets are never looked at.
    occupied: BinaryHeap<Reverse<u64>>,
}

impl<T> Default for Ring<T> {
    fn default() -> Self {
        Self { buckets: Vec::new(), len: 0, level: 0, occupied: BinaryHeap::new() }
    }
}

impl<T> Ring<T> {
    pub(super) fn clear(&mut self) {
        self.drain().for_each(drop);
        // Starting small again makes a repeated query use each bucket as it did before.
        (self.len, self.level) = (0, 0);
    }

    /// How many steps the ring has advanced.
    #[inline(always)]
    pub(super) fn level(&self) -> u64 {
        self.level
    }

    /// The step for `weight`, with room made for it, unless it is no small integer.
    pub(super) fn admit(&mut self, weight: &impl Weight) -> Option<u32> {
        let step = weight.as_small_integer().filter(|&step| step <= MAX_STEP)?;
        self.reach(step);
        Some(step)
    }

    /// Makes room for items `step` levels past the current one.
    #[inline(always)]
    pub(super) fn reach(&mut self, step: u32) {
        if step as usize >= self.len {
            self.grow(step);
        }
    }

    /// Adds an item `step` levels past the current one, which the ring must [reach](Self::reach).
    #[inline(always)]
    pub(super) fn insert(&mut self, item: T, step: u32) {
        let level = self.level + u64::from(step);
        let bucket = &mut self.buckets[level as usize & (self.len - 1)];
        if bucket.is_empty() && step > 0 {
            note_occupied(&mut self.occupied, level);
        }
        bucket.push(item);
    }

    #[inline(never)]
    fn insert_by_call(&mut self, item: T, step: u32) {
        self.insert(item, step);
    }

    #[inline(always)]
    pub(super) fn pop_current(&mut self) -> Option<T> {
        self.buckets.get_mut(self.level as usize & self.len.wrapping_sub(1))?.pop()
    }

    #[inline(always)]
    pub(super) fn pop_lowest(&mut self) -> Option<T> {
        loop {
            if let Some(item) = self.pop_current() {
                return Some(item);
            }
            self.level = next_occupied(&mut self.occupied)?;
        }
    }

    pub(super) fn drain(&mut self) -> impl Iterator<Item = T> {
        core::iter::from_fn(|| self.pop_lowest())
    }

    #[cold]
    fn grow(&mut self, step: u32) {
        let (old_len, len) = (self.len, (step as usize + 1).next_power_of_two());
        if self.buckets.len() < len {
            self.buckets.resize_with(len, Vec::new);
        }
        for level in (self.level..).take(old_len) {
            let places = [level as usize % old_len, level as usize % len];
            if let Ok([old, new]) = self.buckets.get_disjoint_mut(places) {
                new.append(old);
            }
        }
        self.len = len;
    }
}

#[cold]
#[inline(never)]
fn note_occupied(occupied: &mut BinaryHeap<Reverse<u64>>, level: u64) {
    occupied.push(Reverse(level));
}

#[cold]
#[inline(never)]
fn next_occupied(occupied: &mut BinaryHeap<Reverse<u64>>) -> Option<u64> {
    occupied.pop().map(|Reverse(level)| level)
}

impl<N, W: Weight> Frontier<N, W> for Ring<N> {
    #[inline(always)]
    fn step(&self, weight: &W) -> Option<u32> {
        weight.as_small_integer().filter(|&step| (step as usize) < self.len)
    }

    #[inline(always)]
    fn push(&mut self, node: N, step: u32, _: W) {
        // A call keeps `emit` small enough for the loop in `neighbors` to unroll, which gains a
        // tenth. A node too large for a register loses as much on its way through memory.
        if size_of::<N>() <= size_of::<usize>() {
            self.insert_by_call(node, step)
        } else {
            self.insert(node, step)
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<N> {
        self.pop_lowest()
    }
}
