//! Relaxing one window, a row at a time.
//!
//! Each loop over a row's lanes becomes a vector instruction or two. The compiler is fickle about
//! that: it works with rows as arrays taken by value, and with one store for each row.
#![expect(clippy::needless_range_loop)]

use super::lanes::{Cost, Page};
use crate::bulk::blocks::{BLOCK, Block, Plane};
use crate::bulk::terms::Unfit;

/// A window's costs, with a border of unreached cells so that a row can be read shifted by one.
#[repr(align(64))]
struct Window<V>([[V; 32]; BLOCK + 2]);

/// Where a row begins. A narrow one then lies within a line of the cache, shifted or not.
const LEFT: usize = 8;

impl<V: Copy> Window<V> {
    #[inline(always)]
    fn row<const N: usize>(&self, row: usize, left: usize) -> [V; N] {
        *self.0[row][left..].first_chunk().expect("a row has room for its lanes")
    }
}

/// What came of relaxing a window.
pub(super) struct Visit {
    pub(super) passes: usize,
    /// How many cells got their first cost.
    pub(super) reached: usize,
    pub(super) greatest: f64,
    /// The least of the costs that lie too far above the key for their edges to have been relaxed.
    pub(super) put_off: Option<f64>,
    /// For the windows round this one, row by row: the least cost that fell on a shared cell.
    pub(super) rim: [f64; 9],
}

/// Relaxes the edges inside a window until no cost falls. The block holds each at its target.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn relax<V: Cost<N>, const N: usize>(
    page: &mut Page<V::Stored, N>,
    key: V::Stored,
    block: &Block<V, N>,
) -> Visit {
    let mut window = Window([[V::NO_EDGE; 32]; BLOCK + 2]);
    for (row, stored) in page.iter().enumerate() {
        for col in 0..N {
            window.0[row + 1][LEFT + col] = V::load(stored[col], key);
        }
    }
    let before = &mut [[V::NO_EDGE; N]; BLOCK];
    for row in 0..BLOCK {
        before[row] = window.row(row + 1, LEFT);
    }
    let passes = match (block.used().first_chunk::<8>(), block.used().first_chunk::<4>()) {
        (Some(planes), _) => settle(&mut window, planes),
        (_, Some(planes)) => settle(&mut window, planes),
        _ => 0,
    };
    write_back(&window, before, page, key, passes)
}

/// Returns the number of passes. Each relaxes every edge, so one that changes nothing is the last.
#[inline(always)]
fn settle<V: Cost<N>, const N: usize, const WAYS: usize>(
    window: &mut Window<V>,
    planes: &[Plane<V, N>; WAYS],
) -> usize {
    let mut passes = 1;
    while pass::<V, N, WAYS, true>(window, planes) {
        passes += 2;
        if !pass::<V, N, WAYS, false>(window, planes) {
            return passes - 1;
        }
    }
    passes
}

/// One pass down or up the window. Says if a cost fell.
#[inline(always)]
fn pass<V: Cost<N>, const N: usize, const WAYS: usize, const DOWN: bool>(
    window: &mut Window<V>,
    planes: &[Plane<V, N>; WAYS],
) -> bool {
    // Places among the ways: straight on, on and to the right, on and to the left; then backward.
    let (onward, backward) = if DOWN { ([2, 5, 6], [0, 4, 7]) } else { ([0, 4, 7], [2, 5, 6]) };
    let row_at = |nth: usize| if DOWN { nth } else { BLOCK + 1 - nth };
    let (mut last, mut fell) = ([V::NO_EDGE; N], [V::ZERO; N]);
    let mut old: [V; N] = window.row(row_at(1), LEFT);
    each_row::<V>(
        #[inline(always)]
        |nth| {
            let (back, here, on) = (row_at(nth - 1), row_at(nth), row_at(nth + 1));
            let weights = |way: usize| &planes[way % WAYS][here - 1];
            let (mut row, ahead) = (old, window.row(on, LEFT));
            lower(&mut row, window.row(here, LEFT - 1), weights(1));
            lower(&mut row, window.row(here, LEFT + 1), weights(3));
            lower(&mut row, ahead, weights(backward[0]));
            if WAYS == 8 {
                lower(&mut row, window.row(on, LEFT - 1), weights(backward[1]));
                lower(&mut row, window.row(on, LEFT + 1), weights(backward[2]));
                lower(&mut row, window.row(back, LEFT - 1), weights(onward[1]));
                lower(&mut row, window.row(back, LEFT + 1), weights(onward[2]));
            }
            lower(&mut row, last, weights(onward[0]));
            for col in 0..N {
                fell[col] = fell[col].or_differs(row[col], old[col]);
            }
            // The row before is stored only now, since a shifted load of a fresh store stalls.
            window.0[back][LEFT..][..N].copy_from_slice(&last);
            (last, old) = (row, ahead);
        },
    );
    window.0[row_at(BLOCK)][LEFT..][..N].copy_from_slice(&last);
    let mut any = false;
    for lane in fell {
        any |= lane.has_bits();
    }
    any
}

