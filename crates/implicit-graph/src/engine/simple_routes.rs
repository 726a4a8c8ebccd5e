//! Going through the routes that visit no node twice, by backtracking.
//!
//! Most of a plain backtracking search is spent where the route has cut itself off from every goal.
//! A node from which no goal was found is a dead end, and stays one for as long as the route that
//! blocks it stands. So it stays blocked until the search backs out of a node that did lead to a
//! goal. Each dead region is then walked once, and routes are at most O(n·m) apart.

use alloc::vec;
use alloc::vec::Vec;

use crate::model::Route;

/// Some of a node's edges, as targets and weights.
pub(super) type Edges<'a, W> = &'a [(usize, W)];

/// Nodes are known by their ids. `C` is what a route adds up as it goes, such as its cost.
pub(super) struct Walk<'a, W, C> {
    exits: Vec<Edges<'a, W>>,
    is_goal: &'a [bool],
    /// The starts that are still to come, last first. A start's id is its place among them all.
    starts: Vec<(usize, C)>,
    route: Vec<Visit<'a, W, C>>,
    is_blocked: Vec<bool>,
    dead_ends: Vec<usize>,
    /// Each node of the route that was kept, with the number of its exits after the one that was taken.
    kept: Vec<(usize, usize)>,
    /// So many of those are still on the current route, and need not be copied again.
    shared: usize,
}

struct Visit<'a, W, C> {
    id: usize,
    cost: C,
    untried: Edges<'a, W>,
    /// How many dead ends were known when it was entered.
    dead_ends_before: usize,
    led_to_goal: bool,
}

impl<'a, W: Clone, C> Walk<'a, W, C> {
    pub(super) fn new(exits: Vec<Edges<'a, W>>, is_goal: &'a [bool], start_costs: Vec<C>) -> Self {
        let (starts, is_blocked) =
            (start_costs.into_iter().enumerate().rev().collect(), vec![false; exits.len()]);
        let (route, dead_ends, kept, shared) = Default::default();
        Self { exits, is_goal, starts, route, is_blocked, dead_ends, kept, shared }
    }

    /// Goes on to the next route that ends at a goal, and gives its cost. `step` gives the cost after an
    /// edge, from its source, the cost there, and the edge.
    #[inline]
    pub(super) fn advance<E>(
        &mut self,
        mut step: impl FnMut(usize, &C, &(usize, W)) -> Result<C, E>,
    ) -> Result<Option<&C>, E> {
        'starts: loop {
            let mut last = match self.route.pop() {
                Some(goal) => goal,
                None => {
                    let Some((id, cost)) = self.starts.pop() else { return Ok(None) };
                    let start = self.enter(id, cost);
                    if start.led_to_goal {
                        return Ok(Some(self.pause_at(start)));
                    }
                    start
                }
            };
            loop {
                let Some(edge) = last.untried.split_off_first() else {
                    let Some(before) = self.back_out(&last) else { continue 'starts };
                    last = before;
                    continue;
                };
                if !self.is_blocked[edge.0] {
                    let cost = step(last.id, &last.cost, edge)?;
                    self.route.push(last);
                    last = self.enter(edge.0, cost);
                    if last.led_to_goal {
                        return Ok(Some(self.pause_at(last)));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, id: usize, cost: C) -> Visit<'a, W, C> {
        self.is_blocked[id] = true;
        let (untried, dead_ends_before) = (self.exits[id], self.dead_ends.len());
        Visit { id, cost, untried, dead_ends_before, led_to_goal: self.is_goal[id] }
    }

    #[inline(always)]
    fn pause_at(&mut self, goal: Visit<'a, W, C>) -> &C {
        self.route.push(goal);
        &self.route[self.route.len() - 1].cost
    }

    /// Leaves a node that has no edge left to take, and gives the one before it.
    #[inline(always)]
    fn back_out(&mut self, left: &Visit<'a, W, C>) -> Option<Visit<'a, W, C>> {
        if left.led_to_goal {
            self.is_blocked[left.id] = false;
            self.dead_ends
                .drain(left.dead_ends_before..)
                .for_each(|id| self.is_blocked[id] = false);
        } else {
            self.dead_ends.push(left.id);
        }
        let mut before = self.route.pop()?;
        self.shared = self.shared.min(self.route.len());
        before.led_to_goal |= left.led_to_goal;
        Some(before)
    }

    /// Remembers the route that has just been found.
    pub(super) fn keep(&mut self) {
        self.kept.truncate(self.shared);
        self.kept.extend(self.route[self.shared..].iter().map(|at| (at.id, at.untried.len())));
        self.shared = self.route.len() - 1;
    }

    pub(super) fn kept<N: Clone>(&self, nodes: &[N], cost: W) -> Route<N, W> {
        let taken =
            |&(id, later): &(usize, usize)| &self.exits[id][self.exits[id].len() - later - 1];
        let weights =
            self.kept[..self.kept.len() - 1].iter().map(|at| taken(at).1.clone()).collect();
        Route { nodes: self.kept.iter().map(|at| nodes[at.0].clone()).collect(), weights, cost }
    }
}
