//! An id for each node that has been met, for the engines that keep records of their own.

use alloc::vec::Vec;
use core::hash::Hash;

use super::is_inside;
use crate::model::{ImplicitGraph, Internal, Names, SearchError, Space, Weight};
use crate::run::{
    Budget, Failure, Fallible, OutOfMemory, bytes_of, check_valid, is_no_edge, try_zeros,
};

/// Ids count up from 0, in the order in which the nodes are met.
#[derive_where(Default)]
pub(crate) struct Ids<N> {
    pub(crate) names: Names<N>,
    /// With a space, this serves instead of hashing. Each entry is an id plus `first`, or else is
    /// below `first`. So moving that past them all forgets them, without clearing any.
    by_number: Vec<u32>,
    first: u32,
    next: u32,
    pub(crate) is_dense: bool,
}

impl<N: Clone + Eq + Hash> Ids<N> {
    pub(crate) fn reset(
        &mut self,
        space: &impl Space<N>,
        budget: Budget,
    ) -> Result<(), OutOfMemory> {
        let fits = |&count: &usize| count <= (budget.dense / size_of::<u32>()).min(1 << 31);
        let count = space.node_count().filter(fits);
        if let Some(count) = count
            && (count != self.by_number.len() || self.next.checked_add(count as u32).is_none())
        {
            (self.by_number, self.next) = (try_zeros(count)?, 1);
        }
        self.names.table.clear();
        self.names.nodes.clear();
        (self.first, self.is_dense) = (self.next, count.is_some());
        Ok(())
    }

    /// How many nodes have been met.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.names.nodes.len()
    }

    #[inline(always)]
    pub(crate) fn node(&self, id: usize) -> &N {
        &self.names.nodes[id]
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.by_number) + bytes_of(&self.names.nodes) + self.names.table.bytes()
    }

    pub(crate) fn id_of<W>(
        &mut self,
        space: &impl Space<N>,
        node: N,
    ) -> Result<usize, Failure<N, W>> {
        self.find(space, space.index_of(&node), node).map_err(|node| self.blame(space, node))
    }

    /// Calls `visit` with the target's id and the weight of each edge from a node that has been met.
    #[inline(always)]
    pub(crate) fn follow<G: ImplicitGraph<Node = N> + ?Sized>(
        &mut self,
        graph: &G,
        from: usize,
        mut visit: impl FnMut(usize, G::Weight),
    ) -> Fallible<(), G> {
        let (space, from, mut fault) = (graph.space(), self.node(from).clone(), None);
        graph.numbered_neighbors(
            Internal,
            &space,
            &from,
            #[inline(always)]
            |number, to, weight| {
                if is_no_edge(&weight) {
                    return;
                }
                match if weight.is_valid() { self.find(&space, number, to) } else { Err(to) } {
                    Ok(to) => visit(to, weight),
                    Err(to) => fault = Some((to, weight)),
                }
            },
        );
        let Some((to, weight)) = fault else { return Ok(()) };
        check_valid(&from, &to, &weight)?;
        Err(self.blame(&space, to))
    }

    /// Gives the node back if it is outside the space, another has its number, or memory has run out.
    #[inline(always)]
    fn find<S: Space<N>>(&mut self, space: &S, number: Option<usize>, node: N) -> Result<usize, N> {
        if const { !S::HAS_NUMBERS } || !self.is_dense {
            return if is_inside(space, &node) { self.names.try_add(node) } else { Err(node) };
        }
        let Some(entry) = number.and_then(|number| self.by_number.get_mut(number)) else {
            return Err(node);
        };
        if let Some(id) = entry.checked_sub(self.first) {
            let is_its_own = S::IS_ONE_TO_ONE || self.names.nodes[id as usize] == node;
            return if is_its_own { Ok(id as usize) } else { Err(node) };
        }
        if self.names.nodes.try_reserve(1).is_err() {
            return Err(node);
        }
        (*entry, self.next) = (self.next, self.next + 1);
        self.names.nodes.push(node);
        Ok(self.len() - 1)
    }

    #[cold]
    fn blame<W>(&self, space: &impl Space<N>, node: N) -> Failure<N, W> {
        let entry = space.index_of(&node).and_then(|number| self.by_number.get(number));
        Failure(match entry.filter(|_| self.is_dense).and_then(|it| it.checked_sub(self.first)) {
            Some(id) => {
                SearchError::SharedNumber { first: self.node(id as usize).clone(), second: node }
            }
            None if is_inside(space, &node) => SearchError::OutOfMemory,
            None => SearchError::OutsideSpace { node },
        })
    }
}
