//! What every engine shares: limits, checks on edges, the overflow rule, and errors.

pub(crate) mod allocation;
pub(crate) mod edges;
pub(crate) mod failure;
pub(crate) mod limit;
pub(crate) mod meter;
pub(crate) mod overflow;
pub(crate) mod sample;
pub(crate) mod starts;

use crate::model::job::Start;
use limit::CostLimit;
use meter::AnyMeter;
use overflow::Overflows;

/// All that an engine is given, beside the graph, the labels and its own scratch memory.
pub(crate) struct Run<'a, N, W> {
    pub(crate) starts: &'a [Start<N, W>],
    pub(crate) limit: CostLimit<'a, W>,
    pub(crate) meter: &'a mut AnyMeter<'a>,
    pub(crate) overflows: &'a mut Overflows<N>,
}

/// Which of two costs a query wants.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Objective {
    Shortest,
    Longest,
}

impl Objective {
    #[inline(always)]
    pub(crate) fn prefers<W: PartialOrd>(self, new: &W, old: &W) -> bool {
        match self {
            Self::Shortest => new < old,
            Self::Longest => new > old,
        }
    }
}
