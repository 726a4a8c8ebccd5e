//! Whole state spaces, beside the ten-line loop over a `HashSet` that an expert would write. Each
//! answer is the number of states.

use std::hash::Hash;

use implicit_graph::prelude::*;

use super::sliding::{State, slides};
use super::*;

pub(crate) const REACHABLE: &str = "reachable";
pub(crate) const PARALLEL: &str = "parallel";

fn by_hand<N: Copy + Eq + Hash, I: Iterator<Item = N>>(start: N, moves: impl Fn(&N) -> I) -> usize {
    let mut seen = foldhash::HashSet::from_iter([start]);
    let (mut level, mut next_level) = (vec![start], Vec::new());
    while !level.is_empty() {
        for state in level.drain(..) {
            for next in moves(&state) {
                if seen.insert(next) {
                    next_level.push(next);
                }
            }
        }
        std::mem::swap(&mut level, &mut next_level);
    }
    seen.len()
}

/// `cost` and `route` are given a goal that counts the states, and that none of them meets.
fn whole<N, I>(
    start: N,
    count: u32,
    moves: impl Fn(&N) -> I + Copy + Sync + 'static,
) -> Vec<Contender>
where
    N: Copy + Eq + Hash + Send + Sync + 'static,
    I: Iterator<Item = N>,
{
    fn counting<N>(count: &mut u32) -> impl FnMut(&N) -> bool {
        |_| {
            *count += 1;
            false
        }
    }
    let search = move || Search::new(unweighted(moves));
    let cost = |mut search: Search<_>, start| {
        let mut count = 0;
        search.cost([start], counting(&mut count)).ok().map(|_| count)
    };
    Contest::new(start, |_| Some(count))
        .with(GENERIC, move |&start| cost(search(), start))
        .with(PARALLEL, move |&start| cost(search().parallel(), start))
        .with(REACHABLE, move |&start| Some(search().reachable([start]).ok()?.len() as u32))
        .with(ADAPTER_ROUTE, move |&start| {
            let mut count = 0;
            search().route([start], counting(&mut count)).ok().map(|_| count)
        })
        .with(ADAPTER_DISTANCES, move |&start| Some(search().distances([start]).ok()?.len() as u32))
        .with(BY_HAND, move |&start| Some(by_hand(start, moves) as u32))
        .with(PATHFINDING, move |&start| {
            Some(pathfinding::prelude::bfs_reach(start, moves).count() as u32)
        })
        .contenders
}

/// Half of the 9! boards.
pub(crate) fn eight_puzzle<S: State + Copy + Send + Sync>() -> Vec<Contender> {
    whole(S::new([1, 2, 3, 4, 5, 6, 7, 8, 0]), 181_440, slides)
}

/// Four bits for each pancake, with the top one lowest. A move turns over the top few.
pub(crate) fn pancakes<const COUNT: u32>() -> Vec<Contender> {
    const LOW_HALVES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
    let flips = |&stack: &u64| {
        let bytes = stack.swap_bytes();
        let reversed = (bytes & LOW_HALVES) << 4 | bytes >> 4 & LOW_HALVES;
        (2..COUNT + 1).map(move |top| stack >> (4 * top) << (4 * top) | reversed >> (64 - 4 * top))
    };
    whole(
        (0..u64::from(COUNT)).fold(0, |stack, size| stack << 4 | size),
        (1..=COUNT).product(),
        flips,
    )
}

/// The eight corners, and then their twists. One stays still, which leaves 7! × 3⁶ positions.
pub(crate) fn pocket_cube() -> Vec<Contender> {
    const FACES: [([usize; 4], [u8; 4]); 3] =
        [([0, 1, 2, 3], [0; 4]), ([0, 3, 4, 5], [1, 2, 1, 2]), ([0, 5, 6, 1], [2, 1, 2, 1])];
    let turns = |&cube: &[u8; 16]| {
        let mut turned = [cube; 9];
        for (face, (places, twists)) in FACES.into_iter().enumerate() {
            let mut next = cube;
            for quarters in 0..3 {
                let before = next;
                for nth in 0..4 {
                    let (to, from) = (places[nth], places[(nth + 1) % 4]);
                    next[to] = before[from];
                    next[8 + to] = (before[8 + from] + twists[nth]) % 3;
                }
                turned[3 * face + quarters] = next;
            }
        }
        turned.into_iter()
    };
    whole(std::array::from_fn(|place| if place < 8 { place as u8 } else { 0 }), 3_674_160, turns)
}

/// The Tower of Hanoi on four pegs, with two bits for each disc's peg, and the smallest disc lowest.
pub(crate) fn hanoi<const DISCS: u32>() -> Vec<Contender> {
    const PAIRS: [(u32, u32); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
    let moves = |&pegs: &u32| {
        let low_bits = 0x5555_5555 >> (32 - 2 * DISCS);
        let tops = [0, 1, 2, 3].map(|peg| {
            let differs = pegs ^ (peg * low_bits);
            (!(differs | differs >> 1) & low_bits).trailing_zeros()
        });
        PAIRS.into_iter().filter_map(move |(one, other)| {
            let smaller = tops[one as usize].min(tops[other as usize]);
            Some(pegs ^ (one ^ other).checked_shl(smaller)?)
        })
    };
    whole(0, 4_u32.pow(DISCS), moves)
}
