//! The two basic questions: the least cost, and a cheapest route.

use super::Search;
use crate::model::{Answer, ImplicitGraph, MaybeRoute, Task};
use crate::run::{Objective, Progress};

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// The least cost from any start to any goal, or `None` if there is no route.
    ///
    /// This is [`route`](Self::route) without the record of parents. With a
    /// [space](ImplicitGraph::space), repeating it allocates nothing.
    ///
    /// # Errors
    /// A limit, an overflow, no starts, a node outside the space, or a graph that breaks a
    /// precondition of the [`Solver`](crate::Solver).
    pub fn cost(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Answer<Option<G::Weight>, G> {
        self.ask(|query| {
            query.begin(starts)?;
            let ending = query.solve(Task::Cost, &mut query.answers(is_goal))?;
            query.cost(ending)
        })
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
        is_goal: impl FnMut(&G::Node) -> bool,
    ) -> Answer<MaybeRoute<G>, G> {
        self.ask(|query| {
            query.begin(starts)?;
            let ending = query.solve(Task::Route, &mut query.answers(is_goal))?;
            query.route(ending, Objective::Shortest)
        })
    }
}
