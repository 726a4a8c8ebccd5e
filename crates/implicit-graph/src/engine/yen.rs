//! The k shortest loop-free routes, by Yen's algorithm in Lawler's form.
//!
//! The routes not yet given are split into branches: those that share a prefix and then make none
//! of some banned moves. One search finds a branch's best route. Giving that route splits the rest
//! of its branch, with one new branch for each place at which a route can leave it.
//!
//! A branch is searched only when its lower bound is the least of all, and with a budget of nodes
//! that doubles each time. So one that has no route cannot stall the others on an infinite graph.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::hash::Hash;
use core::{iter, mem};

use super::branch::{Bans, Branch, Prefix, Trunk};
use crate::frontier::Heap;
use crate::model::{Route, Weight};
use crate::run::{CostLimit, Failure, OutOfMemory};

const FIRST_BUDGET: usize = 4;

/// What a search of one branch found.
pub(crate) enum Outcome<N, W> {
    /// The best route, from the branch's fork on.
    Best(Route<N, W>),
    /// The budget ran out at this cost, with so many nodes discovered.
    CutShort {
        reached: W,
        discovered: usize,
    },
    NoRoute,
}

struct Candidate<N, W> {
    branch: Branch<N, W>,
    budget: usize,
    best: Option<Route<N, W>>,
}

#[derive_where(Default; W: Weight)]
pub(crate) struct Yen<N, W> {
    /// Keyed by a lower bound, if one is known, and then by whether it has yet to be reached.
    candidates: Heap<Candidate<N, W>, (Option<W>, bool)>,
    has_begun: bool,
}

impl<N: Clone + Eq + Hash, W: Weight> Yen<N, W> {
    /// The cheapest route not yet given. `search` settles at most so many nodes of a branch.
    pub(crate) fn next_route(
        &mut self,
        limit: CostLimit<'_, W>,
        start_cost: impl Fn(&N) -> W,
        mut search: impl FnMut(&Branch<N, W>, usize) -> Result<Outcome<N, W>, Failure<N, W>>,
    ) -> Result<Option<Route<N, W>>, Failure<N, W>> {
        if !mem::replace(&mut self.has_begun, true) {
            self.add(Branch { prefix: None, bans: Bans::default() }, None)?;
        }
        while let Some((mut candidate, (floor, _))) = self.candidates.pop_lowest() {
            if floor.as_ref().is_some_and(|floor| !limit.allows(floor)) {
                return Ok(None);
            }
            if let Some(rest) = candidate.best.take() {
                let route = candidate.branch.whole_route(rest);
                self.split(candidate.branch, &route, start_cost(&route.nodes[0]))?;
                return Ok(Some(route));
            }
            match search(&candidate.branch, candidate.budget)? {
                Outcome::Best(route) => {
                    let cost = candidate.best.insert(route).cost();
                    self.candidates.insert(candidate, (Some(cost), false))?;
                }
                Outcome::CutShort { reached, discovered } => {
                    // A node with many edges makes even a short search dear, so none is repeated
                    // for less than it has cost.
                    candidate.budget = candidate.budget.saturating_mul(2).max(discovered);
                    let floor = floor.filter(|floor| *floor > reached).unwrap_or(reached);
                    self.candidates.insert(candidate, (Some(floor), true))?;
                }
                Outcome::NoRoute => {}
            }
        }
        Ok(None)
    }

    fn add(&mut self, branch: Branch<N, W>, floor: Option<W>) -> Result<(), OutOfMemory> {
        self.candidates
            .insert(Candidate { branch, budget: FIRST_BUDGET, best: None }, (floor, true))
    }

    /// Splits what is left of `branch` once `route`, its best, is taken out.
    fn split(
        &mut self,
        branch: Branch<N, W>,
        route: &Route<N, W>,
        start_cost: W,
    ) -> Result<(), OutOfMemory> {
        let trunk = Rc::new(Trunk::new(route.clone()));
        let sums = route.weights.iter().scan(start_cost.clone(), |sum, weight| {
            *sum = sum.checked_sum(weight)?;
            Some(sum.clone())
        });
        let costs: Vec<W> = iter::once(start_cost).chain(sums).collect();

        let Branch { prefix, bans: mut inherited } = branch;
        if prefix.is_none() {
            inherited.ban_start(&route.nodes[0]);
            self.add(Branch { prefix: None, bans: mem::take(&mut inherited) }, Some(route.cost()))?;
        }
        for (steps, cost) in
            costs.into_iter().enumerate().skip(prefix.map_or(0, |prefix| prefix.steps))
        {
            let mut bans = mem::take(&mut inherited);
            match route.weights.get(steps) {
                Some(weight) => bans.ban_step(&route.nodes[steps + 1], weight),
                None => bans.must_go_on = true,
            }
            let prefix = Some(Prefix { trunk: Rc::clone(&trunk), steps, cost });
            self.add(Branch { prefix, bans }, Some(route.cost()))?;
        }
        Ok(())
    }
}
