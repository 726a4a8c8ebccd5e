//! A ring of buckets, one for each level from the current one to the furthest that a step reaches.
//!
//! It can span thousands of levels, so it keeps track of those that hold anything.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::model::allocation::{OutOfMemory, try_push};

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
        while self.pop_lowest().is_some() {}
        // Starting small again makes a repeated query use each bucket as it did before.
        (self.len, self.level) = (0, 0);
    }

    /// How many steps the ring has advanced.
    #[inline(always)]
    pub(super) fn level(&self) -> u64 {
        self.level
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
    pub(super) fn insert(&mut self, item: T, step: u32) -> Result<(), OutOfMemory> {
        let level = self.level + u64::from(step);
        let bucket = &mut self.buckets[level as usize & (self.len - 1)];
        if bucket.is_empty() && step > 0 {
            note_occupied(&mut self.occupied, level);
        }
        try_push(bucket, item)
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

    /// As [`pop_lowest`](Self::pop_lowest), but what a level holds when it is reached comes out
    /// oldest first.
    #[inline(always)]
    pub(super) fn pop_lowest_in_order(&mut self) -> Option<T> {
        self.pop_current().or_else(|| {
            self.level = next_occupied(&mut self.occupied)?;
            self.buckets[self.level as usize & (self.len - 1)].reverse();
            self.pop_current()
        })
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
