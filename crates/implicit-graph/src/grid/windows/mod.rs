//! The engine for steps to neighbouring cells with any positive weights: relaxation by windows.
//!
//! Dijkstra's algorithm relaxes each edge once, because it takes the cells in just the right order,
//! and keeping that order is most of its work. But any order gives the same costs in the end, if
//! edges are relaxed until no cost falls. A processor relaxes a whole row of edges in two vector
//! instructions, so it pays to relax each a dozen times and keep only a rough order.
//!
//! The grid is cut into *windows* of 16 rows that overlap by one cell, so that every step lies inside
//! some window. Windows wait in a heap, by their *key*: the least cost that has fallen in them since
//! they were last taken up. Taking one up has three steps.
//!
//! 1. Apply the rule to its cells.
//! 2. Relax all its edges, a row at a time, down and then up, until nothing falls (`relax.rs`).
//! 3. Copy each cost that fell on its rim to the windows that share that cell, and queue those.
//!
//! Weights are positive, so nothing below the least key can fall again: those costs are final. Each
//! is the same sum, in the same order, as Dijkstra's algorithm forms, so floats agree to the last bit.
//!
//! No parents are kept. A route is found by walking downhill, which needs every step to raise the
//! cost. So the engine gives up at a weight of zero, or one so small that a float sum would absorb
//! it. It also gives up where a cost might overflow, and where it does too much work for the cells
//! that it reaches, as in corridors.

mod lanes;
mod pages;
mod relax;

use alloc::vec::Vec;

use super::Pos;
use super::rule::{BLOCK, Rule, way_of};
use crate::frontier::heap::Heap;
use crate::model::allocation::try_push;
pub(super) use lanes::{Cost, Sheets};
pub(super) use pages::Pages;
pub(super) use relax::Unfit;
use relax::{Plane, Visit, relax, weight_range};

/// The work of a visit apart from its passes, in passes.
const VISIT: usize = 8;
/// Work that is allowed before any cell is reached, so that a hard start does not end the query.
const FREE_WORK: usize = 1000;

/// Calls its argument with each start and its cost.
type EachStart<'a> = &'a dyn Fn(&mut dyn FnMut(Pos, f64));

/// What the engine needs to know of a query, with its weight type taken out. Every cost that the
/// engine can work with is an exact `f64`.
pub(super) struct Terms<'a> {
    pub(super) starts: EachStart<'a>,
    /// The cells whose costs are wanted, unless all are.
    pub(super) targets: Option<&'a [Pos]>,
    /// Whether a cost is within the query's limit.
    pub(super) allows: &'a dyn Fn(f64) -> bool,
    /// The weight type holds every cost below this.
    pub(super) ceiling: f64,
}

#[derive(Default)]
pub(super) struct Windows {
    pub(super) pages: Pages,
    pub(super) sheets: Sheets,
    /// By page: the window's key, or infinity if it does not wait, and whether it has had a visit.
    states: Vec<(f64, bool)>,
    heap: Heap<u32, f64>,
    /// What the stored costs, the keys and the two costs below are counted from.
    pub(super) base: f64,
    /// The least and the greatest cost so far, and the lightest and the heaviest weight.
    pub(super) costs: [f64; 2],
    weights: [f64; 2],
    /// How many cells have a cost, and how many of those lie within the limit.
    pub(super) reached: usize,
    pub(super) within_limit: usize,
    work: usize,
}

impl Windows {
    // These are not generic, so that the engine is compiled here and not in each user's program.
    pub(super) fn run_narrow(
        &mut self,
        rule: &Rule<'_, i16, 16>,
        terms: &Terms<'_>,
    ) -> Result<(), Unfit> {
        self.run(rule, terms)
    }

    pub(super) fn run_single(
        &mut self,
        rule: &Rule<'_, f32, 8>,
        terms: &Terms<'_>,
    ) -> Result<(), Unfit> {
        self.run(rule, terms)
    }

    pub(super) fn run_double(
        &mut self,
        rule: &Rule<'_, f64, 8>,
        terms: &Terms<'_>,
    ) -> Result<(), Unfit> {
        self.run(rule, terms)
    }

