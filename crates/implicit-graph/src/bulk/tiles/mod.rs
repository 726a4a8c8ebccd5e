//! The engine for steps to neighbouring cells that weigh 0 or 1: a flood over 8×8 tiles.
//! `flood.rs` has the algorithm, and this file turns blocks into tiles and tiles into cells.

mod bitboard;
mod flood;

use alloc::vec::Vec;
use core::mem;

use super::levels::Flood;
use super::{BLOCK, Class, Classes, FREE, PAID, Region, WAYS, WIDE};
use crate::grid::Pos;
use crate::run::{OutOfMemory, try_zeros};
use bitboard::{IS_START, SIDE, bit_of, pos_of, way_into};
pub(super) use flood::Tiles;
use flood::{LAID_OUT, SEEDS, Sources, Wave, flood};

impl Flood for Tiles {
    fn move_to(&mut self, new: Region) -> Result<(), OutOfMemory> {
        let old = mem::replace(&mut self.region, new);
        old.carry(&mut self.states, [SIDE; 2], new)?;
        for (list, len) in self.lists.iter_mut().zip(self.lens) {
            let waiting = mem::replace(list, try_zeros(self.states.len() + 1)?);
            for (moved, &tile) in list.iter_mut().zip(&waiting[..len]) {
                *moved = new.place::<SIDE>(old.position::<SIDE>(tile)) as u32;
            }
        }
        old.carry(&mut self.parents, [SIDE; 2], new)?;
        old.carry(&mut self.edges, [SIDE; 2], new)
    }

    fn add_block(&mut self, corner: Pos, block: &Classes) {
        self.has_corners |= block.has_corners;
        for band in 0..BLOCK / SIDE as usize {
            let first = self.region.place::<SIDE>(corner) + band * self.region.width::<SIDE>();
            self.states[first..][..ACROSS].iter_mut().for_each(|state| state[LAID_OUT] = 1);
            lay_out(block, band, &mut self.edges[first..][..ACROSS]);
        }
    }

    fn add_start(&mut self, start: Pos) -> Result<(), OutOfMemory> {
        let (tile, cell) = (self.region.place::<SIDE>(start), 1 << bit_of(start));
        self.lists[0][self.lens[0]] = tile as u32;
        self.lens[0] += usize::from(self.states[tile][SEEDS] == 0);
        self.states[tile][SEEDS] |= cell;
        self.parents[tile][IS_START] |= cell;
        Ok(())
    }

    fn stuck_at(&self) -> Option<Pos> {
        let &tile = self.lists[0][..self.lens[0]].last()?;
        (self.states[tile as usize][LAID_OUT] == 0).then(|| self.region.position::<SIDE>(tile))
    }

    fn advance(&mut self, levels: &mut [u32]) -> Result<Option<u32>, OutOfMemory> {
        let has_seeds = self.lens[0] > 0;
        match (self.has_corners, self.keeps_parents) {
            (false, false) => flood::<4, false>(self),
            (false, true) => flood::<4, true>(self),
            (true, false) => flood::<8, false>(self),
            (true, true) => flood::<8, true>(self),
        }
        if !levels.is_empty() {
            record(&self.batch, self.region, levels);
        }
        Ok(has_seeds.then(|| self.batch.last().map_or(0, |wave| wave.level)))
    }

    fn keep_below(&mut self, level: usize) -> usize {
        while self.batch.pop_if(|wave| wave.level as usize >= level).is_some() {}
        self.batch.iter().map(|wave| wave.cells.count_ones() as usize).sum()
    }

    fn list(&self, cells: &mut Vec<Pos>) {
        list_cells(&self.batch, self.region, cells);
    }

    fn level(&self, pos: Pos) -> Option<u32> {
        let (tile, cell) = (self.region.place::<SIDE>(pos) as u32, 1 << bit_of(pos));
        (self.states[tile as usize][LAID_OUT] != 0).then_some(())?;
        Some(self.batch.iter().find(|wave| wave.tile == tile && wave.cells & cell != 0)?.level)
    }

    fn arrival(&self, pos: Pos) -> Option<(Pos, Class)> {
        let way = way_into(&self.parents[self.region.place::<SIDE>(pos)], bit_of(pos))?;
        let from = pos.after(WAYS[way ^ 2]);
        let paid = self.edges[self.region.place::<SIDE>(from)][way][PAID as usize];
        Some((from, if paid >> bit_of(from) & 1 == 1 { PAID } else { FREE }))
    }
}

/// The tiles in a row of a block.
const ACROSS: usize = WIDE / SIDE as usize;

/// Gives a row of tiles their edges, from the block's `band` of eight rows.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn lay_out(block: &Classes, band: usize, tiles: &mut [Sources]) {
    for (way, plane) in block.used().iter().enumerate() {
        // A byte for each column, with a bit for each row. Eight such bytes are a tile.
        let [mut free, mut paid] = [[0_u8; WIDE]; 2];
        for row in plane[band * SIDE as usize..][..SIDE as usize].iter().rev() {
            for col in 0..WIDE {
                free[col] = free[col] << 1 | u8::from(row[col] == FREE);
                paid[col] = paid[col] << 1 | u8::from(row[col] == PAID);
            }
        }
        let [free, paid]: [[u64; ACROSS]; 2] = bytemuck::cast([free, paid]);
        for nth in 0..ACROSS {
            tiles[nth][way] = [free[nth], paid[nth]].map(u64::from_le);
        }
    }
}

/// Cells are written eight at a time, and any too many are dropped. That saves a branch for each.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2+bmi1+popcnt")))]
fn list_cells(waves: &[Wave], region: Region, cells: &mut Vec<Pos>) {
    for &Wave { cells: mut left, tile, .. } in waves {
        let (origin, len) =
            (region.position::<SIDE>(tile), cells.len() + left.count_ones() as usize);
        while left != 0 {
            let mut eight = [origin; 8];
            for pos in &mut eight {
                (*pos, left) = (pos_of(left.trailing_zeros(), origin), left & left.wrapping_sub(1));
            }
            cells.extend_from_slice(&eight);
        }
        cells.truncate(len);
    }
}

/// Each wave is written over the whole of its tile, a row at a time, which takes no branch.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn record(waves: &[Wave], region: Region, levels: &mut [u32]) {
    for &Wave { cells, tile, level } in waves {
        let (first, cols) =
            (region.place::<1>(region.position::<SIDE>(tile)), cells.to_le_bytes().map(u32::from));
        for row in 0..SIDE as usize {
            let levels = &mut levels[first + row * region.width::<1>()..][..SIDE as usize];
            for col in 0..SIDE as usize {
                levels[col] |= if cols[col] >> row & 1 == 1 { level + 1 } else { 0 };
            }
        }
    }
}
