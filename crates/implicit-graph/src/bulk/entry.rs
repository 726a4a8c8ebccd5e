//! The way into the bulk engines, and the only part of them that knows the weight type.

use alloc::vec::Vec;

use super::blocks::{Class, HEAVY, Lane};
use super::buffers::Buffers;
use super::edges::{CellGraph, Views};
use super::levels::Flood;
use super::terms::{Outcome, Step, Terms};
use crate::grid::Pos;
use crate::model::bulk::{Bulk, Goals, Job, Sheet, Solved};
use crate::model::job::{Ending, Task};
use crate::model::sealed::{Internal, Kind};
use crate::model::solver::Algorithm;
use crate::model::weight::{SumLaw, Weight};
use crate::run::allocation::try_push;
use crate::run::limit::CostLimit;
use crate::run::starts::are_level;

pub(crate) struct Entry<G>(pub(crate) G);

impl<W: Weight, G: CellGraph<W>> Bulk<Pos, W> for Entry<G> {
    fn solve(&self, mut job: Job<'_, Pos, W>, sheet: &mut Sheet<W>) -> Option<Solved<Pos, W>> {
        let (graph, costs, limit) = (&self.0, &mut sheet.costs, CostLimit(job.max_cost));
        let buffers = Buffers::open(&mut sheet.scratch);
        for start in job.starts {
            try_push(&mut buffers.starts, (start.node, value(&start.cost))).ok()?;
        }
        costs.clear();
        costs.extend(
            job.starts.first().map(|start| start.cost.clone()).filter(|cost| limit.allows(cost)),
        );
        let mut one = None;
        let climb = &mut |level: u32, paid: Option<Step>| {
            if let (None, Some(Step { from, by })) = (&one, paid) {
                one = Some(graph.weight(from, by)?);
            }
            one.as_ref().map_or(Some(()), |one| climb(costs, one, level, limit))?;
            Some(costs.len())
        };
        // Looking at one cell spares most grids of heavier weights a whole block for `exits`.
        let first = job.starts.first()?.node;
        let is_heavy =
            |by| graph.weight(first, by).is_some_and(|weight| Class::of(&weight) == HEAVY);
        let has_levels = W::sum_law() == SumLaw::Additive
            && are_level(job.starts)
            && !graph.moves().any(is_heavy);
        let known = if let Goals::Known(known) = job.goals { known } else { &[] };
        let terms = &mut Terms {
            task: job.task,
            starts: &buffers.starts,
            goals: job.goals.reborrow(),
            must_finish: job.must_finish,
            max_bytes: job.max_bytes,
            kind: W::KIND,
            weight_bytes: size_of::<W>(),
            range: [value(&cast::<W>(f64::NEG_INFINITY)), value(&cast::<W>(f64::INFINITY))],
            limit: job.max_cost.map_or(f64::INFINITY, value),
            allows: &|cost| limit.allows(&cast(cost)),
            climb: has_levels.then_some(climb),
        };
        // Lanes that the weight type cannot need are not even compiled.
        let views = Views {
            classes: graph.edges(),
            narrow: if const { W::KIND.is_integer() } { Some(graph.edges()) } else { None },
            single: if const { matches!(W::KIND, Kind::F32) } { Some(graph.edges()) } else { None },
            double: if const { matches!(W::KIND, Kind::F32 | Kind::Other) } {
                None
            } else {
                Some(graph.edges())
            },
        };
        let (algorithm, Outcome { ending, settled }) = buffers.engines.choose(&views, terms)?;

        (buffers.algorithm, buffers.is_map, buffers.settled) =
            (Some(algorithm), job.task == Task::Distances, settled);
        if const { W::KIND.is_primitive() } && algorithm == Algorithm::Windows && buffers.is_map {
            *costs = buffers.engines.windows.take_costs()?;
        }
        let (levels, has_levels) = (costs.len(), buffers.flood().is_some());
        let weight = |costs: &Vec<W>, value: f64| match has_levels {
            true => costs[..levels].get(value as usize).cloned(),
            false => Some(cast(value)).filter(|cost| limit.allows(cost)),
        };
        let ending = match ending {
            Ending::Goal(pos, value) => Ending::Goal(pos, weight(costs, value)?),
            Ending::BeyondLimit => Ending::BeyondLimit,
            Ending::Exhausted => Ending::Exhausted,
        };
        for goal in known {
            let cost = match &ending {
                Ending::Goal(pos, cost) if pos == goal => Some(cost.clone()),
                _ => buffers.value(*goal).and_then(|value| weight(costs, value)),
            };
            if let Some(cost) = cost {
                buffers.add_goal(*goal, costs.len())?;
                try_push(costs, cost).ok()?;
            }
        }
        Some(Solved { ending, algorithm, settled })
    }

