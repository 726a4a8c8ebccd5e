//! A set of the cells of an 8×8 tile as one word, with bit `8·col + row`.

use crate::grid::{Offset, Pos};

/// The side of a tile.
pub(super) const SIDE: u32 = 8;

/// The ways to a neighbouring cell, or tile. The first four are the sides.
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

/// The way from a tile to itself.
pub(super) const SAME_TILE: Offset = Offset::new(0, 0);

const TOP_ROW: u64 = 0x0101_0101_0101_0101;
const BOTTOM_ROW: u64 = TOP_ROW << 7;

#[inline(always)]
pub(super) fn bit_of(pos: Pos) -> u32 {
    pos.col % SIDE * SIDE + pos.row % SIDE
}

/// The bits that are set, of which there must be at least one.
#[inline(always)]
pub(super) fn bits(cells: u64) -> impl Iterator<Item = u32> {
    let rest = |&cells: &u64| Some(cells & (cells - 1)).filter(|&rest| rest != 0);
    core::iter::successors(Some(cells), rest).map(u64::trailing_zeros)
}

/// The position of a bit in the tile whose top left cell is `origin`.
#[inline(always)]
pub(super) fn pos_of(bit: u32, origin: Pos) -> Pos {
    Pos::new(origin.row + bit % SIDE, origin.col + bit / SIDE)
}

/// Where `cells` arrive in the tile that lies `toward` theirs, if each takes one step `by`.
#[inline(always)]
pub(super) fn arrivals(cells: u64, by: Offset, toward: Offset) -> u64 {
    let cells = match (by.rows, toward.rows) {
        (0, 0) => cells,
        (-1, 0) => (cells & !TOP_ROW) >> 1,
        (1, 0) => (cells & !BOTTOM_ROW) << 1,
        (-1, -1) => (cells & TOP_ROW) << 7,
        (1, 1) => (cells & BOTTOM_ROW) >> 7,
        _ => 0,
    };
    match (by.cols, toward.cols) {
        (0, 0) => cells,
        (-1, 0) => cells >> 8,
        (1, 0) => cells << 8,
        (-1, -1) => cells << 56,
        (1, 1) => cells >> 56,
        _ => 0,
    }
}

/// Runs `$body` for each of the first `$count` ways. It is written out so that the way is a
/// constant in each copy, which reduces [`arrivals`] to a mask and a shift, or to nothing.
macro_rules! for_each_way {
    ($way:ident < $count:expr, $body:block) => {
        for_each_way!($way < $count, $body, 0 1 2 3 4 5 6 7)
    };
    ($way:ident < $count:expr, $body:block, $($nth:literal)*) => {$(
        if const { $nth < $count } {
            let $way: usize = $nth;
            $body
        }
    )*};
}
pub(super) use for_each_way;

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
