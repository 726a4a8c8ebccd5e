//! Applying a rule to the cells of a line, to get one move's weights as a vector.
//!
//! A row lies in memory as it is needed. A column does not, so the rule is applied along the rows
//! of a strip of columns, and the weights are then transposed.

use alloc::vec::Vec;
use core::iter::repeat_n;
use core::ops::Range;

use super::plan::Plan;
use crate::bulk::{BLOCK, MAX_COST, Move, NarrowRule, Unfit, extremes};
use crate::grid::Pos;
use crate::model::{NO_EDGE, UNFIT};
use crate::run::{OutOfMemory, try_collect, try_zeros};

type Run = [i16; BLOCK];

pub(super) struct Weights<'a> {
    rule: &'a NarrowRule<'a>,
    plan: Plan,
    /// One row, or each move's strip, column by column.
    values: Vec<Run>,
    /// For each move, which strip that is, and the blocks of it that have been filled.
    strips: Vec<(Option<usize>, Range<usize>)>,
    are_negated: bool,
    /// The least and the greatest of zero and the rule's weights so far.
    extremes: [i16; 2],
}

impl<'a> Weights<'a> {
    pub(super) fn new(
        rule: &'a NarrowRule<'a>,
        plan: Plan,
        are_negated: bool,
    ) -> Result<Self, OutOfMemory> {
        let strips = try_collect(repeat_n((None, 0..0), rule.moves().count()))?;
        let lines = if plan.by_columns { strips.len() * BLOCK } else { 1 };
        let values = try_zeros(lines * (plan.lanes as usize).div_ceil(BLOCK))?;
        Ok(Self { rule, plan, values, strips, are_negated, extremes: [0; 2] })
    }

    /// Of some lanes of a line, takes those from which a move stays on the grid. If there are any,
    /// it gives the first and the weights.
    pub(super) fn of_line(
        &mut self,
        by: Move,
        line: u32,
        lanes: Range<usize>,
    ) -> Option<(usize, &[i16])> {
        let (lines, sources) = self.plan.lines_and_lanes(self.rule.shape.sources(by.1));
        let lanes = lanes.start.max(sources.start as usize)..lanes.end.min(sources.end as usize);
        let at = Some(self.plan.turn(line)).filter(|at| lines.contains(at) && !lanes.is_empty())?;
        let mut take_in = |runs: &mut [Run]| {
            let [least, greatest] = extremes(runs.as_flattened());
            self.extremes = [self.extremes[0].min(least), self.extremes[1].max(greatest)];
            if self.are_negated {
                let negated =
                    |weight: i16| if weight == NO_EDGE { weight } else { weight.wrapping_neg() };
                runs.as_flattened_mut().iter_mut().for_each(|weight| *weight = negated(*weight));
            }
        };
        if !self.plan.by_columns {
            let runs = &mut self.values[..lanes.len().div_ceil(BLOCK)];
            self.rule.weigh_row(by, Pos::new(at, lanes.start as u32), lanes.len(), runs);
            take_in(runs);
            return Some((lanes.start, &runs.as_flattened()[..lanes.len()]));
        }
        let (height, (strip, filled)) =
            ((self.plan.lanes as usize).div_ceil(BLOCK), &mut self.strips[by.0]);
        let (values, across) = (&mut self.values[by.0 * BLOCK * height..], at as usize / BLOCK);
        let wanted = lanes.start / BLOCK..lanes.end.div_ceil(BLOCK);
        if strip.replace(across) != Some(across) {
            *filled = wanted.start..wanted.start;
        }
        for down in (wanted.start..filled.start).chain(filled.end..wanted.end) {
            let block = &mut [[0; BLOCK]; BLOCK];
            self.rule.weigh_block(
                by,
                Pos::new((down * BLOCK) as u32, (across * BLOCK) as u32),
                block,
            );
            take_in(block);
            transpose(block, &mut values[down..], height);
        }
        *filled = filled.start.min(wanted.start)..filled.end.max(wanted.end);
        Some((lanes.start, &values[at as usize % BLOCK * height..].as_flattened()[lanes]))
    }

    /// Gives up unless the least and the greatest start's cost, with any `steps` of the weights so
    /// far, add up exactly in a lane. In the `range` of their own type they must leave the top free.
    pub(super) fn check_sums(
        &self,
        starts: [f64; 2],
        steps: f64,
        range: [f64; 2],
    ) -> Result<(), Unfit> {
        let fits = |end: usize| {
            let cost = starts[end] + f64::from(self.extremes[end]) * steps;
            cost.abs() < MAX_COST.into() && (range[0]..range[1]).contains(&cost)
        };
        let too_low = if self.are_negated { -NO_EDGE } else { UNFIT };
        if self.extremes[0] > too_low && fits(0) && fits(1) { Ok(()) } else { Err(Unfit::Heavy) }
    }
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
