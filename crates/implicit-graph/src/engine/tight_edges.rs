//! The edges that cheapest routes may take, once a search has found the least costs.
//!
//! An edge is *tight* if it arrives at its target's least cost, and a route is a cheapest one to
//! its end exactly if all its edges are. `TightEdges` is the graph of those edges.
//!
//! In a maze, most of that leads to no goal. So the nodes are first gone through, last settled first,
//! to rule out each *dead end*: a node that is no goal, and whose tight edges all lead to dead ends.
//! Free edges can hide some, which are listed and dropped later.

use core::hash::Hash;

use crate::model::{ImplicitGraph, Internal, Space, Weight};
use crate::run::{AnyMeter, Halt, ordinary_sum};
use crate::store::{Label, Store};

pub(crate) struct TightEdges<'a, G: ImplicitGraph + ?Sized> {
    pub(crate) graph: &'a G,
    /// It has the least costs. A dead end is made its own parent.
    pub(crate) store: &'a Store<G::Node, G::Weight>,
    /// No edge leads to a node that is dearer than this.
    pub(crate) ceiling: Option<&'a G::Weight>,
}

impl<G: ImplicitGraph + ?Sized> TightEdges<'_, G> {
    /// Whether a cheapest route to a goal may arrive at `node`, which has this number, at `cost`.
    #[inline(always)]
    pub(crate) fn may_arrive(
        &self,
        number: Option<usize>,
        node: &G::Node,
        cost: &G::Weight,
    ) -> bool {
        self.store.label_at(&self.graph.space(), number, node).is_some_and(|label| {
            leads_on(self.store, cost, &label)
                && self.ceiling.is_none_or(|most| !is_above(label.cost, most))
        })
    }
}

impl<G: ImplicitGraph + ?Sized> ImplicitGraph for TightEdges<'_, G> {
    type Node = G::Node;
    type Weight = G::Weight;

    fn neighbors(&self, node: &G::Node, mut emit: impl FnMut(G::Node, G::Weight)) {
        self.numbered_neighbors(Internal, &self.space(), node, |_, to, weight| emit(to, weight));
    }

    #[inline(always)]
    fn numbered_neighbors(
        &self,
        _: Internal,
        space: &impl Space<G::Node>,
        node: &G::Node,
        mut emit: impl FnMut(Option<usize>, G::Node, G::Weight),
    ) {
        let Some(from) = self.store.label(space, node) else { return };
        self.graph.numbered_neighbors(Internal, space, node, |number, to, weight| {
            if ordinary_sum(from.cost, &weight)
                .is_some_and(|sum| self.may_arrive(number, &to, &sum))
            {
                emit(number, to, weight);
            }
        });
    }

    fn space(&self) -> impl Space<G::Node> {
        self.graph.space()
    }
}

#[inline(always)]
pub(crate) fn is_above<W: Weight>(cost: &W, least: &W) -> bool {
    cost > least && !cost.ties_with(least)
}

/// Whether `cost` is the least cost of the node that has this label, and that is no dead end.
#[inline(always)]
fn leads_on<N: Clone + Eq + Hash, W: Weight>(
    store: &Store<N, W>,
    cost: &W,
    to: &Label<'_, W>,
) -> bool {
    to.is_settled & cost.ties_with(to.cost) & (store.parent(to.link) != Some(to.link))
}

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
pub(crate) trait DeadEnds: ImplicitGraph {
    /// `others` are settled nodes that are no goals, in the order in which they were settled.
    #[inline(never)]
    fn rule_out_dead_ends(
        &self,
        others: &[Self::Node],
        store: &mut Store<Self::Node, Self::Weight>,
        meter: &mut AnyMeter<'_>,
    ) -> Result<(), Halt> {
        let space = self.space();
        for node in others.iter().rev() {
            let Some(from) = store.label(&space, node) else { continue };
            let mut has_way_on = false;
            self.numbered_neighbors(
                Internal,
                &space,
                node,
                #[inline(always)]
                |number, to, weight| {
                    if let Some(sum) = ordinary_sum(from.cost, &weight)
                        && let Some(to) = store.label_at(&space, number, &to)
                    {
                        has_way_on |= leads_on(store, &sum, &to);
                    }
                },
            );
            if !has_way_on {
                store.set_parent(from.link, from.link);
            }
            meter.expand(0)?;
        }
        Ok(())
    }
}

impl<G: ImplicitGraph + ?Sized> DeadEnds for G {}
