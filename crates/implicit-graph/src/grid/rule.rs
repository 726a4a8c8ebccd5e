//! How the grid engines see a rule: as a way to weigh one move from a whole block of cells.
//!
//! They call it through `dyn`, so they are compiled once, in this crate. All that a user's program
//! compiles for each rule is the loop in [`apply`].

use core::ops::Range;

use super::{Offset, Pos, Shape};
use crate::model::sealed::Internal;
use crate::model::weight::{NO_EDGE, Weight};

/// The rows of a block, and its columns if its weights are narrow.
pub(super) const BLOCK: usize = 16;

/// The ways to a neighbouring cell. The first four are the sides.
pub(super) const WAYS: [Offset; 8] = [
    Offset::new(-1, 0),
    Offset::new(0, 1),
    Offset::new(1, 0),
    Offset::new(0, -1),
    Offset::new(-1, 1),
    Offset::new(1, 1),
    Offset::new(1, -1),
    Offset::new(-1, -1),
];

/// The place of a move among [`WAYS`].
pub(super) fn way_of(by: Offset) -> Option<usize> {
    WAYS.iter().position(|&way| way == by)
}

/// A weight as one lane of a vector.
pub(crate) trait Lane: Copy + PartialOrd {
    const NO_EDGE: Self;

    fn of(weight: &impl Weight) -> Self;
}

impl Lane for i16 {
    const NO_EDGE: Self = NO_EDGE;

    #[inline(always)]
    fn of(weight: &impl Weight) -> Self {
        weight.narrowed(Internal)
    }
}

/// Some runs of cells, each paired with the run that a move leads to. All are given by number.
#[derive(Clone, Copy)]
pub(super) struct Runs {
    /// Where the first run begins, and its partner.
    pub(super) firsts: [usize; 2],
    /// From one run to the next.
    pub(super) stride: usize,
    pub(super) len: usize,
}

/// Sets each lane of `out` to `weigh(a cell of its run, that cell's partner, the lane as it was)`.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn apply<T, L: Lane, const N: usize, F: Fn(&T, &T, L) -> L>(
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
            apply_singly(cells, [from, to], &mut lanes[..runs.len], &weigh);
        }
        (from, to) = (from + runs.stride, to + runs.stride);
    }
}

#[cold]
#[inline(never)]
fn apply_singly<T, L: Lane>(
    cells: &[T],
    [from, to]: [usize; 2],
    lanes: &mut [L],
    weigh: &impl Fn(&T, &T, L) -> L,
) {
    for (nth, lane) in lanes.iter_mut().enumerate() {
        *lane = weigh(&cells[from + nth], &cells[to + nth], *lane);
    }
}

/// A rule whose weights come `N` lanes at a time.
pub(super) struct Rule<'a, L, const N: usize> {
    pub(super) shape: Shape,
    /// Whether the general engine for it is the DP, which looks at every edge that it can reach.
    pub(super) has_order: bool,
    pub(super) move_count: usize,
    /// Both of these take a move's place in the list.
    pub(super) offset: &'a dyn Fn(usize) -> Offset,
    pub(super) weigh: Weigh<'a, L, N>,
}

type Weigh<'a, L, const N: usize> = &'a dyn Fn(usize, Runs, &mut [[L; N]]);

pub(super) type NarrowRule<'a> = Rule<'a, i16, BLOCK>;

impl<L: Lane, const N: usize> Rule<'_, L, N> {
    pub(super) fn offset(&self, nth: usize) -> Offset {
        (self.offset)(nth)
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = Offset> {
        (0..self.move_count).map(|nth| self.offset(nth))
    }

    /// The move must stay on the grid from every cell of the runs.
    fn weigh_runs(
        &self,
        (nth, by): (usize, Offset),
        first: usize,
        [stride, len]: [usize; 2],
        out: &mut [[L; N]],
    ) {
        let firsts = [first, first.wrapping_add_signed(self.shape.stride(by))];
        (self.weigh)(nth, Runs { firsts, stride, len }, out);
    }

    /// The weight of the `nth` move from one cell.
    pub(super) fn weigh_one(&self, nth: usize, from: Pos) -> L {
        let (by, mut run) = (self.offset(nth), [[L::NO_EDGE; N]]);
        if self.shape.step(from, by).is_some() {
            self.weigh_runs((nth, by), self.shape.number(from), [0, 1], &mut run);
        }
        run[0][0]
    }

    /// Fills `out` with the weights of the `nth` move from `len` cells, from `first` rightward. The
    /// move must stay on the grid from all of them.
    pub(super) fn weigh_row(&self, nth: usize, first: Pos, len: usize, out: &mut [[L; N]]) {
        let (by, first) = ((nth, self.offset(nth)), self.shape.number(first));
        let (whole, rest) = out.split_at_mut(len / N);
        self.weigh_runs(by, first, [N, N], whole);
        rest.fill([L::NO_EDGE; N]);
        self.weigh_runs(by, first + len / N * N, [0, len % N], rest);
    }

    /// Fills `out` with the weights of the `nth` move from the block whose top left cell is at this
    /// row and column. The block may reach over the grid's edges, and there has no edge.
    pub(super) fn weigh_block(&self, nth: usize, [top, left]: [i64; 2], out: &mut [[L; N]; BLOCK]) {
        let by = self.offset(nth);
        let [rows, cols] = self.shape.sources(by);
        let within = |sources: &Range<u32>, first: i64, len: usize| {
            let place = |at: u32| (i64::from(at) - first).clamp(0, len as i64) as usize;
            place(sources.start)..place(sources.end)
        };
        let (runs, lanes) = (within(&rows, top, BLOCK), within(&cols, left, N));
        if runs.len() < BLOCK || lanes.len() < N {
            out.fill([L::NO_EDGE; N]);
        }
        if runs.is_empty() || lanes.is_empty() {
            return;
        }
        // At a side of the grid the runs move inward, so that they are short only on a narrow grid.
        let len = cols.len().min(N);
        let col = left.clamp(cols.start.into(), i64::from(cols.end) - len as i64);
        let first = self.shape.number(Pos::new((top + runs.start as i64) as u32, col as u32));
        let size = [self.shape.cols as usize, len];
        if col == left {
            return self.weigh_runs((nth, by), first, size, &mut out[runs]);
        }
        let moved = &mut [[L::NO_EDGE; N]; BLOCK + 2];
        self.weigh_runs((nth, by), first, size, &mut moved[runs.start + 1..=runs.end]);
        let is_kept: [bool; N] = core::array::from_fn(|lane| lanes.contains(&lane));
        let moved = &moved.as_flattened()[(N as i64 + left - col) as usize..];
        for (out, weights) in out.iter_mut().zip(moved.as_chunks::<N>().0) {
            for lane in 0..N {
                out[lane] = if is_kept[lane] { weights[lane] } else { L::NO_EDGE };
            }
        }
    }
}

/// The part that two ranges share.
#[inline(always)]
pub(super) fn overlap(a: &Range<u32>, b: &Range<u32>) -> Range<u32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The least of some narrow weights, and the greatest of zero and those that are edges.
#[inline(always)]
pub(super) fn extremes(weights: &[i16]) -> [i16; 2] {
    // One more than `NO_EDGE` wraps round to the least value, and so counts for nothing.
    const { assert!(NO_EDGE == i16::MAX) };
    let (mut least, mut above) = (NO_EDGE, 1);
    for &weight in weights {
        (least, above) = (weight.min(least), weight.wrapping_add(1).max(above));
    }
    [least, above - 1]
}
