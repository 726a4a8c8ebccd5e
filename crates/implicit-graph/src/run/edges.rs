//! The checks that every engine makes on an edge.
//!
//! A hot loop deals only with ordinary edges, and builds no errors: that keeps `emit` small enough
//! to be inlined at each place that calls it. At any other edge it sets a flag, and the node's
//! edges are then gone through again with the functions here.

use super::{Failure, Fallible};
use crate::model::{ImplicitGraph, Internal, SearchError, SumLaw, Weight, WeightFault};

/// The cost after an edge, or `None` if its weight is not a cost or the sum overflows.
#[inline(always)]
pub(crate) fn ordinary_sum<W: Weight>(cost: &W, weight: &W) -> Option<W> {
    // A float that is no cost leaves no finite sum.
    cost.checked_sum(weight).filter(|_| W::KIND.is_primitive() || weight.is_valid())
}

/// The cost so many unit steps later, if it fits. The weight must be of an integer type.
#[inline]
pub(crate) fn plus_steps<W: Weight>(cost: &W, steps: usize) -> Option<W> {
    cost.checked_sum(&W::from_integer(steps as i64, Internal)?)
}

/// True for a weight, such as `+∞`, that stands for no edge at all.
#[inline(always)]
pub(crate) fn is_no_edge<W: Weight>(weight: &W) -> bool {
    weight.is_impassable() && weight.is_valid()
}

/// Sets a hot loop's flag. As a plain assignment, the flag would be worked out anew at every edge.
#[cold]
#[inline(never)]
pub(crate) fn raise(flag: &mut bool) {
    *flag = true;
}

/// Calls `visit` on each real edge from `node` until it fails. A weight that is no cost is an error.
///
/// The visitor is not a type parameter, so that `neighbors` is compiled once for all slow paths.
#[inline(never)]
pub(crate) fn try_each_edge<G: ImplicitGraph + ?Sized>(
    graph: &G,
    node: &G::Node,
    visit: &mut dyn FnMut(G::Node, G::Weight) -> Fallible<(), G>,
) -> Fallible<(), G> {
    let mut result = Ok(());
    graph.neighbors(node, |to, weight| {
        if result.is_ok() && !is_no_edge(&weight) {
            result = check_valid(node, &to, &weight).and_then(|()| visit(to, weight));
        }
    });
    result
}

pub(crate) fn check_valid<N: Clone, W: Weight>(
    from: &N,
    to: &N,
    weight: &W,
) -> Result<(), Failure<N, W>> {
    match weight.is_valid() {
        true => Ok(()),
        false => Err(bad_weight(from, to.clone(), weight.clone(), WeightFault::Invalid)),
    }
}

/// Refuses a negative weight, for an engine that settles nodes cheapest first.
pub(crate) fn check_not_negative<N: Clone, W: Weight>(
    from: &N,
    to: &N,
    weight: &W,
) -> Result<(), Failure<N, W>> {
    match *weight < W::zero() {
        true => Err(bad_weight(from, to.clone(), weight.clone(), WeightFault::Negative)),
        false => Ok(()),
    }
}

#[cold]
pub(crate) fn bad_weight<N: Clone, W>(
    from: &N,
    to: N,
    weight: W,
    fault: WeightFault,
) -> Failure<N, W> {
    SearchError::BadWeight { from: from.clone(), to, weight, fault }.into()
}

/// Refuses a weight type whose law is not among those that a question takes.
pub(crate) fn check_law<N, W: Weight>(taken: &[SumLaw]) -> Result<(), Failure<N, W>> {
    let law = W::sum_law();
    if taken.contains(&law) { Ok(()) } else { Err(SearchError::UnsuitableWeight { law }.into()) }
}

/// An estimate raised to zero, or `None` if it rules the node out.
#[inline(always)]
pub(crate) fn checked_estimate<N: Clone, W: Weight>(
    node: &N,
    estimate: W,
) -> Result<Option<W>, Failure<N, W>> {
    if !estimate.is_valid() {
        return Err(SearchError::BadEstimate { node: node.clone(), estimate }.into());
    }
    if estimate.is_impassable() {
        return Ok(None);
    }
    Ok(Some(if estimate < W::zero() { W::zero() } else { estimate }))
}
