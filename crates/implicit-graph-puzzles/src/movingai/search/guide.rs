//! What the search asks of a map: how far a jump goes, and how far the goal is at least.

use implicit_graph::prelude::*;

use crate::movingai::Map;
use crate::movingai::length::unobstructed;
use crate::movingai::moves::{at_jump_point, strides};
use crate::movingai::preparation::{Distances, Jump, Jumps, Preparation};
use crate::movingai::stops::Stops;

/// A cell, by its position and by its number.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) pos: Pos,
    pub(super) cell: u32,
}

impl Place {
    pub(super) fn new(pos: Pos, shape: Shape) -> Self {
        Self { pos, cell: pos.row * shape.cols + pos.col }
    }
}

pub(super) trait Guide {
    /// True if following a diagonal costs more than looking out for a reason to leave it.
    const HAS_SLOW_DIAGONALS: bool;

    /// The steps of a straight jump, to a jump point or a dead end.
    fn straight(&self, from: Place, dir: usize) -> u32;

    /// The steps of a straight jump, if it ends at a jump point.
    fn straight_to_point(&self, from: Place, dir: usize) -> Option<u32>;

    /// The steps along a diagonal to the next cell whose straight jumps may matter, or 0 at its end.
    fn diagonal(&self, from: Place, dir: usize) -> u32;

    /// A consistent estimate of the length to the goal.
    fn estimate(&self, from: Place) -> u64;
}

/// Scans the bitmaps of a map that is not prepared.
pub(super) struct Scans<'a> {
    map: &'a Map,
    strides: [i32; 8],
    goal: Pos,
}

impl<'a> Scans<'a> {
    pub(super) fn new(map: &'a Map, goal: Pos) -> Self {
        Self { map, strides: strides(map.shape()), goal }
    }
}

impl Guide for Scans<'_> {
    const HAS_SLOW_DIAGONALS: bool = true;

    #[inline(always)]
    fn straight(&self, from: Place, dir: usize) -> u32 {
        let can_move = self.map.moves.cells()[from.cell as usize] >> dir & 1;
        // Scanning in any case is quicker than a branch that cannot be predicted.
        self.map.stops.distance(from.pos, dir) * u32::from(can_move)
    }

    #[inline(always)]
    fn straight_to_point(&self, from: Place, dir: usize) -> Option<u32> {
        let steps = self.straight(from, dir);
        let end = from.cell.wrapping_add_signed(self.strides[dir] * steps as i32);
        let onward = at_jump_point(dir, self.map.moves.cells()[end as usize]);
        ((steps != 0) & (onward != 0)).then_some(steps)
    }

    #[inline(always)]
    fn diagonal(&self, from: Place, dir: usize) -> u32 {
        u32::from(self.map.moves.cells()[from.cell as usize] >> dir & 1)
    }

    #[inline(always)]
    fn estimate(&self, from: Place) -> u64 {
        unobstructed(from.pos, self.goal)
    }
}

/// Looks jumps and landmarks up in a preparation.
pub(super) struct Tables<'a> {
    jumps: &'a [Jumps],
    /// For the straight jumps that are too long for the table.
    stops: &'a Stops,
    to_landmarks: &'a [Distances],
    landmark_unit: u64,
    goal: Pos,
    goal_to_landmarks: Distances,
}

impl<'a> Tables<'a> {
    pub(super) fn new(map: &'a Map, preparation: &'a Preparation, goal: Place) -> Self {
        let &Preparation { ref jumps, ref to_landmarks, landmark_unit, .. } = preparation;
        let goal_to_landmarks = to_landmarks[goal.cell as usize];
        Self {
            jumps,
            stops: &map.stops,
            to_landmarks,
            landmark_unit,
            goal: goal.pos,
            goal_to_landmarks,
        }
    }
}

impl Guide for Tables<'_> {
    const HAS_SLOW_DIAGONALS: bool = false;

    #[inline(always)]
    fn straight(&self, from: Place, dir: usize) -> u32 {
        match self.jumps[from.cell as usize][dir].steps() {
            Jump::MAX_STEPS => self.stops.distance(from.pos, dir),
            steps => steps,
        }
    }

    #[inline(always)]
    fn straight_to_point(&self, from: Place, dir: usize) -> Option<u32> {
        let is_point = self.jumps[from.cell as usize][dir].ends_at_point();
        if is_point { Some(self.straight(from, dir)) } else { None }
    }

    #[inline(always)]
    fn diagonal(&self, from: Place, dir: usize) -> u32 {
        self.jumps[from.cell as usize][dir].steps()
    }

    #[inline(always)]
    fn estimate(&self, from: Place) -> u64 {
        let to_landmarks = &self.to_landmarks[from.cell as usize];
        let by_landmarks = u64::from(to_landmarks.lower_bound(&self.goal_to_landmarks));
        unobstructed(from.pos, self.goal).max(by_landmarks * self.landmark_unit)
    }
}
