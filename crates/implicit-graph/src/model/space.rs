//! Numberings of nodes.

use alloc::boxed::Box;
use core::ops::{Range, RangeInclusive};

use super::{Bulk, Internal, Neighbors, Never, Weight};

/// A numbering of nodes from 0, which lets a solver keep its records in arrays.
///
/// You will rarely implement one. A grid's [`Shape`](crate::grid::Shape) numbers its cells. A range
/// such as `-5..=5` numbers integers, and `0..1 << keys` sets of bits. An array such as `Dir::ALL`
/// or `[false, true]` numbers the few values in it.
///
/// Spaces compose. If a node is a tuple of up to six parts, its space is a tuple of spaces. If it
/// is an array of coordinates, its space is an array of ranges, such as `[0..4, 0..4, -2..2]`. For a
/// struct or anything else, use [`by_key`].
///
/// Different nodes must have different numbers, or a search fails with
/// [`SharedNumber`](crate::SearchError::SharedNumber).
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let space = (Shape::new(2, 3), Dir::ALL, 1..=5_u8);
/// assert_eq!(space.node_count(), Some(120));
/// assert_eq!(space.index_of(&(Pos::new(0, 0), Dir::Right, 1)), Some(5));
/// assert_eq!(space.index_of(&(Pos::new(0, 0), Dir::Right, 6)), None);
/// ```
pub trait Space<N> {
    /// Promises that no two nodes share a number. Otherwise a search checks that: for every node in
    /// a debug build, and for its first few hundred in release.
    const IS_ONE_TO_ONE: bool = false;

    /// If this is false, no engine for arrays is compiled.
    #[doc(hidden)]
    const HAS_NUMBERS: bool = true;

    /// How many numbers there are, or `None` if that is more than a `usize` holds.
    fn node_count(&self) -> Option<usize>;

    /// The node's number, below [`node_count`](Self::node_count), or `None` if the node is outside
    /// the space. Where the count is `None`, any number stands for "inside".
    fn index_of(&self, node: &N) -> Option<usize>;

    /// The engines that a graph gets from having this space.
    #[doc(hidden)]
    #[inline(always)]
    fn bulk<'g, W: Weight, G: Neighbors<N, W> + ?Sized>(
        &self,
        _: Internal,
        _graph: &'g G,
    ) -> Option<impl Bulk<N, W> + use<'g, Self, N, W, G>> {
        None::<Never<N>>
    }
}

/// The space that holds every node and numbers none, so that solvers hash. It is the default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unnumbered;

impl<N> Space<N> for Unnumbered {
    const HAS_NUMBERS: bool = false;

    #[inline]
    fn node_count(&self) -> Option<usize> {
        None
    }

    #[inline]
    fn index_of(&self, _: &N) -> Option<usize> {
        Some(0)
    }
}

/// Numbers nodes by a key that `space` holds. Different nodes must have different keys.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// struct Robot {
///     pos: Pos,
///     fuel: u8,
/// }
///
/// let space = by_key((Shape::new(4, 4), 0..10), |robot: &Robot| (robot.pos, robot.fuel));
/// assert_eq!(space.index_of(&Robot { pos: Pos::new(0, 1), fuel: 7 }), Some(17));
/// ```
#[inline]
pub fn by_key<N, K>(space: impl Space<K>, key: impl Fn(&N) -> K) -> impl Space<N> {
    ByKey { space, key }
}

struct ByKey<S, F> {
    space: S,
    key: F,
}

impl<N, K, S: Space<K>, F: Fn(&N) -> K> Space<N> for ByKey<S, F> {
    #[inline]
    fn node_count(&self) -> Option<usize> {
        self.space.node_count()
    }

    #[inline]
    fn index_of(&self, node: &N) -> Option<usize> {
        self.space.index_of(&(self.key)(node))
    }
}

macro_rules! forward_through_pointers {
    ($($pointer:ty $(: $life:lifetime)?),*) => {$(
        impl<$($life,)? N, S: Space<N>> Space<N> for $pointer {
            const IS_ONE_TO_ONE: bool = S::IS_ONE_TO_ONE;
            const HAS_NUMBERS: bool = S::HAS_NUMBERS;

            #[inline]
            fn node_count(&self) -> Option<usize> {
                (**self).node_count()
            }

            #[inline]
            fn index_of(&self, node: &N) -> Option<usize> {
                (**self).index_of(node)
            }

            #[inline(always)]
            fn bulk<'g, W: Weight, G: Neighbors<N, W> + ?Sized>(
                &self,
                token: Internal,
                graph: &'g G,
            ) -> Option<impl Bulk<N, W> + use<$($life,)? 'g, S, N, W, G>> {
                (**self).bulk(token, graph)
            }
        }
    )*};
}
forward_through_pointers!(&'a S: 'a, &'a mut S: 'a, Box<S>);

