//! A user's predicate, which must see each node only once though a query may begin again.
//!
//! Noting every node would slow down all the queries that never do. So only the calls are counted.
//! An engine shows the same nodes each time that it is given the same answers, and so the engine
//! that stopped can be replayed to learn which nodes those were.

use alloc::vec::Vec;
use core::hash::Hash;
use core::mem;

use super::{Query, Seeker};
use crate::model::{
    Goals, ImplicitGraph, Names, Predicate, Space, Weight, bulk_of, if_some, only_if,
};

pub(super) struct Answers<'a, G: ImplicitGraph, F> {
    graph: &'a G,
    is_goal: F,
    record: Record<G::Node>,
}

#[derive_where(Default)]
struct Record<N> {
    /// How many nodes the current engine has shown, and after which counts one passed. Most queries
    /// end at the first, and so allocate nothing.
    shown: usize,
    first_pass: Option<usize>,
    later_passes: Vec<usize>,
    is_replay: bool,
    /// The nodes that earlier engines showed. Each has its answer until the current engine asks for it.
    known: Names<N>,
    answers: Vec<Option<bool>>,
    unasked: usize,
}

impl<'a, G: ImplicitGraph> Query<'a, G> {
    /// The predicate, as a seeker.
    #[inline]
    pub(super) fn answers<F: FnMut(&G::Node) -> bool>(&self, is_goal: F) -> Answers<'a, G, F> {
        Answers { graph: self.graph, is_goal, record: Record::default() }
    }
}

impl<G: ImplicitGraph, F: FnMut(&G::Node) -> bool> Seeker<G::Node, G::Weight>
    for Answers<'_, G, F>
{
    #[inline(always)]
    fn meets(&mut self, node: &G::Node, _: &G::Weight) -> bool {
        let Self { graph, is_goal, record } = self;
        if const { G::Weight::MAY_BE_NEGATIVE } {
            let known = only_if!(G::Weight::MAY_BE_NEGATIVE, record.recall(node)).flatten();
            let passes = known.unwrap_or_else(|| is_goal(node));
            record.count(1, passes);
            return passes;
        }
        // With these weights, no engine comes after a general one, and only a bulk one before it.
        let bulk = bulk_of(graph);
        if_some(bulk, |_| record.recall(node)).flatten().unwrap_or_else(|| is_goal(node))
    }

    fn goals(&mut self) -> Option<Goals<'_, G::Node>> {
        Some(Goals::Passing(self))
    }

    fn rewind(&mut self) -> bool {
        let record = &mut self.record;
        record.is_replay = mem::take(&mut record.shown) > 0 && !record.is_replay;
        if !record.is_replay {
            (record.first_pass, record.later_passes) = Default::default();
        }
        record.is_replay
    }
}

impl<G: ImplicitGraph, F: FnMut(&G::Node) -> bool> Predicate<G::Node> for Answers<'_, G, F> {
    fn first_goal(&mut self, batch: &[G::Node]) -> Option<usize> {
        if self.record.is_replay {
            return self.record.replay(batch);
        }
        let found = batch.iter().position(&mut self.is_goal);
        self.record.count(found.map_or(batch.len(), |place| place + 1), found.is_some());
        found
    }
}

impl<N: Clone + Eq + Hash> Record<N> {
    #[inline(always)]
    fn count(&mut self, nodes: usize, last_passes: bool) {
        if !self.is_replay {
            self.shown += nodes;
            if last_passes && *self.first_pass.get_or_insert(self.shown) != self.shown {
                self.later_passes.push(self.shown);
            }
        }
    }

    #[inline(always)]
    fn recall(&mut self, node: &N) -> Option<bool> {
        if self.is_replay || self.unasked > 0 { self.look_up(node) } else { None }
    }

    #[cold]
    fn look_up(&mut self, node: &N) -> Option<bool> {
        if self.is_replay {
            return Some(self.replay(core::slice::from_ref(node)).is_some());
        }
        self.answers[self.known.index_of(node)?].take().inspect(|_| self.unasked -= 1)
    }

    /// Gives the answers that were given before, and notes which nodes they were for.
    #[cold]
    fn replay(&mut self, batch: &[N]) -> Option<usize> {
        batch.iter().position(|node| {
            self.shown += 1;
            let passes = self.first_pass == Some(self.shown)
                || self.later_passes.binary_search(&self.shown).is_ok();
            let id = self.known.add(node.clone());
            if id == self.answers.len() {
                self.answers.push(None);
            }
            self.unasked += usize::from(self.answers[id].replace(passes).is_none());
            passes
        })
    }
}
