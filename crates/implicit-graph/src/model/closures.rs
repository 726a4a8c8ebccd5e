//! Graphs made from closures.

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

use super::error::SearchError;
use super::graph::ImplicitGraph;
use super::moves::moves_along;
use super::route::Route;
use super::space::{Borrowed, Space, Unnumbered};
use super::weight::Weight;

/// Makes a graph from a closure that returns a node's edges as `(target, weight)` pairs.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let numbers = from_fn(|&n: &u64| [(n + 1, 1_u32), (n * 2, 1)]);
/// assert_eq!(Search::new(numbers).cost([3], |&n| n == 8), Ok(Some(2)));
///
/// let clock = from_fn(|&hour: &u8| [((hour + 5) % 12, 1)]).with_space(0..12);
/// assert_eq!(Search::new(clock).cost([0], |&hour| hour == 1), Ok(Some(5)));
/// ```
pub fn from_fn<N, W, I, F>(edges: F) -> FromFn<N, F>
where
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (N, W)>,
{
    FromFn { edges, space: Unnumbered, types: PhantomData }
}

/// Makes a graph from a closure that returns the nodes one move away. Each move weighs `1_u32`.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let numbers = unweighted(|&n: &u64| [n + 1, n * 2]);
/// assert_eq!(Search::new(numbers).cost([3], |&n| n == 8), Ok(Some(2)));
/// ```
pub fn unweighted<N, I, F>(targets: F) -> Unweighted<N, F>
where
    F: Fn(&N) -> I,
    I: IntoIterator<Item = N>,
{
    Unweighted { edges: targets, space: Unnumbered, types: PhantomData }
}

/// Makes a graph from a closure that returns a node's edges as `(move, target, weight)`, for a puzzle
/// whose answer is [the list of moves](FromMoves::moves_of). A search keeps none of the moves.
///
/// ```
/// use implicit_graph::{from_moves, prelude::*};
///
/// let keypad = from_moves(|&n: &u32| [("add", n + 1, 1_u32), ("double", n * 2, 1)]);
/// let route = Search::new(&keypad).route_between(3, 13)?.ok_or("no route")?;
/// assert_eq!(keypad.moves_of(&route)?, ["double", "double", "add"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn from_moves<N, M, W, I, F>(moves: F) -> FromMoves<N, F>
where
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (M, N, W)>,
{
    FromMoves { edges: moves, space: Unnumbered, types: PhantomData }
}

/// Makes a graph from a closure that calls `emit(target, weight)` for each edge, as
/// [`ImplicitGraph::neighbors`] does. It can use plain loops and `if`, and borrow from the node.
///
/// Give the type of the closure's first parameter, and leave that of `emit` out.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let swaps = from_emit(|word: &Vec<u8>, emit| {
///     for place in 1..word.len() {
///         let mut next = word.clone();
///         next.swap(place - 1, place);
///         emit(next, 1);
///     }
/// });
/// assert_eq!(Search::new(swaps).cost([b"cba".to_vec()], |word| word.is_sorted()), Ok(Some(3)));
/// ```
pub fn from_emit<N, W, F>(edges: F) -> FromEmit<N, W, F>
where
    F: Fn(&N, &mut dyn FnMut(N, W)),
{
    FromEmit { edges, space: Unnumbered, types: PhantomData }
}

