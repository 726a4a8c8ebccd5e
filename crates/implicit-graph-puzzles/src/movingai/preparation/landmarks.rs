//! Components, and eight landmarks in each.
//!
//! Two cells are at least as far apart as their distances to a landmark differ. The distances are
//! measured with whole weights that are rounded down, so they fit in 16 bits and the estimate is
//! still consistent.

use implicit_graph::prelude::*;

use super::flood::{Flood, Weights};
use crate::movingai::length::{DIAGONAL, STRAIGHT};

const LANDMARKS: usize = 8;

/// Fractions near √2, finest first.
const WEIGHTS: [Weights; 5] =
    [weights(169, 239), weights(29, 41), weights(12, 17), ROUGH, COARSEST];
/// With these, the longest route on the largest map fits in a `u32`.
const ROUGH: Weights = weights(5, 7);
const COARSEST: Weights = weights(1, 1);

const fn weights(straight: u32, diagonal: u32) -> Weights {
    Weights { straight, diagonal }
}

/// A cell's distance to each landmark of its component.
#[derive(Clone, Copy, Default)]
pub(in crate::movingai) struct Distances([u16; LANDMARKS]);

impl Distances {
    /// The least that the distance between the two cells can be.
    #[inline]
    pub(in crate::movingai) fn lower_bound(&self, other: &Self) -> u16 {
        self.0.iter().zip(&other.0).fold(0, |most, (a, b)| most.max(a.abs_diff(*b)))
    }
}

pub(super) struct Components {
    /// Counted from 1. A cell with no moves has 0.
    pub(super) labels: Vec<u32>,
    /// A cell at the far end of each component.
    far_ends: Vec<usize>,
    /// No shortest route is longer than this many straight steps.
    diameter: u32,
}

impl Components {
    pub(super) fn new(moves: &Grid<u8>) -> Self {
        let mut flood = Flood::new(moves);
        let (mut labels, mut far_ends) = (vec![0; moves.cells().len()], Vec::new());
        let mut radius = 0;
        for (first, &moves) in moves.cells().iter().enumerate() {
            if moves != 0 && labels[first] == 0 {
                let (label, mut far_end) = (far_ends.len() as u32 + 1, first);
                flood.run(first, ROUGH, |cell, distance| {
                    (labels[cell], far_end, radius) = (label, cell, radius.max(distance));
                });
                far_ends.push(far_end);
            }
        }
        Self { labels, far_ends, diameter: 2 * radius.div_ceil(ROUGH.straight) }
    }
}

/// Places each landmark as far as can be from those before it. Returns each cell's distances, and
/// the length that a distance of 1 stands for.
pub(super) fn measure(moves: &Grid<u8>, components: &Components) -> (Vec<Distances>, u64) {
    let mut table = vec![Distances::default(); moves.cells().len()];
    let fits = |weights: &Weights| components.diameter <= u32::from(u16::MAX) / weights.straight;
    let weights = WEIGHTS.into_iter().find(fits).unwrap_or(COARSEST);
    let (mut flood, mut landmarks) = (Flood::new(moves), components.far_ends.clone());
    let mut to_nearest = vec![u32::MAX; table.len()];
    for slot in 0..LANDMARKS {
        flood.reset();
        for landmark in &mut landmarks {
            let mut farthest = 0;
            flood.run(*landmark, weights, |cell, distance| {
                // A distance that is cut off at a ceiling gives a weaker bound, never a wrong one.
                table[cell].0[slot] = distance.try_into().unwrap_or(u16::MAX);
                to_nearest[cell] = to_nearest[cell].min(distance);
                if to_nearest[cell] > farthest {
                    (farthest, *landmark) = (to_nearest[cell], cell);
                }
            });
        }
    }
    let unit = (STRAIGHT / u64::from(weights.straight)).min(DIAGONAL / u64::from(weights.diagonal));
    (table, unit)
}

/// Poor landmarks give weak bounds and right answers, so only these tests see them.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::movingai::{Map, Terrain};

    fn measure_field(shape: Shape) -> (Vec<Distances>, u64) {
        let moves = Map::from_fn(shape, |_| Terrain::Ground).unwrap().moves;
        measure(&moves, &Components::new(&moves))
    }

    #[test]
    fn landmarks_are_spread_from_the_two_ends_inward() {
        let (table, _) = measure_field(Shape::new(1, 17));
        let place = |slot: usize| table.iter().position(|cell| cell.0[slot] == 0).unwrap();
        assert_eq!([0, 1, 2].map(place), [16, 0, 8]);
        assert!([[4, 12], [12, 4]].contains(&[3, 4].map(place)));
    }

    #[test]
    fn the_weights_are_the_finest_that_fit() {
        for (steps, straight) in [(100, 169), (1000, 29), (2000, 12), (6000, 5), (30_000, 1)] {
            let (table, _) = measure_field(Shape::new(1, steps + 1));
            let bound = table[0].lower_bound(&table[steps as usize]);
            assert_eq!(u32::from(bound), steps * straight);
        }
    }
}