    /// To end as the general engines would, it looks at every edge that they might: those of all
    /// cells that are no dearer than the targets, or, if the DP would run, of all that it can reach.
    fn run<V: Cost<N>, const N: usize>(
        &mut self,
        rule: &Rule<'_, V, N>,
        terms: &Terms<'_>,
    ) -> Result<(), Unfit> {
        let ways = rule.moves().try_fold(0_u8, |ways, by| Some(ways | 1 << way_of(by)?));
        let planes = &mut [Plane([[V::NO_EDGE; N]; BLOCK]); 8];
        let planes = &mut planes[..if ways.ok_or(Unfit::Other)? < 1 << 4 { 4 } else { 8 }];
        self.begin(rule, terms)?;
        let mut targets = terms.targets;
        while let Some((page, key)) = self.heap.pop_lowest() {
            // A window is queued again each time its key falls, and only its first exit counts.
            if self.states[page as usize].0 != key {
                continue;
            }
            while let Some([target, rest @ ..]) = targets
                && self.cost(*target).is_some_and(|cost| cost < self.base + key)
            {
                targets = Some(rest);
            }
            let is_done = targets.is_some_and(<[_]>::is_empty) || !(terms.allows)(self.base + key);
            if is_done && !rule.has_order {
                break;
            }
            self.weigh(rule, page as usize, planes)?;
            self.visit(page as usize, key, planes)?;
            self.check::<V, N>(terms)?;
        }
        self.count_within_limit(terms);
        Ok(())
    }

    /// Forgets the last query, and gives the starts their costs.
    fn begin<V: Cost<N>, const N: usize>(
        &mut self,
        rule: &Rule<'_, V, N>,
        terms: &Terms<'_>,
    ) -> Result<(), Unfit> {
        self.pages.reset(rule.shape, N).or(Err(Unfit::Other))?;
        self.sheets.clear();
        self.states.clear();
        self.heap.clear();
        let [mut least, mut greatest] = [f64::INFINITY, f64::NEG_INFINITY];
        (terms.starts)(&mut |_, cost| [least, greatest] = [least.min(cost), greatest.max(cost)]);
        self.base = if V::IS_RELATIVE { least } else { 0.0 };
        (self.costs, self.weights) =
            ([least - self.base, greatest - self.base], [f64::INFINITY, 0.0]);
        (self.reached, self.work) = (0, 0);
        self.check::<V, N>(terms)?;

        let mut result = Ok(());
        (terms.starts)(&mut |pos, cost| {
            result = result.and_then(|()| self.add_start::<V, N>(pos, cost - self.base));
        });
        result
    }

    fn add_start<V: Cost<N>, const N: usize>(&mut self, pos: Pos, cost: f64) -> Result<(), Unfit> {
        self.reached += usize::from(self.cost(pos).is_none());
        for (window, [row, col]) in self.pages.windows_holding(pos) {
            let page = self.wake::<V, N>(window, cost)?;
            V::sheet(&mut self.sheets)[page][row][col] = V::stored(cost);
        }
        Ok(())
    }

    /// Fills `planes` with the weights of each way *into* each cell of a window.
    fn weigh<V: Cost<N>, const N: usize>(
        &mut self,
        rule: &Rule<'_, V, N>,
        page: usize,
        planes: &mut [Plane<V, N>],
    ) -> Result<(), Unfit> {
        let (corner, mut filled) = (self.pages.corner(page), 0_u8);
        let is_new = !core::mem::replace(&mut self.states[page].1, true);
        for (nth, by) in rule.moves().enumerate() {
            let way = way_of(by).ok_or(Unfit::Other)?;
            let parallel = (filled >> way & 1 == 1).then(|| planes[way]);
            let from = [
                i64::from(corner.row) - i64::from(by.rows),
                i64::from(corner.col) - i64::from(by.cols),
            ];
            rule.weigh_block(nth, from, &mut planes[way].0);
            if is_new {
                let [lightest, heaviest] = weight_range(&planes[way])?;
                self.weights = [self.weights[0].min(lightest), self.weights[1].max(heaviest)];
            }
            if let Some(parallel) = &parallel {
                planes[way].keep_lighter(parallel);
            }
            filled |= 1 << way;
        }
        Ok(())
    }

