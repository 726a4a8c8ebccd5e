//! 0-1 BFS on sets of cells. It sees only bitboards, so it is compiled once for all rules.
//!
//! A tile with *seeds*, which are cells just reached, waits on a work list. Taking it up floods it
//! from the seeds along free edges. Free edges that leave the tile seed its neighbours on the
//! current level, and paid edges seed it and them on the next.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::bitboard::{
    IS_START, Parents, SAME_TILE, SIDE, WAYS, arrivals, bit_of, for_each_way, set_way, way_into,
};
use super::layout::Block;
use crate::grid::rule::RUN;
use crate::grid::{Offset, Pos, Shape};
use crate::model::allocation::OutOfMemory;

/// A tile's state. It is an array, since the allocator supplies zeros of those without writing.
type State = [u64; 4];
/// The cells whose cost is final.
const SETTLED: usize = 0;
/// The seeds for even levels. Those for odd levels follow.
const SEEDS: usize = 1;
/// How many tiles had been laid out once this one was, or 0 if it is still to be.
const SLOT: usize = 3;

/// Cells of one tile that were settled together.
#[derive(Clone, Copy, Default)]
pub(super) struct Wave {
    pub(super) cells: u64,
    pub(super) origin: Pos,
    /// How many paid edges lead to them.
    pub(super) level: u32,
}

/// Why the flood has stopped.
#[derive(Clone, Copy)]
pub(super) enum Pause {
    /// There is no room for more waves.
    Full,
    /// It has reached the block with this top left cell, which must be laid out.
    AtBlock(Pos),
    Finished,
}

#[derive(Default)]
pub(super) struct Flood {
    shape: Shape,
    has_corners: bool,
    keeps_parents: bool,
    has_free_edges: bool,
    level: u32,
    /// Row by row, with spare tiles before and after, so that every tile has eight neighbours.
    states: Vec<State>,
    parents: Vec<Parents>,
    /// The tiles with seeds for even levels, and for odd ones. Each list has room for all tiles.
    lists: [Vec<u32>; 2],
    list_lens: [usize; 2],
    /// For each tile that is laid out, its top left cell.
    origins: Vec<Pos>,
    /// For each of those, the sources of its free edges by way, and then of its paid ones.
    edges: Vec<u64>,
}

/// The number of tiles for a grid, spares included.
pub(super) fn tile_count(shape: Shape) -> usize {
    (shape.rows.div_ceil(SIDE) as usize + 2).saturating_mul(shape.cols.div_ceil(SIDE) as usize) + 2
}

impl Flood {
    /// Forgets the last query, in the time that it took.
    pub(super) fn reset(&mut self, shape: Shape, has_corners: bool, keeps_parents: bool) {
        let waiting = self.lists.iter().zip(self.list_lens).flat_map(|(list, len)| &list[..len]);
        let laid_out = self.origins.iter().map(|&origin| tile_of(origin, self.shape));
        for tile in waiting.map(|&tile| tile as usize).chain(laid_out) {
            self.states[tile] = State::default();
            if self.keeps_parents {
                self.parents[tile] = Parents::default();
            }
        }
        let count = tile_count(shape);
        if self.states.len() < count {
            (self.states, self.lists) = (vec![[0; 4]; count], [vec![0; count], vec![0; count]]);
        }
        if keeps_parents && self.parents.len() < count {
            self.parents = vec![[0; 4]; count];
        }
        self.origins.clear();
        self.edges.clear();
        (self.shape, self.has_corners, self.keeps_parents) = (shape, has_corners, keeps_parents);
        (self.has_free_edges, self.level, self.list_lens) = (false, 0, [0; 2]);
    }

    pub(super) fn add_start(&mut self, start: Pos) {
        let (tile, cell) = (tile_of(start, self.shape), 1 << bit_of(start));
        let mut list = WorkList { tiles: &mut self.lists[0], len: self.list_lens[0], parity: 0 };
        list.add(tile, &mut self.states[tile], cell);
        self.list_lens[0] = list.len;
        if self.keeps_parents {
            self.parents[tile][IS_START] |= cell;
        }
    }

    pub(super) fn add_block(&mut self, origin: Pos, block: &Block) -> Result<(), OutOfMemory> {
        let ways = if self.has_corners { 8 } else { 4 };
        let tiles = (self.shape.cols - origin.col).min(RUN as u32).div_ceil(SIDE) as usize;
        self.origins.try_reserve(tiles)?;
        self.edges.try_reserve(2 * ways * tiles)?;
        for nth in 0..tiles {
            let bitboard = |columns: &[u8; RUN]| u64::from_le_bytes(columns.as_chunks().0[nth]);
            self.edges.extend(block.free[..ways].iter().map(bitboard));
            self.edges.extend(block.paid[..ways].iter().map(bitboard));
            self.origins.push(Pos::new(origin.row, origin.col + nth as u32 * SIDE));
            self.states[tile_of(origin, self.shape) + nth][SLOT] = self.origins.len() as u64;
        }
        self.has_free_edges = self.has_free_edges || block.free != [[0; RUN]; 8];
        Ok(())
    }

    /// The level that the flood is working on.
    pub(super) fn level(&self) -> u32 {
        self.level
    }

    /// The step that entered a settled cell, or `None` for a start. The flood must keep parents.
    #[inline]
    pub(super) fn way_into(&self, pos: Pos) -> Option<Offset> {
        way_into(&self.parents[tile_of(pos, self.shape)], bit_of(pos))
    }

