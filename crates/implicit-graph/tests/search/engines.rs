//! Every way of finding one cheapest route, behind one call.

use std::fmt::Debug;
use std::ops::ControlFlow;

use implicit_graph::prelude::*;
use implicit_graph::{Stats, Weight};

use crate::test_graph::{Goal, Node, TestGraph, walk};

pub(crate) type Outcome<W> = Result<Option<W>, SearchError<Node, W>>;
pub(crate) type Estimate<'a, W> = &'a dyn Fn(&Node) -> W;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Engine {
    Named(Solver),
    AStar,
    IdaStar,
    Bidirectional,
}

pub(crate) const AUTO: Engine = Engine::Named(Solver::Auto);
pub(crate) const BFS: Engine = Engine::Named(Solver::Bfs);
pub(crate) const ZERO_ONE: Engine = Engine::Named(Solver::ZeroOneBfs);
pub(crate) const BUCKETS: Engine = Engine::Named(Solver::Buckets);
pub(crate) const DIJKSTRA: Engine = Engine::Named(Solver::Dijkstra);
pub(crate) const DP: Engine = Engine::Named(Solver::TopologicalDp);
pub(crate) const BELLMAN_FORD: Engine = Engine::Named(Solver::BellmanFord);

impl Engine {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Solver::ALL.iter().copied().map(Self::Named).chain([
            Self::AStar,
            Self::IdaStar,
            Self::Bidirectional,
        ])
    }

    /// The least cost, with no estimate and no limit.
    pub(crate) fn cost<W: Weight + Debug>(
        self,
        graph: &TestGraph<W>,
        starts: &[Node],
        goals: &[Node],
    ) -> Outcome<W> {
        self.run(&mut Search::new(graph), starts, goals, &|_| W::zero())
    }

    /// The least cost. Panics if the route is not sound, or if asking for the cost alone differs.
    pub(crate) fn run<W: Weight + Debug, P: FnMut(Stats) -> ControlFlow<()>>(
        self,
        search: &mut Search<&TestGraph<W>, P>,
        starts: &[Node],
        goals: &[Node],
        estimate: Estimate<'_, W>,
    ) -> Outcome<W> {
        let is_goal: Goal<'_> = &|node| goals.contains(node);
        let from = || starts.to_vec();
        let (cost, route) = match self {
            Self::Named(solver) => {
                search.set_solver(solver);
                (Some(search.cost(from(), is_goal)), search.route(from(), is_goal))
            }
            Self::AStar => (
                Some(search.astar_cost(from(), is_goal, estimate)),
                search.astar(from(), is_goal, estimate),
            ),
            Self::IdaStar => (None, search.idastar(from(), is_goal, estimate)),
            Self::Bidirectional => (None, search.bidirectional(from(), goals.to_vec())),
        };
        if let Ok(Some(route)) = &route {
            walk(search.graph(), starts, goals, route);
        }
        let outcome = route.map(|route| route.as_ref().map(Route::cost));
        // Compared as text, since an error may hold NaN.
        assert!(cost.is_none_or(|cost| format!("{cost:?}") == format!("{outcome:?}")), "{self:?}");
        outcome
    }
}
