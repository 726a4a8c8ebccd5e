//! What a search knows about each node: its label, which is a cost, a mark and a parent.

mod costs;
mod dense;
mod ids;
mod interned;
mod labels;
mod marks;
mod shards;

use costs::Costs;
pub(crate) use dense::*;
pub(crate) use ids::*;
pub(crate) use interned::*;
pub(crate) use labels::*;
pub(crate) use marks::*;
pub(crate) use shards::*;

use alloc::vec::Vec;
use core::hash::Hash;

use crate::model::{Space, Start, Weight, only_if};
use crate::run::{Budget, Failure, OutOfMemory};

/// The store that suits the current query's space.
#[derive_where(Default)]
pub(crate) enum Store<N, W> {
    #[derive_where(default)]
    Dense(Dense<W>),
    Interned(Interned<N, W>),
}

impl<N: Clone + Eq + Hash, W: Weight> Store<N, W> {
    /// Forgets the last query. Uses arrays if the space has numbers and they fit the budget.
    pub(crate) fn reset(
        &mut self,
        space: &impl Space<N>,
        keep: Keep,
        budget: Budget,
    ) -> Result<(), OutOfMemory> {
        let node_count =
            space.node_count().filter(|&count| Dense::<W>::fits(count, keep, budget.dense));
        if node_count.is_some() != self.is_dense() {
            *self = if self.is_dense() { Self::Interned(<_>::default()) } else { Self::default() };
        }
        match self {
            Self::Dense(dense) => if_dense(space, || dense.reset(node_count.unwrap_or(0), keep))?,
            Self::Interned(interned) => interned.reset(keep, budget.total),
        }
        Ok(())
    }

    /// Opens the starts in an empty store, and drops those that are repeated.
    pub(crate) fn open_starts(
        &mut self,
        space: &impl Space<N>,
        starts: &mut Vec<Start<N, W>>,
    ) -> Result<(), Failure<N, W>> {
        let mut kept = 0;
        for place in 0..starts.len() {
            let Start { node, cost, .. } = &starts[place];
            if let Some(link) = self.put(space, node, cost, NO_PARENT, false)? {
                starts[place].link = link;
                starts.swap(kept, place);
                kept += 1;
            }
        }
        starts.truncate(kept);
        Ok(())
    }

    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Dense(dense) => Labels::<N, W>::bytes(dense),
            Self::Interned(interned) => interned.bytes(),
        }
    }

    pub(crate) fn is_dense(&self) -> bool {
        matches!(self, Self::Dense(_))
    }

    /// Gives a node a cost, and returns its link if it took that. Only a cost that `is_final`
    /// replaces another, and it settles the node.
    pub(crate) fn put(
        &mut self,
        space: &impl Space<N>,
        node: &N,
        cost: &W,
        parent: Link,
        is_final: bool,
    ) -> Result<Option<Link>, Failure<N, W>> {
        let takes = &|_: &W, _| is_final;
        match self {
            Self::Dense(dense) => if_dense(space, || {
                let taken = dense.put(space, node, cost, parent, takes)?.taken;
                if is_final {
                    dense.settle(space, node);
                }
                Ok(taken.and(space.index_of(node)).map(|number| number as Link))
            }),
            Self::Interned(interned) => {
                let taken = interned.put(space, node, cost, parent, takes)?.taken;
                if let Some(link) = taken.filter(|_| is_final) {
                    interned.settle(space, &link);
                }
                Ok(taken)
            }
        }
    }

    #[inline]
    pub(crate) fn label(&self, space: &impl Space<N>, node: &N) -> Option<Label<'_, W>> {
        self.label_at(space, space.index_of(node), node)
    }

    /// As [`label`](Self::label), for a node whose number is at hand.
    #[inline(always)]
    pub(crate) fn label_at(
        &self,
        space: &impl Space<N>,
        number: Option<usize>,
        node: &N,
    ) -> Option<Label<'_, W>> {
        match self {
            Self::Dense(dense) => if_dense(space, || dense.label_at(number)),
            Self::Interned(interned) => interned.label(space, node),
        }
    }

    pub(crate) fn settled_cost(&self, space: &impl Space<N>, node: &N) -> Option<&W> {
        self.label(space, node).filter(|label| label.is_settled).map(|label| label.cost)
    }

    /// The same for the `nth` node to be settled. In breadth-first order, that needs no look-up.
    pub(crate) fn nth_cost(&self, space: &impl Space<N>, nth: usize, node: &N) -> Option<&W> {
        match self {
            Self::Interned(interned) => interned.cost_if_at(nth, node),
            Self::Dense(_) => None,
        }
        .or_else(|| self.settled_cost(space, node))
    }

    /// Needs [`Keep::parents`].
    #[inline]
    pub(crate) fn parent(&self, link: Link) -> Option<Link> {
        let parent = match self {
            Self::Dense(dense) => dense.parent(link),
            Self::Interned(interned) => interned.parent(link),
        };
        (parent != NO_PARENT).then_some(parent)
    }

    /// Needs [`Keep::parents`], and a node that is settled.
    #[inline]
    pub(crate) fn set_parent(&mut self, link: Link, parent: Link) {
        match self {
            Self::Dense(dense) => dense.set_parent(link, parent),
            Self::Interned(interned) => interned.set_parent(link, parent),
        }
    }

    pub(crate) fn links_to(&self, link: Link, number: Option<usize>, node: &N) -> bool {
        match self {
            Self::Dense(_) => number == Some(link as usize),
            Self::Interned(interned) => interned.node(&link) == node,
        }
    }

    pub(crate) fn discovered(&self) -> usize {
        match self {
            Self::Dense(dense) => Labels::<N, W>::discovered(dense),
            Self::Interned(interned) => interned.discovered() + interned.unrecorded,
        }
    }
}

/// Does `work` on a dense store. For a kind of space that never has one, `work` is not compiled.
#[inline(always)]
pub(crate) fn if_dense<N, S: Space<N>, R>(_: &S, work: impl FnOnce() -> R) -> R {
    only_if!(S::HAS_NUMBERS, work()).expect("this space has no numbers")
}
