//! Counts that wrap at a modulus.

use core::fmt;
use core::ops::{Add, Mul};

use num_traits::{CheckedAdd, One, Zero};

/// A count modulo `P`, for puzzles that ask for the number of routes "modulo 10⁹ + 7".
///
/// It never overflows. `P` need not be prime, and a `P` of 0 does not compile.
///
/// ```
/// use implicit_graph::{Modular, prelude::*};
///
/// let stairs = unweighted(|&left: &u8| (1..=left.min(2)).map(move |rise| left - rise));
/// let ways: Modular<1_000_000_007> = Search::new(stairs).count_all_routes([99], |&n| n == 0)?;
/// assert_eq!(u128::from(ways.get()), 354_224_848_179_261_915_075 % 1_000_000_007);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modular<const P: u64>(u64);

impl<const P: u64> Modular<P> {
    /// The remainder of `value`.
    #[inline]
    pub const fn new(value: u64) -> Self {
        const { assert!(P > 0, "the modulus must not be 0") };
        Self(value % P)
    }

    /// The remainder, which is below `P`.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl<const P: u64> Add for Modular<P> {
    type Output = Self;

    // The plain sum may not fit a `u64`.
    #[inline]
    fn add(self, other: Self) -> Self {
        let room = P - other.0;
        Self(if self.0 >= room { self.0 - room } else { self.0 + other.0 })
    }
}

impl<const P: u64> Mul for Modular<P> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self((u128::from(self.0) * u128::from(other.0) % u128::from(P)) as u64)
    }
}

impl<const P: u64> CheckedAdd for Modular<P> {
    #[inline]
    fn checked_add(&self, other: &Self) -> Option<Self> {
        Some(*self + *other)
    }
}

impl<const P: u64> Zero for Modular<P> {
    fn zero() -> Self {
        Self::new(0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

impl<const P: u64> One for Modular<P> {
    fn one() -> Self {
        Self::new(1)
    }
}

impl<const P: u64> fmt::Display for Modular<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
