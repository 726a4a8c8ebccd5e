//! The engine for steps to neighbouring cells that weigh 0 or 1: a flood over 8×8 tiles.
//!
//! The flood hands back the cells that it has settled, and pauses where it reaches tiles to which
//! the rule has not been applied. So a short query lays out only a few.

mod bitboard;
mod board;
mod flood;
mod layout;
mod settled;

use super::rule::{RUN, Rule};
use super::{Pos, Shape};
use crate::model::job::{Ending, Finished, Job, Task};
use crate::model::solver::Algorithm;
use crate::model::space::Space;
use crate::model::weight::{SumLaw, Weight};
use crate::run::limit::CostLimit;
use crate::run::starts::are_level;
use bitboard::{SIDE, WAYS, bit_of, bits, pos_of, way_into};
use board::{Board, tile_count};
use flood::{Pause, Wave, advance};
use layout::{Block, fits, lay_out};
use settled::Settled;

/// Does `job`, unless a move, a weight or an overflow needs a general engine.
///
/// To end as that engine would, it looks at every edge that the engine might: those of all cells
/// that are no dearer than the goal, or, if `looks_everywhere` as a sweep does, of all it can reach.
pub(super) fn run<R: Rule>(
    rule: &R,
    job: &mut Job<'_, Pos, R::Weight>,
    looks_everywhere: bool,
    visit: &mut impl FnMut(&Pos, &R::Weight) -> bool,
    mut record: impl FnMut((Pos, usize), &R::Weight, Option<usize>),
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
    job.scratch.lend(|board: &mut Board| {
        board.reset(shape, !is_among(&WAYS[..4]), task != Task::Cost);
        starts.iter().for_each(|start| board.add_start(start.node));
        let mut settled = Settled::new(first.cost.clone(), limit);
        let mut waves = [Wave::default(); 64];
        let strides = WAYS.map(|way| way.rows as isize * shape.cols as isize + way.cols as isize);
        loop {
            let (filled, pause) = advance(board, &mut waves);
            let found = (&waves[..filled], &board.origins[..]);
            match task {
                Task::Distances => settled.read(found, |cells, origin, cost, count| {
                    let parents = board.parents_at(origin);
                    for bit in bits(cells) {
                        let pos = pos_of(bit, origin);
                        let index = pos.row as usize * shape.cols as usize + pos.col as usize;
                        let parent = way_into(&parents, bit)
                            .map(|way| index.wrapping_add_signed(-strides[way]));
                        record((pos, index), cost, parent);
                        *count += 1;
                    }
                    None
                })?,
                _ => settled.read(found, |cells, origin, cost, count| {
                    bits(cells).map(|bit| pos_of(bit, origin)).find(|pos| {
                        *count += 1;
                        visit(pos, cost)
                    })
                })?,
            }
            match pause {
                Pause::Finished => break,
                _ if settled.has_ended_before(board.level) && !looks_everywhere => break,
                Pause::Full => {}
                Pause::AtTile(tile) => {
                    let (origin, mut block) = (board.block_of(tile), Block::default());
                    lay_out(rule, origin, &mut block).then_some(())?;
                    board.add_block(origin, &block).ok()?;
                    if settled.one.is_none() && block.paid != [[0; RUN]; 8] {
                        settled.one = paid_weight(rule, origin);
                    }
                }
            }
        }
        if settled.may_overflow() {
            return None;
        }
        let route = match &settled.ending {
            Ending::Goal(goal, cost) if task == Task::Route => {
                Some(rule.trace((*goal, cost.clone()), |pos| {
                    Some(WAYS[way_into(&board.parents_at(pos), bit_of(pos))?])
                })?)
            }
            _ => None,
        };
        let Settled { ending, count, .. } = settled;
        Some(Finished { ending, route, algorithm: Algorithm::Tiles, settled: count })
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
