//! All that some starts reach, with no costs.
//!
//! It goes in rounds, as breadth-first search does. In a space it also *runs ahead*: the node that
//! was found last is expanded at once. That follows a beam or a corridor without queueing it, and
//! the processor predicts it well. A graph with no space may be endless, and running ahead along
//! `n * 2` would overflow the user's own arithmetic long before a limit was met.

use alloc::vec::Vec;
use core::mem;

use crate::model::error::SearchError;
use crate::model::graph::ImplicitGraph;
use crate::model::sealed::Internal;
use crate::model::weight::Weight;
use crate::run::allocation::{bytes_of, try_push};
use crate::run::edges::{is_no_edge, raise, try_each_edge};
use crate::run::failure::{Failure, Fallible};
use crate::run::meter::AnyMeter;
use crate::store::labels::is_inside;

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
pub(crate) trait Reach: ImplicitGraph {
    /// Lists the `pending` nodes and all that they reach. `is_new` notes a node, given its number,
    /// and says if it had not been noted, or gives `None` if it has no place for it.
    #[inline(never)]
    fn reach<const RUNS_AHEAD: bool>(
        &self,
        mut pending: Vec<Self::Node>,
        meter: &mut AnyMeter<'_>,
        mut is_new: impl FnMut(Option<usize>, &Self::Node) -> Option<bool>,
    ) -> Fallible<Vec<Self::Node>, Self> {
        let (space, mut discovered) = (self.space(), pending.len());
        let (mut listed, mut round, mut latest) = (Vec::new(), Vec::new(), None);
        while let Some(from) = latest.take().or_else(|| take_next(&mut round, &mut pending)) {
            let mut has_failed = false;
            self.numbered_neighbors(
                Internal,
                &space,
                &from,
                #[inline(always)]
                |number, to, weight| {
                    if is_no_edge(&weight) {
                        return;
                    }
                    match weight.is_valid().then(|| is_new(number, &to)).flatten() {
                        Some(false) => {}
                        Some(true) => {
                            discovered += 1;
                            let waiting = if RUNS_AHEAD { latest.replace(to) } else { Some(to) };
                            if waiting.is_some_and(|node| try_push(&mut pending, node).is_err()) {
                                raise(&mut has_failed);
                            }
                        }
                        None => raise(&mut has_failed),
                    }
                },
            );
            if has_failed {
                return Err(blame(self, from));
            }
            try_push(&mut listed, from)?;
            meter.hold(|| bytes_of(&listed) + bytes_of(&pending) + bytes_of(&round))?;
            meter.expand(discovered)?;
        }
        Ok(listed)
    }
}

impl<G: ImplicitGraph + ?Sized> Reach for G {}

#[inline(always)]
fn take_next<N>(round: &mut Vec<N>, pending: &mut Vec<N>) -> Option<N> {
    if round.is_empty() {
        mem::swap(round, pending);
    }
    round.pop()
}

#[cold]
fn blame<G: ImplicitGraph + ?Sized>(graph: &G, from: G::Node) -> Failure<G::Node, G::Weight> {
    let checked = try_each_edge(graph, &from, &mut |to, _| match is_inside(&graph.space(), &to) {
        true => Ok(()),
        false => Err(SearchError::OutsideSpace { node: to }.into()),
    });
    checked.err().unwrap_or(SearchError::OutOfMemory.into())
}
