//! Graphs made from closures.

use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

use super::graph::ImplicitGraph;
use super::space::{Space, Unnumbered};
use super::weight::Weight;

/// Makes a graph from a closure that returns a node's edges as `(target, weight)` pairs.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let numbers = from_fn(|&n: &u64| [(n + 1, 1_u32), (n * 2, 1)]);
/// assert_eq!(Search::new(numbers).cost([3], |&n| n == 8), Ok(Some(2)));
/// ```
pub fn from_fn<N, W, I, F>(edges: F) -> FromFn<N, F>
where
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (N, W)>,
{
    FromFn { edges, space: Unnumbered, node: PhantomData }
}

/// The graph that [`from_fn`] makes.
pub struct FromFn<N, F, S = Unnumbered> {
    edges: F,
    space: S,
    node: PhantomData<fn(&N) -> N>,
}

impl<N, F> FromFn<N, F> {
    /// Numbers the nodes, as [`ImplicitGraph::space`] does.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let clock = from_fn(|&hour: &u8| [((hour + 5) % 12, 1)]).with_space(0..12);
    /// assert_eq!(Search::new(clock).cost([0], |&hour| hour == 1), Ok(Some(5)));
    /// ```
    pub fn with_space<S: Space<N>>(self, space: S) -> FromFn<N, F, S> {
        FromFn { edges: self.edges, space, node: PhantomData }
    }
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
        &self.space
    }
}

impl<N, F: Clone, S: Clone> Clone for FromFn<N, F, S> {
    fn clone(&self) -> Self {
        Self { edges: self.edges.clone(), space: self.space.clone(), node: PhantomData }
    }
}

impl<N, F: Copy, S: Copy> Copy for FromFn<N, F, S> {}

impl<N, F, S> fmt::Debug for FromFn<N, F, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}
