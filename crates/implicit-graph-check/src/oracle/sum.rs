//! A cost that petgraph can copy and add, whatever the weight type.

use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Sub};

use implicit_graph::Weight;
use petgraph::algo::BoundedMeasure;
use typed_arena::Arena;

use crate::ties::ties;
use Extreme::{Beyond, Nothing};

/// What a run does with a cost that falls by no more than rounding.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rounding {
    /// It is a fall like any other. With no negative edge, nothing more is needed.
    Unnoticed,
    /// It is a fall, and the ledger notes it.
    Noted,
    /// The two costs count as equal.
    Ignored,
}

/// Owns the sums of one run.
pub(super) struct Ledger<W> {
    sums: Arena<W>,
    rounding: Rounding,
    /// How many more sums may be kept.
    pub(super) room: Cell<usize>,
    pub(super) has_overflowed: Cell<bool>,
    pub(super) has_rounded: Cell<bool>,
}

impl<W> Ledger<W> {
    /// Dijkstra needs one sum for each edge. On a negative cycle, SPFA would need one for each edge
    /// and node, which no memory holds. So it gets 16 for each edge, or else what fits in 256 MB.
    pub(super) fn new(edge_count: usize, rounding: Rounding) -> Self {
        let fitting = (256 << 20) / size_of::<W>().max(16);
        let room = Cell::new(edge_count.saturating_mul(16).max(fitting));
        let (has_overflowed, has_rounded) = Default::default();
        Self { sums: Arena::new(), rounding, room, has_overflowed, has_rounded }
    }

    pub(super) fn enter<'a>(&'a self, cost: &'a W) -> Sum<'a, W> {
        Sum::Exact { cost, dip: None, ledger: self }
    }
}

/// A cost for petgraph, which copies costs and adds them unchecked. This one is a reference, so
/// any weight can be copied, and it cannot wrap.
pub(super) enum Sum<'a, W> {
    /// `dip` is the lowest of the edges that made the cost fall on its way here.
    Exact { cost: &'a W, dip: Option<&'a W>, ledger: &'a Ledger<W> },
    /// With a variant for each, a sum would be a word longer, and petgraph a tenth slower.
    Extreme(Extreme),
}

#[derive(Clone, Copy)]
pub(super) enum Extreme {
    /// The cost of the root, to which only the sources' costs are added.
    Nothing,
    /// Above every cost that the weight type can hold.
    Beyond,
}

impl<W> Default for Sum<'_, W> {
    fn default() -> Self {
        Self::Extreme(Nothing)
    }
}

impl<'a, W> Sum<'a, W> {
    pub(super) fn exact(self) -> Option<&'a W> {
        if let Self::Exact { cost, .. } = self { Some(cost) } else { None }
    }

    fn is_beyond(self) -> bool {
        matches!(self, Self::Extreme(Beyond))
    }
}

impl<W: Weight> Add for Sum<'_, W> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Extreme(Nothing), sum) | (sum, Self::Extreme(Nothing)) => sum,
            (Self::Exact { cost, dip, ledger }, Self::Exact { cost: edge, .. })
                if ledger.room.get() > 0 =>
            {
                let Some(sum) = cost.checked_sum(edge) else {
                    ledger.has_overflowed.set(true);
                    return Self::Extreme(Beyond);
                };
                ledger.room.set(ledger.room.get() - 1);
                let is_deeper = sum < *cost && dip.is_none_or(|dip| edge < dip);
                let dip = if is_deeper { Some(edge) } else { dip };
                Self::Exact { cost: ledger.sums.alloc(sum), dip, ledger }
            }
            _ => Self::Extreme(Beyond),
        }
    }
}

// SPFA has the new cost on the left.
impl<W: Weight> PartialOrd for Sum<'_, W> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let (&Self::Exact { cost, dip, ledger }, &Self::Exact { cost: old, .. }) = (self, other)
        else {
            let zero = W::zero();
            let rank = |sum: &Self| (sum.is_beyond(), sum.exact().unwrap_or(&zero));
            return rank(self).partial_cmp(&rank(other));
        };
        if ledger.rounding != Rounding::Unnoticed && cost < old && ties(cost, old, dip) {
            ledger.has_rounded.set(true);
            if ledger.rounding == Rounding::Ignored {
                return Some(Ordering::Equal);
            }
        }
        cost.partial_cmp(old)
    }
}

impl<W: Weight> PartialEq for Sum<'_, W> {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<W> Clone for Sum<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Sum<'_, W> {}

impl<W> fmt::Debug for Sum<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Sum")
    }
}

// SPFA's bound asks for more than it calls, which is `max` and `overflowing_add`. A weight has no
// least value, difference or conversion from floats, so those give "no cost that the type holds".
impl<W: Weight> BoundedMeasure for Sum<'_, W> {
    fn max() -> Self {
        Self::Extreme(Beyond)
    }

    fn overflowing_add(self, edge: Self) -> (Self, bool) {
        let sum = self + edge;
        (sum, sum.is_beyond())
    }

    fn min() -> Self {
        Self::Extreme(Beyond)
    }

    fn from_f32(_: f32) -> Self {
        Self::Extreme(Beyond)
    }

    fn from_f64(_: f64) -> Self {
        Self::Extreme(Beyond)
    }
}

impl<W> Sub for Sum<'_, W> {
    type Output = Self;

    fn sub(self, _: Self) -> Self {
        Self::Extreme(Beyond)
    }
}
