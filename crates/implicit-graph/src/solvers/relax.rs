//! Relaxing an edge, and the checks that every solver makes on one.

use alloc::vec::Vec;

use crate::error::Answer;
use crate::storage::{Link, NO_PARENT, Offer, Store};
use crate::{ImplicitGraph, SearchError, Space, Weight, WeightFault};

/// Which of two costs a query wants.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Objective {
    Shortest,
    Longest,
}

impl Objective {
    #[inline(always)]
    pub(crate) fn prefers<W: PartialOrd>(self, new: &W, old: &W) -> bool {
        match self {
            Self::Shortest => new < old,
            Self::Longest => new > old,
        }
    }
}

/// Offers `to` the cost of its parent plus `weight`, and returns that sum with the outcome.
///
/// This is the hot path, so it builds no error. It returns `None`, having changed nothing, for an
/// edge that is out of the ordinary; the caller [sets it aside](set_aside) and [`pass_over`] deals
/// with it once the node's other edges are done.
#[inline(always)]
pub(crate) fn relax<N, W: Weight>(
    store: &mut impl Store<N, W>,
    space: &impl Space<N>,
    (cost, parent): (&W, Link),
    (to, weight): (&N, &W),
    objective: Objective,
) -> Option<(W, Offer)> {
    let sum = cost.checked_sum(weight).filter(|_| weight.is_valid())?;
    let offer = store.offer(space, to, &sum, parent, |new, old| objective.prefers(new, old))?;
    Some((sum, offer))
}

#[cold]
#[inline(never)]
pub(crate) fn set_aside<N, W>(aside: &mut Vec<(N, W)>, to: N, weight: W) {
    aside.push((to, weight));
}

/// Deals with an edge that [`relax`] refused: ignores it, notes its overflow, or names its fault.
pub(crate) fn pass_over<N: Clone, W: Weight>(
    (from, cost): (&N, &W),
    (to, weight): (N, W),
    overflowed: &mut Vec<(N, N)>,
) -> Result<(), SearchError<N, W>> {
    if !is_passable(from, &to, &weight)? {
        return Ok(());
    }
    if cost.checked_sum(&weight).is_some() {
        return Err(SearchError::OutsideSpace { node: to });
    }
    note_overflow(overflowed, from.clone(), to)
}

/// Notes an edge that is passed over since its sum overflows, unless it might lead to a cheap cost.
#[cold]
pub(crate) fn note_overflow<N, W: Weight>(
    overflowed: &mut Vec<(N, N)>,
    from: N,
    to: N,
) -> Result<(), SearchError<N, W>> {
    if !W::overflow_is_dearest() {
        return Err(SearchError::Overflow { from, to });
    }
    overflowed.push((from, to));
    Ok(())
}

/// False for a weight that means "no edge", and an error for one that is no cost.
#[inline]
pub(crate) fn is_passable<N: Clone, W: Weight>(
    from: &N,
    to: &N,
    weight: &W,
) -> Result<bool, SearchError<N, W>> {
    if weight.is_valid() {
        return Ok(!weight.is_impassable());
    }
    Err(bad_weight(from, to, weight, WeightFault::Invalid))
}

/// As [`is_passable`], and also an error for a negative weight.
#[inline]
pub(crate) fn is_passable_uphill<N: Clone, W: Weight>(
    from: &N,
    to: &N,
    weight: &W,
) -> Result<bool, SearchError<N, W>> {
    let passable = is_passable(from, to, weight)?;
    if passable && *weight < W::zero() {
        return Err(bad_weight(from, to, weight, WeightFault::Negative));
    }
    Ok(passable)
}

#[cold]
pub(crate) fn bad_weight<N: Clone, W: Clone>(
    from: &N,
    to: &N,
    weight: &W,
    fault: WeightFault,
) -> SearchError<N, W> {
    SearchError::BadWeight { from: from.clone(), to: to.clone(), weight: weight.clone(), fault }
}

/// What it costs to start at `node`, or `None` if that is impassable.
pub(crate) fn checked_start_cost<G: ImplicitGraph>(
    graph: &G,
    node: &G::Node,
) -> Answer<Option<G::Weight>, G> {
    let cost = graph.start_cost(node);
    if !cost.is_valid() {
        let (node, fault) = (node.clone(), WeightFault::Invalid);
        return Err(SearchError::BadStartCost { node, cost, fault });
    }
    Ok(Some(cost).filter(|cost| !cost.is_impassable()))
}

/// An estimate raised to zero, or `None` if it rules the node out.
#[inline(always)]
pub(crate) fn checked_estimate<N: Clone, W: Weight>(
    node: &N,
    estimate: W,
) -> Result<Option<W>, SearchError<N, W>> {
    if !estimate.is_valid() {
        return Err(SearchError::BadEstimate { node: node.clone(), estimate });
    }
    if estimate.is_impassable() {
        return Ok(None);
    }
    Ok(Some(if estimate < W::zero() { W::zero() } else { estimate }))
}

/// Opens a start, and returns its cost unless it is impassable or open already.
pub(crate) fn open_start<G: ImplicitGraph>(
    graph: &G,
    store: &mut impl Store<G::Node, G::Weight>,
    node: &G::Node,
) -> Answer<Option<G::Weight>, G> {
    let Some(cost) = checked_start_cost(graph, node)? else { return Ok(None) };
    match store.offer(&graph.space(), node, &cost, NO_PARENT, |_, _| false) {
        Some(offer) => Ok(offer.taken.then_some(cost)),
        None => Err(SearchError::OutsideSpace { node: node.clone() }),
    }
}

/// Calls `visit` on each edge from `node` until it fails.
#[inline]
pub(crate) fn try_neighbors<G: ImplicitGraph>(
    graph: &G,
    node: &G::Node,
    mut visit: impl FnMut(G::Node, G::Weight) -> Answer<(), G>,
) -> Answer<(), G> {
    let mut result = Ok(());
    graph.neighbors(node, |to, weight| {
        if result.is_ok()
            && let Err(error) = visit(to, weight)
        {
            result = Err(error);
        }
    });
    result
}
