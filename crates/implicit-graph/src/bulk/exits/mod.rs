//! The engine for steps to neighbouring cells that all weigh 1. `flood.rs` has the algorithm.
//!
//! The flood pauses where it reaches a block that has not been weighed, or the end of the region for
//! which it has memory. So a short query takes little time, however large the grid.

mod flood;
mod region;

use alloc::vec::Vec;

use super::blocks::{BLOCK, Block, Class, WAYS, WIDE};
use super::edges::Edges;
use super::levels::{Flood, Weigher, corner_of};
use super::listing::Costed;
use super::terms::{Terms, Unfit};
use crate::grid::{Offset, Pos};
use flood::{Maze, Queue, flood, lay_out};
use region::Region;

/// Stands for one more than the way by which a cell was entered.
const START: u8 = WAYS.len() as u8 + 1;

/// A search is long once it has asked for a block for every so many cells: a 32nd of all blocks.
const LONG: usize = 32 * BLOCK * WIDE;

#[derive(Default)]
pub(super) struct Exits {
    /// The cells' words, by place. They are small until a diagonal edge is met, and one list is empty.
    small: Vec<u8>,
    large: Vec<u16>,
    maze: Maze,
    queue: Queue,
    /// How many blocks the flood has asked for.
    blocks: usize,
}

impl Exits {
    /// False if the last query gave up at its first block.
    pub(super) fn has_begun(&self) -> bool {
        !self.maze.is_laid_out.is_empty()
    }

    /// Moves all that is known to a larger region.
    fn move_to(&mut self, new: Region, keeps_costs: bool) -> Result<(), Unfit> {
        let (maze, queue) = (&mut self.maze, &mut self.queue);
        let old = core::mem::replace(&mut maze.region, new);
        match self.large.is_empty() {
            true => self.small = old.moved::<1, _>(&self.small, new)?,
            false => self.large = old.moved::<1, _>(&self.large, new)?,
        }
        maze.is_laid_out = old.moved::<WIDE, _>(&maze.is_laid_out, new)?;
        if keeps_costs {
            maze.levels = old.moved::<1, _>(&maze.levels, new)?;
        }
        for place in &mut queue.places[queue.waiting.clone()] {
            *place = new.place(old.position(*place)) as u32;
        }
        // A set's steps are that of its first way, and then those of the rest.
        for (steps, ways) in maze.steps.iter_mut().zip(WAYS.chunks(4)) {
            for set in 1..steps.len() {
                let [second, third, fourth, _] = steps[set & (set - 1)];
                steps[set] =
                    [new.stride(ways[set.trailing_zeros() as usize]) as u32, second, third, fourth];
            }
        }
        Ok(())
    }

    fn add_block(&mut self, corner: Pos, block: &Block<Class, WIDE>) -> Result<(), Unfit> {
        if block.has_corners && self.large.is_empty() {
            self.large.try_reserve_exact(self.small.len()).or(Err(Unfit::Other))?;
            let words = core::mem::take(&mut self.small).into_iter();
            self.large.extend(words.map(|word| u16::from(word % 16) | u16::from(word / 16) << 8));
        }
        let place = self.maze.region.place(corner);
        match self.large.is_empty() {
            true => lay_out(&mut self.small, &mut self.maze, place, block),
            false => lay_out(&mut self.large, &mut self.maze, place, block),
        }
        Ok(())
    }

    /// Once a search is long, a rule is applied to the whole of a row of blocks. Going through memory
    /// in order saves more than any block that is never reached can waste.
    fn lay_out_ahead(&mut self, weigher: &mut Weigher<'_>, row: u32) -> Result<(), Unfit> {
        let (region, shape) = (self.maze.region, weigher.edges.shape());
        self.blocks += 1;
        if matches!(weigher.edges, Edges::ByMove(_))
            && self.blocks * LONG > region.len()
            && region.len() == Region::whole(shape).len()
        {
            for corner in (0..shape.cols).step_by(WIDE).map(|col| Pos::new(row, col)) {
                if !self.maze.is_laid_out[region.place(corner) / WIDE]
                    && weigh(weigher, corner).is_ok()
                {
                    self.add_block(corner, &weigher.block)?;
                }
            }
        }
        Ok(())
    }

    /// The upper half of a cell's word.
    #[inline]
    fn mark(&self, pos: Pos) -> u8 {
        let Some(place) = self.maze.region.find(pos) else { return 0 };
        self.small.get(place).map_or_else(|| (self.large[place] >> 8) as u8, |word| word >> 4)
    }

    fn set_mark(&mut self, place: usize, mark: u8) {
        match self.small.get_mut(place) {
            Some(word) => *word = mark << 4,
            None => self.large[place] = u16::from(mark) << 8,
        }
    }

    pub(super) fn has_seen(&self, pos: Pos) -> bool {
        self.mark(pos) != 0
    }

