//! The engine for steps to neighbouring cells that all weigh 1: breadth-first search with no branch.
//!
//! A plain search of a maze asks of each neighbour, "is it a wall, and have I seen it?". The answers
//! are as good as random, so the processor guesses wrong about once for each cell, and that is most
//! of the time that the search takes. This one asks nothing.
//!
//! Each cell is one word, with a bit for each of its *exits*, and a bit that says it has been seen.
//! The exits are laid out as vectors, for a whole block, when the search first comes to it. To expand
//! a cell, the search writes *every* neighbour to the end of the queue, and then moves that end on by
//!
//! ```text
//! is_new = the cell has that exit AND NOT the neighbour has been seen
//! ```
//!
//! which is 0 or 1. So a neighbour that is not new is just written over by the next.
//!
//! An entry of the queue holds its cell's level too, so the loop need not notice where a level ends.
//! Spare bits of a cell's word say which way it was entered, so a route needs no array of parents.

mod region;

use alloc::vec::Vec;
use core::ops::Range;

use super::blocks::{BLOCK, Block, WAYS};
use super::levels::{Flood, Weigher, corner_of};
use super::terms::{Terms, Unfit};
use crate::grid::{Offset, Pos};
use crate::run::allocation::try_fill;
use region::Region;

// The bits of a cell's word.
const SEEN: u16 = 1;
/// Four bits, which hold one more than the way by which the cell was entered, or 0 for a start.
const ARRIVAL: u32 = 1;
const LAID_OUT: u16 = 1 << 7;
/// A bit for each of the ways.
const EXITS: usize = 8;

/// An entry of the queue is a cell's place in the region, plus this times its level.
const LEVEL: u64 = 1 << 32;
/// The least room in the queue. It is also about the size of a batch.
const ROOM: usize = 512;

#[derive(Default)]
pub(super) struct Exits {
    region: Region,
    /// By place in the region. Zeros are cells that are neither seen nor laid out.
    cells: Vec<u16>,
    /// One more than the level of each settled cell. It is empty unless the query keeps costs.
    levels: Vec<u32>,
    queue: Vec<u64>,
    /// The parts of the queue that have just been expanded, and that are still to be.
    batch: Range<usize>,
    waiting: Range<usize>,
    has_corners: bool,
}

/// Expands cells until none waits, the queue is full, or the next has yet to be laid out.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+bmi1+bmi2")))]
fn flood<const COUNT: usize>(exits: &mut Exits) {
    let (cells, levels, queue) =
        (&mut exits.cells[..], &mut exits.levels[..], &mut exits.queue[..]);
    let strides: [isize; COUNT] = core::array::from_fn(|way| exits.region.stride(WAYS[way]));
    let Range { start: mut head, end: mut tail } = exits.waiting;
    while head < tail && tail + COUNT <= queue.len() {
        let entry = queue[head];
        let from = (entry % LEVEL) as usize;
        let cell = cells[from];
        if cell & LAID_OUT == 0 {
            break;
        }
        head += 1;
        if let Some(level) = levels.get_mut(from) {
            *level = (entry / LEVEL) as u32 + 1;
        }
        let (end, mut added) = (&mut queue[tail..][..COUNT], 0);
        for (way, stride) in strides.into_iter().enumerate() {
            let neighbor = &mut cells[from.wrapping_add_signed(stride)];
            let is_new = cell >> (EXITS + way) & !*neighbor & SEEN;
            *neighbor |= is_new * (SEEN | (way as u16 + 1) << ARRIVAL);
            end[added] = (entry + LEVEL).wrapping_add_signed(stride as i64);
            added += usize::from(is_new);
        }
        tail += added;
    }
    (exits.batch, exits.waiting) = (exits.waiting.start..head, head..tail);
}

/// Gives a block's cells their exits. `cells` begins with the first, and has rows of this `width`.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn lay_out<const COUNT: usize>(block: &Block<i16, BLOCK>, cells: &mut [u16], width: usize) {
    for row in 0..BLOCK {
        let words = &mut cells[row * width..][..BLOCK];
        let mut bits: [u16; BLOCK] = core::array::from_fn(|col| words[col] | LAID_OUT);
        for (way, plane) in block.planes[..COUNT].iter().enumerate() {
            for col in 0..BLOCK {
                bits[col] |= u16::from(plane[row][col] == 1) << (EXITS + way);
            }
        }
        words.copy_from_slice(&bits);
    }
}

impl Exits {
    /// False if the last query gave up at its first block.
    pub(super) fn has_begun(&self) -> bool {
        !self.cells.is_empty()
    }

    /// Lays out the block that has just been weighed.
    fn add_block(&mut self, corner: Pos, block: &Block<i16, BLOCK>) {
        let lay_out = if block.has_corners { lay_out::<8> } else { lay_out::<4> };
        lay_out(block, &mut self.cells[self.region.place(corner)..], self.region.width());
        self.has_corners |= block.has_corners;
    }

    /// Moves all that is known to a larger region.
    fn grow(&mut self, new: Region) -> Result<(), Unfit> {
        let old = core::mem::replace(&mut self.region, new);
        self.cells = old.moved(&self.cells, new)?;
        if !self.levels.is_empty() {
            self.levels = old.moved(&self.levels, new)?;
        }
        for entry in &mut self.queue[self.waiting.clone()] {
            *entry = *entry / LEVEL * LEVEL + new.place(old.position(*entry as u32)) as u64;
        }
        Ok(())
    }

