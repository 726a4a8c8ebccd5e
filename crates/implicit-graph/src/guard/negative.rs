//! Looking for a negative edge that a search has stopped short of.
//!
//! A search that settles nodes cheapest first stops at its goal or its limit. A negative edge
//! further on could lead back to a cheaper route. In a space, all that the starts reach is therefore
//! gone through. A graph with no space may be endless, so there the search just goes on for a while.

use core::hash::Hash;

use hashbrown::HashSet;

use crate::engine::space_flood::Flood;
use crate::frontier::Heap;
use crate::model::{
    Ending, Erased, ImplicitGraph, SearchError, Start, StartOf, Weight, WeightFault,
};
use crate::run::{AnyMeter, CostLimit, Failure, Fallible, bad_weight, ordinary_sum};
use crate::store::is_inside;

/// With no space, at least so many more nodes are looked at.
const MIN_LOOK: usize = 1000;

/// What a search has learnt of its graph, so that its later queries need not look again.
#[derive_where(Default)]
pub(crate) struct Cleared<N> {
    /// What the graph has said of itself, once it has been asked.
    pub(crate) is_all: Option<bool>,
    /// If this is set, no node that the flood has reached leads to a negative edge.
    is_flood_clear: bool,
    flood: Flood<N>,
}

impl<N: Clone> Cleared<N> {
    pub(crate) fn forget(&mut self) {
        (self.is_all, self.is_flood_clear) = (None, false);
    }

    /// Fails at a negative edge that the starts reach, in a space of so many nodes.
    pub(crate) fn look_through<G: ImplicitGraph<Node = N> + ?Sized>(
        &mut self,
        graph: &G,
        node_count: usize,
        starts: &[StartOf<G>],
        meter: &mut AnyMeter<'_>,
        is_negative: impl Fn(&G::Weight) -> bool,
    ) -> Fallible<(), G> {
        if !core::mem::take(&mut self.is_flood_clear) {
            self.flood.reset(node_count)?;
        }
        let found = self.flood.find_edge(graph, starts, meter, |_, weight| is_negative(weight))?;
        self.is_flood_clear = found.is_none();
        found.map_or(Ok(()), |(from, to, weight)| {
            Err(bad_weight(&from, to, weight, WeightFault::Negative))
        })
    }
}

/// Lets a best-first engine, which has been given no cost limit, run on past the query's ending.
pub(crate) struct RunOn<'a, N, W> {
    limit: CostLimit<'a, W>,
    ending: Option<Ending<N, W>>,
    /// How many nodes have been searched, and from the ending on, how many are still to be.
    count: usize,
}

impl<'a, N: Clone, W: Weight> RunOn<'a, N, W> {
    pub(crate) fn new(limit: CostLimit<'a, W>) -> Self {
        Self { limit, ending: None, count: 0 }
    }

    /// Whether the engine is to stop at this node.
    #[inline(always)]
    pub(crate) fn stops(&mut self, node: &N, cost: &W, is_goal: impl FnOnce() -> bool) -> bool {
        if self.ending.is_some() {
            self.count -= 1;
            return self.count == 0;
        }
        self.count += 1;
        let is_within_limit = self.limit.allows(cost);
        if !is_within_limit || is_goal() {
            let goal = is_within_limit.then(|| Ending::Goal(node.clone(), cost.clone()));
            self.ending = Some(goal.unwrap_or(Ending::BeyondLimit));
            self.count = self.count.max(MIN_LOOK) + 1;
        }
        false
    }

    /// The query's ending, and whether the look beyond it is complete. Past the ending, only a
    /// negative edge or a wish to stop is an error.
    pub(crate) fn finish(
        self,
        result: Result<Ending<N, W>, Failure<N, W>>,
    ) -> Result<(Ending<N, W>, bool), Failure<N, W>> {
        let matters = |failure: &Failure<N, W>| {
            failure.is_negative_edge() || matches!(failure.0, SearchError::Cancelled)
        };
        match self.ending {
            Some(ending) if !result.as_ref().is_err_and(matters) => Ok((ending, result.is_ok())),
            _ => Ok((result?, false)),
        }
    }
}

/// As [`RunOn`], but from the starts again, for a search that has been through so many nodes.
pub(crate) fn look_near<N: Clone + Eq + Hash, W: Weight>(
    graph: &Erased<'_, N, W>,
    starts: &[Start<N, W>],
    searched: usize,
    meter: &mut AnyMeter<'_>,
    is_negative: &dyn Fn(&W) -> bool,
) -> Result<(), Failure<N, W>> {
    let count = searched + searched.max(MIN_LOOK);
    let (mut open, mut seen, mut looked) = (Heap::default(), HashSet::new(), Ok(()));
    starts.iter().try_for_each(|start| open.insert(start.node.clone(), start.cost.clone()))?;
    while let Some((from, cost)) =
        open.pop_lowest().filter(|_| seen.len() < count && looked.is_ok())
    {
        if !is_inside(&graph.space(), &from) || !seen.insert(from.clone()) {
            continue;
        }
        graph.neighbors(&from, |to, weight| {
            if is_negative(&weight) {
                looked = Err(bad_weight(&from, to, weight, WeightFault::Negative));
            } else if let Some(sum) = ordinary_sum(&cost, &weight).filter(|_| !seen.contains(&to)) {
                // Lack of memory only shortens the look.
                _ = open.insert(to, sum);
            }
        });
        meter.idle(0)?;
    }
    looked
}
