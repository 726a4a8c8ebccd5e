//! A set of routes, held as the graph that they make up together.

use alloc::vec;
use alloc::vec::Vec;
use core::convert::Infallible;

use num_traits::{CheckedAdd, One, Zero};

use super::listing::Listing;
use super::simple_routes::Walk;
use crate::model::{Route, SearchError};

/// Every walk from a start to a goal of this graph is in the set, and every node is on one.
#[derive(Clone, Debug)]
pub(crate) struct RouteSet<N, W> {
    pub(crate) graph: Listing<N, W>,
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

    pub(crate) fn count<C: Zero + One + CheckedAdd>(&self) -> Result<C, SearchError<N, W>> {
        let mut order = Vec::new();
        self.graph.sort_topologically(&mut order, &mut Vec::new())?;
        count_in_order(&self.graph, &self.is_goal, &order).ok_or(SearchError::CountOverflow)
    }

    /// The loop-free routes, all of which cost `cost`.
    pub(crate) fn routes(&self, cost: W) -> impl Iterator<Item = Route<N, W>> {
        let Self { graph, is_goal } = self;
        let exits = (0..is_goal.len()).map(|id| graph.edges(id)).collect();
        let mut walk = Walk::new(exits, is_goal, vec![(); graph.start_costs.len()]);
        core::iter::from_fn(move || {
            walk.advance(|_, (), _| Ok::<_, Infallible>(())).ok()??;
            walk.keep();
            Some(walk.kept(&graph.nodes, cost.clone()))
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
