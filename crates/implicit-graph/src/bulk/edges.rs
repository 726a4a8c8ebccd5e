//! How the engines see a graph: as a way to weigh the edges of a block of cells.

use super::{BLOCK, Block, Class, Lane, Plane, Rule, WIDE, min, way_of};
use crate::grid::Pos;

/// A graph whose nodes are the cells of a grid.
pub(crate) trait CellGraph<W> {
    /// The edges, with their weights as lanes.
    fn edges<L: Lane, const N: usize>(&self) -> Edges<'_, L, N>;

    /// Of the edges by which an engine can have entered a cell, the source and weight of one that `fits`.
    fn edge_into(&self, pos: Pos, fits: impl Fn(Pos, &W) -> bool) -> Option<(Pos, W)>;
}

pub(crate) enum Edges<'a, L, const N: usize> {
    /// A rule weighs one move from many cells at once.
    ByMove(Rule<'a, L, N>),
    /// Any other graph gives all the edges of one cell.
    ByCell(&'a dyn ReadCells<L, N>),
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

impl<L: Lane, const N: usize> Edges<'_, L, N> {
    /// Weighs the block that has its top left cell at `corner`. `block` must be empty, or hold
    /// another block of the same graph. It gives `None` at an edge that no block can hold.
    pub(super) fn weigh(&self, corner: Pos, block: &mut Block<L, N>) -> Option<()> {
        let rule = match self {
            Self::ByMove(rule) => rule,
            Self::ByCell(cells) => {
                return cells.read(corner, block).map(|exits| keep_exits(block, &exits));
            }
        };
        let mut filled = 0_u8;
        for (nth, by) in rule.moves() {
            let way = way_of(by)?;
            let plane = &mut block.planes[way];
            if filled >> way & 1 == 0 {
                rule.weigh_block((nth, by), corner, plane);
            } else {
                let mut other = *plane;
                rule.weigh_block((nth, by), corner, &mut other);
                let pairs = plane.as_flattened_mut().iter_mut().zip(other.as_flattened());
                pairs.for_each(|(old, &new)| *old = min(new, *old));
            }
            filled |= 1 << way;
        }
        block.has_corners = filled >> 4 != 0;
        Some(())
    }
}

/// Leaves in a block only the weights of the exits that its cells have.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn keep_exits<L: Lane, const N: usize>(block: &mut Block<L, N>, exits: &Plane<u8, N>) {
    let exits = exits.as_flattened();
    block.has_corners = exits.iter().copied().fold(0, u8::max) >> 4 != 0;
    for way in 0..block.used().len() {
        for (weight, exits) in block.planes[way].as_flattened_mut().iter_mut().zip(exits) {
            *weight = if exits & 1 << way != 0 { *weight } else { L::NO_EDGE };
        }
    }
}
