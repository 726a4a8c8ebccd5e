//! Types that no other crate can name, and so can put in no impl of its own. They seal the hidden
//! items of the public traits, on which the engines rely for right answers.
#![expect(unnameable_types, missing_debug_implementations)]

use core::convert::Infallible;
use core::marker::PhantomData;

/// Seals a method that takes it.
pub struct Internal;

/// Which primitive type a weight is.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Unsigned,
    Signed,
    F32,
    F64,
    Other,
}

impl Kind {
    pub(crate) const fn is_integer(self) -> bool {
        matches!(self, Self::Unsigned | Self::Signed)
    }

    pub(crate) const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    pub(crate) const fn is_primitive(self) -> bool {
        !matches!(self, Self::Other)
    }
}

/// Which routes of an original graph a contracted one still has, from fewest to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RoutesKept {
    Cheapest,
    LoopFree,
    All,
}

/// Has no values. A default method that returns `None` of it lets [`if_some`] compile nothing.
pub(crate) struct Never<T>(Infallible, PhantomData<T>);

impl<T> Iterator for Never<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        match self.0 {}
    }
}

/// As `Option::map`, but `work` is not even compiled if the option's type can hold only `None`.
#[inline(always)]
pub(crate) fn if_some<T, R>(option: Option<T>, work: impl FnOnce(T) -> R) -> Option<R> {
    if const { size_of::<Option<T>>() == 0 } { None } else { Some(work(option?)) }
}

/// A weight of another crate cannot claim to be an integer.
///
/// ```compile_fail,E0603
/// use implicit_graph::model::sealed::Kind;
/// ```
#[cfg(doctest)]
struct Sealed;
