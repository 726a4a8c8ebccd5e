//! Graphs that are made of another, and keep its engines.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{fmt, iter};

use super::graph::{ImplicitGraph, Reversible};
use super::own::OwnEngines;
use super::sealed::Internal;
use super::space::Space;

/// Implements [`ImplicitGraph`], but for start costs, by handing each call to the graph `$inner`.
macro_rules! forward_graph {
    ($graph:ident, $this:ident => $inner:expr) => {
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

        #[inline(always)]
        fn backward_engines(&$this, token: Internal) -> Option<impl OwnEngines<Self::Node, Self::Weight>> {
            $inner.backward_engines(token)
        }
    };
}

macro_rules! forward_through_pointers {
    ($($pointer:ty),*) => {$(
        impl<G: ImplicitGraph + ?Sized> ImplicitGraph for $pointer {
            forward_graph!(G, self => (**self));

            #[inline]
            fn start_cost(&self, node: &G::Node) -> G::Weight {
                (**self).start_cost(node)
            }
        }

        impl<G: Reversible + ?Sized> Reversible for $pointer {
            forward_incoming!(self => (**self));
        }
    )*};
}
forward_through_pointers!(&G, &mut G, Box<G>);

/// Declares that each edge of a graph already has a twin, with the same weight, that runs the
/// other way. That makes the graph [`Reversible`]. No edge is added.
#[derive(Clone, Copy, Debug)]
pub struct Symmetric<G>(pub G);

impl<G: ImplicitGraph> ImplicitGraph for Symmetric<G> {
    forward_graph!(G, self => self.0);

    #[inline]
    fn start_cost(&self, node: &G::Node) -> G::Weight {
        self.0.start_cost(node)
    }
}

impl<G: ImplicitGraph> Reversible for Symmetric<G> {
    #[inline]
    fn incoming(&self, node: &G::Node, emit: impl FnMut(G::Node, G::Weight)) {
        self.0.neighbors(node, emit);
    }

    #[inline(always)]
    fn backward_engines(&self, _: Internal) -> Option<impl OwnEngines<G::Node, G::Weight>> {
        self.0.innermost(Internal).own_engines(Internal)
    }
}

/// The graph of a search that has been given [start costs](crate::Search::with_start_costs).
#[derive(Clone, Copy)]
pub struct WithStartCosts<G, F> {
    pub(crate) graph: G,
    pub(crate) cost: F,
}

impl<G: ImplicitGraph, F: Fn(&G::Node) -> G::Weight> ImplicitGraph for WithStartCosts<G, F> {
    forward_graph!(G, self => self.graph);

    fn start_cost(&self, node: &G::Node) -> G::Weight {
        (self.cost)(node)
    }
}

impl<G: Reversible, F: Fn(&G::Node) -> G::Weight> Reversible for WithStartCosts<G, F> {
    forward_incoming!(self => self.graph);

    fn goal_cost(&self, _: Internal, goal: &G::Node) -> G::Weight {
        (self.cost)(goal)
    }
}

impl<G, F> fmt::Debug for WithStartCosts<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithStartCosts").finish_non_exhaustive()
    }
}

/// The graph with its edges turned round, whose starts are the goals.
pub(crate) struct Reversed<G>(pub(crate) G);

impl<G: Reversible> ImplicitGraph for Reversed<G> {
    type Node = G::Node;
    type Weight = G::Weight;

    #[inline]
    fn neighbors(&self, node: &G::Node, emit: impl FnMut(G::Node, G::Weight)) {
        self.0.incoming(node, emit);
    }

    fn space(&self) -> impl Space<G::Node> {
        self.0.space()
    }

    fn start_cost(&self, goal: &G::Node) -> G::Weight {
        self.0.goal_cost(Internal, goal)
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = G::Node>> {
        self.0.topological_order().map(|order| Backward { order: order.fuse(), rest: Vec::new() })
    }

    #[inline(always)]
    fn own_engines(&self, token: Internal) -> Option<impl OwnEngines<G::Node, G::Weight>> {
        self.0.backward_engines(token)
    }
}

/// An order from its end. It is listed on first use, since most callers only ask if there is one.
struct Backward<I: Iterator> {
    order: iter::Fuse<I>,
    rest: Vec<I::Item>,
}

impl<I: Iterator> Iterator for Backward<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.rest.extend(&mut self.order);
        self.rest.pop()
    }
}
