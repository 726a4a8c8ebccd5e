//! A short ring of lists, one for each cost from the current one on.

use alloc::vec::Vec;

pub(crate) struct Levels<N> {
    /// The first `len` are in use.
    ring: Vec<Vec<N>>,
    /// Zero or a power of two.
    len: usize,
    /// How many steps the ring has advanced.
    current: usize,
}

impl<N> Default for Levels<N> {
    fn default() -> Self {
        Self { ring: Vec::new(), len: 0, current: 0 }
    }
}

impl<N> Levels<N> {
    pub(crate) fn clear(&mut self) {
        self.ring[..self.len].iter_mut().for_each(Vec::clear);
        // Starting small again makes a repeated query use each list as it did before.
        (self.len, self.current) = (0, 0);
    }

    /// Every step below this has a level.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The level that lies `step` past the current one.
    #[inline(always)]
    pub(crate) fn at(&mut self, step: usize) -> &mut Vec<N> {
        &mut self.ring[(self.current + step) & (self.len - 1)]
    }

    /// Moves to the first level that has nodes, and returns how many steps that took.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> Option<usize> {
        let steps = (0..self.len).find(|&step| !self.at(step).is_empty())?;
        self.current += steps;
        Some(steps)
    }

    /// Makes room for a level `step` past the current one.
    pub(crate) fn reach(&mut self, step: usize) {
        let (old_len, len) = (self.len, (step + 1).next_power_of_two().max(self.len));
        if self.ring.len() < len {
            self.ring.resize_with(len, Vec::new);
        }
        for level in (self.current..).take(old_len) {
            if let Ok([old, new]) = self.ring.get_disjoint_mut([level % old_len, level % len]) {
                new.append(old);
            }
        }
        self.len = len;
    }
}
