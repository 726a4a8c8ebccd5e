//! What `exits` and `tiles` share. Their edges weigh 0 or 1, so they settle cells level by level, a
//! cell's *level* being the number of paid edges that lead to it.
//!
//! Neither knows of the graph, goals, limits or the weight type. Each floods on for a short while,
//! and hands back that *batch* of cells, which is judged here. A table gives the cost of each level.
//!
//! A flood also stops at a block that has not been weighed, or at the end of the region for which it
//! has memory. So a short query takes little time, however large the grid.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{
    BLOCK, Block, Class, Classes, Costs, Ended, FREE, HEAVY, Outcome, PAID, Region, Terms, Unfit,
    WAYS, WIDE, corner_of, extremes,
};
use crate::grid::Pos;
use crate::model::{AutoTraits, Goals};
use crate::run::OutOfMemory;

/// The most that a flood takes for a cell, and the same for a level that is kept.
const BYTES: usize = 4;

pub(super) trait Flood: AutoTraits {
    /// Why it cannot take a block whose weights are all 0 or 1, if it cannot.
    fn objection(&self, _block: &Classes, _has_free_edge: bool) -> Option<Unfit> {
        None
    }

    /// Takes its first region, or moves all that it knows to a larger one.
    fn move_to(&mut self, region: Region) -> Result<(), OutOfMemory>;

    /// Lays out the block that has its top left cell at `corner`.
    fn add_block(&mut self, corner: Pos, block: &Classes);

    fn add_start(&mut self, start: Pos) -> Result<(), OutOfMemory>;

    /// The cell that is next, if it has yet to be laid out.
    fn stuck_at(&self) -> Option<Pos>;

    /// Settles the next batch, cheapest first. It returns the level of the last cell, or 0 if the
    /// batch is empty, or `None` if no cell was left. Unless `levels` is empty, it gets one more than
    /// each cell's level, at the cell's place in the region.
    fn advance(&mut self, levels: &mut [u32]) -> Result<Option<u32>, OutOfMemory>;

    /// Leaves in the batch only the cells below a level, and returns their number.
    fn keep_below(&mut self, level: usize) -> usize;

    /// Adds the cells of the batch to `cells`.
    fn list(&self, cells: &mut Vec<Pos>);

    /// The level of a cell of the region, if it is in the batch.
    fn level(&self, pos: Pos) -> Option<u32>;

    /// The source and the weight of the edge that entered a settled cell, or `None` for a start.
    fn arrival(&self, pos: Pos) -> Option<(Pos, Class)>;
}

pub(super) struct Levels {
    pub(super) flood: Box<dyn Flood>,
    region: Region,
    /// For a map, the levels that the flood has [written](Flood::advance).
    kept: Vec<u32>,
    /// The level to which the flood has come.
    pub(super) last: u32,
    /// A cell that a paid edge enters. Only the graph can make a 1 of any weight type.
    paid: Option<Pos>,
}

