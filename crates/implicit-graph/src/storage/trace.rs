//! From a chain of parents to a route.

use super::hashed::MAX_TRAIL;
use super::{Link, Storage, Store};
use crate::error::Answer;
use crate::solvers::Objective;
use crate::{ImplicitGraph, Route, SearchError, Weight};

/// Rebuilds the route to `goal`, a node that the store has seen.
///
/// A space cannot turn numbers back into nodes, so this walks `neighbors` from the start and takes
/// the edge to the next link each time. That also finds the weights.
pub(crate) fn trace_route<G: ImplicitGraph>(
    graph: &G,
    storage: &Storage<G::Node, G::Weight>,
    starts: &[G::Node],
    goal: &G::Node,
    objective: Objective,
) -> Answer<Route<G::Node, G::Weight>, G> {
    if matches!(storage, Storage::Hashed(hashed) if hashed.has_lost_links()) {
        return Err(SearchError::NodeLimit { limit: MAX_TRAIL });
    }
    let space = graph.space();
    let broken_at = |node: &G::Node| SearchError::InconsistentGraph { node: node.clone() };
    let (cost, _) = storage.label(&space, goal).ok_or_else(|| broken_at(goal))?;
    let mut links = storage.ancestors(&space, goal).ok_or_else(|| broken_at(goal))?;
    let is_next = |links: &[Link], node: &G::Node| match links.last() {
        Some(&link) => storage.links_to(&space, link, node),
        None => node == goal,
    };

    let start =
        starts.iter().find(|start| is_next(&links, start)).ok_or_else(|| broken_at(goal))?;
    let mut route = Route::starting_at(start.clone(), cost.clone());
    route.nodes.reserve(links.len());
    route.weights.reserve(links.len());
    while links.pop().is_some() {
        let mut best: Option<(G::Node, G::Weight)> = None;
        graph.neighbors(route.goal(), |to, weight| {
            if is_next(&links, &to)
                && !weight.is_impassable()
                && best.as_ref().is_none_or(|(_, known)| objective.prefers(&weight, known))
            {
                best = Some((to, weight));
            }
        });
        let (to, weight) = best.ok_or_else(|| broken_at(route.goal()))?;
        route.push(to, weight);
    }
    Ok(route)
}
