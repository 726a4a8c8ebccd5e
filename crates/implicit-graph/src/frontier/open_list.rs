//! The frontier of A*: a heap, which gives way to coarse buckets where that is safe.
//!
//! Estimated costs are rarely whole numbers, so a bucket spans a range of them and is not sorted.
//! A node can then come out a little early, and has to be reopened. The answer stays exact because
//! the goal's bucket is emptied before it is given.

use core::cmp::Reverse;

use super::{Heap, Ring};
use crate::model::{MAX_STEP, Weight};
use crate::run::OutOfMemory;

/// How many buckets span the lightest edge.
const BUCKETS_PER_STEP: f64 = 16.0;
/// A heap this small is as fast as buckets, which take longer to set up.
const SMALL_HEAP: usize = 48;

#[derive(Default)]
enum Mode {
    /// The heap is in use, while the lightest positive weight is being learnt.
    Learning { lightest: f64 },
    /// The ring is in use. Its level 0 starts at the estimated cost `origin`.
    Coarse { origin: f64, buckets_per_unit: f64 },
    /// The heap is in use for good.
    #[default]
    Exact,
}

#[derive_where(Default; W: Weight)]
pub(crate) struct OpenList<N, W> {
    mode: Mode,
    /// Among equal costs the newest node comes first, since it tends to be nearest the goal.
    heap: Heap<N, (W, Reverse<usize>)>,
    pushes: usize,
    ring: Ring<(N, W)>,
    /// Set once a node could not be queued. A flag keeps the error out of the hot loop.
    has_lost_node: bool,
}

impl<N, W: Weight> OpenList<N, W> {
    pub(crate) fn reset(&mut self) {
        self.heap.clear();
        self.ring.clear();
        (self.mode, self.pushes) = (Mode::Learning { lightest: f64::INFINITY }, 0);
        self.has_lost_node = false;
    }

    pub(crate) fn bytes(&self) -> usize {
        self.ring.bytes() + self.heap.bytes()
    }

    #[inline(always)]
    pub(crate) fn check_memory(&self) -> Result<(), OutOfMemory> {
        if self.has_lost_node { Err(OutOfMemory) } else { Ok(()) }
    }

    /// Queues a node with its `estimated` total cost. It was reached by an edge of `weight`.
    #[inline(always)]
    pub(crate) fn push(&mut self, node: N, estimated: W, weight: &W) {
        match self.step(&estimated, weight) {
            Some(step) => self.insert_in_ring(node, estimated, step),
            None => self.push_on_heap(node, estimated, weight),
        }
    }

    /// The next node to expand. Once a route costs `bound`, only one that might beat it.
    #[inline(always)]
    pub(crate) fn pop(&mut self, bound: Option<&W>) -> Option<(N, W)> {
        match (&self.mode, bound) {
            (Mode::Coarse { .. }, None) => self.ring.pop_lowest::<false>(),
            // Returned whole, the pair goes through memory in both arms: 7% more instructions.
            _ => {
                let (node, estimated) = self.pop_carefully(bound)?;
                Some((node, estimated))
            }
        }
    }

    /// Orders nodes exactly from now on.
    #[cold]
    pub(crate) fn make_exact(&mut self) {
        self.mode = Mode::Exact;
        while let Some((node, estimated)) = self.ring.pop_lowest::<false>() {
            self.insert_in_heap(node, estimated);
        }
    }

    /// How far along the ring a node belongs, unless the ring is not in use or does not suit.
    #[inline(always)]
    fn step(&self, estimated: &W, weight: &W) -> Option<u32> {
        let Mode::Coarse { origin, buckets_per_unit } = self.mode else { return None };
        // With edges much lighter than were learnt, one bucket could hold a whole search.
        let is_light = weight.approximate()? * buckets_per_unit < 2.0 && *weight > W::zero();
        let level = (estimated.approximate()? - origin) * buckets_per_unit;
        // The cast saturates, so a level that has been passed goes in the current bucket.
        let step = (level - self.ring.level() as i64 as f64) as u32;
        (!is_light && step <= MAX_STEP).then_some(step)
    }

    #[inline(never)]
    fn push_on_heap(&mut self, node: N, estimated: W, weight: &W) {
        match &mut self.mode {
            Mode::Learning { lightest } => {
                *lightest = weight
                    .approximate()
                    .filter(|&w| w > 0.0)
                    .map_or(*lightest, |w| w.min(*lightest));
            }
            Mode::Coarse { .. } => self.make_exact(),
            Mode::Exact => {}
        }
        self.insert_in_heap(node, estimated);
    }

