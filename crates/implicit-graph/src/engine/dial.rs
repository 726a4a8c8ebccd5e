//! Dial's algorithm, for integer weights up to 127: 0-1 BFS with a ring of lists in place of two.
//!
//! Open nodes have only a few costs, which span no more than the heaviest edge, and each cost has a
//! list. A node needs only a one-byte mark: `top - step` if it is due `step` levels from now. A
//! higher mark is always better, so one comparison tells whether an edge is of any use.
//!
//! `top` falls as the ring advances, which keeps those marks true. Before it gets too low, the open
//! nodes are marked afresh. Settled nodes are not touched, so that costs only the size of the ring.

use super::hand_over::{Settled, Stop, StopOf, Take};
use crate::frontier::batch::Batch;
use crate::frontier::levels::Levels;
use crate::model::graph::ImplicitGraph;
use crate::model::job::Ending;
use crate::model::space::Space;
use crate::model::weight::Weight;
use crate::run::Run;
use crate::run::edges::{plus_steps, raise, try_each_edge};
use crate::run::limit::CostLimit;
use crate::run::meter::{AnyMeter, Interrupt};
use crate::store::Link;
use crate::store::dense::{Dense, OPEN, SETTLED};

const MAX_STEP: u32 = 127;
const HIGHEST_TOP: u8 = SETTLED - 1;
const LOWEST_TOP: u8 = OPEN + MAX_STEP as u8;

pub(crate) struct Dial<N, W> {
    levels: Levels<N>,
    batch: Batch<N>,
    /// The cost of a node on the current level, and its mark.
    pub(crate) cost: W,
    top: u8,
}

impl<N, W: Weight> Default for Dial<N, W> {
    fn default() -> Self {
        let (levels, batch) = Default::default();
        Self { levels, batch, cost: W::zero(), top: HIGHEST_TOP }
    }
}

impl<N: Clone, W: Weight> Dial<N, W> {
    /// Forgets the last query, to take over a search that has come as far as `cost`.
    pub(crate) fn reset(&mut self, cost: &W) {
        if self.levels.len() > 0 {
            self.batch.give_back(self.levels.at(0));
        }
        self.levels.clear();
        self.levels.reach(1);
        (self.cost, self.top) = (cost.clone(), HIGHEST_TOP);
    }

    /// Takes over a queued node, whose step must be 0 or 1.
    pub(crate) fn adopt(
        &mut self,
        marks: &mut Dense<W>,
        space: &impl Space<N>,
        node: N,
        step: u32,
    ) {
        if let Some(index) = marks.find_open(space, &node) {
            marks.set_mark(index, self.top - step as u8);
            self.levels.at(step as usize).push(node);
        }
    }

    /// Expands `from`, and then settles nodes, cheapest first, until one `is_goal`.
    pub(crate) fn run<const COST_ONLY: bool>(
        &mut self,
        graph: &(impl ImplicitGraph<Node = N, Weight = W> + ?Sized),
        marks: &mut Dense<W>,
        run: &mut Run<'_, N, W>,
        mut from: Settled<N, W>,
        is_goal: &mut impl FnMut(&N, &W) -> bool,
    ) -> Result<Stop<N, W>, Interrupt> {
        while self.widen_and_expand(graph, marks, &from) {
            run.meter.expand(marks.discovered())?;
            from = loop {
                match graph.empty_levels::<COST_ONLY>(self, marks, run.limit, run.meter, is_goal)? {
                    Some(Stop::Unfit(from)) => break from,
                    Some(stop) => return Ok(stop),
                    None => self.mark_afresh(marks, &graph.space()),
                }
            };
            self.batch.give_back(self.levels.at(0));
        }
        Ok(Stop::Unfit(from))
    }

    /// Gives up the queued nodes.
    pub(crate) fn drain(&mut self, take: Take<'_, N>) {
        self.batch.give_back(self.levels.at(0));
        for step in (0..self.levels.len()).rev() {
            self.levels.at(step).drain(..).for_each(|node| take(node, step as u32));
        }
    }

