//! The weights of a block of cells, laid out so that a row of them is one vector.

use crate::grid::Offset;
use crate::model::sealed::Internal;
use crate::model::weight::{NO_EDGE, Weight};

/// The rows of a block, and its columns if its weights are narrow.
pub(super) const BLOCK: usize = 16;
/// The columns of a block of [`Class`]es.
pub(super) const WIDE: usize = 32;

/// The ways to a neighbouring cell. The first four are the sides.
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

/// The place of a move among [`WAYS`].
#[inline(always)]
pub(super) fn way_of(by: Offset) -> Option<usize> {
    const PLACES: [[u8; 3]; 3] = {
        let (mut places, mut way) = ([[u8::MAX; 3]; 3], 0);
        while way < WAYS.len() {
            places[(WAYS[way].rows + 1) as usize][(WAYS[way].cols + 1) as usize] = way as u8;
            way += 1;
        }
        places
    };
    let place =
        PLACES.get(by.rows.wrapping_add(1) as usize)?.get(by.cols.wrapping_add(1) as usize)?;
    Some(usize::from(*place)).filter(|&way| way < WAYS.len())
}

/// A weight as one lane of a vector.
pub(crate) trait Lane: Copy + Default + PartialOrd {
    const NO_EDGE: Self;

    fn of(weight: &impl Weight) -> Self;

    /// For two edges that join the same cells. NaN is kept, so that the engine gives up at it.
    fn with(self, other: Self) -> Self {
        if other < self || other.partial_cmp(&other).is_none() { other } else { self }
    }
}

/// A *narrow* weight, which is a whole number or `UNFIT`.
impl Lane for i16 {
    const NO_EDGE: Self = NO_EDGE;

    #[inline(always)]
    fn of(weight: &impl Weight) -> Self {
        weight.narrowed(Internal)
    }
}

/// All that `exits` and `tiles` need to know of a weight. Each class is a bit.
pub(super) type Class = u8;
pub(super) const PAID: Class = 1;
pub(super) const FREE: Class = 2;
pub(super) const HEAVY: Class = 4;

impl Lane for Class {
    const NO_EDGE: Self = 0;

    #[inline(always)]
    fn of(weight: &impl Weight) -> Self {
        match weight.as_small_integer() {
            _ if !weight.is_valid() => HEAVY,
            _ if weight.is_impassable() => Self::NO_EDGE,
            step => {
                let (is_paid, is_free) = (step == Some(1), step == Some(0));
                u8::from(is_paid) * PAID
                    + u8::from(is_free) * FREE
                    + u8::from(!is_paid & !is_free) * HEAVY
            }
        }
    }

    fn with(self, other: Self) -> Self {
        self | other
    }
}

/// The weights of one way, for each cell of a block.
pub(super) type Plane<L, const N: usize> = [[L; N]; BLOCK];

/// The weights of a block that is `N` cells wide.
#[repr(align(64))]
pub(crate) struct Block<L, const N: usize> {
    pub(super) planes: [Plane<L, N>; WAYS.len()],
    /// If this is false, the last four planes mean nothing.
    pub(super) has_corners: bool,
}

impl<L: Lane, const N: usize> Block<L, N> {
    pub(super) const EMPTY: Self =
        Self { planes: [[[L::NO_EDGE; N]; BLOCK]; WAYS.len()], has_corners: false };

    /// The first four planes, or all eight.
    #[inline(always)]
    pub(super) fn used(&self) -> &[Plane<L, N>] {
        &self.planes[..if self.has_corners { 8 } else { 4 }]
    }
}

/// The least of some narrow weights, and the greatest of zero and those that are edges.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn extremes(weights: &[i16]) -> [i16; 2] {
    // One more than `NO_EDGE` wraps round to the least value, and so counts for nothing.
    const { assert!(NO_EDGE == i16::MAX) };
    let (mut least, mut above) = (NO_EDGE, 1);
    for &weight in weights {
        (least, above) = (weight.min(least), weight.wrapping_add(1).max(above));
    }
    [least, above - 1]
}
