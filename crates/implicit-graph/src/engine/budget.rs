//! The cheapest routes within a budget, where a weight is a pair: what an edge costs, and what it spends.
//!
//! A node can be worth reaching many times, each time at more cost but with less spent. So the queue
//! holds *arrivals*, cheapest first. One is *dominated*, and dropped, unless it has spent less than
//! every earlier arrival at its node. That takes one number for each node, whatever the budget.
//!
//! Most dominated arrivals need not even be queued. Each node also remembers the thriftiest arrival
//! that has been queued for it, and another that is no better in either part is dropped at once.

use alloc::vec::Vec;

use super::tight_edges::is_above;
use crate::frontier::WideningQueue;
use crate::model::{ImplicitGraph, Route, RouteOf, SearchError, Solver, Weight, WeightFault};
use crate::run::{CostLimit, Fallible, Run, bad_weight, bytes_of};
use crate::store::Ids;

pub(crate) fn has_negative_part<C: Weight, S: Weight>((cost, spent): &(C, S)) -> bool {
    *cost < C::zero() || *spent < S::zero()
}

/// A pair as the queue sees it. The ring of buckets orders arrivals by cost alone. That is enough
/// unless a free edge spends, which could lead to many arrivals in one bucket, so such an edge needs the heap.
#[derive(Clone, PartialEq, PartialOrd)]
struct Ranked<C, S>((C, S));

impl<C: Weight, S: Weight> Weight for Ranked<C, S> {
    fn zero() -> Self {
        Self(Weight::zero())
    }

    fn checked_sum(&self, other: &Self) -> Option<Self> {
        self.0.checked_sum(&other.0).map(Self)
    }

    #[inline(always)]
    fn as_small_integer(&self) -> Option<u32> {
        self.0.0.as_small_integer().filter(|&step| step > 0 || self.0.1 == S::zero())
    }
}

#[derive(Clone)]
struct Arrival<W> {
    id: u32,
    /// Its entry in the trail, if routes are wanted.
    entry: u32,
    total: W,
}

#[derive(Clone)]
struct Record<C, S> {
    thriftiest: Option<(C, S)>,
    /// What the last arrival that was taken from the queue had spent, and whether the node is a goal.
    taken: Option<(S, bool)>,
}

struct Front<C, S> {
    queue: WideningQueue<Arrival<(C, S)>, Ranked<C, S>>,
    records: Vec<Record<C, S>>,
    /// An entry for each arrival, if routes are wanted.
    trail: Option<Vec<Step<(C, S)>>>,
}

/// A node's id, the entry before, and the weight between them. A start is its own entry before.
type Step<W> = (u32, u32, W);

/// The best route within the budget, or with none, each that spends less than all cheaper ones.
/// Unless it `keeps_routes`, a route has only its goal and its cost.
pub(crate) fn run<C: Weight, S: Weight, G: ImplicitGraph<Weight = (C, S)> + ?Sized>(
    graph: &G,
    ids: &mut Ids<G::Node>,
    Run { starts, limit, meter, .. }: Run<'_, G::Node, (C, S)>,
    budget: CostLimit<'_, S>,
    keeps_routes: bool,
    mut is_goal: impl FnMut(&G::Node) -> bool,
) -> Fallible<Vec<RouteOf<G>>, G> {
    let (queue, records) = Default::default();
    let mut front = Front { queue, records, trail: keeps_routes.then(Vec::new) };
    let are_level = starts.iter().all(|start| start.cost.0 == starts[0].cost.0);
    front.queue.reset(if are_level { Solver::Auto } else { Solver::Dijkstra });
    for (start, entry) in starts.iter().filter(|start| budget.allows(&start.cost.1)).zip(0..) {
        let id = ids.id_of(&graph.space(), start.node.clone())?;
        front.add(id, start.cost.clone(), entry, Weight::zero());
    }
    let least_spent = starts.iter().map(|at| &at.cost.1).reduce(|a, b| if b < a { b } else { a });
    let (mut found, mut is_cut_short) = (Vec::<Arrival<(C, S)>>::new(), false);
    while let Some(arrival) = front.queue.pop() {
        let (cost, spent) = &arrival.total;
        if let Some((least, most)) = found.last().map(|best| &best.total) {
            if is_above(cost, least) && (budget.0.is_some() || Some(most) == least_spent) {
                break;
            } else if !is_above(most, spent) {
                continue;
            }
        }
        let Record { thriftiest, taken } = &mut front.records[arrival.id as usize];
        let is_better = |other: &(C, S)| other.0 <= *cost && other.1 < *spent;
        if taken.as_ref().is_some_and(|taken| taken.0 <= *spent)
            || thriftiest.as_ref().is_some_and(is_better)
        {
            continue;
        } else if !limit.allows(&arrival.total) {
            is_cut_short = true;
            continue;
        }
        let passes =
            taken.as_ref().map_or_else(|| is_goal(ids.node(arrival.id as usize)), |taken| taken.1);
        *taken = Some((spent.clone(), passes));
        if passes {
            found.pop_if(|best| !is_above(cost, &best.total.0));
            found.push(arrival);
            continue;
        }
        front.expand(graph, ids, arrival, budget)?;
        meter.hold(|| ids.bytes() + front.bytes())?;
        meter.expand(ids.len())?;
    }
    meter.discover(ids.len())?;
    if is_cut_short && found.is_empty() && budget.0.is_some() {
        limit.passed()?;
    }
    Ok(found.into_iter().map(|goal| front.route(&ids.names.nodes, goal)).collect())
}

