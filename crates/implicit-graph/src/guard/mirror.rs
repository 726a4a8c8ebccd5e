//! Finding an edge on which `neighbors` and `incoming` disagree.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::{HashMap, HashSet};

use crate::model::{Answer, ImplicitGraph, Reversible, Route, SearchError, StartOf, Weight};

/// The edges of a node that has more than this are kept in a table, and not gone through again.
const HUB: usize = 32;

type Edges<'a, N, W> = &'a dyn Fn(&N, &mut dyn FnMut(N, W));

/// Fails unless every step of `route` is an edge that `neighbors` gives.
pub(crate) fn check_route<G: Reversible>(
    graph: &G,
    route: &Route<G::Node, G::Weight>,
) -> Answer<(), G> {
    for (from, to, weight) in route.steps().filter(|_| !graph.is_mirrored()) {
        let mut is_real = false;
        graph.neighbors(from, |end, real| is_real |= end == *to && real.ties_with(weight));
        if !is_real {
            return Err(unmatched([from, to], weight));
        }
    }
    Ok(())
}

/// Fails unless the two methods agree on the edges that leave `sources`, and those that enter `targets`.
pub(crate) fn check_edges<G: Reversible>(
    graph: &G,
    sources: &[G::Node],
    targets: &[G::Node],
) -> Answer<(), G> {
    let forward: Edges<'_, _, _> = &|node, emit| graph.neighbors(node, emit);
    let backward: Edges<'_, _, _> = &|node, emit| graph.incoming(node, emit);
    if let Some((to, from, weight)) = find_unmatched(targets, backward, forward) {
        return Err(unmatched([&from, to], &weight));
    }
    let missing = find_unmatched(sources, forward, backward);
    missing.map_or(Ok(()), |(from, to, weight)| Err(unmatched([from, &to], &weight)))
}

/// Up to `count` wanted nodes that are the fewest steps from the starts.
pub(crate) fn nodes_near<G: ImplicitGraph>(
    graph: &G,
    starts: &[StartOf<G>],
    count: usize,
    is_wanted: impl Fn(&G::Node) -> bool,
) -> Vec<G::Node> {
    let mut nodes: Vec<_> =
        starts.iter().map(|start| start.node.clone()).filter(&is_wanted).take(count).collect();
    let (mut seen, mut done): (HashSet<_>, _) = (nodes.iter().cloned().collect(), 0);
    while let Some(node) = nodes.get(done).cloned() {
        graph.neighbors(&node, |to, _| {
            if nodes.len() < count && is_wanted(&to) && seen.insert(to.clone()) {
                nodes.push(to);
            }
        });
        done += 1;
    }
    nodes
}

/// One of `nodes`, with the far end and the weight of an edge that `claims` gives and `mirror` does not.
fn find_unmatched<'a, N: Clone + Eq + Hash, W: Weight>(
    nodes: &'a [N],
    claims: Edges<'_, N, W>,
    mirror: Edges<'_, N, W>,
) -> Option<(&'a N, N, W)> {
    let mut hubs: HashMap<N, HashMap<N, Vec<W>>> = HashMap::new();
    let mut has_twin = |node: &N, end: &N, weight: &W| {
        if let Some(edges) = hubs.get(end) {
            return edges.get(node).is_some_and(|twins| twins.iter().any(|w| w.ties_with(weight)));
        }
        let (mut is_found, mut count) = (false, 0);
        mirror(end, &mut |other, twin| {
            is_found |= other == *node && twin.ties_with(weight);
            count += 1;
        });
        if count > HUB {
            let edges = hubs.entry(end.clone()).or_default();
            mirror(end, &mut |other, twin| edges.entry(other).or_default().push(twin));
        }
        is_found
    };
    nodes.iter().find_map(|node| {
        let mut found = None;
        claims(node, &mut |end, weight| {
            if found.is_none()
                && weight.is_valid()
                && !weight.is_impassable()
                && !has_twin(node, &end, &weight)
            {
                found = Some((node, end, weight));
            }
        });
        found
    })
}

fn unmatched<N: Clone, W: Clone>([from, to]: [&N; 2], weight: &W) -> SearchError<N, W> {
    SearchError::UnmatchedEdge { from: from.clone(), to: to.clone(), weight: weight.clone() }
}
