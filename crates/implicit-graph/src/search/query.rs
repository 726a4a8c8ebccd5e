//! One query, from its starts to its answer.

use core::mem;

use super::{Engines, Memory, MemoryOf, Options};
use crate::engine::levels::batch::Crew;
use crate::engine::listing::Listing;
use crate::model::{
    Ending, EndingOf, Erased, ImplicitGraph, Internal, MaybeRoute, NodeOf, SearchError, Solver,
    Space, SumLaw, Task, WeightOf,
};
use crate::run::{
    AnyMeter, CostLimit, Failure, Fallible, Objective, Run, Sample, check_law, collect_starts,
};
use crate::store::{Ids, Keep, Store};

pub(super) type Priced<G> = (NodeOf<G>, WeightOf<G>);

/// A search, borrowed for one query, with its callback's type erased.
pub(super) struct Query<'a, G: ImplicitGraph> {
    pub(super) graph: &'a G,
    pub(super) options: &'a Options<G::Weight>,
    /// These two begin as the search's own, and a query may change them as it goes.
    pub(super) limit: CostLimit<'a, G::Weight>,
    pub(super) choice: Choice<G::Node, G::Weight>,
    /// The graph again, if threads may share it.
    pub(super) crew: Option<&'a dyn Crew<G::Node, G::Weight>>,
    pub(super) memory: &'a mut MemoryOf<G>,
    pub(super) meter: &'a mut AnyMeter<'a>,
}

/// A solver. One that lists the graph comes with its code, so only a program that can choose it compiles it.
#[derive_where(Clone, Copy)]
pub(super) enum Choice<N, W> {
    Queued(Solver),
    Listed(Solver, OnListing<N, W>),
}

type OnListing<N, W> = fn(
    &mut Query<'_, Erased<'_, N, W>>,
    Solver,
    Objective,
    &mut dyn FnMut(&N, &W) -> bool,
) -> Result<Ending<N, W>, Failure<N, W>>;

/// A query's memory, split so that each engine can be given only its own part.
pub(super) type Parts<'a, N, W> = (&'a mut Engines<N, W>, &'a mut Store<N, W>, Run<'a, N, W>);

