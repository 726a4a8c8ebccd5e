//! Applying a rule to a block of tiles, to find which steps are free and which cost 1.

use crate::grid::Pos;
use crate::grid::rule::{BLOCK, NarrowRule, way_of};
use crate::model::weight::NO_EDGE;

/// Four tiles, row by row. Each has the sources of its free edges by way, and those of its paid ones.
pub(super) type Block = [[[u64; 8]; 2]; 4];

/// The block that has its top left cell at `corner`, unless a weight is neither 0 nor 1.
pub(super) fn lay_out(rule: &NarrowRule<'_>, corner: Pos) -> Option<Block> {
    let (mut block, weights) = (Block::default(), &mut [[0; BLOCK]; BLOCK]);
    for (nth, by) in rule.moves().enumerate() {
        rule.weigh_block(nth, [corner.row.into(), corner.col.into()], weights);
        add_edges(&mut block, way_of(by)?, weights).then_some(())?;
    }
    Some(block)
}

/// Two moves may go the same way, so their edges add up. Returns false if a weight does not fit.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn add_edges(block: &mut Block, way: usize, weights: &[[i16; BLOCK]; BLOCK]) -> bool {
    // For each column, a bit for each row that has a free edge, a paid one, or none.
    let [mut free, mut paid, mut none] = [[0_u16; BLOCK]; 3];
    for row in weights.iter().rev() {
        for col in 0..BLOCK {
            free[col] = free[col] << 1 | u16::from(row[col] == 0);
            paid[col] = paid[col] << 1 | u16::from(row[col] == 1);
            none[col] = none[col] << 1 | u16::from(row[col] == NO_EDGE);
        }
    }
    let (mut known, mut bytes) = (u16::MAX, [[[0; BLOCK]; 2]; 2]);
    for col in 0..BLOCK {
        known &= free[col] | paid[col] | none[col];
        (bytes[0][0][col], bytes[0][1][col]) = (free[col] as u8, (free[col] >> 8) as u8);
        (bytes[1][0][col], bytes[1][1][col]) = (paid[col] as u8, (paid[col] >> 8) as u8);
    }
    for (weight, bytes) in bytes.iter().enumerate() {
        for (tile, columns) in block.iter_mut().zip(bytes.as_flattened().as_chunks().0) {
            tile[weight][way] |= u64::from_le_bytes(*columns);
        }
    }
    known == u16::MAX
}
