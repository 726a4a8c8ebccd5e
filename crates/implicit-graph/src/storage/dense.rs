//! Records in arrays, at each node's number.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use super::{Keep, Link, NO_PARENT, OPEN, Offer, SETTLED, Store, UNSEEN};
use crate::{Space, Weight};

/// The log of touched nodes has one entry for this many nodes. A query that fills it has done
/// about as much work as clearing every mark takes.
const NODES_PER_LOG_ENTRY: usize = 512;

/// The arrays only grow, and nothing but the marks is cleared between queries.
pub(crate) struct Dense<W> {
    marks: Vec<u8>,
    costs: Vec<W>,
    /// Empty until a query keeps routes.
    parents: Vec<Link>,
    /// The numbers of the first nodes discovered, so that a short query is quick to undo.
    touched: Vec<Link>,
    node_count: usize,
    discovered: usize,
}

impl<W> Default for Dense<W> {
    fn default() -> Self {
        Self {
            marks: Vec::new(),
            costs: Vec::new(),
            parents: Vec::new(),
            touched: Vec::new(),
            node_count: 0,
            discovered: 0,
        }
    }
}

impl<W: Weight> Dense<W> {
    pub(super) fn fits(node_count: usize, keep: Keep, budget: usize) -> bool {
        let parent = if keep == Keep::Routes { size_of::<Link>() } else { 0 };
        let bytes = node_count.checked_mul(size_of::<u8>() + size_of::<W>() + parent);
        node_count < NO_PARENT as usize && bytes.is_some_and(|bytes| bytes <= budget)
    }

    pub(super) fn reset(&mut self, node_count: usize, keep: Keep) {
        if node_count > self.marks.len() {
            // Dropped first, so that the old arrays and the new never exist at once.
            *self = Self::default();
            self.costs = vec![W::zero(); node_count];
            self.touched = vec![0; node_count / NODES_PER_LOG_ENTRY];
            self.marks = vec![UNSEEN; node_count];
        } else if self.discovered < self.touched.len() {
            for &index in &self.touched[..self.discovered] {
                self.marks[index as usize] = UNSEEN;
            }
        } else {
            self.marks[..self.node_count].fill(UNSEEN);
        }
        if keep == Keep::Routes && node_count > self.parents.len() {
            self.parents = vec![0; self.marks.len()];
        }
        (self.node_count, self.discovered) = (node_count, 0);
    }

    /// A node's number, mark and cost. With both arrays cut to one length, one check serves both.
    #[inline(always)]
    fn record_mut<N>(
        &mut self,
        space: &impl Space<N>,
        node: &N,
    ) -> Option<(usize, &mut u8, &mut W)> {
        // Neither array is ever shorter, but unlike a panic, a minimum is lifted out of the loop.
        let len = self.node_count.min(self.marks.len()).min(self.costs.len());
        let (marks, costs) = (&mut self.marks[..len], &mut self.costs[..len]);
        let index = space.index_of(node)?;
        Some((index, marks.get_mut(index)?, &mut costs[index]))
    }

    #[inline]
    fn index_of<N>(&self, space: &impl Space<N>, node: &N) -> Option<usize> {
        space.index_of(node).filter(|&index| index < self.node_count)
    }
}

impl<N, W: Weight> Store<N, W> for Dense<W> {
    #[inline(always)]
    fn offer(
        &mut self,
        space: &impl Space<N>,
        node: &N,
        cost: &W,
        parent: Link,
        better: impl Fn(&W, &W) -> bool,
    ) -> Option<Offer> {
        let (index, mark, known) = self.record_mut(space, node)?;
        let old_mark = *mark;
        let taken = old_mark == UNSEEN || better(cost, known);
        if taken {
            known.clone_from(cost);
            *mark = OPEN;
            if let Some(entry) = self.parents.get_mut(index) {
                *entry = parent;
            }
            // An old node's entry is overwritten by the next new one, which saves a branch.
            if let Some(entry) = self.touched.get_mut(self.discovered) {
                *entry = index as Link;
            }
            self.discovered += usize::from(old_mark == UNSEEN);
        }
        Some(Offer { taken, was_settled: old_mark == SETTLED })
    }

    #[inline(always)]
    fn settle(&mut self, space: &impl Space<N>, node: &N) -> Option<(W, Link)> {
        let (index, mark, cost) = self.record_mut(space, node)?;
        if *mark != OPEN {
            return None;
        }
        *mark = SETTLED;
        Some((cost.clone(), index as Link))
    }

    #[inline]
    fn label(&self, space: &impl Space<N>, node: &N) -> Option<(&W, u8)> {
        let index = self.index_of(space, node)?;
        (self.marks[index] != UNSEEN).then(|| (&self.costs[index], self.marks[index]))
    }

    fn ancestors(&self, space: &impl Space<N>, node: &N) -> Option<Vec<Link>> {
        let parent_of =
            |&link: &Link| Some(self.parents[link as usize]).filter(|&p| p != NO_PARENT);
        let parent = parent_of(&(self.index_of(space, node)? as Link));
        // Only a weight type that breaks its contract can make the chain loop.
        let chain: Vec<_> = successors(parent, parent_of).take(self.discovered).collect();
        (chain.len() < self.discovered).then_some(chain)
    }

    #[inline]
    fn links_to(&self, space: &impl Space<N>, link: Link, node: &N) -> bool {
        space.index_of(node) == Some(link as usize)
    }

    #[inline(always)]
    fn discovered(&self) -> usize {
        self.discovered
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A stray mark, which is not in the log, shows which kind of reset ran.
    #[test]
    fn only_a_long_query_has_every_mark_cleared() {
        let count = 4 * NODES_PER_LOG_ENTRY;
        for (discovered, stray_mark) in [(1, OPEN), (3, OPEN), (4, UNSEEN), (9, UNSEEN)] {
            let mut dense = Dense::<u32>::default();
            dense.reset(count, Keep::Costs);
            for node in 1..=discovered {
                dense.offer(&(0..count), &node, &0, NO_PARENT, |_, _| false);
            }
            dense.marks[0] = OPEN;
            dense.reset(count, Keep::Costs);
            assert_eq!(dense.marks[0], stray_mark, "after {discovered} nodes");
            assert!(dense.marks[1..].iter().all(|&mark| mark == UNSEEN));
        }
    }
}
