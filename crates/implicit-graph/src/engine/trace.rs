//! From a chain of parents to a route.

use alloc::vec::Vec;

use crate::model::{ImplicitGraph, Internal, Route, SearchError, Start, StartOf, Weight};
use crate::run::{Fallible, Objective};
use crate::store::{Link, Store};

/// The places of a query's starts, sorted by link, for queries that trace many routes.
#[derive(Default)]
pub(crate) struct StartIndex(Vec<(Link, usize)>);

impl StartIndex {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn fill(&mut self, links: &mut dyn Iterator<Item = Link>) {
        self.0.clear();
        self.0.extend(links.zip(0..));
        self.0.sort_unstable();
    }

    /// The place of the start that has this link. An empty index goes through them all.
    pub(crate) fn place_of<N, W>(&self, starts: &[Start<N, W>], link: Link) -> Option<usize> {
        match self.0.binary_search_by_key(&link, |&(link, _)| link) {
            Ok(found) => Some(self.0[found].1),
            Err(_) => starts.iter().position(|start| start.link == link),
        }
    }
}

/// Rebuilds the route to `goal`, a node that the store has settled at `cost`.
pub(crate) fn trace_route<G: ImplicitGraph>(
    graph: &G,
    store: &Store<G::Node, G::Weight>,
    starts: &[StartOf<G>],
    index: &StartIndex,
    goal: &G::Node,
    cost: G::Weight,
    objective: Objective,
) -> Fallible<Route<G::Node, G::Weight>, G> {
    let space = graph.space();
    let broken = || SearchError::InconsistentGraph { node: goal.clone() };
    let mut root = store.label(&space, goal).ok_or_else(broken)?.link;
    let mut way_back = Vec::new();
    while let Some(parent) = store.parent(root) {
        // Only a weight type that breaks its laws can make the chain loop.
        if way_back.len() == store.discovered() {
            return Err(broken().into());
        }
        way_back.push(root);
        root = parent;
    }
    let start = &starts[index.place_of(starts, root).ok_or_else(broken)?];
    if way_back.is_empty() && start.node != *goal {
        return Err(broken().into());
    }
    // The goal is compared itself, since two nodes may wrongly share a number.
    let is_at = |back: usize, number, node: &G::Node| {
        store.links_to(way_back[back], number, node) && (back > 0 || node == goal)
    };
    graph.innermost(Internal).walk(start, way_back.len(), is_at, cost, objective)
}

/// This is a method of the graph so that `neighbors` is inlined into it; `engine/mod.rs` says why.
trait Walk: ImplicitGraph {
    /// Walks `steps` edges from `start`. `is_at` tells whether a node is the one so many steps
    /// before the goal.
    ///
    /// A space cannot turn numbers back into nodes, but `neighbors` can. That also finds the weights.
    fn walk(
        &self,
        start: &StartOf<Self>,
        steps: usize,
        is_at: impl Fn(usize, Option<usize>, &Self::Node) -> bool,
        cost: Self::Weight,
        objective: Objective,
    ) -> Fallible<Route<Self::Node, Self::Weight>, Self> {
        let mut route = Route::starting_at(start.node.clone(), cost);
        route.nodes.reserve_exact(steps);
        route.weights.reserve_exact(steps);
        let (space, mut so_far) = (self.space(), start.cost.clone());
        for back in (0..steps).rev() {
            let mut best = None;
            self.numbered_neighbors(Internal, &space, route.goal(), |number, to, weight| {
                if is_at(back, number, &to)
                    && weight.is_valid()
                    && !weight.is_impassable()
                    && best
                        .as_ref()
                        .is_none_or(|(_, known)| beats(&so_far, [&weight, known], objective))
                {
                    best = Some((to, weight));
                }
            });
            let broken = || SearchError::InconsistentGraph { node: route.goal().clone() };
            let (to, weight) = best.ok_or_else(broken)?;
            so_far = so_far.checked_sum(&weight).ok_or_else(broken)?;
            route.push(to, weight);
        }
        Ok(route)
    }
}

impl<G: ImplicitGraph + ?Sized> Walk for G {}

/// Of two parallel edges, the sum decides, and the weight does where the sums are equal.
#[cold]
fn beats<W: Weight>(so_far: &W, [new, known]: [&W; 2], objective: Objective) -> bool {
    match (so_far.checked_sum(new), so_far.checked_sum(known)) {
        (Some(new), Some(known)) if new != known => objective.prefers(&new, &known),
        (Some(_), None) => true,
        (None, Some(_)) => false,
        _ => objective.prefers(new, known),
    }
}
