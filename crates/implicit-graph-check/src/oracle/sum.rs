//! A cost that petgraph can copy and add, whatever the weight type.

use std::cell::Cell;
use std::cmp::Ordering;
use std::ops::{Add, Sub};

use derive_where::derive_where;
use implicit_graph::Weight;
use petgraph::algo::BoundedMeasure;
use typed_arena::Arena;

use super::ties;

/// Owns the sums of one run.
pub(super) struct Ledger<W> {
    sums: Arena<W>,
    /// Whether a cost that falls by no more than rounding counts as unchanged.
    ignores_rounding: bool,
    /// How many more sums may be kept.
    pub(super) room: Cell<usize>,
    pub(super) has_overflowed: Cell<bool>,
    pub(super) has_rounded: Cell<bool>,
}

impl<W> Ledger<W> {
    /// Dijkstra needs one sum for each edge. On a negative cycle, SPFA would need one for each edge
    /// and node, which no memory holds. So it gets 16 for each edge, or else what fits in 256 MB.
    pub(super) fn new(edge_count: usize, ignores_rounding: bool) -> Self {
        let fitting = (256 << 20) / size_of::<W>().max(16);
        let room = Cell::new(edge_count.saturating_mul(16).max(fitting));
        let (has_overflowed, has_rounded) = Default::default();
        Self { sums: Arena::new(), ignores_rounding, room, has_overflowed, has_rounded }
    }

    pub(super) fn enter<'a>(&'a self, cost: &'a W) -> Sum<'a, W> {
        Sum::Exact { cost, dip: None, ledger: self }
    }
}

/// A cost for petgraph, which copies costs and adds them unchecked. This one is a reference, so
/// any weight can be copied, and it cannot wrap.
#[derive(Default)]
#[derive_where(Clone, Copy, Debug)]
pub(super) enum Sum<'a, W> {
    /// The cost of the root, to which only the sources' costs are added.
    #[default]
    Nothing,
    /// `dip` is the lowest of the edges that made the cost fall on its way here.
    #[derive_where(skip_inner)]
    Exact { cost: &'a W, dip: Option<&'a W>, ledger: &'a Ledger<W> },
    /// Above every cost that the weight type can hold.
    Beyond,
}

impl<W: Clone> Sum<'_, W> {
    pub(super) fn exact(&self) -> Option<W> {
        if let Self::Exact { cost, .. } = *self { Some(cost.clone()) } else { None }
    }
}

impl<W: Weight> Add for Sum<'_, W> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, sum) => sum,
            (Self::Exact { cost, dip, ledger }, Self::Exact { cost: edge, .. })
                if ledger.room.get() > 0 =>
            {
                let Some(sum) = cost.checked_sum(edge) else {
                    ledger.has_overflowed.set(true);
                    return Self::Beyond;
                };
                ledger.room.set(ledger.room.get() - 1);
                let is_deeper = sum < *cost && dip.is_none_or(|dip| edge < dip);
                let dip = if is_deeper { Some(edge) } else { dip };
                Self::Exact { cost: ledger.sums.alloc(sum), dip, ledger }
            }
            _ => Self::Beyond,
        }
    }
}

// SPFA has the new cost on the left.
impl<W: Weight> PartialOrd for Sum<'_, W> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let (&Self::Exact { cost, dip, ledger }, &Self::Exact { cost: old, .. }) = (self, other)
        else {
            return matches!(self, Self::Beyond).partial_cmp(&matches!(other, Self::Beyond));
        };
        if cost < old && ties(cost, old, dip) {
            ledger.has_rounded.set(true);
            if ledger.ignores_rounding {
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

// SPFA's bound asks for more than it calls, which is `max` and `overflowing_add`. A weight has no
// least value, difference or conversion from floats, so those give "no cost that the type holds".
impl<W: Weight> BoundedMeasure for Sum<'_, W> {
    fn max() -> Self {
        Self::Beyond
    }

    fn overflowing_add(self, edge: Self) -> (Self, bool) {
        let sum = self + edge;
        (sum, matches!(sum, Self::Beyond))
    }

    fn min() -> Self {
        Self::Beyond
    }

    fn from_f32(_: f32) -> Self {
        Self::Beyond
    }

    fn from_f64(_: f64) -> Self {
        Self::Beyond
    }
}

impl<W> Sub for Sum<'_, W> {
    type Output = Self;

    fn sub(self, _: Self) -> Self {
        Self::Beyond
    }
}
