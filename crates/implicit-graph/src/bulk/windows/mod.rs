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
use core::mem;

use super::{BLOCK, Block, Costs, Edges, Ended, Outcome, Terms, Unfit, extremes};
use crate::frontier::Heap;
use crate::grid::{Offset, Pos};
use crate::model::Goals;
use crate::run::try_push;
use lanes::{Cost, Page};
pub(super) use pages::Pages;
use relax::{Visit, relax};

/// The work of a visit apart from its passes, in passes.
const VISIT: usize = 8;
/// Work that is allowed before any cell is reached, so that a hard start does not end the query.
const FREE_WORK: usize = 1000;

/// The most bytes of weights that are kept for a second visit.
const MOST_KEPT: usize = 4 << 20;

/// Runs in the narrowest lanes that suit the weights.
pub(super) fn run(terms: &Terms<'_>) -> Ended<Pages> {
    let narrow = terms.views.narrow.as_ref().map(|edges| Windows::run(edges, terms, Costs::Whole));
    match (narrow.unwrap_or(Err(Unfit::Heavy)), &terms.views.single, &terms.views.double) {
        (Err(Unfit::Heavy), Some(edges), _) => Windows::run(edges, terms, Costs::Single),
        (Err(Unfit::Heavy), _, Some(edges)) => Windows::run(edges, terms, Costs::Double),
        (solved, ..) => solved,
    }
}

type Keep<V> = fn(Vec<<V as Cost>::Stored>) -> Costs;

struct Windows<V: Cost, const N: usize> {
    pages: Pages,
    costs: Vec<Page<V, N>>,
    /// By page: the window's key, or infinity if it does not wait, and whether it has had a visit.
    states: Vec<(f64, bool)>,
    heap: Heap<u32, f64>,
    /// The lightest and the heaviest weight so far.
    weights: [f64; 2],
    /// How many cells have a cost.
    reached: usize,
    work: usize,
}

impl<V: Cost, const N: usize> Windows<V, N> {
    fn run(edges: &Edges<'_, V, N>, terms: &Terms<'_>, keep: Keep<V>) -> Ended<Pages> {
        let mut search = Self::begin(terms)?;
        // A rule is applied again at each visit. Reading cell by cell is slower, so the blocks of
        // the latest pages are kept, which are about those of the front.
        let front = (search.pages.windows.rows + search.pages.windows.cols) as usize;
        let room = if let Edges::ByCell(_) = edges { 2 * front } else { 1 };
        let room = room.min(search.pages.count()).min(MOST_KEPT / size_of::<Block<V, N>>());
        let (mut blocks, mut known) = (Vec::new(), terms.known_goals());
        blocks.try_reserve_exact(room).or(Err(Unfit::Other))?;
        while let Some((page, key)) = search.heap.pop_lowest() {
            // A window is queued again each time its key falls, and only its first exit counts.
            let page = page as usize;
            if search.states[page].0 != key {
                continue;
            }
            while known.first().and_then(|&goal| search.cost(goal)).is_some_and(|cost| cost < key) {
                known = &known[1..];
            }
            let has_goals = matches!(terms.goals, Goals::Known(_)) && known.is_empty();
            if (has_goals || !(terms.allows)(key)) && !terms.must_finish {
                break;
            }
            blocks.resize_with(blocks.len().max(page % room + 1), || (None, Block::EMPTY));
            let (owner, block) = &mut blocks[page % room];
            if owner.replace(page) != Some(page) {
                let corner = search.pages.corner(search.pages.owners[page]);
                edges.weigh(corner, block).ok_or(Unfit::Other)?;
            }
            search.visit(page, block, terms)?;
        }
        search.check(terms)?;

        let (mut settled, costs) = (search.reached, search.costs.as_flattened().as_flattened());
        if !(terms.allows)(search.pages.range[1]) {
            let costs = search.pages.cells().filter_map(|(_, place)| V::value(costs[place]));
            settled = costs.filter(|&cost| (terms.allows)(cost)).count();
        }
        let within = |&pos: &Pos| Some((pos, search.cost(pos).filter(|&at| (terms.allows)(at))?));
        let goal = terms.known_goals().iter().map(within).reduce(Option::and).flatten();
        let costs = keep(search.costs.into_flattened().into_flattened());
        Ok((Outcome { goal, is_limited: settled < search.reached, settled, costs }, search.pages))
    }

