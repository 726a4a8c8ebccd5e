//! The one place that chooses among the bulk engines.
//!
//! | Moves and weights | Questions | Engine |
//! |---|---|---|
//! | A rule's moves all lead onward, and weights are integers | All but maps, and a longest route | `sweep` |
//! | To neighbouring cells, and all weigh 1 | Least costs | `exits` |
//! | To neighbouring cells, and weigh 0 or 1 | Least costs | `tiles` |
//! | To neighbouring cells, and weigh any positive number | Those with no predicate | `windows` |
//!
//! Weights are known only as they are met, so `exits` goes first, and the first block that it cannot
//! take decides which row applies. Once a predicate has seen a cell, only a general engine can take over.

use alloc::boxed::Box;

use super::exits::Exits;
use super::found::{Found, Places};
use super::sweep::{self, Plan};
use super::tiles::Tiles;
use super::{BLOCK, Edges, Ended, Outcome, Terms, Unfit};
use super::{levels, windows};
use crate::grid::Shape;
use crate::model::{Algorithm, Notes, Task};

pub(super) fn solve(terms: &mut Terms<'_>) -> Option<(Algorithm, Outcome, Notes)> {
    if let Some(Edges::ByMove(rule)) = &terms.views.narrow
        && rule.has_order
        && terms.task != Task::Distances
        && let Some(plan) = Plan::new(rule)
    {
        return keep(Algorithm::Sweep, sweep::run(rule, plan, terms), Places::Lines);
    } else if terms.task == Task::Longest || is_thin(terms.shape) {
        return None;
    }
    let solved = match levels::run(Box::<Exits<u8>>::default(), terms) {
        Err(Unfit::Corner) => levels::run(Box::<Exits<u16>>::default(), terms),
        solved => solved,
    };
    match solved {
        Err(Unfit::Free) => {
            let tiles = Box::new(Tiles::new(terms.task != Task::Cost));
            keep(Algorithm::Tiles, levels::run(tiles, terms), Places::Levels)
        }
        Err(Unfit::Heavy) if !terms.has_predicate() => {
            keep(Algorithm::Windows, windows::run(terms), Places::Pages)
        }
        solved => keep(Algorithm::Exits, solved, Places::Levels),
    }
}

fn keep<T>(
    algorithm: Algorithm,
    solved: Ended<T>,
    as_places: fn(T) -> Places,
) -> Option<(Algorithm, Outcome, Notes)> {
    let (outcome, places) = solved.ok()?;
    let found =
        Found { places: as_places(places), settled: outcome.settled, listed: <_>::default() };
    Some((algorithm, outcome, Box::new(found)))
}

/// Blocks that lie mostly off the grid would take more memory and time than its cells do.
pub(super) fn is_thin(Shape { rows, cols }: Shape) -> bool {
    let blocks = |len: u32| u64::from(len.div_ceil(BLOCK as u32));
    blocks(rows) * blocks(cols) > 32 + u64::from(rows) * u64::from(cols) / 64
}
