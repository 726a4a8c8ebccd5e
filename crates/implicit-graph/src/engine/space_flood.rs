//! Going through every edge that some starts reach, with one bit for each node of a space.

use alloc::vec::Vec;

use crate::model::graph::{ImplicitGraph, StartOf};
use crate::model::sealed::Internal;
use crate::model::space::Space;
use crate::run::allocation::{OutOfMemory, try_zeros};
use crate::run::edges::is_no_edge;
use crate::run::failure::Halt;
use crate::run::meter::AnyMeter;

/// More words than this are quicker to replace than to clear.
const MAX_CLEARED: usize = 1 << 14;

/// A source, a target and a weight.
type Edge<G> =
    (<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight);

pub(crate) struct Flood<N> {
    reached: Vec<u64>,
    pending: Vec<N>,
}

impl<N> Default for Flood<N> {
    fn default() -> Self {
        Self { reached: Vec::new(), pending: Vec::new() }
    }
}

impl<N: Clone> Flood<N> {
    pub(crate) fn reset(&mut self, node_count: usize) -> Result<(), OutOfMemory> {
        let words = node_count.div_ceil(64);
        match self.reached.len() == words && words <= MAX_CLEARED {
            true => self.reached.fill(0),
            false => self.reached = try_zeros(words)?,
        }
        self.pending.clear();
        Ok(())
    }

    /// An edge whose target and weight are wanted. It skips the nodes that floods since the last
    /// reset have been through, and those outside the space.
    pub(crate) fn find_edge<G: ImplicitGraph<Node = N> + ?Sized>(
        &mut self,
        graph: &G,
        starts: &[StartOf<G>],
        meter: &mut AnyMeter<'_>,
        is_wanted: impl FnMut(&N, &G::Weight) -> bool,
    ) -> Result<Option<Edge<G>>, Halt> {
        for start in starts {
            if is_new(&mut self.reached, graph.space().index_of(&start.node)) {
                self.pending.push(start.node.clone());
            }
        }
        graph.flood(&mut self.reached, &mut self.pending, meter, is_wanted)
    }
}

#[inline(always)]
fn is_new(reached: &mut [u64], number: Option<usize>) -> bool {
    let Some(number) = number else { return false };
    let Some(word) = reached.get_mut(number / 64) else { return false };
    let bit = 1 << (number % 64);
    core::mem::replace(word, *word | bit) & bit == 0
}

trait HotLoop: ImplicitGraph {
    #[inline(never)]
    fn flood(
        &self,
        reached: &mut [u64],
        pending: &mut Vec<Self::Node>,
        meter: &mut AnyMeter<'_>,
        mut is_wanted: impl FnMut(&Self::Node, &Self::Weight) -> bool,
    ) -> Result<Option<Edge<Self>>, Halt> {
        let (space, mut found) = (self.space(), None);
        while let Some(from) = pending.pop() {
            self.numbered_neighbors(
                Internal,
                &space,
                &from,
                #[inline(always)]
                |number, to, weight| {
                    if is_no_edge(&weight) {
                        return;
                    }
                    if is_wanted(&to, &weight) {
                        found = Some((to, weight));
                    } else if is_new(reached, number) {
                        pending.push(to);
                    }
                },
            );
            if let Some((to, weight)) = found {
                return Ok(Some((from, to, weight)));
            }
            meter.idle(0)?;
        }
        Ok(None)
    }
}

impl<G: ImplicitGraph + ?Sized> HotLoop for G {}
