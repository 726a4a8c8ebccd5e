//! The one place that chooses among the bulk engines.
//!
//! | Moves and weights | Questions | Engine |
//! |---|---|---|
//! | A rule's moves all lead onward, and weights are integers | All but maps | `sweep` |
//! | To neighbouring cells, and all weigh 1 | All | `exits` |
//! | To neighbouring cells, and weigh 0 or 1 | All | `tiles` |
//! | To neighbouring cells, and weigh any positive number | Those with no predicate | `windows` |
//!
//! Weights are known only as they are met, so `exits` goes first, and the first block that it cannot
//! take decides which row applies. Any other engine hands over only to the general ones.

use super::blocks::BLOCK;
use super::edges::{Edges, Views};
use super::exits::Exits;
use super::levels;
use super::sweep::{Plan, Sweep};
use super::terms::{Outcome, Terms, Unfit};
use super::tiles::Tiles;
use super::windows::Windows;
use crate::grid::Shape;
use crate::model::job::Task;
use crate::model::solver::Algorithm;

#[derive(Default)]
pub(super) struct Engines {
    pub(super) sweep: Sweep,
    pub(super) exits: Exits,
    pub(super) tiles: Tiles,
    pub(super) windows: Windows,
}

impl Engines {
    pub(super) fn choose(
        &mut self,
        views: &Views<'_>,
        terms: &mut Terms<'_>,
    ) -> Option<(Algorithm, Outcome)> {
        let Self { sweep, exits, tiles, windows } = self;
        let (algorithm, outcome) = if let Some(Edges::ByMove(rule)) = &views.narrow
            && terms.task != Task::Distances
            && let Some(plan) = Plan::new(rule)
        {
            (Algorithm::Sweep, sweep.run(rule, plan, terms))
        } else if is_thin(views.classes.shape()) {
            return None;
        } else {
            match levels::run(exits, &views.classes, terms, None) {
                Err(Unfit::Free) => {
                    let was_shown = |pos| exits.has_seen(pos);
                    let before = exits.has_begun().then_some(&was_shown as _);
                    (Algorithm::Tiles, levels::run(tiles, &views.classes, terms, before))
                }
                Err(Unfit::Heavy) if !terms.has_predicate() => {
                    *exits = Exits::default();
                    (Algorithm::Windows, windows.run(views, terms))
                }
                outcome => (Algorithm::Exits, outcome),
            }
        };
        Some((algorithm, outcome.ok()?))
    }
}

/// Blocks that lie mostly off the grid would take more memory and time than its cells do.
fn is_thin(Shape { rows, cols }: Shape) -> bool {
    let blocks = |len: u32| u64::from(len.div_ceil(BLOCK as u32));
    blocks(rows) * blocks(cols) > 32 + u64::from(rows) * u64::from(cols) / 64
}
