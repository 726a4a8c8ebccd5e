//! Distances from one cell to all that it reaches, with small whole weights.
//!
//! This is Dijkstra's algorithm with buckets one straight step wide. No move stays within a bucket,
//! so a bucket needs no order, and no move skips more than one, so three buckets are enough.

use implicit_graph::prelude::*;

use crate::movingai::moves::strides;

const UNREACHED: u32 = u32::MAX;

/// The weights of a straight step and of a diagonal one, which is less than twice as heavy.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub(super) straight: u32,
    pub(super) diagonal: u32,
}

pub(super) struct Flood<'a> {
    moves: &'a [u8],
    strides: [i32; 8],
    distances: Vec<u32>,
    buckets: [Vec<u32>; 3],
}

impl<'a> Flood<'a> {
    pub(super) fn new(moves: &'a Grid<u8>) -> Self {
        let (strides, moves) = (strides(moves.shape()), moves.cells());
        Self { moves, strides, distances: vec![UNREACHED; moves.len()], buckets: <_>::default() }
    }

    /// Forgets every cell. Floods of different components need no reset between them.
    pub(super) fn reset(&mut self) {
        self.distances.fill(UNREACHED);
    }

    /// Calls `settle` once for each cell that `source` reaches, with its distance.
    pub(super) fn run(
        &mut self,
        source: usize,
        weights: Weights,
        mut settle: impl FnMut(usize, u32),
    ) {
        let [current, next, after_next] = &mut self.buckets;
        let distances = &mut self.distances[..];
        distances[source] = 0;
        current.push(source as u32);
        let mut floor = 0;
        while !(current.is_empty() && next.is_empty()) {
            let ceiling = floor + 2 * weights.straight;
            for cell in current.drain(..) {
                let (distance, moves) = (distances[cell as usize], self.moves[cell as usize]);
                // It has moved to an earlier bucket since it was queued.
                if distance < floor {
                    continue;
                }
                settle(cell as usize, distance);
                for (dir, &stride) in self.strides.iter().enumerate() {
                    let to =
                        if moves >> dir & 1 == 1 { cell.wrapping_add_signed(stride) } else { cell };
                    let new =
                        distance + if dir % 2 == 0 { weights.straight } else { weights.diagonal };
                    let old = distances[to as usize];
                    if new < old {
                        distances[to as usize] = new;
                        if new < ceiling && old >= ceiling {
                            next.push(to);
                        } else if old == UNREACHED {
                            after_next.push(to);
                        }
                    }
                }
            }
            std::mem::swap(current, next);
            std::mem::swap(next, after_next);
            floor += weights.straight;
        }
    }
}
