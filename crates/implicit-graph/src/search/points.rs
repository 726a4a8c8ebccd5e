//! A few chosen nodes, to be recognised among all those that a search settles.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use crate::model::Space;

/// So many slots for each point let about one other node in 64 through to the hash table.
const SLOTS_PER_POINT: usize = 64;

pub(super) struct Points<'a, N> {
    places: HashMap<&'a N, usize>,
    /// By the low bits of a node's number. Hashing every node would take as long as the search.
    may_be_point: Vec<bool>,
}

impl<'a, N: Eq + Hash> Points<'a, N> {
    pub(super) fn new(points: &'a [N], space: &impl Space<N>) -> Self {
        let slots = (points.len() * SLOTS_PER_POINT).min(space.node_count().unwrap_or(1));
        let mut set =
            Self { places: HashMap::new(), may_be_point: vec![false; slots.next_power_of_two()] };
        for (place, point) in points.iter().enumerate() {
            set.places.entry(point).or_insert(place);
            let slot = set.slot(space, point);
            set.may_be_point[slot] = true;
        }
        set
    }

    /// How many different points there are.
    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    /// Where `node` first stands among the points.
    #[inline]
    pub(super) fn place_of(&self, space: &impl Space<N>, node: &N) -> Option<usize> {
        self.may_be_point[self.slot(space, node)].then(|| self.places.get(node).copied())?
    }

    #[inline]
    fn slot(&self, space: &impl Space<N>, node: &N) -> usize {
        space.index_of(node).unwrap_or(0) & (self.may_be_point.len() - 1)
    }
}
