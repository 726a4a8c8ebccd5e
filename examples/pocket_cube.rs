//! God's number of the 2×2×2 cube: the most face turns that any position needs. A half turn counts
//! as one. With an argument, the search stops after so many turns.
//!
//! The state is which corner lies in each place, and how it is twisted. Turning only three faces
//! keeps one corner still, so that a cube which is merely held another way is no new state. A turn
//! can be undone, so the farthest position from the solved cube is also the hardest to solve.

use implicit_graph::prelude::*;
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Cube {
    corners: [u8; 8],
    twists: [u8; 8],
}

const SOLVED: Cube = Cube { corners: [0, 1, 2, 3, 4, 5, 6, 7], twists: [0; 8] };

/// The four places round a face, each with the twist that a corner gains as it arrives there.
type Face = [(usize, u8); 4];

const UP: Face = [(0, 0), (1, 0), (2, 0), (3, 0)];
const RIGHT: Face = [(0, 1), (3, 2), (4, 1), (5, 2)];
const FRONT: Face = [(0, 2), (5, 1), (6, 2), (1, 1)];

fn quarter_turn(cube: Cube, face: Face) -> Cube {
    let mut next = cube;
    for (nth, (to, twist)) in face.into_iter().enumerate() {
        let (from, _) = face[(nth + 1) % 4];
        next.corners[to] = cube.corners[from];
        next.twists[to] = (cube.twists[from] + twist) % 3;
    }
    next
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let limit = std::env::args().nth(1).map_or(Ok(u32::MAX), |turns| turns.parse())?;
    let cube = from_emit(|&cube: &Cube, emit| {
        for face in [UP, RIGHT, FRONT] {
            let mut next = cube;
            for _ in 0..3 {
                next = quarter_turn(next, face);
                emit(next, 1_u32);
            }
        }
    });

    // With the feature `rayon`, `.parallel()` would share this among the cores.
    let positions = Search::new(cube).max_cost(limit).into_distances([SOLVED])?;
    let counts = positions.iter().map(|(_, turns)| turns).dedup_with_count().collect_vec();
    for (count, turns) in &counts {
        println!("{turns:2} turns: {count}");
    }
    println!("{} positions lie within {} turns", positions.len(), counts.len() - 1);
    Ok(())
}
