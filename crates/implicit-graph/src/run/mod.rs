//! What every engine shares: limits, checks on edges, the overflow rule, and errors.

mod allocation;
mod edges;
mod failure;
mod limit;
mod meter;
mod overflow;
mod sample;
mod starts;

pub(crate) use allocation::*;
pub(crate) use edges::*;
pub(crate) use failure::*;
pub(crate) use limit::*;
pub use meter::*;
pub(crate) use overflow::*;
pub(crate) use sample::*;
pub(crate) use starts::*;

use crate::model::{Erased, Start};

/// All that an engine is given, beside the graph for its hot loop, the labels and its own scratch memory.
pub(crate) struct Run<'a, N, W> {
    /// For the slow paths, which then share one copy of the graph's `neighbors`.
    pub(crate) graph: Erased<'a, N, W>,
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
