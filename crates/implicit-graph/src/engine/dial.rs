//! Dial's algorithm, for weights up to 127: 0-1 BFS with a ring of stacks in place of two.
//!
//! Open nodes have only a few costs, which span no more than the heaviest edge, and each cost has a
//! stack. A node needs only a one-byte mark: `top - step` if it is due `step` levels from now. A
//! higher mark is always better, so one comparison tells whether an edge is of any use.
//!
//! `top` falls as the ring advances, which keeps those marks true. Before it gets too low, the open
//! nodes are marked afresh. Settled nodes are not touched, so that costs only the size of the ring.

use super::hand_over::{Open, Settled, Stop, StopOf};
use crate::frontier::levels::{Level, Levels};
use crate::model::graph::ImplicitGraph;
use crate::model::job::Ending;
use crate::model::space::Space;
use crate::model::weight::Weight;
use crate::run::Run;
use crate::run::edges::{is_no_edge, ordinary_sum, try_each_edge};
use crate::run::meter::{AnyMeter, Interrupt};
use crate::store::Link;
use crate::store::dense::{Dense, OPEN, SETTLED};

const MAX_STEP: u32 = 127;
const HIGHEST_TOP: u8 = SETTLED - 1;
const LOWEST_TOP: u8 = OPEN + MAX_STEP as u8;

pub(crate) struct Dial<N, W> {
    levels: Levels<N, W>,
    /// The mark of a node on the current level.
    top: u8,
}

impl<N, W> Default for Dial<N, W> {
    fn default() -> Self {
        Self { levels: Levels::default(), top: HIGHEST_TOP }
    }
}

/// The heaviest edge of a node, if this engine can take all of them.
pub(crate) fn heaviest_step<G: ImplicitGraph + ?Sized>(
    graph: &G,
    marks: &Dense<G::Weight>,
    from: &Settled<G::Node, G::Weight>,
) -> Option<u32> {
    let mut heaviest = Some(0);
    let checked = try_each_edge(graph, &from.node, &mut |to, weight| {
        let is_ordinary =
            from.cost.checked_sum(&weight).is_some() && marks.find(&graph.space(), &to).is_some();
        let step = weight.as_small_integer().filter(|&step| is_ordinary && step <= MAX_STEP);
        heaviest = heaviest.zip(step).map(|(heaviest, step)| heaviest.max(step));
        Ok(())
    });
    heaviest.filter(|_| checked.is_ok())
}

impl<N: Clone, W: Weight> Dial<N, W> {
    pub(crate) fn clear(&mut self) {
        self.levels.clear();
        self.levels.reach(1);
        self.top = HIGHEST_TOP;
    }

    /// Takes over an open node, whose step must be 0 or 1.
    pub(crate) fn adopt(&mut self, marks: &mut Dense<W>, space: &impl Space<N>, open: Open<N, W>) {
        if let Some(index) = marks.find_open(space, &open.node) {
            marks.set_mark(index, self.top - open.step as u8);
            let level = self.levels.at(open.step as usize);
            level.cost = open.cost;
            level.nodes.push(open.node);
        }
    }

    /// Expands `unexpanded`, and then settles nodes, cheapest first, until one `is_goal`.
    pub(crate) fn run(
        &mut self,
        graph: &(impl ImplicitGraph<Node = N, Weight = W> + ?Sized),
        marks: &mut Dense<W>,
        run: &mut Run<'_, N, W>,
        mut unexpanded: Option<Settled<N, W>>,
        is_goal: &mut impl FnMut(&N, &W) -> bool,
    ) -> Result<Stop<N, W>, Interrupt> {
        let space = graph.space();
        loop {
            if let Some(from) = unexpanded.take() {
                let Some(step) = heaviest_step(graph, marks, &from) else {
                    return Ok(Stop::Unfit(from));
                };
                self.levels.reach(step as usize);
                let _ = try_each_edge(graph, &from.node, &mut |to, weight| {
                    relax(
                        &mut self.levels,
                        self.top,
                        marks,
                        &space,
                        (&from.cost, from.link),
                        to,
                        &weight,
                    );
                    Ok(())
                });
                run.meter.expand(marks.len())?;
            }
            if !self.advance(marks, &space) {
                return Ok(Stop::Ended(Ending::Exhausted));
            }
            let level = self.levels.at(0);
            if !run.limit.allows(&level.cost) && marks.any_open(&space, &level.nodes) {
                return Ok(Stop::Ended(Ending::BeyondLimit));
            }
            match graph.empty_level(&mut self.levels, self.top, marks, run.meter, is_goal)? {
                Some(Stop::Unfit(from)) => unexpanded = Some(from),
                Some(ended) => return Ok(ended),
                None => {}
            }
        }
    }

