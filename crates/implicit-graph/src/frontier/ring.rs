//! A ring of buckets, one for each level from the current one to the furthest that a step reaches.
//!
//! A short ring finds its next level by looking at each bucket. A long one can span thousands of
//! levels, so it keeps a bit for each that may hold anything.

use alloc::vec::Vec;
use core::mem;

use crate::run::{OutOfMemory, bytes_of, try_push};

/// The greatest step of a short ring.
pub(crate) const MAX_SHORT_STEP: u32 = 127;

#[derive_where(Default)]
pub(crate) struct Ring<T> {
    /// The first `len` are in use, with the items of a level at `level % len`.
    buckets: Vec<Vec<T>>,
    /// Zero or a power of two.
    len: usize,
    level: u64,
    /// Empty for a short ring.
    occupied: Vec<u64>,
}

impl<T> Ring<T> {
    pub(super) fn clear(&mut self) {
        while self.advance().is_some() {
            self.bucket(0).clear();
        }
        // Starting small again makes a repeated query use each bucket as it did before.
        (self.len, self.level) = (0, 0);
        self.occupied.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        self.buckets[..self.len].iter().map(bytes_of).sum()
    }

    /// How many steps the ring has advanced.
    #[inline(always)]
    pub(super) fn level(&self) -> u64 {
        self.level
    }

    /// Every step below this has a bucket.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Makes room for items `step` levels past the current one.
    #[inline(always)]
    pub(crate) fn reach(&mut self, step: u32) {
        if step as usize >= self.len {
            self.grow(step);
        }
    }

    #[inline(always)]
    fn place(&self, step: usize) -> usize {
        (self.level as usize).wrapping_add(step) & self.len.wrapping_sub(1)
    }

    /// The bucket that lies `step` levels past the current one.
    #[inline(always)]
    pub(crate) fn bucket(&mut self, step: usize) -> &mut Vec<T> {
        let place = self.place(step);
        &mut self.buckets[place]
    }

    /// The buckets of a short ring, and the place of the current one.
    #[inline(always)]
    pub(crate) fn all_buckets(&mut self) -> (&mut [Vec<T>], usize) {
        let current = self.place(0);
        (&mut self.buckets[..self.len], current)
    }

    /// The current bucket and the next, of a ring that has just two.
    #[inline(always)]
    pub(crate) fn both_buckets(&mut self) -> [&mut Vec<T>; 2] {
        let [even, odd, ..] = &mut self.buckets[..] else { unreachable!("the ring has two") };
        if self.level & 1 == 0 { [even, odd] } else { [odd, even] }
    }

    /// Leaves the current level, which must be empty.
    #[inline(always)]
    pub(crate) fn step_on(&mut self) {
        self.level += 1;
    }

    /// Adds an item `step` levels past the current one, which the ring must [reach](Self::reach).
    #[inline(always)]
    pub(super) fn insert(&mut self, item: T, step: u32) -> Result<(), OutOfMemory> {
        let place = self.place(step as usize);
        if let Some(bits) = self.occupied.get_mut(place / 64) {
            *bits |= 1 << (place % 64);
        }
        try_push(&mut self.buckets[place], item)
    }

    /// Moves to the first level that has items, and returns how many steps that took.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> Option<usize> {
        let mut steps = 0;
        while steps < self.len {
            let place = self.place(steps);
            if !self.buckets[place].is_empty() {
                self.level += steps as u64;
                return Some(steps);
            }
            steps += if self.occupied.is_empty() { 1 } else { gap(&mut self.occupied, place) };
        }
        None
    }

    #[inline(always)]
    pub(super) fn pop_current(&mut self) -> Option<T> {
        let place = self.place(0);
        self.buckets.get_mut(place)?.pop()
    }

    /// What a level holds when it is reached comes out `OLDEST_FIRST`, or else newest first.
    #[inline(always)]
    pub(super) fn pop_lowest<const OLDEST_FIRST: bool>(&mut self) -> Option<T> {
        self.pop_current().or_else(|| self.pop_later(OLDEST_FIRST))
    }

    #[inline(never)]
    fn pop_later(&mut self, is_oldest_first: bool) -> Option<T> {
        self.advance()?;
        if is_oldest_first {
            self.bucket(0).reverse();
        }
        self.pop_current()
    }

    #[cold]
    fn grow(&mut self, step: u32) {
        let (old_len, len) = (self.len, (step as usize + 1).next_power_of_two());
        while self.buckets.len() < len {
            self.buckets.push(Vec::new());
        }
        self.occupied.clear();
        self.occupied.resize(if step > MAX_SHORT_STEP { len / 64 } else { 0 }, 0);
        for level in self.level..self.level + old_len as u64 {
            let (old, new) = (level as usize % old_len, level as usize % len);
            if let Some(bits) = self.occupied.get_mut(new / 64) {
                *bits |= 1 << (new % 64);
            }
            // The items move and the buffers stay, for the sake of a repeated query too.
            if let Ok([old, new]) = self.buckets.get_disjoint_mut([old, new]) {
                match new.capacity() < old.len() && new.try_reserve(old.len()).is_err() {
                    true => mem::swap(old, new),
                    false => new.append(old),
                }
            }
        }
        self.len = len;
    }
}

/// Goes through a bucket that may grow meanwhile. It takes the oldest item first, which is the order
/// that the processor predicts best. The bucket keeps what has been taken until all of it has.
#[derive(Default)]
pub(crate) struct Cursor(usize);

impl Cursor {
    #[inline(always)]
    pub(crate) fn take_from<T: Clone>(&mut self, bucket: &mut Vec<T>) -> Option<T> {
        let item = bucket.get(self.0)?.clone();
        self.0 += 1;
        if self.0 == bucket.len() {
            bucket.clear();
            self.0 = 0;
        }
        Some(item)
    }
}

/// Notes that the bucket at `place` is empty, and says how far the next lies that may not be.
fn gap(occupied: &mut [u64], place: usize) -> usize {
    let (word, bit) = (place / 64, place % 64);
    occupied[word] &= !(1 << bit);
    if occupied[word] >> bit != 0 {
        return (occupied[word] >> bit).trailing_zeros() as usize;
    }

    let empty_words = occupied[word + 1..].iter().take_while(|&&bits| bits == 0).count();
    let within = occupied.get(word + 1 + empty_words).map_or(0, |bits| bits.trailing_zeros());
    64 * (empty_words + 1) - bit + within as usize
}
