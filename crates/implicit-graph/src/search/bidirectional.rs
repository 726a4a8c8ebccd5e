//! A cheapest route, found from both ends.

use core::ops::ControlFlow;

use super::Search;
use super::memory::Memory;
use super::query::Query;
use crate::engine::bidirectional::{self, Side};
use crate::model::graph::{Answer, ImplicitGraph, MaybeRoute, Reversible};
use crate::model::job::Task;
use crate::model::solver::Algorithm;
use crate::model::weight::SumLaw;
use crate::model::wrappers::Reversed;
use crate::run::edges::check_law;
use crate::run::meter::{Meter, Stats};
use crate::store::labels::Keep;

impl<G: Reversible, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// A cheapest route, found by searching from both ends. The goals are a list.
    ///
    /// No weight may be negative, and [`incoming`](Reversible::incoming) must mirror `neighbors`.
    /// Each side takes at most the time of [`Solver::Auto`](crate::Solver::Auto), and goes about half as deep. A node
    /// that both sides discover counts twice toward [`max_nodes`](Self::max_nodes).
    ///
    /// # Errors
    /// As for [`cost`](Self::cost), and [`UnsuitableWeight`](crate::SearchError::UnsuitableWeight)
    /// for a [sequential](SumLaw::Sequential) weight, which cannot be added from the far end.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let line = Symmetric(from_fn(|&n: &i32| [-7, -5, 5, 7].map(|jump| (n + jump, 1))));
    /// let route = Search::new(line).bidirectional([0], [1])?;
    /// assert_eq!(route.map(|route| route.cost()), Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bidirectional(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        goals: impl IntoIterator<Item = G::Node>,
    ) -> Answer<MaybeRoute<G>, G> {
        let mut memory = self.memory.backward.take().unwrap_or_default();
        let route = self.begin(starts).and_then(|query| run(query, goals, &mut memory));
        self.memory.backward = Some(memory);
        route
    }
}

fn run<G: Reversible>(
    query: Query<'_, G>,
    goals: impl IntoIterator<Item = G::Node>,
    backward_memory: &mut Memory<G::Node, G::Weight>,
) -> Answer<MaybeRoute<G>, G> {
    check_law(&[SumLaw::Additive, SumLaw::Absorbing])?;
    let limit = query.limit();
    let Query { graph, options, memory, meter, on_listing } = query;
    meter.stats.algorithm = Some(Algorithm::Bidirectional);
    let [ahead, behind] = &mut [(); 2].map(|()| Meter::unlimited());
    let mut forward = Query { graph, options, memory, meter: ahead, on_listing };
    let mut backward = Query {
        graph: &Reversed(graph),
        options,
        memory: backward_memory,
        meter: behind,
        on_listing,
    };
    backward.set_starts(goals)?;
    let (forward, backward) = (side(&mut forward)?, side(&mut backward)?);
    meter.stats.dense = forward.store.is_dense();
    bidirectional::run(forward, backward, limit, meter)
}

fn side<'a, G: ImplicitGraph>(query: &'a mut Query<'_, G>) -> Answer<Side<'a, G>, G> {
    query.open(Keep::for_task(Task::Route))?;
    let graph = query.graph;
    let (engines, store, mut run) = query.parts();
    run.limit.0 = None;
    Ok(Side { graph, store, stepper: &mut engines.stepper, run })
}
