//! Finding two nodes to which a space gives one number.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use crate::model::{Erased, ImplicitGraph, SearchError, Space, Start, Weight};
use crate::run::{FEW_HUNDRED, Failure, SAMPLE_SIZE, Sample, is_no_edge, try_push};
use crate::store::is_inside;

#[inline(always)]
pub(crate) fn may_share_numbers<N>(space: &impl Space<N>) -> bool {
    !space.is_one_to_one() && space.node_count().is_some()
}

#[derive_where(Default)]
pub(crate) struct Owners<N> {
    /// The first node that was met with each number, and its place in that list. If the table held
    /// the nodes, whatever they borrow would have to outlive the search.
    nodes: Vec<N>,
    places: HashMap<usize, usize>,
    /// How much of the sample has been checked.
    checked: usize,
}

impl<N: Clone + Eq + Hash> Owners<N> {
    /// Forgets the last query, and checks the starts of the next.
    pub(crate) fn begin<W: Weight>(
        &mut self,
        graph: &Erased<'_, N, W>,
        starts: &[Start<N, W>],
    ) -> Result<(), Failure<N, W>> {
        self.nodes.clear();
        self.places.clear();
        self.checked = 0;
        starts.iter().take(SAMPLE_SIZE).try_for_each(|start| self.claim(graph, start.node.clone()))
    }

    /// Checks the nodes that have joined the sample since the last call, and their edges' targets.
    pub(crate) fn check<W: Weight>(
        &mut self,
        graph: &Erased<'_, N, W>,
        sample: &Sample<N>,
    ) -> Result<(), Failure<N, W>> {
        let due = sample.0.len().saturating_sub(self.checked).min(FEW_HUNDRED);
        self.places.try_reserve(2 * due).or(Err(SearchError::OutOfMemory))?;
        while let Some(node) = sample.0.get(self.checked) {
            self.checked += 1;
            if !is_inside(graph, node) {
                continue;
            }
            let mut claimed = self.claim(graph, node.clone());
            graph.neighbors(node, |to, weight| {
                if claimed.is_ok() && !is_no_edge(&weight) {
                    claimed = self.claim(graph, to);
                }
            });
            claimed?;
        }
        Ok(())
    }

    fn claim<W>(&mut self, space: &Erased<'_, N, W>, node: N) -> Result<(), Failure<N, W>> {
        let Some(number) = space.index_of(&node) else { return Ok(()) };
        self.places.try_reserve(1).or(Err(SearchError::OutOfMemory))?;
        match self.nodes.get(*self.places.entry(number).or_insert(self.nodes.len())) {
            None => Ok(try_push(&mut self.nodes, node)?),
            Some(first) if *first == node => Ok(()),
            Some(first) => Err(SearchError::SharedNumber { first: first.clone(), second: node })?,
        }
    }
}
