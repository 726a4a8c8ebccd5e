//! A cheapest route, found from both ends.

use super::{Engines, MemoryOf, Query, Search};
use crate::engine::bidirectional::{self, Side};
use crate::guard::mirror;
use crate::model::{
    Algorithm, Answer, ImplicitGraph, MaybeRoute, Reversed, Reversible, SumLaw, Task,
};
use crate::run::{CostLimit, FEW_HUNDRED, Fallible, Meter, Progress, check_law};
use crate::store::is_inside;

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// A cheapest route, found by searching from both ends. The goals are a list.
    ///
    /// No weight may be negative, and [`incoming`](Reversible::incoming) must mirror `neighbors`.
    /// Each side takes at most the time of [`Solver::Auto`](crate::Solver::Auto), and goes about half as deep. A node
    /// that both sides discover counts twice toward [`max_nodes`](Self::max_nodes).
    ///
    /// # Errors
    /// As for [`cost`](Self::cost). [`UnmatchedEdge`](crate::SearchError::UnmatchedEdge) if `incoming` is
    /// found not to mirror `neighbors`, and [`UnsuitableWeight`](crate::SearchError::UnsuitableWeight)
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
    ) -> Answer<MaybeRoute<G>, G>
    where
        G: Reversible,
    {
        let mut memory = self.memory.backward.take().unwrap_or_default();
        let route = self.ask(|query| {
            query.begin(starts)?;
            run(query, goals, &mut memory)
        });
        self.memory.backward = Some(memory);
        route
    }
}

fn run<G: Reversible>(
    query: &mut Query<'_, G>,
    goals: impl IntoIterator<Item = G::Node>,
    memory: &mut MemoryOf<G>,
) -> Fallible<MaybeRoute<G>, G> {
    check_law(&[SumLaw::Additive, SumLaw::Absorbing])?;
    let Query { graph, options, choice, .. } = *query;
    query.meter.stats.algorithm = Some(Algorithm::Bidirectional);
    let [ahead, behind] = &mut [(); 2].map(|()| Meter::unlimited());
    let reversed = &Reversed { graph, goals_pay: false };
    let (crew, limit) = (None, CostLimit(None));
    let backward =
        &mut Query { graph: reversed, options, limit, choice, crew, memory, meter: behind };
    let forward =
        &mut Query { graph, options, limit, choice, crew, memory: query.memory, meter: ahead };
    backward.begin(goals)?;
    let mut sides = (side(forward)?, side(backward)?);
    query.meter.stats.dense = sides.0.store.is_dense();
    let route = bidirectional::run(&mut sides.0, &mut sides.1, query.limit, query.meter);
    let samples = (sides.0.sample, sides.1.sample);
    forward.close(samples.0)?;
    backward.close(samples.1)?;
    if !graph.is_mirrored() {
        mirror::check_edges(graph, &forward.memory.sample.0, &backward.memory.sample.0)?;
        // If `incoming` leaves out an edge, the backward side may run dry before the other has gone far.
        if let Ok(None) = route {
            let is_node = |node: &G::Node| is_inside(&graph.space(), node);
            let near = mirror::nodes_near(graph, &forward.memory.tree.starts, FEW_HUNDRED, is_node);
            mirror::check_edges(graph, &near, &[])?;
        }
    }
    let Some(route) = route? else { return Ok(None) };
    mirror::check_route(graph, &route)?;
    query.look_for_negative_edge(query.meter.stats.expanded)?;
    Ok(Some(route))
}

fn side<'a, G: ImplicitGraph>(query: &'a mut Query<'_, G>) -> Fallible<Side<'a, G>, G> {
    let (graph, sample) = (query.graph, query.open(Task::Route)?);
    let (Engines { stepper, .. }, store, run) = query.parts();
    Ok(Side { graph, store, stepper, run, sample })
}
