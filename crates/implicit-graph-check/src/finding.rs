//! What a check can find.

use std::fmt::{self, Debug, Display};

use implicit_graph::SearchError;

/// A mistake in a graph, or in a claim about one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding<N, W> {
    /// The space gives two nodes one number.
    SharedNumber {
        /// One node.
        first: N,
        /// The other.
        second: N,
        /// Their number.
        number: usize,
    },
    /// A solver fails with this error, or would on reaching the fault: a node outside the space,
    /// a wrong declared order, an estimate that is NaN.
    Search(SearchError<N, W>),
    /// Two calls of `neighbors` gave different edges.
    UnstableNeighbors {
        /// The node that they were called for.
        node: N,
    },
    /// `neighbors` and `incoming` do not give an edge equally often.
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
    EstimateTooHigh {
        /// The node that was estimated.
        node: N,
        /// The estimate.
        estimate: W,
        /// The true cost.
        actual: W,
    },
    /// A node can be reached more cheaply than is claimed.
    CostTooHigh {
        /// The claimed cost, or `None` for "out of reach".
        claimed: Option<W>,
        /// The least cost.
        actual: W,
        /// A route of that cost. It ends at the node, and its last edge disproves the claim.
        route: Vec<N>,
    },
    /// No route is as cheap as is claimed.
    CostTooLow {
        /// The node, or `None` for a claim about goals of which none is reached.
        node: Option<N>,
        /// The claimed cost.
        claimed: W,
        /// The least cost, or `None` if there is no route.
        actual: Option<W>,
    },
    /// A route has no nodes.
    EmptyRoute,
    /// A route does not begin at a start.
    NotAStart {
        /// Its first node.
        node: N,
    },
    /// A route does not end at a goal.
    NotAGoal {
        /// Its last node.
        node: N,
    },
    /// A route takes a step that the graph does not have, or not at the weight that it gives.
    MissingEdge {
        /// The step's source.
        from: N,
        /// Its target.
        to: N,
    },
    /// Nothing can be confirmed, since a cycle of negative cost is reached.
    NegativeCycle,
    /// Nothing can be confirmed, since petgraph's SPFA did not settle within the memory that it is
    /// given. A negative cycle is the likely cause.
    Unsettled,
    /// Nothing can be confirmed, since the costs in question overflow the weight type.
    Overflow,
    /// Nothing can be confirmed, since the weight type's law is [`Unordered`](implicit_graph::SumLaw).
    Unordered,
    /// Adding an edge to two costs makes them equal, which the weight type's law forbids.
    SumLosesOrder {
        /// The two costs, the lower first.
        costs: [W; 2],
        /// The edge's weight.
        edge: W,
        /// What both become.
        sum: W,
    },
    /// Adding an edge to two costs reverses their order, so a search can miss the cheapest route.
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
    EstimateOvershoots {
        /// The node that was estimated.
        node: N,
        /// The estimate.
        estimate: W,
        /// The cost of the whole route.
        least: W,
    },
    /// A* failed, since a node's cost and its estimate add up to more than the weight type holds.
    EstimateOverflows {
        /// The node that was estimated.
        node: N,
        /// The estimate.
        estimate: W,
    },
    /// A bound is below what can be gained on to a goal.
    BoundTooLow {
        /// The node.
        node: N,
        /// Its bound.
        bound: W,
        /// The most that it can gain.
        actual: W,
    },
    /// No bound is high enough, since a route to a goal can go round a cycle that gains.
    GainingCycle,
}

