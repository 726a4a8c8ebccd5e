//! A query with its weight type taken out, and how an engine ends it.

use alloc::vec::Vec;

use super::Views;
use crate::grid::{Pos, Shape};
use crate::model::{Goals, Kind, Task};
use crate::run::OutOfMemory;

/// No whole cost may be further from zero than this.
pub(super) const MAX_COST: i32 = 1 << 29;
/// With any narrow weight added, this neither overflows nor comes down to a real cost.
pub(super) const UNREACHED: i32 = 2 * MAX_COST;

/// Every cost that an engine adds up itself is an exact `f64`.
pub(super) struct Terms<'a> {
    pub(super) shape: Shape,
    pub(super) views: &'a Views<'a>,
    pub(super) task: Task,
    pub(super) starts: &'a [(Pos, f64)],
    pub(super) goals: Goals<'a, Pos>,
    /// Whether a negative edge may lie anywhere, so that the search cannot stop early.
    pub(super) must_finish: bool,
    pub(super) max_bytes: usize,
    pub(super) kind: Kind,
    pub(super) weight_bytes: usize,
    /// The least and the greatest value of the weight type.
    pub(super) range: [f64; 2],
    /// The limit on cost, or infinity. A float may pass it by rounding, so `allows` has the last word.
    pub(super) limit: f64,
    pub(super) allows: &'a dyn Fn(f64) -> bool,
    /// It is `None` if costs plainly come in no levels, as when the starts differ in cost.
    pub(super) climb: Option<Climb<'a>>,
}

/// Works out the cost of each [level](super::levels) up to the one after this, given a cell that a
/// paid edge enters, if any has been met. It returns how many are within the limit, or `None` at an overflow.
type Climb<'a> = &'a mut dyn FnMut(u32, Option<Pos>) -> Option<usize>;

impl<'a> Terms<'a> {
    pub(super) fn known_goals(&self) -> &'a [Pos] {
        if let Goals::Known(goals) = self.goals { goals } else { &[] }
    }

    pub(super) fn has_predicate(&self) -> bool {
        matches!(self.goals, Goals::Passing(_))
    }

    /// The least and the greatest cost of a start.
    pub(super) fn start_costs(&self) -> [f64; 2] {
        [f64::min, f64::max]
            .map(|pick| self.starts.iter().map(|start| start.1).fold(f64::NAN, pick))
    }

    /// Whether the answer has more costs than that of one goal.
    pub(super) fn is_map(&self) -> bool {
        self.task == Task::Distances || self.known_goals().len() > 1
    }

    /// Whether anything but the ending will be read.
    pub(super) fn keeps_costs(&self) -> bool {
        self.task != Task::Cost || self.is_map()
    }

    /// Gives up if `count` things of this size are more than the query may take.
    pub(super) fn afford(&self, count: usize, bytes: usize) -> Result<(), Unfit> {
        if count.saturating_mul(bytes) <= self.max_bytes { Ok(()) } else { Err(Unfit::Other) }
    }

    /// As [`afford`](Self::afford), for costs that may have to be copied into the weight type.
    pub(super) fn afford_costs(&self, count: usize, bytes: usize) -> Result<(), Unfit> {
        let is_copied = self.keeps_costs() && self.weight_bytes != bytes;
        self.afford(count, bytes + usize::from(is_copied) * self.weight_bytes)
    }
}

/// An outcome, with the engine's way to find each cell's cost.
pub(super) type Ended<P> = Result<(Outcome, P), Unfit>;

pub(super) struct Outcome {
    /// The best goal and its cost, or its level if the engine works in those.
    pub(super) goal: Option<(Pos, f64)>,
    /// Whether some cell lies beyond the limit.
    pub(super) is_limited: bool,
    pub(super) settled: usize,
    pub(super) costs: Costs,
}

/// The cost at each of an engine's [places](super::found::Places), or else [`UNREACHED`] or infinity.
pub(super) enum Costs {
    /// A place is a level, and [`Terms::climb`] has worked out the costs.
    OfLevels,
    /// They are negated for [`Task::Longest`].
    Whole(Vec<i32>),
    Single(Vec<f32>),
    Double(Vec<f64>),
}

/// Why an engine gave up.
#[derive(Clone, Copy)]
pub(super) enum Unfit {
    /// An edge weighs nothing.
    Free,
    /// An edge leads to a corner.
    Corner,
    /// A weight or a cost is more than the engine or its lanes can hold.
    Heavy,
    Other,
}

impl From<OutOfMemory> for Unfit {
    fn from(_: OutOfMemory) -> Self {
        Self::Other
    }
}
