//! Which of the grid engines takes a query about a rule.
//!
//! | The query | Engines, each trying if the one before gives up |
//! |---|---|
//! | A predicate | `sweep` if the moves all lead onward, and otherwise `tiles` |
//! | Known goals | `sweep` if the moves all lead onward, and otherwise `windows` and then `tiles` |
//! | Every cell | `windows`, and then `tiles` if an edge is free or the weights are no plain numbers |

use super::corners::Corners;
use super::edges::Edges;
use super::rule::NarrowRule;
use super::sweep::Sweep;
use super::tiles::Tiles;
use super::windows::{Terms, Unfit, Windows};
use super::{Offset, Pos, field};
use crate::model::job::Ending;
use crate::model::own::{Attempt, Field, Finished, Job, OwnEngines, Scratch};
use crate::model::route::Route;
use crate::model::sealed::{Internal, Kind};
use crate::model::solver::Algorithm;
use crate::model::weight::Weight;
use crate::run::limit::CostLimit;

#[derive(Default)]
struct Buffers {
    tiles: Tiles,
    sweep: Sweep,
    windows: Windows,
    has_swept: bool,
}

/// This is not generic, so that a user's program compiles nothing of [`Buffers`].
#[inline(never)]
fn buffers(scratch: &mut Scratch) -> &mut Buffers {
    scratch.get()
}

fn sweeps<W: Weight>(rule: &NarrowRule<'_>) -> bool {
    W::KIND.is_integer() && rule.has_order && Sweep::takes(rule)
}

impl<T, M, L, W, R, C> Edges<'_, T, M, L, R, C>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
    C: Corners<T>,
{
    /// Runs the windows in the narrowest lanes that suit the weights.
    fn relax(
        &self,
        windows: &mut Windows,
        job: &Job<'_, Pos, W>,
        targets: Option<&[Pos]>,
    ) -> Result<(), Unfit> {
        if const { !W::KIND.is_primitive() } {
            return Err(Unfit::Zero);
        }
        let value = |cost: &W| cost.approximate().unwrap_or(f64::NAN);
        let terms = &Terms {
            starts: &|add| job.starts.iter().for_each(|start| add(start.node, value(&start.cost))),
            targets,
            allows: &|cost| CostLimit(job.max_cost).allows(&W::cast(cost, Internal)),
            ceiling: value(&W::cast(f64::INFINITY, Internal)),
        };
        if const { matches!(W::KIND, Kind::F32) } {
            return self.with_rule(|rule| windows.run_single(rule, terms));
        } else if const { W::KIND.is_integer() } {
            match self.with_rule(|rule| windows.run_narrow(rule, terms)) {
                Err(Unfit::Large) => {}
                result => return result,
            }
        }
        // Past 2⁵², an `f64` may no longer tell an integer from the next.
        let ceiling = if W::KIND.is_integer() { 1.0 / f64::EPSILON } else { f64::INFINITY };
        let exact = |add: &mut dyn FnMut(Pos, f64)| {
            (terms.starts)(&mut |pos, cost| add(pos, if cost > -ceiling { cost } else { ceiling }));
        };
        let terms = &Terms { starts: &exact, ceiling: terms.ceiling.min(ceiling), ..*terms };
        self.with_rule(|rule| windows.run_double(rule, terms))
    }
}

