//! What a search error says.

use core::fmt::{self, Debug, Display};

use itertools::Itertools;

use super::{MAX_STEP, SearchError, SumLaw, WeightFault};

impl<N: Debug, W: Debug> Display for SearchError<N, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.erased().explain(f)
    }
}

/// It ends with the advice of `Display`, since `?` in `main` prints this form.
impl<N: Debug, W: Debug> Debug for SearchError<N, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.erased().write_fields(f)?;
        write!(f, ": {self}")
    }
}

impl<N: Debug, W: Debug> core::error::Error for SearchError<N, W> {}

impl SearchError<&dyn Debug, &dyn Debug> {
    fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NodeLimit { limit } => {
                write!(f, "the search gave up at its limit of {limit} nodes")
            }
            Self::CostLimit { limit } => {
                write!(f, "the search gave up at its cost limit of {limit:?}")
            }
            Self::Cancelled => write!(f, "the search was cancelled"),
            Self::MemoryLimit { limit } => write!(
                f,
                "the search gave up at its limit of {limit} bytes; the graph may be endless with no \
                 route, and if it is only large, raise `max_memory`"
            ),
            Self::OutOfMemory => {
                write!(f, "the system refused the search memory; lower `max_memory`")
            }
            Self::NoStarts => write!(
                f,
                "the search has no starts, or a bidirectional one no goals; if they come from \
                 `find`, it found nothing"
            ),
            Self::RoutesDropped => write!(
                f,
                "`contract` has dropped routes that this question needs; ask the original graph"
            ),
            Self::UnsupportedLimit => {
                write!(f, "this question cannot honour `max_cost`; ask it of a search without one")
            }
            Self::EstimateTooHigh { node, estimate } => write!(
                f,
                "the estimate at {node:?} is {estimate:?}, but a goal is nearer than that; lower \
                 the estimate, or call `allow_overestimates` if a dearer route will do"
            ),
            Self::BoundTooLow { node, bound } => {
                write!(f, "the bound at {node:?} is {bound:?}, but a route gains more from there")
            }
            Self::SharedNumber { first, second } => write!(
                f,
                "the graph's space gives {first:?} and {second:?} the same number; it must tell \
                 every two nodes apart"
            ),
            Self::UnmatchedEdge { from, to, weight } => write!(
                f,
                "only one of `neighbors` and `incoming` gives an edge {from:?} -> {to:?} that weighs \
                 {weight:?}; `Symmetric` needs every move to cost the same both ways"
            ),
            Self::BadLimit { limit } => write!(f, "the cost limit is {limit:?}, which is no cost"),
            Self::UnsuitableWeight { law: SumLaw::Unordered } => write!(
                f,
                "adding an edge can reverse the order of these weights, so no search can rank them; \
                 in a tuple, only the last part may be a float, be a maximum or depend on the cost \
                 so far, so make an earlier float an integer or an `Octile`"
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
            Self::NoSuchEdge { from, to, weight } => write!(
                f,
                "the graph has no edge {from:?} -> {to:?} that weighs {weight:?}; ask the graph on \
                 which the route was found"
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
                write!(f, "this question has no answer in a graph with a cycle: {}", Loop(nodes))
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
                write!(f, "{node:?} is not in the graph's list of edges, or is outside its space")
            }
            Self::InconsistentGraph { node } => write!(
                f,
                "the route cannot be walked again at {node:?}: `neighbors` differs between calls"
            ),
        }
    }
}

impl Display for WeightFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Invalid => "is no cost",
            Self::Negative => {
                "is negative; only `Auto`, the topological DP and Bellman-Ford take that"
            }
            Self::NotOne => "is not 1; choose another solver than BFS",
            Self::NotZeroOrOne => "is not 0 or 1; choose another solver than 0-1 BFS",
            Self::NotSmallInteger => {
                return write!(f, "has no bucket; those take integer types, from 0 to {MAX_STEP}");
            }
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