impl<N, W> Finding<N, W> {
    /// Converts the nodes that the finding holds, so that it can outlive what they borrow.
    pub fn map_nodes<M>(self, mut f: impl FnMut(N) -> M) -> Finding<M, W> {
        use Finding::*;
        match self {
            SharedNumber { first, second, number } => {
                SharedNumber { first: f(first), second: f(second), number }
            }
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
}

impl<N, W> From<SearchError<N, W>> for Finding<N, W> {
    fn from(error: SearchError<N, W>) -> Self {
        Self::Search(error)
    }
}

impl<N: Debug, W: Debug> Display for Finding<N, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SharedNumber { first, second, number } => write!(
                f,
                "{first:?} and {second:?} share the number {number}; the space must cover every part of a node"
            ),
            Self::Search(error) => Display::fmt(error, f),
            Self::UnstableNeighbors { node } => {
                write!(
                    f,
                    "two calls of `neighbors` for {node:?} gave different edges, or another order"
                )
            }
            Self::UnmirroredEdge { from, to, weight, outgoing, incoming } => write!(
                f,
                "of edges {from:?} -> {to:?} that weigh {weight:?}, `neighbors` gives {outgoing} and `incoming` gives {incoming}"
            ),
            Self::EstimateTooHigh { node, estimate, actual } => {
                write!(
                    f,
                    "the estimate at {node:?} is {estimate:?}, but a goal is only {actual:?} away"
                )
            }
            Self::CostTooHigh { claimed, actual, route } => {
                let claim = claimed
                    .as_ref()
                    .map_or("be out of reach".into(), |cost| format!("cost {cost:?}"));
                match route.as_slice() {
                    [.., from, to] => write!(
                        f,
                        "{to:?} is said to {claim}, but the edge {from:?} -> {to:?} reaches it for {actual:?}"
                    ),
                    [start] => write!(
                        f,
                        "{start:?} is said to {claim}, but it is a start, and costs {actual:?}"
                    ),
                    [] => write!(f, "a node is said to {claim}, but it costs {actual:?}"),
                }
            }
            Self::CostTooLow { node, claimed, actual } => {
                let node = node.as_ref().map_or("a goal".into(), |node| format!("{node:?}"));
                write!(f, "{node} is said to cost {claimed:?}, but ")?;
                match actual {
                    Some(actual) => write!(f, "no route reaches it for less than {actual:?}"),
                    None => write!(f, "no route reaches it"),
                }
            }
            Self::BoundTooLow { node, bound, actual } => {
                write!(f, "the bound at {node:?} is {bound:?}, but {actual:?} can still be gained")
            }
            Self::GainingCycle => write!(f, "a cycle that gains leaves no bound high enough"),
            Self::EmptyRoute => write!(f, "the route has no nodes"),
            Self::NotAStart { node } => {
                write!(f, "the route begins at {node:?}, which is no start")
            }
            Self::NotAGoal { node } => write!(f, "the route ends at {node:?}, which is no goal"),
            Self::MissingEdge { from, to } => {
                write!(f, "the route steps {from:?} -> {to:?}, but the graph has no such edge")
            }
            Self::NegativeCycle => {
                write!(f, "a cycle of negative cost leaves no least cost to check")
            }
            Self::Unsettled => {
                write!(f, "petgraph's SPFA does not settle; a negative cycle is likely")
            }
            Self::Overflow => {
                write!(f, "the costs overflow the weight type, so they cannot be checked")
            }
            Self::Unordered => {
                write!(f, "the weight's law is `SumLaw::Unordered`, so no search finds least costs")
            }
            Self::SumLosesOrder { costs: [low, high], edge, sum } => write!(
                f,
                "the cost {low:?} is below {high:?}, but the edge {edge:?} takes both to {sum:?}; \
                 have `Weight::sum_law` return `SumLaw::Absorbing` for a sum like a maximum, or \
                 `SumLaw::Sequential` for one that waits"
            ),
            Self::SumReversesOrder { costs: [low, high], edge, sums: [of_low, of_high] } => write!(
                f,
                "the cost {low:?} is below {high:?}, but the edge {edge:?} takes them to {of_low:?} \
                 and {of_high:?}, so a search can miss the cheapest route; in a tuple, a part like \
                 a maximum must come last and have `Weight::sum_law` return `SumLaw::Absorbing`, \
                 and any other such sum is `SumLaw::Unordered`"
            ),
            Self::EstimateOvershoots { node, estimate, least } => write!(
                f,
                "the estimate at {node:?} is {estimate:?}, which takes a route past its cost of {least:?}"
            ),
            Self::EstimateOverflows { node, estimate } => write!(
                f,
                "the estimate at {node:?} is {estimate:?}, which overflows when the node's cost is added"
            ),
        }
    }
}

impl<N: Debug, W: Debug> std::error::Error for Finding<N, W> {}
