//! The longest simple route, by backtracking: try every route that visits no node twice.
//!
//! The problem is NP-hard, so nothing avoids exponential time on every graph. But most of a plain
//! backtracking search is spent where the route has cut itself off from every goal, and that can be
//! avoided. A node from which no goal was found is a dead end, and stays one for as long as the
//! route that blocks it stands. So it stays blocked until the search backs out of a node that did
//! lead to a goal. Each dead region is then walked once, and not by every route through it.

use alloc::vec;
use alloc::vec::Vec;

use itertools::Itertools;

use super::corridors::Corridors;
use super::listing::Listing;
use super::route_set::RouteSet;
use crate::model::error::SearchError;
use crate::model::route::Route;
use crate::model::weight::Weight;
use crate::run::failure::Failure;
use crate::run::limit::CostLimit;
use crate::run::meter::AnyMeter;

/// Some of a node's edges, as targets and weights.
type Edges<'a, W> = &'a [(usize, W)];

/// A node of the current route.
struct Visit<'a, W> {
    id: usize,
    cost: W,
    /// The edges from it that have not been tried.
    untried: Edges<'a, W>,
    /// How many dead ends were known when it was entered.
    dead_ends_before: usize,
    led_to_goal: bool,
}

/// The dearest route so far.
struct Best<W> {
    cost: Option<W>,
    /// Each node's id, with the number of its exits that come after the one that was taken.
    places: Vec<(usize, usize)>,
    /// So many places are still those of the current route, and need not be copied again.
    shared: usize,
}

/// Counts each visit as a node discovered, so that the node limit bounds the time.
pub(crate) fn run<N: Clone + PartialEq, W: Weight>(
    routes: &RouteSet<N, W>,
    limit: CostLimit<'_, W>,
    meter: &mut AnyMeter<'_>,
) -> Result<Option<Route<N, W>>, Failure<N, W>> {
    let corridors = Corridors::new(routes);
    let RouteSet { graph, is_goal } = &corridors.collapsed()?;
    let exits = edges_worth_trying(graph, is_goal);
    let mut is_blocked = vec![false; is_goal.len()];
    let (mut route, mut dead_ends) = (Vec::new(), Vec::new());
    let mut best = Best { cost: None, places: Vec::new(), shared: 0 };
    let mut visits = 0;

    'starts: for (mut id, mut cost) in graph.start_costs.iter().cloned().enumerate() {
        loop {
            visits += 1;
            meter.expand(visits)?;
            is_blocked[id] = true;
            if is_goal[id] && best.cost.as_ref().is_none_or(|best| cost > *best) {
                limit.check(&cost)?;
                best.replace(&route, id, &cost);
            }
            let (untried, dead_ends_before) = (exits[id], dead_ends.len());
            let mut last = Visit { id, cost, untried, dead_ends_before, led_to_goal: is_goal[id] };

            // Back out until some node has an edge left to take.
            let (to, weight) = loop {
                if let Some((to, weight)) = last.untried.split_off_first() {
                    if !is_blocked[*to] {
                        break (*to, weight);
                    }
                    continue;
                }
                if last.led_to_goal {
                    is_blocked[last.id] = false;
                    dead_ends.drain(last.dead_ends_before..).for_each(|id| is_blocked[id] = false);
                } else {
                    dead_ends.push(last.id);
                }
                let Some(mut before) = route.pop() else { continue 'starts };
                best.shared = best.shared.min(route.len());
                before.led_to_goal |= last.led_to_goal;
                last = before;
            };
            let Some(sum) = last.cost.checked_sum(weight) else {
                let [from, to] =
                    [last.id, to].map(|id| routes.graph.nodes[graph.nodes[id]].clone());
                return Err(SearchError::Overflow { from, to }.into());
            };
            route.push(last);
            (id, cost) = (to, sum);
        }
    }
    meter.discover(visits)?;
    best.into_route(&graph.nodes, &exits).map(|route| corridors.spread(&route)).transpose()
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

impl<W: Clone> Best<W> {
    #[cold]
    fn replace(&mut self, route: &[Visit<'_, W>], goal: usize, cost: &W) {
        self.places.truncate(self.shared);
        self.places.extend(route[self.shared..].iter().map(|at| (at.id, at.untried.len())));
        self.places.push((goal, 0));
        (self.shared, self.cost) = (route.len(), Some(cost.clone()));
    }

    fn into_route<N: Clone>(self, nodes: &[N], exits: &[Edges<'_, W>]) -> Option<Route<N, W>> {
        let (cost, (_, before_goal)) = self.cost.zip(self.places.split_last())?;
        let weight =
            |&(id, later): &(usize, usize)| exits[id][exits[id].len() - later - 1].1.clone();
        let nodes = self.places.iter().map(|&(id, _)| nodes[id].clone()).collect();
        Some(Route { nodes, weights: before_goal.iter().map(weight).collect(), cost })
    }
}
