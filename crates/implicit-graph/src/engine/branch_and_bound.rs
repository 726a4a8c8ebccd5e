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
use crate::frontier::Heap;
use crate::model::{ImplicitGraph, MaybeRoute, Route, SearchError, Weight};
use crate::run::{Fallible, OutOfMemory, Run, bytes_of, try_collect, try_each_edge, try_push};
use crate::store::Ids;

struct Arrival<W> {
    id: usize,
    cost: W,
    /// The entry that led here, and the weight of the edge from it.
    from: Option<(usize, W)>,
    steps: usize,
}

/// `None` is a promise too large for its type. Among equal ones the newest comes first, since it
/// tends to be nearest a goal.
type Promise<W> = (Option<Reverse<W>>, Reverse<usize>);

struct Trail<W> {
    arrivals: Vec<Arrival<W>>,
    /// By id, the entry of each node's dearest arrival.
    dearest: Vec<usize>,
    open: Heap<(), Promise<W>>,
    /// The entry of the best goal so far.
    best: Option<usize>,
}

/// It gives up, with `None`, only after `patience` expansions. `ids` is empty.
pub(crate) fn run<G: ImplicitGraph + ?Sized>(
    graph: &G,
    ids: &mut Ids<G::Node>,
    Run { starts, meter, .. }: Run<'_, G::Node, G::Weight>,
    patience: usize,
    is_goal: &mut impl FnMut(&G::Node) -> bool,
    bound: &mut impl FnMut(&G::Node) -> G::Weight,
) -> Fallible<Option<MaybeRoute<G>>, G> {
    let (space, (arrivals, dearest, open)) = (graph.space(), Default::default());
    let mut trail = Trail { arrivals, dearest, open, best: None };
    let mut promise = |node: &G::Node, cost: &G::Weight| match bound(node) {
        left if left.is_valid() => Ok(cost.checked_sum(&left)),
        estimate => Err(SearchError::BadEstimate { node: node.clone(), estimate }),
    };
    for start in starts {
        let (id, cost) = (ids.id_of(&space, start.node.clone())?, start.cost.clone());
        let promised = promise(&start.node, &cost)?;
        trail.add(Arrival { id, cost, from: None, steps: 0 }, promised)?;
    }
    // Looking for a cycle each time that the routes double in length takes linear time in all.
    let (mut next_look, mut expanded, mut has_loss) = (2, 0, false);
    while let Some(((), (promised, Reverse(entry)))) = trail.open.pop_lowest()
        && trail.may_win(promised.as_ref().map(|promised| &promised.0))
    {
        let Arrival { id, cost, steps, .. } = &trail.arrivals[entry];
        if trail.dearest[*id] != entry {
            continue;
        }
        expanded += 1;
        if expanded > patience && expanded > 2 * ids.len() {
            return Ok(None);
        }
        let (from, cost, steps) = (ids.node(*id).clone(), cost.clone(), steps + 1);
        if steps > next_look {
            next_look *= 2;
            trail.route(&ids.names.nodes, entry)?;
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
            let id = ids.id_of(&space, to)?;
            let arrival = Arrival { id, cost: sum, from: Some((entry, weight)), steps };
            if !(has_loss && trail.gains_by_rounding(&arrival)) {
                trail.add(arrival, promised)?;
            }
            Ok(())
        })?;
        meter.hold(|| ids.bytes() + bytes_of(&trail.arrivals) + trail.open.bytes())?;
        meter.expand(ids.len())?;
    }
    Ok(Some(trail.best.map(|entry| trail.route(&ids.names.nodes, entry)).transpose()?))
}

impl<W: Weight> Trail<W> {
    #[inline]
    fn may_win(&self, promise: Option<&W>) -> bool {
        promise.zip(self.best).is_none_or(|(promise, best)| *promise > self.arrivals[best].cost)
    }

    /// Queues an arrival, unless its node has had one as dear.
    #[inline]
    fn add(&mut self, arrival: Arrival<W>, promise: Option<W>) -> Result<(), OutOfMemory> {
        let entry = self.arrivals.len();
        match self.dearest.get_mut(arrival.id) {
            Some(known) if arrival.cost > self.arrivals[*known].cost => *known = entry,
            Some(_) => return Ok(()),
            None => try_push(&mut self.dearest, entry)?,
        }
        self.open.insert((), (promise.map(Reverse), Reverse(entry)))?;
        try_push(&mut self.arrivals, arrival)
    }

    fn way_back<'a>(
        &'a self,
        last: &'a Arrival<W>,
    ) -> impl Iterator<Item = &'a Arrival<W>> + Clone {
        successors(Some(last), |at| Some(&self.arrivals[at.from.as_ref()?.0]))
    }

    /// Whether an arrival closes a cycle whose weights cancel, but for rounding.
    #[cold]
    fn gains_by_rounding(&self, new: &Arrival<W>) -> bool {
        let known = self.dearest.get(new.id).map(|&entry| &self.arrivals[entry].cost);
        let Some(known) = known.filter(|&known| new.cost > *known) else { return false };
        self.way_back(new).skip(1).position(|at| at.id == new.id).is_some_and(|len| {
            let lap = self.way_back(new).take(len + 1).filter_map(|at| Some(&at.from.as_ref()?.1));
            is_rounding([known, &new.cost], lap)
        })
    }

    /// The route to an entry, unless it goes round a cycle.
    fn route<N: Clone>(&self, nodes: &[N], entry: usize) -> Result<Route<N, W>, SearchError<N, W>> {
        let mut way: Vec<_> = self.way_back(&self.arrivals[entry]).collect();
        way.reverse();
        let nodes = try_collect(way.iter().map(|at| nodes[at.id].clone()));
        let nodes = nodes.or(Err(SearchError::OutOfMemory))?;
        let mut places = HashMap::with_capacity(way.len());
        for (place, at) in way.iter().enumerate() {
            if let Some(first) = places.insert(at.id, place) {
                return Err(SearchError::Cycle { nodes: nodes[first..place].to_vec() });
            }
        }
        let weights = way.iter().filter_map(|at| Some(at.from.clone()?.1)).collect();
        Ok(Route { nodes, weights, cost: self.arrivals[entry].cost.clone() })
    }
}
