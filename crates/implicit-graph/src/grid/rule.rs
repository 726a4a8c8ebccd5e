//! How the grid engines see a graph: as a rule that can be applied to a whole run of cells.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Offset, Pos, Shape};
use crate::model::allocation::try_push;
use crate::model::route::Route;
use crate::model::weight::Weight;

/// The cells in a run. With this length fixed, the compiler applies a simple rule to all at once.
pub(super) const RUN: usize = 32;

pub(super) trait Rule {
    type Weight: Weight;
    type Move: Copy + Into<Offset>;

    fn shape(&self) -> Shape;

    fn moves(&self) -> &[Self::Move];

    /// The weight of a move from each of `len` cells, from `first` rightward. The move must stay on
    /// the grid from all of them.
    fn along_row(
        &self,
        first: Pos,
        len: usize,
        by: Self::Move,
    ) -> impl Iterator<Item = Option<Self::Weight>>;

    /// The weight of one move, unless it is forbidden or leaves the grid.
    #[inline(always)]
    fn weigh(&self, from: Pos, by: Self::Move) -> Option<Self::Weight> {
        self.shape().step(from, by)?;
        self.along_row(from, 1, by).next()?
    }

    /// The cell from which a move leads to `pos`.
    #[inline(always)]
    fn step_back(&self, pos: Pos, by: Offset) -> Option<Pos> {
        let back = |at: u32, by: i32| u32::try_from(i64::from(at) - i64::from(by)).ok();
        let before = Pos::new(back(pos.row, by.rows)?, back(pos.col, by.cols)?);
        self.shape().contains(before).then_some(before)
    }

    /// The rows and the columns from which a move stays on the grid.
    #[inline(always)]
    fn sources(&self, by: Offset) -> [Range<u32>; 2] {
        let within = |len: u32, by: i32| match by < 0 {
            true => by.unsigned_abs().min(len)..len,
            false => 0..len.saturating_sub(by.unsigned_abs()),
        };
        [within(self.shape().rows, by.rows), within(self.shape().cols, by.cols)]
    }

    /// The route that ends at `goal`. `arrival` gives the offset by which a cell was entered, or
    /// `None` at a start. Of several moves with that offset, the route takes the lightest.
    fn trace(
        &self,
        (goal, cost): (Pos, Self::Weight),
        mut arrival: impl FnMut(Pos) -> Option<Offset>,
    ) -> Option<Route<Pos, Self::Weight>> {
        let (mut nodes, mut weights, mut pos) = (Vec::from([goal]), Vec::new(), goal);
        while let Some(offset) = arrival(pos) {
            pos = self.step_back(pos, offset)?;
            let mut lightest = None;
            for &by in self.moves() {
                if by.into() == offset
                    && let Some(weight) = self.along_row(pos, 1, by).next()?
                    && lightest.as_ref().is_none_or(|known| weight < *known)
                {
                    lightest = Some(weight);
                }
            }
            try_push(&mut weights, lightest?).ok()?;
            try_push(&mut nodes, pos).ok()?;
        }
        nodes.reverse();
        weights.reverse();
        Some(Route { nodes, weights, cost })
    }
}

/// The part that two ranges share.
#[inline(always)]
pub(super) fn overlap(a: &Range<u32>, b: &Range<u32>) -> Range<u32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The run of `sources` that holds `wanted`. Near an edge it overlaps the run before, so that it is
/// short only on a narrow grid.
#[inline(always)]
pub(super) fn run_around(wanted: &Range<u32>, sources: &Range<u32>) -> (u32, usize) {
    let len = sources.len().min(RUN);
    (wanted.start.min(sources.end - len as u32), len)
}
