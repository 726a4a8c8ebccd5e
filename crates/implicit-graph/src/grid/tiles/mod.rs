//! The engine for steps to neighbouring cells that weigh 0 or 1: a flood over 8×8 tiles.
//!
//! The flood hands back the cells that it has settled, and pauses where it reaches tiles to which
//! the rule has not been applied. So a short query lays out only a few.

mod bitboard;
mod board;
mod flood;
mod layout;
mod settled;

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::rule::{NarrowRule, WAYS, way_of};
use super::{Offset, Pos, Shape};
use crate::model::allocation::try_push;
use crate::model::job::{Ending, Task};
use crate::model::own::{Attempt, Finished, Job, Shown, Sight};
use crate::model::solver::Algorithm;
use crate::model::space::Space;
use crate::model::weight::{NO_EDGE, SumLaw, Weight};
use crate::run::limit::CostLimit;
use crate::run::starts::are_level;
use bitboard::{SIDE, bit_of, children, pos_of, way_into};
use board::{Board, Wave, tile_count};
use flood::{Pause, advance};
use layout::{lay_out, tile_origin};
use settled::Settled;

#[derive(Default)]
pub(super) struct Tiles {
    board: Board,
    /// What the flood has just settled, cheapest first.
    waves: Vec<Wave>,
    /// Why it then stopped.
    pause: Option<Pause>,
    /// The source and the way of an edge that weighs 1, once one has been laid out.
    paid_edge: Option<(Pos, Offset)>,
}

