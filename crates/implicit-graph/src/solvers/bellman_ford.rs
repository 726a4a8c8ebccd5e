//! Bellman-Ford: relax the edges of every node whose cost has fallen, until none falls.
//!
//! This is Tarjan's variant. When a node's cost falls, the costs of its descendants in the tree of
//! routes are out of date, so they leave the tree and are not expanded until they fall too. If the
//! node that caused the fall is one of those descendants, the two close a negative cycle.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::iter::successors;
use core::mem;

use super::Objective;
use crate::error::Answer;
use crate::search::MaybeFound;
use crate::search::Query;
use crate::{ImplicitGraph, SearchError, Solver};

impl<G: ImplicitGraph> Query<'_, G> {
    /// Settles every reachable node, and returns the cheapest one that is wanted.
    pub(crate) fn run_bellman_ford(
        &mut self,
        wanted: impl FnMut(&G::Node, &G::Weight) -> bool,
    ) -> Answer<MaybeFound<G>, G> {
        self.meter.set_solver(Solver::BellmanFord);
        self.solve_listed(Objective::Shortest, wanted, |listing, tree, meter| {
            let root = listing.nodes.len();
            tree.scan.reset(root);
            (0..listing.start_costs.len()).for_each(|start| tree.scan.attach(start, root));
            while let Some(from) = tree.scan.pop() {
                for &(to, ref weight) in listing.edges(from) {
                    // A parent's fall can be rounded away, so a tie brings a node back as well.
                    let is_out = !tree.scan.holds(to);
                    if !tree.relax(from, to, weight, |new, old| new < old || is_out && new == old) {
                        continue;
                    }
                    if tree.scan.detach_subtree(to, from) {
                        let nodes = listing.cycle_through(to, |id| tree.parents[id].unwrap_or(to));
                        return Err(SearchError::NegativeCycle { nodes });
                    }
                    tree.scan.attach(to, from);
                }
                meter.record(1, root)?;
            }
            tree.order.clear();
            tree.order.extend(tree.scan.preorder(root));
            Ok(())
        })
    }
}

/// The tree, as a circular list in preorder through an extra root, and the nodes to be expanded.
#[derive(Default)]
pub(super) struct Scan {
    places: Vec<Place>,
    queue: VecDeque<usize>,
}

#[derive(Clone)]
struct Place {
    previous: usize,
    next: usize,
    /// `None` outside the tree.
    depth: Option<usize>,
    queued: bool,
}

impl Scan {
    fn reset(&mut self, root: usize) {
        self.queue.clear();
        self.places.clear();
        self.places
            .resize(root + 1, Place { previous: root, next: root, depth: None, queued: false });
        self.places[root].depth = Some(0);
    }

    fn holds(&self, id: usize) -> bool {
        self.places[id].depth.is_some()
    }

    fn pop(&mut self) -> Option<usize> {
        loop {
            let id = self.queue.pop_front()?;
            self.places[id].queued = false;
            if self.holds(id) {
                return Some(id);
            }
        }
    }

    /// Makes `id` a child of `parent`, and queues it.
    fn attach(&mut self, id: usize, parent: usize) {
        let next = mem::replace(&mut self.places[parent].next, id);
        self.places[next].previous = id;
        if !self.places[id].queued {
            self.queue.push_back(id);
        }
        let depth = self.places[parent].depth.map(|depth| depth + 1);
        self.places[id] = Place { previous: parent, next, depth, queued: true };
    }

    /// Takes `id` and its descendants out of the tree. Returns whether `source` is among them.
    fn detach_subtree(&mut self, id: usize, source: usize) -> bool {
        let Place { previous, mut next, depth, .. } = self.places[id];
        if depth.is_none() {
            return false;
        }
        let mut found = id == source;
        while self.places[next].depth > depth {
            found |= next == source;
            self.places[next].depth = None;
            next = self.places[next].next;
        }
        (self.places[previous].next, self.places[next].previous) = (next, previous);
        found
    }

    fn preorder(&self, root: usize) -> impl Iterator<Item = usize> {
        let after = move |&id: &usize| Some(self.places[id].next).filter(|&next| next != root);
        successors(after(&root), after)
    }
}
