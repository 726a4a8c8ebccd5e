//! Says what went wrong in a sweep. The sweep itself only notices that something did.

use crate::model::error::{Answer, SearchError};
use crate::model::graph::ImplicitGraph;
use crate::model::job::Start;
use crate::model::weight::Weight;
use crate::run::edges::try_each_edge;
use crate::run::overflow::Overflows;
use crate::store::Labels;

/// Goes again through the edges of a node that has just been expanded, and names a faulty one.
#[cold]
#[inline(never)]
pub(super) fn check_edges<G: ImplicitGraph + ?Sized>(
    graph: &G,
    labels: &impl Labels<G::Node, G::Weight>,
    (from, cost): (&G::Node, &G::Weight),
    overflows: &mut Overflows<G::Node>,
) -> Answer<(), G> {
    let space = graph.space();
    try_each_edge(graph, from, &mut |to, weight| {
        if cost.checked_sum(&weight).is_none() {
            return overflows.pass_over(from.clone(), to);
        }
        match labels.label(&space, &to) {
            Some(label) if label.is_settled => {
                Err(SearchError::BackwardEdge { from: from.clone(), to })
            }
            Some(_) => Ok(()),
            None => labels.refusal(&space, &to).map_or(Ok(()), Err),
        }
    })
}

/// The order ran out with a node still waiting: it came too early, or never.
#[cold]
pub(super) fn blame_waiting_node<G: ImplicitGraph + ?Sized, I: Iterator<Item = G::Node>>(
    graph: &G,
    order: impl Fn() -> Option<I>,
    labels: &impl Labels<G::Node, G::Weight>,
    starts: &[Start<G::Node, G::Weight>],
) -> SearchError<G::Node, G::Weight> {
    let space = graph.space();
    let order = || order().into_iter().flatten();
    let is_settled = |node: &G::Node| labels.label(&space, node).map(|label| label.is_settled);
    if let Some(start) = starts.iter().find(|start| is_settled(&start.node) == Some(false)) {
        return SearchError::MissingFromOrder { node: start.node.clone() };
    }
    let blame_edge_from = |from: G::Node| {
        let checked = try_each_edge(graph, &from, &mut |to, _| match is_settled(&to) {
            Some(false) if order().any(|node| node == to) => {
                Err(SearchError::BackwardEdge { from: from.clone(), to })
            }
            Some(false) => Err(SearchError::MissingFromOrder { node: to }),
            _ => Ok(()),
        });
        checked.err()
    };
    let blame = order().filter(|node| is_settled(node) == Some(true)).find_map(blame_edge_from);
    blame.unwrap_or_else(|| SearchError::InconsistentGraph { node: starts[0].node.clone() })
}
