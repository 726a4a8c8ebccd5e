//! What a check can find.

use std::fmt::Debug;

use implicit_graph::SearchError;

/// A mistake in a graph or in a claim about one, or the reason why it cannot be checked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Finding<N, W> {
    /// The starts reach too many nodes.
    #[error("the check gave up: the starts reach more than its limit of {limit} nodes")]
    NodeLimit {
        /// The limit, which [`with_max_nodes`](crate::Reference::with_max_nodes) sets.
        limit: usize,
    },
    /// A solver fails with this error, or would on reaching the fault: a node outside the space,
    /// two nodes with one number, a wrong declared order, a weight or an estimate that is NaN.
    #[error(transparent)]
    Search(#[from] SearchError<N, W>),
    /// Two calls of `neighbors` gave different edges.
    #[error("two calls of `neighbors` for {node:?} gave different edges, or another order")]
    UnstableNeighbors {
        /// The node that they were called for.
        node: N,
    },
    /// `neighbors` and `incoming` do not give an edge equally often.
    #[error(
        "of edges {from:?} -> {to:?} that weigh {weight:?}, `neighbors` gives {outgoing} and `incoming` gives {incoming}"
    )]
    UnmirroredEdge {
        /// The edge's source.
        from: N,
        /// Its target.
        to: N,
        /// Its weight.
        weight: W,
        /// How often `neighbors` gives it.
        outgoing: usize,
        /// How often `incoming` gives it.
        incoming: usize,
    },
    /// An estimate is above the true cost to the nearest goal.
    #[error("the estimate at {node:?} is {estimate:?}, but a goal is only {actual:?} away")]
    EstimateTooHigh {
        /// The node that was estimated.
        node: N,
        /// The estimate.
        estimate: W,
        /// The true cost.
        actual: W,
    },
    /// A node can be reached more cheaply than is claimed.
    #[error("{}", too_high(claimed.as_ref(), actual, route))]
    CostTooHigh {
        /// The claimed cost, or `None` for "out of reach".
        claimed: Option<W>,
        /// The least cost.
        actual: W,
        /// A route of that cost. It ends at the node, and its last edge disproves the claim.
        route: Vec<N>,
    },
    /// No route is as cheap as is claimed.
    #[error("{}", too_low(node.as_ref(), claimed, actual.as_ref()))]
    CostTooLow {
        /// The node, or `None` for a claim about goals of which none is reached.
        node: Option<N>,
        /// The claimed cost.
        claimed: W,
        /// The least cost, or `None` if there is no route.
        actual: Option<W>,
    },
    /// A route has no nodes.
    #[error("the route has no nodes")]
    EmptyRoute,
    /// A route does not begin at a start.
    #[error("the route begins at {node:?}, which is no start")]
    NotAStart {
        /// Its first node.
        node: N,
    },
    /// A route does not end at a goal.
    #[error("the route ends at {node:?}, which is no goal")]
    NotAGoal {
        /// Its last node.
        node: N,
    },
    /// A route takes a step that the graph does not have, or not at the weight that it gives.
    #[error("the route steps {from:?} -> {to:?}, but the graph has no such edge")]
    MissingEdge {
        /// The step's source.
        from: N,
        /// Its target.
        to: N,
    },
    /// Nothing can be confirmed, since a cycle of negative cost is reached.
    #[error("a cycle of negative cost leaves no least cost to check")]
    NegativeCycle,
    /// Nothing can be confirmed, since petgraph's SPFA did not settle within the memory that it is
    /// given. A negative cycle is the likely cause.
    #[error("petgraph's SPFA does not settle; a negative cycle is likely")]
    Unsettled,
    /// Nothing can be confirmed, since the costs in question overflow the weight type.
    #[error("the costs overflow the weight type, so they cannot be checked")]
    Overflow,
    /// Nothing can be confirmed, since the weight type's law is [`Unordered`](implicit_graph::SumLaw).
    #[error("the weight's law is `SumLaw::Unordered`, so no search finds least costs")]
    Unordered,
    /// Adding an edge to two costs makes them equal, which the weight type's law forbids.
    #[error("the cost {:?} is below {:?}, but the edge {edge:?} takes both to {sum:?}; have \
        `Weight::sum_law` return `SumLaw::Absorbing` for a sum like a maximum, or \
        `SumLaw::Sequential` for one that waits", .costs[0], .costs[1])]
    SumLosesOrder {
        /// The two costs, the lower first.
        costs: [W; 2],
        /// The edge's weight.
        edge: W,
        /// What both become.
        sum: W,
    },
    /// Adding an edge to two costs reverses their order, so a search can miss the cheapest route.
    #[error("the cost {:?} is below {:?}, but the edge {edge:?} takes them to {:?} and {:?}, so a \
        search can miss the cheapest route; in a tuple, a part like a maximum must come last and \
        have `Weight::sum_law` return `SumLaw::Absorbing`, and any other such sum is \
        `SumLaw::Unordered`", .costs[0], .costs[1], .sums[0], .sums[1])]
    SumReversesOrder {
        /// The two costs, the lower first.
        costs: [W; 2],
        /// The edge's weight.
        edge: W,
        /// What each becomes.
        sums: [W; 2],
    },
    /// A node's cost and its estimate add up to more than the cheapest route through it. This is
    /// how an estimate is too high where the weight type's law is [`Sequential`](implicit_graph::SumLaw).
    #[error(
        "the estimate at {node:?} is {estimate:?}, which takes a route past its cost of {least:?}"
    )]
    EstimateOvershoots {
        /// The node that was estimated.
        node: N,
        /// The estimate.
        estimate: W,
        /// The cost of the whole route.
        least: W,
    },
    /// A* failed, since a node's cost and its estimate add up to more than the weight type holds.
    #[error(
        "the estimate at {node:?} is {estimate:?}, which overflows when the node's cost is added"
    )]
    EstimateOverflows {
        /// The node that was estimated.
        node: N,
        /// The estimate.
        estimate: W,
    },
    /// A bound is below what can be gained on to a goal.
    #[error("the bound at {node:?} is {bound:?}, but {actual:?} can still be gained")]
    BoundTooLow {
        /// The node.
        node: N,
        /// Its bound.
        bound: W,
        /// The most that it can gain.
        actual: W,
    },
    /// No bound is high enough, since a route to a goal can go round a cycle that gains.
    #[error("a cycle that gains leaves no bound high enough")]
    GainingCycle,
}

