//! A short ring of buckets in which each bucket knows its cost, so that no node has to.

use alloc::vec::Vec;

use crate::model::weight::Weight;

/// The open nodes of one cost.
pub(crate) struct Level<N, W> {
    /// It means nothing while there are no nodes.
    pub(crate) cost: W,
    pub(crate) nodes: Vec<N>,
}

pub(crate) struct Levels<N, W> {
    /// The first `len` are in use.
    ring: Vec<Level<N, W>>,
    /// Zero or a power of two.
    len: usize,
    /// How many steps the ring has advanced.
    current: usize,
}

impl<N, W> Default for Levels<N, W> {
    fn default() -> Self {
        Self { ring: Vec::new(), len: 0, current: 0 }
    }
}

impl<N, W: Weight> Levels<N, W> {
    pub(crate) fn clear(&mut self) {
        self.ring[..self.len].iter_mut().for_each(|level| level.nodes.clear());
        // Starting small again makes a repeated query use each bucket as it did before.
        (self.len, self.current) = (0, 0);
    }

    /// Every step below this has a level.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The level that lies `step` past the current one.
    #[inline(always)]
    pub(crate) fn at(&mut self, step: usize) -> &mut Level<N, W> {
        &mut self.ring[(self.current + step) & (self.len - 1)]
    }

    /// Moves to the first level that has nodes, and returns how many steps that took.
    pub(crate) fn advance(&mut self) -> Option<usize> {
        let steps = (0..self.len).find(|&step| !self.at(step).nodes.is_empty())?;
        self.current += steps;
        Some(steps)
    }

    /// Makes room for a level `step` past the current one.
    pub(crate) fn reach(&mut self, step: usize) {
        let (old_len, len) = (self.len, (step + 1).next_power_of_two().max(self.len));
        if self.ring.len() < len {
            self.ring.resize_with(len, || Level { cost: W::zero(), nodes: Vec::new() });
        }
        for level in (self.current..).take(old_len) {
            if let Ok([old, new]) = self.ring.get_disjoint_mut([level % old_len, level % len]) {
                new.cost.clone_from(&old.cost);
                new.nodes.append(&mut old.nodes);
            }
        }
        self.len = len;
    }
}
