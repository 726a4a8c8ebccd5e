//! A grid, some moves and a rule, as a graph.

use core::fmt;

use super::engines::Engines;
use super::steps::Steps;
use super::{Dir, Grid, Offset, Pos};
use crate::model::graph::{ImplicitGraph, Reversible};
use crate::model::job::Start;
use crate::model::own::OwnEngines;
use crate::model::sealed::Internal;
use crate::model::space::Space;
use crate::model::weight::Weight;

impl<T> Grid<T> {
    /// The graph of this grid's cells, in which `rule(from, to, move)` gives each move's weight, or
    /// `None` to forbid it. No move leaves the grid.
    ///
    /// `moves` is an array, a slice or a vector of [`Dir`], [`Dir8`](super::Dir8) or [`Offset`].
    /// The rule may be called for any two cells that a move joins, whether a route reaches them or
    /// not, and must give the same answer each time.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// // Following an arrow is free, and going any other way costs 1.
    /// let arrows: Grid<Dir> = "><\n^>".parse()?;
    /// let graph = arrows.graph(Dir::ALL, |&arrow, _to, dir| Some(u32::from(dir != arrow)));
    /// let turns = Search::new(&graph).cost([Pos::ORIGIN], |&pos| pos == Pos::new(1, 1))?;
    /// assert_eq!(turns, Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[expect(clippy::type_complexity)]
    pub fn graph<M, L, W, R>(&self, moves: L, rule: R) -> GridGraph<'_, T, M, L, R, fn(&T) -> W>
    where
        M: Copy + Into<Offset>,
        L: AsRef<[M]>,
        W: Weight,
        R: Fn(&T, &T, M) -> Option<W>,
    {
        GridGraph { steps: Steps::new(self, moves), rule, start_cost: |_| W::zero() }
    }

    /// The [graph](Self::graph) of steps up, right, down and left. Each step that
    /// `allows(from, to)` weighs `1_u32`.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let maze: Grid<char> = "S#...\n...#E".parse()?;
    /// let walk = maze.walk(|_from, &to| to != '#');
    /// assert_eq!(Search::new(&walk).cost(maze.find(&'S'), |&pos| maze[pos] == 'E')?, Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[expect(clippy::type_complexity)]
    pub fn walk<A: Fn(&T, &T) -> bool>(
        &self,
        allows: A,
    ) -> GridGraph<
        '_,
        T,
        Dir,
        [Dir; 4],
        impl Fn(&T, &T, Dir) -> Option<u32> + use<T, A>,
        fn(&T) -> u32,
    > {
        self.graph(Dir::ALL, move |from, to, _| allows(from, to).then_some(1))
    }
}

/// The graph that [`Grid::graph`] and [`Grid::walk`] make. Its nodes are positions.
///
/// It has the grid's [`Shape`] as its space, and is [`Reversible`]. It declares a
/// [topological order](ImplicitGraph::topological_order) if no series of its moves can lead back to
/// where it began, and its weights may then be negative.
///
/// [`Solver::Auto`](crate::Solver::Auto) runs it on [`Tiles`](crate::Algorithm::Tiles) or by a
/// [`Sweep`](crate::Algorithm::Sweep) where it can. To return one from a function, write
/// `impl Reversible<Node = Pos, Weight = u32>`.
pub struct GridGraph<'a, T, M, L, R, S> {
    steps: Steps<'a, T, M, L>,
    rule: R,
    start_cost: S,
}

impl<'a, T, M, L, R, S> GridGraph<'a, T, M, L, R, S> {
    /// Makes a route pay `cost(cell)` for the cell on which it starts.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let digits: Grid<u32> = "131\n151\n421".parse()?;
    /// let graph = digits.graph([Dir::Right, Dir::Down], |_, &to, _| Some(to));
    /// let mut search = Search::new(graph.with_start_cost(|&first| first));
    /// assert_eq!(search.cost([Pos::ORIGIN], |&pos| pos == Pos::new(2, 2))?, Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_start_cost<W, C>(self, cost: C) -> GridGraph<'a, T, M, L, R, C>
    where
        R: Fn(&T, &T, M) -> Option<W>,
        C: Fn(&T) -> W,
    {
        GridGraph { steps: self.steps, rule: self.rule, start_cost: cost }
    }
}

impl<T, M, L, W, R, S> ImplicitGraph for GridGraph<'_, T, M, L, R, S>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
    S: Fn(&T) -> W,
{
    type Node = Pos;
    type Weight = W;

    #[inline(always)]
    fn neighbors(&self, pos: &Pos, mut emit: impl FnMut(Pos, W)) {
        self.numbered_neighbors((Internal, &self.steps.shape), pos, |_, to, weight| {
            emit(to, weight)
        });
    }

    #[inline(always)]
    fn numbered_neighbors(
        &self,
        _: (Internal, &impl Space<Pos>),
        &pos: &Pos,
        mut emit: impl FnMut(Option<usize>, Pos, W),
    ) {
        self.steps.leaving(
            pos,
            #[inline(always)]
            |step| {
                if let Some(weight) = (self.rule)(step.from, step.to, step.by) {
                    emit(Some(step.number), step.end, weight);
                }
            },
        );
    }

    #[inline(always)]
    fn space(&self) -> impl Space<Pos> {
        self.steps.shape
    }

    #[inline]
    fn topological_order(&self) -> Option<impl Iterator<Item = Pos>> {
        Some(self.steps.order?.positions(self.steps.shape, None))
    }

    #[inline]
    fn order_from(&self, starts: &[Start<Pos, W>]) -> Option<impl Iterator<Item = Pos>> {
        let starts = &mut starts.iter().map(|start| start.node);
        Some(self.steps.order?.positions(self.steps.shape, Some(starts)))
    }

    fn start_cost(&self, &pos: &Pos) -> W {
        self.steps.cell(pos).map_or_else(W::zero, &self.start_cost)
    }

    #[inline(always)]
    fn own_engines(&self, _: Internal) -> Option<impl OwnEngines<Pos, W>> {
        Some(Engines { steps: &self.steps, rule: &self.rule })
    }
}

impl<T, M, L, W, R, S> Reversible for GridGraph<'_, T, M, L, R, S>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
    S: Fn(&T) -> W,
{
    #[inline]
    fn incoming(&self, &pos: &Pos, mut emit: impl FnMut(Pos, W)) {
        self.steps.entering(pos, |step| {
            if let Some(weight) = (self.rule)(step.from, step.to, step.by) {
                emit(step.end, weight);
            }
        });
    }
}

impl<T, M, L: Clone, R: Clone, S: Clone> Clone for GridGraph<'_, T, M, L, R, S> {
    fn clone(&self) -> Self {
        let (steps, rule) = (self.steps.clone(), self.rule.clone());
        Self { steps, rule, start_cost: self.start_cost.clone() }
    }
}

impl<T, M, L: Copy, R: Copy, S: Copy> Copy for GridGraph<'_, T, M, L, R, S> {}

impl<T, M, L, R, S> fmt::Debug for GridGraph<'_, T, M, L, R, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridGraph").field("shape", &self.steps.shape).finish_non_exhaustive()
    }
}
