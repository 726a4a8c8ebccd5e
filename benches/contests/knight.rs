//! The knight's board.

use implicit_graph::prelude::*;
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::{Puzzle, generate};

use super::peers::{Explicit, last_cell, step};
use super::*;

/// One cell in ten is a barrier. It is the first seeded board that has a route.
pub(crate) fn random(side: u32) -> Vec<Contender> {
    let mut boards = (SEED..).map(|seed| generate::knight(Shape::new(side, side), seed));
    let board = boards.find(|board| by_hand(board).is_some()).unwrap();
    let explicit = |knight: &Knight| {
        Explicit::new(knight, knight.barriers().shape().by_rows(), &[Pos::ORIGIN], |pos| {
            knight.is_goal(pos)
        })
    };
    Contest::new(Knight::new(board), |knight| by_hand(knight.barriers()))
        .with(GENERIC, |knight| {
            let goal = knight.barriers().shape().bottom_right()?;
            Search::new(knight)
                .solver(Solver::TopologicalDp)
                .cost([Pos::ORIGIN], |&pos| pos == goal)
                .unwrap()
        })
        .with_prepared(KERNEL, KnightKernel::new, |_, kernel| kernel.cost())
        .with(KERNEL_WITH_LAYOUT, |knight| KnightKernel::new(knight).cost())
        .with(BY_HAND, |knight| by_hand(knight.barriers()))
        .with(PATHFINDING, |knight| by_pathfinding(knight.barriers()))
        .with_prepared(PETGRAPH, explicit, |_, graph| graph.dijkstra())
        .expecting(|knight| {
            Some(knight.barriers().find_where(|&barrier| barrier).count() as u32 % 256)
        })
        .with(ONE_PASS, |knight| {
            let cells = knight.barriers().cells().iter();
            Some(cells.fold(0_u8, |sum, &barrier| sum.wrapping_add(barrier.into())).into())
        })
        .contenders
}

/// Column by column, each cell takes the least of the four that jump to it.
fn by_hand(board: &Grid<bool>) -> Answer {
    let (rows, cols) = (board.shape().rows as usize, board.shape().cols as usize);
    let barriers = board.cells();
    let mut moves = vec![u32::MAX; barriers.len()];
    moves[0] = 0;
    for col in 1..cols {
        for row in (0..rows).filter(|row| !barriers[row * cols + col]) {
            let mut best = u32::MAX;
            for (down, left) in [(-2, 1), (-1, 2), (1, 2), (2, 1)] {
                let from_row = row.wrapping_add_signed(down);
                if from_row < rows && col >= left {
                    best = best.min(moves[from_row * cols + col - left]);
                }
            }
            moves[row * cols + col] = best.saturating_add(1);
        }
    }
    moves.last().copied().filter(|&moves| moves != u32::MAX)
}

/// BFS is the fastest that the crate has for unit weights and no estimate.
fn by_pathfinding(board: &Grid<bool>) -> Answer {
    let (shape, barriers) = (board.shape(), board.cells());
    let successors = |&cell: &u32| {
        let landings = [(-2, 1), (-1, 2), (1, 2), (2, 1)]
            .iter()
            .filter_map(move |&jump| step(shape, cell, jump));
        landings.filter(|&(_, index)| !barriers[index]).map(|(next, _)| next)
    };
    let goal = last_cell(shape);
    pathfinding::prelude::bfs(&0, successors, |&cell| cell == goal)
        .map(|route| route.len() as u32 - 1)
}
