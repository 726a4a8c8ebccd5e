//! Weight types such as users write.

use std::cmp::Ordering;

use implicit_graph::{SumLaw, Weight};

pub(crate) const STATES_NOTHING: bool = false;
pub(crate) const STATES_ITS_LAW: bool = true;

/// Its sum is the maximum.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) struct Peak<const STATES: bool>(pub(crate) u32);

impl<const STATES: bool> Weight for Peak<STATES> {
    fn zero() -> Self {
        Self(0)
    }

    fn checked_sum(&self, edge: &Self) -> Option<Self> {
        Some(Self(self.0.max(edge.0)))
    }

    fn sum_law() -> SumLaw {
        if STATES { SumLaw::Absorbing } else { SumLaw::Additive }
    }
}

/// A time, or an edge: how long it takes, and when it can be entered by one who comes at a time.
#[derive(Clone, Debug)]
pub(crate) enum Clock<const STATES: bool> {
    At(u32),
    Edge(u32, fn(u32) -> u32),
}

impl<const STATES: bool> Weight for Clock<STATES> {
    fn zero() -> Self {
        Self::At(0)
    }

    fn checked_sum(&self, edge: &Self) -> Option<Self> {
        let (Self::At(time), Self::Edge(length, entry)) = (self, edge) else {
            panic!("{self:?} is no cost, or {edge:?} is no edge")
        };
        entry(*time).checked_add(*length).map(Self::At)
    }

    fn sum_law() -> SumLaw {
        if STATES { SumLaw::Sequential } else { SumLaw::Additive }
    }
}

impl<const STATES: bool> PartialOrd for Clock<STATES> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let [Self::At(a) | Self::Edge(a, _), Self::At(b) | Self::Edge(b, _)] = [self, other];
        a.partial_cmp(b)
    }
}

impl<const STATES: bool> PartialEq for Clock<STATES> {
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
