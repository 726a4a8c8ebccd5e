//! Labels in arrays, at each node's number.

use alloc::vec;
use alloc::vec::Vec;

use super::costs::Costs;
use super::{Keep, Label, Labels, Link, Offer};
use crate::model::error::SearchError;
use crate::model::space::Space;
use crate::model::weight::Weight;

/// The mark of a node with no cost yet. It is zero so that fresh memory needs no writing.
pub(crate) const UNSEEN: u8 = 0;
/// The lowest mark of a node that waits in a queue. An engine may use all up to [`SETTLED`] to say
/// how soon the node is due, and then needs no cost for it.
pub(crate) const OPEN: u8 = 1;
/// The mark of a node that has been taken up for expansion.
pub(crate) const SETTLED: u8 = u8::MAX;

/// The log of touched nodes has one entry for this many nodes. A query that fills it has done
/// about as much work as clearing every mark takes.
const NODES_PER_LOG_ENTRY: usize = 512;

/// The arrays only grow, and nothing but the marks is cleared between queries.
pub(crate) struct Dense<W> {
    marks: Vec<u8>,
    /// An engine that works by marks alone leaves these untouched, so they take no real memory.
    costs: Costs<W>,
    /// Empty until a query keeps parents.
    parents: Vec<Link>,
    /// The numbers of the first nodes discovered, so that a short query is quick to undo.
    touched: Vec<Link>,
    logged: usize,
    /// Whether an engine has [queued](Self::queue) nodes that it has yet to log. If it never does,
    /// as after an error, every mark is cleared.
    pub(crate) owes_log: bool,
    keep: Keep,
    node_count: usize,
    discovered: usize,
}

impl<W> Default for Dense<W> {
    fn default() -> Self {
        Self {
            marks: Vec::new(),
            costs: Costs::default(),
            parents: Vec::new(),
            touched: Vec::new(),
            logged: 0,
            owes_log: false,
            keep: Keep::default(),
            node_count: 0,
            discovered: 0,
        }
    }
}

impl<W: Weight> Dense<W> {
    pub(crate) fn fits(node_count: usize, keep: Keep, budget: usize) -> bool {
        let parent = if keep.parents { size_of::<Link>() } else { 0 };
        let bytes = node_count.checked_mul(size_of::<u8>() + size_of::<W>() + parent);
        node_count <= Costs::<W>::MAX_LEN && bytes.is_some_and(|bytes| bytes <= budget)
    }

    pub(super) fn reset(&mut self, node_count: usize, keep: Keep) {
        if node_count > self.marks.len() {
            // Dropped first, so that the old arrays and the new never exist at once.
            *self = Self::default();
            self.costs = Costs::new(node_count);
            self.touched = vec![0; node_count / NODES_PER_LOG_ENTRY];
            self.marks = vec![UNSEEN; node_count];
        } else if self.is_short() && !self.owes_log {
            for &index in &self.touched[..self.logged] {
                self.marks[index as usize] = UNSEEN;
            }
        } else {
            self.marks[..self.node_count].fill(UNSEEN);
        }
        if keep.parents && node_count > self.parents.len() {
            self.parents = vec![0; self.marks.len()];
        }
        (self.keep, self.node_count, self.discovered) = (keep, node_count, 0);
        (self.logged, self.owes_log) = (0, false);
    }

    /// Whether so few nodes have been discovered that undoing them beats clearing every mark.
    #[inline(always)]
    pub(crate) fn is_short(&self) -> bool {
        self.logged < self.touched.len()
    }

    #[inline(always)]
    fn log(&mut self, index: usize) {
        if let Some(entry) = self.touched.get_mut(self.logged) {
            *entry = index as Link;
            self.logged += 1;
        }
    }

    /// Logs nodes that have been [queued](Self::queue), while the query is short.
    #[inline(always)]
    pub(crate) fn log_all<N>(&mut self, space: &impl Space<N>, nodes: &[N]) {
        for node in nodes {
            if !self.is_short() {
                break;
            }
            self.log(space.index_of(node).unwrap_or(0));
        }
    }

    /// How many nodes have been discovered.
    #[inline(always)]
    pub(crate) fn discovered(&self) -> usize {
        self.discovered
    }

