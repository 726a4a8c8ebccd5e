//! Labels in arrays, at each node's number.

use alloc::vec::Vec;
use core::mem;

use super::costs::Costs;
use super::labels::{Keep, Label, Labels, Link, Offer};
use crate::model::allocation::{OutOfMemory, try_zeros};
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

/// The log has one entry for this many nodes. A query that fills it has done about as much work as
/// clearing every mark takes.
const NODES_PER_LOG_ENTRY: usize = 512;

/// The arrays only grow, and nothing but the marks is cleared between queries.
///
/// Only [`mark`](Self::mark) gives an unseen node a mark, and it logs the node as it does so. So
/// however a short query ends, even by a panic, the next undoes only what that one touched.
pub(crate) struct Dense<W> {
    marks: Vec<u8>,
    /// An engine that works by marks alone leaves these untouched, so they take no real memory.
    costs: Costs<W>,
    keeps_costs: bool,
    /// Empty unless the query keeps parents. The array waits in `idle_parents` meanwhile.
    parents: Vec<Link>,
    idle_parents: Vec<Link>,
    /// The numbers of the first nodes discovered.
    log: Vec<Link>,
    node_count: usize,
    discovered: usize,
    could_not_grow: bool,
}

impl<W> Default for Dense<W> {
    fn default() -> Self {
        Self {
            marks: Vec::new(),
            costs: Costs::default(),
            keeps_costs: false,
            parents: Vec::new(),
            idle_parents: Vec::new(),
            log: Vec::new(),
            node_count: 0,
            discovered: 0,
            could_not_grow: false,
        }
    }
}

impl<W: Weight> Dense<W> {
    pub(crate) fn fits(node_count: usize, keep: Keep, budget: usize) -> bool {
        let parent = if keep.parents { size_of::<Link>() } else { 0 };
        let bytes = node_count.checked_mul(size_of::<u8>() + size_of::<W>() + parent);
        node_count <= Costs::<W>::MAX_LEN && bytes.is_some_and(|bytes| bytes <= budget)
    }

    pub(super) fn reset(&mut self, node_count: usize, keep: Keep) -> Result<(), OutOfMemory> {
        if node_count > self.marks.len() {
            // Dropped first, so that the old arrays and the new never exist at once.
            *self = Self::default();
            self.costs = Costs::new(node_count)?;
            self.log = try_zeros(node_count / NODES_PER_LOG_ENTRY)?;
            self.marks = try_zeros(node_count)?;
        } else {
            clear(&mut self.marks[..self.node_count], self.log.get(..self.discovered));
        }
        (self.keeps_costs, self.node_count) = (keep.costs, node_count);
        (self.discovered, self.could_not_grow) = (0, false);
        if keep.parents == self.parents.is_empty() {
            mem::swap(&mut self.parents, &mut self.idle_parents);
        }
        if keep.parents && self.parents.is_empty() {
            self.parents = try_zeros(self.marks.len())?;
        }
        Ok(())
    }

    /// How many nodes have been discovered.
    #[inline(always)]
    pub(crate) fn discovered(&self) -> usize {
        self.discovered
    }

    /// A node's number and its mark, or `None` if it is outside the space.
    #[inline(always)]
    pub(crate) fn find(&self, number: Option<usize>) -> Option<(usize, u8)> {
        // The arrays are never shorter, but unlike a panic, a minimum is lifted out of the loop.
        let len = self.node_count.min(self.marks.len()).min(self.costs.bound());
        Some((number?, *self.marks[..len].get(number?)?))
    }

    /// Gives a node a parent, and a mark other than [`UNSEEN`].
    #[inline(always)]
    pub(crate) fn mark(&mut self, index: usize, mark: u8, parent: Link) {
        // If the node is not new, this entry stays past the end of the log.
        if let Some(entry) = self.log.get_mut(self.discovered) {
            *entry = index as Link;
        }
        self.discovered += usize::from(mem::replace(&mut self.marks[index], mark) == UNSEEN);
        if let Some(entry) = self.parents.get_mut(index) {
            *entry = parent;
        }
    }

    /// The number of a node that waits in a queue.
    #[inline(always)]
    fn find_open(&self, number: Option<usize>) -> Option<usize> {
        self.find(number).filter(|&(_, mark)| mark != UNSEEN && mark != SETTLED).map(|open| open.0)
    }

