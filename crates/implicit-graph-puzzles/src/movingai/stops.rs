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
    numberings: [Numbering; 4],
}

/// Where a bitmap keeps each cell. The limit on cells keeps all four within an `i32`.
#[derive(Clone, Copy)]
struct Numbering {
    origin: i32,
    per_row: i32,
    per_col: i32,
}

impl Numbering {
    #[inline]
    fn bit(self, pos: Pos) -> usize {
        (self.origin + pos.row as i32 * self.per_row + pos.col as i32 * self.per_col) as u32
            as usize
    }
}

impl Stops {
    pub(super) fn new(moves: &Grid<u8>) -> Self {
        let (rows, cols) = (moves.shape().rows as i32, moves.shape().cols as i32);
        let cells = rows * cols;
        let numberings = [
            Numbering { origin: cells - 1, per_row: -1, per_col: -rows },
            Numbering { origin: cells, per_row: cols, per_col: 1 },
            Numbering { origin: 2 * cells, per_row: 1, per_col: rows },
            Numbering { origin: 4 * cells - 1, per_row: -cols, per_col: -1 },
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
        for (side, numbering) in self.numberings.iter().enumerate() {
            let (dir, bit) = (2 * side, numbering.bit(pos));
            let is_stop = (moves >> dir & 1 == 0) | (at_jump_point(dir, moves) != 0);
            let byte = &mut self.bytes[bit / 8];
            *byte = *byte & !(1 << (bit % 8)) | u8::from(is_stop) << (bit % 8);
        }
    }

    /// The steps from `pos` to the next stop. It means nothing unless the first step can be taken.
    #[inline]
    pub(super) fn distance(&self, pos: Pos, dir: usize) -> u32 {
        let (here, mut steps) = (self.numberings[dir / 2 % 4].bit(pos), 1);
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
}