    /// Relaxes a window, and passes on what fell on its rim.
    fn visit<V: Cost<N>, const N: usize>(
        &mut self,
        page: usize,
        key: f64,
        planes: &[Plane<V, N>],
    ) -> Result<(), Unfit> {
        self.states[page].0 = f64::INFINITY;
        let Visit { passes, reached, greatest, put_off, rim } =
            relax(&mut V::sheet(&mut self.sheets)[page], V::stored(key), planes);
        (self.work, self.reached) = (self.work + VISIT + passes, self.reached + reached);
        self.costs[1] = self.costs[1].max(greatest);
        if let Some(key) = put_off {
            self.wake::<V, N>(self.pages.window(page), key)?;
        }
        for (side, least) in rim.into_iter().enumerate() {
            let (down, right) = (side / 3, side % 3);
            if least < f64::INFINITY
                && let Some(window) = self.pages.beside(page, [down, right])
            {
                let other = self.wake::<V, N>(window, least)?;
                if let Ok([ours, theirs]) =
                    V::sheet(&mut self.sheets).get_disjoint_mut([page, other])
                {
                    share_rim(ours, theirs, [down, right]);
                }
            }
        }
        Ok(())
    }

    /// Queues a window unless it waits with a lower key, and returns its page.
    fn wake<V: Cost<N>, const N: usize>(
        &mut self,
        window: [u32; 2],
        key: f64,
    ) -> Result<usize, Unfit> {
        let page = self.pages.page_for(window).or(Err(Unfit::Other))?;
        if page == self.states.len() {
            let sheet = V::sheet(&mut self.sheets);
            sheet.try_reserve_exact(self.pages.growth(sheet.capacity())).or(Err(Unfit::Other))?;
            sheet.push([[V::UNREACHED; N]; BLOCK]);
            try_push(&mut self.states, (f64::INFINITY, false)).or(Err(Unfit::Other))?;
        }
        if key < self.states[page].0 {
            self.states[page].0 = key;
            self.heap.insert(page as u32, key).or(Err(Unfit::Other))?;
        }
        Ok(page)
    }

    /// Whether every sum so far is exact and has raised its cost, and the work has paid.
    fn check<V: Cost<N>, const N: usize>(&self, terms: &Terms<'_>) -> Result<(), Unfit> {
        let ([least, greatest], [lightest, heaviest]) = (self.costs, self.weights);
        let largest = (self.base + least).abs().max((self.base + greatest + heaviest).abs());
        if greatest + heaviest >= V::CEILING {
            return Err(Unfit::Large);
        }
        let fits = self.base + greatest + heaviest < terms.ceiling && largest < V::LARGEST;
        let pays = self.work <= FREE_WORK + self.reached * V::WORK_PER_CELL / 100;
        let rises = V::IS_RELATIVE || lightest > largest * V::EPSILON;
        if fits && pays && rises { Ok(()) } else { Err(Unfit::Other) }
    }

    fn count_within_limit(&mut self, terms: &Terms<'_>) {
        self.within_limit = self.reached;
        if !(terms.allows)(self.base + self.costs[1]) {
            let read = |first: usize, costs: &mut [f64]| {
                for (place, cost) in (first..).zip(costs) {
                    *cost = self.sheets.cost(place).unwrap_or(f64::INFINITY);
                }
            };
            let mut within = 0;
            self.pages.each_cost(&read, |_, cost| {
                within += usize::from((terms.allows)(self.base + cost))
            });
            self.within_limit = within;
        }
    }

    /// The least cost that has been found for a cell.
    pub(super) fn cost(&self, pos: Pos) -> Option<f64> {
        Some(self.base + self.sheets.cost(self.pages.place(pos)?)?)
    }
}

/// Copies the cells that two windows share. 0, 1 and 2 mean that theirs lies before ours, level
/// with it or after it.
fn share_rim<S: Copy, const N: usize>(
    ours: &[[S; N]; BLOCK],
    theirs: &mut [[S; N]; BLOCK],
    [down, right]: [usize; 2],
) {
    let ends = |side: usize, len: usize| if side == 0 { (0, len - 1) } else { (len - 1, 0) };
    let ((our_row, their_row), (our_col, their_col)) = (ends(down, BLOCK), ends(right, N));
    match (down, right) {
        (1, _) => (0..BLOCK).for_each(|row| theirs[row][their_col] = ours[row][our_col]),
        (_, 1) => theirs[their_row] = ours[our_row],
        _ => theirs[their_row][their_col] = ours[our_row][our_col],
    }
}