/// Floods until the query has its ending.
pub(super) fn run(flood: Box<dyn Flood>, terms: &mut Terms<'_>) -> Ended<Levels> {
    terms.climb.as_ref().ok_or(Unfit::Heavy)?;
    let mut levels =
        Levels { flood, region: Region::default(), kept: Vec::new(), last: 0, paid: None };
    let (block, mut starts) = (&mut { Block::EMPTY }, terms.starts.iter().map(|start| start.0));
    let corner = levels.weigh(terms.starts[0].0, block, terms)?;
    let most = u32::try_from(Region::whole(terms.shape).cells()).or(Err(Unfit::Other))?;
    terms.afford(most as usize, BYTES << u8::from(terms.is_map()))?;
    levels.move_to(Region::around(starts.clone(), terms.shape), terms)?;
    levels.flood.add_block(corner, block);
    starts.try_for_each(|start| levels.flood.add_start(start))?;

    let (mut known, mut cells, mut settled) = (terms.known_goals(), Vec::new(), 0);
    let (goal, is_limited) = loop {
        let Some(last) = levels.advance(block, terms)? else { break (None, false) };
        levels.last = levels.last.max(last);
        let within = terms.climb.as_mut().and_then(|climb| climb(last, levels.paid));
        let within = within.ok_or(Unfit::Other)?;
        let (count, mut goal) = (levels.flood.keep_below(within), None);
        if let Goals::Passing(predicate) = &mut terms.goals {
            cells.clear();
            cells.try_reserve(count).or(Err(Unfit::Other))?;
            levels.flood.list(&mut cells);
            goal = predicate.first_goal(&cells).map(|place| cells[place]);
        }
        while let [first, rest @ ..] = known
            && levels.level(*first).is_some_and(|level| level < within)
        {
            (goal, known) = (rest.is_empty().then_some(*first), rest);
        }
        if let Some(goal) = goal {
            let level = levels.level(goal).ok_or(Unfit::Other)?;
            settled += levels.flood.keep_below(level + 1);
            break (Some((goal, level as f64)), false);
        }
        settled += count;
        if last as usize >= within {
            break (None, true);
        }
    };
    while terms.must_finish && levels.advance(block, terms)?.is_some() {}
    Ok((Outcome { goal, is_limited, settled, costs: Costs::OfLevels }, levels))
}

impl Levels {
    /// Lays out the block at which the flood is stuck, if any, and has it [go on](Flood::advance).
    fn advance(&mut self, block: &mut Classes, terms: &Terms<'_>) -> Result<Option<u32>, Unfit> {
        if let Some(pos) = self.flood.stuck_at() {
            // Another bulk engine would show a predicate the same cells again.
            let reason = |unfit| if terms.has_predicate() { Unfit::Other } else { unfit };
            let corner = self.weigh(pos, block, terms).map_err(reason)?;
            if !self.region.holds(pos) {
                self.move_to(Region::around(self.region.corners, terms.shape), terms)?;
            }
            self.flood.add_block(corner, block);
        }
        Ok(self.flood.advance(&mut self.kept)?)
    }

    /// Weighs the block that holds a cell, and returns its top left cell if the flood can take it.
    fn weigh(&mut self, pos: Pos, block: &mut Classes, terms: &Terms<'_>) -> Result<Pos, Unfit> {
        let corner = corner_of(pos);
        terms.views.classes.weigh(corner, block).ok_or(Unfit::Other)?;
        let classes = block.used().as_flattened().as_flattened();
        let [least, greatest] = extremes(classes);
        if self.paid.is_none() && greatest == PAID {
            let nth = classes.iter().take_while(|&&class| class != PAID).count();
            let [row, col] = [nth / WIDE % BLOCK, nth % WIDE].map(|part| part as u32);
            let from = Pos::new(corner.row + row, corner.col + col);
            self.paid = terms.shape.step(from, WAYS[nth / WIDE / BLOCK]);
        }
        let heavy = (least == HEAVY).then_some(Unfit::Heavy);
        heavy.or(self.flood.objection(block, least == FREE)).map_or(Ok(corner), Err)
    }

    fn move_to(&mut self, region: Region, terms: &Terms<'_>) -> Result<(), OutOfMemory> {
        if terms.is_map() {
            self.region.carry(&mut self.kept, [1, 1], region)?;
        }
        self.region = region;
        self.flood.move_to(region)
    }

    /// The level of a cell of a map.
    #[inline]
    pub(super) fn kept(&self, pos: Pos) -> Option<usize> {
        let place = self.region.holds(pos).then(|| self.region.place::<1>(pos))?;
        (*self.kept.get(place)? as usize).checked_sub(1)
    }

    /// The level of a cell of a map, or of the batch.
    fn level(&self, pos: Pos) -> Option<usize> {
        self.region.holds(pos).then_some(())?;
        self.kept(pos).or_else(|| Some(self.flood.level(pos)? as usize))
    }

    /// The cells of a map, with their levels.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Pos, f64)> + Clone {
        let kept = (0..).zip(&self.kept).filter(|(_, level)| **level != 0);
        kept.map(|(place, &level)| (self.region.position::<1>(place), f64::from(level - 1)))
    }
}
