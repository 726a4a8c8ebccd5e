//! Weight types such as users write.

use std::cell::Cell;
use std::cmp::Ordering;

use implicit_graph::{SumLaw, Weight};

thread_local! {
    /// As a parameter of the type, each law would have every solver compiled again.
    static STATED_LAW: Cell<SumLaw> = const { Cell::new(SumLaw::Additive) };
}

/// Runs `test` while [`Custom`] states `law`. At other times it claims to be additive.
pub(crate) fn stating(law: SumLaw, test: impl FnOnce()) {
    let before = STATED_LAW.replace(law);
    test();
    STATED_LAW.set(before);
}

/// A cost, or an edge: its size, and what it makes of a cost and that size.
#[derive(Clone, Debug)]
pub(crate) enum Custom {
    At(u32),
    Edge(u32, fn(u32, u32) -> u32),
}

/// An edge whose sum is the maximum.
pub(crate) fn peak(height: u32) -> Custom {
    Custom::Edge(height, u32::max)
}

/// An edge that is added as numbers are.
pub(crate) fn steps(count: u32) -> Custom {
    Custom::Edge(count, u32::saturating_add)
}

impl Weight for Custom {
    fn zero() -> Self {
        Self::At(0)
    }

    fn checked_sum(&self, edge: &Self) -> Option<Self> {
        let (Self::At(cost), Self::Edge(size, sum)) = (self, edge) else {
            panic!("{self:?} is no cost, or {edge:?} is no edge")
        };
        Some(Self::At(sum(*cost, *size)))
    }

    fn sum_law() -> SumLaw {
        STATED_LAW.get()
    }
}

impl PartialOrd for Custom {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let [Self::At(a) | Self::Edge(a, _), Self::At(b) | Self::Edge(b, _)] = [self, other];
        a.partial_cmp(b)
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

/// A float that does not implement `ties_with`.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) struct Km<const APPROXIMATES: bool>(pub(crate) f64);

impl<const APPROXIMATES: bool> Weight for Km<APPROXIMATES> {
    fn zero() -> Self {
        Self(0.0)
    }

    fn checked_sum(&self, edge: &Self) -> Option<Self> {
        Some(Self(self.0 + edge.0))
    }

    fn approximate(&self) -> Option<f64> {
        APPROXIMATES.then_some(self.0)
    }
}

/// An integer that takes a kilobyte.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) struct Bulky(i64, [u8; 1016]);

impl Bulky {
    pub(crate) fn new(value: i64) -> Self {
        Self(value, [0; 1016])
    }
}

impl Weight for Bulky {
    fn zero() -> Self {
        Self::new(0)
    }

    fn checked_sum(&self, edge: &Self) -> Option<Self> {
        self.0.checked_add(edge.0).map(Self::new)
    }
}
