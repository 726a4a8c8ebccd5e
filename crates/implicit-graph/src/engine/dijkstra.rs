//! Dijkstra's algorithm: least costs when no edge is negative.
//!
//! Each node that has been reached has a cost, which is that of the best route found so far, and
//! waits in a queue. Take the cheapest. Any other route to it would have to pass a node that is
//! still waiting, and so is at least as dear already: its cost is final, and it is *settled*. Then
//! *relax* its edges: offer each target this cost plus the edge's weight, and queue the target if
//! that beats what it had.
//!
//! A node whose cost falls is simply queued again, and its older entry is skipped later.
//!
//! With a binary heap this takes O(m log m). While the weights are small integers the queue is a
//! ring of buckets instead, one for each cost, which takes O(n + m).

use core::hash::Hash;

use super::hand_over::{Front, Settled};
use crate::frontier::WideningQueue;
use crate::model::SearchError::BadStartCost;
use crate::model::{Ending, EndingOf, ImplicitGraph, Internal, Solver, Space, Start, Weight};
use crate::run::{
    Failure, Fallible, Halt, Run, are_level, bad_weight, check_not_negative, is_no_edge,
    ordinary_sum, plus_steps, raise, try_each_edge,
};
use crate::store::{Dense, Labels, Link, OPEN};

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
pub(crate) trait Dijkstra: ImplicitGraph {
    /// Settles nodes, cheapest first, until one `is_goal`. The queue holds the open nodes.
    #[inline(never)]
    fn dijkstra<L: Labels<Self::Node, Self::Weight>, F>(
        &self,
        queue: &mut WideningQueue<L::Handle, Self::Weight>,
        labels: &mut L,
        run: &mut Run<'_, Self::Node, Self::Weight>,
        is_goal: &mut F,
    ) -> Fallible<EndingOf<Self>, Self>
    where
        F: FnMut(&Self::Node, &Self::Weight) -> bool,
    {
        let space = self.space();
        while let Some(from) = settle_next(queue, labels, &space) {
            if !run.limit.allows(&from.cost) {
                return Ok(Ending::BeyondLimit);
            } else if is_goal(&from.node, &from.cost) {
                return Ok(Ending::Goal(from.node, from.cost));
            }
            self.expand::<F, L>(queue, labels, &space, run, from)?;
        }
        Ok(Ending::Exhausted)
    }

    /// Relaxes the edges of a settled node. `Caller` gives each loop a closure of its own.
    #[inline(always)]
    fn expand<Caller, L: Labels<Self::Node, Self::Weight>>(
        &self,
        queue: &mut WideningQueue<L::Handle, Self::Weight>,
        labels: &mut L,
        space: &impl Space<Self::Node>,
        run: &mut Run<'_, Self::Node, Self::Weight>,
        from: Settled<Self::Node, Self::Weight>,
    ) -> Fallible<(), Self> {
        let mut has_unusual_edge = false;
        self.numbered_neighbors(
            Internal,
            space,
            &from.node,
            #[inline(always)]
            |number, to, weight| {
                let to = (labels.key(number, &to), to);
                if let Some(step) = queue.step(&weight)
                    && let Some(sum) = ordinary_sum(&from.cost, &weight)
                    && relax(queue, labels, space, Edge { to, sum, step, parent: from.link })
                        .is_ok()
                {
                    return;
                }
                if !is_no_edge(&weight) {
                    raise(&mut has_unusual_edge);
                }
            },
        );
        if has_unusual_edge {
            relax_with_checks(queue, labels, run, &from)?;
        }
        run.meter.hold(|| labels.bytes() + queue.bytes())?;
        Ok(run.meter.expand(labels.discovered())?)
    }
}

impl<G: ImplicitGraph + ?Sized> Dijkstra for G {}

/// Takes the cheapest open node from the queue, and makes its cost final.
#[inline(always)]
pub(super) fn settle_next<N: Clone, W: Weight, L: Labels<N, W>>(
    queue: &mut WideningQueue<L::Handle, W>,
    labels: &mut L,
    space: &impl Space<N>,
) -> Option<Settled<N, W>> {
    loop {
        let handle = queue.pop()?;
        if let Some((cost, link)) = labels.settle(space, &handle) {
            return Some(Settled { node: labels.node(&handle).clone(), cost, link });
        }
    }
}

/// Gives an edge's target the edge's sum, and queues it, if that beats the cost that it had.
/// Fails, with the target if that is at fault, where the store or the queue has no place for it.
#[inline(always)]
pub(super) fn relax<N: Clone, W: Weight, L: Labels<N, W>>(
    queue: &mut WideningQueue<L::Handle, W>,
    labels: &mut L,
    space: &impl Space<N>,
    Edge { to, sum, step, parent }: Edge<N, W>,
) -> Result<(), Option<N>> {
    // No sum beats a settled cost, but an engine that works by marks may not have written that down.
    // Only integers have such engines. For floats the test would be a branch that is hard to predict.
    let is_better =
        |known: &W, is_settled: bool| sum < *known && (W::KIND.is_float() || !is_settled);
    let offer = labels.offer(space, to, &sum, parent, is_better).map_err(Some)?;
    if offer.taken.is_none_or(|to| queue.push(to, step, sum)) { Ok(()) } else { Err(None) }
}

