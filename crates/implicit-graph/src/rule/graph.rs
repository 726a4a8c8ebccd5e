//! A grid, some moves and a rule, as a graph.

use alloc::vec::Vec;

use super::corners::{Corners, is_cut};
use super::edges::RuleEdges;
use super::steps::{Step, Steps, any_step};
use crate::bulk::Entry;
use crate::grid::{Dir, Grid, Offset, Pos};
use crate::model::{
    Bulk, Heading, ImplicitGraph, Internal, Neighbors, Reversible, Route, SearchError, Space,
    Start, Weight, moves_along,
};

impl<T> Grid<T> {
    /// The graph of this grid's cells, in which `rule(from, to, move)` gives each move's weight, or
    /// `None` to forbid it. No move leaves the grid.
    ///
    /// `moves` is an array, a slice or a vector of [`Dir`], [`Dir8`](crate::grid::Dir8) or [`Offset`].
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
        GridGraph { steps: Steps::new(self, moves), rule, start_cost: None, corners: () }
    }

    /// The [graph](Self::graph) of steps up, right, down and left. Each step that
    /// `allows(from, to)` weighs `1_u32`. For a maze, use [`walk_on`](Self::walk_on).
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// // A step may climb by one at most.
    /// let heights: Grid<u8> = "03\n12".parse()?;
    /// let hike = heights.walk(|&from, &to| to <= from + 1);
    /// assert_eq!(Search::new(&hike).cost_between(Pos::ORIGIN, Pos::new(0, 1))?, Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn walk<A: Fn(&T, &T) -> bool>(
        &self,
        allows: A,
    ) -> Walk<'_, T, impl Fn(&T, &T, Dir) -> Option<u32> + use<T, A>> {
        self.graph(Dir::ALL, move |from, to, _| allows(from, to).then_some(1))
    }

    /// The [walk](Self::walk) on the cells for which `is_open` holds. No step enters any other cell,
    /// and none leaves one, so a wall belongs to no region and to no flow field.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let maze: Grid<char> = "S#...\n...#E".parse()?;
    /// let mut search = Search::new(maze.walk_on(|&cell| cell != '#'));
    /// assert_eq!(search.cost_between(Pos::ORIGIN, Pos::new(1, 4))?, Some(7));
    /// assert_eq!(search.cost_between(Pos::new(0, 1), Pos::ORIGIN)?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn walk_on<A: Fn(&T) -> bool>(
        &self,
        is_open: A,
    ) -> Walk<'_, T, impl Fn(&T, &T, Dir) -> Option<u32> + use<T, A>> {
        // `&` leaves no branch, so a whole row is tested at once.
        self.graph(Dir::ALL, move |from, to, _| (is_open(from) & is_open(to)).then_some(1))
    }
}

type Walk<'a, T, R> = GridGraph<'a, T, Dir, [Dir; 4], R, fn(&T) -> u32>;

/// The graph that [`Grid::graph`] and [`Grid::walk`] make. Its nodes are positions.
///
/// It has the grid's [`Shape`](crate::grid::Shape) as its space, and is [`Reversible`]. It declares a
/// [topological order](ImplicitGraph::topological_order) if no series of its moves can lead back to
/// where it began, and its weights may then be negative.
///
/// [`Solver::Auto`](crate::Solver::Auto) runs it on engines that take many cells at once, such as
/// [`Exits`](crate::Algorithm::Exits). References to it keep those, but a wrapper type of your own
/// loses them. To return one from a function, write `impl Reversible<Node = Pos, Weight = u32>`.
#[derive_where(Clone, Copy; L, R, S, C)]
#[derive_where(Debug)]
#[derive_where(skip_inner(Debug))]
pub struct GridGraph<'a, T, M, L, R, S, C = ()> {
    steps: Steps<'a, T, M, L>,
    rule: R,
    start_cost: Option<S>,
    corners: C,
}

impl<'a, T, M, L, R, S> GridGraph<'a, T, M, L, R, S> {
    /// Forbids a diagonal step unless both cells beside it are free of walls. Longer moves, such as
    /// a knight's, are not affected. The graph keeps its fast engines.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let room: Grid<char> = ".#\n..".parse()?;
    /// let steps = room.graph(Dir8::ALL, |_, &to, _| (to != '#').then_some(1_u32));
    /// assert_eq!(Search::new(steps).cost_between(Pos::ORIGIN, Pos::new(1, 1))?, Some(1));
    /// let careful = steps.without_corner_cutting(|&cell| cell == '#');
    /// assert_eq!(Search::new(careful).cost_between(Pos::ORIGIN, Pos::new(1, 1))?, Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn without_corner_cutting<C: Fn(&T) -> bool>(
        self,
        is_wall: C,
    ) -> GridGraph<'a, T, M, L, R, S, C> {
        let Self { steps, rule, start_cost, .. } = self;
        GridGraph { steps, rule, start_cost, corners: is_wall }
    }
}

