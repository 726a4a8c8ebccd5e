//! Any graph on the cells of a grid, read a block at a time.
//!
//! With `neighbors` inlined into the loop over a block, the way of each edge is a constant, and all
//! that is left of `emit` is a store.

use core::marker::PhantomData;

use super::{BLOCK, Block, CellGraph, Edges, Entry, Lane, Plane, ReadCells, WAYS, way_of};
use crate::grid::{Offset, Pos, Shape};
use crate::model::{Bulk, Internal, Neighbors, Space, Weight};

impl Shape {
    /// This shape as a [`Space`] that also lets a search read the graph in bulk, and so run the
    /// engines that a [rule](crate::grid::Grid::graph) has, except the sweep. A search of most of
    /// the grid is then about twice as fast, and a very short one a few microseconds slower.
    ///
    /// You promise that `neighbors` can be called for **any** cell of the shape, even a wall or one
    /// that no route reaches, and that it gives the same edges each time. So must
    /// [`incoming`](crate::Reversible::incoming), for a flow field.
    ///
    /// The engines take one edge to each of the eight neighbouring cells. At any other, such as a
    /// portal, a general solver takes over, and the answer is the same.
    ///
    /// ```
    /// use implicit_graph::{Algorithm, prelude::*};
    ///
    /// // A step costs more on each row than on the one above.
    /// let shape = Shape::new(50, 50);
    /// let slope = from_fn(|&pos: &Pos| {
    ///     Dir::ALL.into_iter().filter_map(move |dir| Some((shape.step(pos, dir)?, 1 + pos.row)))
    /// });
    /// let mut search = Search::new(slope.with_space(shape.in_bulk()));
    /// assert_eq!(search.cost_between(Pos::ORIGIN, Pos::new(3, 9))?, Some(9 + 1 + 2 + 3));
    /// assert_eq!(search.stats().algorithm, Some(Algorithm::Windows));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn in_bulk(self) -> impl Space<Pos> + Copy + core::fmt::Debug {
        InBulk(self)
    }
}

#[derive(Clone, Copy, Debug)]
struct InBulk(Shape);

impl Space<Pos> for InBulk {
    const IS_ONE_TO_ONE: bool = true;

    #[inline]
    fn node_count(&self) -> Option<usize> {
        self.0.node_count()
    }

    #[inline]
    fn index_of(&self, pos: &Pos) -> Option<usize> {
        self.0.index_of(pos)
    }

    #[inline(always)]
    fn bulk<'g, W: Weight, G: Neighbors<Pos, W> + ?Sized>(
        &self,
        _: Internal,
        graph: &'g G,
    ) -> Option<impl Bulk<Pos, W> + use<'g, W, G>> {
        let graph = Cells { graph, shape: self.0, weight: PhantomData };
        Some(Entry { graph, shape: self.0, may_have_start_costs: true })
    }
}

struct Cells<'g, G: ?Sized, W> {
    graph: &'g G,
    shape: Shape,
    weight: PhantomData<W>,
}

impl<W: Weight, G: Neighbors<Pos, W> + ?Sized> CellGraph<W> for Cells<'_, G, W> {
    fn edges<L: Lane, const N: usize>(&self) -> Edges<'_, L, N> {
        Edges::ByCell(self)
    }

    fn edge_into(&self, pos: Pos, fits: impl Fn(Pos, &W) -> bool) -> Option<(Pos, W)> {
        WAYS.into_iter().filter_map(|by| self.shape.step_back(pos, by)).find_map(|from| {
            let mut found = None;
            self.graph.each_edge(&from, |_, to, weight| {
                if to == pos && fits(from, &weight) {
                    found = Some((from, weight));
                }
            });
            found
        })
    }
}

impl<W: Weight, G: Neighbors<Pos, W> + ?Sized, L: Lane, const N: usize> ReadCells<L, N>
    for Cells<'_, G, W>
{
    fn read(&self, corner: Pos, block: &mut Block<L, N>) -> Option<Plane<u8, N>> {
        self.graph.read_block(self.shape, corner, block)
    }
}

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
trait HotLoop<W: Weight>: Neighbors<Pos, W> {
    #[inline(never)]
    #[expect(clippy::needless_range_loop)]
    fn read_block<L: Lane, const N: usize>(
        &self,
        shape: Shape,
        corner: Pos,
        block: &mut Block<L, N>,
    ) -> Option<Plane<u8, N>> {
        let (mut all_exits, mut fits) = ([[0; N]; BLOCK], true);
        for row in 0..BLOCK.min((shape.rows - corner.row) as usize) {
            for col in 0..N.min((shape.cols - corner.col) as usize) {
                let from = Pos::new(corner.row + row as u32, corner.col + col as u32);
                // Starting from zeros lets the compiler turn a test for a wall into arithmetic.
                let (mut weights, mut exits) = ([L::default(); WAYS.len()], 0_u32);
                self.each_edge(
                    &from,
                    #[inline(always)]
                    |number, to, weight| {
                        let rows = to.row.wrapping_sub(from.row) as i32;
                        let by = Offset::new(rows, to.col.wrapping_sub(from.col) as i32);
                        let Some(way) = way_of(by) else { return fits = false };
                        fits &= number.is_some() & (exits >> way & 1 == 0);
                        (weights[way], exits) = (L::of(&weight), exits | 1 << way);
                    },
                );
                all_exits[row][col] = exits as u8;
                let mut store = |way: usize| block.planes[way][row][col] = weights[way];
                (0..4).for_each(&mut store);
                if exits >> 4 != 0 {
                    (4..8).for_each(store);
                }
            }
        }
        fits.then_some(all_exits)
    }
}

impl<W: Weight, G: Neighbors<Pos, W> + ?Sized> HotLoop<W> for G {}
