//! The engine for steps to neighbouring cells that weigh 0 or 1: a flood over 8×8 tiles.
//!
//! The flood hands back the cells that it has settled, and pauses where it reaches tiles to which
//! the rule has not been applied. So a short query lays out only a few.

mod bitboard;
mod flood;
mod layout;

use super::rule::{RUN, Rule};
use super::{Pos, Shape};
use crate::model::job::{Ending, Finished, Job, Task};
use crate::model::solver::Algorithm;
use crate::model::space::Space;
use crate::model::weight::{SumLaw, Weight};
use crate::run::limit::CostLimit;
use crate::run::starts::are_level;
use bitboard::{SIDE, WAYS, pos_of};
use flood::{Flood, Pause, Wave, tile_count};
use layout::{Block, fits, lay_out};

/// Does `job`, unless a move, a weight or an overflow needs a general engine.
///
/// To end as that engine would, it looks at every edge that the engine might: those of all cells
/// that are no dearer than the goal, or, if `looks_everywhere` as a sweep does, of all it can reach.
pub(super) fn run<R: Rule>(
    rule: &R,
    job: &mut Job<'_, Pos, R::Weight>,
    looks_everywhere: bool,
    visit: &mut impl FnMut(&Pos, &R::Weight) -> bool,
    mut record: impl FnMut(Pos, &R::Weight, Option<usize>),
) -> Option<Finished<Pos, R::Weight>> {
    let (shape, first) = (rule.shape(), job.starts.first()?);
    let is_among = |ways: &[_]| rule.moves().iter().all(|&by| ways.contains(&by.into()));
    let suits = R::Weight::sum_law() == SumLaw::Additive
        && is_among(&WAYS)
        && rule.moves().iter().filter_map(|&by| rule.weigh(first.node, by)).all(|edge| fits(&edge))
        && are_level(job.starts)
        && !is_too_thin(shape);
    if !suits {
        return None;
    }
    let (task, starts, limit) = (job.task, job.starts, CostLimit(job.max_cost));
    job.scratch.lend(|flood: &mut Flood| {
        flood.reset(shape, !is_among(&WAYS[..4]), task != Task::Cost);
        starts.iter().for_each(|start| flood.add_start(start.node));
        let mut reader = Reader::new(first.cost.clone(), limit);
        let mut waves = [Wave::default(); 64];
        loop {
            let (filled, pause) = flood.advance(&mut waves);
            match task {
                Task::Distances => reader.read(&waves[..filled], &mut |&pos, cost| {
                    let parent = flood.way_into(pos).and_then(|by| rule.step_back(pos, by));
                    record(pos, cost, parent.and_then(|parent| shape.index_of(&parent)));
                    false
                })?,
                _ => reader.read(&waves[..filled], visit)?,
            }
            match pause {
                Pause::Finished => break,
                _ if reader.has_ended_before(flood.level()) && !looks_everywhere => break,
                Pause::Full => {}
                Pause::AtBlock(origin) => {
                    let mut block = Block::default();
                    lay_out(rule, origin, &mut block).then_some(())?;
                    flood.add_block(origin, &block).ok()?;
                    if reader.one.is_none() && block.paid != [[0; RUN]; 8] {
                        reader.one = paid_weight(rule, origin);
                    }
                }
            }
        }
        // An edge that overflows can be an error even if it leads to a settled cell.
        if let Some(one) = &reader.one {
            reader.cost.checked_sum(one)?;
        }
        let route = match &reader.ending {
            Ending::Goal(goal, cost) if task == Task::Route => {
                Some(rule.trace((*goal, cost.clone()), |pos| flood.way_into(pos))?)
            }
            _ => None,
        };
        let Reader { ending, settled, .. } = reader;
        Some(Finished { ending, route, algorithm: Algorithm::Tiles, settled })
    })
}

/// Tiles that lie mostly off the grid would take more memory and time than its cells do.
fn is_too_thin(shape: Shape) -> bool {
    shape.node_count().is_none_or(|cells| tile_count(shape) > 128 + cells / 16)
}

/// The weight of a paid edge in the block at `origin`, since no other way makes a 1 of any type.
#[cold]
fn paid_weight<R: Rule>(rule: &R, origin: Pos) -> Option<R::Weight> {
    let Shape { rows, cols } = rule.shape();
    let block = Shape::new(SIDE.min(rows - origin.row), (RUN as u32).min(cols - origin.col));
    block.by_rows().find_map(|Pos { row, col }| {
        let from = Pos::new(origin.row + row, origin.col + col);
        let mut weights = rule.moves().iter().filter_map(|&by| rule.weigh(from, by));
        weights.find(|weight| weight.as_small_integer() == Some(1))
    })
}

/// Turns waves into cells with costs, until it has the query's ending.
struct Reader<'a, W> {
    limit: CostLimit<'a, W>,
    /// The weight of a paid edge, once one has been laid out.
    one: Option<W>,
    /// The level of the last wave, and its cost.
    level: u32,
    cost: W,
    /// While this is `Exhausted`, the search goes on.
    ending: Ending<Pos, W>,
    ending_level: u32,
    settled: usize,
}

impl<'a, W: Weight> Reader<'a, W> {
    fn new(cost: W, limit: CostLimit<'a, W>) -> Self {
        let ending = if limit.allows(&cost) { Ending::Exhausted } else { Ending::BeyondLimit };
        Self { limit, one: None, level: 0, cost, ending, ending_level: 0, settled: 0 }
    }

    fn has_ended_before(&self, level: u32) -> bool {
        match self.ending {
            Ending::Goal(..) => self.ending_level < level,
            Ending::BeyondLimit => true,
            Ending::Exhausted => false,
        }
    }

    /// Returns `None` if a cost overflows.
    #[inline(never)]
    fn read(&mut self, waves: &[Wave], visit: &mut impl FnMut(&Pos, &W) -> bool) -> Option<()> {
        let (mut is_searching, mut settled) = (matches!(self.ending, Ending::Exhausted), 0);
        for &Wave { mut cells, origin, level } in waves {
            if level != self.level {
                (self.level, self.cost) = (level, self.cost.checked_sum(self.one.as_ref()?)?);
                if is_searching && !self.limit.allows(&self.cost) {
                    (self.ending, is_searching) = (Ending::BeyondLimit, false);
                }
            }
            while is_searching && cells != 0 {
                let pos = pos_of(cells.trailing_zeros(), origin);
                (cells, settled) = (cells & (cells - 1), settled + 1);
                if visit(&pos, &self.cost) {
                    (self.ending, is_searching) = (Ending::Goal(pos, self.cost.clone()), false);
                    self.ending_level = level;
                }
            }
        }
        self.settled += settled;
        Some(())
    }
}