impl<C: Weight, S: Weight> Front<C, S> {
    #[inline(always)]
    fn expand<G: ImplicitGraph<Weight = (C, S)> + ?Sized>(
        &mut self,
        graph: &G,
        ids: &mut Ids<G::Node>,
        Arrival { id, entry, total: (cost, spent) }: Arrival<(C, S)>,
        budget: CostLimit<'_, S>,
    ) -> Fallible<(), G> {
        let mut fault = None;
        ids.follow(
            graph,
            id as usize,
            #[inline(always)]
            |to, weight| match (cost.checked_sum(&weight.0), spent.checked_sum(&weight.1)) {
                _ if has_negative_part(&weight) => fault = Some((to, weight)),
                (Some(cost), Some(spent)) => {
                    let best = self.records.get(to).and_then(|record| record.thriftiest.as_ref());
                    // One branch for all three tests, since each would be mispredicted.
                    if budget.allows(&spent)
                        & best.is_none_or(|best| (cost < best.0) | (spent < best.1))
                    {
                        self.add(to, (cost, spent), entry, weight);
                    }
                }
                (_, None) if budget.is_finite() && S::overflow_is_dearest() => {}
                _ => fault = Some((to, weight)),
            },
        )?;
        let Some((to, weight)) = fault else { return Ok(self.queue.check_memory()?) };
        let (from, to) = (ids.node(id as usize), ids.node(to).clone());
        Err(match has_negative_part(&weight) {
            true => bad_weight(from, to, weight, WeightFault::Negative),
            false => SearchError::Overflow { from: from.clone(), to }.into(),
        })
    }

    #[inline(always)]
    fn add(&mut self, id: usize, total: (C, S), before: u32, weight: (C, S)) {
        if id >= self.records.len() {
            self.records.resize(id + 64, Record { thriftiest: None, taken: None });
        }
        let best = &mut self.records[id].thriftiest;
        if best.as_ref().is_none_or(|best| total.1 <= best.1) {
            *best = Some(total.clone());
        }
        let (mut arrival, weight) = (Arrival { id: id as u32, entry: 0, total }, Ranked(weight));
        let step = self.queue.step(&weight).unwrap_or_else(|| self.widen(&weight));
        if let Some(trail) = &mut self.trail {
            arrival.entry = trail.len() as u32;
            trail.push((arrival.id, before, weight.0));
        }
        self.queue.push(arrival.clone(), step, Ranked(arrival.total));
    }

    #[cold]
    fn widen(&mut self, weight: &Ranked<C, S>) -> u32 {
        self.queue
            .admit(weight, &|open| Ranked(open.total.clone()))
            .expect("`Auto` takes any weight")
    }

    fn bytes(&self) -> usize {
        self.queue.bytes() + bytes_of(&self.records) + self.trail.as_ref().map_or(0, bytes_of)
    }

    fn route<N: Clone>(&self, nodes: &[N], goal: Arrival<(C, S)>) -> Route<N, (C, S)> {
        let (trail, mut entry) = (self.trail.as_deref().unwrap_or_default(), goal.entry);
        let mut route = Route::starting_at(nodes[goal.id as usize].clone(), goal.total);
        while let Some((_, before, weight)) = trail.get(entry as usize).filter(|at| at.1 != entry) {
            entry = *before;
            route.push(nodes[trail[entry as usize].0 as usize].clone(), weight.clone());
        }
        route.reverse();
        route
    }
}
