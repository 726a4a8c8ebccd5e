//! One byte for each node of a space, which says how far a search has got with it.

use alloc::vec::Vec;
use core::mem;

use super::Link;
use crate::run::{OutOfMemory, try_zeros};

/// The mark of a node with no cost yet. It is zero so that fresh memory needs no writing.
pub(crate) const UNSEEN: u8 = 0;
/// The lowest mark of a node that waits in a queue. An engine may use all up to [`SETTLED`] to say
/// how soon the node is due, and then needs no cost for it.
pub(crate) const OPEN: u8 = 1;
/// The mark of a node that has been taken up for expansion.
pub(crate) const SETTLED: u8 = u8::MAX;

/// The log has one entry for this many nodes. A query that fills it has done about as much work as
/// clearing every mark takes.
const NODES_PER_LOG_ENTRY: usize = 512;

/// The marks, and the parents that are set with them. The arrays only grow.
///
/// Only [`Marks::set`] gives an unseen node a mark, and it logs the node as it does so. So however
/// a short query ends, even by a panic, the next undoes only what that one touched.
#[derive(Default)]
pub(super) struct MarkArrays {
    marks: Vec<u8>,
    node_count: usize,
    /// Empty unless the query keeps parents. The array waits in `idle_parents` meanwhile.
    pub(super) parents: Vec<Link>,
    idle_parents: Vec<Link>,
    /// The numbers of the first nodes discovered.
    log: Vec<Link>,
    discovered: usize,
}

impl MarkArrays {
    pub(super) fn capacity(&self) -> usize {
        self.marks.len()
    }

    pub(super) fn reset(
        &mut self,
        node_count: usize,
        keeps_parents: bool,
    ) -> Result<(), OutOfMemory> {
        if node_count > self.capacity() {
            *self = Self::default();
            (self.log, self.marks) =
                (try_zeros(node_count / NODES_PER_LOG_ENTRY)?, try_zeros(node_count)?);
        } else if let Some(touched) = self.log.get(..self.discovered) {
            touched.iter().for_each(|&index| self.marks[index as usize] = UNSEEN);
        } else {
            self.marks[..self.node_count].fill(UNSEEN);
        }
        (self.node_count, self.discovered) = (node_count, 0);
        if keeps_parents == self.parents.is_empty() {
            mem::swap(&mut self.parents, &mut self.idle_parents);
        }
        if keeps_parents && self.parents.is_empty() {
            self.parents = try_zeros(self.capacity())?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn discovered(&self) -> usize {
        self.discovered
    }

    /// The mark of a node, or `None` if its number is not below `bound` or outside the space.
    #[inline(always)]
    pub(super) fn get(&self, index: usize, bound: usize) -> Option<u8> {
        // The array is never shorter, but unlike a panic, a minimum is lifted out of a loop.
        self.marks[..self.node_count.min(self.marks.len()).min(bound)].get(index).copied()
    }

    #[inline(always)]
    pub(super) fn open(&mut self, bound: usize) -> Marks<'_> {
        let Self { marks, node_count, parents, log, discovered, .. } = self;
        let len = marks.len().min(*node_count).min(bound);
        Marks { marks: &mut marks[..len], parents, log, discovered }
    }
}

/// The arrays as slices, which a hot loop can keep in registers.
pub(crate) struct Marks<'a> {
    marks: &'a mut [u8],
    parents: &'a mut [Link],
    log: &'a mut [Link],
    discovered: &'a mut usize,
}

impl Marks<'_> {
    /// How many nodes have been discovered.
    #[inline(always)]
    pub(crate) fn discovered(&self) -> usize {
        *self.discovered
    }

    /// A node's number and its mark, or `None` if it is outside the space.
    #[inline(always)]
    pub(crate) fn find(&self, number: Option<usize>) -> Option<(usize, u8)> {
        Some((number?, *self.marks.get(number?)?))
    }

    /// Gives a node a parent, and a mark other than [`UNSEEN`].
    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, mark: u8, parent: Link) {
        let (old_mark, before) = (mem::replace(&mut self.marks[index], mark), *self.discovered);
        *self.discovered = before + usize::from(old_mark == UNSEEN);
        // If the node is not new, this entry stays past the end of the log.
        if let Some(entry) = self.log.get_mut(before) {
            seldom();
            *entry = index as Link;
        }
        if let Some(entry) = self.parents.get_mut(index) {
            *entry = parent;
        }
    }

    /// Changes the mark of a node and returns its number, provided that it waits in a queue.
    #[inline(always)]
    pub(crate) fn change_open(&mut self, number: Option<usize>, mark: u8) -> Option<usize> {
        let (index, _) = self.find(number).filter(|&(_, old)| old != UNSEEN && old != SETTLED)?;
        self.marks[index] = mark;
        Some(index)
    }

    /// Settles a node that waits and returns its link. If it has an entry in `costs`, that gets `cost`.
    #[inline(always)]
    pub(crate) fn settle<W: Clone>(
        &mut self,
        number: Option<usize>,
        costs: &mut [W],
        cost: &W,
    ) -> Option<Link> {
        let index = self.change_open(number, SETTLED)?;
        if let Some(entry) = costs.get_mut(index) {
            entry.clone_from(cost);
        }
        Some(index as Link)
    }
}

/// Keeps a branch out of a hot loop's way.
#[cold]
#[inline(always)]
fn seldom() {}

#[cfg(test)]
mod tests {
    use super::*;

    /// A stray mark, which is not in the log, shows which kind of reset ran.
    #[test]
    fn only_a_long_query_has_every_mark_cleared() {
        let count = 4 * NODES_PER_LOG_ENTRY;
        for (discovered, stray_mark) in [(1, OPEN), (4, OPEN), (5, UNSEEN), (9, UNSEEN)] {
            let mut arrays = MarkArrays::default();
            arrays.reset(count, false).unwrap();
            for index in (1..=discovered).flat_map(|index| [index, 1]) {
                arrays.open(count).set(index, OPEN, 0);
            }
            arrays.marks[0] = OPEN;
            arrays.reset(count, false).unwrap();
            assert_eq!(arrays.marks[0], stray_mark, "after {discovered} nodes");
            assert!(arrays.marks[1..].iter().all(|&mark| mark == UNSEEN));
        }
    }
}