    /// The number and the mark of `node`, or `None` if it is outside the space.
    #[inline(always)]
    pub(crate) fn find<N>(&self, space: &impl Space<N>, node: &N) -> Option<(usize, u8)> {
        let index = space.index_of(node)?;
        Some((index, self.mark(index)?))
    }

    #[inline(always)]
    fn mark(&self, index: usize) -> Option<u8> {
        // The arrays are never shorter, but unlike a panic, a minimum is lifted out of the loop.
        let len = self.node_count.min(self.marks.len()).min(self.costs.bound());
        self.marks[..len].get(index).copied()
    }

    #[inline(always)]
    pub(crate) fn set_mark(&mut self, index: usize, mark: u8) {
        self.marks[index] = mark;
    }

    /// Gives a node this mark and parent. The caller must [log](Self::log_all) it sooner or later.
    /// `COST_ONLY` promises that the query keeps nothing, which saves a hot loop from asking.
    #[inline(always)]
    pub(crate) fn queue<const COST_ONLY: bool>(&mut self, index: usize, mark: u8, parent: Link) {
        let is_new = core::mem::replace(&mut self.marks[index], mark) == UNSEEN;
        self.discovered += usize::from(is_new);
        if !COST_ONLY && let Some(entry) = self.parents.get_mut(index) {
            *entry = parent;
        }
    }

    /// Queues a node and logs it.
    #[inline(always)]
    fn open(&mut self, index: usize, mark: u8, parent: Link) {
        self.log(index);
        self.queue::<false>(index, mark, parent);
    }

    /// Settles a queued node at `cost` and returns its link, unless it is settled already.
    #[inline(always)]
    pub(crate) fn settle_at<const COST_ONLY: bool, N>(
        &mut self,
        space: &impl Space<N>,
        node: &N,
        cost: &W,
    ) -> Option<Link> {
        let index = self.find_open(space, node)?;
        self.marks[index] = SETTLED;
        if !COST_ONLY && self.keep.costs {
            self.costs.get_mut(index).clone_from(cost);
        }
        Some(index as Link)
    }

    /// Writes down a new node that an engine has settled by other means.
    #[inline(always)]
    pub(crate) fn record(&mut self, index: usize, cost: &W, parent: Link) {
        (self.marks[index], self.parents[index]) = (SETTLED, parent);
        self.costs.get_mut(index).clone_from(cost);
        self.log(index);
        self.discovered += 1;
    }

    /// Whether any of some queue entries is still to be settled.
    #[inline(always)]
    pub(crate) fn any_open<N>(&self, space: &impl Space<N>, nodes: &[N]) -> bool {
        let marks = &self.marks[..];
        nodes.iter().any(|node| {
            let mark = space.index_of(node).and_then(|index| marks.get(index));
            mark.is_some_and(|&mark| mark != SETTLED)
        })
    }

    /// The number of a node that has been queued, unless it has been settled since.
    #[inline(always)]
    pub(crate) fn find_open<N>(&self, space: &impl Space<N>, node: &N) -> Option<usize> {
        self.find(space, node).filter(|&(_, mark)| mark != SETTLED).map(|(index, _)| index)
    }

    /// Writes out the cost of a node that was queued by its mark alone.
    pub(crate) fn set_cost(&mut self, index: usize, cost: &W) {
        self.costs.get_mut(index).clone_from(cost);
    }

    /// Gives `cost` to the nodes that were settled by their marks alone, unless theirs were kept.
    /// An [offer](Labels::offer) would otherwise be compared with whatever their entries last held.
    pub(crate) fn cap_settled_costs(&mut self, cost: &W) {
        if self.keep.costs {
            return;
        }
        let is_short = self.is_short();
        let mut cap = |index: usize| {
            if self.marks[index] == SETTLED {
                self.costs.get_mut(index).clone_from(cost);
            }
        };
        if is_short {
            self.touched[..self.logged].iter().for_each(|&index| cap(index as usize));
            return;
        }
        for (nth, marks) in self.marks[..self.node_count].chunks(NODES_PER_LOG_ENTRY).enumerate() {
            if marks.contains(&SETTLED) {
                (nth * NODES_PER_LOG_ENTRY..).take(marks.len()).for_each(&mut cap);
            }
        }
    }

