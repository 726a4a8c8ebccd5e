//! 0-1 BFS on sets of cells. It sees only bitboards, so it is compiled once for all rules.
//!
//! A tile with *seeds*, which are cells just reached, waits on a work list. Taking it up floods it
//! from the seeds along free edges. Free edges that leave the tile seed its neighbours on the
//! current level, and paid edges seed it and them on the next.

use alloc::vec::Vec;
use core::mem;

use super::bitboard::{Parents, SAME_TILE, SIDE, arrivals, set_way};
use super::board::{Board, SEEDS, SETTLED, SLOT, State, Wave};
use crate::bulk::blocks::WAYS;

/// The most waves in a batch.
const BATCH: usize = 64;

/// Why the flood has stopped.
#[derive(Clone, Copy)]
pub(super) enum Pause {
    /// There is no room for more waves.
    Full,
    /// It has reached this tile, which must be laid out.
    AtTile(usize),
    Finished,
}

/// Goes on until it must pause, and leaves in `waves` what it has settled, cheapest first.
pub(super) fn advance(board: &mut Board, waves: &mut Vec<Wave>) -> Pause {
    let flood = match (board.has_corners, board.keeps_parents) {
        (false, false) => flood::<4, false>,
        (false, true) => flood::<4, true>,
        (true, false) => flood::<8, false>,
        (true, true) => flood::<8, true>,
    };
    waves.resize(BATCH, Wave::default());
    let (filled, pause) = flood(board, waves);
    waves.truncate(filled);
    pause
}

#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+bmi1")))]
fn flood<const COUNT: usize, const PARENTS: bool>(
    board: &mut Board,
    waves: &mut [Wave],
) -> (usize, Pause) {
    let (states, parents) = (&mut board.states[..], &mut board.parents[..]);
    let edges = board.edges.as_chunks::<COUNT>().0.as_chunks::<2>().0;
    let across = board.shape.cols.div_ceil(SIDE) as isize;
    let beside = |tile: usize, way: usize| {
        tile.wrapping_add_signed(WAYS[way].rows as isize * across + WAYS[way].cols as isize)
    };
    let [first, second] = &mut board.lists;
    let mut current = WorkList { tiles: first, len: board.list_lens[0], which: 0 };
    let mut next = WorkList { tiles: second, len: board.list_lens[1], which: 1 };
    if board.current == 1 {
        mem::swap(&mut current, &mut next);
    }
    let (mut level, mut filled) = (board.level, 0);
    let pause = 'flood: loop {
        while let Some(tile) = current.last() {
            if filled >= waves.len() {
                break 'flood Pause::Full;
            }
            let slot = (states[tile][SLOT] as usize).wrapping_sub(1);
            let Some([free, paid]) = edges.get(slot) else { break 'flood Pause::AtTile(tile) };
            current.len -= 1;

            let settled = states[tile][SETTLED];
            let mut cells = mem::take(current.seeds(&mut states[tile])) & !settled;
            let (mut front, mut open) = (cells, !(settled | cells));
            while front != 0 {
                front = enter::<COUNT, PARENTS>(free, front, SAME_TILE, open, parents, tile);
                (cells, open) = (cells | front, open ^ front);
            }
            states[tile][SETTLED] = !open;
            waves[filled] = Wave { cells, slot: slot as u32, level };
            filled += usize::from(cells != 0);

            let seeds = enter::<COUNT, PARENTS>(paid, cells, SAME_TILE, open, parents, tile);
            next.add(tile, &mut states[tile], seeds);
            each_way::<COUNT>(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |toward| {
                    let tile = beside(tile, toward);
                    let state = &mut states[tile];
                    let mut open = !state[SETTLED];
                    let seeds = enter::<COUNT, PARENTS>(free, cells, toward, open, parents, tile);
                    current.add(tile, state, seeds);
                    open &= !*current.seeds(state);
                    let seeds = enter::<COUNT, PARENTS>(paid, cells, toward, open, parents, tile);
                    next.add(tile, state, seeds);
                },
            );
        }
        if next.len == 0 {
            break Pause::Finished;
        }
        mem::swap(&mut current, &mut next);
        level += 1;
    };
    (board.level, board.current) = (level, current.which);
    (board.list_lens[current.which], board.list_lens[next.which]) = (current.len, next.len);
    (filled, pause)
}

/// A loop that the compiler would not unroll. With the way a constant in each copy, most of the
/// [`arrivals`] come to nothing, and the rest to a mask and a shift.
#[inline(always)]
fn each_way<const COUNT: usize>(mut work: impl FnMut(usize)) {
    let ((), (), (), ()) = (work(0), work(1), work(2), work(3));
    if COUNT > 4 {
        let ((), (), (), ()) = (work(4), work(5), work(6), work(7));
    }
}

/// The `open` cells, of the tile `toward` this one, that `edges` from `cells` lead to.
#[inline(always)]
fn enter<const COUNT: usize, const PARENTS: bool>(
    edges: &[u64; COUNT],
    cells: u64,
    toward: usize,
    open: u64,
    parents: &mut [Parents],
    tile: usize,
) -> u64 {
    let mut entered = 0;
    for (way, edges) in edges.iter().enumerate() {
        let arrived = arrivals(edges & cells, way, toward);
        if PARENTS {
            set_way::<COUNT>(&mut parents[tile], arrived & open, way);
        }
        entered |= arrived;
    }
    entered & open
}

/// The tiles that have seeds for one level.
struct WorkList<'a> {
    tiles: &'a mut [u32],
    len: usize,
    which: usize,
}

impl WorkList<'_> {
    #[inline(always)]
    fn last(&self) -> Option<usize> {
        self.tiles.get(self.len.wrapping_sub(1)).map(|&tile| tile as usize)
    }

    #[inline(always)]
    fn seeds<'s>(&self, state: &'s mut State) -> &'s mut u64 {
        &mut state[SEEDS + self.which % 2]
    }

    /// Whether a tile gets its first seeds is a coin toss, so this has no branch to mispredict.
    #[inline(always)]
    fn add(&mut self, tile: usize, state: &mut State, seeds: u64) {
        let old = *self.seeds(state);
        *self.seeds(state) = old | seeds;
        self.tiles[self.len] = tile as u32;
        self.len = self.len + usize::from(old == 0) - usize::from(old | seeds == 0);
    }
}
