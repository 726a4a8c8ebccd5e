//! What a search error says.

use core::fmt::{self, Debug, Display};

use itertools::Itertools;

use super::error::{SearchError, WeightFault};
use super::weight::SumLaw;

/// The messages are written for this one type, so that no user's program compiles them again.
type Erased<'a> = SearchError<&'a dyn Debug, &'a dyn Debug>;

fn erased<N: Debug, W: Debug>(error: &SearchError<N, W>) -> Erased<'_> {
    use SearchError::*;
    fn all<N: Debug>(nodes: &[N]) -> alloc::vec::Vec<&dyn Debug> {
        nodes.iter().map(|node| node as _).collect()
    }
    match error {
        &NodeLimit { limit } => NodeLimit { limit },
        CostLimit { limit } => CostLimit { limit },
        Cancelled => Cancelled,
        OutOfMemory => OutOfMemory,
        BadLimit { limit } => BadLimit { limit },
        &UnsuitableWeight { law } => UnsuitableWeight { law },
        Overflow { from, to } => Overflow { from, to },
        NoSuchEdge { from, to, weight } => NoSuchEdge { from, to, weight },
        CountOverflow => CountOverflow,
        BadWeight { from, to, weight, fault } => BadWeight { from, to, weight, fault: *fault },
        BadStartCost { node, cost, fault } => BadStartCost { node, cost, fault: *fault },
        BadEstimate { node, estimate } => BadEstimate { node, estimate },
        Cycle { nodes } => Cycle { nodes: all(nodes) },
        NegativeCycle { nodes } => NegativeCycle { nodes: all(nodes) },
        BackwardEdge { from, to } => BackwardEdge { from, to },
        MissingFromOrder { node } => MissingFromOrder { node },
        OutsideSpace { node } => OutsideSpace { node },
        InconsistentGraph { node } => InconsistentGraph { node },
    }
}

impl<N: Debug, W: Debug> Display for SearchError<N, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        erased(self).explain(f)
    }
}

/// It ends with the advice of `Display`, since `?` in `main` prints this form.
impl<N: Debug, W: Debug> Debug for SearchError<N, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        erased(self).write_fields(f)?;
        write!(f, ": {self}")
    }
}

impl<N: Debug, W: Debug> core::error::Error for SearchError<N, W> {}

impl Erased<'_> {
    fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
                "the search ran out of memory; if the graph may be endless, set `max_nodes`, and if \
                 its space is large, lower `dense_budget`"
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
                write!(
                    f,
                    "{node:?} is outside the graph's space; widen the space, or leave the node out"
                )
            }
            Self::InconsistentGraph { node } => write!(
                f,
                "the route cannot be walked again at {node:?}: either `neighbors` differs between \
                 calls, or two nodes share a number in the space"
            ),
        }
    }

    fn write_fields(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        macro_rules! write_fields {
            ($($variant:ident { $($field:ident),* })*) => {
                match self {$(
                    Self::$variant { $($field),* } => f
                        .debug_struct(stringify!($variant))
                        $(.field(stringify!($field), $field))*
                        .finish(),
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
            NoSuchEdge { from, to, weight }
        }
    }
}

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