    /// Goes on until it must pause, and returns how many of `waves` it has filled, cheapest first.
    pub(super) fn advance(&mut self, waves: &mut [Wave]) -> (usize, Pause) {
        match (self.has_corners, self.keeps_parents) {
            (false, false) => self.advance_with::<4, false>(waves),
            (false, true) => self.advance_with::<4, true>(waves),
            (true, false) => self.advance_with::<8, false>(waves),
            (true, true) => self.advance_with::<8, true>(waves),
        }
    }

    #[inline(never)]
    fn advance_with<const COUNT: usize, const PARENTS: bool>(
        &mut self,
        waves: &mut [Wave],
    ) -> (usize, Pause) {
        let (states, parents) = (&mut self.states[..], &mut self.parents[..]);
        let edges = self.edges.as_chunks::<COUNT>().0.as_chunks::<2>().0;
        let (across, has_free_edges) =
            (self.shape.cols.div_ceil(SIDE) as usize, self.has_free_edges);
        let [even, odd] = &mut self.lists;
        let mut current = WorkList { tiles: even, len: self.list_lens[0], parity: 0 };
        let mut next = WorkList { tiles: odd, len: self.list_lens[1], parity: 1 };
        let (mut level, mut filled) = (self.level, 0);
        if level % 2 == 1 {
            mem::swap(&mut current, &mut next);
        }
        let pause = loop {
            let Some(wave) = waves.get_mut(filled) else { break Pause::Full };
            if current.len == 0 {
                if next.len == 0 {
                    break Pause::Finished;
                }
                mem::swap(&mut current, &mut next);
                level += 1;
            }
            let tile = current.tiles[current.len - 1] as usize;
            let state = &mut states[tile];
            let slot = (state[SLOT] as usize).wrapping_sub(1);
            let Some([free, paid]) = edges.get(slot) else {
                break Pause::AtBlock(block_of(tile, across));
            };
            current.len -= 1;

            let mut cells = mem::take(current.seeds(state)) & !state[SETTLED];
            let mut unsettled = !(state[SETTLED] | cells);
            let mut front = if has_free_edges { cells } else { 0 };
            while front != 0 {
                front = enter::<COUNT, PARENTS>(free, front, SAME_TILE, unsettled, (parents, tile));
                (cells, unsettled) = (cells | front, unsettled ^ front);
            }
            state[SETTLED] = !unsettled;
            *wave = Wave { cells, origin: self.origins[slot], level };
            filled += usize::from(cells != 0);

            let seeds = enter::<COUNT, PARENTS>(paid, cells, SAME_TILE, unsettled, (parents, tile));
            next.add(tile, state, seeds);
            for_each_way!(way < COUNT, {
                let toward = WAYS[way];
                let tile = tile.wrapping_add_signed(
                    toward.rows as isize * across as isize + toward.cols as isize,
                );
                let state = &mut states[tile];
                let mut unsettled = !state[SETTLED];
                if has_free_edges {
                    let seeds =
                        enter::<COUNT, PARENTS>(free, cells, toward, unsettled, (parents, tile));
                    current.add(tile, state, seeds);
                    unsettled &= !*current.seeds(state);
                } else if PARENTS {
                    unsettled &= !*current.seeds(state);
                }
                let seeds =
                    enter::<COUNT, PARENTS>(paid, cells, toward, unsettled, (parents, tile));
                next.add(tile, state, seeds);
            });
        };
        self.level = level;
        (self.list_lens[current.parity], self.list_lens[next.parity]) = (current.len, next.len);
        (filled, pause)
    }
}

/// The `open` cells, of the tile `toward` this one, that `edges` from `cells` lead to.
#[inline(always)]
fn enter<const COUNT: usize, const PARENTS: bool>(
    edges: &[u64; COUNT],
    cells: u64,
    toward: Offset,
    open: u64,
    (parents, tile): (&mut [Parents], usize),
) -> u64 {
    let mut entered = 0;
    for_each_way!(way < COUNT, {
        let arrived = arrivals(edges[way] & cells, WAYS[way], toward);
        if PARENTS {
            set_way::<COUNT>(&mut parents[tile], arrived & open, way);
        }
        entered |= arrived;
    });
    entered & open
}

#[inline(always)]
fn tile_of(pos: Pos, shape: Shape) -> usize {
    ((pos.row / SIDE) as usize + 1) * shape.cols.div_ceil(SIDE) as usize
        + (pos.col / SIDE) as usize
        + 1
}

fn block_of(tile: usize, across: usize) -> Pos {
    let (row, col) = ((tile - 1) / across - 1, (tile - 1) % across);
    Pos::new(row as u32 * SIDE, col as u32 * SIDE / RUN as u32 * RUN as u32)
}

/// The tiles that have seeds for one level.
struct WorkList<'a> {
    tiles: &'a mut [u32],
    len: usize,
    parity: usize,
}

impl WorkList<'_> {
    #[inline(always)]
    fn seeds<'s>(&self, state: &'s mut State) -> &'s mut u64 {
        &mut state[SEEDS + self.parity % 2]
    }

    /// Whether a tile gets seeds is a coin toss, so this has no branch to mispredict.
    #[inline(always)]
    fn add(&mut self, tile: usize, state: &mut State, seeds: u64) {
        let old = *self.seeds(state);
        *self.seeds(state) = old | seeds;
        self.tiles[self.len] = tile as u32;
        self.len += usize::from((old == 0) & (seeds != 0));
    }
}
