//! A query with its weight type taken out, and how an engine ends it.

use crate::grid::{Offset, Pos};
use crate::model::bulk::Goals;
use crate::model::job::{Ending, Task};
use crate::model::sealed::Kind;
use crate::run::allocation::OutOfMemory;

/// Every cost that an engine adds up itself is an exact `f64`.
pub(super) struct Terms<'a> {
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

/// Works out the cost of each [level](super::levels) up to the one after this, given an edge that
/// weighs 1 if any has been met. It returns how many are within the limit, or `None` at an overflow.
type Climb<'a> = &'a mut dyn FnMut(u32, Option<Step>) -> Option<usize>;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) from: Pos,
    pub(super) by: Offset,
}

impl<'a> Terms<'a> {
    pub(super) fn known_goals(&self) -> &'a [Pos] {
        if let Goals::Known(goals) = self.goals { goals } else { &[] }
    }

    pub(super) fn has_predicate(&self) -> bool {
        matches!(self.goals, Goals::Passing(_))
    }

    /// Whether costs will be read other than that of the ending's goal.
    pub(super) fn keeps_costs(&self) -> bool {
        self.task == Task::Distances || self.known_goals().len() > 1
    }

    /// Gives up if `count` things of this size are more than the query may take.
    pub(super) fn afford(&self, count: usize, bytes: usize) -> Result<(), Unfit> {
        if count.saturating_mul(bytes) <= self.max_bytes { Ok(()) } else { Err(Unfit::Other) }
    }
}

pub(super) struct Outcome {
    /// An engine that works in levels gives its goal's level for a cost.
    pub(super) ending: Ending<Pos, f64>,
    pub(super) settled: usize,
}

/// Why an engine gave up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unfit {
    /// An edge weighs nothing.
    Free,
    /// A weight or a cost is more than the engine or its lanes can hold.
    Heavy,
    Other,
}

impl From<OutOfMemory> for Unfit {
    fn from(_: OutOfMemory) -> Self {
        Self::Other
    }
}
