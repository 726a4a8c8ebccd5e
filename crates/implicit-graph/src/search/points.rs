//! A few chosen nodes, to be recognised among all those that a search settles.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

use crate::model::{Names, Space};

/// So many slots for each point let about one other node in 64 through to the hash table.
const SLOTS_PER_POINT: usize = 64;

pub(super) struct Points<N> {
    names: Names<N>,
    /// By the low bits of a node's number. Hashing every node would take as long as the search.
    may_be_point: Vec<bool>,
}

impl<N: Clone + Eq + Hash> Points<N> {
    pub(super) fn new(points: &[N], space: &impl Space<N>) -> Self {
        let slots = (points.len() * SLOTS_PER_POINT).min(space.node_count().unwrap_or(1));
        let may_be_point = vec![false; slots.next_power_of_two()];
        let mut set = Self { names: Names::default(), may_be_point };
        for point in points {
            set.names.add(point.clone());
            let slot = set.slot(space, point);
            set.may_be_point[slot] = true;
        }
        set
    }

    /// How many different points there are.
    pub(super) fn len(&self) -> usize {
        self.names.nodes.len()
    }

    /// Where `node` stands among the different points.
    #[inline]
    pub(super) fn place_of(&self, space: &impl Space<N>, node: &N) -> Option<usize> {
        if self.may_be_point[self.slot(space, node)] { self.names.index_of(node) } else { None }
    }

    #[inline]
    fn slot(&self, space: &impl Space<N>, node: &N) -> usize {
        space.index_of(node).unwrap_or(0) & (self.may_be_point.len() - 1)
    }
}
