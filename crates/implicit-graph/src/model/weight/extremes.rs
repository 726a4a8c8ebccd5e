//! Costs that one edge of a route decides: its highest, or its narrowest.

use core::cmp::Ordering;

use super::{SumLaw, Weight};

/// A route costs as much as its highest edge, so the cheapest route has the lowest peak.
///
/// It holds any integer or float. A route with no edges costs the least value of that type. For
/// floats, `+∞` means no edge and NaN is an error.
///
/// Its law is [`SumLaw::Absorbing`], so `best_routes` refuses it, and in a tuple it must come last.
/// To find the shortest of the routes with the lowest peak, find the peak first, and then search
/// again without the edges above it.
///
/// ```
/// use implicit_graph::{Bottleneck, prelude::*};
///
/// let heights = [0, 9, 4, 1, 5, 2];
/// let ridge = from_fn(|&at: &usize| {
///     (at + 1..6).take(2).map(|next| (next, Bottleneck(heights[next])))
/// });
/// assert_eq!(Search::new(ridge).cost([0], |&at| at == 5), Ok(Some(Bottleneck(4))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bottleneck<T>(pub T);

/// A route is as wide as its narrowest edge, and the widest route is the cheapest.
///
/// A wider value therefore compares as less: `Widest(9) < Widest(2)`, and `max_cost(Widest(2))`
/// allows the routes that are at least 2 wide.
///
/// It holds any integer or float. A route with no edges has the greatest value of that type. For
/// floats, `-∞` means no edge and NaN is an error. Its law is that of [`Bottleneck`].
///
/// ```
/// use implicit_graph::{Widest, prelude::*};
///
/// let pipes = [(0, 2, 3), (0, 1, 8), (1, 2, 5)];
/// let network = from_fn(|&at: &u8| {
///     pipes.iter().filter(move |pipe| pipe.0 == at).map(|&(_, to, flow)| (to, Widest(flow)))
/// });
/// assert_eq!(Search::new(network).cost([0], |&at| at == 2), Ok(Some(Widest(5))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Widest<T>(pub T);

impl<T: PartialOrd> PartialOrd for Widest<T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        other.0.partial_cmp(&self.0)
    }
}

impl<T: Ord> Ord for Widest<T> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

/// The sum is the dearer of the two. No rounding arises, so only equal values tie. There is no
/// `as_small_integer`, since buckets would add the steps up.
macro_rules! dearest_edge {
    ($name:ident<$number:ty>, zero: $zero:expr, no_edge: $no_edge:expr) => {
        impl Weight for $name<$number> {
            const MAY_BE_NEGATIVE: bool = false;

            #[inline]
            fn zero() -> Self {
                Self($zero)
            }

            #[inline]
            fn checked_sum(&self, other: &Self) -> Option<Self> {
                Some(if other > self { *other } else { *self }).filter(|sum| !sum.is_impassable())
            }

            fn sum_law() -> SumLaw {
                SumLaw::Absorbing
            }

            #[inline]
            fn is_valid(&self) -> bool {
                self.partial_cmp(self).is_some()
            }

            #[inline]
            fn is_impassable(&self) -> bool {
                Some(self.0) == $no_edge
            }
        }
    };
}

macro_rules! of_integers {
    ($($int:ident),*) => {$(
        dearest_edge!(Bottleneck<$int>, zero: $int::MIN, no_edge: None);
        dearest_edge!(Widest<$int>, zero: $int::MAX, no_edge: None);
    )*};
}
of_integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! of_floats {
    ($($float:ident),*) => {$(
        dearest_edge!(
            Bottleneck<$float>,
            zero: $float::NEG_INFINITY, no_edge: Some($float::INFINITY)
        );
        dearest_edge!(
            Widest<$float>,
            zero: $float::INFINITY, no_edge: Some($float::NEG_INFINITY)
        );
    )*};
}
of_floats!(f32, f64);
