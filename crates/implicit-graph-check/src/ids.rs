//! Where each node is in the listed graph.

use std::hash::Hash;

use foldhash::HashMap;
use implicit_graph::Space;
use petgraph::graph::{DiGraph, NodeIndex};

/// Finds a node by its number in the graph's space, which is faster than hashing. The space is not
/// trusted: a slot counts only for the node that it holds, and any other node is hashed.
pub(crate) struct Ids<N> {
    /// An index plus one, or 0 for none. Zeroed memory costs nothing until it is written.
    slots: Vec<u32>,
    others: HashMap<N, NodeIndex>,
}

impl<N: Clone + Eq + Hash> Ids<N> {
    /// It has no slots for a space that is larger than `limit`.
    pub(crate) fn new(space: &impl Space<N>, limit: usize) -> Self {
        const MAX_SLOTS: usize = 1 << 26;
        let slot_count = space.node_count().filter(|&count| count <= limit.min(MAX_SLOTS));
        Self { slots: vec![0; slot_count.unwrap_or(0)], others: HashMap::default() }
    }

    pub(crate) fn get<W>(
        &self,
        space: &impl Space<N>,
        listed: &DiGraph<N, W>,
        node: &N,
    ) -> Option<NodeIndex> {
        let slot = space.index_of(node).and_then(|number| self.slots.get(number));
        let id = slot.and_then(|slot| slot.checked_sub(1)).map(NodeIndex::from);
        id.filter(|&id| listed[id] == *node).or_else(|| self.others.get(node).copied())
    }

    pub(crate) fn get_or_add<W>(
        &mut self,
        space: &impl Space<N>,
        listed: &mut DiGraph<N, W>,
        node: N,
    ) -> NodeIndex {
        if let Some(id) = self.get(space, listed, &node) {
            return id;
        }
        let id = NodeIndex::new(listed.node_count());
        match space.index_of(&node).and_then(|number| self.slots.get_mut(number)) {
            Some(slot @ 0) => *slot = id.index() as u32 + 1,
            _ => _ = self.others.insert(node.clone(), id),
        }
        listed.add_node(node)
    }
}
