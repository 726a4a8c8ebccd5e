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
use crate::frontier::widening::WideningQueue;
use crate::model::error::{SearchError, WeightFault};
use crate::model::graph::{ImplicitGraph, RouteOf};
use crate::model::route::Route;
use crate::model::solver::Solver;
use crate::model::weight::Weight;
use crate::run::Run;
use crate::run::allocation::bytes_of;
use crate::run::edges::bad_weight;
use crate::run::failure::Fallible;
use crate::run::limit::CostLimit;
use crate::store::ids::Ids;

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

struct Arrival<W> {
    id: u32,
    /// Its entry in the trail, if routes are wanted.
    entry: u32,
    total: W,
}

struct Record<C, S> {
    thriftiest: Option<(C, S)>,
    /// What the last arrival that was taken from the queue had spent, and whether the node is a goal.
    taken: Option<(S, bool)>,
}

/// The arrivals that have been queued, and the way back from each.
struct Front<C, S> {
    queue: WideningQueue<Arrival<(C, S)>, Ranked<C, S>>,
    records: Vec<Record<C, S>>,
    /// The node's id, the entry before, and the weight between them. A start is its own entry before.
    trail: Vec<(u32, u32, (C, S))>,
}

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
pub(crate) trait WithinBudget<C: Weight, S: Weight>: ImplicitGraph<Weight = (C, S)> {
    /// The best route within the budget, or with none, each that spends less than all cheaper ones.
    /// Unless it `KEEPS_ROUTES`, a route has only its goal and its cost.
    fn trade_offs<const KEEPS_ROUTES: bool>(
        &self,
        ids: &mut Ids<Self::Node>,
        Run { starts, limit, meter, .. }: Run<'_, Self::Node, (C, S)>,
        budget: CostLimit<'_, S>,
        mut is_goal: impl FnMut(&Self::Node) -> bool,
    ) -> Fallible<Vec<RouteOf<Self>>, Self> {
        let mut front =
            Front { queue: WideningQueue::default(), records: Vec::new(), trail: Vec::new() };
        let are_level = starts.iter().all(|start| start.cost.0 == starts[0].cost.0);
        front.queue.reset(if are_level { Solver::Auto } else { Solver::Dijkstra });
        for start in starts.iter().filter(|start| budget.allows(&start.cost.1)) {
            let id = ids.id_of(&self.space(), start.node.clone())?;
            front.offer::<KEEPS_ROUTES>(
                id,
                start.cost.clone(),
                front.trail.len() as u32,
                Weight::zero(),
            );
        }
        let (mut found, mut is_cut_short, mut fault) = (Vec::<Arrival<(C, S)>>::new(), false, None);
        let least_spent =
            starts.iter().map(|start| &start.cost.1).reduce(|a, b| if b < a { b } else { a });
        while let Some(arrival) = front.queue.pop() {
            let (from, (cost, spent)) = (arrival.id as usize, &arrival.total);
            if let Some((least, most)) = found.last().map(|best| &best.total) {
                if is_above(cost, least) && (budget.0.is_some() || Some(most) == least_spent) {
                    break;
                } else if !is_above(most, spent) {
                    continue;
                }
            }
            let Record { thriftiest, taken } = &mut front.records[from];
            let is_outdone = |(its_cost, its_spent): &(C, S)| its_cost <= cost && its_spent < spent;
            if taken.as_ref().is_some_and(|(least, _)| least <= spent)
                || thriftiest.as_ref().is_some_and(is_outdone)
            {
                continue;
            } else if !limit.allows(&arrival.total) {
                is_cut_short = true;
                continue;
            }
            let passes =
                taken.as_ref().map_or_else(|| is_goal(ids.node(from)), |&(_, passes)| passes);
            *taken = Some((spent.clone(), passes));
            if passes {
                found.pop_if(|best| !is_above(cost, &best.total.0));
                found.push(arrival);
                continue;
            }
            ids.follow(
                self,
                from,
                #[inline(always)]
                |to, weight| match (cost.checked_sum(&weight.0), spent.checked_sum(&weight.1)) {
                    _ if has_negative_part(&weight) => fault = Some((to, weight)),
                    (_, Some(spent)) if !budget.allows(&spent) => {}
                    (_, None) if budget.is_finite() && S::overflow_is_dearest() => {}
                    (Some(cost), Some(spent)) => {
                        front.offer::<KEEPS_ROUTES>(to, (cost, spent), arrival.entry, weight)
                    }
                    _ => fault = Some((to, weight)),
                },
            )?;
            if let Some((to, weight)) = fault {
                let (from, to) = (ids.node(from), ids.node(to).clone());
                return Err(match has_negative_part(&weight) {
                    true => bad_weight(from, to, weight, WeightFault::Negative),
                    false => SearchError::Overflow { from: from.clone(), to }.into(),
                });
            }
            front.queue.check_memory()?;
            meter.hold(|| {
                ids.bytes()
                    + front.queue.bytes()
                    + bytes_of(&front.records)
                    + bytes_of(&front.trail)
            })?;
            meter.expand(ids.len())?;
        }
        meter.discover(ids.len())?;
        if is_cut_short && found.is_empty() && budget.0.is_some() {
            limit.passed()?;
        }
        let route = |Arrival { id, mut entry, total }| {
            let mut route = Route::starting_at(ids.node(id as usize).clone(), total);
            while let Some((_, before, weight)) =
                front.trail.get(entry as usize).filter(|step| step.1 != entry)
            {
                route.push(
                    ids.node(front.trail[*before as usize].0 as usize).clone(),
                    weight.clone(),
                );
                entry = *before;
            }
            route.reverse();
            route
        };
        Ok(found.into_iter().map(route).collect())
    }
}

impl<C: Weight, S: Weight, G: ImplicitGraph<Weight = (C, S)> + ?Sized> WithinBudget<C, S> for G {}

impl<C: Weight, S: Weight> Front<C, S> {
    #[inline(always)]
    fn offer<const KEEPS_ROUTES: bool>(
        &mut self,
        id: usize,
        total: (C, S),
        before: u32,
        weight: (C, S),
    ) {
        let best = self.records.get(id).and_then(|record| record.thriftiest.as_ref());
        if !best.is_some_and(|(cost, spent)| (*cost <= total.0) & (*spent <= total.1)) {
            self.add::<KEEPS_ROUTES>(id, total, before, weight);
        }
    }

    #[inline]
    fn add<const KEEPS_ROUTES: bool>(
        &mut self,
        id: usize,
        total: (C, S),
        before: u32,
        weight: (C, S),
    ) {
        while self.records.len() <= id {
            self.records.push(Record { thriftiest: None, taken: None });
        }
        let best = &mut self.records[id].thriftiest;
        if best.as_ref().is_none_or(|(_, spent)| total.1 <= *spent) {
            *best = Some(total.clone());
        }
        let (id, entry, weight) = (id as u32, self.trail.len() as u32, Ranked(weight));
        let step = self
            .queue
            .step(&weight)
            .or_else(|| self.queue.admit(&weight, |open| Ranked(open.total.clone())).ok());
        self.queue.push(
            Arrival { id, entry, total: total.clone() },
            step.unwrap_or(0),
            Ranked(total),
        );
        if KEEPS_ROUTES {
            self.trail.push((id, before, weight.0));
        }
    }
}
