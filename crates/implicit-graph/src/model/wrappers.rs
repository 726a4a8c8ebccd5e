//! Graphs that are made of another, and keep its engines.

use alloc::boxed::Box;

use super::{Bulk, Heading, ImplicitGraph, Internal, Neighbors, Reversible, Space, Weight};

/// Implements [`ImplicitGraph`] by handing each call to the graph `$inner`, but for the start costs.
macro_rules! forward_graph {
    ($graph:ident, $this:ident => $inner:expr, $start:ident => $start_cost:expr) => {
        type Node = $graph::Node;
        type Weight = $graph::Weight;

        #[inline(always)]
        fn neighbors(&$this, node: &Self::Node, emit: impl FnMut(Self::Node, Self::Weight)) {
            $inner.neighbors(node, emit);
        }

        #[inline(always)]
        fn space(&$this) -> impl Space<Self::Node> {
            $inner.space()
        }

        #[inline(always)]
        fn topological_order(&$this) -> Option<impl Iterator<Item = Self::Node>> {
            $inner.topological_order()
        }

        #[inline]
        fn start_cost(&$this, $start: &Self::Node) -> Self::Weight {
            $start_cost
        }

        fn has_no_negative_edges(&$this) -> bool {
            $inner.has_no_negative_edges()
        }

        #[inline(always)]
        fn innermost(
            &$this,
            token: Internal,
        ) -> &(impl ImplicitGraph<Node = Self::Node, Weight = Self::Weight> + ?Sized) {
            $inner.innermost(token)
        }
    };
}

macro_rules! forward_incoming {
    ($this:ident => $inner:expr) => {
        #[inline]
        fn incoming(&$this, node: &Self::Node, emit: impl FnMut(Self::Node, Self::Weight)) {
            $inner.incoming(node, emit);
        }

        fn is_mirrored(&$this) -> bool {
            $inner.is_mirrored()
        }

        #[inline(always)]
        fn numbered_incoming(
            &$this,
            token: Internal,
            node: &Self::Node,
            emit: impl FnMut(Option<usize>, Self::Node, Self::Weight),
        ) {
            $inner.numbered_incoming(token, node, emit);
        }
    };
}

macro_rules! forward_through_pointers {
    ($($pointer:ty),*) => {$(
        impl<G: ImplicitGraph + ?Sized> ImplicitGraph for $pointer {
            forward_graph!(G, self => (**self), start => (**self).start_cost(start));
        }

        impl<G: Reversible + ?Sized> Reversible for $pointer {
            forward_incoming!(self => (**self));
        }
    )*};
}
forward_through_pointers!(&G, &mut G, Box<G>);

/// Declares that each edge of a graph already has a twin, with the same weight, that runs the
/// other way. That makes the graph [`Reversible`]. No edge is added, and a search that finds
/// a twin missing fails with [`UnmatchedEdge`](crate::SearchError::UnmatchedEdge).
#[derive(Clone, Copy, Debug)]
pub struct Symmetric<G>(pub G);

impl<G: ImplicitGraph> ImplicitGraph for Symmetric<G> {
    forward_graph!(G, self => self.0, start => self.0.start_cost(start));
}

impl<G: ImplicitGraph> Reversible for Symmetric<G> {
    #[inline]
    fn incoming(&self, node: &G::Node, emit: impl FnMut(G::Node, G::Weight)) {
        self.0.neighbors(node, emit);
    }
}

/// The graph of a search that has been given [start costs](crate::Search::with_start_costs).
#[derive(Clone, Copy)]
#[derive_where(Debug)]
#[derive_where(skip_inner(Debug))]
pub struct WithStartCosts<G, F> {
    pub(crate) graph: G,
    pub(crate) cost: F,
}

impl<G: ImplicitGraph, F: Fn(&G::Node) -> G::Weight> ImplicitGraph for WithStartCosts<G, F> {
    forward_graph!(G, self => self.graph, start => (self.cost)(start));
}

impl<G: Reversible, F: Fn(&G::Node) -> G::Weight> Reversible for WithStartCosts<G, F> {
    forward_incoming!(self => self.graph);
}

/// A graph with its edges turned round, as a [flow field](crate::Search::into_distances_to) holds it.
#[derive(Clone, Copy, Debug)]
pub struct Reversed<G> {
    pub(crate) graph: G,
    /// Whether the graph's start costs are meant for the goals, at which a backward search starts.
    pub(crate) goals_pay: bool,
}

// It declares no order, since one could be turned round only by listing all of it.
impl<G: Reversible> ImplicitGraph for Reversed<G> {
    type Node = G::Node;
    type Weight = G::Weight;

    #[inline]
    fn neighbors(&self, node: &G::Node, emit: impl FnMut(G::Node, G::Weight)) {
        self.graph.incoming(node, emit);
    }

    #[inline(always)]
    fn numbered_neighbors(
        &self,
        token: Internal,
        _: &impl Space<G::Node>,
        node: &G::Node,
        emit: impl FnMut(Option<usize>, G::Node, G::Weight),
    ) {
        self.graph.numbered_incoming(token, node, emit);
    }

    fn space(&self) -> impl Space<G::Node> {
        self.graph.space()
    }

    fn start_cost(&self, goal: &G::Node) -> G::Weight {
        if self.goals_pay { self.graph.start_cost(goal) } else { Weight::zero() }
    }

    fn has_no_negative_edges(&self) -> bool {
        self.graph.has_no_negative_edges()
    }

    #[inline(always)]
    fn bulk(
        &self,
        token: Internal,
        heading: Heading,
        edges: &(impl Neighbors<G::Node, G::Weight> + ?Sized),
    ) -> Option<impl Bulk<G::Node, G::Weight>> {
        let turned = if heading == Heading::Forward { Heading::Backward } else { Heading::Forward };
        self.graph.innermost(Internal).bulk(token, turned, edges)
    }
}
