//! The three kinds of number that windows work in.
//!
//! Integers take 16 bits, so that a vector holds a whole row. Costs outgrow that, so they are stored
//! in 32 and counted from the window's key while it is relaxed. Integers that are too large for this
//! are worked in `f64`, which holds them exactly up to 2⁵³.

use num_traits::NumCast;
use num_traits::float::FloatCore;

use crate::bulk::{BLOCK, Lane, MAX_COST, UNREACHED};

/// The costs of a window.
pub(super) type Page<V, const N: usize> = [[<V as Cost>::Stored; N]; BLOCK];

/// A lane. Its `NO_EDGE` also stands for a cell that has no cost yet.
pub(super) trait Cost: Lane + Into<f64> {
    type Stored: Copy + PartialOrd + Into<f64> + NumCast;

    const UNREACHED: Self::Stored;
    /// Weights must lie below this, and costs that lie this far above the key are put off.
    const SPAN: f64;
    /// The passes for every 100 cells at which the general engines would do as well.
    const WORK_PER_CELL: usize;

    /// How far from zero costs may lie, and the least weight that is sure to raise one, as a share of it.
    fn ceiling_and_epsilon() -> [f64; 2];

    fn load(stored: Self::Stored, key: Self::Stored) -> Self;

    fn store(self, key: Self::Stored) -> Self::Stored;

    fn plus(self, weight: Self) -> Self;

    #[inline(always)]
    fn value(stored: Self::Stored) -> Option<f64> {
        (stored < Self::UNREACHED).then(|| stored.into())
    }
}

impl Cost for i16 {
    type Stored = i32;

    const UNREACHED: i32 = UNREACHED;
    const SPAN: f64 = (1 << 14) as f64;
    const WORK_PER_CELL: usize = 45;

    fn ceiling_and_epsilon() -> [f64; 2] {
        [MAX_COST.into(), 0.0]
    }

    /// A cost below the key is final, and its edges have been relaxed. Raising it does no harm.
    #[inline(always)]
    fn load(stored: i32, key: i32) -> Self {
        ((stored - key).clamp(Self::MIN.into(), Self::MAX.into()) as Self).max(0)
    }

    #[inline(always)]
    fn store(self, key: i32) -> i32 {
        key + self as i32
    }

    #[inline(always)]
    fn plus(self, weight: Self) -> Self {
        self.saturating_add(weight)
    }
}

impl<F: Lane + IsFloat + Into<f64>> Cost for F {
    type Stored = Self;

    const UNREACHED: Self = Self::NO_EDGE;
    const SPAN: f64 = f64::INFINITY;
    const WORK_PER_CELL: usize = 100;

    fn ceiling_and_epsilon() -> [f64; 2] {
        [Self::max_value().into(), Self::epsilon().into()]
    }

    #[inline(always)]
    fn load(stored: Self, _: Self) -> Self {
        stored
    }

    #[inline(always)]
    fn store(self, _: Self) -> Self {
        self
    }

    #[inline(always)]
    fn plus(self, weight: Self) -> Self {
        self + weight
    }
}

/// A trait of this crate, so that the compiler knows that `i16` will never have it.
pub(super) trait IsFloat: FloatCore {}

impl IsFloat for f32 {}

impl IsFloat for f64 {}
