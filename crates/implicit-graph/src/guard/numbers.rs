//! Finding two nodes to which a space gives one number. A store cannot, since it keeps no nodes.

use alloc::vec::Vec;

use crate::model::{IdTable, ImplicitGraph, Internal, SearchError, Space, Start};
use crate::run::{Failure, Fallible, OutOfMemory, SAMPLE_SIZE, is_no_edge, try_push};

#[derive_where(Default)]
pub(crate) struct Owners<N> {
    /// Each number that has been met, with the first node that had it.
    firsts: Vec<(usize, N)>,
    places: IdTable,
}

impl<N: Clone + Eq> Owners<N> {
    /// Forgets the last query, and checks the starts of the next.
    pub(crate) fn begin<W>(
        &mut self,
        space: &impl Space<N>,
        starts: &[Start<N, W>],
    ) -> Result<(), Failure<N, W>> {
        self.firsts.clear();
        self.places.clear();
        let mut sample = starts.iter().take(SAMPLE_SIZE);
        sample.try_for_each(|start| self.claim(space.index_of(&start.node), start.node.clone()))
    }

    /// Checks a node that has been expanded, and the targets of its edges.
    pub(crate) fn check<G>(&mut self, graph: &G, node: &N) -> Fallible<(), G>
    where
        G: ImplicitGraph<Node = N> + ?Sized,
    {
        let space = graph.space();
        let mut claimed = self.claim(space.index_of(node), node.clone());
        graph.numbered_neighbors(Internal, &space, node, |number, to, weight| {
            if claimed.is_ok() && !is_no_edge(&weight) {
                claimed = self.claim(number, to);
            }
        });
        claimed
    }

    #[inline]
    fn claim<W>(&mut self, number: Option<usize>, node: N) -> Result<(), Failure<N, W>> {
        let Some(number) = number else { return Ok(()) };
        // Multiplying by 2⁶⁴ over the golden ratio spreads any run of numbers evenly.
        let hash = ((number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
        let place = self.places.find(hash, |place| self.firsts[place].0 == number);
        match place.map(|place| &self.firsts[place as usize].1) {
            Some(first) if *first == node => {}
            Some(first) => Err(SearchError::SharedNumber { first: first.clone(), second: node })?,
            None if self.places.make_room() => {
                try_push(&mut self.firsts, (number, node))?;
                self.places.push(hash);
            }
            None => Err(OutOfMemory)?,
        }
        Ok(())
    }
}
