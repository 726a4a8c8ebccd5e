//! What solvers need from a cost.

mod extremes;
mod number;
mod octile;
mod probability;

use alloc::vec::Vec;
use core::fmt;

use super::sealed::{Internal, Kind};
pub use extremes::{Bottleneck, Widest};
pub use number::Number;
pub use octile::Octile;
pub use probability::Probability;

/// Stands for no edge among weights of 16 bits.
pub(crate) const NO_EDGE: i16 = i16::MAX;
/// Stands for any weight that 16 bits cannot hold.
pub(crate) const UNFIT: i16 = i16::MIN;

/// The cost of an edge or a route.
///
/// It is implemented for every integer type, `f32`, `f64`, tuples of up to four weights (compared
/// part by part, from the left), [`Octile`], and any num-traits number inside [`Number`]. For costs
/// that are not sums, there are [`Bottleneck`], [`Widest`] and [`Probability`].
///
/// Valid weights must be totally ordered. The sum must behave as that of numbers does, unless
/// [`sum_law`](Self::sum_law) says otherwise.
///
/// ```
/// use implicit_graph::{Weight, prelude::*};
///
/// #[derive(Clone, Debug, PartialEq, PartialOrd)]
/// struct Minutes(u16);
///
/// impl Weight for Minutes {
///     fn zero() -> Self {
///         Minutes(0)
///     }
///
///     fn checked_sum(&self, other: &Self) -> Option<Self> {
///         self.0.checked_add(other.0).map(Minutes)
///     }
/// }
///
/// let line = from_fn(|&stop: &u32| [(stop + 1, Minutes(4))]);
/// assert_eq!(Search::new(line).cost([0], |&stop| stop == 3), Ok(Some(Minutes(12))));
/// ```
pub trait Weight: Clone + PartialOrd {
    /// False promises that no valid weight is below [`zero`](Self::zero). A search then never
    /// [looks for a negative edge](crate::Search::assume_no_negative_edges).
    const MAY_BE_NEGATIVE: bool = true;

    /// Whether sums are rounded, as those of floats are. Such a weight must come last in a tuple,
    /// since rounding would decide a tie that the next part is meant to break.
    const IS_ROUNDED: bool = false;

    /// The cost of no move at all.
    fn zero() -> Self;

    /// The sum, or `None` if the type cannot hold it. A search calls `cost.checked_sum(&edge)`.
    fn checked_sum(&self, other: &Self) -> Option<Self>;

    /// Which laws the sum obeys. A question that needs more of them fails with an error.
    fn sum_law() -> SumLaw {
        SumLaw::Additive
    }

    /// True if two costs are equal, or differ only by rounding. It decides which routes tie,
    /// whether a cycle is negative, whether a cost is within a limit, and what the check accepts.
    ///
    /// Floats tie if they differ by at most one part in 10¹¹ (`f64`) or 10⁵ (`f32`). Whole numbers
    /// that a float holds exactly are not rounded, so two of those tie only if they are equal.
    fn ties_with(&self, other: &Self) -> bool {
        self == other
    }

    /// True if a sum of costs that does not fit is always above every cost that does. A search can
    /// then pass over an edge that overflows. Otherwise any overflow is an error, as for tuples,
    /// where a later part can overflow in a cheap cost.
    fn overflow_is_dearest() -> bool {
        true
    }

    /// The weight as a whole number of one fixed, positive unit, if it is exactly that.
    ///
    /// BFS, 0-1 BFS and the ring of buckets take only weights that have this view. Floats and
    /// [`Number`] give it for 0 and 1 alone, and tuples never. Those solvers add the whole numbers
    /// up, so a type whose sum is anything else, such as a maximum, must not give it.
    fn as_small_integer(&self) -> Option<u32> {
        None
    }

    /// The weight as a float, such that a greater weight never gives a smaller float.
    ///
    /// A* is faster with it. No answer depends on its precision.
    fn approximate(&self) -> Option<f64> {
        None
    }

    /// False for a value that is no cost at all, such as NaN or `-∞`. A search refuses it.
    fn is_valid(&self) -> bool {
        true
    }

    /// True for a value that means "no edge", as `+∞` does. Its sums must be `None`.
    fn is_impassable(&self) -> bool {
        false
    }

    #[doc(hidden)]
    const KIND: Kind = Kind::Other;

    /// For a primitive type, so many zeros that take no memory until they are written.
    #[doc(hidden)]
    fn zeros(_len: usize, _: Internal) -> Option<Vec<Self>> {
        None
    }

    /// For an integer type, the weight in 16 bits, or [`UNFIT`].
    #[doc(hidden)]
    fn narrowed(&self, _: Internal) -> i16 {
        UNFIT
    }

    /// For a primitive type, the nearest value. So infinity gives the greatest.
    #[doc(hidden)]
    fn cast(_value: f64, _: Internal) -> Self {
        Self::zero()
    }

    /// The integer of this type that has the given value. Any other type gives `None` for all.
    #[doc(hidden)]
    fn from_integer(_value: i64, _: Internal) -> Option<Self> {
        None
    }
}

