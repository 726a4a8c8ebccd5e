//! The way into the bulk engines, and the only part of them that knows the weight type.

use alloc::vec::Vec;

use super::choice;
use super::found::{Found, Places};
use super::{CellGraph, Class, Costs, HEAVY, Lane, PAID, Terms, UNREACHED, Views};
use crate::grid::{Pos, Shape};
use crate::model::{Bulk, Ending, Goals, Internal, Job, Kind, Sheet, Solved, SumLaw, Task, Weight};
use crate::run::{CostLimit, are_level, try_collect, try_push};

pub(crate) struct Entry<G> {
    pub(crate) graph: G,
    pub(crate) shape: Shape,
    pub(crate) may_have_start_costs: bool,
}

impl<W: Weight, G: CellGraph<W>> Bulk<Pos, W> for Entry<G> {
    fn solve(&self, job: Job<'_, Pos, W>, sheet: &mut Sheet<W>) -> Option<Solved<Pos, W>> {
        let (graph, first, limit) = (&self.graph, job.starts.first()?, CostLimit(job.max_cost));
        let weighs = |class| move |_, weight: &W| Class::of(weight) == class;
        // Looking at one cell spares most grids of heavier weights a whole block for `exits`.
        let has_levels = W::sum_law() == SumLaw::Additive
            && are_level(job.starts)
            && graph.edge_into(first.node, weighs(HEAVY)).is_none();
        *sheet = Sheet::default();
        let Sheet { costs, one, notes } = sheet;
        costs.extend(Some(first.cost.clone()).filter(|cost| limit.allows(cost)));
        let climb = &mut |level: u32, paid: Option<Pos>| {
            if let (None, Some(pos)) = (&one, paid) {
                *one = Some(graph.edge_into(pos, weighs(PAID))?.1);
            }
            one.as_ref().map_or(Some(()), |one| climb(costs, one, level, limit))?;
            Some(costs.len())
        };
        // Lanes that the weight type cannot need are not even compiled.
        let views = Views {
            classes: graph.edges(),
            narrow: if const { W::KIND.is_integer() } { Some(graph.edges()) } else { None },
            single: if const { matches!(W::KIND, Kind::F32) } { Some(graph.edges()) } else { None },
            double: if const { fits_doubles::<W>() } { Some(graph.edges()) } else { None },
        };
        let starts = job.starts.iter().map(|start| (start.node, value(&start.cost)));
        let terms = &mut Terms {
            shape: self.shape,
            views: &views,
            task: job.task,
            starts: &try_collect(starts).ok()?,
            // A `&mut dyn` takes on a shorter life only if it is borrowed anew.
            goals: match job.goals {
                Goals::None => Goals::None,
                Goals::Known(cells) => Goals::Known(cells),
                Goals::Passing(predicate) => Goals::Passing(predicate),
            },
            must_finish: job.must_finish,
            max_bytes: job.max_bytes,
            kind: W::KIND,
            weight_bytes: size_of::<W>(),
            range: [value(&cast::<W>(f64::NEG_INFINITY)), value(&cast::<W>(f64::INFINITY))],
            limit: job.max_cost.map_or(f64::INFINITY, value),
            allows: &|cost| limit.allows(&cast(cost)),
            climb: has_levels.then_some(climb),
        };
        let (algorithm, outcome, found) = choice::solve(terms)?;
        let keeps_costs = terms.keeps_costs();
        let ending = match (outcome.goal, &outcome.costs) {
            (Some((pos, level)), Costs::OfLevels) => {
                Ending::Goal(pos, costs[level as usize].clone())
            }
            (Some((pos, cost)), _) => Ending::Goal(pos, cast(cost)),
            _ if outcome.is_limited => Ending::BeyondLimit,
            _ => Ending::Exhausted,
        };
        if keeps_costs {
            take_costs(outcome.costs, if job.task == Task::Longest { -1 } else { 1 }, costs)?;
            *notes = Some(found);
        }
        Some(Solved { ending, algorithm, settled: outcome.settled })
    }

