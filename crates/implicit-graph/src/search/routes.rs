//! The two basic questions: the least cost, and a cheapest route.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Search;
use super::choice::own::{own_route, try_to_find};
use super::choice::{resolve, solve};
use super::query::Query;
use crate::model::allocation::try_push;
use crate::model::graph::{Answer, EndingOf, ImplicitGraph, MaybeRoute};
use crate::model::halt::Lift;
use crate::model::job::Task;
use crate::model::own::{Shown, Sight};
use crate::model::sealed::{Internal, if_some};
use crate::model::space::Space;
use crate::run::Objective;
use crate::run::meter::Stats;
use crate::store::labels::Keep;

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
        let ending =
            match try_to_find(&mut query, (Task::Cost, Sight::All), |node, _| is_goal(node)) {
                Ok(finished) => finished.ending,
                Err(shown) => go_on(&mut query, Task::Cost, shown, is_goal, |_, _| {})?,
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
        match try_to_find(&mut query, (Task::Route, Sight::All), |node, _| is_goal(node)) {
            Ok(finished) => own_route::<false, _>(&mut query, finished),
            Err(shown) => {
                let ending = go_on(&mut query, Task::Route, shown, is_goal, |_, _| {})?;
                query.route(ending, Objective::Shortest)
            }
        }
    }

    /// As [`route`](Self::route), and shows `on_settle` each node with its cost, in the order in
    /// which the solver settles them. Each comes after the node that led to it. The other questions pay nothing for this one.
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
        let (mut settled, mut room) = (Vec::new(), Ok(()));
        let attempt = try_to_find(&mut query, (Task::Route, Sight::InOrder), |node, cost| {
            room = room.and_then(|()| try_push(&mut settled, (node.clone(), cost.clone())));
            is_goal(node)
        });
        match attempt {
            Ok(finished) => {
                room.lift()?;
                settled.iter().for_each(|(node, cost)| on_settle(node, cost));
                own_route::<false, _>(&mut query, finished)
            }
            Err(shown) => {
                let ending = go_on(&mut query, Task::Route, shown, is_goal, on_settle)?;
                query.route(ending, Objective::Shortest)
            }
        }
    }
}

/// Runs a general engine, and keeps from the predicate the nodes that it has been `shown` already.
fn go_on<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    task: Task,
    mut shown: Option<Shown>,
    mut is_goal: impl FnMut(&G::Node) -> bool,
    mut on_settle: impl FnMut(&G::Node, &G::Weight),
) -> Answer<EndingOf<G>, G> {
    let (graph, solver) =
        (query.graph.innermost(Internal), resolve(query.graph, query.options.solver));
    solve(query, solver, Keep::for_task(task), &mut |node, cost| {
        on_settle(node, cost);
        let recalled = if_some(graph.own_engines(Internal), |_| {
            shown.as_mut()?.recall(|| graph.space().index_of(node))
        });
        recalled.flatten().unwrap_or_else(|| is_goal(node))
    })
}
