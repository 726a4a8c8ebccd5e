//! The cost from every node to the nearest goal, and the way to go.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::{DistanceMap, MemoryOf, Query, Search, Tree};
use crate::guard::mirror;
use crate::model::{
    Answer, Bulk, ImplicitGraph, NodeOf, Reversed, Reversible, SearchError, Space, SumLaw, Weight,
    WeightOf, if_some,
};
use crate::run::{
    CostLimit, Failure, Fallible, Objective, Progress, SAMPLE_SIZE, check_law, checked_start_cost,
};
use crate::store::{Keep, NO_PARENT};

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// The least cost *from* every node *to* its nearest goal, and the step to take from there: a
    /// flow field, which any number of chasers can follow.
    ///
    /// **Costs to a node and costs from it differ.** If entering a cell costs its value, the far end
    /// of `[[1, 1, 9]]` is 10 away going, and 2 coming back.
    ///
    /// It runs the [`Solver`](crate::Solver) from the goals over [`incoming`](Reversible::incoming)
    /// edges, with that solver's preconditions and complexity. Floats are added up from the goal,
    /// and may round otherwise than from the start.
    ///
    /// A node's cost includes the graph's own [`start_cost`](crate::ImplicitGraph::start_cost) for it,
    /// as [`cost_between`](Self::cost_between) does. But the goals are where this search starts, so
    /// [`with_start_costs`](Self::with_start_costs) gives each of them a cost instead, which a route
    /// that ends there pays. That makes a field for fleeing.
    ///
    /// # Errors
    /// As for [`distances`](Self::distances). [`UnmatchedEdge`](SearchError::UnmatchedEdge) if `incoming`
    /// is found not to mirror `neighbors`, and [`UnsuitableWeight`](SearchError::UnsuitableWeight)
    /// for a [sequential](SumLaw::Sequential) weight, which cannot be added from the far end.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let tolls: Grid<u32> = "[[1, 1, 9]]".parse()?;
    /// let roads = tolls.graph(Dir::ALL, |_, &to, _| Some(to));
    /// let (home, far) = (Pos::ORIGIN, Pos::new(0, 2));
    /// assert_eq!(Search::new(&roads).into_distances([home])?[far], 10);
    ///
    /// let field = Search::new(&roads).into_distances_to([home])?;
    /// assert_eq!((field[far], field.next_step(&far)), (2, Some(Pos::new(0, 1))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    // With `Memory` spelt out, rustc gives the advice of `Reversible` for a graph that lacks it.
    pub fn into_distances_to(
        self,
        goals: impl IntoIterator<Item = G::Node>,
    ) -> Answer<DistanceMap<Reversed<G>, MemoryOf<G>>, G>
    where
        G: Reversible,
    {
        let goals_pay = self.has_own_start_costs;
        let mut search = self.wrapped(|graph| Reversed { graph, goals_pay });
        let totals = search.ask(|query| {
            check_law(&[SumLaw::Additive, SumLaw::Absorbing])?;
            query.begin_map(goals)?;
            query.settle_all().map_err(Failure::turned_round)?;
            check_mirror(query)?;
            if goals_pay { Ok(None) } else { totals(query) }
        })?;
        let mut field = search.into_map(Objective::Shortest);
        field.totals = totals;
        field.finish = |reversed, route| {
            route.reverse();
            mirror::check_route(&reversed.graph, route)
        };
        Ok(field)
    }
}

impl<G: Reversible> DistanceMap<Reversed<G>> {
    /// In a flow field, the node after `node` on a cheapest route to a goal. It is `None` where that route
    /// ends, and where there is none. This looks only at the node's own edges, however far the goal is.
    pub fn next_step(&self, node: &G::Node) -> Option<G::Node> {
        // A node on the way may be dearer than the limit as a start, though not as a step.
        let tree = self.routes();
        let is_within_limit = CostLimit(self.limit.as_ref()).allows(tree.cost(&self.graph, node)?);
        (is_within_limit || self.find(node).is_some())
            .then(|| tree.parent(&self.graph, &self.graph.graph, node))?
    }
}

fn check_mirror<G: Reversible>(query: &Query<'_, Reversed<G>>) -> Answer<(), G> {
    let (graph, tree) = (&query.graph.graph, &query.memory.tree);
    if graph.is_mirrored() {
        return Ok(());
    }
    let is_in_field =
        |node: &G::Node| tree.cost(query.graph, node).is_some_and(|cost| query.limit.allows(cost));
    let sample = mirror::nodes_near(query.graph, &tree.starts, SAMPLE_SIZE, is_in_field);
    mirror::check_edges(graph, &sample, &sample)
}

type Totals<G> = Option<Box<Tree<NodeOf<G>, WeightOf<G>>>>;

/// The field's costs with each node's start cost added, unless those are all zero.
fn totals<G: Reversible>(query: &mut Query<'_, Reversed<G>>) -> Fallible<Totals<G>, G> {
    let (reversed, graph, limit) = (query.graph, &query.graph.graph, query.limit);
    let tree = &query.memory.tree;
    let start_costs = || tree.iter(reversed).map(|(node, _)| graph.start_cost(node));
    if if_some(tree.reader(reversed), |bulk| bulk.may_have_start_costs()) == Some(false)
        || start_costs().all(|cost| cost == Weight::zero())
    {
        return Ok(None);
    }
    // A negative start cost can bring a node from beyond the limit back within it.
    let space = graph.space();
    if G::Weight::MAY_BE_NEGATIVE
        && limit.is_finite()
        && (space.node_count().is_some() || start_costs().any(|cost| cost < Weight::zero()))
    {
        query.limit = CostLimit(None);
        query.settle_all().map_err(Failure::turned_round)?;
    }
    let (tree, mut priced) = (&query.memory.tree, Vec::new());
    for (node, rest) in tree.iter(reversed) {
        let cost = checked_start_cost(graph, node)?;
        match cost.checked_sum(&rest) {
            Some(total) if limit.allows(&total) => priced.push((node, total)),
            None if cost.is_impassable()
                || limit.is_finite() && G::Weight::overflow_is_dearest() => {}
            None => {
                let to = tree.parent(reversed, graph, node).unwrap_or_else(|| node.clone());
                return Err(SearchError::Overflow { from: node.clone(), to }.into());
            }
            Some(_) => {}
        }
    }
    priced.sort_by(|(_, a), (_, b)| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    let mut totals = Box::<Tree<_, _>>::default();
    totals.store.reset(&space, Keep { costs: true, parents: false }, query.options.budget())?;
    for (node, total) in priced {
        totals.store.put(&space, node, &total, NO_PARENT, true)?;
        totals.settled.push(node.clone());
    }
    Ok(Some(totals))
}
