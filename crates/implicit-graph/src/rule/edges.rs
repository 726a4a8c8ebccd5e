//! A rule's edges, forward or turned round, as the bulk engines ask for them.

use super::corners::{Corners, beside, is_cut};
use super::steps::Steps;
use crate::bulk::{CellGraph, Edges, Lane, Rule, Runs, WeighRuns, apply};
use crate::grid::{Offset, Pos};
use crate::model::{Heading, Weight};

pub(super) struct RuleEdges<'a, T, M, L, R, C> {
    pub(super) steps: &'a Steps<'a, T, M, L>,
    pub(super) rule: &'a R,
    pub(super) corners: &'a C,
    pub(super) heading: Heading,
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
    fn edges<V: Lane, const N: usize>(&self) -> Edges<'_, V, N> {
        Edges::ByMove(Rule {
            shape: self.steps.shape,
            has_order: self.steps.order.is_some(),
            weigher: self,
        })
    }

    #[inline]
    fn edge_into(&self, pos: Pos, fits: impl Fn(Pos, &W) -> bool) -> Option<(Pos, W)> {
        let (shape, cells) = (self.steps.shape, self.steps.cells);
        for &by in self.steps.moves() {
            let Some(source) = shape.step_back(pos, self.turned(by)) else { continue };
            let ends @ [from, to] = self.as_ruled([shape.number(source), shape.number(pos)]);
            if let Some(weight) = (self.rule)(&cells[from], &cells[to], by)
                && fits(source, &weight)
                && !is_cut(self.corners, cells, ends, by.into())
            {
                return Some((source, weight));
            }
        }
        None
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
    fn offset(&self, nth: usize) -> Option<Offset> {
        Some(self.turned(*self.steps.moves().get(nth)?))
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
