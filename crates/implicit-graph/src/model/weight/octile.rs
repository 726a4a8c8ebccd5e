//! Exact lengths on eight-way grids.

use core::f64::consts::SQRT_2;
use core::fmt;

use super::Weight;

// DIAGONAL / STRAIGHT is a convergent of √2, so no fraction with a smaller denominator lies between
// the two. While b < STRAIGHT, the integers a·STRAIGHT + b·DIAGONAL are therefore distinct and
// ordered exactly as the reals a + b√2 are. Staying below LIMIT keeps b in that range.
const STRAIGHT: u64 = 1_311_738_121;
const DIAGONAL: u64 = 1_855_077_841;
const LIMIT: u64 = STRAIGHT * DIAGONAL;

/// An exact length `a + b√2`, for `a` straight steps and `b` diagonal ones.
///
/// Floats round, so routes of one length can compare as unequal. These tie exactly, and add and
/// compare as fast as a `u64`. Lengths up to 1,855,077,840 fit.
///
/// ```
/// use implicit_graph::Octile;
///
/// let length = Octile::new(3, 2).unwrap();
/// assert_eq!(length.to_string(), "3 + 2√2");
/// assert!(Octile::new(5, 0) < Some(length) && Some(length) < Octile::new(6, 0));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Octile(u64);

impl Octile {
    /// One straight step: 1.
    pub const STRAIGHT: Self = Self(STRAIGHT);

    /// One diagonal step: √2.
    pub const DIAGONAL: Self = Self(DIAGONAL);

    /// The length of so many steps, or `None` if it does not fit.
    #[inline]
    pub const fn new(straight: u32, diagonal: u32) -> Option<Self> {
        Self::from_scaled(straight as u64 * STRAIGHT + diagonal as u64 * DIAGONAL)
    }

    #[inline]
    pub(crate) fn saturating(straight: u32, diagonal: u32) -> Self {
        Self::new(straight, diagonal).unwrap_or(Self(LIMIT - STRAIGHT))
    }

    #[inline]
    const fn from_scaled(scaled: u64) -> Option<Self> {
        if scaled < LIMIT { Some(Self(scaled)) } else { None }
    }

    /// The number of straight steps, `a`.
    pub const fn straight(self) -> u32 {
        ((self.0 - self.diagonal() as u64 * DIAGONAL) / STRAIGHT) as u32
    }

    /// The number of diagonal steps, `b`.
    pub const fn diagonal(self) -> u32 {
        // DIAGONAL² = 2·STRAIGHT² - 1, so modulo STRAIGHT the inverse of DIAGONAL is -DIAGONAL.
        (self.0 % STRAIGHT * (2 * STRAIGHT - DIAGONAL) % STRAIGHT) as u32
    }

    /// The length, rounded to a float.
    pub fn to_f64(self) -> f64 {
        f64::from(self.straight()) + f64::from(self.diagonal()) * SQRT_2
    }
}

impl Weight for Octile {
    const MAY_BE_NEGATIVE: bool = false;

    #[inline]
    fn zero() -> Self {
        Self(0)
    }

    #[inline]
    fn checked_sum(&self, other: &Self) -> Option<Self> {
        Self::from_scaled(self.0 + other.0)
    }

    #[inline]
    fn approximate(&self) -> Option<f64> {
        Some(self.0 as i64 as f64 * (1.0 / STRAIGHT as f64))
    }
}

impl fmt::Display for Octile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} + {}√2", self.straight(), self.diagonal())
    }
}

impl fmt::Debug for Octile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
