//! One query, from its starts to its answer.

use alloc::vec::Vec;

use super::memory::{Engines, Memory};
use super::options::Options;
use crate::engine::listing::Listing;
use crate::model::erased::Erased;
use crate::model::error::SearchError;
use crate::model::graph::{Answer, EndingOf, ImplicitGraph, MaybeRoute, NodeOf, WeightOf};
use crate::model::halt::Lift;
use crate::model::job::Ending;
use crate::model::solver::Solver;
use crate::model::weight::{SumLaw, Weight};
use crate::run::limit::CostLimit;
use crate::run::meter::AnyMeter;
use crate::run::starts::{collect_starts, open_starts};
use crate::run::{Objective, Run};
use crate::store::Store;
use crate::store::labels::Keep;

pub(super) type Priced<G> = (NodeOf<G>, WeightOf<G>);

/// A search, borrowed for one query, with its callback's type erased.
pub(super) struct Query<'a, G: ImplicitGraph> {
    pub(super) graph: &'a G,
    pub(super) options: &'a Options<G::Weight>,
    pub(super) memory: &'a mut Memory<G::Node, G::Weight>,
    pub(super) meter: &'a mut AnyMeter<'a>,
    pub(super) on_listing: Option<OnListing<G::Node, G::Weight>>,
}

pub(super) type AnyGoal<'a, G> = &'a mut dyn FnMut(&NodeOf<G>, &WeightOf<G>) -> bool;

/// The solvers that list the graph first. They run only if they are named, so a search gets this
/// pointer only when its solver can be set, and a program that never does so compiles none of them.
pub(super) type OnListing<N, W> = fn(
    &mut Query<'_, Erased<'_, N, W>>,
    Solver,
    &mut dyn FnMut(&N, &W) -> bool,
) -> Result<Ending<N, W>, SearchError<N, W>>;

/// A query's memory, split so that each engine can be given only its own part.
pub(super) type Parts<'a, N, W> = (&'a mut Engines<N, W>, &'a mut Store<N, W>, Run<'a, N, W>);

impl<'a, G: ImplicitGraph> Query<'a, G> {
    /// The same query, on a graph that is made from this one.
    pub(super) fn on<'b, H>(&'b mut self, graph: &'b H) -> Query<'b, H>
    where
        H: ImplicitGraph<Node = G::Node, Weight = G::Weight>,
    {
        let Self { options, on_listing, .. } = *self;
        Query { graph, options, memory: self.memory, meter: self.meter, on_listing }
    }

    /// Gives `work` this query with its graph behind `dyn`.
    pub(super) fn erased<R>(
        &mut self,
        work: impl FnOnce(&mut Query<'_, Erased<'_, G::Node, G::Weight>>) -> R,
    ) -> R {
        work(&mut self.on(&Erased::new(self.graph)))
    }

    /// Runs Bellman-Ford, or the DP with no declared order.
    pub(super) fn solve_on_listing(
        &mut self,
        solver: Solver,
        is_goal: AnyGoal<'_, G>,
    ) -> Answer<EndingOf<G>, G> {
        let solve = self.on_listing.expect("a solver that has been named can be reached");
        self.erased(|query| solve(query, solver, is_goal))
    }

    /// Refuses a limit or a weight type with which no cost can be trusted.
    pub(super) fn check_costs_can_be_ranked(&self) -> Answer<(), G> {
        match G::Weight::sum_law() {
            law @ SumLaw::Unordered => Err(SearchError::UnsuitableWeight { law }),
            _ => self.limit().validate(),
        }
    }

    /// Forgets the last query's starts, and checks these.
    pub(super) fn set_starts(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Answer<(), G> {
        self.memory.overflows.clear();
        self.memory.tree.start_index.clear();
        self.memory.tree.field.costs = Vec::new();
        collect_starts(self.graph, starts, &mut self.memory.tree.starts)
    }

    /// Empties the store, and gives the starts their labels.
    pub(super) fn open(&mut self, keep: Keep) -> Answer<(), G> {
        let (space, tree) = (self.graph.space(), &mut self.memory.tree);
        tree.store.reset(&space, keep, self.options.dense_budget).lift()?;
        self.meter.stats.dense = tree.store.is_dense();
        open_starts(&mut tree.starts, &mut tree.store, &space)?;
        self.meter.discover(tree.starts.len()).lift()
    }

    pub(super) fn limit(&self) -> CostLimit<'a, G::Weight> {
        CostLimit(self.options.max_cost.as_ref())
    }

    #[inline]
    pub(super) fn parts(&mut self) -> Parts<'_, G::Node, G::Weight> {
        let limit = self.limit();
        let Memory { tree, overflows, engines, .. } = &mut *self.memory;
        (
            engines,
            &mut tree.store,
            Run { starts: &tree.starts, limit, meter: self.meter, overflows },
        )
    }

    /// Completes the statistics once an engine has stopped, for whatever reason.
    #[inline]
    pub(super) fn count_discovered(&mut self) {
        self.meter.count_discovered(self.memory.tree.store.discovered());
    }

    /// Lists all that the starts reach.
    pub(super) fn list(&mut self) -> Answer<&Listing<G::Node, G::Weight>, G> {
        let Memory { tree, engines, .. } = &mut *self.memory;
        let lister = &mut engines.listed.get_or_insert_default().lister;
        let budget = self.options.dense_budget;
        let listed = lister.list(self.graph, &tree.starts, (self.meter, budget)).map(drop);
        self.meter.stats.dense = lister.is_dense();
        listed.map(|()| &lister.listing)
    }

    /// The goal with its cost. Its absence stands only if no limit or overflow may have hidden one.
    #[inline]
    pub(super) fn goal(&self, ending: EndingOf<G>) -> Answer<Option<Priced<G>>, G> {
        match ending {
            Ending::Goal(node, cost) => return Ok(Some((node, cost))),
            Ending::BeyondLimit => self.limit().passed()?,
            Ending::Exhausted => self.memory.overflows.check_no_goal()?,
        }
        Ok(None)
    }

    /// For a query with no goal: an overflow matters only if it left a node without a cost.
    pub(super) fn check_no_node_lost(&self) -> Answer<(), G> {
        let (space, store) = (self.graph.space(), &self.memory.tree.store);
        self.memory.overflows.check_listed(self.limit(), |node| store.label(&space, node).is_none())
    }

    /// The route to the goal that an engine ended with, if any.
    pub(super) fn route(
        &self,
        ending: EndingOf<G>,
        objective: Objective,
    ) -> Answer<MaybeRoute<G>, G> {
        let goal = self.goal(ending)?;
        goal.map(|(node, cost)| self.memory.tree.trace(self.graph, (&node, cost), objective))
            .transpose()
    }
}
