//! The route to a goal, or as near to one as a search can get.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::{ControlFlow, Deref};

use super::Search;
use super::astar::run;
use crate::engine::astar::Verdict;
use crate::model::allocation::try_push;
use crate::model::error::SearchError;
use crate::model::graph::{Answer, ImplicitGraph, NodeOf, WeightOf};
use crate::model::halt::Lift;
use crate::model::job::{Ending, Task};
use crate::model::route::Route;
use crate::model::weight::Weight;
use crate::run::Objective;
use crate::run::edges::checked_estimate;
use crate::run::meter::Stats;

type ClosestOf<G> = Closest<NodeOf<G>, WeightOf<G>>;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// A cheapest route to a goal, as [`astar`](Self::astar) finds. If there is none, it is a
    /// cheapest route to a node of least estimate: the nearest miss.
    ///
    /// A limit is no error here, and [`Closest::approach`] tells if one was met. Under
    /// [`max_cost`](Self::max_cost), the route ends at the closest node within that cost. Under
    /// [`max_nodes`](Self::max_nodes), it ends at the closest that has been expanded or is a start.
    /// The result is `None` only if there is no start within the cost limit whose estimate is finite.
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
    /// let mut search = Search::new(maze.walk(|_, &to| to != '#'));
    /// let near = search.astar_closest([Pos::ORIGIN], |&pos| pos == end, |pos| pos.manhattan(end))?;
    /// let near = near.ok_or("no start")?;
    /// assert_eq!((*near.goal(), near.approach), (Pos::new(0, 2), Approach::NoRoute));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn astar_closest(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        mut is_goal: impl FnMut(&G::Node) -> bool,
        estimate: impl FnMut(&G::Node) -> G::Weight,
    ) -> Answer<Option<ClosestOf<G>>, G> {
        let mut query = self.begin(starts)?;
        let (limit, estimate) = (query.limit(), RefCell::new(estimate));
        // The estimate and the cost of the closest node so far, and that node.
        let (mut closest, mut too_dear, mut room) = (None, Vec::new(), Ok(()));
        let mut note = |node: &G::Node, cost: &G::Weight| {
            if let Ok(Some(left)) = checked_estimate(node, (estimate.borrow_mut())(node))
                && closest
                    .as_ref()
                    .is_none_or(|(least, its_cost, _)| (&left, cost) < (least, its_cost))
            {
                closest = Some((left, cost.clone(), node.clone()));
            }
        };
        for start in query.memory.tree.starts.iter().filter(|start| limit.allows(&start.cost)) {
            note(&start.node, &start.cost);
        }
        // The limit is on the cost alone, since a node may be closest though no goal lies within it.
        let judge = |node: &G::Node, cost: &G::Weight| {
            if !limit.allows(cost) {
                room = room.and(try_push(&mut too_dear, node.clone()));
                return Verdict::Skip;
            }
            note(node, cost);
            Verdict::goal_if(is_goal(node))
        };
        let (end, approach) =
            match run(&mut query, (Task::Route, None), judge, |node| (estimate.borrow_mut())(node))
            {
                Ok(Ending::Goal(goal, _)) => (Some(goal), Approach::Arrived),
                Ok(_) => {
                    query.memory.overflows.check_listed(limit, |_| true)?;
                    room.lift()?;
                    // A node that was too dear may have been reached again more cheaply.
                    let (space, store) = (query.graph.space(), &query.memory.tree.store);
                    let is_beyond = |node| {
                        store.label(&space, node).is_some_and(|label| !limit.allows(label.cost))
                    };
                    let is_limited = too_dear.iter().any(is_beyond)
                        || limit.is_finite() && !query.memory.overflows.is_empty();
                    (
                        closest.map(|(.., node)| node),
                        if is_limited { Approach::CutShort } else { Approach::NoRoute },
                    )
                }
                Err(SearchError::NodeLimit { .. }) => {
                    (closest.map(|(.., node)| node), Approach::CutShort)
                }
                Err(error) => return Err(error),
            };
        let Some(end) = end else { return Ok(None) };
        let mut route =
            query.memory.tree.trace(query.graph, (&end, Weight::zero()), Objective::Shortest)?;
        // A node on the way may have become cheaper since the last one got its cost.
        let first = query.graph.start_cost(&route.nodes[0]);
        let cost = route.weights.iter().try_fold(first, |cost, weight| cost.checked_sum(weight));
        route.cost = cost.ok_or(SearchError::InconsistentGraph { node: end })?;
        Ok(Some(Closest { route, approach }))
    }
}

/// What [`Search::astar_closest`] found. It dereferences to its route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Closest<N, W> {
    /// Its [`goal`](Route::goal) is the node at which it ends, which may be no goal.
    pub route: Route<N, W>,
    /// Why it ends there.
    pub approach: Approach,
}

impl<N, W> Deref for Closest<N, W> {
    type Target = Route<N, W>;

    fn deref(&self) -> &Route<N, W> {
        &self.route
    }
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
