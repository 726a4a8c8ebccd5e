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
    band: [[i16; RUN]; BAND],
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

    /// The weights of the rule's `nth` move from some lanes of the row or column `at`. The move
    /// must stay on the grid from all of them.
    pub(super) fn of_line<R: Rule>(
        &mut self,
        rule: &R,
        (plan, nth): (Plan, usize),
        at: u32,
        lanes: Range<u32>,
    ) -> &[i16] {
        if plan.by_columns {
            return self.of_column(rule, nth, at, lanes);
        }
        let (by, weights) = (rule.moves()[nth], &mut self.values[..lanes.len()]);
        fill_row(rule, by, Pos::new(at, lanes.start), weights, &mut self.extremes);
        weights
    }

    fn of_column<R: Rule>(&mut self, rule: &R, nth: usize, col: u32, rows: Range<u32>) -> &[i16] {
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
            let weights = &mut self.band;
            fill_band(rule, by, band * BAND as u32, &strip.cols, weights, &mut self.extremes);
            transpose(weights, &mut values[band as usize * BAND..], self.height);
        }
        strip.bands = strip.bands.start.min(wanted.start)..strip.bands.end.max(wanted.end);
        &values[(col - strip.cols.start) as usize * self.height + rows.start as usize..]
            [..rows.len()]
    }
}

/// An edge as a lane holds it, and as it counts toward the extremes.
#[inline(always)]
fn narrow(edge: Option<impl Weight>) -> (i16, i16) {
    let weight = edge.map(|weight| weight.clamped_to_lane(Internal));
    (weight.unwrap_or(NO_EDGE), weight.unwrap_or(0))
}

#[multiversion(targets("x86_64+avx2"))]
fn fill_row<R: Rule>(
    rule: &R,
    by: R::Move,
    first: Pos,
    weights: &mut [i16],
    extremes: &mut Extremes,
) {
    let edges = rule.along_row(first, weights.len(), by);
    for (slot, (weight, counted)) in weights.iter_mut().zip(edges.map(narrow)) {
        *slot = weight;
        extremes.include(counted);
    }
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
    let rows = overlap(&sources, &(top..top.saturating_add(BAND as u32)));
    if cols.len() < RUN {
        for row in rows {
            let weights = &mut weights[row as usize % BAND][..cols.len()];
            fill_row(rule, by, Pos::new(row, cols.start), weights, extremes);
        }
        return;
    }
    // Each column has its own extremes until the end, so that they stay in vectors.
    let (mut least, mut greatest) = ([0; RUN], [0; RUN]);
    for row in rows {
        let edges = rule.along_row(Pos::new(row, cols.start), RUN, by);
        for (col, (weight, counted)) in (0..RUN).zip(edges.map(narrow)) {
            weights[row as usize % BAND][col] = weight;
            (least[col], greatest[col]) = (counted.min(least[col]), counted.max(greatest[col]));
        }
    }
    extremes.include(least.into_iter().fold(0, i16::min));
    extremes.include(greatest.into_iter().fold(0, i16::max));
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
