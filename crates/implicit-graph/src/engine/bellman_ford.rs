//! Bellman-Ford: relax the edges of every node whose cost has fallen, until none falls.
//!
//! This is Tarjan's variant. When a node's cost falls, the costs of its descendants in the tree of
//! routes are out of date, so they leave the tree and are not expanded until they fall too. If the
//! node that caused the fall is one of those descendants, the two close a negative cycle.

use alloc::vec::Vec;
use core::hash::Hash;

use itertools::Itertools;

use super::listing::{Listing, cycle_through};
use super::preorder::PreorderTree;
use crate::model::allocation::try_fill;
use crate::model::error::SearchError;
use crate::model::halt::Lift;
use crate::model::job::Ending;
use crate::model::space::Space;
use crate::model::weight::Weight;
use crate::run::Run;
use crate::store::Store;
use crate::store::labels::{Link, NO_PARENT};

pub(crate) struct BellmanFord<W> {
    /// By id in the listing.
    entries: Vec<Entry<W>>,
    tree: PreorderTree,
}

#[derive(Clone)]
struct Entry<W> {
    cost: Option<W>,
    parent: Option<usize>,
    /// The node's link in the query's store, once it has been copied there.
    link: Link,
}

impl<W> Default for BellmanFord<W> {
    fn default() -> Self {
        Self { entries: Vec::new(), tree: PreorderTree::default() }
    }
}

impl<W: Weight> BellmanFord<W> {
    /// Settles every node of `listing` in the store, and returns the cheapest that `is_goal`.
    pub(crate) fn run<N: Clone + Eq + Hash>(
        &mut self,
        listing: &Listing<N, W>,
        store: (&mut Store<N, W>, &impl Space<N>),
        run: &mut Run<'_, N, W>,
        is_goal: &mut dyn FnMut(&N, &W) -> bool,
    ) -> Result<Ending<N, W>, SearchError<N, W>> {
        self.find_costs(listing, run)?;
        run.overflows.check_if_dear_can_win(|| Ok(listing.has_negative_edge()))?;
        self.settle_in(store, listing, run, is_goal)
    }

    fn find_costs<N: Clone>(
        &mut self,
        listing: &Listing<N, W>,
        run: &mut Run<'_, N, W>,
    ) -> Result<(), SearchError<N, W>> {
        let root = listing.nodes.len();
        self.tree.reset(root).lift()?;
        try_fill(&mut self.entries, root, Entry { cost: None, parent: None, link: NO_PARENT })
            .lift()?;
        for (start, cost) in listing.start_costs.iter().enumerate() {
            self.entries[start].cost = Some(cost.clone());
            self.tree.attach(start, root);
        }
        let node = |id: usize| listing.nodes[id].clone();
        while let Some(from) = self.tree.pop() {
            let Some(cost) = self.entries[from].cost.clone() else { continue };
            for &(to, ref weight) in listing.edges(from) {
                let Some(sum) = cost.checked_sum(weight) else {
                    run.overflows.pass_over(node(from), node(to))?;
                    continue;
                };
                if let Some(old) = &self.entries[to].cost {
                    // A parent's fall can be rounded away, so a tie brings a node back as well.
                    if !(sum < *old || sum == *old && !self.tree.holds(to)) {
                        continue;
                    }
                    if self.tree.subtree_holds(to, from) {
                        let parent = |id: usize| {
                            if id == to { from } else { self.entries[id].parent.unwrap_or(to) }
                        };
                        let cycle = cycle_through(to, &parent);
                        if is_rounding(listing, &cycle, [old.clone(), sum]) {
                            continue;
                        }
                        return Err(SearchError::NegativeCycle {
                            nodes: cycle.into_iter().map(node).collect(),
                        });
                    }
                }
                self.tree.detach_subtree(to);
                self.tree.attach(to, from);
                self.entries[to] = Entry { cost: Some(sum), parent: Some(from), link: NO_PARENT };
            }
            run.meter.expand(root).lift()?;
        }
        Ok(())
    }

    /// Every question reads its answer from the store.
    fn settle_in<N: Clone + Eq + Hash>(
        &mut self,
        (store, space): (&mut Store<N, W>, &impl Space<N>),
        listing: &Listing<N, W>,
        run: &Run<'_, N, W>,
        is_goal: &mut dyn FnMut(&N, &W) -> bool,
    ) -> Result<Ending<N, W>, SearchError<N, W>> {
        let mut ending = Ending::Exhausted;
        for id in self.tree.descendants(listing.nodes.len()) {
            let (node, Entry { cost: Some(cost), parent, .. }) =
                (&listing.nodes[id], &self.entries[id])
            else {
                continue;
            };
            let parent = parent.map_or(NO_PARENT, |parent| self.entries[parent].link);
            let link = store.settle(space, node, cost, parent)?;
            ending.consider(node, cost, run.limit.allows(cost), |a, b| a < b, is_goal);
            self.entries[id].link = link;
        }
        Ok(ending)
    }
}

/// Whether a lap of `cycle` changes a cost only by rounding. The error of a float sum goes with the
/// largest numbers in it, so both costs are compared on top of the cycle's positive edges.
#[cold]
fn is_rounding<N: Clone, W: Weight>(
    listing: &Listing<N, W>,
    cycle: &[usize],
    costs: [W; 2],
) -> bool {
    let lightest = |(&from, &to): (&usize, &usize)| {
        let weights = listing.edges(from).iter().filter(|edge| edge.0 == to).map(|edge| &edge.1);
        weights.reduce(|least, weight| if weight < least { weight } else { least })
    };
    let steps = cycle.iter().circular_tuple_windows().filter_map(lightest);
    let climb = steps.filter(|&weight| *weight > W::zero());
    let raised = costs
        .clone()
        .map(|cost| climb.clone().try_fold(cost, |cost, weight| cost.checked_sum(weight)));
    costs[0].ties_with(&costs[1])
        || matches!(raised, [Some(before), Some(after)] if before.ties_with(&after))
}
