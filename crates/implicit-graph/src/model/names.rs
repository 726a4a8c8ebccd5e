//! Any nodes, numbered in the order in which they are added.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;

use super::{IdTable, Space};

/// A node's *id* is its place in `nodes`. The table holds only ids, so each node is stored once.
#[derive(Clone, Debug)]
#[derive_where(Default)]
pub(crate) struct Names<N> {
    pub(crate) nodes: Vec<N>,
    pub(crate) table: IdTable,
    hasher: DefaultHashBuilder,
}

impl<N: Eq + Hash> Names<N> {
    /// The id of `node`, which is added if it is new.
    #[inline]
    pub(crate) fn add(&mut self, node: N) -> usize {
        self.try_add(node).ok().expect("there is no room for another node")
    }

    /// Gives the node back if memory or the ids have run out.
    #[inline]
    pub(crate) fn try_add(&mut self, node: N) -> Result<usize, N> {
        let hash = self.hasher.hash_one(&node) as u32;
        self.find(hash, &node).map_or_else(|| self.add_new(hash, node), Ok)
    }

    fn add_new(&mut self, hash: u32, node: N) -> Result<usize, N> {
        if !self.table.make_room() || self.nodes.try_reserve(1).is_err() {
            return Err(node);
        }
        self.table.push(hash);
        self.nodes.push(node);
        Ok(self.nodes.len() - 1)
    }

    #[inline(always)]
    fn find(&self, hash: u32, node: &N) -> Option<usize> {
        self.table.find(hash, |id| self.nodes[id] == *node).map(|id| id as usize)
    }
}

impl<N: Eq + Hash> Space<N> for Names<N> {
    const IS_ONE_TO_ONE: bool = true;

    fn node_count(&self) -> Option<usize> {
        Some(self.nodes.len())
    }

    #[inline]
    fn index_of(&self, node: &N) -> Option<usize> {
        self.find(self.hasher.hash_one(node) as u32, node)
    }
}
