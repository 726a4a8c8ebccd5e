//! The tiles of a grid: their edges, and what a search knows of their cells.

use alloc::vec::Vec;
use core::array::from_fn;

use super::bitboard::{IS_START, Parents, SIDE, bit_of};
use super::layout::{Block, tile_origin};
use crate::grid::rule::BLOCK;
use crate::grid::{Pos, Shape};
use crate::model::allocation::{OutOfMemory, try_zeros};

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

/// A tile that has been laid out.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// Its top left cell.
    pub(super) origin: Pos,
    /// The cells that the query has been shown.
    pub(super) shown: u64,
}

#[derive(Default)]
pub(super) struct Board {
    pub(super) shape: Shape,
    pub(super) has_corners: bool,
    pub(super) keeps_parents: bool,
    pub(super) has_free_edges: bool,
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
    pub(super) tiles: Vec<Tile>,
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
    pub(super) fn reset(
        &mut self,
        shape: Shape,
        has_corners: bool,
        keeps_parents: bool,
    ) -> Result<(), OutOfMemory> {
        let waiting = self.lists.iter().zip(self.list_lens).flat_map(|(list, len)| &list[..len]);
        let laid_out = self.tiles.iter().map(|tile| tile_of(tile.origin, self.shape));
        for tile in waiting.map(|&tile| tile as usize).chain(laid_out) {
            self.states[tile] = State::default();
            if self.keeps_parents {
                self.parents[tile] = Parents::default();
            }
        }
        self.tiles.clear();
        self.edges.clear();
        (self.shape, self.has_corners, self.keeps_parents) = (shape, has_corners, keeps_parents);
        (self.has_free_edges, self.level, self.list_lens, self.current) = (false, 0, [0; 2], 0);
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
        let corner = |tiles: usize| (tiles * SIDE as usize / BLOCK * BLOCK) as u32;
        Pos::new(corner((tile - 1) / across - 1), corner((tile - 1) % across))
    }

    pub(super) fn add_block(&mut self, corner: Pos, block: &Block) -> Result<(), OutOfMemory> {
        match self.has_corners {
            true => self.add_tiles::<8>(corner, block),
            false => self.add_tiles::<4>(corner, block),
        }
    }

    fn add_tiles<const WAYS: usize>(
        &mut self,
        corner: Pos,
        block: &Block,
    ) -> Result<(), OutOfMemory> {
        self.tiles.try_reserve(4)?;
        self.edges.try_reserve(4 * 2 * WAYS)?;
        for nth in 0..4 {
            let origin = tile_origin(corner, nth);
            if self.shape.contains(origin) {
                let edges: [[u64; WAYS]; 2] =
                    from_fn(|weight| from_fn(|way| block.sources(nth, weight, way)));
                self.edges.extend_from_slice(edges.as_flattened());
                self.has_free_edges |= edges[0] != [0; WAYS];
                self.tiles.push(Tile { origin, shown: 0 });
                self.states[tile_of(origin, self.shape)][SLOT] = self.tiles.len() as u64;
            }
        }
        Ok(())
    }
}
