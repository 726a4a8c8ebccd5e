//! 0-1 BFS on sets of cells.
//!
//! A tile with *seeds*, which are cells just reached, waits on a work list. Taking it up floods it
//! from the seeds along free edges. Free edges that leave the tile seed its neighbours on the
//! current level, and paid edges seed it and them on the next.

use alloc::vec::Vec;
use core::mem;

use super::bitboard::{Parents, SAME_TILE, SIDE, arrivals, set_way};
use crate::bulk::{Class, FREE, PAID, Region, WAYS};

/// The most waves in a batch.
const BATCH: usize = 64;

/// A tile's state. It is an array, since the allocator supplies zeros of those without writing.
pub(super) type State = [u64; 4];
/// The cells that have just been reached, for an even level. Those for an odd one follow.
pub(super) const SEEDS: usize = 0;
/// The cells whose cost is final.
const SETTLED: usize = 2;
/// This is 1 once the tile has its edges.
pub(super) const LAID_OUT: usize = 3;

/// For each way, the sources of a tile's free edges and of its paid ones.
pub(super) type Sources = [[u64; 2]; WAYS.len()];

/// Cells of one tile that were settled together. There is at least one.
#[derive(Clone, Copy, Default)]
pub(super) struct Wave {
    pub(super) cells: u64,
    pub(super) tile: u32,
    pub(super) level: u32,
}

/// The tiles of a region, by place, and the search's progress.
#[derive(Default)]
pub(crate) struct Tiles {
    pub(super) region: Region,
    pub(super) has_corners: bool,
    pub(super) states: Vec<State>,
    pub(super) edges: Vec<Sources>,
    pub(super) keeps_parents: bool,
    pub(super) parents: Vec<Parents>,
    /// The tiles with seeds on the current level and on the next. Each list has room for all.
    pub(super) lists: [Vec<u32>; 2],
    pub(super) lens: [usize; 2],
    level: u32,
    /// What has just been settled, cheapest first.
    pub(super) batch: Vec<Wave>,
}

impl Tiles {
    pub(crate) fn new(keeps_parents: bool) -> Self {
        Self { keeps_parents, ..Self::default() }
    }
}

/// Settles a batch. It stops early at a tile that has yet to be laid out.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+bmi1")))]
pub(super) fn flood<const COUNT: usize, const PARENTS: bool>(board: &mut Tiles) {
    board.batch.resize(BATCH, Wave::default());
    let (states, parents, edges) =
        (&mut board.states[..], &mut board.parents[..], &board.edges[..]);
    let (region, waves, [first, second]) =
        (board.region, &mut board.batch[..BATCH], &mut board.lists);
    let (mut level, mut filled) = (board.level, 0);
    let mut current = WorkList { tiles: first, len: board.lens[0], which: level as usize % 2 };
    let mut next = WorkList { tiles: second, len: board.lens[1], which: 1 - current.which };
    'flood: loop {
        while let Some(tile) = current.last() {
            if filled >= BATCH || states[tile][LAID_OUT] == 0 {
                break 'flood;
            }
            current.len -= 1;
            let edges = &edges[tile];
            // The `open` cells, of the `tile` that lies `toward` this one, that edges lead to.
            let mut enter = core::convert::identity(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |class: Class, from: u64, toward: usize, open: u64, tile: usize| {
                    let mut entered = 0;
                    for (way, edges) in edges[..COUNT].iter().enumerate() {
                        let arrived = arrivals(edges[class as usize] & from, way, toward);
                        if PARENTS {
                            set_way::<COUNT>(&mut parents[tile], arrived & open, way);
                        }
                        entered |= arrived;
                    }
                    entered & open
                },
            );

            let settled = states[tile][SETTLED];
            let mut cells = mem::take(current.seeds(&mut states[tile])) & !settled;
            let (mut front, mut open) = (cells, !(settled | cells));
            while front != 0 {
                front = enter(FREE, front, SAME_TILE, open, tile);
                (cells, open) = (cells | front, open ^ front);
            }
            states[tile][SETTLED] = !open;
            waves[filled] = Wave { cells, tile: tile as u32, level };
            filled += usize::from(cells != 0);

            next.add(tile, &mut states[tile], enter(PAID, cells, SAME_TILE, open, tile));
            each_way::<COUNT>(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |toward| {
                    let tile = tile.wrapping_add_signed(region.stride::<SIDE>(WAYS[toward]));
                    let state = &mut states[tile];
                    let mut open = !state[SETTLED];
                    current.add(tile, state, enter(FREE, cells, toward, open, tile));
                    open &= !*current.seeds(state);
                    next.add(tile, state, enter(PAID, cells, toward, open, tile));
                },
            );
        }
        if next.len == 0 {
            break;
        }
        mem::swap(&mut current, &mut next);
        level += 1;
    }
    board.lens = [current.len, next.len];
    if (level - mem::replace(&mut board.level, level)) % 2 == 1 {
        board.lists.swap(0, 1);
    }
    board.batch.truncate(filled);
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

/// The tiles that have seeds for one level.
struct WorkList<'a> {
    tiles: &'a mut [u32],
    len: usize,
    /// Whether the level is odd.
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
