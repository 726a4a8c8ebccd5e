//! The costs of a listed graph's nodes, and the topological DP on such a graph.

use alloc::vec::Vec;
use core::hash::Hash;

use super::listing::Listing;
use crate::model::{Ending, Space, Weight};
use crate::run::{Failure, Objective, Run};
use crate::store::{Link, NO_PARENT, Store};

/// By id in the listing.
#[derive_where(Default)]
pub(crate) struct ListedCosts<W>(pub(super) Vec<Entry<W>>);

#[derive(Clone)]
pub(super) struct Entry<W> {
    pub(super) cost: Option<W>,
    pub(super) parent: Option<usize>,
    /// The node's link in the query's store, once it has been copied there.
    link: Link,
}

impl<W: Weight> ListedCosts<W> {
    /// Only the starts have a cost after this.
    pub(super) fn reset<N>(&mut self, listing: &Listing<N, W>) {
        let cost = |id| listing.start_costs.get(id).cloned();
        let entry = |id| Entry { cost: cost(id), parent: None, link: NO_PARENT };
        self.0.clear();
        self.0.extend((0..listing.nodes.len()).map(entry));
    }

    pub(super) fn set(&mut self, id: usize, cost: W, parent: usize) {
        (self.0[id].cost, self.0[id].parent) = (Some(cost), Some(parent));
    }

    /// The DP of `topological_dp.rs`, for an order that has been found and so needs no checks.
    pub(crate) fn fill_in_order<N: Clone>(
        &mut self,
        listing: &Listing<N, W>,
        order: &[usize],
        objective: Objective,
        run: &mut Run<'_, N, W>,
    ) -> Result<(), Failure<N, W>> {
        self.reset(listing);
        for &from in order {
            let Some(cost) = self.0[from].cost.clone() else { continue };
            for &(to, ref weight) in listing.edges(from) {
                let Some(sum) = cost.checked_sum(weight) else {
                    run.overflows
                        .pass_over(listing.nodes[from].clone(), listing.nodes[to].clone())?;
                    continue;
                };
                if self.0[to].cost.as_ref().is_none_or(|known| objective.prefers(&sum, known)) {
                    self.set(to, sum, from);
                }
            }
            run.meter.expand(order.len())?;
        }
        Ok(())
    }

    /// Settles the nodes in the store, from which every question reads its answer. `order` puts each
    /// after its parent, and `consider` takes each into the ending.
    pub(crate) fn settle_in<N: Clone + Eq + Hash>(
        &mut self,
        store: &mut Store<N, W>,
        space: &impl Space<N>,
        listing: &Listing<N, W>,
        order: &[usize],
        mut consider: impl FnMut(&mut Ending<N, W>, &N, &W),
    ) -> Result<Ending<N, W>, Failure<N, W>> {
        let mut ending = Ending::Exhausted;
        for &id in order {
            let Entry { cost: Some(cost), parent, .. } = &self.0[id] else { continue };
            let parent = parent.map_or(NO_PARENT, |parent| self.0[parent].link);
            let link =
                store.put(space, &listing.nodes[id], cost, parent, true)?.unwrap_or(NO_PARENT);
            consider(&mut ending, &listing.nodes[id], cost);
            self.0[id].link = link;
        }
        Ok(ending)
    }
}