    /// Lengthens the ring for the edges of a node and relaxes them, unless one can never fit.
    fn widen_and_expand(
        &mut self,
        graph: &(impl ImplicitGraph<Node = N, Weight = W> + ?Sized),
        marks: &mut Dense<W>,
        from: &Settled<N, W>,
    ) -> bool {
        let (space, mut all_fit) = (graph.space(), true);
        let checked = try_each_edge(graph, &from.node, &mut |to, weight| {
            let step = weight.as_small_integer().filter(|&step| step <= MAX_STEP);
            if let Some(step) = step.filter(|_| from.cost.checked_sum(&weight).is_some()) {
                self.levels.reach(step as usize);
                let edge = (from.link, to, &weight);
                all_fit &= relax::<false, _, _>(&mut self.levels, self.top, marks, &space, edge);
            } else {
                all_fit = false;
            }
            Ok(())
        });
        all_fit && checked.is_ok()
    }

    fn mark_afresh(&mut self, marks: &mut Dense<W>, space: &impl Space<N>) {
        self.top = HIGHEST_TOP;
        // A node that is on two levels keeps the mark of the nearer.
        for step in (0..self.levels.len()).rev() {
            for node in &*self.levels.at(step) {
                if let Some(index) = marks.find_open(space, node) {
                    marks.set_mark(index, self.top - step as u8);
                }
            }
        }
    }
}

/// Queues an edge's target if that improves it. Returns false for an edge that does not fit.
#[inline(always)]
fn relax<const COST_ONLY: bool, N, W: Weight>(
    levels: &mut Levels<N>,
    top: u8,
    marks: &mut Dense<W>,
    space: &impl Space<N>,
    (parent, to, weight): (Link, N, &W),
) -> bool {
    if let Some(step) = weight.as_small_integer().filter(|&step| (step as usize) < levels.len())
        && let Some((index, old_mark)) = marks.find(space, &to)
    {
        let new_mark = top - step as u8;
        if new_mark > old_mark {
            marks.queue::<COST_ONLY>(index, new_mark, parent);
            levels.at(step as usize).push(to);
        }
        return true;
    }
    false
}

trait HotLoop: ImplicitGraph {
    /// Expands level after level until the search stops, or else until `top` is too low.
    #[inline(never)]
    fn empty_levels<const COST_ONLY: bool>(
        &self,
        Dial { levels, batch, cost, top }: &mut Dial<Self::Node, Self::Weight>,
        marks: &mut Dense<Self::Weight>,
        limit: CostLimit<'_, Self::Weight>,
        meter: &mut AnyMeter<'_>,
        is_goal: &mut impl FnMut(&Self::Node, &Self::Weight) -> bool,
    ) -> Result<Option<StopOf<Self>>, Interrupt> {
        let space = self.space();
        while let Some(steps) = levels.advance()
            && let Some(level_cost) = plus_steps(cost, steps as u32)
        {
            (*cost, *top) = (level_cost, *top - steps as u8);
            if *top < LOWEST_TOP {
                return Ok(None);
            } else if !limit.allows(cost) && marks.any_open(&space, levels.at(0)) {
                return Ok(Some(Stop::Ended(Ending::BeyondLimit)));
            } else if plus_steps(cost, levels.len() as u32 - 1).is_none() {
                return Ok(Some(Stop::NearOverflow));
            }
            while let Some(nodes) = batch.take_from(levels.at(0)) {
                marks.log_all(&space, nodes);
                for node in nodes.iter().cloned() {
                    let Some(link) = marks.settle_at::<COST_ONLY, _>(&space, &node, cost) else {
                        continue;
                    };
                    if is_goal(&node, cost) {
                        return Ok(Some(Stop::Ended(Ending::Goal(node, cost.clone()))));
                    }
                    let mut has_unfit_edge = false;
                    self.neighbors(
                        &node,
                        #[inline(always)]
                        |to, weight| {
                            let edge = (link, to, &weight);
                            if !relax::<COST_ONLY, _, _>(levels, *top, marks, &space, edge) {
                                raise(&mut has_unfit_edge);
                            }
                        },
                    );
                    if has_unfit_edge {
                        return Ok(Some(Stop::Unfit(Settled { node, cost: cost.clone(), link })));
                    }
                    meter.expand(marks.discovered())?;
                }
            }
        }
        Ok(Some(Stop::Ended(Ending::Exhausted)))
    }
}

impl<G: ImplicitGraph + ?Sized> HotLoop for G {}
