//! The longest route, by best-first branch and bound: A* with its order turned round.
//!
//! A *bound* says how much more a node can gain at most. So its cost plus its bound, its *promise*,
//! is at least the total of any route through it. Nodes are expanded by their promise, greatest first,
//! and the search ends when none promises more than the best goal so far. A goal is expanded like
//! any other node, since a route may go on from it to a better one.
//!
//! A node that is reached again with a greater cost is expanded again, so the bound need not be
//! consistent. Each such arrival is an entry of its own in a *trail*, with the entry that led to it.
//! If the way back from an entry passes a node twice, it has gained by going round a cycle.
//!
//! A loose bound can make the arrivals exponentially many. So the search gives up once most of its
//! work is repeated, and its caller then tries to solve the whole graph instead.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::iter::successors;

use hashbrown::HashMap;

use super::bellman_ford::is_rounding;
use crate::frontier::heap::Heap;
use crate::model::error::SearchError;
use crate::model::graph::{ImplicitGraph, MaybeRoute};
use crate::model::route::Route;
use crate::model::space::Space;
use crate::model::weight::Weight;
use crate::run::Run;
use crate::run::allocation::{bytes_of, try_push};
use crate::run::edges::try_each_edge;
use crate::run::failure::{Failure, Fallible};
use crate::store::labels::{Labels, NO_PARENT};

/// `H` is the store's handle for a node.
struct Arrival<H, W> {
    node: H,
    cost: W,
    /// The entry that led here, and the weight of the edge from it.
    from: Option<(usize, W)>,
    steps: usize,
}

/// `None` is a promise too large for its type. Among equal ones the newest comes first, since it
/// tends to be nearest a goal.
type Promise<W> = (Option<Reverse<W>>, Reverse<usize>);

struct Trail<H, W> {
    arrivals: Vec<Arrival<H, W>>,
    open: Heap<(), Promise<W>>,
    /// The entry of the best goal so far.
    best: Option<usize>,
}

/// The starts have their labels already. It gives up, with `None`, only after `patience` expansions.
pub(crate) fn run<G: ImplicitGraph + ?Sized, L: Labels<G::Node, G::Weight>>(
    graph: &G,
    labels: &mut L,
    run: &mut Run<'_, G::Node, G::Weight>,
    patience: usize,
    mut is_goal: impl FnMut(&G::Node) -> bool,
    bound: &mut impl FnMut(&G::Node) -> G::Weight,
) -> Fallible<Option<MaybeRoute<G>>, G> {
    let space = graph.space();
    let mut trail = Trail { arrivals: Vec::new(), open: Heap::default(), best: None };
    let mut promise = |node: &G::Node, cost: &G::Weight| match bound(node) {
        left if left.is_valid() => Ok(cost.checked_sum(&left)),
        estimate => Err(SearchError::BadEstimate { node: node.clone(), estimate }),
    };
    for start in run.starts {
        let (node, cost) = (labels.handle(&start.node, start.link), start.cost.clone());
        let promised = promise(&start.node, &cost)?;
        trail.add(Arrival { node, cost, from: None, steps: 0 }, promised)?;
    }
    // Looking for a cycle each time that the routes double in length takes linear time in all.
    let (mut next_look, mut expanded, mut has_loss) = (2, 0, false);
    while let Some(((), (promised, Reverse(entry)))) = trail.open.pop_lowest()
        && trail.may_win(promised.as_ref().map(|promised| &promised.0))
    {
        let Arrival { node, cost, steps, .. } = &trail.arrivals[entry];
        if labels.cost(&space, node) > *cost {
            continue;
        }
        expanded += 1;
        if expanded > patience && expanded > 2 * labels.discovered() {
            return Ok(None);
        }
        let (from, cost, steps) = (labels.node(node).clone(), cost.clone(), steps + 1);
        if steps > next_look {
            next_look *= 2;
            trail.route(labels, entry)?;
        }
        if is_goal(&from) && trail.may_win(Some(&cost)) {
            trail.best = Some(entry);
        }
        try_each_edge(graph, &from, &mut |to, weight| {
            let Some(sum) = cost.checked_sum(&weight) else {
                return Err(SearchError::Overflow { from: from.clone(), to }.into());
            };
            let promised = promise(&to, &sum)?;
            if !trail.may_win(promised.as_ref()) {
                return Ok(());
            }
            has_loss |= G::Weight::IS_ROUNDED && weight < Weight::zero();
            if has_loss && trail.gains_by_rounding(labels, &space, entry, &to, &weight, &sum) {
                return Ok(());
            }
            let to = (labels.key(space.index_of(&to), &to), to);
            let offer = labels.offer(&space, to, &sum, NO_PARENT, |known, _| sum > *known);
            let Some(node) = offer.map_err(|to| labels.blame(&space, &to))?.taken else {
                return Ok(());
            };
            trail.add(Arrival { node, cost: sum, from: Some((entry, weight)), steps }, promised)
        })?;
        run.meter.hold(|| labels.bytes() + bytes_of(&trail.arrivals) + trail.open.bytes())?;
        run.meter.expand(labels.discovered())?;
    }
    trail.best.map(|entry| trail.route(labels, entry)).transpose().map(Some)
}

impl<H, W: Weight> Trail<H, W> {
    #[inline]
    fn may_win(&self, promise: Option<&W>) -> bool {
        promise.zip(self.best).is_none_or(|(promise, best)| *promise > self.arrivals[best].cost)
    }

    #[inline]
    fn add<N>(&mut self, arrival: Arrival<H, W>, promise: Option<W>) -> Result<(), Failure<N, W>> {
        self.open.insert((), (promise.map(Reverse), Reverse(self.arrivals.len())))?;
        Ok(try_push(&mut self.arrivals, arrival)?)
    }

    fn way_back(&self, entry: usize) -> impl Iterator<Item = &Arrival<H, W>> + Clone {
        successors(Some(&self.arrivals[entry]), |at| Some(&self.arrivals[at.from.as_ref()?.0]))
    }

    /// Whether an edge from `entry` closes a cycle whose weights cancel, but for rounding.
    #[cold]
    fn gains_by_rounding<N: Eq>(
        &self,
        labels: &impl Labels<N, W, Handle = H>,
        space: &impl Space<N>,
        entry: usize,
        to: &N,
        weight: &W,
        sum: &W,
    ) -> bool {
        let Some(known) = labels.label(space, to).filter(|known| sum > known.cost) else {
            return false;
        };
        let Some(len) = self.way_back(entry).position(|at| labels.node(&at.node) == to) else {
            return false;
        };
        let lap = self.way_back(entry).take(len).filter_map(|at| Some(&at.from.as_ref()?.1));
        is_rounding([known.cost, sum], lap.chain([weight]))
    }

    /// The route to an entry, unless it goes round a cycle.
    fn route<N: Clone + Eq + core::hash::Hash>(
        &self,
        labels: &impl Labels<N, W, Handle = H>,
        entry: usize,
    ) -> Result<Route<N, W>, Failure<N, W>> {
        let mut route = Route {
            nodes: self.way_back(entry).map(|at| labels.node(&at.node).clone()).collect(),
            weights: self.way_back(entry).filter_map(|at| Some(at.from.clone()?.1)).collect(),
            cost: self.arrivals[entry].cost.clone(),
        };
        route.reverse();
        let mut places = HashMap::with_capacity(route.nodes.len());
        for (place, node) in route.nodes.iter().enumerate() {
            if let Some(first) = places.insert(node, place) {
                return Err(SearchError::Cycle { nodes: route.nodes[first..place].to_vec() }.into());
            }
        }
        drop(places);
        Ok(route)
    }
}
