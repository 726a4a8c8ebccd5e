//! The jump points that wait to be expanded, in nearly the order of their estimated totals.
//!
//! They lie in a ring of buckets about a fifth of a step wide, and each bucket is last in, first
//! out. A point may so be expanded a little early, and again when a better way to it is found. That
//! is rare, and it is bounded: the costs in one bucket all differ in their number of diagonal steps.

use implicit_graph::prelude::*;

use crate::movingai::length::DIAGONAL;

/// A total's bucket is the total without this many bits.
const WIDTH_BITS: u32 = 28;
const MAX_BUCKETS: usize = 1 << 18;
pub(super) const NONE: u32 = u32::MAX;

/// One way of reaching a jump point.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) cost: u64,
    pub(super) pos: Pos,
    pub(super) cell: u32,
    /// The entry that it was reached from, or `NONE` at the start.
    pub(super) parent: u32,
    /// The moves worth trying from here.
    pub(super) moves: u8,
    /// The next entry of its bucket, which `push` fills in.
    pub(super) next: u32,
}

#[derive(Clone, Default)]
pub(super) struct OpenList {
    /// Every entry of the query, popped or not, so that routes can be traced through them.
    pub(super) entries: Vec<Entry>,
    /// The latest entry of each bucket that is occupied. The length is a power of two.
    heads: Vec<u32>,
    occupied: Vec<u64>,
    /// The buckets that may be occupied, before they are wrapped around the ring.
    first: u64,
    last: u64,
}

impl OpenList {
    /// Fits the list to a query in which no total is below `least`. It has no entries.
    pub(super) fn begin(&mut self, shape: Shape, least: u64) {
        // With a consistent estimate, a jump raises the total by at most twice its length.
        let reach = (2 * u64::from(shape.rows.max(shape.cols)) * DIAGONAL) >> WIDTH_BITS;
        let buckets = (reach as usize + 128).min(MAX_BUCKETS).next_power_of_two();
        if self.heads.len() < buckets {
            (self.heads, self.occupied) = (vec![0; buckets], vec![0; buckets / 64]);
        }
        let words = self.occupied.len();
        for word in self.first / 64..=self.last / 64 {
            self.occupied[word as usize & (words - 1)] = 0;
        }
        (self.first, self.last) = (least >> WIDTH_BITS, least >> WIDTH_BITS);
    }

    /// `total` is no less than that of the entry that was popped last.
    #[inline(always)]
    pub(super) fn push(&mut self, total: u64, entry: Entry) {
        // An entry beyond the ring's reach is merely expanded early. A word of the bitmap is left
        // free, so that no word holds both ends of the ring.
        let bucket = (total >> WIDTH_BITS).min(self.first + self.heads.len() as u64 - 64);
        debug_assert!(bucket >= self.first, "the estimate is not consistent");
        self.last = self.last.max(bucket);
        let slot = bucket as usize & (self.heads.len() - 1);
        let (word, bit) = (&mut self.occupied[slot / 64], 1 << (slot % 64));
        let head = std::mem::replace(&mut self.heads[slot], self.entries.len() as u32);
        let next = std::hint::select_unpredictable(*word & bit == 0, NONE, head);
        *word |= bit;
        self.entries.push(Entry { next, ..entry });
    }

    /// Takes an entry of the first bucket, unless no total that is left can be below `bound`.
    #[inline(always)]
    pub(super) fn pop(&mut self, bound: u64) -> Option<(u32, Entry)> {
        let mask = self.heads.len() - 1;
        loop {
            let ahead = self.occupied[(self.first as usize & mask) / 64] >> (self.first % 64);
            if ahead != 0 {
                self.first += u64::from(ahead.trailing_zeros());
                break;
            }
            if self.first | 63 >= self.last {
                return None;
            }
            self.first = (self.first | 63) + 1;
        }
        if self.first << WIDTH_BITS >= bound {
            return None;
        }
        let slot = self.first as usize & mask;
        let id = self.heads[slot];
        let entry = self.entries[id as usize];
        self.heads[slot] = entry.next;
        self.occupied[slot / 64] ^= u64::from(entry.next == NONE) << (slot % 64);
        Some((id, entry))
    }
}

/// A search is as right with a list in poor order, only slower, so only these tests see the order.
#[cfg(test)]
mod tests {
    use super::*;

    const WIDTH: u64 = 1 << WIDTH_BITS;

    /// The totals that come out below `bound`, when these go in. The first is the least.
    fn popped(totals: &[u64], bound: u64) -> Vec<u64> {
        let mut open = OpenList::default();
        open.begin(Shape::new(9, 9), totals[0]);
        for &cost in totals {
            let entry = Entry { cost, pos: Pos::ORIGIN, cell: 0, parent: NONE, moves: 0, next: 0 };
            open.push(cost, entry);
        }
        std::iter::from_fn(|| open.pop(bound)).map(|(_, entry)| entry.cost).collect()
    }

    #[test]
    fn buckets_come_in_order_up_to_the_one_that_holds_the_bound() {
        let [a, b, c, d, e] = [0, WIDTH, WIDTH + 2, 70 * WIDTH, 71 * WIDTH];
        assert_eq!(popped(&[a, e, b, d, c], u64::MAX), [a, c, b, d, e]);
        assert_eq!(popped(&[a, e, b, d, c], b + 1), [a, c, b]);
        assert_eq!(popped(&[a, e, b, d, c], e), [a, c, b, d]);
    }

    #[test]
    fn a_total_beyond_the_ring_neither_jumps_the_queue_nor_is_lost() {
        for first in [0, 1, 63, 64, 1000] {
            let totals = [first, first + 1, first + 100, first + 9999].map(|at| at * WIDTH);
            assert_eq!(popped(&totals, u64::MAX), totals);
        }
    }
}
