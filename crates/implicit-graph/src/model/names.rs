//! Any nodes, numbered in the order in which they are added.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Space;

/// A node's *id* is its place in `nodes`. The table holds only ids, so each node is stored once.
#[derive(Clone, Debug)]
#[derive_where(Default)]
pub(crate) struct Names<N> {
    pub(crate) nodes: Vec<N>,
    pub(crate) table: HashTable<u32>,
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
        let hash = self.hasher.hash_one(&node);
        self.find(hash, &node).map_or_else(|| self.add_new(hash, node), Ok)
    }

    #[inline(always)]
    fn find(&self, hash: u64, node: &N) -> Option<usize> {
        self.table.find(hash, |&id| self.nodes[id as usize] == *node).map(|&id| id as usize)
    }

    fn add_new(&mut self, hash: u64, node: N) -> Result<usize, N> {
        let Self { nodes, table, hasher } = self;
        let has_room = nodes.try_reserve(1).is_ok() && nodes.len() < u32::MAX as usize;
        let hash_of = |&id: &u32| hasher.hash_one(&nodes[id as usize]);
        // Growing fourfold rehashes a third as many nodes as doubling does.
        let is_full = table.len() == table.capacity();
        if !has_room || is_full && table.try_reserve(2 * table.len() + 28, hash_of).is_err() {
            return Err(node);
        }
        table.insert_unique(hash, nodes.len() as u32, hash_of);
        nodes.push(node);
        Ok(nodes.len() - 1)
    }
}

impl<N: Eq + Hash> Space<N> for Names<N> {
    fn node_count(&self) -> Option<usize> {
        Some(self.nodes.len())
    }

    #[inline]
    fn index_of(&self, node: &N) -> Option<usize> {
        self.find(self.hasher.hash_one(node), node)
    }

    fn is_one_to_one(&self) -> bool {
        true
    }
}
