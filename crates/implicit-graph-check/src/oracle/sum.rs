//! A cost that petgraph can copy and add, whatever the weight type.

use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Add;

use implicit_graph::Weight;
use typed_arena::Arena;

/// Owns the sums of one run.
pub(super) struct Ledger<W> {
    sums: Arena<W>,
    /// How many more sums may be kept.
    room: Cell<usize>,
    has_overflowed: Cell<bool>,
}

impl<W> Ledger<W> {
    /// Dijkstra needs one sum for each edge. On a negative cycle, SPFA would need one for each edge
    /// and node, which no memory holds.
    pub(super) fn new(edge_count: usize) -> Self {
        let room = Cell::new(edge_count.saturating_mul(16).max(1 << 24));
        Self { sums: Arena::new(), room, has_overflowed: Cell::new(false) }
    }

    pub(super) fn is_full(&self) -> bool {
        self.room.get() == 0
    }

    pub(super) fn has_overflowed(&self) -> bool {
        self.has_overflowed.get()
    }
}

/// A cost for petgraph, which copies costs and adds them unchecked. This one is a reference, so
/// any weight can be copied, and it cannot wrap.
#[derive(Default)]
pub(super) enum Sum<'a, W> {
    /// The cost of the root, to which only the sources' costs are added.
    #[default]
    Nothing,
    Exact(&'a W, &'a Ledger<W>),
    /// Above every cost that the weight type can hold.
    Beyond,
}

impl<'a, W> Sum<'a, W> {
    pub(super) fn exact(self) -> Option<&'a W> {
        if let Self::Exact(cost, _) = self { Some(cost) } else { None }
    }
}

impl<W: Weight> Add for Sum<'_, W> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, sum) | (sum, Self::Nothing) => sum,
            (Self::Exact(a, ledger), Self::Exact(b, _)) => match a.checked_sum(b) {
                _ if ledger.is_full() => Self::Beyond,
                Some(sum) => {
                    ledger.room.update(|room| room.saturating_sub(1));
                    Self::Exact(ledger.sums.alloc(sum), ledger)
                }
                None => {
                    ledger.has_overflowed.set(true);
                    Self::Beyond
                }
            },
            _ => Self::Beyond,
        }
    }
}

impl<W: Weight> PartialOrd for Sum<'_, W> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if let (Self::Exact(a, _), Self::Exact(b, _)) = (self, other) {
            return a.partial_cmp(b);
        }
        let zero = W::zero();
        let [a, b] = [self, other].map(|sum| match sum {
            Self::Nothing => (false, &zero),
            Self::Exact(cost, _) => (false, *cost),
            Self::Beyond => (true, &zero),
        });
        a.partial_cmp(&b)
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
