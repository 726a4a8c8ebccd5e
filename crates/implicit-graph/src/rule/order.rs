//! The topological order that a set of moves gives.
//!
//! No series of moves can lead back to its start if all of them point into one half of the plane.
//! The order then goes through the grid by parallel lines, which are rows, columns or slanted.

use core::{iter, mem};

use crate::grid::{Offset, Pos, Shape};

/// A row and a column, which may lie off the grid.
type Point = [i64; 2];

/// Each move leads to a later line, or further along its own.
#[derive(Clone, Copy)]
pub(super) struct Order {
    /// From a cell to the next on its line. Its two parts have no common factor.
    along: Offset,
    /// 1 if the later lines lie to the left of that, and -1 if to the right.
    side: i8,
}

impl Order {
    pub(super) fn of(shape: Shape, moves: impl Iterator<Item = Offset> + Clone) -> Option<Self> {
        Self::taking(moves.clone())?;
        // A move that never fits the grid could make the lines far more than the cells.
        Self::taking(moves.filter(|&by| shape.sources(by).iter().all(|span| !span.is_empty())))
    }

    fn taking(moves: impl Iterator<Item = Offset> + Clone) -> Option<Self> {
        let point = |by: Offset| [by.rows.into(), by.cols.into()];
        let straight =
            [(0, 1), (0, -1), (1, 0), (-1, 0)].map(|(rows, cols)| Offset::new(rows, cols));
        let straight =
            straight.into_iter().flat_map(|along| [1, -1].map(|side| Self { along, side }));
        let outermost = moves.clone().map(|along| Self { along, side: 1 });
        let outermost = outermost.reduce(|a, b| if a.line_of(point(b.along)) < 0 { b } else { a });
        let leads_on = |order: &Self, by: Offset| {
            let along = i128::from(order.along.rows) * i128::from(by.rows)
                + i128::from(order.along.cols) * i128::from(by.cols);
            (order.line_of(point(by)), along) > (0, 0)
        };
        let order =
            straight.chain(outermost).find(|order| moves.clone().all(|by| leads_on(order, by)))?;
        let (factor, _) = euclid(point(order.along));
        let [rows, cols] = point(order.along).map(|part| (part / factor) as i32);
        Some(Self { along: Offset::new(rows, cols), ..order })
    }

    /// The number of a point's line. For a move, how many lines it adds.
    fn line_of(self, [row, col]: Point) -> i128 {
        let Offset { rows, cols } = self.along;
        i128::from(self.side)
            * (i128::from(rows) * i128::from(col) - i128::from(cols) * i128::from(row))
    }

    /// The cells of `shape`, from the first line or from the first that holds one of `starts`.
    pub(super) fn positions(
        self,
        shape: Shape,
        starts: Option<&mut dyn Iterator<Item = Pos>>,
    ) -> impl Iterator<Item = Pos> + use<> {
        let point = |pos: Pos| [pos.row.into(), pos.col.into()];
        let last = shape.bottom_right().unwrap_or_default();
        let corners = [Pos::ORIGIN, Pos::new(0, last.col), Pos::new(last.row, 0), last];
        let line_of = |pos: &Pos| self.line_of(point(*pos));
        let first = starts.and_then(|starts| starts.min_by_key(line_of));
        let first = first.or(corners.into_iter().min_by_key(line_of)).unwrap_or_default();
        let lines = corners.iter().map(line_of).max().unwrap_or(0) - line_of(&first) + 1;
        let (_, [a, b]) = euclid([self.along.rows.into(), self.along.cols.into()]);
        let across = [-b, a].map(|part| part * i64::from(self.side));
        let mut line = Line { through: point(first), lines: lines as u64, across, shape };
        // The next cell, and how many are left on its line.
        let (mut next, mut left) = (first, 0);
        iter::from_fn(
            #[inline(always)]
            move || {
                if left == 0 {
                    (next, left, line) = line.cells(self.along)?;
                }
                left -= 1;
                let after = next.after(self.along);
                Some(mem::replace(&mut next, after))
            },
        )
    }
}

/// The greatest common factor of `x` and `y`, and the `a` and `b` for which that is `a·x + b·y`.
fn euclid([x, y]: Point) -> (i64, Point) {
    let (mut last, mut next) = ((x, [1, 0]), (y, [0, 1]));
    while next.0 != 0 {
        let times = last.0 / next.0;
        (last, next) =
            (next, (last.0 % next.0, [0, 1].map(|nth| last.1[nth] - times * next.1[nth])));
    }
    (last.0.abs(), last.1.map(|part| part * last.0.signum()))
}

/// The next line, and how many are left.
#[derive(Clone, Copy)]
struct Line {
    through: Point,
    lines: u64,
    /// From a point of one line to a point of the next.
    across: Point,
    shape: Shape,
}

impl Line {
    /// The first cell and the length of the next line that has cells, and the line after it.
    fn cells(mut self, along: Offset) -> Option<(Pos, u32, Self)> {
        let (along, sides) =
            ([along.rows, along.cols].map(i64::from), [self.shape.rows, self.shape.cols]);
        loop {
            self.lines = self.lines.checked_sub(1)?;
            // The steps along the line that end on the grid.
            let (mut first, mut last) = (i64::MIN, i64::MAX);
            for axis in [0, 1] {
                let (at, by, far) = (self.through[axis], along[axis], i64::from(sides[axis]) - 1);
                if by != 0 {
                    let (behind, ahead) = if by > 0 { (at, far - at) } else { (far - at, at) };
                    first = first.max(-behind.div_euclid(by.abs()));
                    last = last.min(ahead.div_euclid(by.abs()));
                } else if far < 0 {
                    return None;
                }
            }
            let [row, col] = [0, 1].map(|axis| self.through[axis] + first * along[axis]);
            self.through = [row + self.across[0], col + self.across[1]];
            if first <= last {
                return Some((Pos::new(row as u32, col as u32), (last - first + 1) as u32, self));
            }
        }
    }
}
