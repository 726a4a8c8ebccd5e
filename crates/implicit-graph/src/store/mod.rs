//! What a search knows about each node: its label, which is a cost, a mark and a parent.

pub(crate) mod costs;
pub(crate) mod dense;
pub(crate) mod interned;

use core::hash::Hash;

use crate::model::error::SearchError;
use crate::model::graph::Internal;
use crate::model::space::Space;
use crate::model::weight::Weight;
use dense::Dense;
use interned::Interned;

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
pub(crate) trait Labels<N, W> {
    /// What a queue holds for a node.
    type Handle;

    /// Whether a look-up hashes, and so is slow enough to be worth making in batches.
    const IS_HASHED: bool;

    /// Where to look for `node`: its number or its hash. This reads no record.
    fn key(&self, space: &impl Space<N>, node: &N) -> usize;

    /// Gives `node` this cost and parent if it has no cost, or if `better(cost, its cost)`.
    /// Gives the node back if it cannot be stored; [`refusal`](Self::refusal) says why.
    fn offer(
        &mut self,
        space: &impl Space<N>,
        key_and_node: (usize, N),
        cost: &W,
        parent: Link,
        better: impl Fn(&W, &W) -> bool,
    ) -> Result<Offer<Self::Handle>, N>;

    /// As [`offer`](Self::offer), for an engine with no queue. Changes nothing and returns false if
    /// the node is settled or cannot be stored. A dense store logs the node only as it is
    /// [settled](Self::settle_node).
    fn offer_ahead<const COST_ONLY: bool>(
        &mut self,
        space: &impl Space<N>,
        node: N,
        cost: &W,
        parent: Link,
        better: impl Fn(&W, &W) -> bool,
    ) -> bool;

    /// The error for `node`, if it is outside the space or the store can take no more.
    fn refusal(&self, space: &impl Space<N>, node: &N) -> Option<SearchError<N, W>>;

    /// Settles a node if it is open, and returns its cost and its link.
    fn settle(&mut self, space: &impl Space<N>, handle: &Self::Handle) -> Option<(W, Link)>;

    /// As [`settle`](Self::settle), for a node that comes from elsewhere than a queue.
    fn settle_node(&mut self, space: &impl Space<N>, node: &N) -> Option<(W, Link)>;

    fn handle(&self, node: &N, link: Link) -> Self::Handle;

    fn node<'a>(&'a self, handle: &'a Self::Handle) -> &'a N;

    fn label(&self, space: &impl Space<N>, node: &N) -> Option<Label<'_, W>>;

    /// The cost of a node that has been queued.
    fn cost(&self, space: &impl Space<N>, handle: &Self::Handle) -> W;

    /// How many nodes have been given a cost.
    fn discovered(&self) -> usize;
}

/// The store that suits the current query's space.
pub(crate) enum Store<N, W> {
    Dense(Dense<W>),
    Interned(Interned<N, W>),
}

impl<N, W> Default for Store<N, W> {
    fn default() -> Self {
        Self::Dense(Dense::default())
    }
}

impl<N: Clone + Eq + Hash, W: Weight> Store<N, W> {
    /// Forgets the last query. Uses arrays if the space has numbers and they fit in `budget` bytes.
    pub(crate) fn reset(&mut self, space: &impl Space<N>, keep: Keep, budget: usize) {
        let node_count = space.node_count().filter(|&count| Dense::<W>::fits(count, keep, budget));
        match (&mut *self, node_count) {
            (_, Some(count)) => if_dense(space, || _ = self.reset_dense(count, keep)),
            (Self::Interned(interned), None) => interned.reset(),
            (Self::Dense(_), None) => *self = Self::Interned(Interned::default()),
        }
    }

    pub(crate) fn reset_dense(&mut self, node_count: usize, keep: Keep) -> &mut Dense<W> {
        match self {
            Self::Dense(dense) => {
                dense.reset(node_count, keep);
                dense
            }
            Self::Interned(_) => {
                *self = Self::default();
                self.reset_dense(node_count, keep)
            }
        }
    }

