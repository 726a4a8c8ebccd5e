//! Turning a flood's waves into cells with costs, until the query has its ending.

use super::flood::Wave;
use crate::grid::Pos;
use crate::model::job::Ending;
use crate::model::weight::Weight;
use crate::run::limit::CostLimit;

pub(super) struct Settled<'a, W> {
    limit: CostLimit<'a, W>,
    /// The weight of a paid edge, once one has been laid out.
    pub(super) one: Option<W>,
    /// The level of the last wave, and its cost.
    level: u32,
    cost: W,
    /// While this is `Exhausted`, the search goes on.
    pub(super) ending: Ending<Pos, W>,
    goal_level: u32,
    pub(super) count: usize,
}

impl<'a, W: Weight> Settled<'a, W> {
    pub(super) fn new(cost: W, limit: CostLimit<'a, W>) -> Self {
        let ending = if limit.allows(&cost) { Ending::Exhausted } else { Ending::BeyondLimit };
        Self { limit, one: None, level: 0, cost, ending, goal_level: 0, count: 0 }
    }

    pub(super) fn has_ended_before(&self, level: u32) -> bool {
        match self.ending {
            Ending::Goal(..) => self.goal_level < level,
            Ending::BeyondLimit => true,
            Ending::Exhausted => false,
        }
    }

    /// Whether an edge from the last level overflows. That can be an error wherever it leads.
    pub(super) fn may_overflow(&self) -> bool {
        self.one.as_ref().is_some_and(|one| self.cost.checked_sum(one).is_none())
    }

    /// Gives `find_goal` the cells of each wave, with their tile's top left cell and their cost.
    /// Returns `None` if a cost overflows.
    #[inline(never)]
    pub(super) fn read(
        &mut self,
        (waves, origins): (&[Wave], &[Pos]),
        mut find_goal: impl FnMut(u64, Pos, &W, &mut usize) -> Option<Pos>,
    ) -> Option<()> {
        let (mut waves, mut count) = (waves.iter(), self.count);
        if matches!(self.ending, Ending::Exhausted) {
            for &Wave { cells, slot, level } in &mut waves {
                if self.rise_to(level)? && !self.limit.allows(&self.cost) {
                    self.ending = Ending::BeyondLimit;
                    break;
                }
                if let Some(goal) = find_goal(cells, origins[slot as usize], &self.cost, &mut count)
                {
                    (self.ending, self.goal_level) = (Ending::Goal(goal, self.cost.clone()), level);
                    break;
                }
            }
        }
        self.count = count;
        waves.try_for_each(|wave| self.rise_to(wave.level).map(drop))
    }

    /// Moves to `level`, which is this one or the next, and says whether that is a change.
    #[inline(always)]
    fn rise_to(&mut self, level: u32) -> Option<bool> {
        let is_new = level != self.level;
        if is_new {
            (self.level, self.cost) = (level, self.cost.checked_sum(self.one.as_ref()?)?);
        }
        Some(is_new)
    }
}
