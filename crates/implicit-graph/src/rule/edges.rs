//! A rule's edges, forward or turned round, as the bulk engines ask for them.

use super::corners::{Corners, beside, is_cut};
use super::steps::Steps;
use crate::bulk::edges::{CellGraph, Edges, Lane};
use crate::bulk::runs::{Rule, Runs, WeighRuns, apply};
use crate::grid::{Offset, Pos, Shape};
use crate::model::bulk::Heading;
use crate::model::weight::Weight;

pub(super) struct RuleEdges<'a, T, M, L, R, C> {
    pub(super) steps: &'a Steps<'a, T, M, L>,
    pub(super) rule: &'a R,
    pub(super) corners: &'a C,
    pub(super) heading: Heading,
    pub(super) has_start_costs: bool,
}

impl<T, M: Copy + Into<Offset>, L, R, C> RuleEdges<'_, T, M, L, R, C> {
    #[inline(always)]
    fn turned(&self, by: M) -> Offset {
        let by @ Offset { rows, cols } = by.into();
        match self.heading {
            Heading::Forward => by,
            Heading::Backward => Offset::new(rows.saturating_neg(), cols.saturating_neg()),
        }
    }

    /// The source and the target of the rule's own edge.
    #[inline(always)]
    fn as_ruled(&self, [from, to]: [usize; 2]) -> [usize; 2] {
        if self.heading == Heading::Forward { [from, to] } else { [to, from] }
    }
}

impl<T, M, L, W, R, C> CellGraph<W> for RuleEdges<'_, T, M, L, R, C>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
    C: Corners<T>,
{
    fn shape(&self) -> Shape {
        self.steps.shape
    }

    fn edges<V: Lane, const N: usize>(&self) -> Edges<'_, V, N> {
        Edges::ByMove(Rule {
            shape: self.shape(),
            move_count: self.steps.moves().len(),
            weigher: self,
        })
    }

    fn moves(&self) -> impl Iterator<Item = Offset> {
        self.steps.moves().iter().map(|&by| self.turned(by))
    }

    fn weight(&self, from: Pos, offset: Offset) -> Option<W> {
        let (shape, cells, mut lightest) = (self.shape(), self.steps.cells, None);
        let ends @ [from, to] =
            self.as_ruled([shape.number(from), shape.number(shape.step(from, offset)?)]);
        for &by in self.steps.moves() {
            if self.turned(by) == offset
                && let Some(weight) = (self.rule)(&cells[from], &cells[to], by)
                && !is_cut(self.corners, cells, ends, by.into())
                && lightest.as_ref().is_none_or(|known| weight < *known)
            {
                lightest = Some(weight);
            }
        }
        lightest
    }

    fn may_have_start_costs(&self) -> bool {
        self.has_start_costs
    }
}

impl<T, M, L, W, R, C, V: Lane, const N: usize> WeighRuns<V, N> for RuleEdges<'_, T, M, L, R, C>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
    C: Corners<T>,
{
    fn offset(&self, nth: usize) -> Offset {
        self.turned(self.steps.moves()[nth])
    }

    fn weigh(&self, nth: usize, runs: Runs, out: &mut [[V; N]]) {
        let (cells, rule, corners) = (self.steps.cells, self.rule, self.corners);
        let (by, firsts) = (self.steps.moves()[nth], self.as_ruled(runs.firsts));
        apply(
            cells,
            Runs { firsts, ..runs },
            out,
            #[inline(always)]
            move |from, to, _| rule(from, to, by).map_or(V::NO_EDGE, |weight| V::of(&weight)),
        );
        if const { C::ARE_GUARDED }
            && let Some(firsts) = beside::<T, C>(firsts, by.into())
        {
            apply(cells, Runs { firsts, ..runs }, out, move |a, b, weight| {
                if corners.is_wall(a) | corners.is_wall(b) { V::NO_EDGE } else { weight }
            });
        }
    }
}