/// Numbers each value by its place in the array. It scans the array, so keep it short.
impl<N: PartialEq, const LEN: usize> Space<N> for [N; LEN] {
    const IS_ONE_TO_ONE: bool = true;

    #[inline]
    fn node_count(&self) -> Option<usize> {
        Some(LEN)
    }

    #[inline]
    fn index_of(&self, node: &N) -> Option<usize> {
        if const { LEN > 8 || size_of::<N>() > 4 } {
            return self.iter().position(|value| value == node);
        }
        // Comparing with all of a few directions takes no branch, and a branch would be mispredicted.
        let matches =
            (0..LEN).fold(1_u32 << LEN, |bits, nth| bits | u32::from(self[nth] == *node) << nth);
        Some(matches.trailing_zeros() as usize).filter(|&first| first < LEN)
    }
}

macro_rules! range_spaces {
    ($($int:ty),*) => {$(
        impl Space<$int> for Range<$int> {
            const IS_ONE_TO_ONE: bool = true;

            #[inline]
            fn node_count(&self) -> Option<usize> {
                usize::try_from(self.end.max(self.start).abs_diff(self.start)).ok()
            }

            #[inline]
            fn index_of(&self, node: &$int) -> Option<usize> {
                self.contains(node).then(|| node.abs_diff(self.start) as usize)
            }
        }

        impl Space<$int> for RangeInclusive<$int> {
            const IS_ONE_TO_ONE: bool = true;

            #[inline]
            fn node_count(&self) -> Option<usize> {
                if self.is_empty() {
                    return Some(0);
                }
                usize::try_from(self.end().abs_diff(*self.start())).ok()?.checked_add(1)
            }

            #[inline]
            fn index_of(&self, node: &$int) -> Option<usize> {
                self.contains(node).then(|| node.abs_diff(*self.start()) as usize)
            }
        }
    )*};
}
range_spaces!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! coordinate_spaces {
    ($($range:ident),*) => {$(
        /// Numbers the points of a box, given one range for each axis.
        impl<T, const AXES: usize> Space<[T; AXES]> for [$range<T>; AXES]
        where
            $range<T>: Space<T>,
        {
            const IS_ONE_TO_ONE: bool = true;

            #[inline]
            fn node_count(&self) -> Option<usize> {
                self.iter().try_fold(1_usize, |count, axis| count.checked_mul(axis.node_count()?))
            }

            #[inline]
            fn index_of(&self, point: &[T; AXES]) -> Option<usize> {
                // This wraps only where the count is `None`, and the number then means nothing.
                self.iter().zip(point).try_fold(0_usize, |index, (axis, coordinate)| {
                    let len = axis.node_count().unwrap_or(0);
                    Some(index.wrapping_mul(len).wrapping_add(axis.index_of(coordinate)?))
                })
            }
        }
    )*};
}
coordinate_spaces!(Range, RangeInclusive);

macro_rules! tuple_space {
    ($($space:ident $node:ident $part:tt),*) => {
        impl<$($node, $space: Space<$node>),*> Space<($($node,)*)> for ($($space,)*) {
            const IS_ONE_TO_ONE: bool = $($space::IS_ONE_TO_ONE)&&*;
            const HAS_NUMBERS: bool = $($space::HAS_NUMBERS)&&*;

            #[inline]
            fn node_count(&self) -> Option<usize> {
                1_usize$(.checked_mul(self.$part.node_count()?)?)*.into()
            }

            #[inline]
            fn index_of(&self, node: &($($node,)*)) -> Option<usize> {
                // This wraps only where the count is `None`, and the number then means nothing.
                let index = 0_usize$(
                    .wrapping_mul(self.$part.node_count().unwrap_or(0))
                    .wrapping_add(self.$part.index_of(&node.$part)?)
                )*;
                Some(index)
            }
        }
    };
}
tuple_space!(S0 N0 0, S1 N1 1);
tuple_space!(S0 N0 0, S1 N1 1, S2 N2 2);
tuple_space!(S0 N0 0, S1 N1 1, S2 N2 2, S3 N3 3);
tuple_space!(S0 N0 0, S1 N1 1, S2 N2 2, S3 N3 3, S4 N4 4);
tuple_space!(S0 N0 0, S1 N1 1, S2 N2 2, S3 N3 3, S4 N4 4, S5 N5 5);