/// Counts from 1. Each form of this loop is the one that its lanes are vectorised best with: the
/// other takes a tenth longer on integers, and a third longer on `f64`.
#[inline(always)]
fn each_row<V>(mut visit: impl FnMut(usize)) {
    if const { size_of::<V>() == 2 } {
        for nth in 0..BLOCK {
            visit(nth + 1);
        }
    } else {
        for nth in 1..=BLOCK {
            visit(nth);
        }
    }
}

/// Relaxes one edge into each cell of a row.
#[inline(always)]
fn lower<V: Cost<N>, const N: usize>(row: &mut [V; N], from: [V; N], weights: &[V; N]) {
    for col in 0..N {
        row[col] = min(from[col].plus(weights[col]), row[col]);
    }
}

#[inline(always)]
fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline(always)]
fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// Stores the costs that fell.
#[inline(always)]
fn write_back<V: Cost<N>, const N: usize>(
    window: &Window<V>,
    before: &Plane<V, N>,
    page: &mut Page<V::Stored, N>,
    key: V::Stored,
    passes: usize,
) -> Visit {
    let [mut first, mut last, mut sides] = [[V::NO_EDGE; N]; 3];
    let (mut reached, mut greatest) = ([0_u32; N], [key; N]);
    for (row, page_row) in page.iter_mut().enumerate() {
        let (new, mut stored): ([V; N], _) = (window.row(row + 1, LEFT), *page_row);
        for col in 0..N {
            let fell = new[col] < before[row][col];
            reached[col] += u32::from(fell & (stored[col] == V::UNREACHED));
            stored[col] = if fell { new[col].store(key) } else { stored[col] };
            greatest[col] =
                max(if stored[col] < V::UNREACHED { stored[col] } else { key }, greatest[col]);
            last[col] = if fell { new[col] } else { V::NO_EDGE };
            sides[col] = min(last[col], sides[col]);
        }
        *page_row = stored;
        if row == 0 {
            first = last;
        }
    }
    let least = |row: [V; N]| row.into_iter().fold(V::NO_EDGE, min);
    let rim = [
        [first[0], least(first), first[N - 1]],
        [sides[0], V::NO_EDGE, sides[N - 1]],
        [last[0], least(last), last[N - 1]],
    ];
    let value = |lane: V| if lane < V::NO_EDGE { V::value(lane.store(key)) } else { f64::INFINITY };
    let (greatest, edge) = (V::value(greatest.into_iter().fold(key, max)), V::value(key) + V::SPAN);
    Visit {
        passes,
        reached: reached.into_iter().sum::<u32>() as usize,
        greatest,
        put_off: (greatest >= edge).then(|| least_from::<V, N>(page, edge)),
        rim: core::array::from_fn(|side| value(rim[side / 3][side % 3])),
    }
}

#[cold]
fn least_from<V: Cost<N>, const N: usize>(page: &Page<V::Stored, N>, edge: f64) -> f64 {
    let costs = page.as_flattened().iter().map(|&cost| V::value(cost));
    costs.filter(|&cost| cost >= edge).fold(f64::INFINITY, f64::min)
}

/// The lightest and the heaviest weight of a block, if all suit the lanes.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn weight_range<V: Cost<N>, const N: usize>(
    block: &Block<V, N>,
) -> Result<[f64; 2], Unfit> {
    let [lightest, heaviest] = V::extremes(block.used().as_flattened().as_flattened());
    match (lightest.to_f64(), heaviest.to_f64()) {
        (0.0, _) => Err(Unfit::Free),
        // A narrow lane holds any weight that is too large for it as a negative one.
        (lightest, heaviest) if lightest < 0.0 || heaviest >= V::SPAN => Err(Unfit::Heavy),
        (lightest, heaviest) => Ok([lightest, heaviest]),
    }
}
