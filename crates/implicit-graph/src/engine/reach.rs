//! All that some starts reach, by breadth-first search with no costs. The list is its own queue.

use alloc::vec::Vec;

use crate::model::allocation::try_push;
use crate::model::error::SearchError;
use crate::model::graph::{Answer, ImplicitGraph};
use crate::model::halt::Lift;
use crate::model::sealed::Internal;
use crate::model::weight::Weight;
use crate::run::edges::{is_no_edge, raise, try_each_edge};
use crate::run::meter::AnyMeter;
use crate::store::labels::is_inside;

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
pub(crate) trait Reach: ImplicitGraph {
    /// Adds to `nodes` all that they reach. `is_new` notes a node, given its number, and says if it
    /// had not been noted, or gives `None` if it has no place for it.
    #[inline(never)]
    fn reach(
        &self,
        nodes: &mut Vec<Self::Node>,
        meter: &mut AnyMeter<'_>,
        mut is_new: impl FnMut(Option<usize>, &Self::Node) -> Option<bool>,
    ) -> Answer<(), Self> {
        let (space, mut expanded) = (self.space(), 0);
        while let Some(from) = nodes.get(expanded).cloned() {
            let mut has_failed = false;
            self.numbered_neighbors(
                (Internal, &space),
                &from,
                #[inline(always)]
                |number, to, weight| {
                    let is_done = is_no_edge(&weight)
                        || weight.is_valid()
                            && is_new(number, &to)
                                .is_some_and(|is_new| !is_new || try_push(nodes, to).is_ok());
                    if !is_done {
                        raise(&mut has_failed);
                    }
                },
            );
            if has_failed {
                return Err(blame(self, from));
            }
            meter.expand(nodes.len()).lift()?;
            expanded += 1;
        }
        Ok(())
    }
}

impl<G: ImplicitGraph + ?Sized> Reach for G {}

#[cold]
fn blame<G: ImplicitGraph + ?Sized>(graph: &G, from: G::Node) -> SearchError<G::Node, G::Weight> {
    let checked = try_each_edge(graph, &from, &mut |to, _| match is_inside(&graph.space(), &to) {
        true => Ok(()),
        false => Err(SearchError::OutsideSpace { node: to }),
    });
    checked.err().unwrap_or(SearchError::OutOfMemory)
}