    /// Gives up the open nodes to the next engine.
    pub(crate) fn drain(&mut self, mut take: impl FnMut(Open<N, W>)) {
        for step in (0..self.levels.len() as u32).rev() {
            let Level { cost, nodes } = self.levels.at(step as usize);
            nodes.drain(..).for_each(|node| take(Open { node, cost: cost.clone(), step }));
        }
    }

    /// Moves to the cheapest level that has nodes, if there is one.
    fn advance(&mut self, marks: &mut Dense<W>, space: &impl Space<N>) -> bool {
        let Some(steps) = self.levels.advance() else { return false };
        self.top -= steps as u8;
        if self.top < LOWEST_TOP {
            self.top = HIGHEST_TOP;
            // A node that is on two levels keeps the mark of the nearer.
            for step in (0..self.levels.len()).rev() {
                for node in &self.levels.at(step).nodes {
                    if let Some(index) = marks.find_open(space, node) {
                        marks.set_mark(index, self.top - step as u8);
                    }
                }
            }
        }
        true
    }
}

/// Queues `to` if the edge improves it. Returns false for an edge that does not fit the ring.
#[inline(always)]
fn relax<N, W: Weight>(
    levels: &mut Levels<N, W>,
    top: u8,
    marks: &mut Dense<W>,
    space: &impl Space<N>,
    (cost, parent): (&W, Link),
    to: N,
    weight: &W,
) -> bool {
    if let Some(step) = weight.as_small_integer().filter(|&step| (step as usize) < levels.len())
        && let Some(sum) = ordinary_sum(cost, weight)
        && let Some((index, old_mark)) = marks.find(space, &to)
    {
        let new_mark = top - step as u8;
        if new_mark > old_mark {
            marks.open(index, new_mark, parent);
            let level = levels.at(step as usize);
            level.cost = sum;
            level.nodes.push(to);
        }
        return true;
    }
    is_no_edge(weight)
}

trait HotLoop: ImplicitGraph {
    /// Expands every node of the current level, unless the search stops at one of them.
    #[inline(never)]
    fn empty_level(
        &self,
        levels: &mut Levels<Self::Node, Self::Weight>,
        top: u8,
        marks: &mut Dense<Self::Weight>,
        meter: &mut AnyMeter<'_>,
        is_goal: &mut impl FnMut(&Self::Node, &Self::Weight) -> bool,
    ) -> Result<Option<StopOf<Self>>, Interrupt> {
        let (space, cost) = (self.space(), levels.at(0).cost.clone());
        while let Some(node) = levels.at(0).nodes.pop() {
            let Some(link) = marks.settle_at(&space, &node, &cost) else { continue };
            if is_goal(&node, &cost) {
                return Ok(Some(Stop::Ended(Ending::Goal(node, cost))));
            }
            let mut has_unfit_edge = false;
            self.neighbors(
                &node,
                #[inline(always)]
                |to, weight| {
                    if !relax(levels, top, marks, &space, (&cost, link), to, &weight) {
                        has_unfit_edge = true;
                    }
                },
            );
            if has_unfit_edge {
                return Ok(Some(Stop::Unfit(Settled { node, cost, link })));
            }
            meter.expand(marks.len())?;
        }
        Ok(None)
    }
}

impl<G: ImplicitGraph + ?Sized> HotLoop for G {}
