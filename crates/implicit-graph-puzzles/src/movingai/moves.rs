//! Sets of moves, as a bit for each `Dir8`, and the rule that prunes them at a jump point.
//!
//! The even directions are the four sides. Everything else in the searcher reads these sets and
//! never the terrain, so water needs no code of its own.

use implicit_graph::prelude::*;

use super::Terrain;

pub(super) const STRAIGHTS: u8 = 0b0101_0101;
pub(super) const DIAGONALS: u8 = !STRAIGHTS;

/// The moves that can be made from a cell.
#[inline]
pub(super) fn moves_from(terrain: &Grid<Terrain>, pos: Pos) -> u8 {
    let here = terrain[pos];
    if here == Terrain::Blocked {
        return 0;
    }
    let is_alike = |dir| terrain.step(pos, dir).is_some_and(|next| terrain[next] == here);
    let alike = Dir8::ALL.iter().fold(0, |set, &dir| set | u8::from(is_alike(dir)) << dir as u8);
    alike & (STRAIGHTS | alike.rotate_left(1) & alike.rotate_right(1))
}

/// The directions in a set, as indices of `Dir8::ALL`.
#[inline]
pub(super) fn directions(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let dir = set.trailing_zeros() as usize % 8;
        set &= set.checked_sub(1)?;
        Some(dir)
    })
}

/// The moves worth trying from a cell that has `moves` and is entered by the straight move `dir`,
/// or none if the cell is not a jump point.
#[inline]
pub(super) fn at_jump_point(dir: usize, moves: u8) -> u8 {
    static TABLE: [[u8; 256]; 4] = {
        let (mut table, mut index) = ([[0; 256]; 4], 0);
        while index < 4 * 256 {
            let (side, moves) = (index / 256, index as u8);
            let turn = 2 * side as u32;
            table[side][moves as usize] = going_up(moves.rotate_right(turn)).rotate_left(turn);
            index += 1;
        }
        table
    };
    TABLE[dir / 2 % 4][usize::from(moves)]
}

/// A route that goes up need only turn to a side that the cell before could not reach by a diagonal.
/// That is the diagonal behind the side, and each side's bit lies between those of its two diagonals.
const fn going_up(moves: u8) -> u8 {
    let right = moves & !(moves >> 1) & 1 << Dir8::Right as u8;
    let left = moves & !(moves << 1) & 1 << Dir8::Left as u8;
    let turns = right | right >> 1 | left | left << 1;
    if turns == 0 { 0 } else { moves & (turns | 1 << Dir8::Up as u8) }
}

/// The cell that is reached by making the move `by` so many times. The caller knows that it exists.
#[inline(always)]
pub(super) fn shifted(from: Pos, by: Offset, steps: u32) -> Pos {
    let shift = |at: u32, by: i32| at.wrapping_add_signed(by * steps as i32);
    Pos::new(shift(from.row, by.rows), shift(from.col, by.cols))
}

/// How each of the eight moves changes a cell's number, which counts row by row.
pub(super) fn strides(shape: Shape) -> [i32; 8] {
    Dir8::ALL.map(Offset::from).map(|by| by.rows * shape.cols as i32 + by.cols)
}
