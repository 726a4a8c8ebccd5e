//! Which way a sweep goes. Its *lines* are the rows or the columns, and a line's cells are *lanes*.

use crate::bulk::{BLOCK, Move, NarrowRule};
use crate::grid::{Offset, Pos, Shape};

/// The most weights that a strip of columns may hold: 32 MB of them.
const MAX_STRIP: usize = 1 << 24;

#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub(super) by_columns: bool,
    /// Whether the first line is the bottom row, or the rightmost column.
    is_backward: bool,
    pub(super) lines: u32,
    pub(super) lanes: u32,
    /// The move that stays on its line, if any does.
    pub(super) sideways: Option<Move>,
}

impl Plan {
    /// A plan in which every move leads onward, if there is one and it pays.
    pub(crate) fn new(rule: &NarrowRule<'_>) -> Option<Self> {
        let Shape { rows, cols } = rule.shape;
        let choices = [(false, false), (false, true), (true, false), (true, true)];
        let plans = choices.map(|(by_columns, is_backward)| {
            let (lines, lanes) = if by_columns { (cols, rows) } else { (rows, cols) };
            Self { by_columns, is_backward, lines, lanes, sideways: None }
        });
        let plans = plans.into_iter().filter(|plan| plan.pays(rule.moves().count()));
        let plans = plans.filter_map(|plan| plan.taking(rule.moves()));
        plans.min_by_key(|plan| plan.sideways.is_some())
    }

    /// This plan, if every move leads to a later line. One may stay on its line instead, as long as
    /// no other leads the opposite way along it, which keeps routes short enough to bound their cost.
    fn taking(mut self, moves: impl Iterator<Item = Move>) -> Option<Self> {
        let (mut goes_on, mut goes_back) = (false, false);
        for (nth, by) in moves {
            let (lines, lanes) = self.split(by);
            if lines < 0 || lines == 0 && (lanes == 0 || self.sideways.replace((nth, by)).is_some())
            {
                return None;
            }
            (goes_on, goes_back) = (goes_on || lanes > 0, goes_back || lanes < 0);
        }
        (self.sideways.is_none() || !(goes_on && goes_back)).then_some(self)
    }

    /// Many short lines fill no vectors.
    fn pays(self, moves: usize) -> bool {
        let strip = (self.lanes as usize).saturating_mul(moves * BLOCK);
        (self.lanes >= 8 || self.lines <= 64) && (!self.by_columns || strip <= MAX_STRIP)
    }

    /// How many lines and lanes a move adds.
    #[inline]
    pub(super) fn split(self, by: Offset) -> (i64, isize) {
        let (lines, lanes) = self.lines_and_lanes([by.rows, by.cols]);
        (if self.is_backward { -i64::from(lines) } else { lines.into() }, lanes as isize)
    }

    /// The row or column that a line is, or the line that a row or column is.
    #[inline]
    pub(super) fn turn(self, line: u32) -> u32 {
        if self.is_backward { self.lines - 1 - line } else { line }
    }

    #[inline]
    pub(super) fn lines_and_lanes<T>(self, [rows, cols]: [T; 2]) -> (T, T) {
        if self.by_columns { (cols, rows) } else { (rows, cols) }
    }

    /// A cell's line and lane.
    #[inline]
    pub(super) fn spot(self, Pos { row, col }: Pos) -> (u32, usize) {
        let (at, lane) = self.lines_and_lanes([row, col]);
        (self.turn(at), lane as usize)
    }

    #[inline]
    pub(super) fn position(self, line: u32, lane: usize) -> Pos {
        let (row, col) = self.lines_and_lanes([self.turn(line), lane as u32]);
        Pos::new(row, col)
    }
}
