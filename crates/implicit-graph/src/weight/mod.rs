//! What solvers need from a cost.

mod number;
mod octile;

pub use number::Number;
pub use octile::Octile;

/// The cost of an edge or a route.
///
/// It is implemented for every integer type, `f32`, `f64`, tuples of up to four weights (compared
/// part by part, from the left), [`Octile`], and any num-traits number inside [`Number`].
///
/// Valid weights must be totally ordered, and adding the same weight to two costs must not reverse
/// their order.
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
/// let line = from_fn(|&stop: &u8| [(stop + 1, Minutes(4))]);
/// assert_eq!(Search::new(line).cost([0], |&stop| stop == 3), Ok(Some(Minutes(12))));
/// ```
pub trait Weight: Clone + PartialOrd {
    /// The cost of no move at all.
    fn zero() -> Self;

    /// The sum, or `None` if the type cannot hold it.
    fn checked_sum(&self, other: &Self) -> Option<Self>;

    /// True if a sum of costs that does not fit is always above every cost that does. A search can
    /// then pass over an edge that overflows. Otherwise any overflow is an error, as for tuples,
    /// where a later part can overflow in a cheap cost.
    fn overflow_is_dearest() -> bool {
        true
    }

    /// The weight as a whole number of one fixed, positive unit, if it is exactly that.
    ///
    /// BFS, 0-1 BFS and the ring of buckets take only weights that have this view. Floats and
    /// [`Number`] give it for 0 and 1 alone, and tuples never.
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
}

macro_rules! integer_weights {
    ($($int:ty),*) => {$(
        impl Weight for $int {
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
        }
    )*};
}
integer_weights!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! float_weights {
    ($($float:ty),*) => {$(
        impl Weight for $float {
            #[inline]
            fn zero() -> Self {
                0.0
            }

            #[inline]
            fn checked_sum(&self, other: &Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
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
        }
    )*};
}
float_weights!(f32, f64);

macro_rules! tuple_weight {
    ($($weight:ident $part:tt),*) => {
        impl<$($weight: Weight),*> Weight for ($($weight,)*) {
            #[inline]
            fn zero() -> Self {
                ($($weight::zero(),)*)
            }

            #[inline]
            fn checked_sum(&self, other: &Self) -> Option<Self> {
                Some(($(self.$part.checked_sum(&other.$part)?,)*))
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
