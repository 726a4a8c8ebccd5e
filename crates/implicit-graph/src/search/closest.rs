//! The route to a goal, or as near to one as a search can get.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::{Query, Search};
use crate::engine::astar::Verdict;
use crate::model::{Answer, Ending, ImplicitGraph, NodeOf, Route, SearchError, Task, WeightOf};
use crate::run::{CostLimit, Failure, Fallible, Objective, Progress, checked_estimate};

type ClosestOf<G> = Closest<NodeOf<G>, WeightOf<G>>;

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// A cheapest route to a goal, as [`astar`](Self::astar) finds. If there is none, it is a
    /// cheapest route to a node of least estimate: the nearest miss.
    ///
    /// A limit is no error here, and [`Closest::approach`] tells if one was met. Under
    /// [`max_cost`](Self::max_cost), the route ends at the closest node within that cost. Under
    /// [`max_nodes`](Self::max_nodes), it ends at the closest that has been expanded or is a start.
    /// The result is `None` only if no start within the cost limit has a finite estimate.
    ///
    /// The preconditions and the complexity are those of `astar`. With no goal in reach, it goes
    /// through all that the starts reach, so set a limit on a large or endless graph.
    ///
    /// # Errors
    /// As for [`astar`](Self::astar), but for those two limits.
    ///
    /// ```
    /// use implicit_graph::{Approach, prelude::*};
    ///
    /// let maze: Grid<char> = "S..#E".parse()?;
    /// let end = Pos::new(0, 4);
    /// let mut search = Search::new(maze.walk_on(|&cell| cell != '#'));
    /// let near = search.astar_closest([Pos::ORIGIN], |&pos| pos == end, |pos| pos.manhattan(end))?;
    /// let near = near.ok_or("no start")?;
    /// assert_eq!((*near.route.goal(), near.approach), (Pos::new(0, 2), Approach::NoRoute));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn astar_closest(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        is_goal: impl FnMut(&G::Node) -> bool,
        estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<Option<ClosestOf<G>>, G> {
        self.ask(|query| {
            query.begin(starts)?;
            approach(query, is_goal, estimate)
        })
    }
}

fn approach<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    mut is_goal: impl FnMut(&G::Node) -> bool,
    estimate: impl FnMut(&G::Node) -> G::Weight,
) -> Fallible<Option<ClosestOf<G>>, G> {
    // The limit is on the cost alone, since a node may be closest though no goal lies within it.
    let limit = core::mem::replace(&mut query.limit, CostLimit(None));
    let estimate = RefCell::new(estimate);
    let estimate = |node: &G::Node| (estimate.borrow_mut())(node);
    // The estimate and the cost of the closest node so far, and that node.
    let (mut closest, mut too_dear) = (None, Vec::new());
    let mut note = |node: &G::Node, cost: &G::Weight, left| {
        if let Ok(Some(left)) = checked_estimate(node, left)
            && closest.as_ref().is_none_or(|(least, its_cost, _)| (&left, cost) < (least, its_cost))
        {
            closest = Some((left, cost.clone(), node.clone()));
        }
    };
    for start in query.memory.tree.starts.iter().filter(|start| limit.allows(&start.cost)) {
        note(&start.node, &start.cost, estimate(&start.node));
    }
    let mut judge = |node: &G::Node, cost: &G::Weight| {
        if !limit.allows(cost) {
            too_dear.push(node.clone());
            return Verdict::Skip;
        }
        note(node, cost, estimate(node));
        Verdict::goal_if(is_goal(node))
    };
    let is_cut_short = match query.astar(Task::Route, &mut judge, &mut { estimate }) {
        Ok((Ending::Goal(goal, _), _)) => {
            let route = query.astar_route(&goal)?;
            query.check_estimates(&route, Objective::Shortest, &mut { estimate })?;
            return Ok(Some(Closest { route, approach: Approach::Arrived }));
        }
        Ok(_) => {
            query.memory.overflows.check_listed(limit, |_| true)?;
            // A node that was too dear may have been reached again more cheaply.
            let (space, store) = (query.graph.space(), &query.memory.tree.store);
            let is_beyond =
                |node| store.label(&space, node).is_some_and(|label| !limit.allows(label.cost));
            too_dear.iter().any(is_beyond)
                || limit.is_finite() && !query.memory.overflows.is_empty()
        }
        Err(Failure(SearchError::NodeLimit { .. })) => true,
        Err(failure) => return Err(failure),
    };
    let approach = if is_cut_short { Approach::CutShort } else { Approach::NoRoute };
    closest.map(|(.., end)| Ok(Closest { route: query.astar_route(&end)?, approach })).transpose()
}

/// What [`Search::astar_closest`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Closest<N, W> {
    /// Its [`goal`](Route::goal) is the node at which it ends, which may be no goal.
    pub route: Route<N, W>,
    /// Why it ends there.
    pub approach: Approach,
}

/// How near a [`Closest`] route comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Approach {
    /// It ends at a goal.
    Arrived,
    /// No goal can be reached, and no node that can is closer.
    NoRoute,
    /// A limit stopped the search, so a goal or a closer node may lie further on.
    CutShort,
}
