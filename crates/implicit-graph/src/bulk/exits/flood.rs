//! Breadth-first search with no branch for a wall.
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
//! 2. Look that set up in a table, which lists its steps first. Add the cell's place to all four
//!    entries at once, and write them to the end of the queue.
//! 3. Move that end on by the size of the set. What lies beyond it is just written over later.
//!
//! The word of a cell that has been entered says by which way, so a route needs no array of parents.
#![expect(clippy::needless_range_loop, reason = "a closure would not be inlined into vector code")]

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::Range;

use num_traits::AsPrimitive;

use super::region::Region;
use crate::bulk::blocks::{BLOCK, Block, Class, WAYS, WIDE};
use crate::run::allocation::OutOfMemory;

/// A `u8` for four ways, or a `u16` for eight. Its lower half has a bit for each way in. Once the
/// cell has been entered, that is zero, and the upper half is one more than the way.
pub(super) trait Word: Copy + Default + Ord + Into<u32> + 'static {
    const WAYS: usize = 4 * size_of::<Self>();

    fn of(bits: u32) -> Self;
}

impl<T: Copy + Default + Ord + Into<u32> + 'static> Word for T
where
    u32: AsPrimitive<T>,
{
    #[inline(always)]
    fn of(bits: u32) -> Self {
        bits.as_()
    }
}

/// The spare room in the queue, at first and at last. It is also about the size of a batch.
const ROOM: Range<usize> = 32..512;

/// What is known of each cell of a region, by place, apart from its word.
#[derive(Default)]
pub(super) struct Maze {
    pub(super) region: Region,
    /// For each row of each block, whether its cells' exits have been noted.
    pub(super) is_laid_out: Vec<bool>,
    /// One more than the level of each settled cell. It is empty unless the query keeps costs.
    pub(super) levels: Vec<u32>,
    pub(super) steps: Steps,
}

/// For each set of sides, and then each set of corners, what its ways add to a place.
type Steps = [[[u32; 4]; 16]; 2];

#[derive(Default)]
pub(super) struct Queue {
    pub(super) places: Vec<u32>,
    /// The part that has just been expanded, and the part that is still to be.
    pub(super) batch: Range<usize>,
    pub(super) waiting: Range<usize>,
    /// The level that is being expanded, and where it ends.
    pub(super) level: u32,
    pub(super) end: usize,
    /// Where each level began that did so in the batch, and how many did.
    firsts: Vec<u32>,
    begun: usize,
}

impl Queue {
    pub(super) fn reset(&mut self, starts: usize) -> Result<(), OutOfMemory> {
        (self.waiting, self.level) = (0..0, 0);
        self.resize(ROOM.start + starts)
    }

    fn resize(&mut self, len: usize) -> Result<(), OutOfMemory> {
        for items in [&mut self.places, &mut self.firsts] {
            items.try_reserve(len.saturating_sub(items.len()))?;
            items.resize(len, 0);
        }
        Ok(())
    }

    /// If the queue is full, moves the cells that wait to its front.
    pub(super) fn make_room(&mut self) -> Result<(), OutOfMemory> {
        if self.waiting.end + WAYS.len() < self.places.len() {
            return Ok(());
        }
        self.places.copy_within(self.waiting.clone(), 0);
        (self.end, self.waiting) = (self.end - self.waiting.start, 0..self.waiting.len());
        self.resize(self.places.len().min(ROOM.end) + 3 * self.waiting.len() + ROOM.start)
    }

    /// Where each level began that did so in the batch, from the last back.
    pub(super) fn firsts(&self) -> impl Iterator<Item = usize> {
        self.firsts[..self.begun].iter().rev().map(|&first| first as usize)
    }
}

