//! The small graph that is left when all but some nodes are taken out of a large one.

use alloc::vec::Vec;
use core::hash::Hash;

use super::{ImplicitGraph, Internal, Names, RoutesKept, Space, Weight};

/// The graph that [`Search::contract`](crate::Search::contract) makes. It owns its edges.
///
/// Its nodes and their start costs are those of the original graph. A search that starts at a node
/// that was not kept fails with [`OutsideSpace`](crate::SearchError::OutsideSpace).
#[derive(Clone, Debug)]
pub struct Contracted<N, W> {
    ids: Names<N>,
    /// Both by id.
    start_costs: Vec<W>,
    pub(crate) edges: Vec<Vec<(usize, W)>>,
    pub(crate) kept: RoutesKept,
}

impl<N: Clone + Eq + Hash, W: Weight> Contracted<N, W> {
    pub(crate) fn new(kept: RoutesKept) -> Self {
        Self { ids: Names::default(), start_costs: Vec::new(), edges: Vec::new(), kept }
    }

    /// The nodes that were kept, with the starts first.
    pub fn nodes(&self) -> &[N] {
        &self.ids.nodes
    }

    /// The id of `node`, which is added if it is new.
    pub(crate) fn add_node(
        &mut self,
        original: &impl ImplicitGraph<Node = N, Weight = W>,
        node: N,
    ) -> usize {
        let id = self.ids.add(node);
        if id == self.edges.len() {
            self.start_costs.push(original.start_cost(&self.ids.nodes[id]));
            self.edges.push(Vec::new());
        }
        id
    }
}

impl<N: Clone + Eq + Hash, W: Weight> ImplicitGraph for Contracted<N, W> {
    type Node = N;
    type Weight = W;

    fn neighbors(&self, node: &N, mut emit: impl FnMut(N, W)) {
        let Some(id) = self.ids.index_of(node) else { return };
        for (to, weight) in &self.edges[id] {
            emit(self.ids.nodes[*to].clone(), weight.clone());
        }
    }

    fn space(&self) -> impl Space<N> {
        &self.ids
    }

    fn start_cost(&self, node: &N) -> W {
        self.ids.index_of(node).map_or_else(W::zero, |id| self.start_costs[id].clone())
    }

    fn routes_kept(&self, _: Internal) -> RoutesKept {
        self.kept
    }
}
