//! The tiles of a grid: their edges, and what a search knows of their cells.

use alloc::vec::Vec;

use super::bitboard::{IS_START, Parents, SIDE, bit_of};
use crate::bulk::blocks::{BLOCK, Block, Class, FREE, PAID, WIDE};
use crate::bulk::levels::corner_of;
use crate::grid::{Pos, Shape};
use crate::run::allocation::{OutOfMemory, try_collect, try_zeros};

/// A tile's state. It is an array, since the allocator supplies zeros of those without writing.
pub(super) type State = [u64; 4];
/// The cells whose cost is final.
pub(super) const SETTLED: usize = 0;
/// The cells that have just been reached, for one work list. Those for the other follow.
pub(super) const SEEDS: usize = 1;
/// How many tiles had been laid out once this one was, or 0 if it is still to be.
pub(super) const SLOT: usize = 3;

/// Cells of one tile that were settled together. There is at least one.
#[derive(Clone, Copy, Default)]
pub(super) struct Wave {
    pub(super) cells: u64,
    /// The tile's place among those that are laid out.
    pub(super) slot: u32,
    /// How many paid edges lead to the cells.
    pub(super) level: u32,
}

#[derive(Default)]
pub(super) struct Board {
    pub(super) shape: Shape,
    pub(super) has_corners: bool,
    pub(super) keeps_parents: bool,
    /// Row by row, with spare tiles before and after, so that every tile has eight neighbours.
    pub(super) states: Vec<State>,
    pub(super) parents: Vec<Parents>,
    /// The tiles with seeds on the current level and on the next. Each list has room for all.
    pub(super) lists: [Vec<u32>; 2],
    pub(super) list_lens: [usize; 2],
    /// Which list is for the current level.
    pub(super) current: usize,
    /// How many paid edges lead to the current level.
    pub(super) level: u32,
    /// The top left cell of each tile that has been laid out.
    pub(super) origins: Vec<Pos>,
    /// For each of those tiles, the sources of its free edges by way, and then of its paid ones.
    pub(super) edges: Vec<u64>,
}

/// The number of tiles for a grid, spares included.
pub(super) fn tile_count(shape: Shape) -> usize {
    (shape.rows.div_ceil(SIDE) as usize + 2).saturating_mul(shape.cols.div_ceil(SIDE) as usize) + 2
}

#[inline(always)]
pub(super) fn tile_of(pos: Pos, shape: Shape) -> usize {
    let across = shape.cols.div_ceil(SIDE) as usize;
    ((pos.row / SIDE) as usize + 1) * across + (pos.col / SIDE) as usize + 1
}

impl Board {
    /// Forgets the last query, in no more time than that took.
    pub(super) fn reset(&mut self, shape: Shape, keeps_parents: bool) -> Result<(), OutOfMemory> {
        let waiting = self.lists.iter().zip(self.list_lens).flat_map(|(list, len)| &list[..len]);
        let laid_out = self.origins.iter().map(|&origin| tile_of(origin, self.shape));
        for tile in waiting.map(|&tile| tile as usize).chain(laid_out) {
            self.states[tile] = State::default();
            if self.keeps_parents {
                self.parents[tile] = Parents::default();
            }
        }
        self.origins.clear();
        self.edges.clear();
        (self.shape, self.has_corners, self.keeps_parents) = (shape, false, keeps_parents);
        (self.level, self.list_lens, self.current) = (0, [0; 2], 0);
        let count = tile_count(shape);
        if self.states.len() < count {
            (self.states, self.lists) = (try_zeros(count)?, [try_zeros(count)?, try_zeros(count)?]);
        }
        if keeps_parents && self.parents.len() < count {
            self.parents = try_zeros(count)?;
        }
        Ok(())
    }

    pub(super) fn add_start(&mut self, start: Pos) {
        let (tile, cell) = (tile_of(start, self.shape), 1 << bit_of(start));
        if self.states[tile][SEEDS] == 0 {
            self.lists[0][self.list_lens[0]] = tile as u32;
            self.list_lens[0] += 1;
        }
        self.states[tile][SEEDS] |= cell;
        if self.keeps_parents {
            self.parents[tile][IS_START] |= cell;
        }
    }

    /// The top left cell of the block that holds a tile.
    pub(super) fn block_of(&self, tile: usize) -> Pos {
        let across = self.shape.cols.div_ceil(SIDE) as usize;
        let [row, col] =
            [(tile - 1) / across - 1, (tile - 1) % across].map(|nth| nth as u32 * SIDE);
        corner_of(Pos::new(row, col))
    }

    /// Lays out the tiles of a block.
    pub(super) fn add_block(
        &mut self,
        corner: Pos,
        block: &Block<Class, WIDE>,
    ) -> Result<(), OutOfMemory> {
        if block.has_corners && !self.has_corners {
            let sides = self.edges.as_chunks::<4>().0.iter();
            self.edges = try_collect(sides.flat_map(|&sides| [sides, [0; 4]]))?.into_flattened();
            self.has_corners = true;
        }
        let (ways, sources) = (if self.has_corners { 8 } else { 4 }, bitboards(block));
        self.origins.try_reserve(TILES)?;
        self.edges.try_reserve(TILES * 2 * ways)?;
        for nth in 0..TILES {
            let [row, col] = [nth / ACROSS, nth % ACROSS].map(|tiles| tiles as u32 * SIDE);
            let origin = Pos::new(corner.row + row, corner.col + col);
            if self.shape.contains(origin) {
                for by_way in &sources {
                    self.edges.extend(by_way[..ways].iter().map(|tiles| u64::from_le(tiles[nth])));
                }
                self.origins.push(origin);
                self.states[tile_of(origin, self.shape)][SLOT] = self.origins.len() as u64;
            }
        }
        Ok(())
    }
}

/// The tiles in a row of a block, and in all of it.
const ACROSS: usize = WIDE / SIDE as usize;
const TILES: usize = ACROSS * BLOCK / SIDE as usize;

/// The sources of the free edges and of the paid ones, by way and then by tile.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn bitboards(block: &Block<Class, WIDE>) -> [[[u64; TILES]; 8]; 2] {
    let mut sources = [[[[0_u8; WIDE]; TILES / ACROSS]; 8]; 2];
    for (way, plane) in block.used().iter().enumerate() {
        for (band, rows) in plane.chunks_exact(SIDE as usize).enumerate() {
            // A byte for each column, with a bit for each row. Eight such bytes are a tile.
            let [mut free, mut paid] = [[0; WIDE]; 2];
            for row in rows.iter().rev() {
                for col in 0..WIDE {
                    free[col] = free[col] << 1 | u8::from(row[col] & FREE != 0);
                    paid[col] = paid[col] << 1 | u8::from(row[col] == PAID);
                }
            }
            (sources[0][way][band], sources[1][way][band]) = (free, paid);
        }
    }
    bytemuck::cast(sources)
}
