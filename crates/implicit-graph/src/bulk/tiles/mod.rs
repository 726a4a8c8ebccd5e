//! The engine for steps to neighbouring cells that weigh 0 or 1: a flood over 8×8 tiles.
//!
//! The flood hands back the cells that it has settled, and pauses where it reaches tiles that have
//! not been weighed. So a short query lays out only a few.

mod bitboard;
mod board;
mod flood;

use alloc::vec::Vec;

use super::blocks::WAYS;
use super::levels::{Flood, Weigher};
use super::listing::Costed;
use super::terms::{Terms, Unfit};
use crate::grid::{Offset, Pos};
use crate::model::job::Task;
use bitboard::{Parents, bit_of, bits, pos_of, way_into};
use board::{Board, SLOT, State, Wave, tile_count, tile_of};
use flood::{Pause, advance};

/// The levels of a tile's cells, by bit. Each is one more than the level, or 0 if there is none.
type Levels = [u32; 64];

#[derive(Default)]
pub(super) struct Tiles {
    board: Board,
    /// What the flood has just settled, cheapest first.
    batch: Vec<Wave>,
    /// Why it then stopped.
    pause: Option<Pause>,
    keeps_costs: bool,
    /// For each tile that has been laid out, if the query keeps costs.
    levels: Vec<Levels>,
}

impl Tiles {
    /// The place of a cell's tile among those that are laid out.
    #[inline]
    fn slot(&self, pos: Pos) -> Option<usize> {
        let tile = self.board.shape.contains(pos).then(|| tile_of(pos, self.board.shape))?;
        (self.board.states[tile][SLOT] as usize).checked_sub(1)
    }

    /// As [`Flood::level`], for a query that keeps costs.
    #[inline]
    pub(super) fn kept_level(&self, pos: Pos) -> Option<u32> {
        self.levels.get(self.slot(pos)?)?[bit_of(pos) as usize].checked_sub(1)
    }

    fn record_levels(&mut self) -> Result<(), Unfit> {
        let count = self.board.origins.len();
        self.levels.try_reserve(count - self.levels.len()).or(Err(Unfit::Other))?;
        self.levels.resize(count, [0; _]);
        for &Wave { cells, slot, level } in &self.batch {
            let levels = &mut self.levels[slot as usize];
            bits(cells).for_each(|bit| levels[bit as usize % 64] = level + 1);
        }
        Ok(())
    }
}

impl Flood for Tiles {
    fn begin(&mut self, weigher: &mut Weigher<'_>, terms: &Terms<'_>) -> Result<(), Unfit> {
        let (shape, keeps_parents) = (weigher.edges.shape(), terms.task != Task::Cost);
        (self.pause, self.keeps_costs) = (None, terms.keeps_costs());
        let bytes = size_of::<(State, [u64; 2 * WAYS.len()], Pos, [u32; 2])>()
            + usize::from(keeps_parents) * size_of::<Parents>()
            + usize::from(self.keeps_costs) * size_of::<Levels>();
        terms.afford(tile_count(shape), bytes)?;
        self.levels.clear();
        self.board.reset(shape, keeps_parents)?;
        terms.starts.iter().for_each(|&(start, _)| self.board.add_start(start));
        Ok(())
    }

    fn advance(&mut self, weigher: &mut Weigher<'_>) -> Result<Option<u32>, Unfit> {
        loop {
            match self.pause {
                Some(Pause::Finished) => return Ok(None),
                Some(Pause::AtTile(tile)) => {
                    let corner = self.board.block_of(tile);
                    weigher.weigh(corner)?;
                    self.board.add_block(corner, &weigher.block)?;
                }
                Some(Pause::Full) | None => {}
            }
            self.pause = Some(advance(&mut self.board, &mut self.batch));
            if let Some(&Wave { level, .. }) = self.batch.last() {
                if self.keeps_costs {
                    self.record_levels()?;
                }
                return Ok(Some(level));
            }
        }
    }

    fn keep_below(&mut self, level: usize) -> usize {
        while self.batch.pop_if(|wave| wave.level as usize >= level).is_some() {}
        count_cells(&self.batch)
    }

    fn list(&self, cells: &mut Vec<Pos>) {
        list_cells(&self.batch, &self.board.origins, cells);
    }

    fn level(&self, pos: Pos) -> Option<u32> {
        self.kept_level(pos).or_else(|| {
            let (slot, cell) = (self.slot(pos)? as u32, 1 << bit_of(pos));
            Some(self.batch.iter().find(|wave| wave.slot == slot && wave.cells & cell != 0)?.level)
        })
    }

    fn arrival(&self, pos: Pos) -> Option<Offset> {
        Some(WAYS[way_into(&self.board.parents[tile_of(pos, self.board.shape)], bit_of(pos))?])
    }
}

impl Costed for Tiles {
    fn each(&self, mut visit: impl FnMut(Pos, f64)) {
        for (levels, &origin) in self.levels.iter().zip(&self.board.origins) {
            for (bit, level) in (0..).zip(levels).filter(|(_, level)| **level != 0) {
                visit(pos_of(bit, origin), (level - 1).into());
            }
        }
    }
}

#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+popcnt")))]
fn count_cells(waves: &[Wave]) -> usize {
    let mut count = 0;
    for wave in waves {
        count += wave.cells.count_ones() as usize;
    }
    count
}

/// Cells are written eight at a time, and any too many are dropped. That saves a branch for each.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2+bmi1+popcnt")))]
fn list_cells(waves: &[Wave], origins: &[Pos], cells: &mut Vec<Pos>) {
    for &Wave { cells: mut left, slot, .. } in waves {
        let (origin, len) = (origins[slot as usize], cells.len() + left.count_ones() as usize);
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
