//! Finding two nodes to which a space gives one number.
//!
//! A store cannot tell them apart, since it keeps no nodes. So the first steps of a search are taken
//! again, with a note of the node that has each number.

use alloc::vec::Vec;

use crate::model::{IdTable, ImplicitGraph, Internal, SearchError, Space, Start};
use crate::run::{Failure, Fallible, OutOfMemory, SAMPLE_SIZE, is_no_edge, try_push};

/// The first node that was met with each number.
#[derive_where(Default)]
pub(crate) struct Owners<N> {
    nodes: Vec<N>,
    /// A store's numbers fit 32 bits, so no two of them have the same hash.
    places: IdTable,
    /// How many more nodes are to have their edges checked.
    left: usize,
}

impl<N: Clone + Eq> Owners<N> {
    /// Forgets the last query, and checks the starts of the next.
    pub(crate) fn begin<W>(
        &mut self,
        space: &impl Space<N>,
        starts: &[Start<N, W>],
    ) -> Result<(), Failure<N, W>> {
        self.nodes.clear();
        self.places.clear();
        self.left = SAMPLE_SIZE;
        let mut sample = starts.iter().take(SAMPLE_SIZE);
        sample.try_for_each(|start| self.claim(space.index_of(&start.node), start.node.clone()))
    }

    /// Checks the edges of the nodes that were expanded, from the starts outward.
    pub(crate) fn check_search<G: ImplicitGraph<Node = N> + ?Sized>(
        &mut self,
        graph: &G,
        was_expanded: impl Fn(&N) -> bool,
    ) -> Fallible<(), G> {
        let mut place = 0;
        while let Some(node) = self.nodes.get(place).filter(|_| self.left > 0).cloned() {
            if was_expanded(&node) {
                self.check_edges(graph, &node)?;
            }
            place += 1;
        }
        Ok(())
    }

    /// Checks the targets of one node's edges, unless enough nodes have had that.
    pub(crate) fn check_edges<G>(&mut self, graph: &G, node: &N) -> Fallible<(), G>
    where
        G: ImplicitGraph<Node = N> + ?Sized,
    {
        let (Some(left), mut claimed) = (self.left.checked_sub(1), Ok(())) else { return Ok(()) };
        self.left = left;
        graph.numbered_neighbors(Internal, &graph.space(), node, |number, to, weight| {
            if !is_no_edge(&weight)
                && let Err(failure) = self.claim(number, to)
            {
                claimed = Err(failure);
            }
        });
        claimed
    }

    #[inline]
    fn claim<W>(&mut self, number: Option<usize>, node: N) -> Result<(), Failure<N, W>> {
        let Some(number) = number.and_then(|it| u32::try_from(it).ok()) else { return Ok(()) };
        // Each step can be undone, and the second brings the well-mixed bits down.
        let hash = number.wrapping_mul(0x9E37_79B9).swap_bytes();
        match self.places.find(hash, |_| true).map(|place| &self.nodes[place as usize]) {
            Some(first) if *first == node => {}
            Some(first) => Err(SearchError::SharedNumber { first: first.clone(), second: node })?,
            None if self.places.make_room() => {
                try_push(&mut self.nodes, node)?;
                self.places.push(hash);
            }
            None => Err(OutOfMemory)?,
        }
        Ok(())
    }
}
