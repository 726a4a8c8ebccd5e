//! Applying a rule to the cells of a line, to get one move's weights as a vector.
//!
//! A row lies in memory as it is needed. A column does not, so the rule is applied along the rows
//! of a strip of columns, and the weights are then transposed.

use alloc::vec::Vec;
use core::ops::Range;

use multiversion::multiversion;

use super::plan::Plan;
use crate::grid::Pos;
use crate::grid::rule::{RUN, Rule, overlap, run_around};
use crate::model::allocation::OutOfMemory;
use crate::model::graph::Internal;
use crate::model::weight::Weight;

pub(super) const NO_EDGE: i16 = i16::MAX;

/// The rows that are transposed at a time: a column of them fills a vector.
const BAND: usize = 16;

/// The least and the greatest of some weights and zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Extremes {
    pub(super) least: i16,
    pub(super) greatest: i16,
}

impl Extremes {
    #[inline(always)]
    pub(super) fn include(&mut self, weight: i16) {
        (self.least, self.greatest) = (self.least.min(weight), self.greatest.max(weight));
    }

    /// False if a weight may have been changed by being brought into a lane.
    pub(super) fn are_exact(self) -> bool {
        i16::MIN < self.least && self.greatest < i16::MAX
    }
}

/// The part of one move's strip that has been filled.
#[derive(Clone, Default)]
struct Strip {
    cols: Range<u32>,
    bands: Range<u32>,
}

#[derive(Default)]
pub(super) struct Weights {
    /// One row, or each move's strip, column by column.
    values: Vec<i16>,
    strips: Vec<Strip>,
    /// The length of a strip's column.
    height: usize,
    pub(super) extremes: Extremes,
}

impl Weights {
    pub(super) fn reset(&mut self, plan: Plan, moves: usize) -> Result<(), OutOfMemory> {
        self.height = (plan.lanes as usize).next_multiple_of(BAND);
        let len = if plan.by_columns { moves * RUN * self.height } else { self.height };
        if self.values.len() < len {
            self.values = alloc::vec![0; len];
        }
        self.strips.clear();
        self.strips.try_reserve(moves)?;
        self.strips.resize(moves, Strip::default());
        self.extremes = Extremes::default();
        Ok(())
    }

    /// The weights of a move from some cells of a row. It must stay on the grid from all of them.
    pub(super) fn of_row<R: Rule>(
        &mut self,
        rule: &R,
        by: R::Move,
        row: u32,
        cols: Range<u32>,
    ) -> &[i16] {
        let weights = &mut self.values[..cols.len()];
        fill_row(rule, by, Pos::new(row, cols.start), weights, &mut self.extremes);
        weights
    }

    /// As [`of_row`](Self::of_row), for a column and the rule's `nth` move.
    pub(super) fn of_column<R: Rule>(
        &mut self,
        rule: &R,
        nth: usize,
        col: u32,
        rows: Range<u32>,
    ) -> &[i16] {
        let (by, strip) = (rule.moves()[nth], &mut self.strips[nth]);
        let values = &mut self.values[nth * RUN * self.height..][..RUN * self.height];
        let wanted = rows.start / BAND as u32..rows.end.div_ceil(BAND as u32);
        if !strip.cols.contains(&col) {
            let [_, sources] = rule.sources(by.into());
            let aligned = col - col % RUN as u32;
            let (first, len) = run_around(&(aligned.max(sources.start)..col + 1), &sources);
            *strip = Strip { cols: first..first + len as u32, bands: wanted.start..wanted.start };
        }
        for band in (wanted.start..strip.bands.start).chain(strip.bands.end..wanted.end) {
            let mut weights = [[NO_EDGE; RUN]; BAND];
            fill_band(rule, by, band * BAND as u32, &strip.cols, &mut weights, &mut self.extremes);
            transpose(&mut weights, &mut values[band as usize * BAND..], self.height);
        }
        strip.bands = strip.bands.start.min(wanted.start)..strip.bands.end.max(wanted.end);
        &values[(col - strip.cols.start) as usize * self.height + rows.start as usize..]
            [..rows.len()]
    }
}

#[inline(always)]
fn fill<R: Rule>(rule: &R, by: R::Move, first: Pos, weights: &mut [i16], extremes: &mut Extremes) {
    let edges = rule.along_row(first, weights.len(), by);
    for (slot, edge) in weights.iter_mut().zip(edges) {
        let weight = edge.map(|weight| weight.clamped_to_lane(Internal));
        extremes.include(weight.unwrap_or(0));
        *slot = weight.unwrap_or(NO_EDGE);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn fill_row<R: Rule>(
    rule: &R,
    by: R::Move,
    first: Pos,
    weights: &mut [i16],
    extremes: &mut Extremes,
) {
    fill(rule, by, first, weights, extremes);
}

#[multiversion(targets("x86_64+avx2"))]
fn fill_band<R: Rule>(
    rule: &R,
    by: R::Move,
    top: u32,
    cols: &Range<u32>,
    weights: &mut [[i16; RUN]; BAND],
    extremes: &mut Extremes,
) {
    let [sources, _] = rule.sources(by.into());
    for row in overlap(&sources, &(top..top.saturating_add(BAND as u32))) {
        let (first, weights) = (Pos::new(row, cols.start), &mut weights[row as usize % BAND]);
        match cols.len() {
            RUN => fill(rule, by, first, weights, extremes),
            len => fill(rule, by, first, &mut weights[..len], extremes),
        }
    }
}

/// Writes the columns of `rows` to `columns`, `height` apart, and spoils `rows`.
///
/// A perfect shuffle moves the top bit of each index to the bottom, and compiles to vector
/// instructions. So one shuffle for each bit of the row makes that the low part of the index.
#[multiversion(targets("x86_64+avx2"))]
fn transpose(rows: &mut [[i16; RUN]; BAND], columns: &mut [i16], height: usize) {
    let mut spare = [[0; RUN]; BAND];
    for _ in 0..BAND.ilog2() / 2 {
        shuffle(rows, &mut spare);
        shuffle(&spare, rows);
    }
    for (col, column) in rows.as_flattened().as_chunks::<BAND>().0.iter().enumerate() {
        columns[col * height..][..BAND].copy_from_slice(column);
    }
}

#[inline(always)]
fn shuffle(from: &[[i16; RUN]; BAND], to: &mut [[i16; RUN]; BAND]) {
    let (low, high) = from.as_flattened().split_at(RUN * BAND / 2);
    for ((pair, &low), &high) in
        to.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(low).zip(high)
    {
        *pair = [low, high];
    }
}