    /// As [`Flood::level`], for a query that keeps costs.
    #[inline]
    pub(super) fn kept_level(&self, pos: Pos) -> Option<u32> {
        self.maze.levels.get(self.maze.region.find(pos)?)?.checked_sub(1)
    }
}

/// Weighs a block, and gives up unless all its edges weigh 1.
fn weigh(weigher: &mut Weigher<'_>, corner: Pos) -> Result<(), Unfit> {
    if weigher.weigh(corner)? { Err(Unfit::Free) } else { Ok(()) }
}

impl Flood for Exits {
    fn begin(&mut self, weigher: &mut Weigher<'_>, terms: &Terms<'_>) -> Result<(), Unfit> {
        (self.small, self.large, self.maze, self.blocks) = Default::default();
        // Cells past the goal would be seen but not shown, so `tiles` could not take over from here.
        if terms.must_finish && terms.has_predicate() {
            return Err(Unfit::Free);
        }
        let (shape, corner) = (weigher.edges.shape(), corner_of(terms.starts[0].0));
        weigh(weigher, corner)?;
        let most = u32::try_from(Region::whole(shape).len()).or(Err(Unfit::Other))?;
        terms.afford(
            most as usize,
            size_of::<u16>() + usize::from(terms.keeps_costs()) * size_of::<u32>(),
        )?;

        let region = Region::around(terms.starts.iter().map(|start| start.0), shape);
        self.queue.reset(terms.starts.len())?;
        self.move_to(region, terms.keeps_costs())?;
        self.add_block(corner, &weigher.block)?;
        for &(start, _) in terms.starts {
            self.queue.places[self.queue.waiting.end] = region.place(start) as u32;
            self.queue.waiting.end += usize::from(!self.has_seen(start));
            self.set_mark(region.place(start), START);
        }
        self.queue.end = self.queue.waiting.end;
        Ok(())
    }

    fn advance(&mut self, weigher: &mut Weigher<'_>) -> Result<Option<u32>, Unfit> {
        let Some(&next) = self.queue.places[self.queue.waiting.clone()].first() else {
            return Ok(None);
        };
        let keeps_costs = !self.maze.levels.is_empty();
        if !self.maze.is_laid_out[next as usize / WIDE] {
            let (region, corner) = (self.maze.region, corner_of(self.maze.region.position(next)));
            if let Err(unfit) = weigh(weigher, corner) {
                // Only the cells that a predicate has been shown then count as seen.
                self.queue
                    .waiting
                    .clone()
                    .for_each(|at| self.set_mark(self.queue.places[at] as usize, 0));
                return Err(unfit);
            }
            if region.find(corner).is_none() {
                self.move_to(region.widened(weigher.edges.shape()), keeps_costs)?;
            }
            self.add_block(corner, &weigher.block)?;
            self.lay_out_ahead(weigher, corner.row)?;
        }
        self.queue.make_room()?;
        let Self { small, large, maze, queue, .. } = self;
        match (large.is_empty(), keeps_costs) {
            (true, false) => flood::<_, false>(small, maze, queue),
            (true, true) => flood::<_, true>(small, maze, queue),
            (false, false) => flood::<_, false>(large, maze, queue),
            (false, true) => flood::<_, true>(large, maze, queue),
        }
        Ok(Some(self.queue.level))
    }

    fn keep_below(&mut self, level: usize) -> usize {
        let queue = &mut self.queue;
        if let Some(above) = (queue.level as usize).checked_sub(level) {
            let first = queue.firsts().nth(above).unwrap_or(queue.batch.start);
            queue.batch.end = queue.batch.end.min(first);
        }
        queue.batch.len()
    }

    fn list(&self, cells: &mut Vec<Pos>) {
        let (region, batch) = (self.maze.region, &self.queue.places[self.queue.batch.clone()]);
        cells.extend(batch.iter().map(|&place| region.position(place)));
    }

    fn level(&self, pos: Pos) -> Option<u32> {
        self.kept_level(pos).or_else(|| {
            let Queue { places, batch, level, .. } = &self.queue;
            let place = self.has_seen(pos).then(|| self.maze.region.place(pos) as u32)?;
            let at = batch.clone().find(|&at| places[at] == place)?;
            Some(level - self.queue.firsts().take_while(|&first| first > at).count() as u32)
        })
    }

    #[inline]
    fn arrival(&self, pos: Pos) -> Option<Offset> {
        WAYS.get(usize::from(self.mark(pos)).wrapping_sub(1)).copied()
    }
}

impl Costed for Exits {
    fn each(&self, mut visit: impl FnMut(Pos, f64)) {
        for (place, level) in (0..).zip(&self.maze.levels).filter(|(_, level)| **level != 0) {
            visit(self.maze.region.position(place), (level - 1).into());
        }
    }
}
