//! Why a search gave no answer.

use alloc::vec::Vec;

use super::weight::SumLaw;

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
    /// A node is outside the declared [space](crate::ImplicitGraph::space).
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
    /// The search needs more memory than it can get, for the arrays of a large space or for the
    /// nodes of an endless graph with no route.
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
        matches!(
            self,
            Self::NodeLimit { .. } | Self::CostLimit { .. } | Self::Cancelled | Self::OutOfMemory
        )
    }

    /// Makes an error from a backward search name edges the way that they run.
    pub(crate) fn turned_round(mut self) -> Self {
        match &mut self {
            Self::Overflow { from, to }
            | Self::BadWeight { from, to, .. }
            | Self::BackwardEdge { from, to } => core::mem::swap(from, to),
            Self::Cycle { nodes } | Self::NegativeCycle { nodes } => nodes.reverse(),
            _ => {}
        }
        self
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
            NoSuchEdge { from, to, weight } => NoSuchEdge { from: f(from), to: f(to), weight },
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
