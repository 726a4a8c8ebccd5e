//! The traits through which solvers see a puzzle.

use core::convert::identity;
use core::hash::Hash;

use super::{
    Bulk, Ending, Heading, Internal, Neighbors, Never, Route, RoutesKept, SearchError, Space,
    Start, Unnumbered, Weight,
};

/// The result of any question about the graph `G`.
pub(crate) type Answer<T, G> = Result<T, SearchError<NodeOf<G>, WeightOf<G>>>;
pub(crate) type NodeOf<G> = <G as ImplicitGraph>::Node;
pub(crate) type WeightOf<G> = <G as ImplicitGraph>::Weight;
pub(crate) type RouteOf<G> = Route<NodeOf<G>, WeightOf<G>>;
pub(crate) type MaybeRoute<G> = Option<RouteOf<G>>;
pub(crate) type StartOf<G> = Start<NodeOf<G>, WeightOf<G>>;
pub(crate) type EndingOf<G> = Ending<NodeOf<G>, WeightOf<G>>;

/// A directed, weighted graph that is given by a rule instead of a list.
///
/// Parallel edges, self-loops and zero weights are allowed. The graph may be infinite, but each
/// node has finitely many edges, and the same ones on every call.
///
/// Only [`neighbors`](Self::neighbors) is required.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// /// A step of one earns 2; a jump of two costs 1.
/// struct Stairs(u8);
///
/// impl ImplicitGraph for Stairs {
///     type Node = u8;
///     type Weight = i32;
///
///     fn neighbors(&self, &stair: &u8, mut emit: impl FnMut(u8, i32)) {
///         for (rise, cost) in [(1, -2), (2, 1)] {
///             if stair.saturating_add(rise) < self.0 {
///                 emit(stair + rise, cost);
///             }
///         }
///     }
///
///     fn space(&self) -> impl Space<u8> {
///         0..self.0
///     }
///
///     fn topological_order(&self) -> Option<impl Iterator<Item = u8>> {
///         Some(0..self.0)
///     }
/// }
///
/// assert_eq!(Search::new(Stairs(4)).cost([0], |&stair| stair == 3), Ok(Some(-6)));
/// ```
pub trait ImplicitGraph {
    /// A state of the puzzle: all that decides which moves come next, and what they cost.
    type Node: Clone + Eq + Hash;

    /// The cost of a move, and of a route.
    type Weight: Weight;

    /// Calls `emit` with the target and the weight of each edge that leaves `node`.
    fn neighbors(&self, node: &Self::Node, emit: impl FnMut(Self::Node, Self::Weight));

    /// Numbers the nodes, so that solvers use arrays where they would hash.
    ///
    /// It must take constant time, since it is read again for each query.
    fn space(&self) -> impl Space<Self::Node> {
        Unnumbered
    }

    /// Lists the nodes so that every edge leads from an earlier one to a later one.
    ///
    /// With an order, [`Solver::Auto`](crate::Solver::Auto) follows it and needs no queue, and
    /// weights may be negative. The order must be finite, and the search checks it as it goes.
    fn topological_order(&self) -> Option<impl Iterator<Item = Self::Node>> {
        None::<Never<Self::Node>>
    }

    /// What a route pays for starting at `node`: zero, unless the puzzle counts its first cell.
    fn start_cost(&self, node: &Self::Node) -> Self::Weight {
        let _ = node;
        Self::Weight::zero()
    }

    /// Promises that no edge is negative, so that a search need not
    /// [look for one](crate::Search::assume_no_negative_edges). A kept search asks only once.
    fn has_no_negative_edges(&self) -> bool {
        false
    }

    /// The graph behind any references. A hot loop that takes it directly knows that its own writes
    /// leave the graph alone, and so drops the bounds checks that `neighbors` has already made.
    #[doc(hidden)]
    #[inline(always)]
    fn innermost(
        &self,
        _: Internal,
    ) -> &(impl ImplicitGraph<Node = Self::Node, Weight = Self::Weight> + ?Sized) {
        self
    }

