//! A set of routes, held as the graph that they make up together.

use alloc::vec;
use alloc::vec::Vec;

use num_traits::{CheckedAdd, One, Zero};

use super::listing::Listing;
use crate::model::error::SearchError;
use crate::model::route::Route;

/// Every walk from a start to a goal of this graph is in the set, and every node is on one.
#[derive(Clone, Debug)]
pub(crate) struct RouteSet<N, W> {
    pub(super) graph: Listing<N, W>,
    pub(super) is_goal: Vec<bool>,
}

impl<N: Clone, W: Clone> RouteSet<N, W> {
    /// Keeps the part of `listing` that leads to a goal. The goals are marked by id.
    pub(crate) fn new(listing: &Listing<N, W>, mut is_goal: Vec<bool>) -> Self {
        let kept = listing.leading_to(&is_goal);
        let mut is_kept = kept.iter();
        is_goal.retain(|_| is_kept.next() == Some(&true));
        Self { graph: listing.restricted_to(&kept), is_goal }
    }

    pub(crate) fn nodes(&self) -> &[N] {
        &self.graph.nodes
    }

    pub(crate) fn count<C: Zero + One + CheckedAdd>(&self) -> Result<C, SearchError<N, W>> {
        let mut order = Vec::new();
        self.graph.sort_topologically(&mut order, &mut Vec::new())?;
        count_in_order(&self.graph, &self.is_goal, &order).ok_or(SearchError::CountOverflow)
    }

    /// The loop-free routes, all of which cost `cost`.
    pub(crate) fn routes(&self, cost: W) -> impl Iterator<Item = Route<N, W>> {
        let mut walk = Walk {
            set: self,
            next_start: 0,
            path: Vec::new(),
            blocked: vec![false; self.is_goal.len()],
            dead_ends: Vec::new(),
        };
        core::iter::from_fn(move || {
            let path = walk.advance()?;
            let nodes = path.iter().map(|at| self.graph.nodes[at.id].clone()).collect();
            let weight = |at: &Place| self.graph.edges(at.id)[at.edges_tried - 1].1.clone();
            let weights = path[..path.len() - 1].iter().map(weight).collect();
            Some(Route { nodes, weights, cost: cost.clone() })
        })
    }
}

/// A cycle or an overflow in a dead end does not count. Few graphs have one, so only then are the
/// dead ends taken out.
pub(crate) fn count_routes<N: Clone, W: Clone, C: Zero + One + CheckedAdd>(
    listing: &Listing<N, W>,
    is_goal: Vec<bool>,
) -> Result<C, SearchError<N, W>> {
    let mut order = Vec::with_capacity(is_goal.len());
    let sorted = listing.sort_topologically(&mut order, &mut Vec::new()).ok();
    let count = sorted.and_then(|()| count_in_order(listing, &is_goal, &order));
    count.map_or_else(|| RouteSet::new(listing, is_goal).count(), Ok)
}

fn count_in_order<N: Clone, W: Clone, C: Zero + One + CheckedAdd>(
    graph: &Listing<N, W>,
    is_goal: &[bool],
    order: &[usize],
) -> Option<C> {
    let first_count = |id| if id < graph.start_costs.len() { C::one() } else { C::zero() };
    let (mut counts, mut total): (Vec<C>, _) =
        ((0..order.len()).map(first_count).collect(), C::zero());
    for &from in order {
        // Taken out, so that big integers are freed as the loop passes.
        let count = core::mem::replace(&mut counts[from], C::zero());
        for &(to, _) in graph.edges(from) {
            counts[to] = counts[to].checked_add(&count)?;
        }
        if is_goal[from] {
            total = total.checked_add(&count)?;
        }
    }
    Some(total)
}

/// A depth-first walk over the loop-free routes.
///
/// Where there are cycles, the path can cut a node off from every goal. Such a node stays blocked
/// until the walk backs out of a node that did lead somewhere, so routes are O(n·m) apart at most.
struct Walk<'a, N, W> {
    set: &'a RouteSet<N, W>,
    next_start: usize,
    path: Vec<Place>,
    blocked: Vec<bool>,
    dead_ends: Vec<usize>,
}

struct Place {
    id: usize,
    edges_tried: usize,
    led_to_goal: bool,
}

impl<N: Clone, W: Clone> Walk<'_, N, W> {
    fn advance(&mut self) -> Option<&[Place]> {
        loop {
            let id = if let Some(top) = self.path.last_mut() {
                let Some(&(to, _)) = self.set.graph.edges(top.id).get(top.edges_tried) else {
                    self.back_out();
                    continue;
                };
                top.edges_tried += 1;
                to
            } else {
                self.set.graph.start_costs.get(self.next_start)?;
                self.next_start += 1;
                self.next_start - 1
            };
            if !self.blocked[id] {
                self.blocked[id] = true;
                self.path.push(Place { id, edges_tried: 0, led_to_goal: self.set.is_goal[id] });
                if self.set.is_goal[id] {
                    return Some(&self.path);
                }
            }
        }
    }

    fn back_out(&mut self) {
        let Some(left) = self.path.pop() else { return };
        self.dead_ends.push(left.id);
        if left.led_to_goal {
            self.dead_ends.drain(..).for_each(|id| self.blocked[id] = false);
            if let Some(parent) = self.path.last_mut() {
                parent.led_to_goal = true;
            }
        }
    }
}