    #[inline]
    fn cost<'s>(&self, sheet: &'s Sheet<W>, &pos: &Pos) -> Option<&'s W> {
        let buffers: &Buffers = sheet.scratch.peek()?;
        let cost = sheet.costs.get(buffers.place(pos)?)?;
        (buffers.algorithm != Some(Algorithm::Windows) || *cost != cast(f64::INFINITY))
            .then_some(cost)
    }

    /// `exits` and `tiles` note how each cell was entered. After the others, a parent is a cell from
    /// which an edge gives this one its cost.
    #[inline]
    fn parent(&self, sheet: &Sheet<W>, &pos: &Pos) -> Option<(Pos, W)> {
        let (graph, buffers) = (&self.0, sheet.scratch.peek::<Buffers>()?);
        if const { W::KIND.is_primitive() } && buffers.algorithm == Some(Algorithm::Exits) {
            // Routes through corridors are long, so this case takes a short cut.
            return Some((
                graph.shape().step_back(pos, buffers.engines.exits.arrival(pos)?)?,
                cast(1.0),
            ));
        } else if let Some(flood) = buffers.flood() {
            let by = flood.arrival(pos)?;
            let from = graph.shape().step_back(pos, by)?;
            return Some((from, graph.weight(from, by)?));
        }
        let cost_of = |pos| match buffers.is_map {
            true => self.cost(sheet, &pos).cloned(),
            false => buffers.value(pos).map(cast::<W>),
        };
        let (cost, may_fall) = (cost_of(pos)?, buffers.algorithm == Some(Algorithm::Sweep));
        graph.moves().find_map(|by| {
            let from = graph.shape().step_back(pos, by)?;
            let before = cost_of(from).filter(|before| may_fall || *before < cost)?;
            let weight = graph.weight(from, by)?;
            (before.checked_sum(&weight)? == cost).then_some((from, weight))
        })
    }

    fn listed<'s>(&self, sheet: &'s Sheet<W>) -> impl Iterator<Item = (&'s Pos, W)> + use<'s, W, G>
    where
        Pos: 's,
    {
        let (costs, none) = (&sheet.costs, cast::<W>(f64::INFINITY));
        let read = &|first: usize, values: &mut [f64]| {
            for (known, cost) in values.iter_mut().zip(&costs[first..]) {
                *known = if *cost == none { f64::INFINITY } else { value(cost) };
            }
        };
        let buffers = sheet.scratch.peek::<Buffers>();
        let cells = buffers.map_or(&[][..], |buffers| buffers.listed(W::KIND, costs.len(), read));
        let has_levels = buffers.and_then(Buffers::flood).is_some();
        let cost =
            move |value: f64| if has_levels { costs[value as usize].clone() } else { cast(value) };
        cells.iter().map(move |(pos, value)| (pos, cost(*value)))
    }

    fn may_have_start_costs(&self) -> bool {
        self.0.may_have_start_costs()
    }
}

fn value<W: Weight>(cost: &W) -> f64 {
    cost.approximate().unwrap_or(f64::NAN)
}

#[inline(always)]
fn cast<W: Weight>(value: f64) -> W {
    W::cast(value, Internal)
}

/// Adds the costs of the levels that are within the limit, up to the one after `level`. That an edge
/// from the last level overflows can be an error, wherever it leads.
fn climb<W: Weight>(
    costs: &mut Vec<W>,
    one: &W,
    level: u32,
    limit: CostLimit<'_, W>,
) -> Option<()> {
    let Some(mut cost) = costs.last().cloned() else { return Some(()) };
    for _ in costs.len()..level as usize + 2 {
        cost = cost.checked_sum(one)?;
        if !limit.allows(&cost) {
            break;
        }
        try_push(costs, cost.clone()).ok()?;
    }
    Some(())
}
