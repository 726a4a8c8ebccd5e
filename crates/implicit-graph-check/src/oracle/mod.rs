//! Least costs as petgraph finds them, and which of them count as equal.

mod sum;

use implicit_graph::{SumLaw, Weight};
use petgraph::algo::{dijkstra, spfa};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::Finding::{self, NegativeCycle, Overflow, Unsettled};
use sum::{Ledger, Sum};

/// Each node's least cost, or `None` where the weight type cannot hold it; or why there are none.
pub(crate) type Truth<N, W> = Result<Vec<Option<W>>, Finding<N, W>>;

/// Finds the least costs from `sources`, and leaves `graph` as it was.
pub(crate) fn least_costs<M: Clone, N, W: Weight>(
    graph: &mut DiGraph<M, W>,
    sources: &[(NodeIndex, W)],
) -> Truth<N, W> {
    if W::sum_law() == SumLaw::Unordered {
        return Err(Finding::Unordered);
    }
    let Some(&(first, _)) = sources.first() else { return Ok(vec![None; graph.node_count()]) };
    let is_signed = has_negative_edge(graph);
    // petgraph starts from one node, at no cost. So this one has edges that weigh the sources' costs.
    let root = graph.add_node(graph[first].clone());
    sources.iter().for_each(|(source, cost)| _ = graph.add_edge(root, *source, cost.clone()));
    let mut ledger = Ledger::new(graph.edge_count(), false);
    let mut costs = solve(graph, root, is_signed, &ledger);
    // Ignored falls add up along a route, so they are ignored only if SPFA cannot settle otherwise.
    if ledger.has_rounded.get() && matches!(costs, Err(NegativeCycle | Unsettled)) {
        ledger = Ledger::new(graph.edge_count(), true);
        costs = solve(graph, root, is_signed, &ledger);
    }
    graph.remove_node(root);
    costs
}

/// True if two costs differ by no more than rounding.
///
/// Edges that cancel leave an error in proportion to their own size, however small their sum:
/// -0.1 - 0.2 + 0.3 is not 0, and no relative tolerance ties it with 0. So the costs also tie if
/// they do once `dip`, a negative edge, is added to both.
pub(crate) fn ties<W: Weight>(a: &W, b: &W, dip: Option<&W>) -> bool {
    let tie_after = |dip| a.checked_sum(dip).zip(b.checked_sum(dip)).map(|(a, b)| a.ties_with(&b));
    a.ties_with(b) || dip.and_then(tie_after) == Some(true)
}

/// The lowest edge, if it makes a cost fall.
pub(crate) fn deepest_dip<N, W: Weight>(graph: &DiGraph<N, W>) -> Option<W> {
    let lowest = graph.edge_weights().reduce(|low, edge| if edge < low { edge } else { low })?;
    (W::zero().checked_sum(lowest)? < W::zero()).then(|| lowest.clone())
}

pub(crate) fn has_negative_edge<N, W: Weight>(graph: &DiGraph<N, W>) -> bool {
    graph.edge_weights().any(|weight| *weight < W::zero())
}

/// The costs of all nodes but the `root`, which is the last. With negative edges, SPFA finds them.
fn solve<M, N, W: Weight>(
    graph: &DiGraph<M, W>,
    root: NodeIndex,
    is_signed: bool,
    ledger: &Ledger<W>,
) -> Truth<N, W> {
    let sums = if is_signed {
        spfa(graph, root, |edge| ledger.enter(edge.weight())).ok().map(|paths| paths.distances)
    } else {
        // With a goal, petgraph would leave tentative costs in its map.
        let found = dijkstra(graph, root, None, |edge| ledger.enter(edge.weight()));
        let mut sums = vec![Sum::Beyond; graph.node_count()];
        found.into_iter().for_each(|(id, sum)| sums[id.index()] = sum);
        Some(sums)
    };
    match sums {
        None => Err(NegativeCycle),
        _ if ledger.room.get() == 0 => Err(Unsettled),
        _ if ledger.has_overflowed.get() && (is_signed || !W::overflow_is_dearest()) => {
            Err(Overflow)
        }
        Some(sums) => Ok(sums[..root.index()].iter().map(Sum::exact).collect()),
    }
}
