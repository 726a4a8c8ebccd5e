//! Which cells the page shows.

use implicit_graph::grid::{Pos, Shape};
use itertools::Itertools;

const MAX_TILES_PER_SIDE: u64 = 256;
const MAX_PROBES_PER_SIDE: u64 = 8;

/// The board, cut into tiles that are numbered by rows. A tile is one cell, or on a large board a
/// block for which one cell stands. Each pair below is for rows and then for columns.
pub(super) struct Tiles {
    /// The size of the board, in cells.
    pub(super) size: [u64; 2],
    /// The size of a tile, in cells.
    pub(super) block: [u64; 2],
    /// The size of the board, in tiles.
    pub(super) count: [u64; 2],
    /// The cell that stands for each tile.
    pub(super) samples: Vec<Pos>,
}

impl Tiles {
    /// Covers `shape` and the `notable` cells. A tile's sample is the first of those in it, or else
    /// its corner: with a fixed place, a board could have a wall at every sample.
    pub(super) fn new(shape: Shape, notable: impl DoubleEndedIterator<Item = Pos> + Clone) -> Self {
        let size = notable.clone().fold([shape.rows, shape.cols].map(u64::from), |size, pos| {
            [size[0].max(u64::from(pos.row) + 1), size[1].max(u64::from(pos.col) + 1)]
        });
        let block = size.map(|side| side.div_ceil(MAX_TILES_PER_SIDE).max(1));
        let count = [0, 1].map(|axis| size[axis].div_ceil(block[axis]));
        let [rows, cols] = [0, 1].map(|axis| (0..size[axis]).step_by(block[axis] as usize));
        let corners =
            rows.cartesian_product(cols).map(|(row, col)| Pos::new(row as u32, col as u32));
        let mut tiles = Self { size, block, count, samples: corners.collect() };
        for pos in notable.rev() {
            tiles.tile_of(pos).into_iter().for_each(|tile| tiles.samples[tile] = pos);
        }
        tiles
    }

    /// The tile that holds a cell. A solver leaves the board only if the graph changes its edges.
    pub(super) fn tile_of(&self, pos: Pos) -> Option<usize> {
        let (row, col) = (u64::from(pos.row) / self.block[0], u64::from(pos.col) / self.block[1]);
        (row < self.count[0] && col < self.count[1]).then(|| (row * self.count[1] + col) as usize)
    }

    /// The cells of the tile that holds `pos`, or of a large tile, some that are spread over it.
    pub(super) fn probes(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let [rows, cols] = [(0, pos.row), (1, pos.col)].map(|(axis, place)| {
            let side = self.block[axis];
            let first = u64::from(place) / side * side;
            // An even stride would see only the walls of a maze that has them in every other row.
            let stride = side.div_ceil(MAX_PROBES_PER_SIDE) | 1;
            (first..self.size[axis].min(first + side)).step_by(stride as usize)
        });
        rows.cartesian_product(cols).map(|(row, col)| Pos::new(row as u32, col as u32))
    }

    /// The tiles that hold any of `cells`, in order.
    pub(super) fn holding(&self, cells: &[Pos]) -> impl Iterator<Item = usize> {
        cells.iter().filter_map(|&pos| self.tile_of(pos)).sorted_unstable().dedup()
    }

    /// The tile that a cell stands for, if any.
    pub(super) fn shown_by(&self, pos: Pos) -> Option<usize> {
        self.tile_of(pos).filter(|&tile| self.samples[tile] == pos)
    }
}
