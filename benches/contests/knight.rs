//! The knight's board.

use implicit_graph::prelude::*;
use implicit_graph_puzzles::generate;
use implicit_graph_puzzles::knight::{Knight, KnightKernel};

use super::peers::{Explicit, last_cell, step};
use super::*;

const JUMPS: [Offset; 4] =
    [Offset::new(-2, 1), Offset::new(-1, 2), Offset::new(1, 2), Offset::new(2, 1)];

struct Board(Grid<bool>);

impl ImplicitGraph for Board {
    type Node = Pos;
    type Weight = u32;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, u32)) {
        for jump in JUMPS {
            if let Some(next) = self.0.step(pos, jump)
                && !self.0[next]
            {
                emit(next, 1);
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        let Shape { rows, cols } = self.0.shape();
        by_key(Shape::new(cols, rows), |pos: &Pos| Pos::new(pos.col, pos.row))
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = Pos>> {
        Some(self.0.shape().by_columns())
    }
}

/// One cell in ten is a barrier. It is the first seeded board that has a route.
pub(crate) fn random(side: u32) -> Vec<Contender> {
    let shape = Shape::new(side, side);
    let mut boards = (SEED..).map(|seed| generate::knight(shape, seed));
    let board = boards.find(|board| by_hand(board).is_some()).unwrap();
    let explicit = move |board: &Board| {
        Explicit::new(board, shape.by_rows(), &[Pos::ORIGIN], |&pos| {
            Some(pos) == shape.bottom_right()
        })
    };
    let puzzle = |Board(barriers): &Board| Knight::new(barriers.clone());
    let rule = |_: &bool, &barrier: &bool, _: Offset| (!barrier).then_some(1);
    Contest::new(Board(board), |board| by_hand(&board.0))
        .with(ADAPTER, move |board| asking::cost(board, shape))
        .with(RULE, move |board| asking::cost(board.0.graph(JUMPS, rule), shape))
        .with_prepared(KERNEL_WITH_LAYOUT, puzzle, |_, knight| KnightKernel::new(knight).cost())
        .with(BY_HAND, |board| by_hand(&board.0))
        .with(PATHFINDING, |board| by_pathfinding(&board.0))
        .with_prepared(PETGRAPH, explicit, |_, graph| graph.dijkstra())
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
