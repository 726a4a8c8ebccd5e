//! Distances from one cell to all that it reaches, with small whole weights.
//!
//! This is Dijkstra's algorithm with buckets one straight step wide. No move stays within a bucket,
//! so a bucket needs no order, and no move skips more than one, so three buckets are enough. With a
//! [`Search`] in its place, preparing takes 1.6 times as long.

use implicit_graph::prelude::*;

use crate::movingai::moves::strides;

pub(super) const UNREACHED: u32 = u32::MAX;

/// The weights of a straight step and of a diagonal one, which is less than twice as heavy.
pub(super) type Weights = [u32; 2];

/// Calls `settle` once for each cell that `source` reaches, with its distance. In `distances`, all
/// of those are `UNREACHED` so far.
pub(super) fn flood(
    moves: &Grid<u8>,
    distances: &mut [u32],
    source: usize,
    weights: Weights,
    mut settle: impl FnMut(usize, u32),
) {
    let (strides, moves) = (strides(moves.shape()), moves.cells());
    let [mut current, mut next, mut after_next] = [vec![source as u32], vec![], vec![]];
    let mut floor = 0;
    distances[source] = 0;
    while !(current.is_empty() && next.is_empty()) {
        let ceiling = floor + 2 * weights[0];
        for cell in current.drain(..) {
            let (distance, moves) = (distances[cell as usize], moves[cell as usize]);
            // It has moved to an earlier bucket since it was queued.
            if distance < floor {
                continue;
            }
            settle(cell as usize, distance);
            for (dir, &stride) in strides.iter().enumerate() {
                let to =
                    if moves >> dir & 1 == 1 { cell.wrapping_add_signed(stride) } else { cell };
                let (new, old) = (distance + weights[dir % 2], distances[to as usize]);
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
        (current, next, after_next) = (next, after_next, current);
        floor += weights[0];
    }
}
