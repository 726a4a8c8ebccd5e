//! A*: expand nodes in order of their cost plus an estimate of what is left.
//!
//! A node whose cost falls after its expansion is opened again. That keeps the answer right when
//! the estimate is admissible but not consistent.
//!
//! Cost plus estimate, the *total*, never falls along an edge if the estimate is consistent. An
//! estimate that is too high has to fall somewhere on the way to the goal. So the search notes the
//! highest total from which it fell, and if that is above the goal's cost, the route is worth a check.

use crate::frontier::OpenList;
use crate::model::{Ending, EndingOf, ImplicitGraph, Internal, SearchError, Weight};
use crate::run::{
    Failure, Fallible, Overflows, Run, check_not_negative, checked_estimate, is_no_edge,
    ordinary_sum, raise, try_each_edge,
};
use crate::store::{Labels, is_inside};

/// What is to be done with a node that leaves the queue.
pub(crate) enum Verdict {
    Goal,
    Expand,
    Skip,
}

impl Verdict {
    #[inline(always)]
    pub(crate) fn goal_if(is_goal: bool) -> Self {
        if is_goal { Self::Goal } else { Self::Expand }
    }
}

/// `H` is the store's handle for a node.
#[derive_where(Default; W: Weight)]
pub(crate) struct AStar<H, W> {
    open: OpenList<H, W>,
    highest_fall: Option<W>,
}

impl<H, W: Weight> AStar<H, W> {
    /// Finds the cheapest node that `judge` takes for a goal, and the highest total that fell.
    /// The starts have their labels already.
    pub(crate) fn run<G: ImplicitGraph<Weight = W> + ?Sized>(
        &mut self,
        graph: &G,
        labels: &mut impl Labels<G::Node, W, Handle = H>,
        run: &mut Run<'_, G::Node, W>,
        judge: &mut impl FnMut(&G::Node, &W) -> Verdict,
        estimate: &mut impl FnMut(&G::Node) -> W,
    ) -> Fallible<(EndingOf<G>, Option<W>), G> {
        self.open.reset();
        self.highest_fall = None;
        let mut failure = None;
        for start in run.starts {
            let ends = (&start.node, &start.node);
            if let Some(total) = total(ends, &start.cost, estimate, run.overflows, &mut failure) {
                self.open.push(labels.handle(&start.node, start.link), total, &W::zero());
            }
        }
        failure.map_or(Ok(()), Err)?;
        self.open.check_memory()?;
        let ending = graph.expand_open_nodes(self, labels, run, judge, estimate)?;
        Ok((ending, self.highest_fall.take()))
    }
}

/// The estimated cost of a route through `to`, or `None` if the node is not to be queued.
#[inline(always)]
fn total<N: Clone, W: Weight>(
    (from, to): (&N, &N),
    cost: &W,
    estimate: &mut impl FnMut(&N) -> W,
    overflows: &mut Overflows<N>,
    failure: &mut Option<Failure<N, W>>,
) -> Option<W> {
    match checked_estimate(to, estimate(to)) {
        Ok(left) => {
            let total = cost.checked_sum(&left?);
            if total.is_none() {
                pass_over(overflows, (from.clone(), to.clone()), failure);
            }
            total
        }
        Err(error) => {
            failure.get_or_insert(error);
            None
        }
    }
}

#[cold]
#[inline(never)]
fn pass_over<N: Clone, W: Weight>(
    overflows: &mut Overflows<N>,
    (from, to): (N, N),
    failure: &mut Option<Failure<N, W>>,
) {
    if let Err(error) = overflows.pass_over(from, to) {
        failure.get_or_insert(error);
    }
}

#[inline]
fn note_fall<W: Weight>(highest: &mut Option<W>, from: &W, to: &W) {
    if highest.as_ref().is_none_or(|highest| from > highest) && !to.ties_with(from) {
        *highest = Some(from.clone());
    }
}