    #[inline(always)]
    fn insert_in_ring(&mut self, node: N, estimated: W, step: u32) {
        self.ring.reach(step);
        if self.ring.insert((node, estimated), step).is_err() {
            self.has_lost_node = true;
        }
    }

    fn insert_in_heap(&mut self, node: N, estimated: W) {
        self.pushes += 1;
        self.has_lost_node |= self.heap.insert(node, (estimated, Reverse(self.pushes))).is_err();
    }

    #[inline(never)]
    fn pop_carefully(&mut self, bound: Option<&W>) -> Option<(N, W)> {
        let is_promising = |estimated: &W| bound.is_none_or(|bound| estimated < bound);
        if let Mode::Coarse { .. } = self.mode {
            // The goal came from the current bucket, so later ones hold nothing better.
            let mut bucket = core::iter::from_fn(|| self.ring.pop_current());
            return bucket.find(|(_, estimated)| is_promising(estimated));
        }
        let (node, (estimated, _)) = self.heap.pop_lowest()?;
        if let Mode::Learning { lightest } = self.mode
            && self.heap.len() > SMALL_HEAP
            && bound.is_none()
        {
            self.make_coarse(&estimated, lightest);
        }
        is_promising(&estimated).then_some((node, estimated))
    }

    #[cold]
    fn make_coarse(&mut self, lowest: &W, lightest: f64) {
        let buckets_per_unit = BUCKETS_PER_STEP / lightest;
        let Some(origin) = lowest.approximate().filter(|_| buckets_per_unit.is_normal()) else {
            self.mode = Mode::Exact;
            return;
        };
        self.mode = Mode::Coarse { origin, buckets_per_unit };
        while let Some((estimated, _)) = self.heap.lowest_key() {
            let Some(step) = self.step(estimated, &W::zero()) else { return self.make_exact() };
            if let Some((node, (estimated, _))) = self.heap.pop_lowest() {
                self.insert_in_ring(node, estimated, step);
            }
        }
    }
}

/// A search is as right on the heap as on the ring, so only these tests see which is in use.
#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    /// A list that has just given out 1000, and has learnt a step of 160, so buckets are 10 wide.
    fn coarse() -> OpenList<(), i32> {
        let mut open = OpenList::default();
        open.reset();
        open.push((), 1000, &0);
        (0..=SMALL_HEAP as i32).for_each(|heavier| open.push((), 2000, &(160 + heavier)));
        assert_eq!(pop(&mut open, 1, None), [1000]);
        open
    }

    fn pop(open: &mut OpenList<(), i32>, count: usize, bound: Option<i32>) -> Vec<i32> {
        (0..count).map_while(|_| open.pop(bound.as_ref())).map(|((), cost)| cost).collect()
    }

    fn push(open: &mut OpenList<(), i32>, costs: &[i32], weight: i32) {
        costs.iter().for_each(|&cost| open.push((), cost, &weight));
    }

    #[test]
    fn buckets_come_in_order_and_each_is_a_stack() {
        let mut open = coarse();
        push(&mut open, &[1021, 1029, 1011], 160);
        push(&mut open, &[1019, 1031], 0);
        assert_eq!(pop(&mut open, 3, None), [1019, 1011, 1029]);
        // A cost that has been passed joins the current bucket.
        push(&mut open, &[1041, 900], 21);
        assert_eq!(pop(&mut open, 5, None), [900, 1021, 1031, 1041, 2000]);
    }

    #[test]
    fn with_a_bound_only_cheaper_nodes_of_the_current_bucket_come() {
        let mut open = coarse();
        push(&mut open, &[1011, 1001, 1005, 1007], 160);
        assert_eq!(pop(&mut open, 9, Some(1005)), [1001]);
    }

    #[test]
    fn a_light_edge_or_a_far_cost_brings_the_heap_back() {
        for (cost, weight) in [(1500, 19), (50_000, 160)] {
            let mut open = coarse();
            push(&mut open, &[1011, 1019], 160);
            push(&mut open, &[cost], weight);
            assert_eq!(pop(&mut open, 2, None), [1011, 1019]);
        }
    }

    #[test]
    fn a_small_list_stays_exact() {
        let mut open = coarse();
        open.reset();
        push(&mut open, &[1000], 160);
        assert_eq!(pop(&mut open, 1, None), [1000]);
        push(&mut open, &[1011, 1019], 160);
        assert_eq!(pop(&mut open, 3, None), [1011, 1019]);
    }
}
