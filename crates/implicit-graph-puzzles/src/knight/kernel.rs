//! The knight's cost alone, sixteen rows at a time.
//!
//! A column depends only on the two before it, so its costs are a vector minimum of four shifted
//! loads, and three rolling columns are all the memory that is needed.

use implicit_graph::prelude::*;
use multiversion::multiversion;
use num_traits::PrimInt;

use super::Knight;

/// The rows in a band: one bit each in a word of barriers, and one lane each in a vector.
const BAND: usize = 16;
/// Unreached cells above and below a column, where jumps from off the board read.
const MARGIN: usize = 2;

/// A board laid out for finding the [`Knight`]'s cost with SIMD. It gives no route.
///
/// It takes one bit for each cell, and O(cells / 16) time.
///
/// ```
/// use implicit_graph_puzzles::knight::{Knight, KnightKernel};
///
/// let knight = Knight::new("0000\n0000\n0000".parse()?);
/// assert_eq!(KnightKernel::new(&knight).cost(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct KnightKernel {
    rows: usize,
    cols: usize,
    /// Band by band, a word for each column. Rows past the bottom are barriers.
    barriers: Vec<u16>,
}

impl KnightKernel {
    /// Lays out the board.
    pub fn new(knight: &Knight) -> Self {
        let Shape { rows, cols } = knight.barriers.shape();
        let (rows, cols) = (rows as usize, cols as usize);
        Self { rows, cols, barriers: pack(knight.barriers.cells(), cols) }
    }

    /// The fewest moves, or `None` if there is no route.
    pub fn cost(&self) -> Option<u32> {
        sweep_narrowest(self)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn pack(cells: &[bool], cols: usize) -> Vec<u16> {
    let mut words = Vec::new();
    for band in cells.chunks(BAND * cols.max(1)) {
        let start = words.len();
        words.resize(start + cols, u16::MAX.unbounded_shl((band.len() / cols) as u32));
        for (lane, row) in band.chunks_exact(cols).enumerate() {
            let bit = 1 << lane;
            for (word, &is_barrier) in words[start..].iter_mut().zip(row) {
                *word |= if is_barrier { bit } else { 0 };
            }
        }
    }
    words
}

#[multiversion(targets("x86_64+avx2"))]
fn sweep_narrowest(board: &KnightKernel) -> Option<u32> {
    // A route has fewer moves than the board has columns.
    if board.cols <= usize::from(u16::MAX) { sweep::<u16>(board) } else { sweep::<u32>(board) }
}

/// Plain code on arrays, which the compiler vectorises for the target of its caller. The greatest
/// `L` stands for a cell that is not reached.
#[inline(always)]
fn sweep<L: PrimInt + Into<u32>>(board: &KnightKernel) -> Option<u32> {
    let (last_row, last_col) = (board.rows.checked_sub(1)?, board.cols.checked_sub(1)?);
    let height = board.rows.next_multiple_of(BAND) + 2 * MARGIN;
    let mut memory = vec![L::max_value(); 3 * height];
    let (mut two_back, rest) = memory.split_at_mut(height);
    let (mut one_back, mut column) = rest.split_at_mut(height);
    one_back[MARGIN] = L::zero();

    for col in 1..=last_col {
        // A move descends two rows at most. Cells below these rows are unreached, and those above
        // cannot reach the goal, so stale costs there do no harm.
        let (top, bottom) = (last_row.saturating_sub(2 * (last_col - col)), last_row.min(2 * col));
        let first = top / BAND * BAND;
        let len = ((bottom / BAND + 1) * BAND).saturating_sub(first);
        // Cut to one length here, the columns need no bounds checks below, which gains a fifth.
        let (two_up, two_down) = (bands(one_back, first, len), bands(one_back, first + 4, len));
        let (one_up, one_down) = (bands(two_back, first + 1, len), bands(two_back, first + 3, len));
        let (results, _) = column[first + MARGIN..][..len].as_chunks_mut::<BAND>();
        for (band, costs) in results.iter_mut().enumerate() {
            let barriers = board.barriers[(first / BAND + band) * board.cols + col];
            // Plain loops: a closure may be compiled apart from this, which is 20 times slower.
            let mut lanes = two_up[band];
            for source in [&two_down[band], &one_up[band], &one_down[band]] {
                for (cost, &other) in lanes.iter_mut().zip(source) {
                    *cost = other.min(*cost);
                }
            }
            for (lane, cost) in lanes.iter_mut().enumerate() {
                let floor = if barriers & 1 << lane == 0 { L::zero() } else { L::max_value() };
                *cost = cost.saturating_add(L::one()).max(floor);
            }
            *costs = lanes;
        }
        (two_back, one_back, column) = (one_back, column, two_back);
    }
    Some(one_back[MARGIN + last_row]).filter(|&cost| cost != L::max_value()).map(L::into)
}

#[inline(always)]
fn bands<L>(column: &[L], first: usize, len: usize) -> &[[L; BAND]] {
    column[first..][..len].as_chunks().0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Puzzle, generate};

    /// Dispatch picks one path for a machine, so the portable one is called here by name.
    #[test]
    fn portable_path_and_both_widths_agree_with_the_generic_solver() {
        for (seed, Pos { row, col }) in (0..).zip(Shape::new(40, 40).by_rows()) {
            let knight = Knight::new(generate::knight(Shape::new(row, col), seed));
            let (kernel, expected) = (KnightKernel::new(&knight), knight.cost().unwrap());
            let found = [sweep::<u16>(&kernel), sweep::<u32>(&kernel), kernel.cost()];
            assert_eq!(found, [expected; 3], "{row}×{col}");
        }
    }
}
