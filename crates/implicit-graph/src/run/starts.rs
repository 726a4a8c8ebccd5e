//! Checking a query's starts, and giving them their labels.

use alloc::vec::Vec;
use core::hash::Hash;

use crate::model::allocation::try_push;
use crate::model::error::{SearchError, WeightFault};
use crate::model::graph::{Answer, ImplicitGraph};
use crate::model::halt::Lift;
use crate::model::job::Start;
use crate::model::space::Space;
use crate::model::weight::Weight;
use crate::store::Store;
use crate::store::labels::NO_PARENT;

/// Fills `starts` with `nodes` and their costs, leaving out those whose cost is impassable.
pub(crate) fn collect_starts<G: ImplicitGraph>(
    graph: &G,
    nodes: impl IntoIterator<Item = G::Node>,
    starts: &mut Vec<Start<G::Node, G::Weight>>,
) -> Answer<(), G> {
    starts.clear();
    for node in nodes {
        let cost = graph.start_cost(&node);
        if !cost.is_valid() {
            return Err(SearchError::BadStartCost { node, cost, fault: WeightFault::Invalid });
        } else if !cost.is_impassable() {
            try_push(starts, Start { node, cost, link: NO_PARENT }).lift()?;
        }
    }
    Ok(())
}

/// Opens the starts in an empty store, and drops those that are repeated.
pub(crate) fn open_starts<N: Clone + Eq + Hash, W: Weight>(
    starts: &mut Vec<Start<N, W>>,
    store: &mut Store<N, W>,
    space: &impl Space<N>,
) -> Result<(), SearchError<N, W>> {
    let mut kept = 0;
    for place in 0..starts.len() {
        let Start { node, cost, .. } = &starts[place];
        if let Some(link) = store.discover(space, node, cost)? {
            starts[place].link = link;
            starts.swap(kept, place);
            kept += 1;
        }
    }
    starts.truncate(kept);
    Ok(())
}

/// True if the starts all cost the same, and so make up one level of a search.
pub(crate) fn are_level<N, W: Weight>(starts: &[Start<N, W>]) -> bool {
    starts.iter().all(|start| start.cost == starts[0].cost)
}
