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

/// The order ran out with a node still waiting: it came too early, or never. `is_settled` gives
/// `None` for a node that was not reached.
#[cold]
pub(crate) fn blame_waiting_node<G: ImplicitGraph + ?Sized>(
    graph: &G,
    starts: &[Start<G::Node, G::Weight>],
    is_settled: impl Fn(&G::Node) -> Option<bool>,
) -> Failure<G::Node, G::Weight> {
    let find_in_order = |test: &mut dyn FnMut(&G::Node) -> bool| {
        graph.topological_order().is_some_and(|mut nodes| nodes.any(|node| test(&node)))
    };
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
