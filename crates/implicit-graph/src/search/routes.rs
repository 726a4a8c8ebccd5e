//! The two basic questions: the least cost, and a cheapest route.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Search;
use super::choice::{resolve, solve, solve_for_cost, try_own_engine};
use super::query::Query;
use crate::model::error::Answer;
use crate::model::graph::ImplicitGraph;
use crate::model::job::Task;
use crate::model::route::MaybeRoute;
use crate::run::Objective;
use crate::run::meter::Stats;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// The least cost from any start to any goal, or `None` if there is no route.
    ///
    /// This is [`route`](Self::route) without the record of parents. With a
    /// [space](ImplicitGraph::space), repeating it allocates nothing.
    ///
    /// # Errors
    /// A limit, an overflow, a node outside the space, or a graph that breaks a precondition of
    /// the [`Solver`](crate::Solver).
    pub fn cost(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        mut is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Answer<Option<G::Weight>, G> {
        let mut query = self.begin(starts)?;
        let mut is_goal = |node: &G::Node, _: &G::Weight| is_goal(node);
        let solver = resolve(query.graph, query.options.solver);
        let ending = match try_own_engine(&mut query, Task::Cost, &mut is_goal) {
            Some(finished) => finished.ending,
            None => solve_for_cost(&mut query, solver, &mut is_goal)?,
        };
        Ok(query.goal(ending)?.map(|(_, cost)| cost))
    }

    /// A cheapest route from any start to any goal, or `None` if there is none.
    ///
    /// One version of this crate gives the same route for the same input and options.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost).
    pub fn route(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        mut is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Answer<MaybeRoute<G>, G> {
        let mut query = self.begin(starts)?;
        let mut is_goal = |node: &G::Node, _: &G::Weight| is_goal(node);
        match try_own_engine(&mut query, Task::Route, &mut is_goal) {
            Some(finished) => query.goal(finished.ending).map(|_| finished.route),
            None => route_of_solver(&mut query, is_goal),
        }
    }

    /// As [`route`](Self::route), and shows `on_settle` each node with its cost, in the order in
    /// which the solver settles them. The other questions pay nothing for this one.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let mut search = Search::new(from_fn(|&n: &u32| [(n * 2, 2), (n * 3, 3)]));
    /// let mut seen = Vec::new();
    /// search.route_observed([1], |&n| n == 4, |&n, &cost| seen.push((n, cost)))?;
    /// assert_eq!(seen, [(1, 0), (2, 2), (3, 3), (4, 4)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route_observed(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        mut on_settle: impl FnMut(&G::Node, &G::Weight),
    ) -> Answer<MaybeRoute<G>, G> {
        let mut query = self.begin(starts)?;
        // Held back, since the graph's own engine may give up and leave the query to another.
        let mut settled = Vec::new();
        let finished = try_own_engine(&mut query, Task::Route, |node, cost| {
            settled.push((node.clone(), cost.clone()));
            is_goal(node)
        });
        if let Some(finished) = finished {
            settled.iter().for_each(|(node, cost)| on_settle(node, cost));
            return query.goal(finished.ending).map(|_| finished.route);
        }
        route_of_solver(&mut query, |node, cost| {
            on_settle(node, cost);
            is_goal(node)
        })
    }
}

fn route_of_solver<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    mut is_goal: impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Answer<MaybeRoute<G>, G> {
    let solver = resolve(query.graph, query.options.solver);
    let ending = solve(query, solver, Task::Route.keep(), &mut is_goal)?;
    query.route(ending, Objective::Shortest)
}
