//! Any graph on the cells of a grid, read a block at a time.
//!
//! With `neighbors` inlined into the loop over a block, the way of each edge is a constant, and all
//! that is left of `emit` is a store.

use super::blocks::{BLOCK, Block, Lane, WAYS, way_of};
use super::edges::{CellGraph, Edges};
use super::entry::Entry;
use crate::grid::{Offset, Pos, Shape};
use crate::model::bulk::{Bulk, Neighbors};
use crate::model::sealed::Internal;
use crate::model::space::Space;
use crate::model::weight::Weight;

impl Shape {
    /// This shape as a [`Space`] that also lets a search read the graph in bulk, and so run the
    /// engines that a [rule](crate::grid::Grid::graph) has, except the sweep. A search of most of
    /// the grid is then about twice as fast, and a very short one a few microseconds slower.
    ///
    /// You promise that `neighbors` can be called for **any** cell of the shape, even a wall or one
    /// that no route reaches, and that it gives the same edges each time. So must
    /// [`incoming`](crate::Reversible::incoming), for a flow field.
    ///
    /// The engines take edges to the eight neighbouring cells. At any other, such as a portal, a
    /// general solver takes over, and the answer is the same.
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
    #[inline]
    fn node_count(&self) -> Option<usize> {
        self.0.node_count()
    }

    #[inline]
    fn index_of(&self, pos: &Pos) -> Option<usize> {
        self.0.index_of(pos)
    }

    fn is_one_to_one(&self) -> bool {
        true
    }

    #[inline(always)]
    fn bulk<'g, W: Weight, G: Neighbors<Pos, W> + ?Sized>(
        &self,
        _: Internal,
        graph: &'g G,
    ) -> Option<impl Bulk<Pos, W> + use<'g, W, G>> {
        Some(Entry(Cells { graph, shape: self.0 }))
    }
}

struct Cells<'g, G: ?Sized> {
    graph: &'g G,
    shape: Shape,
}

impl<W: Weight, G: Neighbors<Pos, W> + ?Sized> CellGraph<W> for Cells<'_, G> {
    fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    fn with_edges<L: Lane, const N: usize, A>(
        &self,
        work: impl FnOnce(&Edges<'_, L, N>) -> A,
    ) -> A {
        let read = |corner, block: &mut _| self.graph.read_block(self.shape, corner, block);
        work(&Edges::ByCell(self.shape, &read))
    }

    fn moves(&self) -> impl Iterator<Item = Offset> {
        WAYS.into_iter()
    }

    fn weight(&self, from: Pos, by: Offset) -> Option<W> {
        let (target, mut lightest) = (self.shape.step(from, by)?, None);
        self.graph.each_edge(&from, |to, weight| {
            if to == target && lightest.as_ref().is_none_or(|known| weight < *known) {
                lightest = Some(weight);
            }
        });
        lightest
    }

    fn may_have_start_costs(&self) -> bool {
        true
    }
}

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
trait HotLoop<W: Weight>: Neighbors<Pos, W> {
    #[inline(never)]
    fn read_block<L: Lane, const N: usize>(
        &self,
        shape: Shape,
        corner: Pos,
        block: &mut Block<L, N>,
    ) -> bool {
        let rows = BLOCK.min((shape.rows - corner.row) as usize);
        let cols = N.min((shape.cols - corner.col) as usize);
        if rows < BLOCK || cols < N {
            block.planes[..4].fill([[L::NO_EDGE; N]; BLOCK]);
        }
        let (mut fits, mut has_corners) = (true, false);
        for row in 0..rows {
            for col in 0..cols {
                let from = Pos::new(corner.row + row as u32, corner.col + col as u32);
                let (mut weights, mut ways) = ([L::NO_EDGE; WAYS.len()], 0);
                self.each_edge(
                    &from,
                    #[inline(always)]
                    |to, weight| {
                        let rows = to.row.wrapping_sub(from.row) as i32;
                        let by = Offset::new(rows, to.col.wrapping_sub(from.col) as i32);
                        let Some(way) = way_of(by) else { return fits = false };
                        fits &= shape.contains(to);
                        weights[way] = weights[way].lighter(L::of(&weight));
                        ways |= way;
                    },
                );
                let mut store = |way: usize| block.planes[way][row][col] = weights[way];
                (0..4).for_each(&mut store);
                if ways >= 4 {
                    has_corners = true;
                    (4..8).for_each(store);
                }
            }
        }
        block.has_corners = has_corners;
        fits
    }
}

impl<W: Weight, G: Neighbors<Pos, W> + ?Sized> HotLoop<W> for G {}
