//! The weights of a block of cells, laid out so that a row of them is one vector.

use bytemuck::{Pod, cast, cast_slice};
use num_traits::PrimInt;

use crate::grid::Offset;
use crate::model::{Internal, NO_EDGE, Weight};

/// The rows of a block, and its columns if its weights are narrow.
pub(super) const BLOCK: usize = 16;
/// The columns of a block of [`Class`]es.
pub(super) const WIDE: usize = 32;

/// The ways to a neighbouring cell. The first four are the sides, and `way ^ 2` is the way back.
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
    const PLACES: [[u8; 3]; 3] = [[7, 0, 4], [3, u8::MAX, 1], [6, 2, 5]];
    let place =
        PLACES.get(by.rows.wrapping_add(1) as usize)?.get(by.cols.wrapping_add(1) as usize)?;
    Some(usize::from(*place)).filter(|&way| way < WAYS.len())
}

/// A weight as one lane of a vector. One that is invalid, or that the lane cannot hold, is negative.
pub(crate) trait Lane: Pod + Default + PartialOrd {
    /// An integer of the same size. Floats that are not negative are ordered as their bits are, and
    /// only for integers will the compiler take a minimum in vectors.
    type Bits: Pod + Default + PrimInt;
    /// This is above every weight.
    const NO_EDGE: Self;

    fn of(weight: &impl Weight) -> Self;
}

/// All that `exits` and `tiles` need to know of a weight: whether it is 0, 1 or neither.
pub(super) type Class = i8;
pub(super) const FREE: Class = 0;
pub(super) const PAID: Class = 1;
pub(super) const HEAVY: Class = -1;

impl Lane for Class {
    type Bits = Self;
    const NO_EDGE: Self = Self::MAX;

    #[inline(always)]
    fn of(weight: &impl Weight) -> Self {
        match weight.as_small_integer() {
            _ if !weight.is_valid() => HEAVY,
            _ if weight.is_impassable() => Self::NO_EDGE,
            step => step.filter(|&step| step <= 1).map_or(HEAVY, |step| step as Self),
        }
    }
}

/// A *narrow* weight, which is a whole number or `UNFIT`.
impl Lane for i16 {
    type Bits = Self;
    const NO_EDGE: Self = NO_EDGE;

    #[inline(always)]
    fn of(weight: &impl Weight) -> Self {
        weight.narrowed(Internal)
    }
}

impl Lane for f64 {
    type Bits = i64;
    const NO_EDGE: Self = Self::INFINITY;

    #[inline(always)]
    fn of(weight: &impl Weight) -> Self {
        max(weight.approximate().unwrap_or(-1.0), -1.0)
    }
}

impl Lane for f32 {
    type Bits = i32;
    const NO_EDGE: Self = Self::INFINITY;

    #[inline(always)]
    fn of(weight: &impl Weight) -> Self {
        max(weight.approximate().unwrap_or(-1.0) as Self, -1.0)
    }
}

/// Each of these two gives `b` if `a` is NaN, and is one instruction even for floats.
#[inline(always)]
pub(super) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The weights of one way, for each cell of a block.
pub(super) type Plane<L, const N: usize> = [[L; N]; BLOCK];

/// The weights of the edges that leave each cell of a block that is `N` cells wide.
#[repr(align(64))]
pub(crate) struct Block<L, const N: usize> {
    /// By way. A spare one follows, so that each can be read shifted by a move.
    pub(super) planes: [Plane<L, N>; WAYS.len() + 1],
    /// If this is false, the planes for the corners mean nothing.
    pub(super) has_corners: bool,
}

pub(super) type Classes = Block<Class, WIDE>;

impl<L: Lane, const N: usize> Block<L, N> {
    pub(super) const EMPTY: Self =
        Self { planes: [[[L::NO_EDGE; N]; BLOCK]; _], has_corners: false };

    /// The first four planes, or all eight.
    #[inline(always)]
    pub(super) fn used(&self) -> &[Plane<L, N>] {
        &self.planes[..if self.has_corners { 8 } else { 4 }]
    }
}

/// The least of some weights, and the greatest of zero and those that are edges.
#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn extremes<L: Lane>(weights: &[L]) -> [L; 2] {
    let (no_edge, zero) = (cast(L::NO_EDGE), L::Bits::default());
    let (mut least, mut greatest) = (no_edge, zero);
    for &bits in cast_slice::<L, L::Bits>(weights) {
        (least, greatest) =
            (bits.min(least), greatest.max(if bits == no_edge { zero } else { bits }));
    }
    [least, greatest].map(cast)
}
