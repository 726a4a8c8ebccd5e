//! A grid, some moves and a rule, as a graph.

use core::fmt;
use core::marker::PhantomData;

use super::order::Order;
use super::rule::Rule;
use super::{Dir, Grid, Offset, Pos, Shape, sweep, tiles};
use crate::model::graph::{ImplicitGraph, Reversible};
use crate::model::job::{Finished, Job};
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
        let order = Order::of(moves.as_ref().iter().map(|&by| by.into()));
        let (shape, cells) = (self.shape(), self.cells());
        GridGraph { shape, cells, moves, rule, start_cost: |_| W::zero(), order, by: PhantomData }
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
    /// The grid's parts are copied here, so that a hot loop need not read them again after each write.
    shape: Shape,
    cells: &'a [T],
    moves: L,
    rule: R,
    start_cost: S,
    order: Option<Order>,
    by: PhantomData<fn(M)>,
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
        let Self { shape, cells, moves, rule, order, by, .. } = self;
        GridGraph { shape, cells, moves, rule, start_cost: cost, order, by }
    }

    #[inline(always)]
    fn cell(&self, pos: Pos) -> Option<&'a T> {
        self.cells.get(self.shape.index_of(&pos)?)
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
    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, W)) {
        let Some(from) = self.cell(pos) else { return };
        for &by in self.moves.as_ref() {
            if let Some(next) = self.shape.step(pos, by)
                && let Some(weight) = self.cell(next).and_then(|to| (self.rule)(from, to, by))
            {
                emit(next, weight);
            }
        }
    }

    #[inline(always)]
    fn space(&self) -> impl Space<Pos> {
        self.shape
    }

    #[inline]
    fn topological_order(&self) -> Option<impl Iterator<Item = Pos>> {
        self.order.map(|order| order.positions(self.shape))
    }

    fn start_cost(&self, &pos: &Pos) -> W {
        self.cell(pos).map_or_else(W::zero, &self.start_cost)
    }

    fn run_own_engine(
        &self,
        mut job: Job<'_, Pos, W>,
        mut visit: impl FnMut(&Pos, &W) -> bool,
        record: impl FnMut((Pos, usize), &W, Option<usize>),
    ) -> Option<Finished<Pos, W>> {
        if !job.starts.iter().all(|start| self.shape.contains(start.node)) {
            return None;
        }
        match sweep::Plan::new(self, &job) {
            Some(plan) => sweep::run(self, plan, &mut job, &mut visit),
            None => tiles::run(self, &mut job, self.order.is_some(), &mut visit, record),
        }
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
        let Some(to) = self.cell(pos) else { return };
        for &by in self.moves.as_ref() {
            if let Some(before) = self.step_back(pos, by.into())
                && let Some(weight) = self.cell(before).and_then(|from| (self.rule)(from, to, by))
            {
                emit(before, weight);
            }
        }
    }
}

impl<T, M, L, W, R, S> Rule for GridGraph<'_, T, M, L, R, S>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
{
    type Weight = W;
    type Move = M;

    #[inline(always)]
    fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    fn moves(&self) -> &[M] {
        self.moves.as_ref()
    }

    #[inline(always)]
    fn along_row(&self, first: Pos, len: usize, by: M) -> impl Iterator<Item = Option<W>> {
        let (cells, width, offset) = (self.cells, self.shape().cols as usize, by.into());
        let from = first.row as usize * width + first.col as usize;
        let to =
            from.wrapping_add_signed(offset.rows as isize * width as isize + offset.cols as isize);
        let pairs = cells[from..][..len].iter().zip(&cells[to..][..len]);
        pairs.map(move |(from, to)| (self.rule)(from, to, by))
    }
}

impl<T, M, L: Clone, R: Clone, S: Clone> Clone for GridGraph<'_, T, M, L, R, S> {
    fn clone(&self) -> Self {
        let (moves, rule) = (self.moves.clone(), self.rule.clone());
        Self { moves, rule, start_cost: self.start_cost.clone(), ..*self }
    }
}

impl<T, M, L: Copy, R: Copy, S: Copy> Copy for GridGraph<'_, T, M, L, R, S> {}

impl<T, M, L, R, S> fmt::Debug for GridGraph<'_, T, M, L, R, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridGraph").field("shape", &self.shape).finish_non_exhaustive()
    }
}