    /// Gives each start its cost, in every window that holds it.
    fn begin(terms: &Terms<'_>) -> Result<Self, Unfit> {
        let pages = Pages::new(terms.shape, N as u32, terms.start_costs())?;
        terms.afford_costs(pages.count().saturating_mul(BLOCK * N), size_of::<V::Stored>())?;
        let ((costs, states, heap), weights) = (Default::default(), [f64::INFINITY, 0.0]);
        let mut search = Self { pages, costs, states, heap, weights, reached: 0, work: 0 };
        for &(start @ Pos { row, col }, cost) in terms.starts {
            search.reached += usize::from(search.cost(start).is_none());
            for (up, left) in [(1, 1), (1, 0), (0, 1), (0, 0)] {
                let beside = Pos::new(row.saturating_sub(up), col.saturating_sub(left));
                let page = search.wake(search.pages.home(beside), cost)?;
                let corner = search.pages.corner(search.pages.owners[page]);
                let costs = &mut search.costs[page][(row - corner.row) as usize];
                costs[(col - corner.col) as usize] = stored::<V>(cost)?;
            }
        }
        Ok(search)
    }

    /// Relaxes a window, and passes on what fell on its rim.
    fn visit(&mut self, page: usize, block: &Block<V, N>, terms: &Terms<'_>) -> Result<(), Unfit> {
        let (key, was_visited) = mem::replace(&mut self.states[page], (f64::INFINITY, true));
        if !was_visited {
            let [lightest, heaviest] =
                extremes(block.used().as_flattened().as_flattened()).map(V::into);
            self.weights = [self.weights[0].min(lightest), self.weights[1].max(heaviest)];
        }
        self.check(terms)?;
        let Visit { passes, reached, greatest, rim } =
            relax(&mut self.costs[page], stored::<V>(key)?, block);
        (self.work, self.reached) = (self.work + VISIT + passes, self.reached + reached);
        self.pages.range[1] = self.pages.range[1].max(greatest);
        let window = self.pages.owners[page];
        // These costs lie too far above the key for their edges to have been relaxed.
        if greatest >= key + V::SPAN {
            let costs = self.costs[page].as_flattened().iter().filter_map(|&cost| V::value(cost));
            self.wake(
                window,
                costs.filter(|&cost| cost >= key + V::SPAN).fold(greatest, f64::min),
            )?;
        }
        for (side, least) in rim.into_iter().enumerate() {
            let toward = Offset::new(side as i32 / 3 - 1, side as i32 % 3 - 1);
            if least < V::NO_EDGE
                && let Some(window) = self.pages.windows.step(window, toward)
            {
                let other = self.wake(window, least.store(stored::<V>(key)?).into())?;
                let [ours, theirs] =
                    self.costs.get_disjoint_mut([page, other]).or(Err(Unfit::Other))?;
                share_rim(ours, theirs, toward);
            }
        }
        Ok(())
    }

    /// Queues a window unless it waits with a lower key, and returns its page.
    fn wake(&mut self, window: Pos, key: f64) -> Result<usize, Unfit> {
        let page = self.pages.page_for(window)?;
        if page == self.costs.capacity() {
            // The largest steps are skipped, so that the old storage is small beside the new.
            let (wanted, all) = (4 * page.max(1), self.pages.count());
            let more = if wanted > all / 8 { all } else { wanted } - page;
            self.costs.try_reserve_exact(more).or(Err(Unfit::Other))?;
        }
        if page == self.costs.len() {
            self.costs.push([[V::UNREACHED; N]; BLOCK]);
            try_push(&mut self.states, (f64::INFINITY, false))?;
        }
        if key < self.states[page].0 {
            self.states[page].0 = key;
            self.heap.insert(page as u32, key)?;
        }
        Ok(page)
    }

    /// Whether the lanes hold every weight, every sum is exact and raises its cost, and the work pays.
    fn check(&self, terms: &Terms<'_>) -> Result<(), Unfit> {
        let ([least, greatest], [lightest, heaviest]) = (self.pages.range, self.weights);
        let (largest, [ceiling, epsilon]) =
            (least.abs().max((greatest + heaviest).abs()), V::ceiling_and_epsilon());
        if lightest < 0.0 || heaviest >= V::SPAN || largest >= ceiling {
            return Err(Unfit::Heavy);
        }
        // Past 2⁵², an `f64` may no longer tell an integer from the next.
        let is_exact = terms.kind.is_float() || largest < 1.0 / f64::EPSILON;
        let fits = is_exact && greatest + heaviest < terms.range[1];
        let pays = self.work <= FREE_WORK + self.reached * V::WORK_PER_CELL / 100;
        if fits && pays && lightest > largest * epsilon { Ok(()) } else { Err(Unfit::Other) }
    }

    /// The least cost that has been found for a cell.
    fn cost(&self, pos: Pos) -> Option<f64> {
        V::value(self.costs.as_flattened().as_flattened()[self.pages.place(pos)?])
    }
}

fn stored<V: Cost>(cost: f64) -> Result<V::Stored, Unfit> {
    num_traits::cast(cost).ok_or(Unfit::Heavy)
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
