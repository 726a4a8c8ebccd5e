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

/// One cell in ten is a barrier.
pub(crate) fn random(side: u32) -> Vec<Contender> {
    let shape = Shape::new(side, side);
    let explicit = move |board: &Board| {
        Explicit::new(board, shape.by_rows(), &[Pos::ORIGIN], |&pos| {
            Some(pos) == shape.bottom_right()
        })
    };
    let puzzle = |Board(barriers): &Board| Knight::new(barriers.clone());
    let rule = |_: &bool, &barrier: &bool, _: Offset| (!barrier).then_some(1);
    Contest::on_grids(
        side,
        |shape, seed| Board(generate::knight(shape, seed)),
        |board| by_hand(&board.0),
    )
    .with(ADAPTER, move |board| asking::cost(board, shape))
    .with(RULE, move |board| asking::cost(board.0.graph(JUMPS, rule), shape))
    .with(RULE_BETWEEN, move |board| {
        Search::new(board.0.graph(JUMPS, rule))
            .cost_between(Pos::ORIGIN, shape.bottom_right()?)
            .unwrap()
    })
    .with_prepared(KERNEL_WITH_LAYOUT, puzzle, |_, knight| KnightKernel::new(knight).cost())
    .with(BY_HAND, |board| by_hand(&board.0))
    .with(PATHFINDING, |board| by_pathfinding(&board.0))
    .with_prepared(PETGRAPH, explicit, |_, graph| graph.dijkstra())
    .contenders
}

/// Column by column, each cell takes the least of the four that jump to it. Only three columns are
/// kept, with two spare cells at each end, and the loop has no branch.
fn by_hand(board: &Grid<bool>) -> Answer {
    const FAR: u32 = 1 << 30;
    let (rows, cols) = (board.shape().rows as usize, board.shape().cols as usize);
    let [mut older, mut old, mut new] = [(); 3].map(|()| vec![FAR; rows + 4]);
    old[2] = 0;
    for col in 1..cols {
        let barriers = board.cells()[col..].iter().step_by(cols);
        let sources = old.windows(5).zip(older.windows(5));
        for ((moves, &is_barrier), (old, older)) in new[2..].iter_mut().zip(barriers).zip(sources) {
            let least = old[0].min(old[4]).min(older[1].min(older[3]));
            *moves = (least + 1).max(u32::from(is_barrier) * FAR);
        }
        (older, old, new) = (old, new, older);
    }
    Some(old[rows + 1]).filter(|&moves| moves < FAR)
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
