//! The engine for steps to neighbouring cells that all weigh 1: BFS with no branch for a wall.
//!
//! A plain search of a maze asks of each neighbour, "is it a wall, and have I seen it?". The answers
//! are as good as random, so the processor guesses wrong about once for each cell, and that is most
//! of the time that the search takes. This one asks nothing.
//!
//! A cell's exits are noted in the cells that they lead to. So each cell has a word with a bit for
//! each way by which it can be entered, and those bits are cleared once it has been. To expand a cell:
//!
//! 1. Take from each neighbour the bit for the way that leads there. Together, these are the exits
//!    that lead to new cells.
//! 2. Look that set up in a table, which lists its steps first. Add the cell's entry in the queue to
//!    all four at once, and write them to the end of the queue.
//! 3. Move that end on by the size of the set. What lies beyond it is just written over later.
//!
//! An entry holds a level beside a place, and a step adds to both. So no branch looks for the end of
//! a level either. The word of a cell that has been entered says by which way, which gives the routes.
#![expect(clippy::needless_range_loop, reason = "a closure would not be inlined into vector code")]

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::mem;
use core::ops::Range;

use bytemuck::Pod;
use num_traits::AsPrimitive;

use super::levels::Flood;
use super::{BLOCK, BORDER, Class, Classes, PAID, Region, Unfit, WAYS, WIDE};
use crate::grid::Pos;
use crate::model::AutoTraits;
use crate::run::{OutOfMemory, try_push};

/// A `u8` for four ways, or a `u16` for eight. Its lower half has a bit for each way in. Once the
/// cell has been entered, that is zero, and the upper half is one more than the way.
pub(super) trait Word: Pod + Ord + Into<u32> + AutoTraits {
    const WAYS: usize = 4 * size_of::<Self>();

    fn of(bits: u32) -> Self;
}

impl<T: Pod + Ord + Into<u32> + AutoTraits> Word for T
where
    u32: AsPrimitive<T>,
{
    #[inline(always)]
    fn of(bits: u32) -> Self {
        bits.as_()
    }
}

/// Stands for one more than the way by which a cell was entered.
const START: u32 = WAYS.len() as u32 + 1;

/// A cell's place in the region, plus `LEVEL` times its level.
type Entry = u64;
const LEVEL: Entry = 1 << 32;

/// The spare room in the queue, at first and at last. It is also about the size of a batch.
const ROOM: Range<usize> = 32..512;

/// A front is thin if it has fewer cells than this.
const THIN: usize = 8;

const RUN: usize = BORDER as usize;

#[derive(Default)]
pub(super) struct Exits<T> {
    region: Region,
    words: Vec<T>,
    /// For each `RUN` of places, whether their exits have been noted.
    is_laid_out: Vec<bool>,
    /// For each set of sides, and then each set of corners, what its ways add to an entry.
    steps: [[[Entry; 4]; 16]; 2],
    queue: Vec<Entry>,
    /// The part of the queue that has just been expanded, and the part that is still to be.
    batch: Range<usize>,
    waiting: Range<usize>,
}

/// Expands cells until none waits, the queue is full, or the next has yet to be laid out.
///
/// On a thin front each cell waits for the one before it, and so would wait for the table too. There,
/// the neighbours are written one by one, and the end moves on past each that is new.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2+bmi1+popcnt")))]
fn flood<T: Word, const IS_THIN: bool>(exits: &mut Exits<T>, levels: &mut [u32]) {
    let (words, queue, steps) = (&mut exits.words[..], &mut exits.queue[..], &exits.steps);
    let (is_laid_out, width) = (&exits.is_laid_out[..], exits.region.width::<1>());
    let Range { start: mut head, end: mut tail } = exits.waiting;
    let Some(last) = queue.len().checked_sub(T::WAYS) else { return };
    while head < tail && tail <= last && is_laid_out[queue[head] as u32 as usize / RUN] {
        let (from, room) = (queue[head], &mut queue[tail..tail + T::WAYS]);
        if let Some(level) = levels.get_mut(from as u32 as usize) {
            *level = (from / LEVEL) as u32 + 1;
        }
        let first = (from as u32).wrapping_sub(width as u32 + 1) as usize;
        let (around, mut old, mut ways) = (&mut words[first..first + 2 * width + 3], [0; 8], 0);
        for way in 0..T::WAYS {
            old[way] = around[toward(way, width)].into();
        }
        let mut count = 0;
        for way in 0..T::WAYS {
            let (exit, entered) = (old[way] & 1 << way, (way as u32 + 1) << T::WAYS);
            around[toward(way, width)] = T::of(select_unpredictable(exit != 0, entered, old[way]));
            ways |= exit as usize;
            if IS_THIN {
                room[count] = from + steps[0][1 << way][0];
                count += usize::from(exit != 0);
            }
        }
        for half in 0..if IS_THIN { 0 } else { T::WAYS / 4 } {
            let set = ways >> (4 * half) & 15;
            for (target, step) in room[count..][..4].iter_mut().zip(steps[half][set]) {
                *target = from + step;
            }
            count += set.count_ones() as usize;
        }
        (head, tail) = (head + 1, tail + count);
    }
    (exits.batch, exits.waiting) = (exits.waiting.start..head, head..tail);
}

