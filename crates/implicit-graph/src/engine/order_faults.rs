//! Says what went wrong in the topological DP, which itself only notices that something did.

use super::hand_over::Settled;
use crate::model::{ImplicitGraph, SearchError, Start, Weight};
use crate::run::{Failure, Fallible, Overflows, Run, try_each_edge};
use crate::store::Labels;

/// Makes the offers of a node with every check, and names a faulty edge. To repeat an offer is harmless.
#[cold]
#[inline(never)]
pub(super) fn offer_with_checks<G: ImplicitGraph + ?Sized>(
    graph: &G,
    labels: &mut impl Labels<G::Node, G::Weight>,
    from: &Settled<G::Node, G::Weight>,
    better: impl Fn(&G::Weight, &G::Weight) -> bool,
    overflows: &mut Overflows<G::Node>,
) -> Fallible<(), G> {
    try_each_edge(graph, &from.node, &mut |to, weight| {
        let Some(sum) = from.cost.checked_sum(&weight) else {
            return overflows.pass_over(from.node.clone(), to);
        };
        let takes = &|known: &_, is_settled: bool| !is_settled && better(&sum, known);
        match labels.put(&graph.space(), &to, &sum, from.link, takes)?.was_settled {
            true => Err(SearchError::BackwardEdge { from: from.node.clone(), to }.into()),
            false => Ok(()),
        }
    })
}

/// The order ran out with a node still waiting: it came too early, or never. `is_settled` gives
/// `None` for a node that was not reached.
#[cold]
pub(crate) fn blame_waiting_node<G: ImplicitGraph + ?Sized>(
    graph: &G,
    Run { graph: edges, starts, .. }: &Run<'_, G::Node, G::Weight>,
    is_settled: impl Fn(&G::Node) -> Option<bool>,
) -> Failure<G::Node, G::Weight> {
    let find_in_order = |test: &mut dyn FnMut(&G::Node) -> bool| {
        graph.topological_order().is_some_and(|mut nodes| nodes.any(|node| test(&node)))
    };
    for Start { node, .. } in *starts {
        if is_settled(node) == Some(false) {
            return SearchError::MissingFromOrder { node: node.clone() }.into();
        }
    }
    let mut checked = Ok(());
    find_in_order(&mut |from| {
        if is_settled(from) == Some(true) {
            checked = try_each_edge(edges, from, &mut |to, _| match is_settled(&to) {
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
