//! Why a search gave no answer.

use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};

use super::SumLaw;

/// Why a search gave no answer. "No route exists" is an answer, `Ok(None)`, and never one of these.
///
/// `Debug` shows the variant and its fields, and then the message of `Display`. So an error that
/// `?` carries out of `main` says what to do about it.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchError<N, W> {
    /// More than [`max_nodes`](crate::Search::max_nodes) nodes were discovered, or 2³¹ nodes
    /// were hashed.
    NodeLimit {
        /// The limit.
        limit: usize,
    },
    /// The search's tables and queues would outgrow [`max_memory`](crate::Search::max_memory), as
    /// they do on an endless graph with no route.
    MemoryLimit {
        /// The limit, in bytes.
        limit: usize,
    },
    /// No route lies within [`max_cost`](crate::Search::max_cost), but a dearer one may exist.
    CostLimit {
        /// The limit.
        limit: W,
    },
    /// The [progress callback](crate::Search::on_progress) stopped the search.
    Cancelled,
    /// A route's cost does not fit the weight type, and the answer may depend on it. In A\*, that
    /// cost includes the estimate at the edge's target.
    Overflow {
        /// The source of the edge on which the sum overflowed.
        from: N,
        /// Its target.
        to: N,
    },
    /// The number of routes does not fit the type that was asked for.
    CountOverflow,
    /// An edge has a weight that the solver cannot take.
    BadWeight {
        /// The edge's source.
        from: N,
        /// Its target.
        to: N,
        /// Its weight.
        weight: W,
        /// What is wrong with the weight.
        fault: WeightFault,
    },
    /// A [start's cost](crate::ImplicitGraph::start_cost) is one that the solver cannot take.
    BadStartCost {
        /// The start.
        node: N,
        /// Its cost.
        cost: W,
        /// What is wrong with the cost.
        fault: WeightFault,
    },
    /// An estimate is NaN, or otherwise [not valid](crate::Weight::is_valid).
    BadEstimate {
        /// The node that was estimated.
        node: N,
        /// The estimate.
        estimate: W,
    },
    /// An estimate is above the cost of a way that the search has found from its node to a goal.
    EstimateTooHigh {
        /// The node that was estimated.
        node: N,
        /// The estimate.
        estimate: W,
    },
    /// A bound is below what a way that the search has found gains from its node to a goal.
    BoundTooLow {
        /// The node.
        node: N,
        /// Its bound.
        bound: W,
    },
    /// There is a cycle, and the question needs a DAG or has endlessly many answers.
    Cycle {
        /// The cycle. Each node has an edge to the next, and the last to the first.
        nodes: Vec<N>,
    },
    /// A cycle of negative cost can be reached, so the costs behind it have no minimum.
    NegativeCycle {
        /// The cycle. Each node has an edge to the next, and the last to the first.
        nodes: Vec<N>,
    },
    /// An edge runs against the declared [order](crate::ImplicitGraph::topological_order).
    BackwardEdge {
        /// The edge's source.
        from: N,
        /// Its target, which the order does not put after the source.
        to: N,
    },
    /// The declared [order](crate::ImplicitGraph::topological_order) leaves out a node that was reached.
    MissingFromOrder {
        /// The node.
        node: N,
    },
    /// A node is outside the declared [space](crate::ImplicitGraph::space), or is not in an
    /// [`EdgeList`](crate::EdgeList).
    OutsideSpace {
        /// The node.
        node: N,
    },
    /// The [space](crate::ImplicitGraph::space) gives two nodes the same number.
    SharedNumber {
        /// The node that was met first.
        first: N,
        /// The other.
        second: N,
    },
    /// Only one of `neighbors` and [`incoming`](crate::Reversible::incoming) gives this edge. In a
    /// [`Symmetric`](crate::Symmetric) graph, it or its twin is missing or has another weight.
    UnmatchedEdge {
        /// The edge's source.
        from: N,
        /// Its target.
        to: N,
        /// Its weight.
        weight: W,
    },
    /// A question with a goal was given no starts, or `bidirectional` no goals.
    NoStarts,
    /// The question would miss routes that [`contract`](crate::Search::contract) has dropped.
    RoutesDropped,
    /// [`max_cost`](crate::Search::max_cost) is set, and the question cannot honour it.
    UnsupportedLimit,
    /// A route that was found cannot be walked again, because the graph's edges changed between calls.
    InconsistentGraph {
        /// The node at which the walk failed.
        node: N,
    },
    /// The system refused memory for one of the search's tables or queues.
    OutOfMemory,
    /// [`max_cost`](crate::Search::max_cost) is NaN, or otherwise has no place in the order of costs.
    BadLimit {
        /// The limit.
        limit: W,
    },
    /// The question needs a law that the weight type's sum does not obey.
    UnsuitableWeight {
        /// The law that it does obey.
        law: SumLaw,
    },
    /// The moves of a route were asked for, and the graph has no edge for this step of it.
    NoSuchEdge {
        /// The step's source.
        from: N,
        /// Its target.
        to: N,
        /// Its weight.
        weight: W,
    },
}

