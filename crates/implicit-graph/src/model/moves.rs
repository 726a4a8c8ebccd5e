//! Turning a route back into the moves that make it.

use alloc::vec::Vec;

use super::{Route, SearchError, Space};

/// For each step, the first move that has its target and its weight. `moves` gives those of a node.
pub(crate) fn moves_along<N: Clone + PartialEq, W: Clone + PartialEq, M>(
    route: &Route<N, W>,
    space: &impl Space<N>,
    moves: impl Fn(&N, &mut dyn FnMut(M, N, W)),
) -> Result<Vec<M>, SearchError<N, W>> {
    let mut made = Vec::new();
    if space.index_of(&route.nodes[0]).is_none() {
        return Err(SearchError::OutsideSpace { node: route.nodes[0].clone() });
    }
    for (from, to, weight) in route.steps() {
        let mut found = None;
        moves(from, &mut |by, target, its_weight| {
            if found.is_none() && target == *to && its_weight == *weight {
                found = Some(by);
            }
        });
        made.push(found.ok_or_else(|| SearchError::NoSuchEdge {
            from: from.clone(),
            to: to.clone(),
            weight: weight.clone(),
        })?);
    }
    Ok(made)
}
