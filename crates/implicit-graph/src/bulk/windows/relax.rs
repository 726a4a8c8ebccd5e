//! Relaxing one window, a row at a time.
//!
//! Each loop over a row's lanes becomes a vector instruction or two. The compiler is fickle about
//! that: it works with rows as arrays taken by value, and with one store for each row.
#![expect(clippy::needless_range_loop)]

use bytemuck::cast;

use super::lanes::{Cost, Page};
use crate::bulk::{BLOCK, Block, WAYS, max, min};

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
pub(super) struct Visit<V> {
    pub(super) passes: usize,
    /// How many cells got their first cost.
    pub(super) reached: usize,
    pub(super) greatest: f64,
    /// For the windows round this one, row by row: the least cost that fell on a shared cell.
    pub(super) rim: [V; 9],
}

/// Relaxes the edges inside a window until no cost falls.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn relax<V: Cost, const N: usize>(
    page: &mut Page<V, N>,
    key: V::Stored,
    block: &Block<V, N>,
) -> Visit<V> {
    let mut window = Window([[V::NO_EDGE; 32]; BLOCK + 2]);
    for (row, stored) in page.iter().enumerate() {
        for col in 0..N {
            window.0[row + 1][LEFT + col] = V::load(stored[col], key);
        }
    }
    let passes = match block.has_corners {
        true => settle::<V, N, 8>(&mut window, block),
        false => settle::<V, N, 4>(&mut window, block),
    };
    write_back(&window, page, key, passes)
}

/// Returns the number of passes. Each relaxes every edge, so one that changes nothing is the last.
#[inline(always)]
fn settle<V: Cost, const N: usize, const COUNT: usize>(
    window: &mut Window<V>,
    block: &Block<V, N>,
) -> usize {
    let mut passes = 1;
    while pass::<V, N, COUNT, true>(window, block) {
        passes += 2;
        if !pass::<V, N, COUNT, false>(window, block) {
            return passes - 1;
        }
    }
    passes
}

/// One pass down or up the window. Says if a cost fell.
#[inline(always)]
fn pass<V: Cost, const N: usize, const COUNT: usize, const DOWN: bool>(
    window: &mut Window<V>,
    block: &Block<V, N>,
) -> bool {
    // Places among the ways: straight on, on and to the right, on and to the left; then backward.
    let (onward, backward) = if DOWN { ([2, 5, 6], [0, 4, 7]) } else { ([0, 4, 7], [2, 5, 6]) };
    let row_at = |nth: usize| if DOWN { nth } else { BLOCK + 1 - nth };
    let (mut last, mut fell) = ([V::NO_EDGE; N], [V::Bits::default(); N]);
    let mut old: [V; N] = window.row(row_at(1), LEFT);
    for nth in 1..=BLOCK {
        let (back, here, on) = (row_at(nth - 1), row_at(nth), row_at(nth + 1));
        let weights = |way: usize| weights_into(block, here - 1, way);
        let (mut row, ahead) = (old, window.row(on, LEFT));
        lower(&mut row, window.row(here, LEFT - 1), weights(1));
        lower(&mut row, window.row(here, LEFT + 1), weights(3));
        lower(&mut row, ahead, weights(backward[0]));
        if COUNT == 8 {
            lower(&mut row, window.row(on, LEFT - 1), weights(backward[1]));
            lower(&mut row, window.row(on, LEFT + 1), weights(backward[2]));
            lower(&mut row, window.row(back, LEFT - 1), weights(onward[1]));
            lower(&mut row, window.row(back, LEFT + 1), weights(onward[2]));
        }
        lower(&mut row, last, weights(onward[0]));
        for col in 0..N {
            fell[col] = fell[col] | cast::<V, V::Bits>(row[col]) ^ cast(old[col]);
        }
        // The row before is stored only now, since a shifted load of a fresh store stalls.
        window.0[back][LEFT..][..N].copy_from_slice(&last);
        (last, old) = (row, ahead);
    }
    window.0[row_at(BLOCK)][LEFT..][..N].copy_from_slice(&last);
    fell.into_iter().fold(false, |any, lane| any | (lane != V::Bits::default()))
}

/// The weights of the edges that enter a row by one way. An edge from outside the window gets some
/// other's weight, which does no harm, since its source is unreached.
#[inline(always)]
fn weights_into<V, const N: usize>(block: &Block<V, N>, row: usize, way: usize) -> &[V; N] {
    let shift = WAYS[way].rows as isize * N as isize + WAYS[way].cols as isize;
    let first = ((way * BLOCK + row) * N).wrapping_add_signed(-shift);
    block.planes.as_flattened().as_flattened()[first..]
        .first_chunk()
        .expect("a spare plane follows")
}

/// Relaxes one edge into each cell of a row.
#[inline(always)]
fn lower<V: Cost, const N: usize>(row: &mut [V; N], from: [V; N], weights: &[V; N]) {
    for col in 0..N {
        row[col] = min(from[col].plus(weights[col]), row[col]);
    }
}

/// Stores the costs that fell.
#[inline(always)]
fn write_back<V: Cost, const N: usize>(
    window: &Window<V>,
    page: &mut Page<V, N>,
    key: V::Stored,
    passes: usize,
) -> Visit<V> {
    let [mut first, mut last, mut sides] = [[V::NO_EDGE; N]; 3];
    let (mut reached, mut greatest) = ([0_u32; N], [key; N]);
    for (row, page_row) in page.iter_mut().enumerate() {
        let (new, mut stored): ([V; N], _) = (window.row(row + 1, LEFT), *page_row);
        for col in 0..N {
            let fell = new[col] < V::load(stored[col], key);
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
    let (reached, greatest) =
        (reached.into_iter().sum::<u32>() as usize, greatest.into_iter().fold(key, max).into());
    Visit { passes, reached, greatest, rim: core::array::from_fn(|side| rim[side / 3][side % 3]) }
}