/// What is wrong with a weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WeightFault {
    /// It is NaN, or otherwise [not valid](crate::Weight::is_valid).
    Invalid,
    /// It is negative.
    Negative,
    /// It is not 1, as BFS needs.
    NotOne,
    /// It is neither 0 nor 1, as 0-1 BFS needs.
    NotZeroOrOne,
    /// It is not a small integer, as the ring of buckets needs.
    NotSmallInteger,
}

impl<N, W> SearchError<N, W> {
    /// True if the search was cut short by a limit, a callback or lack of memory, with no fault found in the graph.
    pub fn is_limit(&self) -> bool {
        use SearchError::*;
        matches!(
            self,
            NodeLimit { .. } | MemoryLimit { .. } | CostLimit { .. } | Cancelled | OutOfMemory
        )
    }

    /// Converts the nodes that the error holds. If they borrow, this makes an error that `?` can
    /// carry past their owner.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// fn letters(word: &str) -> Result<Option<i32>, Box<dyn std::error::Error>> {
    ///     let suffixes = from_fn(|&rest: &&str| rest.get(1..).map(|rest| (rest, 1)));
    ///     let cost = Search::new(suffixes).cost([word], |rest| rest.is_empty());
    ///     Ok(cost.map_err(|error| error.map_nodes(str::to_owned))?)
    /// }
    /// assert_eq!(letters("graph").unwrap(), Some(5));
    /// ```
    pub fn map_nodes<M>(self, convert: impl FnMut(N) -> M) -> SearchError<M, W> {
        self.map(convert)
    }
}

/// Writes the methods that treat every variant alike, from a list of each one's fields and their kinds.
macro_rules! for_each_variant {
    (@map node $field:ident $convert:ident) => { $convert($field) };
    (@map nodes $field:ident $convert:ident) => { $field.into_iter().map($convert).collect() };
    (@map $other:ident $field:ident $convert:ident) => { $field };
    (@erase nodes $field:ident) => { erase_all($field) };
    (@erase plain $field:ident) => { *$field };
    (@erase $other:ident $field:ident) => { $field };
    ($($variant:ident { $($field:ident: $kind:ident),* })*) => {
        impl<N, W> SearchError<N, W> {
            fn map<M>(self, mut convert: impl FnMut(N) -> M) -> SearchError<M, W> {
                match self {$(
                    Self::$variant { $($field),* } => SearchError::$variant {
                        $($field: for_each_variant!(@map $kind $field convert)),*
                    },
                )*}
            }
        }

        impl<N: Debug, W: Debug> SearchError<N, W> {
            /// Text is written for this one type, so that no user's program compiles it again.
            pub(super) fn erased(&self) -> SearchError<&dyn Debug, &dyn Debug> {
                match self {$(
                    Self::$variant { $($field),* } => SearchError::$variant {
                        $($field: for_each_variant!(@erase $kind $field)),*
                    },
                )*}
            }
        }

        impl SearchError<&dyn Debug, &dyn Debug> {
            pub(super) fn write_fields(&self, f: &mut Formatter<'_>) -> fmt::Result {
                match self {$(
                    Self::$variant { $($field),* } => f
                        .debug_struct(stringify!($variant))
                        $(.field(stringify!($field), $field))*
                        .finish(),
                )*}
            }
        }
    };
}

fn erase_all<N: Debug>(nodes: &[N]) -> Vec<&dyn Debug> {
    let mut erased = Vec::new();
    for node in nodes {
        erased.push(node as _);
    }
    erased
}

for_each_variant! {
    NodeLimit { limit: plain }
    MemoryLimit { limit: plain }
    CostLimit { limit: weight }
    Cancelled {}
    Overflow { from: node, to: node }
    CountOverflow {}
    BadWeight { from: node, to: node, weight: weight, fault: plain }
    BadStartCost { node: node, cost: weight, fault: plain }
    BadEstimate { node: node, estimate: weight }
    EstimateTooHigh { node: node, estimate: weight }
    BoundTooLow { node: node, bound: weight }
    Cycle { nodes: nodes }
    NegativeCycle { nodes: nodes }
    BackwardEdge { from: node, to: node }
    MissingFromOrder { node: node }
    OutsideSpace { node: node }
    SharedNumber { first: node, second: node }
    UnmatchedEdge { from: node, to: node, weight: weight }
    NoStarts {}
    RoutesDropped {}
    UnsupportedLimit {}
    InconsistentGraph { node: node }
    OutOfMemory {}
    BadLimit { limit: weight }
    UnsuitableWeight { law: plain }
    NoSuchEdge { from: node, to: node, weight: weight }
}