    /// Changes the mark of a node that waits in a queue, and writes out its cost if that is given.
    #[inline(always)]
    pub(crate) fn remark(&mut self, number: Option<usize>, mark: u8, cost: Option<&W>) {
        let Some(index) = self.find_open(number) else { return };
        self.marks[index] = mark;
        if let Some(cost) = cost {
            self.set_cost(index, cost);
        }
    }

    /// Settles a node at `cost` and returns its link, unless it is no longer waiting.
    #[inline(always)]
    pub(crate) fn settle_at(&mut self, number: Option<usize>, cost: &W) -> Option<Link> {
        let index = self.find_open(number)?;
        self.marks[index] = SETTLED;
        if self.keeps_costs {
            self.set_cost(index, cost);
        }
        Some(index as Link)
    }

    /// Writes down a new node that an engine has settled by other means.
    #[inline(always)]
    pub(crate) fn record(&mut self, index: usize, cost: &W, parent: Link) {
        self.mark(index, SETTLED, parent);
        self.set_cost(index, cost);
    }

    #[inline(always)]
    fn set_cost(&mut self, index: usize, cost: &W) {
        match self.costs.get_mut(index) {
            Some(entry) => entry.clone_from(cost),
            None => self.could_not_grow = true,
        }
    }

    /// Fails if a cost could not be written down, which never happens to an integer or a float.
    pub(crate) fn check_memory(&self) -> Result<(), OutOfMemory> {
        if self.could_not_grow { Err(OutOfMemory) } else { Ok(()) }
    }

    pub(super) fn parent(&self, link: Link) -> Link {
        self.parents[link as usize]
    }
}

/// `touched` lists every mark that is set, if so few are.
fn clear(marks: &mut [u8], touched: Option<&[Link]>) {
    match touched {
        Some(touched) => touched.iter().for_each(|&index| marks[index as usize] = UNSEEN),
        None => marks.fill(UNSEEN),
    }
}

/// A space cannot turn a number back into a node, so queues hold the nodes themselves.
impl<N: Clone, W: Weight> Labels<N, W> for Dense<W> {
    type Handle = N;

    #[inline(always)]
    fn key(&self, number: Option<usize>, _: &N) -> usize {
        number.unwrap_or(usize::MAX)
    }

    #[inline(always)]
    fn offer(
        &mut self,
        _: &impl Space<N>,
        (index, node): (usize, N),
        cost: &W,
        parent: Link,
        takes: impl FnOnce(&W, bool) -> bool,
    ) -> Result<Offer<N>, N> {
        let Some((_, mark)) = self.find(Some(index)) else { return Err(node) };
        let Some(known) = self.costs.get_mut(index) else {
            self.could_not_grow = true;
            return Err(node);
        };
        let is_taken = mark == UNSEEN || takes(known, mark == SETTLED);
        if is_taken {
            known.clone_from(cost);
            self.mark(index, OPEN, parent);
        }
        Ok(Offer { taken: is_taken.then_some(node), was_settled: mark == SETTLED })
    }

    #[inline(always)]
    fn refusal(&self, space: &impl Space<N>, node: &N) -> Option<SearchError<N, W>> {
        match self.find(space.index_of(node)) {
            Some(_) => self.could_not_grow.then(|| SearchError::OutOfMemory),
            None => Some(SearchError::OutsideSpace { node: node.clone() }),
        }
    }

    #[inline(always)]
    fn settle(&mut self, space: &impl Space<N>, node: &N) -> Option<(W, Link)> {
        let (index, _) = self.find(space.index_of(node)).filter(|&(_, mark)| mark == OPEN)?;
        self.marks[index] = SETTLED;
        Some((self.costs.get(index).clone(), index as Link))
    }

    #[inline(always)]
    fn settle_node(&mut self, space: &impl Space<N>, node: &N) -> Option<(W, Link)> {
        self.settle(space, node)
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
        let (index, mark) = self.find(space.index_of(node)).filter(|&(_, mark)| mark != UNSEEN)?;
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
impl<W> Dense<W> {
    /// Sets a mark that is not in the log, so that only a reset of the whole space clears it.
    pub(crate) fn stray_mark(&mut self) -> &mut u8 {
        &mut self.marks[self.node_count - 1]
    }
}
