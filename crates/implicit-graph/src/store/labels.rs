//! What both kinds of store offer an engine.

use crate::model::{Space, Task, Unnumbered};
use crate::run::{Failure, Halt};

/// How a store refers to a node when it is the parent of another.
pub(crate) type Link = u32;
/// The parent of a start.
pub(crate) const NO_PARENT: Link = Link::MAX;

/// What a query reads from the store once it has ended.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keep {
    pub(crate) costs: bool,
    pub(crate) parents: bool,
}

impl Keep {
    pub(crate) fn for_task(task: Task) -> Self {
        Self { costs: task == Task::Distances, parents: task != Task::Cost }
    }
}

/// What the store knows of a node that has been discovered.
pub(crate) struct Label<'a, W> {
    /// It is stale if the engine kept no costs.
    pub(crate) cost: &'a W,
    pub(crate) is_settled: bool,
    pub(crate) link: Link,
}

/// What came of offering a node a cost.
pub(crate) struct Offer<H> {
    /// The node, if it took the cost and is now open.
    pub(crate) taken: Option<H>,
    pub(crate) was_settled: bool,
}

/// The operations of a hot loop, which is compiled once for each kind of store.
pub(crate) trait Labels<N: Clone, W> {
    /// What a queue holds for a node.
    type Handle;

    /// Where to look for `node`: its `number` or its hash. This reads no record.
    fn key(&self, number: Option<usize>, node: &N) -> usize;

    /// Gives `node` this cost and parent if it has no cost, or if `takes(its cost, is_settled)`.
    /// Gives the node back if it cannot be stored; [`refusal`](Self::refusal) says why.
    fn offer(
        &mut self,
        space: &impl Space<N>,
        key_and_node: (usize, N),
        cost: &W,
        parent: Link,
        takes: impl FnOnce(&W, bool) -> bool,
    ) -> Result<Offer<Self::Handle>, N>;

    /// The error for `node`, if it is outside the space or the store can take no more.
    fn refusal(&self, space: &impl Space<N>, node: &N) -> Option<Failure<N, W>>;

    /// One copy of [`offer`](Self::offer) for all that is not a hot loop. It does not test the space.
    #[inline(never)]
    fn offer_seldom(
        &mut self,
        key_and_node: (usize, N),
        cost: &W,
        parent: Link,
        takes: &dyn Fn(&W, bool) -> bool,
    ) -> Result<Offer<Self::Handle>, N> {
        self.offer(&Unnumbered, key_and_node, cost, parent, takes)
    }

    /// An offer with every check.
    fn put(
        &mut self,
        space: &impl Space<N>,
        node: &N,
        cost: &W,
        parent: Link,
        takes: &dyn Fn(&W, bool) -> bool,
    ) -> Result<Offer<Self::Handle>, Failure<N, W>> {
        let key = self.key(space.index_of(node), node);
        match is_inside(space, node)
            .then(|| self.offer_seldom((key, node.clone()), cost, parent, takes))
        {
            Some(Ok(offer)) => Ok(offer),
            _ => Err(self.refusal(space, node).unwrap_or(Halt::OutOfMemory.into())),
        }
    }

    /// Settles a node if it is open, and returns its cost and its link.
    fn settle(&mut self, space: &impl Space<N>, handle: &Self::Handle) -> Option<(W, Link)>;

    /// As [`settle`](Self::settle), for a node that comes from elsewhere than a queue.
    fn settle_node(&mut self, space: &impl Space<N>, node: &N) -> Option<(W, Link)>;

    fn handle(&self, node: &N, link: Link) -> Self::Handle;

    fn node<'a>(&'a self, handle: &'a Self::Handle) -> &'a N;

    fn label(&self, space: &impl Space<N>, node: &N) -> Option<Label<'_, W>>;

    /// How many nodes have been given a cost.
    fn discovered(&self) -> usize;

    /// The memory that the labels take.
    fn bytes(&self) -> usize;
}

/// Whether the space holds `node`, for engines that do not use its numbers.
#[inline]
pub(crate) fn is_inside<N>(space: &impl Space<N>, node: &N) -> bool {
    space.index_of(node).is_some_and(|index| space.node_count().is_none_or(|count| index < count))
}