/// Defines the type of a closure's graph. A derive would ask `Clone` and `Copy` of the nodes too.
macro_rules! closure_graph {
    ($(#[$doc:meta])* $name:ident<N $(, $weight:ident)?>) => {
        $(#[$doc])*
        pub struct $name<N, $($weight,)? F, S = Unnumbered> {
            edges: F,
            space: S,
            types: PhantomData<fn(&N) -> (N, $($weight)?)>,
        }

        impl<N, $($weight,)? F> $name<N, $($weight,)? F> {
            /// Numbers the nodes, as [`ImplicitGraph::space`] does.
            pub fn with_space<S: Space<N>>(self, space: S) -> $name<N, $($weight,)? F, S> {
                $name { edges: self.edges, space, types: PhantomData }
            }
        }

        impl<N, $($weight,)? F: Clone, S: Clone> Clone for $name<N, $($weight,)? F, S> {
            fn clone(&self) -> Self {
                Self { edges: self.edges.clone(), space: self.space.clone(), types: PhantomData }
            }
        }

        impl<N, $($weight,)? F: Copy, S: Copy> Copy for $name<N, $($weight,)? F, S> {}

        impl<N, $($weight,)? F, S> fmt::Debug for $name<N, $($weight,)? F, S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

closure_graph! {
    /// The graph that [`from_fn`] makes.
    FromFn<N>
}

closure_graph! {
    /// The graph that [`unweighted`] makes.
    Unweighted<N>
}

closure_graph! {
    /// The graph that [`from_moves`] makes.
    FromMoves<N>
}

closure_graph! {
    /// The graph that [`from_emit`] makes.
    FromEmit<N, W>
}

impl<N, W, I, F, S> ImplicitGraph for FromFn<N, F, S>
where
    N: Clone + Eq + Hash,
    W: Weight,
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (N, W)>,
    S: Space<N>,
{
    type Node = N;
    type Weight = W;

    #[inline]
    fn neighbors(&self, node: &N, mut emit: impl FnMut(N, W)) {
        for (to, weight) in (self.edges)(node) {
            emit(to, weight);
        }
    }

    #[inline]
    fn space(&self) -> impl Space<N> {
        Borrowed(&self.space)
    }
}

impl<N, M, W, I, F, S> ImplicitGraph for FromMoves<N, F, S>
where
    N: Clone + Eq + Hash,
    W: Weight,
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (M, N, W)>,
    S: Space<N>,
{
    type Node = N;
    type Weight = W;

    #[inline]
    fn neighbors(&self, node: &N, mut emit: impl FnMut(N, W)) {
        for (_, to, weight) in (self.edges)(node) {
            emit(to, weight);
        }
    }

    #[inline]
    fn space(&self) -> impl Space<N> {
        Borrowed(&self.space)
    }
}

impl<N, M, W, I, F, S> FromMoves<N, F, S>
where
    N: Clone + Eq + Hash,
    W: Weight,
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (M, N, W)>,
    S: Space<N>,
{
    /// The moves that a route makes, one for each step. Of parallel edges, it takes the first that
    /// has the step's weight. It calls the closure once for each step.
    ///
    /// # Errors
    /// [`NoSuchEdge`](SearchError::NoSuchEdge) or [`OutsideSpace`](SearchError::OutsideSpace), if
    /// the route is not one of this graph.
    pub fn moves_of(&self, route: &Route<N, W>) -> Result<Vec<M>, SearchError<N, W>> {
        moves_along(route, &self.space, |node, emit| {
            (self.edges)(node).into_iter().for_each(|(by, to, weight)| emit(by, to, weight));
        })
    }
}

impl<N, I, F, S> ImplicitGraph for Unweighted<N, F, S>
where
    N: Clone + Eq + Hash,
    F: Fn(&N) -> I,
    I: IntoIterator<Item = N>,
    S: Space<N>,
{
    type Node = N;
    type Weight = u32;

    #[inline]
    fn neighbors(&self, node: &N, mut emit: impl FnMut(N, u32)) {
        for to in (self.edges)(node) {
            emit(to, 1);
        }
    }

    #[inline]
    fn space(&self) -> impl Space<N> {
        Borrowed(&self.space)
    }
}

impl<N, W, F, S> ImplicitGraph for FromEmit<N, W, F, S>
where
    N: Clone + Eq + Hash,
    W: Weight,
    F: Fn(&N, &mut dyn FnMut(N, W)),
    S: Space<N>,
{
    type Node = N;
    type Weight = W;

    #[inline]
    fn neighbors(&self, node: &N, mut emit: impl FnMut(N, W)) {
        (self.edges)(node, &mut emit);
    }

    #[inline]
    fn space(&self) -> impl Space<N> {
        Borrowed(&self.space)
    }
}
