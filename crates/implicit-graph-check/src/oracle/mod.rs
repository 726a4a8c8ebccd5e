//! Least costs as petgraph finds them.

mod signed;
mod sum;

use implicit_graph::{SumLaw, Weight};
use petgraph::algo::{dijkstra, spfa};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::Finding;
use signed::{Rounding, Signed};
use sum::{Ledger, Sum};

/// Each node's least cost, or `None` where the weight type cannot hold it; or why there are none.
pub(crate) type Truth<N, W> = Result<Vec<Option<W>>, Finding<N, W>>;

/// Finds the least costs from `sources`, along the edges or against them.
pub(crate) fn least_costs<N, W: Weight>(
    graph: &DiGraph<N, W>,
    sources: &[(NodeIndex, W)],
    is_backward: bool,
) -> Truth<N, W> {
    if W::sum_law() == SumLaw::Unordered {
        return Err(Finding::Unordered);
    }
    let is_signed = has_negative_edge(graph);
    if let ([(source, cost)], false, false) = (sources, is_backward, is_signed) {
        return dijkstra_from(graph, *source, Some(cost));
    }
    let rooted = Rooted::new(graph, sources, is_backward);
    if !is_signed {
        let mut costs = dijkstra_from(&rooted.links, rooted.root, None)?;
        costs.pop();
        return Ok(costs);
    }
    // Ignored falls add up along a route, so they are ignored only if SPFA cannot settle otherwise.
    let strict = Rounding::counted();
    match rooted.spfa(&strict) {
        Err(Finding::NegativeCycle | Finding::Unsettled) if strict.was_seen() => {
            rooted.spfa(&Rounding::ignored())
        }
        truth => truth,
    }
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
    let ledger = Ledger::new(graph.edge_count());
    let start = cost.map_or(Sum::Nothing, |cost| Sum::Exact(cost, &ledger));
    // With a goal, petgraph would leave tentative costs in its map.
    let found = dijkstra(graph, source, None, |edge| {
        let weight = Sum::Exact(edge.weight(), &ledger);
        if edge.source() == source { start + weight } else { weight }
    });
    if ledger.has_overflowed() && !W::overflow_is_dearest() {
        return Err(Finding::Overflow);
    }
    let mut costs = vec![None; graph.node_count()];
    for (id, sum) in found {
        costs[id.index()] = if id == source { start } else { sum }.exact().cloned();
    }
    Ok(costs)
}

/// A graph with one more node, the root, whose edges lead to the sources and weigh their costs.
struct Rooted<W> {
    /// The graph's nodes under the same indices, and then the root. Each edge holds its weight.
    links: DiGraph<(), W>,
    root: NodeIndex,
}

impl<W: Weight> Rooted<W> {
    fn new<N>(graph: &DiGraph<N, W>, sources: &[(NodeIndex, W)], is_backward: bool) -> Self {
        let mut links = graph.map(|_, _| (), |_, weight| weight.clone());
        if is_backward {
            links.reverse();
        }
        let root = links.add_node(());
        for (source, cost) in sources {
            links.add_edge(root, *source, cost.clone());
        }
        Self { links, root }
    }

    fn spfa<N>(&self, rounding: &Rounding) -> Truth<N, W> {
        let ledger = Ledger::new(self.links.edge_count());
        let paths = spfa(&self.links, self.root, |link| {
            Signed::new(Sum::Exact(link.weight(), &ledger), rounding)
        });
        let paths = paths.map_err(|_| Finding::NegativeCycle)?;
        if ledger.is_full() {
            return Err(Finding::Unsettled);
        } else if ledger.has_overflowed() {
            return Err(Finding::Overflow);
        }
        let costs = &paths.distances[..self.root.index()];
        Ok(costs.iter().map(|cost| cost.sum.exact().cloned()).collect())
    }
}
