//! Checking a query's starts.

use alloc::vec::Vec;

use crate::model::error::{SearchError, WeightFault};
use crate::model::graph::ImplicitGraph;
use crate::model::job::Start;
use crate::model::weight::Weight;
use crate::run::allocation::try_push;
use crate::run::failure::Fallible;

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
        let cost = graph.start_cost(&node);
        if !cost.is_valid() {
            return Err(
                SearchError::BadStartCost { node, cost, fault: WeightFault::Invalid }.into()
            );
        } else if !cost.is_impassable() {
            try_push(starts, Start { node, cost, link: 0 })?;
        }
    }
    Ok(has_any)
}

/// True if the starts all cost the same, and so make up one level of a search.
pub(crate) fn are_level<N, W: Weight>(starts: &[Start<N, W>]) -> bool {
    starts.iter().all(|start| start.cost == starts[0].cost)
}
