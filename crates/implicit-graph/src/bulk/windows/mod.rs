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
//! 1. Weigh its edges.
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

use super::blocks::{BLOCK, Block};
use super::edges::{Edges, HeldAt, Views};
use super::listing::Costed;
use super::terms::{Outcome, Terms, Unfit};
use crate::frontier::heap::Heap;
use crate::grid::{Offset, Pos};
use crate::model::bulk::Goals;
use crate::model::job::{Ending, Task};
use crate::model::weight::Weight;
use crate::run::allocation::try_push;
use lanes::{Cost, Page, Sheets};
use pages::Pages;
pub(super) use pages::{PagedCosts, ReadCosts};
use relax::{Visit, relax, weight_range};

/// The work of a visit apart from its passes, in passes.
const VISIT: usize = 8;
/// Work that is allowed before any cell is reached, so that a hard start does not end the query.
const FREE_WORK: usize = 1000;

/// The most bytes of weights that are kept for a second visit.
const MOST_KEPT: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Windows {
    pub(super) pages: Pages,
    sheets: Sheets,
    /// By page: the window's key, or infinity if it does not wait, and whether it has had a visit.
    states: Vec<(f64, bool)>,
    heap: Heap<u32, f64>,
    /// What the stored costs, the keys and the two costs below are counted from.
    base: f64,
    /// The least and the greatest cost so far, and the lightest and the heaviest weight.
    costs: [f64; 2],
    weights: [f64; 2],
    /// How many cells have a cost.
    reached: usize,
    work: usize,
}

impl Windows {
    /// Runs in the narrowest lanes that suit the weights.
    pub(super) fn run(&mut self, views: &Views<'_>, terms: &Terms<'_>) -> Result<Outcome, Unfit> {
        let narrow =
            views.narrow.as_ref().map_or(Err(Unfit::Heavy), |edges| self.run_in(edges, terms));
        match (narrow, &views.single, &views.double) {
            (Err(Unfit::Heavy), Some(edges), _) => self.run_in(edges, terms),
            (Err(Unfit::Heavy), _, Some(edges)) => self.run_in(edges, terms),
            (outcome, ..) => outcome,
        }
    }

    fn run_in<V: Cost<N>, const N: usize>(
        &mut self,
        edges: &Edges<'_, V, N>,
        terms: &Terms<'_>,
    ) -> Result<Outcome, Unfit> {
        self.begin(edges, terms)?;
        // A rule is applied again at each visit. Reading cell by cell is slower, so the blocks of
        // the latest pages are kept, which are about those of the front.
        let front = (self.pages.windows.rows + self.pages.windows.cols) as usize;
        let room =
            if let Edges::ByCell(..) = edges { (2 * front).min(self.pages.count()) } else { 1 };
        let room = room.min(MOST_KEPT / size_of::<Block<V, N>>());
        let (mut blocks, mut owners) = (Vec::new(), Vec::new());
        blocks.try_reserve_exact(room).or(Err(Unfit::Other))?;
        let mut known = terms.known_goals();
        while let Some((page, key)) = self.heap.pop_lowest() {
            // A window is queued again each time its key falls, and only its first exit counts.
            let page = page as usize;
            if self.states[page].0 != key {
                continue;
            }
            while let [goal, rest @ ..] = known
                && self.cost(*goal).is_some_and(|cost| cost < self.base + key)
            {
                known = rest;
            }
            let has_goals = matches!(terms.goals, Goals::Known(_)) && known.is_empty();
            if (has_goals || !(terms.allows)(self.base + key)) && !terms.must_finish {
                break;
            }
            let place = page % room;
            while blocks.len() <= place {
                blocks.push(Block::EMPTY);
                try_push(&mut owners, usize::MAX)?;
            }
            if core::mem::replace(&mut owners[place], page) != page {
                edges.weigh(self.pages.corner(page), HeldAt::Target, &mut blocks[place])?;
            }
            self.visit(page, key, &blocks[place])?;
            self.check::<V, N>(terms)?;
        }
        Ok(self.outcome(terms))
    }

    /// Forgets the last query, and gives the starts their costs.
    fn begin<V: Cost<N>, const N: usize>(
        &mut self,
        edges: &Edges<'_, V, N>,
        terms: &Terms<'_>,
    ) -> Result<(), Unfit> {
        self.pages.reset(edges.shape(), N)?;
        let is_copied =
            terms.task == Task::Distances && terms.weight_bytes != size_of::<V::Stored>();
        let copy = if is_copied { BLOCK * N * terms.weight_bytes } else { 0 };
        terms.afford(self.pages.count(), size_of::<Page<V::Stored, N>>() + copy)?;
        self.sheets.clear();
        self.states.clear();
        self.heap.clear();
        let costs = terms.starts.iter().map(|start| start.1);
        let (least, greatest) =
            (costs.clone().fold(f64::INFINITY, f64::min), costs.fold(f64::MIN, f64::max));
        self.base = if V::IS_RELATIVE { least } else { 0.0 };
        (self.costs, self.weights) =
            ([least - self.base, greatest - self.base], [f64::INFINITY, 0.0]);
        (self.reached, self.work) = (0, 0);
        self.check::<V, N>(terms)?;
        for &(pos, cost) in terms.starts {
            self.reached += usize::from(self.cost(pos).is_none());
            for (window, [row, col]) in self.pages.windows_holding(pos) {
                let page = self.wake::<V, N>(window, cost - self.base)?;
                V::sheet(&mut self.sheets)[page][row][col] = V::stored(cost - self.base);
            }
        }
        Ok(())
    }

