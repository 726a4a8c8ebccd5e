//! Bitmaps of the cells at which a straight jump ends: jump points, and dead ends.
//!
//! Each of the four sides has a bitmap whose cells are numbered along that direction, so that every
//! scan runs toward higher bits. The last cell of a line is a dead end, so no scan leaves its line.

use implicit_graph::prelude::*;

use super::moves::at_jump_point;

/// The bits that a load of eight bytes holds, wherever in the first byte they begin.
const WINDOW: u32 = 57;

#[derive(Clone)]
pub(super) struct Stops {
    /// All four bitmaps, and then stops enough for a load from just past the last cell.
    bytes: Vec<u8>,
    /// For each bitmap: the bit of the first cell, and what a row and a column add to that. The limit
    /// on cells keeps all four within an `i32`.
    numberings: [[i32; 3]; 4],
}

impl Stops {
    pub(super) fn new(moves: &Grid<u8>) -> Self {
        let (rows, cols) = (moves.shape().rows as i32, moves.shape().cols as i32);
        let cells = rows * cols;
        let numberings = [
            [cells - 1, -1, -rows],
            [cells, cols, 1],
            [2 * cells, 1, rows],
            [4 * cells - 1, -cols, -1],
        ];
        let mut stops = Self { bytes: vec![u8::MAX; cells as usize / 2 + 8], numberings };
        // A cell with no moves is a stop already.
        for (pos, &moves) in moves.iter().filter(|&(_, &moves)| moves != 0) {
            stops.refresh(pos, moves);
        }
        stops
    }

    /// Records that the cell now has these moves.
    #[inline]
    pub(super) fn refresh(&mut self, pos: Pos, moves: u8) {
        for dir in [0, 2, 4, 6] {
            let bit = self.bit(pos, dir);
            let is_stop = (moves >> dir & 1 == 0) | (at_jump_point(dir, moves) != 0);
            let byte = &mut self.bytes[bit / 8];
            *byte = *byte & !(1 << (bit % 8)) | u8::from(is_stop) << (bit % 8);
        }
    }

    /// The steps from `pos` to the next stop. It means nothing unless the first step can be taken.
    #[inline]
    pub(super) fn distance(&self, pos: Pos, dir: usize) -> u32 {
        let (here, mut steps) = (self.bit(pos, dir), 1);
        loop {
            let bit = here + steps as usize;
            let bytes = self.bytes[bit / 8..bit / 8 + 8].try_into().expect("eight bytes");
            let window = u64::from_le_bytes(bytes) >> (bit % 8);
            if window != 0 {
                return steps + window.trailing_zeros();
            }
            steps += WINDOW;
        }
    }

    #[inline]
    fn bit(&self, pos: Pos, dir: usize) -> usize {
        let [origin, per_row, per_col] = self.numberings[dir / 2 % 4];
        (origin + pos.row as i32 * per_row + pos.col as i32 * per_col) as u32 as usize
    }
}
