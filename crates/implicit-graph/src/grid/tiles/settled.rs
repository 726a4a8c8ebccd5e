//! Turning a flood's waves into cells with costs, until the query has its ending.

use super::bitboard::{bits, pos_of};
use super::board::{Tile, Wave};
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
    /// The tile and the bit of the goal, if no other cell need be shown.
    pub(super) only: Option<(Pos, u64)>,
}

impl<'a, W: Weight> Settled<'a, W> {
    pub(super) fn new(cost: W, limit: CostLimit<'a, W>) -> Self {
        let ending = if limit.allows(&cost) { Ending::Exhausted } else { Ending::BeyondLimit };
        Self { limit, one: None, level: 0, cost, ending, goal_level: 0, count: 0, only: None }
    }

    /// The first level that the query has no need of.
    pub(super) fn horizon(&self) -> u32 {
        match self.ending {
            Ending::Goal(..) => self.goal_level + 1,
            Ending::BeyondLimit => 0,
            Ending::Exhausted => u32::MAX,
        }
    }

    /// Whether an edge from the last level overflows. That can be an error wherever it leads.
    pub(super) fn may_overflow(&self) -> bool {
        self.one.as_ref().is_some_and(|one| self.cost.checked_sum(one).is_none())
    }

    /// Shows `is_goal` the cells of each wave with their cost. Returns `None` if a cost overflows.
    #[inline(never)]
    pub(super) fn read(
        &mut self,
        (waves, tiles): (&[Wave], &mut [Tile]),
        mut is_goal: impl FnMut(Pos, &W) -> bool,
    ) -> Option<()> {
        let (mut waves, mut count) = (waves.iter(), self.count);
        while matches!(self.ending, Ending::Exhausted)
            && let Some(&Wave { mut cells, slot, level }) = waves.next()
        {
            if self.rise_to(level)? && !self.limit.allows(&self.cost) {
                self.ending = Ending::BeyondLimit;
                break;
            }
            let Tile { origin, shown } = &mut tiles[slot as usize];
            if self.only.is_some_and(|(tile, bit)| cells & bit == 0 || tile != *origin) {
                count += cells.count_ones() as usize;
                continue;
            }
            let goal = bits(cells).find(|&bit| {
                count += 1;
                is_goal(pos_of(bit, *origin), &self.cost)
            });
            if let Some(bit) = goal {
                cells &= u64::MAX >> (63 - bit);
                self.ending = Ending::Goal(pos_of(bit, *origin), self.cost.clone());
                self.goal_level = level;
            }
            *shown |= cells;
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