impl Tiles {
    /// Does `job`, unless a move, a weight or an overflow needs a general engine. `visit` sees each
    /// cell with its cost, and says if it is a goal. `one_at` gives the
    /// weight of a paid edge, since no other way makes a 1 of any type.
    ///
    /// To end as that engine would, it looks at every edge that the engine might: those of all cells
    /// that are no dearer than the goal, or, if the DP would run, of all that it can reach.
    pub(super) fn run<W: Weight>(
        &mut self,
        (rule, one_at): (&NarrowRule<'_>, &dyn Fn(Pos, Offset) -> Option<W>),
        job: &Job<'_, Pos, W>,
        mut visit: impl FnMut(Pos, &W, Arrivals<'_>) -> bool,
    ) -> Attempt<Pos, W> {
        let (first, starts) = (job.starts.first().ok_or(None)?, job.starts);
        if W::sum_law() != SumLaw::Additive || !are_level(starts) {
            return Err(None);
        }
        let keeps_parents = job.task != Task::Cost;
        self.begin(rule, &mut starts.iter().map(|start| start.node), keeps_parents).ok_or(None)?;
        let mut settled = Settled::new(first.cost.clone(), CostLimit(job.max_cost));
        if let Sight::Only(&goal) = job.sight {
            settled.only = Some((
                Pos::new(goal.row - goal.row % SIDE, goal.col - goal.col % SIDE),
                1 << bit_of(goal),
            ));
        }
        let is_done = loop {
            let horizon = if rule.has_order { u32::MAX } else { settled.horizon() };
            match self.flood(rule, horizon, job.sight == Sight::InOrder) {
                Some(true) => {}
                is_done => break is_done.is_some() && !settled.may_overflow(),
            }
            if let (None, Some((from, by))) = (&settled.one, self.paid_edge) {
                settled.one = one_at(from, by);
            }
            let Board { tiles, parents, shape, .. } = &mut self.board;
            let arrivals = Arrivals { parents, shape: *shape };
            if settled.read((&self.waves, tiles), |pos, cost| visit(pos, cost, arrivals)).is_none()
            {
                break false;
            }
        };
        match (is_done, settled.ending) {
            (true, ending) => {
                Ok(Finished { ending, algorithm: Algorithm::Tiles, settled: settled.count })
            }
            (false, Ending::Goal(goal, _)) => Err(Some(self.shown(rule, Some(goal)))),
            (false, _) => Err(Some(self.shown(rule, None))),
        }
    }

    /// Readies the board, unless the rule is plainly not one for tiles.
    fn begin(
        &mut self,
        rule: &NarrowRule<'_>,
        starts: &mut dyn Iterator<Item = Pos>,
        keeps_parents: bool,
    ) -> Option<()> {
        let first = starts.next()?;
        let mut has_corners = false;
        for (nth, by) in rule.moves().enumerate() {
            has_corners |= way_of(by)? >= 4;
            matches!(rule.weigh_one(nth, first), 0 | 1 | NO_EDGE).then_some(())?;
        }
        // Tiles that lie mostly off the grid would take more memory and time than its cells do.
        rule.shape.node_count().filter(|cells| tile_count(rule.shape) <= 128 + cells / 16)?;
        self.board.reset(rule.shape, has_corners, keeps_parents).ok()?;
        self.board.add_start(first);
        starts.for_each(|start| self.board.add_start(start));
        (self.pause, self.paid_edge) = (None, None);
        Some(())
    }

    /// Fills `waves` anew, and returns false if no more are left below the `horizon`.
    fn flood(&mut self, rule: &NarrowRule<'_>, horizon: u32, is_observed: bool) -> Option<bool> {
        match self.pause {
            Some(Pause::Finished) => return Some(false),
            Some(_) if self.board.level >= horizon => return Some(false),
            Some(Pause::AtTile(tile)) => self.add_block(rule, tile)?,
            Some(Pause::Full) | None => {}
        }
        self.waves.resize(64, Wave::default());
        let (filled, pause) = advance(&mut self.board, self.waves.first_chunk_mut()?);
        self.waves.truncate(filled);
        self.pause = Some(pause);
        if is_observed {
            self.split_waves()?;
        }
        Some(true)
    }

    fn add_block(&mut self, rule: &NarrowRule<'_>, tile: usize) -> Option<()> {
        let corner = self.board.block_of(tile);
        let block = lay_out(rule, corner)?;
        self.paid_edge = self.paid_edge.or_else(|| {
            (0..4).find_map(|nth| {
                let way = (0..8).find(|&way| block.sources(nth, 1, way) != 0)?;
                let bit = block.sources(nth, 1, way).trailing_zeros();
                Some((pos_of(bit, tile_origin(corner, nth)), WAYS[way]))
            })
        });
        self.board.add_block(corner, &block).ok()
    }

    /// Free edges join cells of one wave. This splits it so that each cell comes after its parent.
    fn split_waves(&mut self) -> Option<()> {
        for mut wave in core::mem::take(&mut self.waves) {
            let parents = self.arrivals().parents_at(self.board.tiles[wave.slot as usize].origin);
            while wave.cells != 0 {
                let later = children(&parents, wave.cells);
                try_push(&mut self.waves, Wave { cells: wave.cells ^ later, ..wave }).ok()?;
                wave.cells = later;
            }
        }
        Some(())
    }

    /// What the query has been shown. If it has its goal, a best-first engine needs to see no more.
    fn shown(&self, rule: &NarrowRule<'_>, goal: Option<Pos>) -> Shown {
        let (shape, tiles) = (rule.shape, self.board.tiles.iter());
        let goal = goal.map(|goal| shape.number(goal));
        if goal.is_some() && !rule.has_order {
            return Shown { holds: Box::new(|_| true), count: usize::MAX, goal };
        }
        let count = tiles.clone().map(|tile| tile.shown.count_ones() as usize).sum();
        let by_origin: HashMap<_, _> = tiles.map(|tile| (tile.origin, tile.shown)).collect();
        let holds = move |number| {
            let pos @ Pos { row, col } = shape.position(number);
            let shown = by_origin.get(&Pos::new(row - row % SIDE, col - col % SIDE));
            shown.is_some_and(|shown| shown >> bit_of(pos) & 1 == 1)
        };
        Shown { holds: Box::new(holds), count, goal }
    }

    pub(super) fn arrivals(&self) -> Arrivals<'_> {
        Arrivals { parents: &self.board.parents, shape: self.board.shape }
    }
}

/// How the settled cells were entered, for a query that keeps parents.
#[derive(Clone, Copy)]
pub(super) struct Arrivals<'a> {
    parents: &'a [bitboard::Parents],
    shape: Shape,
}

impl Arrivals<'_> {
    #[inline(always)]
    fn parents_at(self, pos: Pos) -> bitboard::Parents {
        self.parents[board::tile_of(pos, self.shape)]
    }

    /// The move that entered `pos`, or `None` for a start.
    #[inline(always)]
    pub(super) fn at(self, pos: Pos) -> Option<Offset> {
        Some(WAYS[way_into(&self.parents_at(pos), bit_of(pos))?])
    }
}