/// The place of a neighbour, counted from that up and to the left.
#[inline(always)]
fn toward(way: usize, width: usize) -> usize {
    (WAYS[way].rows + 1) as usize * width + (WAYS[way].cols + 1) as usize
}

/// Notes the exits of a block in the cells that they lead to. `words` begin up and to the left of it.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn lay_out<T: Word>(words: &mut [T], width: usize, block: &Classes) {
    for (way, plane) in block.used().iter().enumerate() {
        for (words, weights) in words[toward(way, width)..].chunks_exact_mut(width).zip(plane) {
            let (words, mut new) = (&mut words[..WIDE], [T::of(0); WIDE]);
            for col in 0..WIDE {
                let is_exit = (weights[col] == PAID) & (words[col] < T::of(1 << T::WAYS));
                new[col] = T::of(words[col].into() | if is_exit { 1 << way } else { 0 });
            }
            words.copy_from_slice(&new);
        }
    }
}

impl<T: Word> Flood for Exits<T> {
    fn objection(&self, block: &Classes, has_free_edge: bool) -> Option<Unfit> {
        has_free_edge
            .then_some(Unfit::Free)
            .or((block.used().len() > T::WAYS).then_some(Unfit::Corner))
    }

    fn move_to(&mut self, new: Region) -> Result<(), OutOfMemory> {
        let old = mem::replace(&mut self.region, new);
        for entry in &mut self.queue[self.waiting.clone()] {
            *entry =
                *entry / LEVEL * LEVEL + new.place::<1>(old.position::<1>(*entry as u32)) as Entry;
        }
        // A set's steps are that of its first way, and then those of the rest.
        for (steps, ways) in self.steps.iter_mut().zip(WAYS.chunks(4)) {
            for set in 1..steps.len() {
                let [second, third, fourth, _] = steps[set & (set - 1)];
                let stride = new.stride::<1>(ways[set.trailing_zeros() as usize]);
                steps[set] = [LEVEL.wrapping_add_signed(stride as i64), second, third, fourth];
            }
        }
        old.carry(&mut self.is_laid_out, [1, BORDER], new)?;
        old.carry(&mut self.words, [1, 1], new)
    }

    fn add_block(&mut self, corner: Pos, block: &Classes) {
        let (place, width) = (self.region.place::<1>(corner), self.region.width::<1>());
        lay_out(&mut self.words[place - width - 1..], width, block);
        for row in 0..BLOCK {
            self.is_laid_out[(place + row * width) / RUN..][..WIDE / RUN].fill(true);
        }
    }

    fn add_start(&mut self, start: Pos) -> Result<(), OutOfMemory> {
        let place = self.region.place::<1>(start);
        if self.words[place].into() >> T::WAYS == 0 {
            self.words[place] = T::of(START << T::WAYS);
            try_push(&mut self.queue, place as Entry)?;
            self.waiting.end += 1;
        }
        Ok(())
    }

    fn stuck_at(&self) -> Option<Pos> {
        let next = *self.queue[self.waiting.clone()].first()? as u32;
        (!self.is_laid_out[next as usize / RUN]).then(|| self.region.position::<1>(next))
    }

    fn advance(&mut self, levels: &mut [u32]) -> Result<Option<u32>, OutOfMemory> {
        // Once the queue is full, the cells that wait move to its front.
        if self.waiting.end + WAYS.len() >= self.queue.len() {
            self.queue.copy_within(self.waiting.clone(), 0);
            self.waiting = 0..self.waiting.len();
            let len = self.queue.len().min(ROOM.end) + 3 * self.waiting.len() + ROOM.start;
            self.queue.try_reserve(len.saturating_sub(self.queue.len()))?;
            self.queue.resize(len, 0);
        }
        match T::WAYS == 4 && self.waiting.len() < THIN {
            true => flood::<T, true>(self, levels),
            false => flood::<T, false>(self, levels),
        }
        Ok(self.queue[self.batch.clone()].last().map(|entry| (entry / LEVEL) as u32))
    }

    fn keep_below(&mut self, level: usize) -> usize {
        while !self.batch.is_empty() && self.queue[self.batch.end - 1] / LEVEL >= level as Entry {
            self.batch.end -= 1;
        }
        self.batch.len()
    }

    fn list(&self, cells: &mut Vec<Pos>) {
        let (region, batch) = (self.region, &self.queue[self.batch.clone()]);
        cells.extend(batch.iter().map(|&entry| region.position::<1>(entry as u32)));
    }

    fn level(&self, pos: Pos) -> Option<u32> {
        let place = self.region.place::<1>(pos);
        let batch =
            (self.words[place].into() >> T::WAYS != 0).then(|| &self.queue[self.batch.clone()])?;
        let entry = batch.iter().find(|&&entry| entry as u32 == place as u32)?;
        Some((entry / LEVEL) as u32)
    }

    fn arrival(&self, pos: Pos) -> Option<(Pos, Class)> {
        let mark = self.words[self.region.place::<1>(pos)].into() >> T::WAYS;
        Some((pos.after(*WAYS.get(mark.wrapping_sub(1) as usize ^ 2)?), PAID))
    }
}