    /// Relaxes a window, and passes on what fell on its rim.
    fn visit<V: Cost<N>, const N: usize>(
        &mut self,
        page: usize,
        key: f64,
        block: &Block<V, N>,
    ) -> Result<(), Unfit> {
        let (_, was_visited) = core::mem::replace(&mut self.states[page], (f64::INFINITY, true));
        if !was_visited {
            let [lightest, heaviest] = weight_range(block)?;
            self.weights = [self.weights[0].min(lightest), self.weights[1].max(heaviest)];
        }
        let Visit { passes, reached, greatest, put_off, rim } =
            relax(&mut V::sheet(&mut self.sheets)[page], V::stored(key), block);
        (self.work, self.reached) = (self.work + VISIT + passes, self.reached + reached);
        self.costs[1] = self.costs[1].max(greatest);
        if let Some(key) = put_off {
            self.wake::<V, N>(self.pages.window(page), key)?;
        }
        for (side, least) in rim.into_iter().enumerate() {
            let toward = Offset::new(side as i32 / 3 - 1, side as i32 % 3 - 1);
            if least < f64::INFINITY
                && let Some(window) = self.pages.windows.step(self.pages.window(page), toward)
            {
                let other = self.wake::<V, N>(window, least)?;
                if let Ok([ours, theirs]) =
                    V::sheet(&mut self.sheets).get_disjoint_mut([page, other])
                {
                    share_rim(ours, theirs, toward);
                }
            }
        }
        Ok(())
    }

    /// Queues a window unless it waits with a lower key, and returns its page.
    fn wake<V: Cost<N>, const N: usize>(&mut self, window: Pos, key: f64) -> Result<usize, Unfit> {
        let page = self.pages.page_for(window)?;
        if page == self.states.len() {
            let sheet = V::sheet(&mut self.sheets);
            sheet.try_reserve_exact(self.pages.growth(sheet.capacity())).or(Err(Unfit::Other))?;
            sheet.push([[V::UNREACHED; N]; BLOCK]);
            try_push(&mut self.states, (f64::INFINITY, false))?;
        }
        if key < self.states[page].0 {
            self.states[page].0 = key;
            self.heap.insert(page as u32, key)?;
        }
        Ok(page)
    }

    /// Whether every sum so far is exact and has raised its cost, and the work has paid.
    fn check<V: Cost<N>, const N: usize>(&self, terms: &Terms<'_>) -> Result<(), Unfit> {
        let ([least, greatest], [lightest, heaviest]) = (self.costs, self.weights);
        let largest = (self.base + least).abs().max((self.base + greatest + heaviest).abs());
        if greatest + heaviest >= V::CEILING {
            return Err(Unfit::Heavy);
        }
        // Past 2⁵², an `f64` may no longer tell an integer from the next.
        let is_exact = terms.kind.is_float() || largest < 1.0 / f64::EPSILON;
        let fits = is_exact && self.base + greatest + heaviest < terms.range[1];
        let pays = self.work <= FREE_WORK + self.reached * V::WORK_PER_CELL / 100;
        let rises = V::IS_RELATIVE || lightest > largest * V::EPSILON;
        if fits && pays && rises { Ok(()) } else { Err(Unfit::Other) }
    }

    fn outcome(&self, terms: &Terms<'_>) -> Outcome {
        let mut settled = self.reached;
        if !(terms.allows)(self.base + self.costs[1]) {
            let read = &|first: usize, costs: &mut [f64]| {
                for (place, cost) in (first..).zip(costs) {
                    *cost = self.sheets.cost(place).unwrap_or(f64::INFINITY);
                }
            };
            let is_beyond = |cost| !(terms.allows)(self.base + cost);
            PagedCosts(&self.pages, read).each(|_, cost| settled -= usize::from(is_beyond(cost)));
        }
        let within = |&pos: &Pos| {
            Some(Ending::Goal(pos, self.cost(pos).filter(|&cost| (terms.allows)(cost))?))
        };
        let goal = terms.known_goals().iter().map(within).reduce(Option::and).flatten();
        let no_goal = if settled < self.reached { Ending::BeyondLimit } else { Ending::Exhausted };
        Outcome { ending: goal.unwrap_or(no_goal), settled }
    }

    /// Two costs between which all lie.
    pub(super) fn range(&self) -> [f64; 2] {
        self.costs.map(|cost| self.base + cost)
    }

    /// Gives up the costs, by [place](Pages::place), unless memory runs out.
    pub(super) fn take_costs<W: Weight>(&mut self) -> Option<Vec<W>> {
        self.sheets.take(self.base)
    }

    /// The least cost that has been found for a cell.
    pub(super) fn cost(&self, pos: Pos) -> Option<f64> {
        Some(self.base + self.sheets.cost(self.pages.place(pos)?)?)
    }
}

/// Copies the cells that our window shares with the one that lies `toward` it.
fn share_rim<S: Copy, const N: usize>(
    ours: &[[S; N]; BLOCK],
    theirs: &mut [[S; N]; BLOCK],
    toward: Offset,
) {
    let ends = |side: i32, len: usize| if side < 0 { (0, len - 1) } else { (len - 1, 0) };
    let ((our_row, their_row), (our_col, their_col)) =
        (ends(toward.rows, BLOCK), ends(toward.cols, N));
    match (toward.rows, toward.cols) {
        (0, _) => (0..BLOCK).for_each(|row| theirs[row][their_col] = ours[row][our_col]),
        (_, 0) => theirs[their_row] = ours[our_row],
        _ => theirs[their_row][their_col] = ours[our_row][our_col],
    }
}