impl<N, W> Finding<N, W> {
    /// Converts the nodes that the finding holds, so that it can outlive what they borrow.
    pub fn map_nodes<M>(self, mut f: impl FnMut(N) -> M) -> Finding<M, W> {
        use Finding::*;
        match self {
            NodeLimit { limit } => NodeLimit { limit },
            Search(error) => Search(error.map_nodes(f)),
            UnstableNeighbors { node } => UnstableNeighbors { node: f(node) },
            UnmirroredEdge { from, to, weight, outgoing, incoming } => {
                UnmirroredEdge { from: f(from), to: f(to), weight, outgoing, incoming }
            }
            EstimateTooHigh { node, estimate, actual } => {
                EstimateTooHigh { node: f(node), estimate, actual }
            }
            CostTooHigh { claimed, actual, route } => {
                CostTooHigh { claimed, actual, route: route.into_iter().map(f).collect() }
            }
            CostTooLow { node, claimed, actual } => {
                CostTooLow { node: node.map(f), claimed, actual }
            }
            BoundTooLow { node, bound, actual } => BoundTooLow { node: f(node), bound, actual },
            GainingCycle => GainingCycle,
            EmptyRoute => EmptyRoute,
            NotAStart { node } => NotAStart { node: f(node) },
            NotAGoal { node } => NotAGoal { node: f(node) },
            MissingEdge { from, to } => MissingEdge { from: f(from), to: f(to) },
            NegativeCycle => NegativeCycle,
            Unsettled => Unsettled,
            Overflow => Overflow,
            Unordered => Unordered,
            SumLosesOrder { costs, edge, sum } => SumLosesOrder { costs, edge, sum },
            SumReversesOrder { costs, edge, sums } => SumReversesOrder { costs, edge, sums },
            EstimateOvershoots { node, estimate, least } => {
                EstimateOvershoots { node: f(node), estimate, least }
            }
            EstimateOverflows { node, estimate } => EstimateOverflows { node: f(node), estimate },
        }
    }

    pub(crate) fn blames_estimate(&self) -> bool {
        use Finding::*;
        matches!(
            self,
            EstimateTooHigh { .. } | EstimateOvershoots { .. } | EstimateOverflows { .. }
        ) || matches!(self, Search(SearchError::BadEstimate { .. }))
    }
}

fn too_high<W: Debug>(claimed: Option<&W>, actual: &W, route: &[impl Debug]) -> String {
    let claim = claimed.map_or("be out of reach".into(), |cost| format!("cost {cost:?}"));
    let proof = match route {
        [.., from, to] => format!("the edge {from:?} -> {to:?} reaches it for"),
        _ => "it is a start, and costs".into(),
    };
    let node = route.last().map_or("a node".into(), |node| format!("{node:?}"));
    format!("{node} is said to {claim}, but {proof} {actual:?}")
}

fn too_low<W: Debug>(node: Option<&impl Debug>, claimed: &W, actual: Option<&W>) -> String {
    let node = node.map_or("a goal".into(), |node| format!("{node:?}"));
    let least = actual.map_or(String::new(), |actual| format!(" for less than {actual:?}"));
    format!("{node} is said to cost {claimed:?}, but no route reaches it{least}")
}
