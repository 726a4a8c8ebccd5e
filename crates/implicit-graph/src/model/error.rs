//! Why a search gave no answer.

use alloc::vec::Vec;
use core::fmt::{self, Debug, Display};

use itertools::Itertools;

use super::graph::ImplicitGraph;
use super::weight::SumLaw;

/// The result of any question about the graph `G`.
pub(crate) type Answer<T, G> =
    Result<T, SearchError<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>>;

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
    /// No route lies within [`max_cost`](crate::Search::max_cost), but a dearer one may exist.
    CostLimit {
        /// The limit.
        limit: W,
    },
    /// The [progress callback](crate::Search::on_progress) stopped the search.
    Cancelled,
    /// A route's cost does not fit the weight type, and the answer may depend on it.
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
    /// A [start's cost](ImplicitGraph::start_cost) is one that the solver cannot take.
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
    /// An edge runs against the declared [order](ImplicitGraph::topological_order).
    BackwardEdge {
        /// The edge's source.
        from: N,
        /// Its target, which the order does not put after the source.
        to: N,
    },
    /// The declared [order](ImplicitGraph::topological_order) leaves out a node that was reached.
    MissingFromOrder {
        /// The node.
        node: N,
    },
    /// A node is outside the declared [space](ImplicitGraph::space).
    OutsideSpace {
        /// The node.
        node: N,
    },
    /// A route that was found cannot be walked again: the graph's edges changed between calls, or
    /// two nodes share a number in its space.
    InconsistentGraph {
        /// The node at which the walk failed.
        node: N,
    },
    /// The search needs more memory than it can get, as on an endless graph with no route.
    ///
    /// A system that promises more memory than it has may end the process instead, so set
    /// [`max_nodes`](crate::Search::max_nodes) for such a graph.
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
        matches!(
            self,
            Self::NodeLimit { .. } | Self::CostLimit { .. } | Self::Cancelled | Self::OutOfMemory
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
    pub fn map_nodes<M>(self, mut f: impl FnMut(N) -> M) -> SearchError<M, W> {
        use SearchError::*;
        match self {
            NodeLimit { limit } => NodeLimit { limit },
            CostLimit { limit } => CostLimit { limit },
            Cancelled => Cancelled,
            OutOfMemory => OutOfMemory,
            BadLimit { limit } => BadLimit { limit },
            UnsuitableWeight { law } => UnsuitableWeight { law },
            Overflow { from, to } => Overflow { from: f(from), to: f(to) },
            CountOverflow => CountOverflow,
            BadWeight { from, to, weight, fault } => {
                BadWeight { from: f(from), to: f(to), weight, fault }
            }
            BadStartCost { node, cost, fault } => BadStartCost { node: f(node), cost, fault },
            BadEstimate { node, estimate } => BadEstimate { node: f(node), estimate },
            Cycle { nodes } => Cycle { nodes: nodes.into_iter().map(f).collect() },
            NegativeCycle { nodes } => NegativeCycle { nodes: nodes.into_iter().map(f).collect() },
            BackwardEdge { from, to } => BackwardEdge { from: f(from), to: f(to) },
            MissingFromOrder { node } => MissingFromOrder { node: f(node) },
            OutsideSpace { node } => OutsideSpace { node: f(node) },
            InconsistentGraph { node } => InconsistentGraph { node: f(node) },
        }
    }
}

