//! A grid, some moves, a small state and a rule, as a graph.

use alloc::vec::Vec;
use core::hash::Hash;
use core::marker::PhantomData;

use super::steps::Steps;
use crate::grid::{Grid, Offset, Pos};
use crate::model::{ImplicitGraph, Internal, Route, SearchError, Space, Weight, moves_along};

impl<T> Grid<T> {
    /// The graph whose nodes are a cell and a state, such as a facing or a set of keys.
    /// `rule(from, to, state, move)` gives the next state and the move's weight, or `None` to forbid
    /// the move. No move leaves the grid.
    ///
    /// `states` is any [`Space`], and a search fails with [`OutsideSpace`](SearchError::OutsideSpace)
    /// at a state that it does not hold. `moves` is an array, a slice or a vector of anything that
    /// converts to an [`Offset`]. With [`Offset::ZERO`] the rule sees one cell twice, which serves
    /// for waiting, turning on the spot or changing a tool.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// // One wall may be broken.
    /// let maze: Grid<char> = "S#.\n##.\n..E".parse()?;
    /// let digger = maze.graph_with_state(0..=1_u8, Dir::ALL, |_from, &to, broken, _dir| {
    ///     let broken = broken + u8::from(to == '#');
    ///     (broken <= 1).then_some((broken, 1_u32))
    /// });
    /// let steps = Search::new(digger).cost([(Pos::ORIGIN, 0)], |&(pos, _)| maze[pos] == 'E')?;
    /// assert_eq!(steps, Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[expect(clippy::type_complexity)]
    pub fn graph_with_state<S, P, M, L, W, R>(
        &self,
        states: P,
        moves: L,
        rule: R,
    ) -> StateGraph<'_, T, S, P, M, L, R, fn(&T) -> W>
    where
        P: Space<S>,
        M: Copy + Into<Offset>,
        L: AsRef<[M]>,
        W: Weight,
        R: Fn(&T, &T, S, M) -> Option<(S, W)>,
    {
        let steps = Steps::new(self, moves);
        StateGraph { steps, states, rule, start_cost: |_| W::zero(), state: PhantomData }
    }
}

/// The graph that [`Grid::graph_with_state`] makes. Its nodes are `(Pos, S)`, and it has their space.
///
/// It is not [`Reversible`](crate::Reversible), since a rule does not say which states lead to a
/// given one. To return it from a function, write `impl ImplicitGraph<Node = (Pos, S), Weight = u32>`.
#[derive_where(Clone, Copy; P, L, R, C)]
#[derive_where(Debug)]
#[derive_where(skip_inner(Debug))]
pub struct StateGraph<'a, T, S, P, M, L, R, C> {
    steps: Steps<'a, T, M, L>,
    states: P,
    rule: R,
    start_cost: C,
    state: PhantomData<fn(S) -> S>,
}

impl<'a, T, S, P, M, L, W, R, C> StateGraph<'a, T, S, P, M, L, R, C>
where
    S: Clone + Eq + Hash,
    P: Space<S>,
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, S, M) -> Option<(S, W)>,
{
    /// Makes a route pay `cost(cell)` for the cell on which it starts, whatever its state.
    pub fn with_start_cost<F: Fn(&T) -> W>(self, cost: F) -> StateGraph<'a, T, S, P, M, L, R, F> {
        let Self { steps, states, rule, state, .. } = self;
        StateGraph { steps, states, rule, start_cost: cost, state }
    }

    /// The moves that a route makes, as [`GridGraph::moves_of`](crate::grid::GridGraph::moves_of) gives them.
    ///
    /// # Errors
    /// [`NoSuchEdge`](SearchError::NoSuchEdge) or [`OutsideSpace`](SearchError::OutsideSpace), if
    /// the route is not one of this graph.
    pub fn moves_of(&self, route: &Route<(Pos, S), W>) -> Result<Vec<M>, SearchError<(Pos, S), W>> {
        moves_along(route, &(self.steps.shape, &self.states), |(pos, state), emit| {
            self.steps.leaving(*pos, |step| {
                if let Some((next, weight)) =
                    (self.rule)(step.from, step.to, state.clone(), step.by)
                {
                    emit(step.by, (step.end, next), weight);
                }
            });
        })
    }
}

impl<T, S, P, M, L, W, R, C> ImplicitGraph for StateGraph<'_, T, S, P, M, L, R, C>
where
    S: Clone + Eq + Hash,
    P: Space<S>,
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, S, M) -> Option<(S, W)>,
    C: Fn(&T) -> W,
{
    type Node = (Pos, S);
    type Weight = W;

    #[inline(always)]
    fn neighbors(&self, node: &(Pos, S), mut emit: impl FnMut((Pos, S), W)) {
        self.numbered_neighbors(Internal, &self.space(), node, |_, to, weight| emit(to, weight));
    }

    #[inline(always)]
    fn numbered_neighbors(
        &self,
        _: Internal,
        _: &impl Space<(Pos, S)>,
        (pos, state): &(Pos, S),
        mut emit: impl FnMut(Option<usize>, (Pos, S), W),
    ) {
        // As in a tuple's space, this wraps only where the number means nothing.
        let count = self.states.node_count().unwrap_or(0);
        self.steps.leaving(
            *pos,
            #[inline(always)]
            |step| {
                if let Some((next, weight)) =
                    (self.rule)(step.from, step.to, state.clone(), step.by)
                {
                    let first = step.numbers[1].wrapping_mul(count);
                    let number = self.states.index_of(&next).map(|nth| first.wrapping_add(nth));
                    emit(number, (step.end, next), weight);
                }
            },
        );
    }

    #[inline(always)]
    fn space(&self) -> impl Space<(Pos, S)> {
        (self.steps.shape, &self.states)
    }

    fn start_cost(&self, &(pos, _): &(Pos, S)) -> W {
        self.steps.cell(pos).map_or_else(W::zero, &self.start_cost)
    }
}
