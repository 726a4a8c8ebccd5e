//! From a chain of parents to a route.

use alloc::vec::Vec;
use core::iter::successors;

use super::{Link, NO_PARENT, Storage, Store};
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
    let space = graph.space();
    let broken_at = |node: &G::Node| SearchError::InconsistentGraph { node: node.clone() };
    let (cost, _) = storage.label(&space, goal).ok_or_else(|| broken_at(goal))?;
    let parent = |&link: &Link| Some(storage.parent(link)).filter(|&parent| parent != NO_PARENT);
    // Only a weight type that breaks its contract can make the chain loop.
    let chain = successors(storage.link_of(&space, goal), parent).take(storage.discovered());
    let mut links: Vec<Link> = chain.collect();
    let is_next = |links: &[Link], node: &G::Node| {
        storage.link_of(&space, node).as_ref() == links.last() && (links.len() > 1 || node == goal)
    };

    let start =
        starts.iter().find(|start| is_next(&links, start)).ok_or_else(|| broken_at(goal))?;
    let mut route = Route::starting_at(start.clone(), cost.clone());
    route.nodes.reserve(links.len());
    route.weights.reserve(links.len());
    while links.len() > 1 {
        links.pop();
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
