//! How the engines see a graph: as a way to weigh the edges of a block of cells.

pub(crate) use super::blocks::Lane;
use super::blocks::{BLOCK, Block, WAYS, way_of};
use super::runs::Rule;
use super::terms::Unfit;
use crate::grid::{Offset, Pos, Shape};

/// A graph whose nodes are the cells of a grid.
pub(crate) trait CellGraph<W> {
    fn shape(&self) -> Shape;

    /// Gives `work` the edges, with their weights as lanes.
    fn with_edges<L: Lane, const N: usize, A>(&self, work: impl FnOnce(&Edges<'_, L, N>) -> A)
    -> A;

    /// The moves that an engine can have made.
    fn moves(&self) -> impl Iterator<Item = Offset>;

    /// The weight of the lightest edge that makes a move.
    fn weight(&self, from: Pos, by: Offset) -> Option<W>;

    fn may_have_start_costs(&self) -> bool;
}

pub(crate) enum Edges<'a, L, const N: usize> {
    /// A rule weighs one move from many cells at once.
    ByMove(Rule<'a, L, N>),
    /// Any other graph gives all the edges of one cell. This fills the block that has its top left
    /// cell at a position, and returns false if an edge leads anywhere but to a neighbouring cell.
    ByCell(Shape, &'a dyn Fn(Pos, &mut Block<L, N>) -> bool),
}

pub(super) type NarrowEdges<'a> = Edges<'a, i16, BLOCK>;

/// Which end of an edge is the cell at which a block holds its weight.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum HeldAt {
    Source,
    /// An edge that comes from outside the block may then have the weight of some other edge.
    Target,
}

impl<L: Lane, const N: usize> Edges<'_, L, N> {
    pub(super) fn shape(&self) -> Shape {
        match self {
            Self::ByMove(Rule { shape, .. }) | Self::ByCell(shape, _) => *shape,
        }
    }

    /// Weighs the block that has its top left cell at `corner`. `block` must be empty, or hold
    /// another block of the same graph.
    pub(super) fn weigh(
        &self,
        corner: Pos,
        end: HeldAt,
        block: &mut Block<L, N>,
    ) -> Result<(), Unfit> {
        match self {
            Self::ByMove(rule) => {
                let mut filled = 0_u8;
                for (nth, by) in rule.moves().enumerate() {
                    let way = way_of(by).ok_or(Unfit::Other)?;
                    let back = if end == HeldAt::Target { by } else { Offset::ZERO };
                    let top = i64::from(corner.row) - i64::from(back.rows);
                    let left = i64::from(corner.col) - i64::from(back.cols);
                    let plane = &mut block.planes[way];
                    if filled >> way & 1 == 0 {
                        rule.weigh_block(nth, top, left, plane);
                    } else {
                        let mut other = *plane;
                        rule.weigh_block(nth, top, left, &mut other);
                        let pairs = plane.as_flattened_mut().iter_mut().zip(other.as_flattened());
                        pairs.for_each(|(weight, &other)| *weight = weight.lighter(other));
                    }
                    filled |= 1 << way;
                }
                block.has_corners = filled >> 4 != 0;
            }
            Self::ByCell(_, read) => {
                if core::mem::take(&mut block.has_corners) {
                    block.planes[4..].fill([[L::NO_EDGE; N]; BLOCK]);
                }
                read(corner, block).then_some(()).ok_or(Unfit::Other)?;
                let moved = if end == HeldAt::Target { block.used().len() } else { 0 };
                for (plane, by) in block.planes[..moved].iter_mut().zip(WAYS) {
                    let (weights, shift) = (plane.as_flattened_mut(), by.rows * N as i32 + by.cols);
                    let (from, to) = (-shift.min(0) as usize, shift.max(0) as usize);
                    weights.copy_within(from..BLOCK * N - to, to);
                }
            }
        }
        Ok(())
    }
}
