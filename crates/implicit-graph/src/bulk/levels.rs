//! What `exits` and `tiles` share. Their edges weigh 0 or 1, so they settle cells level by level, a
//! cell's *level* being the number of paid edges that lead to it.
//!
//! Neither knows of goals, limits or the weight type. Each floods on for a short while, and hands
//! back that *batch* of cells, which is judged here. A table gives the cost of each level.

use alloc::vec::Vec;

use super::blocks::{BLOCK, Block, Class, FREE, HEAVY, PAID, WAYS, WIDE};
use super::edges::{Edges, HeldAt};
use super::terms::{Outcome, Step, Terms, Unfit};
use crate::grid::{Offset, Pos};
use crate::model::bulk::Goals;
use crate::model::job::Ending;

pub(super) trait Flood {
    /// Forgets the last query, and puts the starts on level 0.
    fn begin(&mut self, weigher: &mut Weigher<'_>, terms: &Terms<'_>) -> Result<(), Unfit>;

    /// Settles the next batch, cheapest first. It returns the last level that it has come to,
    /// or `None` if no cell is left.
    fn advance(&mut self, weigher: &mut Weigher<'_>) -> Result<Option<u32>, Unfit>;

    /// Leaves in the batch only the cells below a level, and returns their number.
    fn keep_below(&mut self, level: usize) -> usize;

    /// Adds the cells of the batch to `cells`.
    fn list(&self, cells: &mut Vec<Pos>);

    /// The level of a cell of the batch, or of any settled cell if the query keeps costs.
    fn level(&self, pos: Pos) -> Option<u32>;

    /// The move that entered a settled cell, or `None` for a start.
    fn arrival(&self, pos: Pos) -> Option<Offset>;
}

/// Weighs blocks, and gives up at a weight that is neither 0 nor 1.
pub(super) struct Weigher<'a> {
    pub(super) edges: &'a Edges<'a, Class, WIDE>,
    pub(super) block: Block<Class, WIDE>,
    /// An edge that weighs 1. Only the graph can make a 1 of any weight type.
    paid: Option<Step>,
}

impl Weigher<'_> {
    /// Weighs the block that has its top left cell at `corner`, and says if an edge of it is free.
    pub(super) fn weigh(&mut self, corner: Pos) -> Result<bool, Unfit> {
        self.edges.weigh(corner, HeldAt::Source, &mut self.block)?;
        let weights = self.block.used().as_flattened().as_flattened();
        let classes = union(weights);
        if self.paid.is_none() && classes & PAID != 0 {
            self.paid = weights.iter().position(|&class| class == PAID).map(|place| {
                let [row, col] = [place / WIDE % BLOCK, place % WIDE].map(|part| part as u32);
                let from = Pos::new(corner.row + row, corner.col + col);
                Step { from, by: WAYS[place / WIDE / BLOCK] }
            });
        }
        if classes & HEAVY != 0 { Err(Unfit::Heavy) } else { Ok(classes & FREE != 0) }
    }
}

#[cfg_attr(feature = "std", multiversion::multiversion(targets("x86_64+avx2")))]
fn union(classes: &[Class]) -> Class {
    classes.iter().fold(0, core::ops::BitOr::bitor)
}

/// The top left cell of the block that holds a cell.
pub(super) fn corner_of(Pos { row, col }: Pos) -> Pos {
    Pos::new(row - row % BLOCK as u32, col - col % WIDE as u32)
}

/// Floods until the query has its ending. A predicate is spared the cells that it has seen `before`.
pub(super) fn run(
    flood: &mut dyn Flood,
    edges: &Edges<'_, Class, WIDE>,
    terms: &mut Terms<'_>,
    before: Option<&dyn Fn(Pos) -> bool>,
) -> Result<Outcome, Unfit> {
    terms.climb.as_ref().ok_or(Unfit::Heavy)?;
    let weigher = &mut Weigher { edges, block: Block::EMPTY, paid: None };
    flood.begin(weigher, terms)?;
    let (mut known, mut cells, mut settled) = (terms.known_goals(), Vec::new(), 0);
    let ending = loop {
        let Some(last) = flood.advance(weigher)? else { break Ending::Exhausted };
        let within = terms.climb.as_mut().and_then(|climb| climb(last, weigher.paid));
        let within = within.ok_or(Unfit::Other)?;
        let (count, mut goal) = (flood.keep_below(within), None);
        if let Goals::Passing(first_goal) = &mut terms.goals {
            cells.clear();
            cells.try_reserve(count).or(Err(Unfit::Other))?;
            flood.list(&mut cells);
            if let Some(before) = before {
                cells.retain(|&pos| !before(pos));
            }
            goal = first_goal(&cells).map(|place| cells[place]);
        }
        while let [first, rest @ ..] = known
            && flood.level(*first).is_some_and(|level| (level as usize) < within)
        {
            (goal, known) = (rest.is_empty().then_some(*first), rest);
        }
        if let Some(goal) = goal {
            let level = flood.level(goal).ok_or(Unfit::Other)?;
            settled += flood.keep_below(level as usize + 1);
            break Ending::Goal(goal, level.into());
        }
        settled += count;
        if last as usize >= within {
            break Ending::BeyondLimit;
        }
    };
    while terms.must_finish && flood.advance(weigher)?.is_some() {}
    Ok(Outcome { ending, settled })
}
