//! Types that no other crate can name, and so can put in no impl of its own. They seal the hidden
//! items of the public traits, on which the engines rely for right answers.
#![expect(unnameable_types, missing_debug_implementations)]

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

/// A weight of another crate cannot claim to be an integer.
///
/// ```compile_fail,E0603
/// use implicit_graph::model::sealed::Kind;
/// ```
#[cfg(doctest)]
struct Sealed;
