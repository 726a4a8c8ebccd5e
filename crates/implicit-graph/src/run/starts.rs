//! Checking a query's starts.

use alloc::vec::Vec;

use super::{Fallible, try_push};
use crate::model::SearchError::BadStartCost;
use crate::model::{Answer, ImplicitGraph, Start, Weight, WeightFault};

/// Fills `starts` with `nodes` and their costs, leaving out those whose cost is impassable.
/// Says whether there were any nodes.
pub(crate) fn collect_starts<G: ImplicitGraph>(
    graph: &G,
    nodes: impl IntoIterator<Item = G::Node>,
    starts: &mut Vec<Start<G::Node, G::Weight>>,
) -> Fallible<bool, G> {
    let mut has_any = false;
    starts.clear();
    for node in nodes {
        has_any = true;
        let cost = checked_start_cost(graph, &node)?;
        if !cost.is_impassable() {
            try_push(starts, Start { node, cost, link: 0 })?;
        }
    }
    Ok(has_any)
}

pub(crate) fn checked_start_cost<G: ImplicitGraph>(
    graph: &G,
    node: &G::Node,
) -> Answer<G::Weight, G> {
    let (cost, fault) = (graph.start_cost(node), WeightFault::Invalid);
    if cost.is_valid() { Ok(cost) } else { Err(BadStartCost { node: node.clone(), cost, fault }) }
}

/// True if the starts all cost the same, and so make up one level of a search.
pub(crate) fn are_level<N, W: Weight>(starts: &[Start<N, W>]) -> bool {
    starts.iter().all(|start| start.cost == starts[0].cost)
}
