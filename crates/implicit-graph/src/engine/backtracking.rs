//! The longest simple route, by backtracking: try every route that visits no node twice.
//!
//! The problem is NP-hard, so nothing avoids exponential time on every graph. But corridors can be
//! taken in one step, and `simple_routes.rs` spends little time in dead ends.

use alloc::vec::Vec;

use itertools::Itertools;

use super::corridors::Corridors;
use super::listing::Listing;
use super::route_set::RouteSet;
use super::simple_routes::{Edges, Walk};
use crate::model::{Route, SearchError, Weight};
use crate::run::{AnyMeter, CostLimit, Failure};

/// Counts each visit as a node discovered, so that the node limit bounds the time.
pub(crate) fn run<N: Clone + PartialEq, W: Weight>(
    routes: &RouteSet<N, W>,
    limit: CostLimit<'_, W>,
    meter: &mut AnyMeter<'_>,
) -> Result<Option<Route<N, W>>, Failure<N, W>> {
    let corridors = Corridors::new(routes);
    let RouteSet { graph, is_goal } = &corridors.collapsed()?;
    let mut walk =
        Walk::new(edges_worth_trying(graph, is_goal), is_goal, graph.start_costs.clone());
    let (mut best, mut visits) = (None, graph.start_costs.len());
    (1..=visits).try_for_each(|starts| meter.expand(starts))?;
    let node = |id: usize| routes.graph.nodes[graph.nodes[id]].clone();
    let mut step = |from, cost: &W, (to, weight): &(usize, W)| {
        visits += 1;
        meter.expand(visits)?;
        let overflow = || Failure(SearchError::Overflow { from: node(from), to: node(*to) });
        cost.checked_sum(weight).ok_or_else(overflow)
    };
    while let Some(cost) = walk.advance(&mut step)? {
        if best.as_ref().is_none_or(|best| cost > best) {
            limit.check(best.insert(cost.clone()))?;
            walk.keep();
        }
    }
    meter.discover(visits)?;
    best.map(|cost| corridors.spread(&walk.kept(&graph.nodes, cost))).transpose()
}

/// A route cannot come back to a node. So it must end at a lone goal, and if only one node leads
/// there, as in most mazes, it must go from that node straight to the goal.
fn edges_worth_trying<'a, N: Clone, W: Clone>(
    graph: &'a Listing<N, W>,
    is_goal: &[bool],
) -> Vec<Edges<'a, W>> {
    let mut exits: Vec<_> = (0..is_goal.len()).map(|id| graph.edges(id)).collect();
    let Ok(goal) = is_goal.iter().positions(|&is_goal| is_goal).exactly_one() else { return exits };
    exits[goal] = &[];
    let entrances = graph.arcs().filter(|&(from, to)| to == goal && from != goal);
    if let Ok((door, _)) = entrances.dedup().exactly_one()
        && let Some((first, last)) =
            exits[door].iter().positions(|&(to, _)| to == goal).minmax().into_option()
    {
        exits[door] = &exits[door][first..=last];
    }
    exits
}