/// The laws that a [`Weight`]'s sum obeys. Below, `a` and `b` are costs, and `e` is an edge's weight.
///
/// In all but [`Unordered`](Self::Unordered), `a ≤ b` gives `a + e ≤ b + e`, which is all that
/// most questions need. The audit in `implicit-graph-check` tests a type against the law it states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SumLaw {
    /// As with numbers: `a < b` gives `a + e < b + e`, and edges can be added in any order or
    /// grouping. Every question takes it.
    Additive,
    /// As with a maximum: order and grouping do not matter, but `a < b` can give `a + e = b + e`.
    /// `best_routes` refuses it, since a cheapest route may then pass a node at more than its
    /// least cost.
    Absorbing,
    /// What an edge adds depends on the cost so far, as when waiting for a gate to open.
    /// `best_routes`, `bidirectional` and `contract` refuse it.
    Sequential,
    /// `a < b` can give `a + e > b + e`, so every question about costs refuses it. This is the law
    /// of a tuple in which a part before the last is not additive, or is [rounded](Weight::IS_ROUNDED).
    Unordered,
}

macro_rules! integer_weights {
    ($($int:ty),*) => {$(
        impl Weight for $int {
            const MAY_BE_NEGATIVE: bool = Self::MIN != 0;
            const KIND: Kind = if Self::MIN == 0 { Kind::Unsigned } else { Kind::Signed };

            #[inline]
            fn zero() -> Self {
                0
            }

            #[inline]
            fn checked_sum(&self, other: &Self) -> Option<Self> {
                self.checked_add(*other)
            }

            #[inline]
            fn as_small_integer(&self) -> Option<u32> {
                u32::try_from(*self).ok()
            }

            #[inline]
            fn approximate(&self) -> Option<f64> {
                Some(*self as f64)
            }

            #[inline]
            fn zeros(len: usize, _: Internal) -> Option<Vec<Self>> {
                bytemuck::try_zeroed_vec(len).ok()
            }

            #[inline(always)]
            fn cast(value: f64, _: Internal) -> Self {
                value as Self
            }

            #[inline(always)]
            fn narrowed(&self, _: Internal) -> i16 {
                match i16::try_from(*self) {
                    Ok(NO_EDGE) | Err(_) => UNFIT,
                    Ok(weight) => weight,
                }
            }

            #[inline(always)]
            fn from_integer(value: i64, _: Internal) -> Option<Self> {
                Self::try_from(value).ok()
            }
        }
    )*};
}
integer_weights!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! float_weights {
    ($($float:ty: $kind:ident $tolerance:literal),*) => {$(
        impl Weight for $float {
            const IS_ROUNDED: bool = true;
            const KIND: Kind = Kind::$kind;

            #[inline]
            fn zero() -> Self {
                0.0
            }

            #[inline]
            fn checked_sum(&self, other: &Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }

            #[inline]
            fn ties_with(&self, other: &Self) -> bool {
                let is_exact = |x: Self| x.abs() <= 2.0 / Self::EPSILON && x as i64 as Self == x;
                let is_close = (self - other).abs() <= $tolerance * self.abs().min(other.abs());
                self == other || is_close && !(is_exact(*self) && is_exact(*other))
            }

            // Sums of larger whole floats can round, and buckets would then be out of order.
            #[inline]
            fn as_small_integer(&self) -> Option<u32> {
                (*self == 0.0 || *self == 1.0).then_some(*self as u32)
            }

            #[inline]
            fn approximate(&self) -> Option<f64> {
                Some(f64::from(*self))
            }

            #[inline]
            fn is_valid(&self) -> bool {
                *self > Self::NEG_INFINITY
            }

            #[inline]
            fn is_impassable(&self) -> bool {
                *self == Self::INFINITY
            }

            #[inline]
            fn zeros(len: usize, _: Internal) -> Option<Vec<Self>> {
                bytemuck::try_zeroed_vec(len).ok()
            }

            #[inline(always)]
            fn cast(value: f64, _: Internal) -> Self {
                value as Self
            }
        }
    )*};
}
float_weights!(f32: F32 1e-5, f64: F64 1e-11);

macro_rules! tuple_weight {
    ($($weight:ident $part:tt),*) => {
        impl<$($weight: Weight),*> Weight for ($($weight,)*) {
            const MAY_BE_NEGATIVE: bool = $($weight::MAY_BE_NEGATIVE)||*;
            const IS_ROUNDED: bool = $($weight::IS_ROUNDED)||*;

            #[inline]
            fn zero() -> Self {
                ($($weight::zero(),)*)
            }

            #[inline]
            fn checked_sum(&self, other: &Self) -> Option<Self> {
                Some(($(self.$part.checked_sum(&other.$part)?,)*))
            }

            fn sum_law() -> SumLaw {
                // A part that absorbs or rounds away a difference lets a later part decide the order anew.
                let [earlier @ .., (last, _)] = [$(($weight::sum_law(), $weight::IS_ROUNDED)),*];
                if earlier.iter().all(|&part| part == (SumLaw::Additive, false)) { last } else { SumLaw::Unordered }
            }

            #[inline]
            fn ties_with(&self, other: &Self) -> bool {
                $(self.$part.ties_with(&other.$part))&&*
            }

            fn overflow_is_dearest() -> bool {
                false
            }

            #[inline]
            fn is_valid(&self) -> bool {
                $(self.$part.is_valid())&&*
            }

            #[inline]
            fn is_impassable(&self) -> bool {
                $(self.$part.is_impassable())||*
            }
        }
    };
}
tuple_weight!(A 0, B 1);
tuple_weight!(A 0, B 1, C 2);
tuple_weight!(A 0, B 1, C 2, D 3);

macro_rules! display_as_number {
    ($($weight:ident$(<$number:ident>)?),*) => {$(
        impl$(<$number: fmt::Display>)? fmt::Display for $weight$(<$number>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}
display_as_number!(Number<T>, Bottleneck<T>, Widest<T>, Probability);
