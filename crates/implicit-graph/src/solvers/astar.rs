//! A*: expand nodes in order of their cost plus an estimate of what is left.
//!
//! A node whose cost falls after its expansion is opened again. That keeps the answer right when
//! the estimate is admissible but not consistent.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::OpenList;
use super::relax::{
    Objective, checked_estimate, is_passable_uphill, note_overflow, open_start, pass_over, relax,
    set_aside,
};
use crate::error::Answer;
use crate::graph::Internal;
use crate::route::MaybeRoute;
use crate::search::MaybeFound;
use crate::search::{AnyMeter, Found, Query};
use crate::storage::{Keep, NO_PARENT, OPEN, Store, with_store};
use crate::{Algorithm, ImplicitGraph, Options, Search, SearchError, Stats, Weight};

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// A cheapest route, by A*.
    ///
    /// `estimate` must never be above the true cost from a node to its nearest goal. It need not
    /// be consistent. A negative estimate counts as zero, and `+∞` rules a node out. No weight may
    /// be negative.
    ///
    /// Takes O(m log m) for the m edges that the estimate cannot rule out, if it is consistent.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost), and [`BadEstimate`](SearchError::BadEstimate) for NaN. An
    /// estimate that is too high gives a wrong answer and no error; `implicit-graph-check` finds it.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let plane = from_fn(|&(x, y): &(i32, i32)| {
    ///     [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|next| (next, 1))
    /// });
    /// let left = |&(x, y): &(i32, i32)| x.abs_diff(30) + y.abs_diff(40);
    /// let route = Search::new(plane).astar([(0, 0)], |&at| at == (30, 40), left)?;
    /// assert_eq!(route.map(|route| route.cost()), Some(70));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn astar(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
        estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<MaybeRoute<G>, G> {
        self.astar_observed(starts, is_goal, estimate, |_, _| {})
    }

    /// As [`astar`](Self::astar), and shows `on_settle` each node with its cost as it is taken
    /// from the queue. A node that is reached again more cheaply is shown again.
    ///
    /// # Errors
    /// As for [`astar`](Self::astar).
    pub fn astar_observed(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        estimate: impl FnMut(&G::Node) -> G::Weight,
        mut on_settle: impl FnMut(&G::Node, &G::Weight),
    ) -> Answer<MaybeRoute<G>, G> {
        let mut query = self.begin(starts, Keep::Routes);
        let is_goal = |node: &G::Node, cost: &G::Weight| {
            on_settle(node, cost);
            is_goal(node)
        };
        let goal = query.run_astar(is_goal, estimate)?;
        goal.map(|goal| query.route_to(&goal.node, Objective::Shortest)).transpose()
    }

    /// The cost of the route that [`astar`](Self::astar) finds, without the record of parents.
    ///
    /// # Errors
    /// As for [`astar`](Self::astar).
    pub fn astar_cost(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<Option<G::Weight>, G> {
        let goal = self.begin(starts, Keep::Costs).run_astar(|node, _| is_goal(node), estimate)?;
        Ok(goal.map(|goal| goal.cost))
    }
}

impl<G: ImplicitGraph> Query<'_, G> {
    fn run_astar(
        &mut self,
        is_goal: impl FnMut(&G::Node, &G::Weight) -> bool,
        estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<MaybeFound<G>, G> {
        self.meter.stats.algorithm = Some(Algorithm::AStar);
        let (graph, memory) = (self.graph, &mut *self.memory);
        let open = &mut **memory.open_list.get_or_insert_default();
        open.reset();
        memory.frontiers.aside.clear();
        let mut astar = AStar {
            options: self.options,
            aside: &mut memory.frontiers.aside,
            overflowed: &mut memory.overflowed,
            estimate,
            failure: None,
        };
        for start in &memory.starts {
            if let Some(cost) = open_start(graph, &mut memory.storage, start)? {
                astar.open(open, start, start.clone(), &cost, &Weight::zero());
            }
        }
        self.meter.discover(memory.storage.discovered())?;
        let found = with_store!(&mut memory.storage, store => {
            astar.run(graph.innermost(Internal), store, open, self.meter, is_goal)
        });
        self.judge(found?)
    }
}

struct AStar<'a, N, W, E> {
    options: &'a Options<W>,
    aside: &'a mut Vec<(N, W)>,
    overflowed: &'a mut Vec<(N, N)>,
    estimate: E,
    failure: Option<SearchError<N, W>>,
}

impl<N: Clone, W: Weight, E: FnMut(&N) -> W> AStar<'_, N, W, E> {
    #[inline(never)]
    fn run<G: ImplicitGraph<Node = N, Weight = W> + ?Sized>(
        &mut self,
        graph: &G,
        store: &mut impl Store<N, W>,
        open: &mut OpenList<N, W>,
        meter: &mut AnyMeter<'_>,
        mut is_goal: impl FnMut(&N, &W) -> bool,
    ) -> Answer<Option<Found<N, W>>, G> {
        let space = graph.space();
        let mut best: Option<Found<N, W>> = None;
        let mut reopened = 0;
        while self.failure.is_none()
            && let Some((node, estimated)) = open.pop(best.as_ref().map(|best| &best.cost))
        {
            if !self.options.allows_cost(&estimated) {
                // This stands in for a goal, so that only cheaper nodes are still looked at.
                if matches!(store.label(&space, &node), Some((_, OPEN))) {
                    best = Some(Found { node, cost: estimated, link: NO_PARENT });
                }
                continue;
            }
            let Some((cost, link)) = store.settle(&space, &node) else { continue };
            if is_goal(&node, &cost) {
                best = Some(Found { node, cost, link });
                continue;
            }
            graph.neighbors(
                &node,
                #[inline(always)]
                |to, weight| {
                    if weight >= W::zero()
                        && let Some((sum, offer)) =
                            relax(store, &space, (&cost, link), (&to, &weight), Objective::Shortest)
                    {
                        if offer.taken {
                            reopened += usize::from(offer.was_settled);
                            self.open(open, &node, to, &sum, &weight);
                        }
                    } else {
                        set_aside(self.aside, to, weight);
                    }
                },
            );
            if !self.aside.is_empty() {
                for (to, weight) in self.aside.drain(..) {
                    is_passable_uphill(&node, &to, &weight)?;
                    pass_over((&node, &cost), (to, weight), self.overflowed)?;
                }
            }
            meter.record(1, store.discovered())?;
            // Unsorted buckets could reopen nodes exponentially often.
            if reopened > meter.stats.expanded / 2 {
                open.make_exact();
            }
        }
        self.failure.take().map_or(Ok(best), Err)
    }

    #[inline(always)]
    fn open(&mut self, open: &mut OpenList<N, W>, from: &N, to: N, cost: &W, weight: &W) {
        match checked_estimate(&to, (self.estimate)(&to)) {
            Ok(Some(left)) => match cost.checked_sum(&left) {
                Some(estimated) => open.push(to, estimated, weight),
                None => {
                    if let Err(error) = note_overflow(self.overflowed, from.clone(), to) {
                        self.failure = Some(error);
                    }
                }
            },
            Ok(None) => {}
            Err(error) => self.failure = Some(error),
        }
    }
}