impl<N: Debug, W: Debug> Display for SearchError<N, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NodeLimit { limit } => {
                write!(f, "the search gave up at its limit of {limit} nodes")
            }
            Self::CostLimit { limit } => {
                write!(f, "the search gave up at its cost limit of {limit:?}")
            }
            Self::Cancelled => write!(f, "the search was cancelled"),
            Self::OutOfMemory => write!(
                f,
                "the search ran out of memory; if the graph may be endless, set `max_nodes`"
            ),
            Self::BadLimit { limit } => write!(f, "the cost limit is {limit:?}, which is no cost"),
            Self::UnsuitableWeight { law: SumLaw::Unordered } => write!(
                f,
                "adding an edge can reverse the order of these weights, so no search can rank them; \
                 in a tuple, only the last part may be a maximum or depend on the cost so far"
            ),
            Self::UnsuitableWeight { law } => write!(
                f,
                "this question gives wrong answers for weights whose sum is {law:?}; `route` and \
                 `routes_by_cost` take them"
            ),
            Self::Overflow { from, to } => write!(
                f,
                "the cost overflows on the edge {from:?} -> {to:?}; it needs a wider weight type"
            ),
            Self::CountOverflow => {
                write!(f, "the number of routes overflows; count in a wider type")
            }
            Self::BadWeight { from, to, weight, fault } => {
                write!(f, "the edge {from:?} -> {to:?} weighs {weight:?}, which {fault}")
            }
            Self::BadStartCost { node, cost, fault } => {
                write!(f, "the start {node:?} costs {cost:?}, which {fault}")
            }
            Self::BadEstimate { node, estimate } => {
                write!(f, "the estimate at {node:?} is {estimate:?}, which is no cost")
            }
            Self::Cycle { nodes } => {
                write!(f, "the graph has a cycle, which makes its routes endless: {}", Loop(nodes))
            }
            Self::NegativeCycle { nodes } => {
                write!(f, "a cycle of negative cost makes routes ever cheaper: {}", Loop(nodes))
            }
            Self::BackwardEdge { from, to } => {
                write!(f, "the edge {from:?} -> {to:?} runs against the declared topological order")
            }
            Self::MissingFromOrder { node } => {
                write!(f, "{node:?} is reached, but the declared topological order leaves it out")
            }
            Self::OutsideSpace { node } => {
                write!(f, "{node:?} is outside the graph's space; widen the space to hold it")
            }
            Self::InconsistentGraph { node } => write!(
                f,
                "the route cannot be walked again at {node:?}: either `neighbors` differs between \
                 calls, or two nodes share a number in the space"
            ),
        }
    }
}

impl<N: Debug, W: Debug> Debug for SearchError<N, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        macro_rules! write_fields {
            ($($variant:ident { $($field:ident),* })*) => {
                match self {$(
                    Self::$variant { $($field),* } => f
                        .debug_struct(stringify!($variant))
                        $(.field(stringify!($field), $field))*
                        .finish()?,
                )*}
            };
        }
        write_fields! {
            NodeLimit { limit }
            CostLimit { limit }
            Cancelled {}
            Overflow { from, to }
            CountOverflow {}
            BadWeight { from, to, weight, fault }
            BadStartCost { node, cost, fault }
            BadEstimate { node, estimate }
            Cycle { nodes }
            NegativeCycle { nodes }
            BackwardEdge { from, to }
            MissingFromOrder { node }
            OutsideSpace { node }
            InconsistentGraph { node }
            OutOfMemory {}
            BadLimit { limit }
            UnsuitableWeight { law }
        }
        write!(f, ": {self}")
    }
}

impl<N: Debug, W: Debug> core::error::Error for SearchError<N, W> {}

impl Display for WeightFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Invalid => "is no cost",
            Self::Negative => "is negative; only the topological DP and Bellman-Ford take that",
            Self::NotOne => "is not 1; choose another solver than BFS",
            Self::NotZeroOrOne => "is not 0 or 1; choose another solver than 0-1 BFS",
            Self::NotSmallInteger => "has no bucket; those take integer types, from 0 to 4095",
        })
    }
}

/// Shows a cycle, cut short if it is long.
struct Loop<'a, N>(&'a [N]);

impl<N: Debug> Display for Loop<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 12;
        let closed = self.0.iter().chain(self.0.first());
        write!(f, "{:?}", closed.take(SHOWN).format(" -> "))?;
        if self.0.len() >= SHOWN {
            write!(f, " -> ... ({} nodes)", self.0.len())?;
        }
        Ok(())
    }
}
