//! A set of the cells of an 8×8 tile as one word, with bit `8·col + row`.

use crate::bulk::WAYS;
use crate::grid::{Offset, Pos};

/// The side of a tile.
pub(super) const SIDE: u32 = 8;

/// Stands in for a place among [`WAYS`], for the way from a tile to itself.
pub(super) const SAME_TILE: usize = 8;

#[inline(always)]
pub(super) fn bit_of(pos: Pos) -> u32 {
    pos.col % SIDE * SIDE + pos.row % SIDE
}

/// The position of a bit in the tile whose top left cell is `origin`.
#[inline(always)]
pub(super) fn pos_of(bit: u32, origin: Pos) -> Pos {
    Pos::new(origin.row + bit % SIDE, origin.col + bit / SIDE)
}

/// For each tile of [`WAYS`], and then this one: the cells that each way leads from into that tile,
/// and how far their bits turn as it does.
const CROSSINGS: [[(u64, u32); 8]; 9] = {
    let mut table = [[(0, 0); 8]; 9];
    let mut nth = 0;
    while nth < 9 * 8 * 64 {
        let (toward, way, bit) = (nth / 512, nth / 64 % 8, nth as i32 % 64);
        let tile = if toward == SAME_TILE { Offset::ZERO } else { WAYS[toward] };
        let row = bit % 8 + WAYS[way].rows - 8 * tile.rows;
        let col = bit / 8 + WAYS[way].cols - 8 * tile.cols;
        if 0 <= row && row < 8 && 0 <= col && col < 8 {
            let turn = (8 * col + row - bit).rem_euclid(64) as u32;
            table[toward][way] = (table[toward][way].0 | 1 << bit, turn);
        }
        nth += 1;
    }
    table
};

/// Where `cells` arrive in the tile that lies `toward` theirs, if each takes one step that `way`.
#[inline(always)]
pub(super) fn arrivals(cells: u64, way: usize, toward: usize) -> u64 {
    let (sources, turn) = CROSSINGS[toward][way];
    (cells & sources).rotate_left(turn)
}

/// How each cell of a tile was entered: the three bits of its way, and whether it is a start.
pub(super) type Parents = [u64; 4];

pub(super) const IS_START: usize = 3;

#[inline(always)]
pub(super) fn set_way<const COUNT: usize>(parents: &mut Parents, cells: u64, way: usize) {
    for (bit, plane) in parents[..COUNT.ilog2() as usize].iter_mut().enumerate() {
        *plane = if way >> bit & 1 == 1 { *plane | cells } else { *plane & !cells };
    }
}

/// The way that entered a cell, or `None` for a start.
#[inline(always)]
pub(super) fn way_into(parents: &Parents, bit: u32) -> Option<usize> {
    let [low, middle, high, is_start] = parents.map(|plane| (plane >> bit & 1) as usize);
    (is_start == 0).then_some(low | middle << 1 | high << 2)
}
