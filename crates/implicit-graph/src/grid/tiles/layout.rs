//! Applying a rule to a block of tiles, to find which steps are free and which cost 1.

use super::bitboard::SIDE;
use crate::grid::Pos;
use crate::grid::rule::{BLOCK, NarrowRule, way_of};
use crate::model::weight::NO_EDGE;

/// Four tiles, row by row.
#[derive(Default)]
pub(super) struct Block {
    /// By way, weight and row of tiles: a byte for each column, with a bit for each cell that has
    /// such an edge. So eight bytes are a tile's bitboard.
    columns: [[[[u8; BLOCK]; 2]; 2]; 8],
}

impl Block {
    /// The cells of the `nth` tile that have an edge of this weight that way.
    #[inline(always)]
    pub(super) fn sources(&self, nth: u32, weight: usize, way: usize) -> u64 {
        u64::from_le_bytes(self.columns[way][weight].as_flattened().as_chunks().0[nth as usize])
    }
}

/// The top left cell of the `nth` tile of a block.
pub(super) fn tile_origin(corner: Pos, nth: u32) -> Pos {
    Pos::new(corner.row + nth / 2 * SIDE, corner.col + nth % 2 * SIDE)
}

/// The block that has its top left cell at `corner`, unless a weight is neither 0 nor 1.
pub(super) fn lay_out(rule: &NarrowRule<'_>, corner: Pos) -> Option<Block> {
    let (mut block, weights) = (Block::default(), &mut [[0; BLOCK]; BLOCK]);
    for (nth, by) in rule.moves().enumerate() {
        rule.weigh_block(nth, [corner.row.into(), corner.col.into()], weights);
        add_edges(&mut block.columns[way_of(by)?], weights).then_some(())?;
    }
    Some(block)
}

/// Two moves may go the same way, so their edges add up. Returns false if a weight does not fit.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn add_edges(columns: &mut [[[u8; BLOCK]; 2]; 2], weights: &[[i16; BLOCK]; BLOCK]) -> bool {
    // For each column, a bit for each row that has a free edge, a paid one, or none.
    let [mut free, mut paid, mut none] = [[0_u16; BLOCK]; 3];
    for row in weights.iter().rev() {
        for col in 0..BLOCK {
            free[col] = free[col] << 1 | u16::from(row[col] == 0);
            paid[col] = paid[col] << 1 | u16::from(row[col] == 1);
            none[col] = none[col] << 1 | u16::from(row[col] == NO_EDGE);
        }
    }
    let mut known = u16::MAX;
    for col in 0..BLOCK {
        known &= free[col] | paid[col] | none[col];
    }
    for ([upper, lower], rows) in columns.iter_mut().zip([free, paid]) {
        for col in 0..BLOCK {
            upper[col] |= rows[col] as u8;
            lower[col] |= (rows[col] >> 8) as u8;
        }
    }
    known == u16::MAX
}
