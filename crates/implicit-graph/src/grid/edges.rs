//! A rule's edges, forward or turned round, in the forms that the grid engines ask for.

use alloc::vec::Vec;

use super::corners::{Corners, beside, is_cut};
use super::rule::{Lane, Rule, Runs, apply};
use super::steps::Steps;
use super::{Offset, Pos};
use crate::model::allocation::try_push;
use crate::model::route::Route;
use crate::model::weight::Weight;

pub(super) struct Edges<'a, T, M, L, R, C> {
    pub(super) steps: &'a Steps<'a, T, M, L>,
    pub(super) rule: &'a R,
    pub(super) corners: &'a C,
    pub(super) is_backward: bool,
}

impl<T, M, L, W, R, C> Edges<'_, T, M, L, R, C>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
    C: Corners<T>,
{
    #[inline(always)]
    fn offset(&self, by: M) -> Offset {
        let by @ Offset { rows, cols } = by.into();
        if self.is_backward {
            Offset::new(rows.saturating_neg(), cols.saturating_neg())
        } else {
            by
        }
    }

    /// The source and the target of the rule's own edge.
    #[inline(always)]
    fn as_ruled(&self, [from, to]: [usize; 2]) -> [usize; 2] {
        if self.is_backward { [to, from] } else { [from, to] }
    }

    fn offsets(&self) -> impl Fn(usize) -> Offset {
        |nth| self.offset(self.steps.moves()[nth])
    }

    fn weigh_runs<V: Lane, const N: usize>(&self) -> impl Fn(usize, Runs, &mut [[V; N]]) {
        |nth, runs, out| {
            let (rule, corners, by) = (self.rule, self.corners, self.steps.moves()[nth]);
            let firsts = self.as_ruled(runs.firsts);
            apply(
                self.steps.cells,
                Runs { firsts, ..runs },
                out,
                #[inline(always)]
                move |from, to, _| rule(from, to, by).map_or(V::NO_EDGE, |weight| V::of(&weight)),
            );
            if const { C::ARE_GUARDED }
                && let Some(firsts) = beside::<T, C>(firsts, by.into())
            {
                apply(self.steps.cells, Runs { firsts, ..runs }, out, move |a, b, weight| {
                    if corners.is_wall(a) | corners.is_wall(b) { V::NO_EDGE } else { weight }
                });
            }
        }
    }

    /// Gives `work` the rule as the engines see it.
    #[inline(always)]
    pub(super) fn with_rule<V: Lane, const N: usize, A>(
        &self,
        work: impl FnOnce(&Rule<'_, V, N>) -> A,
    ) -> A {
        let (Steps { shape, order, .. }, move_count) = (self.steps, self.steps.moves().len());
        let (offset, weigh) = (&self.offsets(), &self.weigh_runs());
        work(&Rule { shape: *shape, has_order: order.is_some(), move_count, offset, weigh })
    }

    /// The weight of a move between two cells that it joins.
    #[inline(always)]
    fn weigh(&self, ends: [Pos; 2], by: M) -> Option<W> {
        let ends @ [from, to] = self.as_ruled(ends.map(|pos| self.steps.shape.number(pos)));
        let cells = self.steps.cells;
        (self.rule)(&cells[from], &cells[to], by)
            .filter(|_| !is_cut(self.corners, cells, ends, by.into()))
    }

    /// Of the moves that have this offset, the weight of the one that `prefers` keeps.
    #[inline(always)]
    fn weight(&self, from: Pos, offset: Offset, prefers: impl Fn(&W, &W) -> bool) -> Option<W> {
        let (ends, mut best) = ([from, self.steps.shape.step(from, offset)?], None);
        for &by in self.steps.moves() {
            if self.offset(by) == offset
                && let Some(weight) = self.weigh(ends, by)
                && best.as_ref().is_none_or(|known| prefers(&weight, known))
            {
                best = Some(weight);
            }
        }
        best
    }

    /// Gives the weight of an edge that weighs 1.
    pub(super) fn one_at(&self) -> impl Fn(Pos, Offset) -> Option<W> {
        |from, by| self.weight(from, by, |weight, _| weight.as_small_integer() == Some(1))
    }

    /// A cheaper cell from which an edge gives `pos` its cost, and that edge's offset.
    #[inline(always)]
    pub(super) fn downhill(
        &self,
        pos: Pos,
        cost_of: impl Fn(Pos) -> Option<W>,
    ) -> Option<(Pos, Offset)> {
        let cost = cost_of(pos)?;
        self.steps.moves().iter().find_map(|&by| {
            let from = self.steps.shape.step_back(pos, self.offset(by))?;
            let before = cost_of(from).filter(|before| *before < cost)?;
            (before.checked_sum(&self.weigh([from, pos], by)?)? == cost)
                .then(|| (from, self.offset(by)))
        })
    }

    /// The route that ends at `goal`. `arrival` gives the move into a cell, or `None` at a start.
    #[inline(always)]
    pub(super) fn trace(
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
