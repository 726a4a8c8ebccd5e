//! The rightward knight (LintCode 630).
//!
//! A knight starts at the top left of a board and must reach the bottom right in the fewest moves.
//! It moves only rightward: one row and two columns, or two rows and one column. It jumps over
//! barriers but cannot land on one. It already stands on the start, so a barrier there is ignored.

mod kernel;

use implicit_graph::prelude::*;

use crate::Puzzle;
pub use kernel::KnightKernel;

const MOVES: [Offset; 4] =
    [Offset::new(-2, 1), Offset::new(-1, 2), Offset::new(1, 2), Offset::new(2, 1)];

/// The knight's board. Every move goes to a later column, so it is a DAG in column order.
///
/// ```
/// use implicit_graph_puzzles::{Puzzle, knight::Knight};
///
/// assert_eq!(Knight::new("0000\n0000\n0000".parse()?).cost()?, Some(3));
/// assert_eq!(Knight::new("0000\n0000\n0100".parse()?).cost()?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Knight {
    barriers: Grid<bool>,
}

impl Knight {
    /// The board that has a barrier wherever `barriers` is true. With no cells, it has no route.
    pub fn new(barriers: Grid<bool>) -> Self {
        Self { barriers }
    }

    /// Where the barriers are.
    pub fn barriers(&self) -> &Grid<bool> {
        &self.barriers
    }
}

impl ImplicitGraph for Knight {
    type Node = Pos;
    type Weight = u32;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, u32)) {
        for jump in MOVES {
            if let Some(next) = self.barriers.step(pos, jump)
                && !self.barriers[next]
            {
                emit(next, 1);
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        // Numbered by columns, so that the sweep runs through memory in order.
        let Shape { rows, cols } = self.barriers.shape();
        by_key(Shape::new(cols, rows), |pos: &Pos| Pos::new(pos.col, pos.row))
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = Pos>> {
        Some(self.barriers.shape().by_columns())
    }
}

impl Puzzle for Knight {
    fn start(&self) -> Vec<Pos> {
        self.barriers.shape().by_rows().take(1).collect()
    }

    fn goal(&self) -> Vec<Pos> {
        Vec::from_iter(self.barriers.shape().bottom_right())
    }

    #[inline]
    fn is_goal(&self, &pos: &Pos) -> bool {
        Some(pos) == self.barriers.shape().bottom_right()
    }

    fn graph(&self) -> impl ImplicitGraph<Node = Pos, Weight = u32> {
        self.barriers.graph(MOVES, |_, &barrier, _| (!barrier).then_some(1))
    }

    fn picture(&self, route: &[Pos]) -> Picture<'_> {
        let label = |pos| if self.barriers[pos] { '#' } else { '.' };
        Picture::from_fn(self.barriers.shape(), label).route(route.iter().copied())
    }
}
