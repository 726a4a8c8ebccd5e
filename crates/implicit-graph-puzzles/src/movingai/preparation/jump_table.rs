//! Each cell's jumps in all eight directions.
//!
//! A straight jump ends at a jump point or a dead end. A diagonal one ends at a dead end, or at a
//! cell from which one of its two straight parts leads to a jump point.

use implicit_graph::prelude::*;

use crate::movingai::moves::{DIAGONALS, STRAIGHTS, at_jump_point, directions, strides};

/// A number of steps, and in the lowest bit whether they end at a jump point. One byte keeps the
/// table small enough to stay in cache, which matters more than the rare jump that does not fit.
#[derive(Clone, Copy)]
pub(in crate::movingai) struct Jump(u8);

impl Jump {
    /// This many steps stand for this many or more.
    pub(in crate::movingai) const MAX_STEPS: u32 = 127;
    const ONE_STEP_TO_A_POINT: Self = Self(3);

    #[inline]
    pub(in crate::movingai) fn steps(self) -> u32 {
        u32::from(self.0 >> 1)
    }

    #[inline]
    pub(in crate::movingai) fn ends_at_point(self) -> bool {
        self.0 & 1 == 1
    }

    /// The jump from one cell further back.
    fn extended(self) -> Self {
        self.0.checked_add(2).map_or(self, Self)
    }
}

pub(super) fn build(moves: &Grid<u8>) -> Vec<[Jump; 8]> {
    /// Up, up and right, left, and up and left: the moves that lead to a lower number.
    const BACKWARD: u8 = 0b1100_0011;
    let (strides, moves) = (strides(moves.shape()), moves.cells());
    let mut table = vec![[Jump(0); 8]; moves.len()];
    let mut extend = |cell: usize, set: u8| {
        for dir in directions(moves[cell] & set) {
            let next = cell.wrapping_add_signed(strides[dir] as isize);
            let jumps = table[next];
            let is_point = if dir % 2 == 0 {
                at_jump_point(dir, moves[next]) != 0
            } else {
                jumps[dir - 1].ends_at_point() | jumps[(dir + 1) % 8].ends_at_point()
            };
            table[cell][dir] =
                if is_point { Jump::ONE_STEP_TO_A_POINT } else { jumps[dir].extended() };
        }
    };
    // Each sweep meets a cell after the neighbours whose jumps it extends.
    for kind in [STRAIGHTS, DIAGONALS] {
        (0..moves.len()).for_each(|cell| extend(cell, kind & BACKWARD));
        (0..moves.len()).rev().for_each(|cell| extend(cell, kind & !BACKWARD));
    }
    table
}
