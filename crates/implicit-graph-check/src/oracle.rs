//! Least costs as petgraph finds them.

use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Sub};

use implicit_graph::Weight;
use petgraph::algo::{BoundedMeasure, dijkstra, spfa};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use typed_arena::Arena;

/// What petgraph says of a graph.
#[derive(Debug)]
pub(crate) enum Truth<W> {
    /// Each node's least cost, or `None` where the weight type cannot hold it.
    Costs(Vec<Option<W>>),
    NegativeCycle,
    /// A sum overflows while an edge is negative, so no cost can be trusted.
    Overflow,
}

/// Finds the least costs from `sources`, along the edges or against them.
pub(crate) fn least_costs<N, W: Weight>(
    graph: &DiGraph<N, W>,
    sources: &[(NodeIndex, W)],
    is_backward: bool,
) -> Truth<W> {
    let ledger = Ledger { sums: Arena::new(), has_overflowed: Cell::new(false) };
    let mut weighted =
        DiGraph::with_capacity(graph.node_count() + 1, graph.edge_count() + sources.len());
    for _ in 0..graph.node_count() {
        weighted.add_node(());
    }
    let root = weighted.add_node(());
    for (node, cost) in sources {
        weighted.add_edge(root, *node, Sum::Exact(cost, &ledger));
    }
    for edge in graph.edge_references() {
        let (from, to) = if is_backward {
            (edge.target(), edge.source())
        } else {
            (edge.source(), edge.target())
        };
        weighted.add_edge(from, to, Sum::Exact(edge.weight(), &ledger));
    }

    let costs: Vec<_> = if graph.edge_weights().any(|weight| *weight < W::zero()) {
        match spfa(&weighted, root, |edge| *edge.weight()) {
            Err(_) => return Truth::NegativeCycle,
            Ok(_) if ledger.has_overflowed.get() => return Truth::Overflow,
            Ok(paths) => {
                graph.node_indices().map(|node| paths.distances[node.index()].exact()).collect()
            }
        }
    } else {
        // With a goal, petgraph would leave tentative costs in its map.
        let found = dijkstra(&weighted, root, None, |edge| *edge.weight());
        graph.node_indices().map(|node| found.get(&node)?.exact()).collect()
    };
    Truth::Costs(costs)
}

struct Ledger<W> {
    sums: Arena<W>,
    has_overflowed: Cell<bool>,
}

/// A cost for petgraph, which copies costs and adds them unchecked. This one is a reference, so
/// any weight can be copied, and it cannot wrap.
#[derive(Default)]
enum Sum<'a, W> {
    /// The cost of the root, to which only the sources' costs are added.
    #[default]
    Nothing,
    Exact(&'a W, &'a Ledger<W>),
    /// Above every cost that the weight type can hold.
    Beyond,
}

impl<W: Clone> Sum<'_, W> {
    fn exact(self) -> Option<W> {
        if let Self::Exact(cost, _) = self { Some(cost.clone()) } else { None }
    }
}

impl<W: Weight> Add for Sum<'_, W> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, sum) | (sum, Self::Nothing) => sum,
            (Self::Exact(a, ledger), Self::Exact(b, _)) => match a.checked_sum(b) {
                Some(sum) => Self::Exact(ledger.sums.alloc(sum), ledger),
                None => {
                    ledger.has_overflowed.set(true);
                    Self::Beyond
                }
            },
            _ => Self::Beyond,
        }
    }
}

impl<W: Weight> PartialOrd for Sum<'_, W> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let zero = W::zero();
        let [a, b] = [self, other].map(|sum| match sum {
            Self::Nothing => (false, &zero),
            Self::Exact(cost, _) => (false, *cost),
            Self::Beyond => (true, &zero),
        });
        a.partial_cmp(&b)
    }
}

impl<W: Weight> PartialEq for Sum<'_, W> {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<W> Clone for Sum<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Sum<'_, W> {}

impl<W> fmt::Debug for Sum<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Sum")
    }
}

// SPFA's bound asks for more than it calls, which is `max` and `overflowing_add`. A weight has no
// least value, difference or conversion from floats, so those give "no cost that the type holds".
impl<W: Weight> BoundedMeasure for Sum<'_, W> {
    fn max() -> Self {
        Self::Beyond
    }

    fn overflowing_add(self, other: Self) -> (Self, bool) {
        let sum = self + other;
        (sum, matches!(sum, Self::Beyond))
    }

    fn min() -> Self {
        Self::Beyond
    }

    fn from_f32(_: f32) -> Self {
        Self::Beyond
    }

    fn from_f64(_: f64) -> Self {
        Self::Beyond
    }
}

impl<W> Sub for Sum<'_, W> {
    type Output = Self;

    fn sub(self, _: Self) -> Self {
        Self::Beyond
    }
}