/// An edge that is ready to be relaxed.
pub(crate) struct Edge<N, W> {
    /// The target, with its key in the store.
    pub(crate) to: (usize, N),
    pub(crate) sum: W,
    /// How many buckets past the source the target belongs.
    pub(super) step: u32,
    pub(super) parent: Link,
}

/// [Relaxes](relax) some edges, and says what went wrong if one fails.
#[inline(never)]
pub(super) fn relax_all<N: Clone, W: Weight, L: Labels<N, W>>(
    queue: &mut WideningQueue<L::Handle, W>,
    labels: &mut L,
    space: &impl Space<N>,
    edges: impl Iterator<Item = Edge<N, W>>,
) -> Result<(), Failure<N, W>> {
    for edge in edges {
        if let Err(to) = relax(queue, labels, space, edge) {
            let refusal = to.and_then(|to| labels.refusal(space, &to));
            return Err(refusal.unwrap_or(Halt::OutOfMemory.into()));
        }
    }
    Ok(())
}

/// Relaxes the edges of a node with every check, and widens the queue to suit them.
#[cold]
#[inline(never)]
pub(super) fn relax_with_checks<N: Clone + Eq + Hash, W: Weight, L: Labels<N, W>>(
    queue: &mut WideningQueue<L::Handle, W>,
    labels: &mut L,
    run: &mut Run<'_, N, W>,
    from: &Settled<N, W>,
) -> Result<(), Failure<N, W>> {
    let (graph, space) = (run.graph, run.graph);
    queue.check_memory()?;
    try_each_edge(&graph, &from.node, &mut |to, weight| {
        check_not_negative(&from.node, &to, &weight)?;
        let step = match queue.admit(&weight, &|open| cost_of(labels, &space, open)) {
            Ok(step) => step,
            Err(fault) => return Err(bad_weight(&from.node, to, weight, fault)),
        };
        run.meter.set_solver(queue.solver());
        let Some(sum) = from.cost.checked_sum(&weight) else {
            return run.overflows.pass_over(from.node.clone(), to);
        };
        let is_better = &|known: &_, is_settled: bool| sum < *known && !is_settled;
        if let Some(to) = labels.put(&space, &to, &sum, from.link, is_better)?.taken {
            queue.push_seldom(to, step, sum);
        }
        Ok(())
    })?;
    Ok(queue.check_memory()?)
}

/// The cost of a node that has been queued.
fn cost_of<N: Clone, W: Weight, L: Labels<N, W>>(
    labels: &L,
    space: &impl Space<N>,
    open: &L::Handle,
) -> W {
    labels.label(space, labels.node(open)).map_or_else(W::zero, |label| label.cost.clone())
}

/// Empties the queue, and puts the starts in it. Those that differ in cost are like edges from one
/// common source. From now on, the queue takes only the weights that suit `solver`.
pub(crate) fn queue_starts<N: Clone, W: Weight, L: Labels<N, W>>(
    queue: &mut WideningQueue<L::Handle, W>,
    labels: &L,
    run: &mut Run<'_, N, W>,
    solver: Solver,
) -> Result<(), Failure<N, W>> {
    queue.reset(solver);
    let are_level = are_level(run.starts);
    for Start { node, cost, link } in run.starts {
        let cost_of = &|open: &_| cost_of(labels, &run.graph, open);
        let refusal = |fault| BadStartCost { node: node.clone(), cost: cost.clone(), fault };
        let step = if are_level { 0 } else { queue.admit(cost, cost_of).map_err(refusal)? };
        queue.push_seldom(labels.handle(node, *link), step, cost.clone());
    }
    run.meter.set_solver(queue.solver());
    Ok(queue.check_memory()?)
}

/// Readies the front that an engine with marks alone has left, by writing out the open nodes' costs.
#[cold]
pub(crate) fn take_over<N: Clone + Eq + Hash, W: Weight>(
    Front { graph, queue, cost, unexpanded }: Front<'_, N, W>,
    labels: &mut Dense<W>,
    run: &mut Run<'_, N, W>,
) -> Result<(), Failure<N, W>> {
    let (mut marks, costs) = labels.with_all_costs();
    // A node that is on two levels keeps the cost of the nearer.
    for step in (0..queue.ring.len()).rev() {
        let Some(cost) = plus_steps(&cost, step) else { continue };
        for node in &*queue.ring.bucket(step) {
            if let Some(index) = marks.change_open(graph.index_of(node), OPEN) {
                costs[index].clone_from(&cost);
            }
        }
    }
    run.meter.set_solver(queue.solver());
    let Some(from) = unexpanded else { return Ok(()) };
    relax_with_checks(queue, labels, run, &from)?;
    Ok(run.meter.expand(Labels::<N, _>::discovered(labels))?)
}
