//! The topological order that a set of moves gives.
//!
//! No series of moves can lead back to its start if all of them point into one half of the plane.

use core::iter;

use itertools::Itertools;

use super::{Offset, Pos, Shape};

#[derive(Clone, Copy)]
pub(super) enum Order {
    /// Row by row or column by column, beginning at any corner.
    Lines { by_columns: bool, from_bottom: bool, from_right: bool },
    /// By slanted lines that run along this move. All other moves lie on one side of it.
    Slanted(Offset),
}

impl Order {
    pub(super) fn of(moves: impl Iterator<Item = Offset> + Clone) -> Option<Self> {
        let lines = (0..8).map(|choice| Self::Lines {
            by_columns: choice & 4 != 0,
            from_bottom: choice & 2 != 0,
            from_right: choice & 1 != 0,
        });
        let rank = |order: Self, by: Offset| order.rank(by.rows.into(), by.cols.into());
        let outermost =
            moves.clone().reduce(|a, b| if rank(Self::Slanted(a), b).0 < 0 { b } else { a });
        let mut orders = lines.chain(outermost.map(Self::Slanted));
        orders.find(|&order| moves.clone().all(|by| rank(order, by) > (0, 0)))
    }

    /// The line of a cell, and its place on that line. For a move, what it adds to both.
    fn rank(self, row: i128, col: i128) -> (i128, i128) {
        match self {
            Self::Lines { by_columns, from_bottom, from_right } => {
                let row = if from_bottom { -row } else { row };
                let col = if from_right { -col } else { col };
                if by_columns { (col, row) } else { (row, col) }
            }
            Self::Slanted(Offset { rows, cols }) => {
                let (rows, cols) = (i128::from(rows), i128::from(cols));
                (rows * col - cols * row, rows * row + cols * col)
            }
        }
    }

    #[inline]
    pub(super) fn positions(self, shape: Shape) -> impl Iterator<Item = Pos> {
        let is_by_columns = matches!(self, Self::Lines { by_columns: true, .. });
        let lines = if is_by_columns { Shape::new(shape.cols, shape.rows) } else { shape };
        let (mut lines, mut sorted) = (lines.by_rows(), None);
        iter::from_fn(
            #[inline(always)]
            move || {
                let Self::Lines { by_columns, from_bottom, from_right } = self else {
                    // Sorted on first use, since most callers only ask whether there is an order.
                    return sorted.get_or_insert_with(|| self.sorted(shape)).next();
                };
                let Pos { row, col } = lines.next()?;
                let (row, col) = if by_columns { (col, row) } else { (row, col) };
                Some(Pos {
                    row: if from_bottom { shape.rows - 1 - row } else { row },
                    col: if from_right { shape.cols - 1 - col } else { col },
                })
            },
        )
    }

    fn sorted(self, shape: Shape) -> alloc::vec::IntoIter<Pos> {
        shape.by_rows().sorted_unstable_by_key(|pos| self.rank(pos.row.into(), pos.col.into()))
    }
}
