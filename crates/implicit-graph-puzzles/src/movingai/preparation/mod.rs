//! What can be worked out once for a map that does not change: its jumps, its components, and eight
//! landmarks in each.
//!
//! Two cells are at least as far apart as their distances to a landmark differ. The distances are
//! measured with whole weights that are rounded down, so they fit in 16 bits and the estimate is
//! still consistent.

mod flood;
mod jump_table;

use implicit_graph::prelude::*;

use super::length::{DIAGONAL, STRAIGHT};
use flood::{UNREACHED, Weights, flood};
pub(super) use jump_table::Jump;

const LANDMARKS: usize = 8;

/// Fractions near √2, finest first.
const WEIGHTS: [Weights; 5] = [[169, 239], [29, 41], [12, 17], ROUGH, COARSEST];
/// With these, the longest route on the largest map fits in a `u32`.
const ROUGH: Weights = [5, 7];
const COARSEST: Weights = [1, 1];

#[derive(Clone)]
pub(super) struct Preparation {
    /// Each cell's jump in each direction.
    pub(super) jumps: Vec<[Jump; 8]>,
    /// Each cell's component, counted from 1. A cell with no moves has 0.
    labels: Vec<u32>,
    /// Each cell's distance to each landmark of its component.
    to_landmarks: Vec<[u16; LANDMARKS]>,
    /// The length that a distance of 1 stands for.
    unit: u64,
}

impl Preparation {
    pub(super) fn new(moves: &Grid<u8>) -> Self {
        let cells = moves.cells().len();
        let (mut labels, mut distances) = (vec![0; cells], vec![UNREACHED; cells]);
        // The first landmark of a component is at its far end.
        let (mut landmarks, mut radius) = (Vec::new(), 0);
        for first in 0..cells {
            if moves.cells()[first] != 0 && labels[first] == 0 {
                let (label, mut far_end) = (landmarks.len() as u32 + 1, first);
                flood(moves, &mut distances, first, ROUGH, |cell, distance| {
                    (labels[cell], far_end, radius) = (label, cell, radius.max(distance));
                });
                landmarks.push(far_end);
            }
        }
        let most_steps = 2 * radius.div_ceil(ROUGH[0]);
        let fits = |[straight, _]: &Weights| most_steps <= u32::from(u16::MAX) / straight;
        let weights = WEIGHTS.into_iter().find(fits).unwrap_or(COARSEST);
        let unit = (STRAIGHT / u64::from(weights[0])).min(DIAGONAL / u64::from(weights[1]));

        // Each later one is as far as can be from those before it.
        let (mut to_landmarks, mut to_nearest) =
            (vec![[0; LANDMARKS]; cells], vec![u32::MAX; cells]);
        #[expect(clippy::needless_range_loop, reason = "a slot is a column of the table")]
        for slot in 0..LANDMARKS {
            distances.fill(UNREACHED);
            for landmark in &mut landmarks {
                let mut farthest = 0;
                flood(moves, &mut distances, *landmark, weights, |cell, distance| {
                    // A distance that is cut off at a ceiling gives a weaker bound, never a wrong one.
                    to_landmarks[cell][slot] = distance.try_into().unwrap_or(u16::MAX);
                    to_nearest[cell] = to_nearest[cell].min(distance);
                    if to_nearest[cell] > farthest {
                        (farthest, *landmark) = (to_nearest[cell], cell);
                    }
                });
            }
        }
        drop((distances, to_nearest));
        Self { jumps: jump_table::build(moves), labels, to_landmarks, unit }
    }

    /// True if no route joins the two cells.
    pub(super) fn parts(&self, from: usize, to: usize) -> bool {
        from != to && (self.labels[from] == 0 || self.labels[from] != self.labels[to])
    }

    /// The least that the length between two cells of one component can be.
    #[inline]
    pub(super) fn lower_bound(&self, from: usize, to: usize) -> u64 {
        let pairs = self.to_landmarks[from].iter().zip(&self.to_landmarks[to]);
        u64::from(pairs.fold(0, |most, (a, b)| most.max(a.abs_diff(*b)))) * self.unit
    }
}

/// Poor landmarks give weak bounds and right answers, so only these tests see them.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::movingai::{Map, Terrain};

    fn along_a_row(cells: u32) -> Vec<[u16; LANDMARKS]> {
        let row = Map::from_fn(Shape::new(1, cells), |_| Terrain::Ground).unwrap();
        Preparation::new(&row.moves).to_landmarks
    }

    #[test]
    fn landmarks_are_spread_from_the_two_ends_inward() {
        let table = along_a_row(17);
        let place = |slot: usize| table.iter().position(|cell| cell[slot] == 0).unwrap();
        assert_eq!([0, 1, 2].map(place), [16, 0, 8]);
        assert!([[4, 12], [12, 4]].contains(&[3, 4].map(place)));
    }

    #[test]
    fn the_weights_are_the_finest_that_fit() {
        for (steps, straight) in [(100, 169), (1000, 29), (2000, 12), (6000, 5), (30_000, 1)] {
            assert_eq!(u32::from(along_a_row(steps + 1)[0][0]), steps * straight);
        }
    }
}
