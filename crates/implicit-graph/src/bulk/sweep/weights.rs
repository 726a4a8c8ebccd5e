//! Applying a rule to the cells of a line, to get one move's weights as a vector.
//!
//! A row lies in memory as it is needed. A column does not, so the rule is applied along the rows
//! of a strip of columns, and the weights are then transposed.

use alloc::vec::Vec;
use core::ops::Range;

use super::plan::Plan;
use crate::bulk::blocks::{BLOCK, extremes};
use crate::bulk::runs::NarrowRule;
use crate::grid::Pos;
use crate::run::allocation::{OutOfMemory, try_fill, try_zeros};

type Run = [i16; BLOCK];

/// The part of one move's strip that has been filled, in blocks.
#[derive(Clone, Default)]
struct Strip {
    across: Option<u32>,
    down: Range<u32>,
}

#[derive(Default)]
pub(super) struct Weights {
    /// One row, or each move's strip, column by column.
    values: Vec<Run>,
    strips: Vec<Strip>,
    /// The runs in a line.
    height: usize,
    by_columns: bool,
    /// The least and the greatest of zero and the weights so far.
    pub(super) extremes: [i16; 2],
}

impl Weights {
    pub(super) fn reset(&mut self, plan: Plan, moves: usize) -> Result<(), OutOfMemory> {
        self.height = (plan.lanes as usize).div_ceil(BLOCK);
        (self.by_columns, self.extremes) = (plan.by_columns, [0; 2]);
        let len = if plan.by_columns { moves * BLOCK * self.height } else { self.height };
        if self.values.len() < len {
            self.values = try_zeros(len)?;
        }
        try_fill(&mut self.strips, moves, Strip::default())
    }

    /// The weights of the rule's `nth` move from some lanes of the row or column `at`. The move
    /// must stay on the grid from all of them.
    pub(super) fn of_line(
        &mut self,
        rule: &NarrowRule<'_>,
        nth: usize,
        at: u32,
        lanes: Range<u32>,
    ) -> &[i16] {
        if self.by_columns {
            return self.of_column(rule, nth, at, lanes);
        }
        let runs = &mut self.values[..lanes.len().div_ceil(BLOCK)];
        rule.weigh_row(nth, Pos::new(at, lanes.start), lanes.len(), runs);
        include_all(&mut self.extremes, runs);
        &runs.as_flattened()[..lanes.len()]
    }

    fn of_column(
        &mut self,
        rule: &NarrowRule<'_>,
        nth: usize,
        col: u32,
        rows: Range<u32>,
    ) -> &[i16] {
        let (strip, side) = (&mut self.strips[nth], BLOCK as u32);
        let values = &mut self.values[nth * BLOCK * self.height..][..BLOCK * self.height];
        let wanted = rows.start / side..rows.end.div_ceil(side);
        if strip.across.replace(col / side) != Some(col / side) {
            strip.down = wanted.start..wanted.start;
        }
        for down in (wanted.start..strip.down.start).chain(strip.down.end..wanted.end) {
            let block = &mut [[0; BLOCK]; BLOCK];
            rule.weigh_block(nth, (down * side).into(), (col - col % side).into(), block);
            include_all(&mut self.extremes, block);
            transpose(block, &mut values[down as usize..], self.height);
        }
        strip.down = strip.down.start.min(wanted.start)..strip.down.end.max(wanted.end);
        let column = values[col as usize % BLOCK * self.height..].as_flattened();
        &column[rows.start as usize..rows.end as usize]
    }
}

fn include_all(known: &mut [i16; 2], runs: &[Run]) {
    let [least, greatest] = extremes(runs.as_flattened());
    *known = [known[0].min(least), known[1].max(greatest)];
}

/// Writes the columns of `rows` to `columns`, `height` apart, and spoils `rows`.
///
/// A perfect shuffle moves the top bit of each index to the bottom, and compiles to vector
/// instructions. So one shuffle for each bit of the row makes that the low part of the index.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn transpose(rows: &mut [Run; BLOCK], columns: &mut [Run], height: usize) {
    let mut spare = [[0; BLOCK]; BLOCK];
    for _ in 0..BLOCK.ilog2() / 2 {
        shuffle(rows, &mut spare);
        shuffle(&spare, rows);
    }
    for (col, column) in rows.iter().enumerate() {
        columns[col * height] = *column;
    }
}

#[inline(always)]
fn shuffle(from: &[Run; BLOCK], to: &mut [Run; BLOCK]) {
    let (from, to) = (from.as_flattened(), to.as_flattened_mut());
    for nth in 0..BLOCK * BLOCK / 2 {
        (to[2 * nth], to[2 * nth + 1]) = (from[nth], from[nth + BLOCK * BLOCK / 2]);
    }
}
