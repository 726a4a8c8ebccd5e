//! Which of the grid engines takes a query about a rule.
//!
//! | Moves and weights | A goal | Every cell |
//! |---|---|---|
//! | All lead onward; integers | `sweep` | the row below |
//! | To neighbouring cells; 0 or 1 | `tiles` | `tiles` |

use alloc::vec::Vec;

use super::rule::{BLOCK, Lane, Rule, Runs, apply};
use super::steps::Steps;
use super::sweep::Sweep;
use super::tiles::Tiles;
use super::{Offset, Pos};
use crate::model::allocation::try_push;
use crate::model::own::{Attempt, Finished, Job, OwnEngines, Scratch};
use crate::model::route::Route;
use crate::model::weight::Weight;

pub(super) struct Engines<'a, T, M, L, R> {
    pub(super) steps: &'a Steps<'a, T, M, L>,
    pub(super) rule: &'a R,
}

#[derive(Default)]
struct Buffers {
    tiles: Tiles,
    sweep: Sweep,
    has_swept: bool,
}

/// This is not generic, so that a user's program compiles nothing of [`Buffers`].
#[inline(never)]
fn buffers(scratch: &mut Scratch) -> &mut Buffers {
    scratch.get()
}

impl<T, M, L, W, R> Engines<'_, T, M, L, R>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
{
    fn offset(&self) -> impl Fn(usize) -> Offset {
        |nth| self.steps.moves()[nth].into()
    }

    fn weigh<V: Lane, const N: usize>(&self) -> impl Fn(usize, Runs, &mut [[V; N]]) {
        |nth, runs, out| {
            let (rule, by) = (self.rule, self.steps.moves()[nth]);
            apply(
                self.steps.cells,
                runs,
                out,
                #[inline(always)]
                move |from, to, _| rule(from, to, by).map_or(V::NO_EDGE, |weight| V::of(&weight)),
            );
        }
    }

    /// Gives `work` the rule as the engines see it.
    #[inline(always)]
    fn with_rule<V: Lane, const N: usize, A>(&self, work: impl FnOnce(&Rule<'_, V, N>) -> A) -> A {
        let Steps { shape, order, .. } = *self.steps;
        let (offset, weigh, move_count) = (&self.offset(), &self.weigh(), self.steps.moves().len());
        work(&Rule { shape, has_order: order.is_some(), move_count, offset, weigh })
    }

    /// Of the moves that have this offset, the weight of the one that `prefers` keeps.
    #[inline(always)]
    fn weight(&self, from: Pos, offset: Offset, prefers: impl Fn(&W, &W) -> bool) -> Option<W> {
        let (from, to) =
            (self.steps.cell(from)?, self.steps.cell(self.steps.shape.step(from, offset)?)?);
        let mut best = None;
        for &by in self.steps.moves() {
            if by.into() == offset
                && let Some(weight) = (self.rule)(from, to, by)
                && best.as_ref().is_none_or(|known| prefers(&weight, known))
            {
                best = Some(weight);
            }
        }
        best
    }

    fn one_at(&self) -> impl Fn(Pos, Offset) -> Option<W> {
        |from, by| self.weight(from, by, |weight, _| weight.as_small_integer() == Some(1))
    }

    /// The route that ends at `goal`. `arrival` gives the move into a cell, or `None` at a start.
    #[inline(always)]
    fn trace(
        &self,
        (goal, cost): (Pos, W),
        arrival: impl Fn(Pos) -> Option<Offset>,
    ) -> Option<Route<Pos, W>> {
        let (mut nodes, mut weights, mut pos) = (Vec::from([goal]), Vec::new(), goal);
        while let Some(by) = arrival(pos) {
            pos = self.steps.shape.step_back(pos, by)?;
            try_push(&mut weights, self.weight(pos, by, W::lt)?).ok()?;
            try_push(&mut nodes, pos).ok()?;
        }
        nodes.reverse();
        weights.reverse();
        Some(Route { nodes, weights, cost })
    }
}

impl<T, M, L, W, R> OwnEngines<Pos, W> for Engines<'_, T, M, L, R>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
{
    fn find(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, Pos, W>,
        mut is_goal: impl FnMut(&Pos, &W) -> bool,
    ) -> Attempt<Pos, W> {
        let Buffers { tiles, sweep, has_swept } = buffers(scratch);
        self.with_rule::<_, BLOCK, _>(|rule| {
            *has_swept = W::KIND.is_integer() && rule.has_order && Sweep::takes(rule);
            if const { W::KIND.is_integer() } && *has_swept {
                return sweep.find(rule, &job, &mut is_goal);
            }
            tiles.run((rule, &self.one_at()), &job, |pos, cost, _| is_goal(&pos, cost))
        })
    }

    fn route(&self, scratch: &mut Scratch, goal: (Pos, W)) -> Option<Route<Pos, W>> {
        let Buffers { tiles, sweep, has_swept } = buffers(scratch);
        self.with_rule(|rule| {
            let by_tiles = tiles.arrivals();
            self.trace(
                goal,
                |pos| if *has_swept { sweep.arrival(rule, pos) } else { by_tiles.at(pos) },
            )
        })
    }

    fn settle_all(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, Pos, W>,
        mut record: impl FnMut((Pos, usize), &W, Option<usize>),
    ) -> Option<Finished<Pos, W>> {
        let (tiles, shape) = (&mut buffers(scratch).tiles, self.steps.shape);
        let attempt = self.with_rule(|rule| {
            tiles.run((rule, &self.one_at()), &job, |pos, cost, arrivals| {
                let number = shape.number(pos);
                let parent =
                    arrivals.at(pos).map(|by| number.wrapping_add_signed(-shape.stride(by)));
                record((pos, number), cost, parent);
                false
            })
        });
        attempt.ok()
    }
}
