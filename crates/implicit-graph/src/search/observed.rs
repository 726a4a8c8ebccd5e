//! A cheapest route, with each node shown as it is settled.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use super::{Query, Search, Seeker};
use crate::model::{
    Answer, Bulk, Goals, ImplicitGraph, MaybeRoute, Predicate, Task, Weight, if_some,
};
use crate::run::{Objective, Progress};

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// As [`route`](Self::route), and shows `on_settle` each node with its cost, in the order in
    /// which the solver settles them. Each comes after the node that led to it. Where another
    /// solver might take over, the nodes are held back until the search has ended.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let mut search = Search::new(from_fn(|&n: &u32| [(n * 2, 2_u32), (n * 3, 3)]));
    /// let mut seen = Vec::new();
    /// search.route_observed([1], |&n| n == 4, |&n, &cost| seen.push((n, cost)))?;
    /// assert_eq!(seen, [(1, 0), (2, 2), (3, 3), (4, 4)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route_observed(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
        on_settle: impl FnMut(&G::Node, &G::Weight),
    ) -> Answer<MaybeRoute<G>, G> {
        self.ask(|query| {
            query.begin(starts)?;
            let answers = query.answers(is_goal);
            let mut observer =
                Observer { answers, on_settle, held: Vec::new(), batched: Vec::new() };
            let ending = query.solve(Task::Route, &mut observer);
            observer.show_what_was_held(query);
            query.route(ending?, Objective::Shortest)
        })
    }
}

struct Observer<N, W, A, F> {
    answers: A,
    on_settle: F,
    /// What a general engine has shown, or else a bulk engine, which gives no costs.
    held: Vec<(N, W)>,
    batched: Vec<N>,
}

impl<N: Clone, W, A: Predicate<N>, F> Predicate<N> for Observer<N, W, A, F> {
    fn first_goal(&mut self, batch: &[N]) -> Option<usize> {
        let found = self.answers.first_goal(batch);
        self.batched.extend_from_slice(found.map_or(batch, |place| &batch[..=place]));
        found
    }
}

impl<N: Clone, W: Weight, A, F: FnMut(&N, &W)> Seeker<N, W> for Observer<N, W, A, F>
where
    A: Seeker<N, W> + Predicate<N>,
{
    fn meets(&mut self, node: &N, cost: &W) -> bool {
        match W::MAY_BE_NEGATIVE {
            true => self.held.push((node.clone(), cost.clone())),
            false => (self.on_settle)(node, cost),
        }
        self.answers.meets(node, cost)
    }

    fn goals(&mut self) -> Option<Goals<'_, N>> {
        Some(Goals::Passing(self))
    }

    fn rewind(&mut self) -> bool {
        self.held.clear();
        self.batched.clear();
        self.answers.rewind()
    }
}

impl<N: Clone + Eq + Hash, W: Weight, A, F: FnMut(&N, &W)> Observer<N, W, A, F> {
    fn show_what_was_held<G: ImplicitGraph<Node = N, Weight = W>>(mut self, query: &Query<'_, G>) {
        self.held.iter().for_each(|(node, cost)| (self.on_settle)(node, cost));
        let tree = &query.memory.tree;
        // A batch is in no order, so each node waits for its parent, which also gives it its cost.
        if_some(tree.reader(query.graph), |bulk| {
            let (mut costs, mut waiting) = (HashMap::<N, W>::new(), self.batched);
            waiting.reverse();
            while let Some(node) = waiting.pop() {
                let cost = match bulk.parent(&tree.sheet, &node) {
                    _ if costs.contains_key(&node) => continue,
                    Some((parent, weight)) if costs.contains_key(&parent) => {
                        costs[&parent].checked_sum(&weight)
                    }
                    Some((parent, _)) => {
                        waiting.extend([node, parent]);
                        continue;
                    }
                    None => Some(query.graph.start_cost(&node)),
                };
                let Some(cost) = cost else { return };
                if query.limit.allows(&cost) {
                    (self.on_settle)(&node, &cost);
                }
                costs.insert(node, cost);
            }
        });
    }
}
