//! The whole 8-puzzle: an unsolvable start, so that all 181,440 boards are visited.

use implicit_graph::prelude::*;

use super::*;

/// Four bits for each tile, and the place of the gap above them.
type Board = u64;

const GOAL: Board = 8 << 36 | 0x8765_4321;
const UNSOLVABLE: Board = 8 << 36 | 0x7865_4321;

#[inline]
fn slides(&board: &Board) -> impl Iterator<Item = Board> + use<> {
    const BESIDE: [&[u64]; 9] = [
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
    let gap = board >> 36;
    BESIDE[gap as usize].iter().map(move |&place| {
        let tile = board >> (4 * place) & 15;
        board ^ tile << (4 * place) ^ tile << (4 * gap) ^ (gap ^ place) << 36
    })
}

/// The answer is the number of boards that were tested for being the goal.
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