/// Expands cells until none waits, the queue is full, or the next has yet to be laid out.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2+bmi1+popcnt")))]
pub(super) fn flood<T: Word, const KEEPS_COSTS: bool>(
    words: &mut [T],
    maze: &mut Maze,
    queue: &mut Queue,
) {
    let (levels, is_laid_out) = (&mut maze.levels[..], &maze.is_laid_out[..]);
    let (places, width) = (&mut queue.places[..], maze.region.width() as u32 as usize);
    let Range { start: mut head, end: mut tail } = queue.waiting;
    let (mut end, mut begun) = (queue.end, 0);
    loop {
        let (this_level, next_level) = places.split_at_mut(end);
        let (mut left, mut added) = (&this_level[head..], tail - end);
        while let [from, rest @ ..] = left
            && is_laid_out[*from as usize / WIDE]
            && let Some(room) = next_level.get_mut(added..added + T::WAYS)
        {
            if KEEPS_COSTS {
                levels[*from as usize] = queue.level + begun as u32 + 1;
            }
            let exits = enter_neighbors(words, *from, width);
            (added, left) = (added + write_targets::<T>(room, *from, exits, &maze.steps), rest);
        }
        (head, tail) = (end - left.len(), end + added);
        if head < end || head == tail {
            break;
        }
        queue.firsts[begun] = head as u32;
        (end, begun) = (tail, begun + 1);
    }
    (queue.batch, queue.waiting) = (queue.waiting.start..head, head..tail);
    (queue.level, queue.end, queue.begun) = (queue.level + begun as u32, end, begun);
}

/// Enters the neighbours that are new, and returns a bit for the way to each.
#[inline(always)]
fn enter_neighbors<T: Word>(words: &mut [T], from: u32, width: usize) -> usize {
    let first = from.wrapping_sub(width as u32 + 1) as usize;
    let (around, mut old, mut exits) =
        (&mut words[first..first + 2 * width + 3], [0; WAYS.len()], 0);
    for way in 0..T::WAYS {
        old[way] = around[toward(way, width)].into();
    }
    for way in 0..T::WAYS {
        let (exit, entered) = (old[way] & 1 << way, (way as u32 + 1) << T::WAYS);
        around[toward(way, width)] = T::of(select_unpredictable(exit != 0, entered, old[way]));
        exits |= exit as usize;
    }
    exits
}

/// Writes first in `room` the places that some exits lead to, and returns their number.
#[inline(always)]
fn write_targets<T: Word>(room: &mut [u32], from: u32, exits: usize, steps: &Steps) -> usize {
    let mut count = 0;
    for half in 0..T::WAYS / 4 {
        let set = exits >> (4 * half) & 15;
        for (target, step) in room[count..][..4].iter_mut().zip(steps[half][set]) {
            *target = from.wrapping_add(step);
        }
        count += set.count_ones() as usize;
    }
    count
}

/// The place of a neighbour, counted from that up and to the left.
#[inline(always)]
fn toward(way: usize, width: usize) -> usize {
    (WAYS[way].rows + 1) as usize * width + (WAYS[way].cols + 1) as usize
}

/// Notes the exits of the block whose top left cell is at `place`, in the cells that they lead to.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn lay_out<T: Word>(
    words: &mut [T],
    maze: &mut Maze,
    place: usize,
    block: &Block<Class, WIDE>,
) {
    let width = maze.region.width();
    for (way, plane) in block.used().iter().enumerate() {
        let words = &mut words[place + toward(way, width) - width - 1..];
        for (words, weights) in words.chunks_exact_mut(width).zip(plane) {
            let (words, mut new) = (&mut words[..WIDE], [T::default(); WIDE]);
            for col in 0..WIDE {
                let is_exit = (weights[col] != 0) & (words[col] < T::of(1 << T::WAYS));
                new[col] = T::of(words[col].into() | if is_exit { 1 << way } else { 0 });
            }
            words.copy_from_slice(&new);
        }
    }
    for row in 0..BLOCK {
        maze.is_laid_out[(place + row * width) / WIDE] = true;
    }
}
