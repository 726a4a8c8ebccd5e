//! The cost from every node to the nearest goal, and the way to go.

use core::borrow::Borrow;
use core::fmt;
use core::ops::{ControlFlow, Index};

use super::Search;
use super::distance_map::DistanceMap;
use crate::model::error::SearchError;
use crate::model::graph::{Answer, MaybeRoute, Reversible};
use crate::model::weight::SumLaw;
use crate::model::wrappers::Reversed;
use crate::run::edges::check_law;
use crate::run::meter::Stats;

impl<G: Reversible, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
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
    /// The graph's own [`start_cost`](crate::ImplicitGraph::start_cost) plays no part. The goals are
    /// where this search starts, so [`with_start_costs`](Self::with_start_costs) gives each of them a
    /// cost, which a route that ends there pays. That makes a field for fleeing.
    ///
    /// If a rule lets a move leave a wall, as `|_, &to| to != '#'` does, walls get costs too.
    ///
    /// # Errors
    /// As for [`distances`](Self::distances), and [`UnsuitableWeight`](SearchError::UnsuitableWeight)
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
    pub fn into_distances_to(
        self,
        goals: impl IntoIterator<Item = G::Node>,
    ) -> Answer<FlowField<G>, G> {
        check_law(&[SumLaw::Additive, SumLaw::Absorbing])?;
        let map = self.wrapped(Reversed).into_distances(goals);
        map.map(FlowField).map_err(SearchError::turned_round)
    }
}

/// The costs that [`Search::into_distances_to`] found. It holds the graph, as a [`DistanceMap`] does.
pub struct FlowField<G: Reversible>(pub(crate) DistanceMap<Reversed<G>>);

impl<G: Reversible> FlowField<G> {
    /// The least cost from `node` to a goal, or `None` if it has no route to one.
    pub fn cost(&self, node: &G::Node) -> Option<G::Weight> {
        self.0.cost(node)
    }

    /// The node after `node` on a cheapest route to a goal. It is `None` where that route ends, and
    /// where there is none. This looks only at the node's own edges, however far the goal is.
    pub fn next_step(&self, node: &G::Node) -> Option<G::Node> {
        let view = self.0.view();
        view.find(node)?;
        view.tree.parent(view.graph, &view.graph.0, node)
    }

    /// A cheapest route from `node` to a goal, or `None` if there is none.
    ///
    /// # Errors
    /// [`InconsistentGraph`](SearchError::InconsistentGraph), if the edges have changed.
    pub fn route(&self, node: &G::Node) -> Answer<MaybeRoute<G>, G> {
        let mut route = self.0.route(node)?;
        if let Some(route) = &mut route {
            route.nodes.reverse();
            route.weights.reverse();
        }
        Ok(route)
    }

    /// Each node with its cost, in the order of [`DistanceMap::iter`].
    pub fn iter(&self) -> impl Iterator<Item = (&G::Node, G::Weight)> {
        self.0.iter()
    }

    /// How many nodes have a route to a goal.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// True if no node has, which means that there were no goals within the cost limit.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Takes a node or a reference to one. Panics if it has no route to a goal, as a `HashMap` does for
/// a missing key; [`cost`](FlowField::cost) gives `None` instead.
impl<G: Reversible, Q: Borrow<G::Node>> Index<Q> for FlowField<G> {
    type Output = G::Weight;

    #[track_caller]
    fn index(&self, node: Q) -> &G::Weight {
        &self.0[node]
    }
}

impl<G: Reversible<Node: fmt::Debug, Weight: fmt::Debug>> fmt::Debug for FlowField<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
