//! A graph behind `dyn`. A rare path that sees it is compiled once, and not for each graph and goal.

use core::hash::Hash;

use super::{ImplicitGraph, Internal, Space, Weight};

/// It has the edges and the space of the graph, but neither its order nor its start costs.
#[derive_where(Clone, Copy)]
pub(crate) struct Erased<'a, N, W>(&'a dyn AnyGraph<N, W>);

impl<'a, N, W> Erased<'a, N, W> {
    pub(crate) fn new(graph: &'a impl ImplicitGraph<Node = N, Weight = W>) -> Self {
        Self(graph)
    }
}

trait AnyGraph<N, W> {
    fn each_edge(&self, node: &N, emit: &mut dyn FnMut(Option<usize>, N, W));
    fn count(&self) -> Option<usize>;
    fn number(&self, node: &N) -> Option<usize>;
}

impl<G: ImplicitGraph> AnyGraph<G::Node, G::Weight> for G {
    fn each_edge(&self, node: &G::Node, emit: &mut dyn FnMut(Option<usize>, G::Node, G::Weight)) {
        self.innermost(Internal).numbered_neighbors(Internal, &self.space(), node, emit);
    }

    fn count(&self) -> Option<usize> {
        self.space().node_count()
    }

    fn number(&self, node: &G::Node) -> Option<usize> {
        self.space().index_of(node)
    }
}

impl<N: Clone + Eq + Hash, W: Weight> ImplicitGraph for Erased<'_, N, W> {
    type Node = N;
    type Weight = W;

    fn neighbors(&self, node: &N, mut emit: impl FnMut(N, W)) {
        self.0.each_edge(node, &mut |_, to, weight| emit(to, weight));
    }

    fn numbered_neighbors(
        &self,
        _: Internal,
        _: &impl Space<N>,
        node: &N,
        mut emit: impl FnMut(Option<usize>, N, W),
    ) {
        self.0.each_edge(node, &mut emit);
    }

    fn space(&self) -> impl Space<N> {
        *self
    }
}

impl<N, W> Space<N> for Erased<'_, N, W> {
    fn node_count(&self) -> Option<usize> {
        self.0.count()
    }

    fn index_of(&self, node: &N) -> Option<usize> {
        self.0.number(node)
    }
}