impl<'a, T, M, L, R, S, C> GridGraph<'a, T, M, L, R, S, C> {
    /// Makes a route pay `cost(cell)` for the cell on which it starts. For a cost that depends on
    /// the position, there is [`Search::with_start_costs`](crate::Search::with_start_costs).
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
    pub fn with_start_cost<W, F>(self, cost: F) -> GridGraph<'a, T, M, L, R, F, C>
    where
        R: Fn(&T, &T, M) -> Option<W>,
        F: Fn(&T) -> W,
    {
        let Self { steps, rule, corners, .. } = self;
        GridGraph { steps, rule, start_cost: Some(cost), corners }
    }
}

impl<T, M, L, W, R, S, C> GridGraph<'_, T, M, L, R, S, C>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
    C: Corners<T>,
{
    /// The moves that a route makes, one for each step. Of several moves between the same two cells,
    /// it takes the first that has the step's weight.
    ///
    /// # Errors
    /// [`NoSuchEdge`](SearchError::NoSuchEdge) or [`OutsideSpace`](SearchError::OutsideSpace), if
    /// the route is not one of this graph.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let maze: Grid<char> = "S.\n#E".parse()?;
    /// let walk = maze.walk(|_, &to| to != '#');
    /// let route = Search::new(&walk).route_between(Pos::ORIGIN, Pos::new(1, 1))?.ok_or("no route")?;
    /// assert_eq!(walk.moves_of(&route)?, [Dir::Right, Dir::Down]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves_of(&self, route: &Route<Pos, W>) -> Result<Vec<M>, SearchError<Pos, W>> {
        moves_along(route, &self.steps.shape, |&pos, emit| {
            self.steps.leaving(pos, |step| {
                if let Some(weight) = self.weigh(&step) {
                    emit(step.by, step.end, weight);
                }
            });
        })
    }

    #[inline(always)]
    fn weigh(&self, step: &Step<'_, T, M>) -> Option<W> {
        let weight = (self.rule)(step.from, step.to, step.by)?;
        let is_cut = const { C::ARE_GUARDED }
            && is_cut(&self.corners, self.steps.cells, step.numbers, step.by.into());
        (!is_cut).then_some(weight)
    }
}

impl<T, M, L, W, R, S, C> ImplicitGraph for GridGraph<'_, T, M, L, R, S, C>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
    S: Fn(&T) -> W,
    C: Corners<T>,
{
    type Node = Pos;
    type Weight = W;

    #[inline(always)]
    fn neighbors(&self, pos: &Pos, mut emit: impl FnMut(Pos, W)) {
        self.numbered_neighbors(Internal, &self.steps.shape, pos, |_, to, weight| emit(to, weight));
    }

    #[inline(always)]
    fn numbered_neighbors(
        &self,
        _: Internal,
        _: &impl Space<Pos>,
        &pos: &Pos,
        mut emit: impl FnMut(Option<usize>, Pos, W),
    ) {
        self.steps.leaving(
            pos,
            #[inline(always)]
            |step| {
                if let Some(weight) = self.weigh(&step) {
                    emit(Some(step.numbers[1]), step.end, weight);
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
        let priced = self.start_cost.as_ref().zip(self.steps.cell(pos));
        priced.map_or_else(W::zero, |(cost, cell)| cost(cell))
    }

    fn has_no_negative_edges(&self) -> bool {
        if const { W::MAY_BE_NEGATIVE } {
            let is_negative = |from: &T, to: &T, by| {
                (self.rule)(from, to, by).is_some_and(|weight| weight < W::zero())
            };
            return !any_step(&self.steps, is_negative);
        }
        true
    }

    #[inline(always)]
    fn bulk(
        &self,
        _: Internal,
        heading: Heading,
        _: &(impl Neighbors<Pos, W> + ?Sized),
    ) -> Option<impl Bulk<Pos, W>> {
        let Self { steps, rule, corners, start_cost } = self;
        let graph = RuleEdges { steps, rule, corners, heading };
        Some(Entry { graph, shape: steps.shape, may_have_start_costs: start_cost.is_some() })
    }
}

impl<T, M, L, W, R, S, C> Reversible for GridGraph<'_, T, M, L, R, S, C>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
    S: Fn(&T) -> W,
    C: Corners<T>,
{
    #[inline]
    fn incoming(&self, &pos: &Pos, mut emit: impl FnMut(Pos, W)) {
        let Some(to) = self.steps.cell(pos) else { return };
        for &by in self.steps.moves() {
            if let Some(end) = self.steps.shape.step_back(pos, by.into())
                && let numbers = [end, pos].map(|pos| self.steps.shape.number(pos))
                && let Some(weight) =
                    self.weigh(&Step { from: &self.steps.cells[numbers[0]], to, by, end, numbers })
            {
                emit(end, weight);
            }
        }
    }

    fn is_mirrored(&self) -> bool {
        true
    }
}