    /// Moves the cells that wait to the front of the queue, and leaves much room behind them.
    fn make_room(&mut self) -> Result<(), Unfit> {
        self.queue.copy_within(self.waiting.clone(), 0);
        self.waiting = 0..self.waiting.len();
        let len = self.queue.len().max(ROOM + 3 * self.waiting.len());
        self.queue.try_reserve(len - self.queue.len()).or(Err(Unfit::Other))?;
        self.queue.resize(len, 0);
        Ok(())
    }

    fn word(&self, pos: Pos) -> u16 {
        if self.region.contains(pos) { self.cells[self.region.place(pos)] } else { 0 }
    }

    pub(super) fn has_seen(&self, pos: Pos) -> bool {
        self.word(pos) & SEEN != 0
    }

    /// As [`Flood::level`], for a query that keeps costs.
    #[inline]
    pub(super) fn kept_level(&self, pos: Pos) -> Option<u32> {
        self.levels.get(self.region.contains(pos).then(|| self.region.place(pos))?)?.checked_sub(1)
    }
}

/// Weighs a block, and gives up unless all its edges weigh 1.
fn weigh(weigher: &mut Weigher<'_>, corner: Pos) -> Result<(), Unfit> {
    if weigher.weigh(corner)? { Err(Unfit::Free) } else { Ok(()) }
}

impl Flood for Exits {
    fn begin(&mut self, weigher: &mut Weigher<'_>, terms: &Terms<'_>) -> Result<(), Unfit> {
        (self.cells, self.levels, self.has_corners) = Default::default();
        // Cells past the goal would be seen but not shown, so `tiles` could not take over from here.
        if terms.must_finish && terms.has_predicate() {
            return Err(Unfit::Free);
        }
        let (shape, corner) = (weigher.edges.shape(), corner_of(terms.starts[0].0));
        weigh(weigher, corner)?;
        let most = u32::try_from(Region::whole(shape).len()).or(Err(Unfit::Other))?;
        terms.afford(most as usize, if terms.keeps_costs() { 6 } else { 2 })?;

        self.region = Region::around(terms.starts.iter().map(|start| start.0), shape);
        self.cells = self.region.zeros()?;
        if terms.keeps_costs() {
            self.levels = self.region.zeros()?;
        }
        self.add_block(corner, &weigher.block);
        try_fill(&mut self.queue, ROOM + terms.starts.len(), 0)?;
        self.waiting = 0..0;
        for &(start, _) in terms.starts {
            let place = self.region.place(start);
            self.queue[self.waiting.end] = place as u64;
            self.waiting.end += usize::from(self.cells[place] & SEEN == 0);
            self.cells[place] |= SEEN;
        }
        Ok(())
    }

    fn advance(&mut self, weigher: &mut Weigher<'_>) -> Result<Option<u32>, Unfit> {
        let Some(&next) = self.queue[self.waiting.clone()].first() else { return Ok(None) };
        if self.cells[next as u32 as usize] & LAID_OUT == 0 {
            let pos = self.region.position(next as u32);
            if let Err(unfit) = weigh(weigher, corner_of(pos)) {
                // Only the cells that a predicate has been shown then count as seen.
                for &entry in &self.queue[self.waiting.clone()] {
                    self.cells[entry as u32 as usize] = 0;
                }
                return Err(unfit);
            }
            if !self.region.contains(pos) {
                self.grow(self.region.widened(weigher.edges.shape()))?;
            }
            self.add_block(corner_of(pos), &weigher.block);
        }
        if self.waiting.end + WAYS.len() > self.queue.len() {
            self.make_room()?;
        }
        (if self.has_corners { flood::<8> } else { flood::<4> })(self);
        Ok(Some((self.queue[self.batch.end - 1] / LEVEL) as u32))
    }

    fn keep_below(&mut self, level: usize) -> usize {
        let batch = &self.queue[self.batch.clone()];
        let is_below = |entry: &u64| entry / LEVEL < level as u64;
        if !batch.last().is_some_and(is_below) {
            self.batch.end = self.batch.start + batch.partition_point(is_below);
        }
        self.batch.len()
    }

    fn list(&self, cells: &mut Vec<Pos>) {
        let region = self.region;
        cells.extend(
            self.queue[self.batch.clone()].iter().map(|&entry| region.position(entry as u32)),
        );
    }

    fn level(&self, pos: Pos) -> Option<u32> {
        self.kept_level(pos).or_else(|| {
            let place = self.has_seen(pos).then(|| self.region.place(pos) as u32)?;
            let entry =
                self.queue[self.batch.clone()].iter().find(|&&entry| entry as u32 == place)?;
            Some((entry / LEVEL) as u32)
        })
    }

    fn arrival(&self, pos: Pos) -> Option<Offset> {
        WAYS.get(usize::from(self.word(pos) >> ARRIVAL & 15).wrapping_sub(1)).copied()
    }

    fn each_level(&self, visit: &mut dyn FnMut(Pos, u32)) {
        for (place, level) in (0..).zip(&self.levels).filter(|(_, level)| **level != 0) {
            visit(self.region.position(place), level - 1);
        }
    }
}
