//! Chances, which multiply along a route.

use core::cmp::Ordering;

use super::Weight;

/// The chance that a move succeeds. Chances multiply, and the likeliest route is the cheapest.
///
/// A greater chance therefore compares as less, and `max_cost(Probability::new(0.1))` allows the
/// routes with a chance of at least 0.1. Products [tie](Weight::ties_with) as `f64` does.
///
/// A chance of 0 means no edge, and a search refuses one that is not from 0 to 1. A product below
/// [`f64::MIN_POSITIVE`], about 10⁻³⁰⁸, counts as an overflow. For routes as unlikely as that, use
/// `-chance.ln()` as an `f64` weight.
///
/// ```
/// use implicit_graph::{Probability, prelude::*};
///
/// let hops = from_fn(|&n: &u8| [(n + 1, Probability::new(0.5)), (n + 2, Probability::new(0.2))]);
/// let chance = Search::new(hops).cost([0], |&n| n == 2)?.ok_or("no route")?;
/// assert_eq!(chance.get(), 0.25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probability(pub(super) f64);

impl Probability {
    /// A chance from 0 to 1. The search that meets any other value names its edge in an error.
    #[inline]
    pub const fn new(chance: f64) -> Self {
        Self(chance)
    }

    /// The chance as a number.
    #[inline]
    pub const fn get(self) -> f64 {
        self.0
    }
}

impl PartialOrd for Probability {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        other.0.partial_cmp(&self.0)
    }
}

impl Weight for Probability {
    const MAY_BE_NEGATIVE: bool = false;
    const IS_ROUNDED: bool = true;

    #[inline]
    fn zero() -> Self {
        Self(1.0)
    }

    // A subnormal product has lost digits, and could no longer be ranked.
    #[inline]
    fn checked_sum(&self, other: &Self) -> Option<Self> {
        Some(Self(self.0 * other.0)).filter(|product| product.0 >= f64::MIN_POSITIVE)
    }

    #[inline]
    fn ties_with(&self, other: &Self) -> bool {
        self.0.ties_with(&other.0)
    }

    #[inline]
    fn is_valid(&self) -> bool {
        (0.0..=1.0).contains(&self.0)
    }

    #[inline]
    fn is_impassable(&self) -> bool {
        self.0 <= 0.0
    }
}
