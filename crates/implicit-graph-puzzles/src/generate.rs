//! Seeded random grids. A shape and a seed give the same grid in every version, on every machine.

use implicit_graph::prelude::*;

use crate::arrows::Arrow;
use crate::maze::Tile;

/// A knight's board on which one cell in ten is a barrier, but neither end.
pub fn knight(shape: Shape, seed: u64) -> Grid<bool> {
    random(shape, seed, 10, |pos, roll| roll == 0 && !is_end(shape, pos))
}

/// Arrows that point each way equally often.
pub fn arrows(shape: Shape, seed: u64) -> Grid<Arrow> {
    random(shape, seed, 4, |_, roll| Arrow(Dir::ALL[usize::from(roll)]))
}

/// A maze in which one cell in four is a wall, but neither corner that is an end. It may have no route.
pub fn maze(shape: Shape, seed: u64) -> Grid<Tile> {
    let tile = |is_wall| if is_wall { Tile::Wall } else { Tile::Floor };
    random(shape, seed, 4, |pos, roll| tile(roll == 0 && !is_end(shape, pos)))
}

fn is_end(shape: Shape, pos: Pos) -> bool {
    pos == Pos::ORIGIN || Some(pos) == shape.bottom_right()
}

/// Numbers from 1 to 9.
pub fn weights(shape: Shape, seed: u64) -> Grid<i64> {
    random(shape, seed, 9, |_, roll| i64::from(roll) + 1)
}

/// Rolls a die with so many `sides` for each cell. The generator is SplitMix64, written out because
/// its stream is part of this module's promise.
fn random<T>(shape: Shape, seed: u64, sides: u8, mut cell: impl FnMut(Pos, u8) -> T) -> Grid<T> {
    let mut state = seed;
    Grid::from_fn(shape, |pos| {
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        cell(pos, ((mixed ^ mixed >> 31) % u64::from(sides)) as u8)
    })
}
