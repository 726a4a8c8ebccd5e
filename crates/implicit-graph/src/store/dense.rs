//! Labels in arrays, at each node's number.

use super::{Costs, Keep, Label, Labels, Link, MarkArrays, Marks, OPEN, Offer, SETTLED, UNSEEN};
use crate::model::{SearchError, Space, Weight};
use crate::run::{Failure, OutOfMemory};

/// Nothing but the marks is cleared between queries.
#[derive_where(Default)]
pub(crate) struct Dense<W> {
    marks: MarkArrays,
    /// An engine that works by marks alone leaves these untouched, so they take no real memory.
    costs: Costs<W>,
    keeps_costs: bool,
    could_not_grow: bool,
    /// What the current query may come to use of the arrays.
    bytes: usize,
}

impl<W: Weight> Dense<W> {
    fn bytes_for(node_count: usize, keep: Keep) -> usize {
        let parent = if keep.parents { size_of::<Link>() } else { 0 };
        node_count.saturating_mul(size_of::<u8>() + size_of::<W>() + parent)
    }

    pub(crate) fn fits(node_count: usize, keep: Keep, budget: usize) -> bool {
        node_count <= Costs::<W>::MAX_LEN && Self::bytes_for(node_count, keep) <= budget
    }

    pub(super) fn reset(&mut self, node_count: usize, keep: Keep) -> Result<(), OutOfMemory> {
        if node_count > self.marks.capacity() {
            // Dropped first, so that the old arrays and the new never exist at once.
            *self = Self::default();
            self.costs = Costs::new(node_count)?;
        }
        (self.keeps_costs, self.could_not_grow) = (keep.costs, false);
        self.bytes = Self::bytes_for(node_count, keep);
        self.marks.reset(node_count, keep.parents)
    }

    /// For an engine that works by marks: those, and the costs that it is to fill in as it settles
    /// nodes, which are none unless the query keeps them. The weight must be of a primitive type.
    #[inline(always)]
    pub(crate) fn by_marks(&mut self) -> (Marks<'_>, &mut [W]) {
        let costs = if self.keeps_costs { self.costs.as_slice() } else { &mut [] };
        (self.marks.open(usize::MAX), costs)
    }

    /// As [`by_marks`](Self::by_marks), with every cost.
    pub(crate) fn with_all_costs(&mut self) -> (Marks<'_>, &mut [W]) {
        (self.marks.open(usize::MAX), self.costs.as_slice())
    }

    #[inline(always)]
    fn find(&self, number: Option<usize>) -> Option<(usize, u8)> {
        Some((number?, self.marks.get(number?, self.costs.bound())?))
    }

    #[inline(always)]
    pub(super) fn label_at(&self, number: Option<usize>) -> Option<Label<'_, W>> {
        let (index, mark) = self.find(number).filter(|&(_, mark)| mark != UNSEEN)?;
        Some(Label {
            cost: self.costs.get(index),
            is_settled: mark == SETTLED,
            link: index as Link,
        })
    }

    #[inline]
    pub(super) fn parent(&self, link: Link) -> Link {
        self.marks.parents[link as usize]
    }

    #[inline]
    pub(super) fn set_parent(&mut self, link: Link, parent: Link) {
        self.marks.parents[link as usize] = parent;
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
            self.marks.open(self.costs.bound()).set(index, OPEN, parent);
        }
        Ok(Offer { taken: is_taken.then_some(node), was_settled: mark == SETTLED })
    }

    #[inline(always)]
    fn refusal(&self, space: &impl Space<N>, node: &N) -> Option<Failure<N, W>> {
        match self.find(space.index_of(node)) {
            Some(_) => self.could_not_grow.then(|| OutOfMemory.into()),
            None => Some(SearchError::OutsideSpace { node: node.clone() }.into()),
        }
    }

    #[inline(always)]
    fn settle(&mut self, space: &impl Space<N>, node: &N) -> Option<(W, Link)> {
        let index =
            self.marks.open(self.costs.bound()).change_open(space.index_of(node), SETTLED)?;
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
        self.label_at(space.index_of(node))
    }

    #[inline(always)]
    fn discovered(&self) -> usize {
        self.marks.discovered()
    }

    #[inline(always)]
    fn bytes(&self) -> usize {
        self.bytes
    }
}