/// Goes again through the edges of a node that has just been expanded, and names a faulty one.
#[cold]
#[inline(never)]
fn check_edges<G: ImplicitGraph + ?Sized>(
    graph: &G,
    from: &G::Node,
    cost: &G::Weight,
    overflows: &mut Overflows<G::Node>,
) -> Fallible<(), G> {
    try_each_edge(graph, from, &mut |to, weight| {
        check_not_negative(from, &to, &weight)?;
        match cost.checked_sum(&weight) {
            Some(_) if is_inside(&graph.space(), &to) => Ok(()),
            Some(_) => Err(SearchError::OutsideSpace { node: to }.into()),
            None => overflows.pass_over(from.clone(), to),
        }
    })
}

trait HotLoop: ImplicitGraph {
    #[inline(never)]
    fn expand_open_nodes<L: Labels<Self::Node, Self::Weight>>(
        &self,
        AStar { open, highest_fall }: &mut AStar<L::Handle, Self::Weight>,
        labels: &mut L,
        run: &mut Run<'_, Self::Node, Self::Weight>,
        judge: &mut impl FnMut(&Self::Node, &Self::Weight) -> Verdict,
        estimate: &mut impl FnMut(&Self::Node) -> Self::Weight,
    ) -> Fallible<Ending<Self::Node, Self::Weight>, Self> {
        let (space, limit) = (self.space(), run.limit);
        // Once there is an ending, only nodes that might beat its cost are looked at.
        let (mut ending, mut bound) = (Ending::Exhausted, None);
        let (mut reopened, mut failure) = (0, None);
        while let Some((handle, estimated)) = open.pop(bound.as_ref()) {
            if !limit.allows(&estimated) {
                if labels.label(&space, labels.node(&handle)).is_some_and(|label| !label.is_settled)
                {
                    (ending, bound) = (Ending::BeyondLimit, Some(estimated));
                }
                continue;
            }
            let Some((cost, link)) = labels.settle(&space, &handle) else { continue };
            let node = labels.node(&handle).clone();
            match judge(&node, &cost) {
                Verdict::Goal => {
                    note_fall(highest_fall, &estimated, &cost);
                    (bound, ending) = (Some(cost.clone()), Ending::Goal(node, cost));
                    continue;
                }
                Verdict::Skip => continue,
                Verdict::Expand => {}
            }
            let mut has_unusual_edge = false;
            self.numbered_neighbors(
                Internal,
                &space,
                &node,
                #[inline(always)]
                |number, to, weight| {
                    let to = (labels.key(number, &to), to);
                    if weight >= Weight::zero()
                        && let Some(sum) = ordinary_sum(&cost, &weight)
                        && let Ok(offer) =
                            labels.offer(&space, to, &sum, link, |known, _| sum < *known)
                    {
                        let Some(to) = offer.taken else { return };
                        reopened += usize::from(offer.was_settled);
                        let ends = (&node, labels.node(&to));
                        if let Some(total) =
                            total(ends, &sum, estimate, run.overflows, &mut failure)
                        {
                            if total < estimated {
                                note_fall(highest_fall, &estimated, &total);
                            }
                            open.push(to, total, &weight);
                        }
                    } else if !is_no_edge(&weight) {
                        raise(&mut has_unusual_edge);
                    }
                },
            );
            if has_unusual_edge {
                check_edges(&run.graph, &node, &cost, run.overflows)?;
                labels.refusal(&space, &node).map_or(Ok(()), Err)?;
            }
            if failure.is_some() {
                break;
            }
            open.check_memory()?;
            run.meter.hold(|| labels.bytes() + open.bytes())?;
            run.meter.expand(labels.discovered())?;
            // Unsorted buckets could reopen nodes exponentially often.
            if reopened > run.meter.stats.expanded / 2 {
                open.make_exact();
                open.check_memory()?;
            }
        }
        open.check_memory()?;
        failure.map_or(Ok(ending), Err)
    }
}

impl<G: ImplicitGraph + ?Sized> HotLoop for G {}
