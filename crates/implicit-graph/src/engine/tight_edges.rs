//! The edges that cheapest routes may take, once a search has found the least costs.
//!
//! An edge is *tight* if it arrives at its target's least cost, and a route is a cheapest one to
//! its end exactly if all its edges are. This lists what the starts reach by such edges.
//!
//! In a maze, most of that leads to no goal. So the nodes are first gone through, last settled first,
//! to rule out each *dead end*: a node that is no goal, and whose tight edges all lead to dead ends.
//! Free edges can hide some, which are listed and dropped later.

use alloc::vec::Vec;
use core::hash::Hash;

use super::listing::Listing;
use crate::model::graph::{ImplicitGraph, StartOf};
use crate::model::sealed::Internal;
use crate::model::space::Space;
use crate::model::weight::Weight;
use crate::run::allocation::{OutOfMemory, try_push};
use crate::run::edges::{ordinary_sum, raise};
use crate::run::failure::Halt;
use crate::run::meter::AnyMeter;
use crate::store::Store;
use crate::store::labels::{Label, Link};

pub(crate) struct TightEdges<'a, N, W> {
    /// It has the least costs. The entry for a listed node's parent is reused for its id, so that
    /// one look-up finds both. A dead end is made its own parent.
    store: &'a mut Store<N, W>,
    /// No node that is dearer than this is listed.
    ceiling: Option<&'a W>,
    pub(crate) listing: Listing<N, W>,
    /// By id. The link tells an id from a parent that has not been overwritten.
    labels: Vec<(Link, W)>,
}

impl<'a, N: Clone + Eq + Hash, W: Weight> TightEdges<'a, N, W> {
    /// `others` are settled nodes that are no goals, in the order in which they were settled.
    pub(crate) fn list<G: ImplicitGraph<Node = N, Weight = W> + ?Sized>(
        graph: &G,
        starts: &[StartOf<G>],
        others: &[N],
        store: &'a mut Store<N, W>,
        ceiling: Option<&'a W>,
        meter: &mut AnyMeter<'_>,
    ) -> Result<Self, Halt> {
        graph.rule_out_dead_ends(others, store, meter)?;
        let mut tight = Self { store, ceiling, listing: Listing::default(), labels: Vec::new() };
        for start in starts {
            let number = graph.space().index_of(&start.node);
            if tight.arrive(&graph.space(), number, start.node.clone(), &start.cost)?.is_some() {
                try_push(&mut tight.listing.start_costs, start.cost.clone())?;
            }
        }
        graph.follow_tight_edges(&mut tight, meter).map(|()| tight)
    }

    /// The id of a node, if it is listed.
    pub(crate) fn id_of(&self, space: &impl Space<N>, node: &N) -> Option<usize> {
        self.id_at(self.store.label(space, node)?.link)
    }

    #[inline(always)]
    fn id_at(&self, link: Link) -> Option<usize> {
        let id = self.store.parent(link)? as usize;
        (self.labels.get(id)?.0 == link).then_some(id)
    }

    /// The id of `node`, which is listed if it is new, provided that `cost` is its least.
    #[inline(always)]
    fn arrive(
        &mut self,
        space: &impl Space<N>,
        number: Option<usize>,
        node: N,
        cost: &W,
    ) -> Result<Option<usize>, OutOfMemory> {
        match self.store.label_at(space, number, &node) {
            Some(label) if is_tight(cost, &label) => self.add(node, label.link, label.cost.clone()),
            _ => Ok(None),
        }
    }

    #[inline(never)]
    fn add(&mut self, node: N, link: Link, cost: W) -> Result<Option<usize>, OutOfMemory> {
        let known = self.id_at(link);
        if known.is_some()
            || is_dead_end(self.store, link)
            || self.ceiling.is_some_and(|ceiling| is_above(&cost, ceiling))
        {
            return Ok(known);
        }
        let id = self.labels.len();
        try_push(&mut self.labels, (link, cost))?;
        try_push(&mut self.listing.nodes, node)?;
        self.store.set_parent(link, id as Link);
        Ok(Some(id))
    }
}

#[inline(always)]
pub(crate) fn is_above<W: Weight>(cost: &W, least: &W) -> bool {
    cost > least && !cost.ties_with(least)
}

/// Whether `cost` is the least cost of the node that has this label.
#[inline(always)]
fn is_tight<W: Weight>(cost: &W, label: &Label<'_, W>) -> bool {
    label.is_settled & cost.ties_with(label.cost)
}

#[inline(always)]
fn is_dead_end<N: Clone + Eq + Hash, W: Weight>(store: &Store<N, W>, link: Link) -> bool {
    store.parent(link) == Some(link)
}

trait HotLoop: ImplicitGraph {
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
            let mut leads_on = false;
            self.numbered_neighbors(
                Internal,
                &space,
                node,
                #[inline(always)]
                |number, to, weight| {
                    if let Some(sum) = ordinary_sum(from.cost, &weight)
                        && let Some(to) = store.label_at(&space, number, &to)
                    {
                        leads_on |= is_tight(&sum, &to) & !is_dead_end(store, to.link);
                    }
                },
            );
            if !leads_on {
                store.set_parent(from.link, from.link);
            }
            meter.expand(0)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn follow_tight_edges(
        &self,
        tight: &mut TightEdges<'_, Self::Node, Self::Weight>,
        meter: &mut AnyMeter<'_>,
    ) -> Result<(), Halt> {
        let (space, mut id, mut is_full) = (self.space(), 0, false);
        while let Some(from) = tight.listing.nodes.get(id).cloned() {
            let cost = tight.labels[id].1.clone();
            self.numbered_neighbors(
                Internal,
                &space,
                &from,
                #[inline(always)]
                |number, to, weight| {
                    let Some(sum) = ordinary_sum(&cost, &weight) else { return };
                    let added = match tight.arrive(&space, number, to, &sum) {
                        Ok(Some(to)) => tight.listing.add_edge(to, weight),
                        other => other.map(drop),
                    };
                    if added.is_err() {
                        raise(&mut is_full);
                    }
                },
            );
            if is_full {
                return Err(Halt::OutOfMemory);
            }
            tight.listing.end_edges()?;
            meter.expand(0)?;
            id += 1;
        }
        Ok(())
    }
}

impl<G: ImplicitGraph + ?Sized> HotLoop for G {}
