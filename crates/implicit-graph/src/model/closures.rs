//! Graphs made from closures.

use alloc::vec::Vec;
use core::hash::Hash;
use core::marker::PhantomData;

use super::{
    ImplicitGraph, Reversible, Route, SearchError, Space, Unnumbered, Weight, moves_along,
};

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
pub fn from_fn<N, W, I, F>(edges: F) -> FnGraph<N, F, form::Pairs>
where
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (N, W)>,
{
    FnGraph::new(edges)
}

/// Makes a graph from a closure that returns the nodes one move away. Each move weighs `1_u32`.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let numbers = unweighted(|&n: &u64| [n + 1, n * 2]);
/// assert_eq!(Search::new(numbers).cost([3], |&n| n == 8), Ok(Some(2)));
/// ```
pub fn unweighted<N, I, F>(targets: F) -> FnGraph<N, F, form::Targets>
where
    F: Fn(&N) -> I,
    I: IntoIterator<Item = N>,
{
    FnGraph::new(targets)
}

/// Makes a graph from a closure that returns a node's edges as `(move, target, weight)`, for a puzzle
/// whose answer is [the list of moves](FnGraph::moves_of). A search keeps none of the moves.
///
/// ```
/// use implicit_graph::{from_moves, prelude::*};
///
/// let keypad = from_moves(|&n: &u32| [("add", n + 1, 1_u32), ("double", n * 2, 1)]);
/// let route = Search::new(&keypad).route_between(3, 13)?.ok_or("no route")?;
/// assert_eq!(keypad.moves_of(&route)?, ["double", "double", "add"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn from_moves<N, M, W, I, F>(moves: F) -> FnGraph<N, F, form::Moves>
where
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (M, N, W)>,
{
    FnGraph::new(moves)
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
pub fn from_emit<N, W, F>(edges: F) -> FnGraph<N, F, form::Emits<W>>
where
    F: Fn(&N, &mut dyn FnMut(N, W)),
{
    FnGraph::new(edges)
}

/// The graph that [`from_fn`], [`unweighted`], [`from_moves`] and [`from_emit`] make. To return one
/// from a function, write `impl ImplicitGraph<Node = N, Weight = W>`.
#[derive_where(Clone, Copy; F, S, R)]
#[derive_where(Debug)]
#[derive_where(skip_inner(Debug))]
pub struct FnGraph<N, F, K, S = Unnumbered, R = ()> {
    edges: F,
    space: S,
    incoming: R,
    types: PhantomData<fn(&N, K) -> N>,
}

impl<N, F, K> FnGraph<N, F, K> {
    fn new(edges: F) -> Self {
        Self { edges, space: Unnumbered, incoming: (), types: PhantomData }
    }
}

impl<N, F, K, S, R> FnGraph<N, F, K, S, R> {
    /// Numbers the nodes, as [`ImplicitGraph::space`] does.
    pub fn with_space<T: Space<N>>(self, space: T) -> FnGraph<N, F, K, T, R> {
        FnGraph { edges: self.edges, space, incoming: self.incoming, types: PhantomData }
    }

    /// Makes the graph [`Reversible`]. `sources` is a second graph, usually another closure, which
    /// gives the source and the weight of each edge that enters a node.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let undo = unweighted(|&n: &u32| n.checked_sub(1).into_iter().chain((n % 2 == 0).then_some(n / 2)));
    /// let keypad = unweighted(|&n: &u32| [n + 1, n * 2]).with_incoming(undo);
    /// assert_eq!(Search::new(keypad).bidirectional([3], [13])?.ok_or("no route")?.cost(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_incoming<H: ImplicitGraph<Node = N>>(self, sources: H) -> FnGraph<N, F, K, S, H> {
        FnGraph { edges: self.edges, space: self.space, incoming: sources, types: PhantomData }
    }
}

impl<N: Clone + Eq, F, S: Space<N>, R> FnGraph<N, F, form::Moves, S, R> {
    /// The moves that a route makes, one for each step. Of parallel edges, it takes the first that
    /// has the step's weight. It calls the closure once for each step.
    ///
    /// # Errors
    /// [`NoSuchEdge`](SearchError::NoSuchEdge) or [`OutsideSpace`](SearchError::OutsideSpace), if
    /// the route is not one of this graph.
    pub fn moves_of<M, W, I>(&self, route: &Route<N, W>) -> Result<Vec<M>, SearchError<N, W>>
    where
        W: Weight,
        F: Fn(&N) -> I,
        I: IntoIterator<Item = (M, N, W)>,
    {
        moves_along(route, &self.space, |node, emit| {
            (self.edges)(node).into_iter().for_each(|(by, to, weight)| emit(by, to, weight));
        })
    }
}

impl<N: Clone + Eq + Hash, F, K: form::Form<N, F>, S: Space<N>, R> ImplicitGraph
    for FnGraph<N, F, K, S, R>
{
    type Node = N;
    type Weight = K::Weight;

    #[inline]
    fn neighbors(&self, node: &N, emit: impl FnMut(N, K::Weight)) {
        K::call(&self.edges, node, emit);
    }

    #[inline]
    fn space(&self) -> impl Space<N> {
        &self.space
    }
}

#[diagnostic::do_not_recommend]
impl<N: Clone + Eq + Hash, F, K: form::Form<N, F>, S: Space<N>, R> Reversible
    for FnGraph<N, F, K, S, R>
where
    R: ImplicitGraph<Node = N, Weight = K::Weight>,
{
    #[inline]
    fn incoming(&self, node: &N, emit: impl FnMut(N, K::Weight)) {
        self.incoming.neighbors(node, emit);
    }
}

/// The ways in which a closure can give a node's edges.
#[expect(unnameable_types, missing_debug_implementations)]
mod form {
    use super::{PhantomData, Weight};

    pub trait Form<N, F> {
        type Weight: Weight;

        fn call(edges: &F, node: &N, emit: impl FnMut(N, Self::Weight));
    }

    pub struct Pairs;
    pub struct Targets;
    pub struct Moves;
    pub struct Emits<W>(PhantomData<W>);

    impl<N, W: Weight, I: IntoIterator<Item = (N, W)>, F: Fn(&N) -> I> Form<N, F> for Pairs {
        type Weight = W;

        #[inline]
        fn call(edges: &F, node: &N, mut emit: impl FnMut(N, W)) {
            for (to, weight) in edges(node) {
                emit(to, weight);
            }
        }
    }

    impl<N, I: IntoIterator<Item = N>, F: Fn(&N) -> I> Form<N, F> for Targets {
        type Weight = u32;

        #[inline]
        fn call(edges: &F, node: &N, mut emit: impl FnMut(N, u32)) {
            for to in edges(node) {
                emit(to, 1);
            }
        }
    }

    impl<N, M, W: Weight, I: IntoIterator<Item = (M, N, W)>, F: Fn(&N) -> I> Form<N, F> for Moves {
        type Weight = W;

        #[inline]
        fn call(edges: &F, node: &N, mut emit: impl FnMut(N, W)) {
            for (_, to, weight) in edges(node) {
                emit(to, weight);
            }
        }
    }

    impl<N, W: Weight, F: Fn(&N, &mut dyn FnMut(N, W))> Form<N, F> for Emits<W> {
        type Weight = W;

        #[inline]
        fn call(edges: &F, node: &N, mut emit: impl FnMut(N, W)) {
            edges(node, &mut emit);
        }
    }
}
