//! Least costs as petgraph finds them.

mod sum;

use implicit_graph::{SumLaw, Weight};
use petgraph::Direction;
use petgraph::algo::{dijkstra, spfa};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::Finding;
use sum::{Ledger, Rounding};

/// Each node's least cost, or `None` where the weight type cannot hold it; or why there are none.
pub(crate) type Truth<N, W> = Result<Vec<Option<W>>, Finding<N, W>>;

/// Finds the least costs from `sources`, along the edges or against them.
pub(crate) fn least_costs<N, W: Weight>(
    graph: &DiGraph<N, W>,
    sources: &[(NodeIndex, W)],
    direction: Direction,
) -> Truth<N, W> {
    if W::sum_law() == SumLaw::Unordered {
        return Err(Finding::Unordered);
    }
    let is_signed = has_negative_edge(graph);
    if let ([(source, cost)], Direction::Outgoing, false) = (sources, direction, is_signed) {
        return dijkstra_from(graph, *source, Some(cost));
    }
    // One more node, the root, has edges that lead to the sources and weigh their costs.
    let mut rooted = graph.map(|_, _| (), |_, weight| weight.clone());
    if direction == Direction::Incoming {
        rooted.reverse();
    }
    let root = rooted.add_node(());
    rooted.extend_with_edges(sources.iter().map(|(source, cost)| (root, *source, cost.clone())));
    let solved = if is_signed {
        spfa_from(&rooted, root, Rounding::Noted)
    } else {
        dijkstra_from(&rooted, root, None)
    };
    let mut costs = solved?;
    costs.pop();
    Ok(costs)
}

pub(crate) fn has_negative_edge<N, W: Weight>(graph: &DiGraph<N, W>) -> bool {
    graph.edge_weights().any(|weight| *weight < W::zero())
}

/// petgraph starts from nothing, so the source's `cost` goes into the edges that leave it.
fn dijkstra_from<M, N, W: Weight>(
    graph: &DiGraph<M, W>,
    source: NodeIndex,
    cost: Option<&W>,
) -> Truth<N, W> {
    let ledger = Ledger::new(graph.edge_count(), Rounding::Unnoticed);
    let start = cost.map(|cost| ledger.enter(cost)).unwrap_or_default();
    // With a goal, petgraph would leave tentative costs in its map.
    let found = dijkstra(graph, source, None, |edge| {
        let weight = ledger.enter(edge.weight());
        if edge.source() == source { start + weight } else { weight }
    });
    if ledger.has_overflowed.get() && !W::overflow_is_dearest() {
        return Err(Finding::Overflow);
    }
    let mut costs = vec![None; graph.node_count()];
    for (id, sum) in found {
        costs[id.index()] = if id == source { start } else { sum }.exact().cloned();
    }
    Ok(costs)
}

fn spfa_from<N, W: Weight>(
    graph: &DiGraph<(), W>,
    root: NodeIndex,
    rounding: Rounding,
) -> Truth<N, W> {
    let ledger = Ledger::new(graph.edge_count(), rounding);
    let fault = match spfa(graph, root, |edge| ledger.enter(edge.weight())) {
        Err(_) => Finding::NegativeCycle,
        Ok(_) if ledger.room.get() == 0 => Finding::Unsettled,
        Ok(_) if ledger.has_overflowed.get() => return Err(Finding::Overflow),
        Ok(paths) => return Ok(paths.distances.iter().map(|sum| sum.exact().cloned()).collect()),
    };
    // Ignored falls add up along a route, so they are ignored only if SPFA cannot settle otherwise.
    if rounding == Rounding::Noted && ledger.has_rounded.get() {
        drop(ledger);
        return spfa_from(graph, root, Rounding::Ignored);
    }
    Err(fault)
}