    pub(super) fn parent(&self, link: Link) -> Link {
        self.parents[link as usize]
    }
}

/// A space cannot turn a number back into a node, so queues hold the nodes themselves.
impl<N: Clone, W: Weight> Labels<N, W> for Dense<W> {
    type Handle = N;
    const IS_HASHED: bool = false;

    #[inline(always)]
    fn key(&self, space: &impl Space<N>, node: &N) -> usize {
        space.index_of(node).unwrap_or(usize::MAX)
    }

    #[inline(always)]
    fn offer(
        &mut self,
        _: &impl Space<N>,
        (index, node): (usize, N),
        cost: &W,
        parent: Link,
        better: impl Fn(&W, &W) -> bool,
    ) -> Result<Offer<N>, N> {
        let Some(mark) = self.mark(index) else { return Err(node) };
        let known = self.costs.get_mut(index);
        let is_taken = mark == UNSEEN || better(cost, known);
        if is_taken {
            known.clone_from(cost);
            self.open(index, OPEN, parent);
        }
        Ok(Offer { taken: is_taken.then_some(node), was_settled: mark == SETTLED })
    }

    #[inline(always)]
    fn offer_ahead<const COST_ONLY: bool>(
        &mut self,
        space: &impl Space<N>,
        node: N,
        cost: &W,
        parent: Link,
        better: impl Fn(&W, &W) -> bool,
    ) -> bool {
        let Some((index, mark @ (UNSEEN | OPEN))) = self.find(space, &node) else { return false };
        let known = self.costs.get_mut(index);
        if mark == UNSEEN || better(cost, known) {
            known.clone_from(cost);
            self.queue::<COST_ONLY>(index, OPEN, parent);
        }
        true
    }

    #[inline(always)]
    fn refusal(&self, space: &impl Space<N>, node: &N) -> Option<SearchError<N, W>> {
        self.find(space, node).is_none().then(|| SearchError::OutsideSpace { node: node.clone() })
    }

    #[inline(always)]
    fn settle(&mut self, space: &impl Space<N>, node: &N) -> Option<(W, Link)> {
        let (index, _) = self.find(space, node).filter(|&(_, mark)| mark == OPEN)?;
        self.marks[index] = SETTLED;
        Some((self.costs.get(index).clone(), index as Link))
    }

    #[inline(always)]
    fn settle_node(&mut self, space: &impl Space<N>, node: &N) -> Option<(W, Link)> {
        self.settle(space, node).inspect(|&(_, link)| self.log(link as usize))
    }

    fn handle(&self, node: &N, _: Link) -> N {
        node.clone()
    }

    #[inline(always)]
    fn node<'a>(&'a self, node: &'a N) -> &'a N {
        node
    }

    #[inline(always)]
    fn label(&self, space: &impl Space<N>, node: &N) -> Option<Label<'_, W>> {
        let (index, mark) = self.find(space, node).filter(|&(_, mark)| mark != UNSEEN)?;
        Some(Label {
            cost: self.costs.get(index),
            is_settled: mark == SETTLED,
            link: index as Link,
        })
    }

    fn cost(&self, space: &impl Space<N>, node: &N) -> W {
        self.label(space, node).map_or_else(W::zero, |label| label.cost.clone())
    }

    #[inline(always)]
    fn discovered(&self) -> usize {
        self.discovered
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::NO_PARENT;

    /// A stray mark, which is not in the log, shows which kind of reset ran.
    #[test]
    fn only_a_long_query_has_every_mark_cleared() {
        let count = 4 * NODES_PER_LOG_ENTRY;
        for (discovered, stray_mark) in [(1, OPEN), (3, OPEN), (4, UNSEEN), (9, UNSEEN)] {
            let mut dense = Dense::<u32>::default();
            dense.reset(count, Keep::default());
            (1..=discovered).for_each(|index| dense.open(index, OPEN, NO_PARENT));
            dense.marks[0] = OPEN;
            dense.reset(count, Keep::default());
            assert_eq!(dense.marks[0], stray_mark, "after {discovered} nodes");
            assert!(dense.marks[1..].iter().all(|&mark| mark == UNSEEN));
        }
    }
}
