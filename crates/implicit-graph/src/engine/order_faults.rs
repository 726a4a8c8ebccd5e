//! Says what went wrong in the topological DP, which itself only notices that something did.

use crate::model::{ImplicitGraph, SearchError, Start, Weight};
use crate::run::{Failure, Fallible, Overflows, try_each_edge};
use crate::store::Labels;

/// Goes again through the edges of a node that has just been expanded, and names a faulty one.
#[cold]
#[inline(never)]
pub(super) fn check_edges<G: ImplicitGraph + ?Sized>(
    graph: &G,
    labels: &impl Labels<G::Node, G::Weight>,
    from: &G::Node,
    cost: &G::Weight,
    overflows: &mut Overflows<G::Node>,
) -> Fallible<(), G> {
    let space = graph.space();
    try_each_edge(graph, from, &mut |to, weight| {
        if cost.checked_sum(&weight).is_none() {
            return overflows.pass_over(from.clone(), to);
        }
        match labels.label(&space, &to) {
            Some(label) if label.is_settled => {
                Err(SearchError::BackwardEdge { from: from.clone(), to }.into())
            }
            Some(_) => Ok(()),
            None => labels.refusal(&space, &to).map_or(Ok(()), Err),
        }
    })
}

/// Goes through the order afresh, and says whether a node passes the test that it is given.
pub(crate) type FindInOrder<'a, N> = &'a dyn Fn(&mut dyn FnMut(&N) -> bool) -> bool;

/// The order ran out with a node still waiting: it came too early, or never.
#[cold]
pub(super) fn blame_waiting_node<G: ImplicitGraph + ?Sized>(
    graph: &G,
    find_in_order: FindInOrder<'_, G::Node>,
    labels: &impl Labels<G::Node, G::Weight>,
    starts: &[Start<G::Node, G::Weight>],
) -> Failure<G::Node, G::Weight> {
    let space = graph.space();
    let is_settled = |node: &G::Node| labels.label(&space, node).map(|label| label.is_settled);
    for Start { node, .. } in starts {
        if is_settled(node) == Some(false) {
            return SearchError::MissingFromOrder { node: node.clone() }.into();
        }
    }
    let mut checked = Ok(());
    find_in_order(&mut |from| {
        if is_settled(from) == Some(true) {
            checked = try_each_edge(graph, from, &mut |to, _| match is_settled(&to) {
                Some(false) if find_in_order(&mut |node| *node == to) => {
                    Err(SearchError::BackwardEdge { from: from.clone(), to }.into())
                }
                Some(false) => Err(SearchError::MissingFromOrder { node: to }.into()),
                _ => Ok(()),
            });
        }
        checked.is_err()
    });
    checked.err().unwrap_or(SearchError::InconsistentGraph { node: starts[0].node.clone() }.into())
}
