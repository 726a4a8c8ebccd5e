//! Applying a rule to runs of cells, which the compiler turns into vector code.

use core::ops::Range;

use super::{BLOCK, Lane, Plane};
use crate::grid::{Offset, Pos, Shape};

/// Some runs of cells, each paired with the run that a move leads to. All are given by number.
#[derive(Clone, Copy)]
pub(crate) struct Runs {
    /// Where the first run begins, and its partner.
    pub(crate) firsts: [usize; 2],
    /// From one run to the next.
    pub(crate) stride: usize,
    pub(crate) len: usize,
}

/// Sets each lane of `out` to `weigh(a cell of its run, that cell's partner, the lane as it was)`.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(crate) fn apply<T, L: Lane, const N: usize, F: Fn(&T, &T, L) -> L>(
    cells: &[T],
    runs: Runs,
    out: &mut [[L; N]],
    weigh: F,
) {
    let [mut from, mut to] = runs.firsts;
    for lanes in out {
        // With the length fixed, the compiler applies a simple rule to the whole run at once.
        if runs.len == N
            && let Some(last) = cells.len().checked_sub(N)
            && from <= last
            && to <= last
        {
            let (from, to, mut weights) = (&cells[from..from + N], &cells[to..to + N], *lanes);
            for nth in 0..N {
                weights[nth] = weigh(&from[nth], &to[nth], weights[nth]);
            }
            *lanes = weights;
        } else {
            apply_to_part(cells, [from, to], &mut lanes[..runs.len], &weigh);
        }
        (from, to) = (from + runs.stride, to + runs.stride);
    }
}

#[inline(never)]
fn apply_to_part<T, L: Lane>(
    cells: &[T],
    [from, to]: [usize; 2],
    lanes: &mut [L],
    weigh: &impl Fn(&T, &T, L) -> L,
) {
    let (from, to) = (&cells[from..][..lanes.len()], &cells[to..][..lanes.len()]);
    for nth in 0..lanes.len() {
        lanes[nth] = weigh(&from[nth], &to[nth], lanes[nth]);
    }
}

/// A rule whose weights come `N` lanes at a time.
pub(crate) struct Rule<'a, L, const N: usize> {
    pub(crate) shape: Shape,
    /// Whether it is certain that no series of the moves leads back to where it began.
    pub(crate) has_order: bool,
    pub(crate) weigher: &'a dyn WeighRuns<L, N>,
}

/// Both methods take a move's place in the list. Past its end there is no offset.
pub(crate) trait WeighRuns<L, const N: usize> {
    fn offset(&self, nth: usize) -> Option<Offset>;

    fn weigh(&self, nth: usize, runs: Runs, out: &mut [[L; N]]);
}

pub(super) type NarrowRule<'a> = Rule<'a, i16, BLOCK>;

/// A move, with its place in the rule's list.
pub(super) type Move = (usize, Offset);

impl<L: Lane, const N: usize> Rule<'_, L, N> {
    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        (0..).map_while(|nth| Some((nth, self.weigher.offset(nth)?)))
    }

    /// The numbers of a cell and of the one that a move leads to.
    fn ends(&self, from: Pos, by: Offset) -> [usize; 2] {
        let first = self.shape.number(from);
        [first, first.wrapping_add_signed(self.shape.stride(by))]
    }

    /// Fills `out` with the weights of a move from `len` cells, from `first` rightward. The move
    /// must stay on the grid from all of them.
    pub(super) fn weigh_row(&self, (nth, by): Move, first: Pos, len: usize, out: &mut [[L; N]]) {
        let (firsts, (whole, rest)) = (self.ends(first, by), out.split_at_mut(len / N));
        self.weigher.weigh(nth, Runs { firsts, stride: N, len: N }, whole);
        rest.fill([L::NO_EDGE; N]);
        let firsts = firsts.map(|first| first + len / N * N);
        self.weigher.weigh(nth, Runs { firsts, stride: 0, len: len % N }, rest);
    }

    /// Fills `out` with the weights of a move from the block that has its top left cell at `corner`.
    /// The block may reach over the grid's edges, and there has no edge.
    pub(super) fn weigh_block(&self, (nth, by): Move, corner: Pos, out: &mut Plane<L, N>) {
        let [rows, cols] = self.shape.sources(by);
        let within = |sources: &Range<u32>, first: u32, len: usize| {
            let place = |at: u32| len.min(at.saturating_sub(first) as usize);
            place(sources.start)..place(sources.end)
        };
        let (runs, lanes) = (within(&rows, corner.row, BLOCK), within(&cols, corner.col, N));
        if runs.is_empty() || lanes.is_empty() {
            return out.fill([L::NO_EDGE; N]);
        }
        // At a side of the grid the runs move inward, so that they are short only on a narrow grid.
        let len = cols.len().min(N);
        let col = corner.col.clamp(cols.start, cols.end - len as u32);
        let firsts = self.ends(Pos::new(corner.row + runs.start as u32, col), by);
        let cells = Runs { firsts, stride: self.shape.cols as usize, len };
        if col == corner.col {
            out[if len < N { 0 } else { runs.end }..].fill([L::NO_EDGE; N]);
            out[..runs.start].fill([L::NO_EDGE; N]);
            return self.weigher.weigh(nth, cells, &mut out[runs]);
        }
        let moved = &mut [[L::NO_EDGE; N]; BLOCK + 2];
        self.weigher.weigh(nth, cells, &mut moved[runs.start + 1..=runs.end]);
        keep_lanes(&moved.as_flattened()[N + corner.col as usize - col as usize..], lanes, out);
    }
}

/// Copies some lanes of each run, and leaves no edge in the rest.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn keep_lanes<L: Lane, const N: usize>(weights: &[L], lanes: Range<usize>, out: &mut Plane<L, N>) {
    for (out, weights) in out.iter_mut().zip(weights[..BLOCK * N].as_chunks::<N>().0) {
        let mut run = *weights;
        for (lane, weight) in (0_u8..).zip(&mut run) {
            let is_kept = lane.wrapping_sub(lanes.start as u8) < lanes.len() as u8;
            *weight = if is_kept { *weight } else { L::NO_EDGE };
        }
        *out = run;
    }
}
