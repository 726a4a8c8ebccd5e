//! Going through every edge that some starts reach in a space, with no costs.
//!
//! It goes in rounds, as breadth-first search does, but also *runs ahead*: the node that was found
//! last is expanded at once. That follows a beam or a corridor without queueing it, and the
//! processor predicts it well.

use alloc::vec::Vec;
use core::mem;

use crate::model::{
    ImplicitGraph, Internal, NodeOf, SearchError, Space, StartOf, Weight, WeightOf,
};
use crate::run::{
    AnyMeter, Fallible, Halt, OutOfMemory, check_valid, is_no_edge, raise, try_push, try_zeros,
};
use crate::store::{Dense, NO_PARENT, SETTLED, UNSEEN};

/// More words than this are quicker to replace than to clear.
const MAX_CLEARED: usize = 1 << 14;

/// A source, a target and a weight.
type Edge<G> = (NodeOf<G>, NodeOf<G>, WeightOf<G>);

/// A flood that takes one bit for each node, and can go on from other starts.
#[derive_where(Default)]
pub(crate) struct Flood<N> {
    reached: Vec<u64>,
    /// The nodes of this round, and of the next.
    rounds: [Vec<N>; 2],
}

impl<N: Clone> Flood<N> {
    pub(crate) fn reset(&mut self, node_count: usize) -> Result<(), OutOfMemory> {
        let words = node_count.div_ceil(64);
        match self.reached.len() == words && words <= MAX_CLEARED {
            true => self.reached.fill(0),
            false => self.reached = try_zeros(words)?,
        }
        self.rounds.iter_mut().for_each(Vec::clear);
        Ok(())
    }

    /// An edge whose target and weight are wanted. It skips the nodes that floods since the last
    /// reset have been through, and those outside the space.
    pub(crate) fn find_edge<G: ImplicitGraph<Node = N> + ?Sized>(
        &mut self,
        graph: &G,
        starts: &[StartOf<G>],
        meter: &mut AnyMeter<'_>,
        mut is_wanted: impl FnMut(&N, &G::Weight) -> bool,
    ) -> Result<Option<Edge<G>>, Halt> {
        for start in starts {
            if is_new(&mut self.reached, graph.space().index_of(&start.node)) {
                try_push(&mut self.rounds[0], start.node.clone())?;
            }
        }
        let reached = &mut self.reached[..];
        let visit =
            |number, to: &N, weight: &_| (!is_wanted(to, weight)).then(|| is_new(reached, number));
        graph.flood(&mut self.rounds, visit, |_, _| meter.idle(0))
    }
}

#[inline(always)]
fn is_new(reached: &mut [u64], number: Option<usize>) -> bool {
    let Some(number) = number else { return false };
    let Some(word) = reached.get_mut(number / 64) else { return false };
    let bit = 1 << (number % 64);
    mem::replace(word, *word | bit) & bit == 0
}

/// Lists the starts, which have their marks, and all that they reach.
pub(crate) fn reach<G: ImplicitGraph + ?Sized>(
    graph: &G,
    starts: &[StartOf<G>],
    store: &mut Dense<G::Weight>,
    meter: &mut AnyMeter<'_>,
) -> Fallible<Vec<G::Node>, G> {
    let (mut marks, mut listed) = (store.by_marks().0, Vec::new());
    let rounds = &mut [starts.iter().map(|start| start.node.clone()).collect(), Vec::new()];
    let visit = move |number, _: &G::Node, weight: &G::Weight| {
        let (index, mark) = marks.find(number).filter(|_| weight.is_valid())?;
        if mark == UNSEEN {
            marks.set(index, SETTLED, NO_PARENT);
        }
        Some(mark == UNSEEN)
    };
    let faulty = graph.flood(rounds, visit, |node, found| {
        try_push(&mut listed, node)?;
        meter.hold(|| found * size_of::<G::Node>())?;
        meter.expand(starts.len() + found)
    })?;
    let Some((from, to, weight)) = faulty else { return Ok(listed) };
    check_valid(&from, &to, &weight)?;
    Err(SearchError::OutsideSpace { node: to }.into())
}

trait HotLoop: ImplicitGraph {
    /// `visit` says whether an edge's target is new, or gives `None` to end with that edge.
    /// `expanded` takes each node that is done, and the number of new ones so far.
    #[inline(never)]
    fn flood(
        &self,
        [round, next]: &mut [Vec<Self::Node>; 2],
        mut visit: impl FnMut(Option<usize>, &Self::Node, &Self::Weight) -> Option<bool>,
        mut expanded: impl FnMut(Self::Node, usize) -> Result<(), Halt>,
    ) -> Result<Option<Edge<Self>>, Halt> {
        let (space, mut latest, mut found) = (self.space(), None, 0);
        while let Some(from) = latest.take().or_else(|| take_next(round, next)) {
            let (mut last_edge, mut is_full) = (None, false);
            self.numbered_neighbors(
                Internal,
                &space,
                &from,
                #[inline(always)]
                |number, to, weight| match if is_no_edge(&weight) {
                    Some(false)
                } else {
                    visit(number, &to, &weight)
                } {
                    Some(false) => {}
                    Some(true) => {
                        found += 1;
                        if latest.replace(to).is_some_and(|node| try_push(next, node).is_err()) {
                            raise(&mut is_full);
                        }
                    }
                    None => last_edge = Some((to, weight)),
                },
            );
            if let Some((to, weight)) = last_edge {
                return Ok(Some((from, to, weight)));
            } else if is_full {
                return Err(Halt::OutOfMemory);
            }
            expanded(from, found)?;
        }
        Ok(None)
    }
}

impl<G: ImplicitGraph + ?Sized> HotLoop for G {}

#[inline(always)]
fn take_next<N>(round: &mut Vec<N>, next: &mut Vec<N>) -> Option<N> {
    if round.is_empty() && !next.is_empty() {
        mem::swap(round, next);
    }
    round.pop()
}