impl<T, M, L, W, R, C> OwnEngines<Pos, W> for Edges<'_, T, M, L, R, C>
where
    M: Copy + Into<Offset>,
    L: AsRef<[M]>,
    W: Weight,
    R: Fn(&T, &T, M) -> Option<W>,
    C: Corners<T>,
{
    fn find(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, Pos, W>,
        mut is_goal: impl FnMut(&Pos, &W) -> bool,
    ) -> Attempt<Pos, W> {
        let Buffers { tiles, sweep, has_swept, .. } = buffers(scratch);
        self.with_rule(|rule| {
            *has_swept = sweeps::<W>(rule);
            if const { W::KIND.is_integer() } && *has_swept {
                return sweep.find(rule, &job, &mut is_goal);
            }
            tiles.run((rule, &self.one_at()), &job, |pos, cost, _| is_goal(&pos, cost))
        })
    }

    fn route_found(&self, scratch: &mut Scratch, goal: (Pos, W)) -> Option<Route<Pos, W>> {
        let Buffers { tiles, sweep, has_swept, .. } = buffers(scratch);
        self.with_rule(|rule| {
            let by_tiles = tiles.arrivals();
            self.trace(
                goal,
                |pos| if *has_swept { sweep.arrival(rule, pos) } else { by_tiles.at(pos) },
            )
        })
    }

    fn reach(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, Pos, W>,
        targets: &[Pos],
        mut is_last: impl FnMut(&Pos, &W) -> bool,
    ) -> Option<Finished<Pos, W>> {
        let windows = &mut buffers(scratch).windows;
        self.with_rule(|rule| !sweeps::<W>(rule)).then_some(())?;
        self.relax(windows, &job, Some(targets)).ok()?;
        let is_cut_short = windows.within_limit < windows.reached;
        let mut ending = if is_cut_short { Ending::BeyondLimit } else { Ending::Exhausted };
        for &pos in targets {
            let cost = windows.cost(pos).map(|cost| W::cast(cost, Internal));
            if let Some(cost) = cost.filter(|cost| CostLimit(job.max_cost).allows(cost))
                && is_last(&pos, &cost)
            {
                ending = Ending::Goal(pos, cost);
            }
        }
        Some(Finished { ending, algorithm: Algorithm::Windows, settled: windows.within_limit })
    }

    fn route_reached(&self, scratch: &mut Scratch, goal: (Pos, W)) -> Option<Route<Pos, W>> {
        let windows = &buffers(scratch).windows;
        let cost_of = |pos| Some(W::cast(windows.cost(pos)?, Internal));
        self.trace(goal, |pos| Some(self.downhill(pos, cost_of)?.1))
    }

    fn fill_field(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, Pos, W>,
        field: &mut Field<W>,
    ) -> Result<Finished<Pos, W>, bool> {
        let windows = &mut buffers(scratch).windows;
        self.relax(windows, &job, None).map_err(|unfit| unfit == Unfit::Zero)?;
        field::fill(field, windows).ok_or(false)?;
        Ok(Finished {
            ending: Ending::Exhausted,
            algorithm: Algorithm::Windows,
            settled: field.len,
        })
    }

    fn settle_all(
        &self,
        scratch: &mut Scratch,
        job: Job<'_, Pos, W>,
        mut record: impl FnMut((Pos, usize), &W, Option<usize>),
    ) -> Option<Finished<Pos, W>> {
        let (tiles, shape) = (&mut buffers(scratch).tiles, self.steps.shape);
        let attempt = self.with_rule(|rule| {
            tiles.run((rule, &self.one_at()), &job, |pos, cost, arrivals| {
                let number = shape.number(pos);
                let parent =
                    arrivals.at(pos).map(|by| number.wrapping_add_signed(-shape.stride(by)));
                record((pos, number), cost, parent);
                false
            })
        });
        attempt.ok()
    }

    #[inline]
    fn cost_in<'f>(&self, field: &'f Field<W>, &pos: &Pos) -> Option<&'f W> {
        field::cost(field, pos)
    }

    fn nodes_in<'f>(&self, field: &'f Field<W>) -> &'f [(Pos, f64)] {
        field::cells(field)
    }

    fn parent_in(&self, field: &Field<W>, &pos: &Pos) -> Option<Pos> {
        Some(self.downhill(pos, |pos| field::cost(field, pos).cloned())?.0)
    }

    fn route_in(&self, field: &Field<W>, goal: (Pos, W)) -> Option<Route<Pos, W>> {
        self.trace(goal, |pos| Some(self.downhill(pos, |pos| field::cost(field, pos).cloned())?.1))
    }
}