impl<G: ImplicitGraph> Query<'_, G> {
    /// The same query, on a graph that is made from this one.
    pub(super) fn on<'b, H>(&'b mut self, graph: &'b H) -> Query<'b, H>
    where
        H: ImplicitGraph<Node = G::Node, Weight = G::Weight>,
    {
        let Self { options, limit, choice, .. } = *self;
        Query { graph, options, limit, choice, crew: None, memory: self.memory, meter: self.meter }
    }

    /// Gives `work` this query with its graph behind `dyn`.
    pub(super) fn erased<R>(
        &mut self,
        work: impl FnOnce(&mut Query<'_, Erased<'_, G::Node, G::Weight>>) -> R,
    ) -> R {
        work(&mut Query { crew: self.crew, ..self.on(&Erased::new(self.graph)) })
    }

    /// Begins a question about the cost of a goal.
    pub(super) fn begin(&mut self, starts: impl IntoIterator<Item = G::Node>) -> Fallible<(), G> {
        self.check_costs_can_be_ranked()?;
        self.set_starts_for_goal(starts)
    }

    /// "No route" would hide the slip that left a question with no starts.
    pub(super) fn set_starts_for_goal(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Fallible<(), G> {
        if self.set_starts(starts)? { Ok(()) } else { Err(SearchError::NoStarts.into()) }
    }

    /// Begins a question about the cost of every node.
    pub(super) fn begin_map(&mut self, from: impl IntoIterator<Item = G::Node>) -> Fallible<(), G> {
        self.check_costs_can_be_ranked()?;
        self.set_starts(from).map(drop)
    }

    /// Refuses a limit or a weight type with which no cost can be trusted.
    pub(super) fn check_costs_can_be_ranked(&self) -> Fallible<(), G> {
        check_law(&[SumLaw::Additive, SumLaw::Absorbing, SumLaw::Sequential])?;
        self.limit.validate()
    }

    /// Forgets the last query's starts, checks these, and says whether there are any.
    pub(super) fn set_starts(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Fallible<bool, G> {
        self.memory.tree.start_index.clear();
        let has_any = collect_starts(self.graph, starts, &mut self.memory.tree.starts)?;
        let space = &self.graph.space();
        self.check_numbers(space, |Memory { owners, tree, .. }| {
            space.node_count().map_or(Ok(()), |_| owners.begin(space, &tree.starts))
        })?;
        Ok(has_any)
    }

    /// Readies the store for a general engine: it holds the starts, and nothing else. The caller
    /// notes in the sample each node that the engine expands, and gives that to [`close`](Self::close).
    pub(super) fn open(&mut self, task: Task) -> Fallible<Sample<G::Node>, G> {
        let (space, Memory { tree, overflows, sample, .. }) =
            (self.graph.space(), &mut *self.memory);
        overflows.clear();
        sample.0.clear();
        tree.in_bulk = None;
        tree.store.reset(&space, Keep::for_task(task), self.options.budget())?;
        self.meter.stats.dense = tree.store.is_dense();
        tree.store.open_starts(&space, &mut tree.starts)?;
        self.meter.discover(tree.starts.len())?;
        Ok(mem::take(sample))
    }

    /// Completes the statistics once an engine has stopped, for whatever reason, and checks the space.
    /// That comes before any error of the engine's own, which a shared number may well have caused.
    #[inline]
    pub(super) fn close(&mut self, sample: Sample<G::Node>) -> Fallible<(), G> {
        self.meter.count_discovered(self.memory.tree.store.discovered());
        self.memory.sample = sample;
        let graph = self.graph.innermost(Internal);
        self.check_numbers(&graph.space(), |Memory { owners, sample, tree, .. }| {
            let mut numbered = sample.0.iter().filter(|_| tree.store.is_dense());
            numbered.try_for_each(|node| owners.check(graph, node))
        })
    }

    #[inline]
    pub(super) fn parts(&mut self) -> Parts<'_, G::Node, G::Weight> {
        let Memory { tree, overflows, engines, .. } = &mut *self.memory;
        let graph = Erased::new(self.graph);
        let run =
            Run { graph, starts: &tree.starts, limit: self.limit, meter: self.meter, overflows };
        (engines, &mut tree.store, run)
    }

    pub(super) fn fresh_ids(&mut self) -> Fallible<Ids<G::Node>, G> {
        let mut ids = Ids::default();
        ids.reset(&self.graph.space(), self.options.budget())?;
        self.meter.stats.dense = ids.is_dense;
        Ok(ids)
    }

    /// Lists all that the starts reach.
    pub(super) fn list(&mut self) -> Fallible<&Listing<G::Node, G::Weight>, G> {
        let Memory { tree, engines, .. } = &mut *self.memory;
        let lister = &mut engines.listed.get_or_insert_default().lister;
        let listed = lister.list(self.graph, &tree.starts, self.meter, self.options.budget());
        self.meter.stats.dense = lister.ids.is_dense;
        listed.map(|()| &lister.listing)
    }

    /// The goal with its cost. Its absence stands only if no limit or overflow may have hidden one.
    #[inline]
    pub(super) fn goal(&self, ending: EndingOf<G>) -> Fallible<Option<Priced<G>>, G> {
        match ending {
            Ending::Goal(node, cost) => return Ok(Some((node, cost))),
            Ending::BeyondLimit => self.limit.passed()?,
            Ending::Exhausted => self.memory.overflows.check_no_goal()?,
        }
        Ok(None)
    }

    /// The cost of the goal that an engine ended with, if any.
    #[inline]
    pub(super) fn cost(&self, ending: EndingOf<G>) -> Fallible<Option<G::Weight>, G> {
        Ok(self.goal(ending)?.map(|(_, cost)| cost))
    }

    /// The route to the goal that an engine ended with, if any.
    pub(super) fn route(
        &self,
        ending: EndingOf<G>,
        objective: Objective,
    ) -> Fallible<MaybeRoute<G>, G> {
        let route = |(node, cost)| self.memory.tree.route(self.graph, &node, cost, objective);
        self.goal(ending)?.map(route).transpose()
    }

    /// For a query with no goal: an overflow matters only if it left a node without a cost.
    pub(super) fn check_no_node_lost(&self) -> Fallible<(), G> {
        let (space, store) = (self.graph.space(), &self.memory.tree.store);
        self.memory.overflows.check_listed(self.limit, |node| store.label(&space, node).is_none())
    }
}
