//! What can be worked out once for a map that does not change.

mod flood;
mod jump_table;
mod landmarks;

use implicit_graph::prelude::*;

pub(super) use jump_table::{Jump, Jumps};
use landmarks::Components;
pub(super) use landmarks::Distances;

#[derive(Clone)]
pub(super) struct Preparation {
    pub(super) jumps: Vec<Jumps>,
    pub(super) to_landmarks: Vec<Distances>,
    /// Two cells are joined by a route if they have one label, and it is not 0.
    labels: Vec<u32>,
    /// The length that 1 stands for in a distance to a landmark.
    pub(super) landmark_unit: u64,
}

impl Preparation {
    pub(super) fn new(moves: &Grid<u8>) -> Self {
        let components = Components::new(moves);
        let (to_landmarks, landmark_unit) = landmarks::measure(moves, &components);
        Self {
            jumps: jump_table::build(moves),
            to_landmarks,
            labels: components.labels,
            landmark_unit,
        }
    }

    /// True if a route joins two different cells.
    pub(super) fn joins(&self, from: usize, to: usize) -> bool {
        self.labels[from] != 0 && self.labels[from] == self.labels[to]
    }
}
