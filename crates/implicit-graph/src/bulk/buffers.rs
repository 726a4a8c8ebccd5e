//! What the engines keep between queries, and how the last one's result is read from that.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashbrown::HashMap;
use once_cell::race::OnceBox;

use super::choice::Engines;
use super::levels::Flood;
use super::listing::by_cost;
use super::windows::{PagedCosts, ReadCosts};
use crate::grid::Pos;
use crate::model::bulk::Scratch;
use crate::model::sealed::Kind;
use crate::model::solver::Algorithm;

/// Costs of the weight type lie apart, on the sheet. They are those of the levels after `exits` or
/// `tiles`, or those of the pages for a map by `windows`. Any known goals' come last.
#[derive(Default)]
pub(super) struct Buffers {
    pub(super) engines: Engines,
    pub(super) starts: Vec<(Pos, f64)>,
    /// Which engine answered, and how many cells it settled.
    pub(super) algorithm: Option<Algorithm>,
    pub(super) settled: usize,
    pub(super) is_map: bool,
    /// The place of each known goal's cost.
    goals: HashMap<Pos, usize>,
    listed: OnceBox<Vec<(Pos, f64)>>,
}

impl Buffers {
    /// This is not generic, so that a user's program compiles nothing of the engines.
    #[inline(never)]
    pub(super) fn open(scratch: &mut Scratch) -> &mut Self {
        let buffers: &mut Self = scratch.get();
        (buffers.algorithm, buffers.listed) = Default::default();
        buffers.starts.clear();
        buffers.goals.clear();
        buffers
    }

    /// The engine that answered, if it works in levels.
    #[inline]
    pub(super) fn flood(&self) -> Option<&dyn Flood> {
        match self.algorithm? {
            Algorithm::Exits => Some(&self.engines.exits),
            Algorithm::Tiles => Some(&self.engines.tiles),
            _ => None,
        }
    }

    /// A cell's level or cost, as the engine has it. A map by `windows` has taken those away.
    pub(super) fn value(&self, pos: Pos) -> Option<f64> {
        match self.algorithm? {
            Algorithm::Sweep => self.engines.sweep.cost(pos),
            Algorithm::Windows => self.engines.windows.cost(pos),
            _ => self.flood()?.level(pos).map(f64::from),
        }
    }

    pub(super) fn add_goal(&mut self, goal: Pos, place: usize) -> Option<()> {
        self.goals.try_reserve(1).ok()?;
        self.goals.insert(goal, place);
        Some(())
    }

    /// Where a cell's cost lies on the sheet.
    #[inline]
    pub(super) fn place(&self, pos: Pos) -> Option<usize> {
        match self.algorithm? {
            _ if !self.is_map => self.place_of_goal(pos),
            Algorithm::Exits => Some(self.engines.exits.kept_level(pos)? as usize),
            Algorithm::Tiles => Some(self.engines.tiles.kept_level(pos)? as usize),
            _ => self.engines.windows.pages.place(pos),
        }
    }

    #[inline(never)]
    fn place_of_goal(&self, goal: Pos) -> Option<usize> {
        self.goals.get(&goal).copied()
    }

    /// A map's cells with their [values](Self::value), cheapest first. The sheet has `len` costs.
    pub(super) fn listed(&self, kind: Kind, len: usize, read: ReadCosts<'_>) -> &[(Pos, f64)] {
        let (Engines { exits, tiles, windows, .. }, levels) = (&self.engines, [0.0, len as f64]);
        self.listed.get_or_init(|| {
            Box::new(match self.algorithm {
                Some(Algorithm::Exits) => by_cost(exits, levels, true, self.settled),
                Some(Algorithm::Tiles) => by_cost(tiles, levels, true, self.settled),
                _ => by_cost(
                    &PagedCosts(&windows.pages, read),
                    windows.range(),
                    kind.is_integer(),
                    self.settled,
                ),
            })
        })
    }
}