    /// As `neighbors`, with each target's number in the space. A grid finds that by one addition.
    #[doc(hidden)]
    #[inline(always)]
    #[expect(clippy::redundant_closure, reason = "each caller needs a type of its own")]
    fn numbered_neighbors(
        &self,
        _: Internal,
        space: &impl Space<Self::Node>,
        node: &Self::Node,
        mut emit: impl FnMut(Option<usize>, Self::Node, Self::Weight),
    ) {
        // Behind `dyn`, the engine's closure is inlined only after the user's loop over the moves
        // has been optimised. That loop is small until then, and so is unrolled.
        let emit: &mut dyn FnMut(_, _) = &mut identity(
            #[inline(always)]
            |to, weight| emit(space.index_of(&to), to, weight),
        );
        self.neighbors(node, |to, weight| emit(to, weight));
    }

    /// The topological order, perhaps without nodes that come before all of `starts`.
    #[doc(hidden)]
    #[inline(always)]
    fn order_from(
        &self,
        _starts: &[Start<Self::Node, Self::Weight>],
    ) -> Option<impl Iterator<Item = Self::Node>> {
        self.topological_order()
    }

    /// The engines that this graph has beside the general ones. `edges` is this graph as it is seen
    /// with that heading. A rule turns itself round, and any other graph is read through `edges`.
    #[doc(hidden)]
    #[inline(always)]
    fn bulk(
        &self,
        token: Internal,
        _: Heading,
        edges: &(impl Neighbors<Self::Node, Self::Weight> + ?Sized),
    ) -> Option<impl Bulk<Self::Node, Self::Weight>> {
        self.space().bulk(token, edges)
    }

    /// Only a contracted graph lacks routes that its user may take it to have.
    #[doc(hidden)]
    fn routes_kept(&self, _: Internal) -> RoutesKept {
        RoutesKept::All
    }
}

/// The bulk engines of a graph, through any wrappers that keep them.
#[inline(always)]
pub(crate) fn bulk_of<G: ImplicitGraph + ?Sized>(
    graph: &G,
) -> Option<impl Bulk<G::Node, G::Weight>> {
    let graph = graph.innermost(Internal);
    graph.bulk(Internal, Heading::Forward, graph)
}

impl<G: ImplicitGraph + ?Sized> Neighbors<G::Node, G::Weight> for G {
    #[inline(always)]
    fn each_edge(&self, node: &G::Node, emit: impl FnMut(Option<usize>, G::Node, G::Weight)) {
        // Knowing that the node is inside, the compiler drops many of the graph's own tests of bounds.
        let space = self.space();
        if space.index_of(node).is_some() {
            self.numbered_neighbors(Internal, &space, node, emit);
        }
    }
}

/// A graph that can also give its incoming edges, as
/// [`Search::bidirectional`](crate::Search::bidirectional) and
/// [`Search::into_distances_to`](crate::Search::into_distances_to) need.
///
/// Where every move can be undone at the same cost, wrap the graph in
/// [`Symmetric`](crate::Symmetric) instead of implementing this. A closure takes
/// [`with_incoming`](crate::FnGraph::with_incoming).
#[diagnostic::on_unimplemented(
    message = "this question follows edges backward, and the graph cannot give its incoming edges",
    note = "give a closure its incoming edges with `.with_incoming(..)`, or implement `Reversible` for your own type",
    note = "wrap the graph in `Symmetric(..)` only if every move can be undone at the same cost"
)]
pub trait Reversible: ImplicitGraph {
    /// Calls `emit` with the source and the weight of each edge that enters `node`.
    fn incoming(&self, node: &Self::Node, emit: impl FnMut(Self::Node, Self::Weight));

    /// Promises that `incoming` gives just the edges that `neighbors` does. Otherwise a search compares
    /// the two along each route, and at every node in a debug build or the first few hundred in release.
    fn is_mirrored(&self) -> bool {
        false
    }

    /// As `incoming`, with each source's number in the space. An edge list knows that without hashing.
    #[doc(hidden)]
    #[inline(always)]
    fn numbered_incoming(
        &self,
        _: Internal,
        node: &Self::Node,
        mut emit: impl FnMut(Option<usize>, Self::Node, Self::Weight),
    ) {
        let space = self.space();
        self.incoming(node, |from, weight| emit(space.index_of(&from), from, weight));
    }
}
