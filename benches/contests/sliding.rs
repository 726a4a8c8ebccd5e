//! The 8-puzzle, with its boards held in states of several sizes.

use std::hash::Hash;

use implicit_graph::prelude::*;

use super::*;

/// Four bits for each tile, and the place of the gap above them.
type Board = u64;

const GOAL: Board = 8 << 36 | 0x8765_4321;
const UNSOLVABLE: Board = 8 << 36 | 0x7865_4321;

/// One of the two boards that take 31 slides, the most that any does.
const FARTHEST: [u8; 9] = [8, 6, 7, 2, 5, 4, 3, 0, 1];
const SOLVED: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];

const BESIDE: [&[usize]; 9] = [
    &[1, 3],
    &[0, 2, 4],
    &[1, 5],
    &[0, 4, 6],
    &[1, 3, 5, 7],
    &[2, 4, 8],
    &[3, 7],
    &[4, 6, 8],
    &[5, 7],
];

pub(crate) trait State: Clone + Eq + Hash + 'static {
    fn new(tiles: [u8; 9]) -> Self;

    fn gap(&self) -> usize;

    /// The board after the tile at `place` has slid into the gap, and that tile.
    fn slid(&self, place: usize, gap: usize) -> (Self, u32);
}

impl State for Board {
    fn new(tiles: [u8; 9]) -> Self {
        tiles.iter().rev().fold(tiles.gap() as u64, |board, &tile| board << 4 | u64::from(tile))
    }

    fn gap(&self) -> usize {
        (self >> 36) as usize
    }

    fn slid(&self, place: usize, gap: usize) -> (Self, u32) {
        let tile = self >> (4 * place) & 15;
        (self ^ tile << (4 * place) ^ tile << (4 * gap) ^ ((gap ^ place) as u64) << 36, tile as u32)
    }
}

macro_rules! states_of_bytes {
    ($($state:ty: $new:expr),*) => {$(
        impl State for $state {
            fn new(tiles: [u8; 9]) -> Self {
                $new(tiles)
            }

            fn gap(&self) -> usize {
                self.iter().position(|&tile| tile == 0).unwrap()
            }

            fn slid(&self, place: usize, gap: usize) -> (Self, u32) {
                let mut next = Clone::clone(self);
                next.swap(place, gap);
                (next, self[place].into())
            }
        }
    )*};
}
states_of_bytes!(
    [u8; 9]: std::convert::identity,
    [u8; 48]: |tiles: [u8; 9]| std::array::from_fn(|place| tiles.get(place).copied().unwrap_or(9)),
    Vec<u8>: Vec::from
);

fn weighted_slides<S: State>(board: &S) -> impl Iterator<Item = (S, u32)> + use<S> {
    let (board, gap) = (board.clone(), board.gap());
    BESIDE[gap].iter().map(move |&place| board.slid(place, gap))
}

pub(super) fn slides<S: State>(board: &S) -> impl Iterator<Item = S> + use<S> {
    weighted_slides(board).map(|(next, _)| next)
}

/// The longest solution, with each slide costing 1.
pub(crate) fn fewest_slides<S: State>() -> Vec<Contender> {
    Contest::new((S::new(FARTHEST), S::new(SOLVED)), |_| Some(31))
        .with(HASHED, |(start, goal)| {
            let graph = from_fn(|board: &S| slides(board).map(|next| (next, 1)));
            let route = Search::new(graph).route([start.clone()], |board| board == goal);
            route.ok().flatten().map(|route| route.cost())
        })
        .with(PATHFINDING, |(start, goal)| {
            let route = pathfinding::prelude::bfs(start, slides, |board| board == goal);
            route.map(|route| route.len() as u32 - 1)
        })
        .contenders
}

/// The same board, with each slide costing its tile's number.
pub(crate) fn lightest_slides<S: State>() -> Vec<Contender> {
    let by_pathfinding = |(start, goal): &(S, S)| {
        pathfinding::prelude::dijkstra(start, weighted_slides, |board| board == goal)
            .map(|(_, cost)| cost)
    };
    Contest::new((S::new(FARTHEST), S::new(SOLVED)), by_pathfinding)
        .with(HASHED, |(start, goal)| {
            let route =
                Search::new(from_fn(weighted_slides)).route([start.clone()], |board| board == goal);
            route.ok().flatten().map(|route| route.cost())
        })
        .with(PATHFINDING, by_pathfinding)
        .contenders
}

/// An unsolvable start, so that all 181,440 boards are visited. The answer is how many were tested
/// for being the goal.
pub(crate) fn whole() -> Vec<Contender> {
    fn counting(count: &mut u32) -> impl FnMut(&Board) -> bool {
        |&board| {
            *count += 1;
            board == GOAL
        }
    }
    Contest::new(UNSOLVABLE, |_| Some(181_440))
        .with(HASHED, |&start| {
            let (graph, mut count) =
                (from_fn(|board: &Board| slides(board).map(|next| (next, 1_u32))), 0);
            let cost = Search::new(graph).cost([start], counting(&mut count)).unwrap();
            cost.is_none().then_some(count)
        })
        // Its `bfs` tests every edge's target for the goal, and `bfs_reach` each board once.
        .with(PATHFINDING, |&start| {
            let mut count = 0;
            let mut is_goal = counting(&mut count);
            let is_solved =
                pathfinding::prelude::bfs_reach(start, slides).any(move |board| is_goal(&board));
            (!is_solved).then_some(count)
        })
        .contenders
}
