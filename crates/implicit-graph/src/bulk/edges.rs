//! How the engines see a graph: as a way to weigh the edges of a block of cells.

pub(crate) use super::blocks::Lane;
use super::blocks::{BLOCK, Block, Class, Plane, WAYS, WIDE, way_of};
use super::runs::Rule;
use super::terms::Unfit;
use crate::grid::{Offset, Pos, Shape};

/// A graph whose nodes are the cells of a grid.
pub(crate) trait CellGraph<W> {
    fn shape(&self) -> Shape;

    /// The edges, with their weights as lanes.
    fn edges<L: Lane, const N: usize>(&self) -> Edges<'_, L, N>;

    /// The moves that an engine can have made.
    fn moves(&self) -> impl Iterator<Item = Offset>;

    /// The weight of the lightest edge that makes a move.
    fn weight(&self, from: Pos, by: Offset) -> Option<W>;

    fn may_have_start_costs(&self) -> bool;
}

pub(crate) enum Edges<'a, L, const N: usize> {
    /// A rule weighs one move from many cells at once.
    ByMove(Rule<'a, L, N>),
    /// Any other graph gives all the edges of one cell.
    ByCell(Shape, &'a dyn ReadCells<L, N>),
}

pub(crate) trait ReadCells<L, const N: usize> {
    /// Reads the block that has its top left cell at `corner`, and gives the exits of each cell as a
    /// bit for each way. It gives `None` if an edge leads anywhere else, or two go the same way.
    fn read(&self, corner: Pos, block: &mut Block<L, N>) -> Option<Plane<u8, N>>;
}

/// A graph's edges, in each kind of lane that its weight type can need.
pub(super) struct Views<'a> {
    pub(super) classes: Edges<'a, Class, WIDE>,
    pub(super) narrow: Option<Edges<'a, i16, BLOCK>>,
    pub(super) single: Option<Edges<'a, f32, 8>>,
    pub(super) double: Option<Edges<'a, f64, 8>>,
}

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
                        pairs.for_each(|(old, &new)| *old = old.with(new));
                    }
                    filled |= 1 << way;
                }
                block.has_corners = filled >> 4 != 0;
            }
            Self::ByCell(_, cells) => {
                let exits = cells.read(corner, block).ok_or(Unfit::Other)?;
                keep_exits(block, &exits, end);
            }
        }
        Ok(())
    }
}

/// Leaves in a block only the weights of the exits that its cells have, each at the `end` asked for.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn keep_exits<L: Lane, const N: usize>(block: &mut Block<L, N>, exits: &Plane<u8, N>, end: HeldAt) {
    let exits = exits.as_flattened();
    block.has_corners = exits.iter().copied().fold(0, u8::max) >> 4 != 0;
    for (way, by) in WAYS.into_iter().enumerate().take(block.used().len()) {
        let weights = block.planes[way].as_flattened_mut();
        for (weight, exits) in weights.iter_mut().zip(exits) {
            *weight = if exits & 1 << way != 0 { *weight } else { L::NO_EDGE };
        }
        if end == HeldAt::Target {
            let shift = by.rows * N as i32 + by.cols;
            let (from, to) = (-shift.min(0) as usize, shift.max(0) as usize);
            weights.copy_within(from..BLOCK * N - to, to);
        }
    }
}