    #[inline]
    fn cost<'s>(&self, sheet: &'s Sheet<W>, &pos: &Pos) -> Option<&'s W> {
        let places = &found(sheet)?.places;
        let cost = sheet.costs.get(places.of(pos)?)?;
        (matches!(places, Places::Levels(_)) || is_reached(cost)).then_some(cost)
    }

    /// `exits` and `tiles` note how each cell was entered. After the others, a parent is a cell from
    /// which an edge gives this one its cost.
    #[inline]
    fn parent(&self, sheet: &Sheet<W>, &pos: &Pos) -> Option<(Pos, W)> {
        let places = &found(sheet)?.places;
        if let Places::Levels(levels) = places {
            let (from, class) = levels.flood.arrival(pos)?;
            return Some((from, if class == PAID { sheet.one.clone()? } else { W::zero() }));
        } else if const { !W::KIND.is_primitive() } {
            return None;
        }
        let cost = sheet.costs.get(places.of(pos)?)?;
        // The sum is tested first, since the other tests would be mispredicted.
        self.graph.edge_into(pos, |from, weight| {
            places.of(from).map(|place| &sheet.costs[place]).is_some_and(|before| {
                before.checked_sum(weight).as_ref() == Some(cost)
                    && (before < cost || matches!(places, Places::Lines(_)) && is_reached(before))
            })
        })
    }

    fn listed<'s>(&self, sheet: &'s Sheet<W>) -> impl Iterator<Item = (&'s Pos, W)> + use<'s, W, G>
    where
        Pos: 's,
    {
        let (costs, found) = (&sheet.costs, found(sheet));
        let read = |place: usize| is_reached(&costs[place]).then(|| value(&costs[place]));
        let cells = found.map_or(&[][..], |found| found.listed(read, W::KIND.is_integer()));
        let has_levels = found.is_some_and(|found| matches!(found.places, Places::Levels(_)));
        let cost = move |at: f64| if has_levels { costs[at as usize].clone() } else { cast(at) };
        cells.iter().map(move |(pos, value)| (pos, cost(*value)))
    }

    fn is_thin(&self) -> bool {
        choice::is_thin(self.shape)
    }

    fn may_have_start_costs(&self) -> bool {
        self.may_have_start_costs
    }
}

#[inline]
fn found<W>(sheet: &Sheet<W>) -> Option<&Found> {
    (&**sheet.notes.as_ref()? as &dyn core::any::Any).downcast_ref()
}

fn value<W: Weight>(cost: &W) -> f64 {
    cost.approximate().unwrap_or(f64::NAN)
}

#[inline(always)]
fn cast<W: Weight>(value: f64) -> W {
    W::cast(value, Internal)
}

const fn fits_doubles<W: Weight>() -> bool {
    W::KIND.is_integer() || matches!(W::KIND, Kind::F64)
}

/// Unless costs come in levels, the weight type's greatest value stands for none.
#[inline(always)]
fn is_reached<W: Weight>(cost: &W) -> bool {
    *cost != cast(f64::INFINITY)
}

/// Puts an engine's costs on the sheet, with whole ones multiplied by `sign`.
fn take_costs<W: Weight>(raw: Costs, sign: i32, costs: &mut Vec<W>) -> Option<()> {
    *costs = match raw {
        Costs::Whole(raw) if const { W::KIND.is_integer() } => convert(raw, |cost| {
            let whole = W::from_integer((sign * cost).into(), Internal);
            whole.filter(|_| cost != UNREACHED).unwrap_or(cast(f64::INFINITY))
        })?,
        Costs::Single(raw) if const { matches!(W::KIND, Kind::F32) } => {
            convert(raw, |cost| cast(cost.into()))?
        }
        Costs::Double(raw) if const { fits_doubles::<W>() } => convert(raw, cast)?,
        _ => return Some(()),
    };
    Some(())
}

/// If the new costs are as wide as the old, they take over their memory.
fn convert<S, W>(raw: Vec<S>, convert: impl FnMut(S) -> W) -> Option<Vec<W>> {
    let costs = raw.into_iter().map(convert);
    if const { size_of::<S>() == size_of::<W>() } {
        Some(costs.collect())
    } else {
        try_collect(costs).ok()
    }
}

/// Adds the costs of the levels that are within the limit, up to the one after `to`. That an edge
/// from the last level overflows can be an error, wherever it leads.
fn climb<W: Weight>(costs: &mut Vec<W>, one: &W, to: u32, limit: CostLimit<'_, W>) -> Option<()> {
    let Some(mut cost) = costs.last().cloned() else { return Some(()) };
    for _ in costs.len()..to as usize + 2 {
        cost = cost.checked_sum(one)?;
        if !limit.allows(&cost) {
            break;
        }
        try_push(costs, cost.clone()).ok()?;
    }
    Some(())
}
