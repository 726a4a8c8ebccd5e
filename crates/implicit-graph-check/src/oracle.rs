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

use crate::Finding;

/// Each node's least cost, or `None` where the weight type cannot hold it; or why there are none.
pub(crate) type Truth<N, W> = Result<Vec<Option<W>>, Finding<N, W>>;

/// Finds the least costs from `sources`, along the edges or against them.
pub(crate) fn least_costs<N, W: Weight>(
    graph: &DiGraph<N, W>,
    sources: &[(NodeIndex, W)],
    is_backward: bool,
) -> Truth<N, W> {
    // Dijkstra needs one sum for each edge. On a negative cycle, SPFA would need one for each edge
    // and node, which no memory holds.
    let room = Cell::new((graph.edge_count() + sources.len()).saturating_mul(16).max(1 << 24));
    let ledger = Ledger { sums: Arena::new(), room, has_overflowed: Cell::new(false) };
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

    let is_signed = graph.edge_weights().any(|weight| *weight < W::zero());
    let costs = if is_signed {
        let paths =
            spfa(&weighted, root, |edge| *edge.weight()).map_err(|_| Finding::NegativeCycle)?;
        graph.node_indices().map(|node| paths.distances[node.index()].exact()).collect()
    } else {
        // With a goal, petgraph would leave tentative costs in its map.
        let found = dijkstra(&weighted, root, None, |edge| *edge.weight());
        graph.node_indices().map(|node| found.get(&node)?.exact()).collect()
    };
    if ledger.room.get() == 0 {
        return Err(Finding::Unsettled);
    }
    let is_doubtful = ledger.has_overflowed.get() && (is_signed || !W::overflow_is_dearest());
    if is_doubtful { Err(Finding::Overflow) } else { Ok(costs) }
}

struct Ledger<W> {
    sums: Arena<W>,
    /// How many more sums may be kept.
    room: Cell<usize>,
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
                _ if ledger.room.get() == 0 => Self::Beyond,
                Some(sum) => {
                    ledger.room.update(|room| room.saturating_sub(1));
                    Self::Exact(ledger.sums.alloc(sum), ledger)
                }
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
