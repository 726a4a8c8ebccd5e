//! A quick way to confirm a distance map that is right.

use implicit_graph::{ImplicitGraph, Space};

use crate::Reference;

/// Each node with its least cost, at its number in the graph's space.
///
/// Looking nodes up there takes a fraction of the time that hashing does. The space is not trusted:
/// a slot counts only for the node that it holds, so a wrong space can only fail to confirm.
pub(crate) struct AnswerKey<N, W> {
    slots: Vec<Option<(N, W)>>,
    node_count: usize,
}

impl<N: Clone + Eq, W: Clone + PartialEq> AnswerKey<N, W> {
    /// It has no slots if the graph has no space, or fills little of it.
    pub(crate) fn new<G: ImplicitGraph<Node = N, Weight = W>>(reference: &Reference<G>) -> Self {
        let (space, node_count) = (reference.graph.space(), reference.listed.node_count());
        let slot_count = space.node_count().filter(|count| count / 8 <= node_count);
        let mut slots = vec![None; slot_count.unwrap_or(0)];
        let costs = reference.truth.as_deref().unwrap_or_default();
        for (node, cost) in reference.listed.node_weights().zip(costs) {
            if let Some(slot) = space.index_of(node).and_then(|number| slots.get_mut(number)) {
                *slot = cost.clone().map(|cost| (node.clone(), cost));
            }
        }
        Self { slots, node_count }
    }

    /// True if `claims` are all the nodes, once each, with exactly their costs.
    pub(crate) fn confirms<'a>(
        &'a self,
        space: &impl Space<N>,
        mut claims: impl Iterator<Item = (&'a N, W)>,
    ) -> bool {
        let (mut is_claimed, mut count) = (vec![false; self.slots.len()], 0);
        let mut is_right = |node: &N, cost: W| {
            let number = space.index_of(node)?;
            let (owner, least) = self.slots.get(number)?.as_ref()?;
            let is_repeat = std::mem::replace(&mut is_claimed[number], true);
            count += 1;
            Some(owner == node && *least == cost && !is_repeat)
        };
        claims.all(|(node, cost)| is_right(node, cost) == Some(true))
            && count == self.node_count
            && count > 0
    }
}
