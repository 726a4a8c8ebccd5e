//! The bridge from num-traits.

use num_traits::{CheckedAdd, Num};

use super::Weight;

/// Makes a [`Weight`] of any num-traits number with a checked sum: a big integer, a ratio, a decimal.
///
/// ```
/// use implicit_graph::{Number, prelude::*};
/// use num_bigint::BigUint;
///
/// let doubling = from_fn(|&n: &u32| [(n + 1, Number(BigUint::from(1_u8) << n))]);
/// let cost = Search::new(doubling).cost([0], |&n| n == 200)?;
/// assert_eq!(cost, Some(Number((BigUint::from(1_u8) << 200) - 1_u8)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number<T>(pub T);

impl<T: Clone + PartialOrd + Num + CheckedAdd> Weight for Number<T> {
    fn zero() -> Self {
        Number(T::zero())
    }

    fn checked_sum(&self, other: &Self) -> Option<Self> {
        self.0.checked_add(&other.0).map(Number)
    }

    // A ratio or a decimal can run out of digits at any size, and an integer only at its ends.
    fn overflow_is_dearest() -> bool {
        T::one().checked_add(&T::one()).is_some_and(|two| (T::one() / two).is_zero())
    }

    fn as_small_integer(&self) -> Option<u32> {
        if self.0.is_zero() { Some(0) } else { self.0.is_one().then_some(1) }
    }

    fn is_valid(&self) -> bool {
        self.0.partial_cmp(&self.0).is_some()
    }
}
