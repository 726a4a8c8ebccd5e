//! A cost for petgraph's SPFA, which can tell a fall that is only rounding.

use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Sub};

use implicit_graph::Weight;
use petgraph::algo::BoundedMeasure;

use super::sum::Sum;
use crate::ties::ties;

/// What one run of SPFA does with a cost that falls by no more than rounding.
pub(super) struct Rounding {
    is_ignored: bool,
    was_seen: Cell<bool>,
}

impl Rounding {
    pub(super) fn counted() -> Self {
        Self { is_ignored: false, was_seen: Cell::new(false) }
    }

    pub(super) fn ignored() -> Self {
        Self { is_ignored: true, was_seen: Cell::new(false) }
    }

    pub(super) fn was_seen(&self) -> bool {
        self.was_seen.get()
    }
}

pub(super) struct Signed<'a, W> {
    pub(super) sum: Sum<'a, W>,
    /// The lowest of the edges that made the cost fall on its way here.
    dip: Option<&'a W>,
    rounding: Option<&'a Rounding>,
}

impl<'a, W> Signed<'a, W> {
    pub(super) fn new(sum: Sum<'a, W>, rounding: &'a Rounding) -> Self {
        Self { sum, dip: None, rounding: Some(rounding) }
    }

    const BEYOND: Self = Self { sum: Sum::Beyond, dip: None, rounding: None };
}

impl<W: Weight> Add for Signed<'_, W> {
    type Output = Self;

    fn add(self, edge: Self) -> Self {
        let sum = self.sum + edge.sum;
        let has_fallen = self.sum.exact().is_some() && sum < self.sum;
        let lower = edge.sum.exact().filter(|&w| has_fallen && self.dip.is_none_or(|dip| w < dip));
        Self { sum, dip: lower.or(self.dip), rounding: edge.rounding }
    }
}

// SPFA has the new cost on the left.
impl<W: Weight> PartialOrd for Signed<'_, W> {
    fn partial_cmp(&self, old: &Self) -> Option<Ordering> {
        let order = self.sum.partial_cmp(&old.sum);
        if order == Some(Ordering::Less)
            && let Some(rounding) = self.rounding
            && let Some((new, old)) = self.sum.exact().zip(old.sum.exact())
            && ties(new, old, self.dip)
        {
            rounding.was_seen.set(true);
            return if rounding.is_ignored { Some(Ordering::Equal) } else { order };
        }
        order
    }
}

impl<W: Weight> PartialEq for Signed<'_, W> {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<W> Default for Signed<'_, W> {
    fn default() -> Self {
        Self { sum: Sum::Nothing, ..Self::BEYOND }
    }
}

impl<W> Clone for Signed<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Signed<'_, W> {}

impl<W> fmt::Debug for Signed<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sum.fmt(f)
    }
}

// SPFA's bound asks for more than it calls, which is `max` and `overflowing_add`. A weight has no
// least value, difference or conversion from floats, so those give "no cost that the type holds".
impl<W: Weight> BoundedMeasure for Signed<'_, W> {
    fn max() -> Self {
        Self::BEYOND
    }

    fn overflowing_add(self, edge: Self) -> (Self, bool) {
        let cost = self + edge;
        (cost, matches!(cost.sum, Sum::Beyond))
    }

    fn min() -> Self {
        Self::BEYOND
    }

    fn from_f32(_: f32) -> Self {
        Self::BEYOND
    }

    fn from_f64(_: f64) -> Self {
        Self::BEYOND
    }
}

impl<W> Sub for Signed<'_, W> {
    type Output = Self;

    fn sub(self, _: Self) -> Self {
        Self::BEYOND
    }
}