    pub(crate) fn is_dense(&self) -> bool {
        matches!(self, Self::Dense(_))
    }

    /// Gives `node` a cost unless it has one, and returns its link if it was new.
    pub(crate) fn discover(
        &mut self,
        space: &impl Space<N>,
        node: &N,
        cost: &W,
    ) -> Result<Option<Link>, SearchError<N, W>> {
        match self {
            Self::Dense(dense) => if_dense(space, || {
                let taken = put(dense, space, node, (cost, NO_PARENT), false)?;
                Ok(taken.map(|node| dense.key(space, &node) as Link))
            }),
            Self::Interned(interned) => put(interned, space, node, (cost, NO_PARENT), false),
        }
    }

    /// Gives `node` its final cost and parent, whatever it had, and returns its link.
    pub(crate) fn settle(
        &mut self,
        space: &impl Space<N>,
        node: &N,
        cost: &W,
        parent: Link,
    ) -> Result<Link, SearchError<N, W>> {
        let settled = match self {
            Self::Dense(dense) => {
                if_dense(space, || put(dense, space, node, (cost, parent), true))?
                    .and_then(|node| dense.settle(space, &node))
            }
            Self::Interned(interned) => put(interned, space, node, (cost, parent), true)?
                .and_then(|link| interned.settle(space, &link)),
        };
        Ok(settled.map_or(NO_PARENT, |(_, link)| link))
    }

    pub(crate) fn label(&self, space: &impl Space<N>, node: &N) -> Option<Label<'_, W>> {
        match self {
            Self::Dense(dense) => dense.label(space, node),
            Self::Interned(interned) => interned.label(space, node),
        }
    }

    pub(crate) fn settled_cost(&self, space: &impl Space<N>, node: &N) -> Option<&W> {
        self.label(space, node).filter(|label| label.is_settled).map(|label| label.cost)
    }

    /// Needs [`Keep::parents`].
    pub(crate) fn parent(&self, link: Link) -> Option<Link> {
        let parent = match self {
            Self::Dense(dense) => dense.parent(link),
            Self::Interned(interned) => interned.parent(link),
        };
        (parent != NO_PARENT).then_some(parent)
    }

    pub(crate) fn links_to(&self, space: &impl Space<N>, link: Link, node: &N) -> bool {
        match self {
            Self::Dense(_) => space.index_of(node) == Some(link as usize),
            Self::Interned(interned) => interned.node(&link) == node,
        }
    }

    pub(crate) fn discovered(&self) -> usize {
        match self {
            Self::Dense(dense) => dense.discovered(),
            Self::Interned(interned) => interned.discovered(),
        }
    }
}

/// Does `work` on a dense store. For a kind of space that never has one, `work` is not compiled.
#[inline(always)]
pub(crate) fn if_dense<N, R>(space: &impl Space<N>, work: impl FnOnce() -> R) -> R {
    space.if_it_can_number(Internal, work).expect("only a space with numbers gets a dense store")
}

/// An offer outside any hot loop. Only if it `replaces` does a node give up a label that it has.
#[inline(never)]
fn put<N: Clone, W, L: Labels<N, W>>(
    labels: &mut L,
    space: &impl Space<N>,
    node: &N,
    (cost, parent): (&W, Link),
    replaces: bool,
) -> Result<Option<L::Handle>, SearchError<N, W>> {
    match labels
        .offer(space, (labels.key(space, node), node.clone()), cost, parent, |_, _| replaces)
    {
        Ok(offer) => Ok(offer.taken),
        Err(_) => Err(labels.refusal(space, node).unwrap_or(SearchError::OutOfMemory)),
    }
}

/// Whether the space holds `node`, for engines that do not use its numbers.
#[inline]
pub(crate) fn is_inside<N>(space: &impl Space<N>, node: &N) -> bool {
    space.index_of(node).is_some_and(|index| space.node_count().is_none_or(|count| index < count))
}
