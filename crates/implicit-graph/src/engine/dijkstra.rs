//! Dijkstra's algorithm: take the cheapest open node, whose cost is now final, and relax its edges.
//!
//! This is the general engine, for any store and any weights that are not negative. While weights
//! are small integers its queue is a ring of buckets, which makes it BFS, 0-1 BFS or Dial's
//! algorithm. It can also stop at a node and go on later.
//!
//! Hashed nodes that tie are expanded as a batch: their edges are gathered first, and then relaxed in one
//! short loop, in which the processor overlaps the look-ups that miss its cache.

use alloc::vec::Vec;

use super::hand_over::Settled;
use crate::frontier::widening::WideningQueue;
use crate::model::allocation::{OutOfMemory, try_push};
use crate::model::error::{Answer, SearchError};
use crate::model::graph::ImplicitGraph;
use crate::model::job::Ending;
use crate::model::solver::Solver;
use crate::model::space::Space;
use crate::model::weight::Weight;
use crate::run::Run;
use crate::run::edges::{
    bad_weight, check_not_negative, is_no_edge, ordinary_sum, plus_steps, raise, try_each_edge,
};
use crate::run::starts::are_level;
use crate::store::dense::{Dense, OPEN};
use crate::store::{Labels, Link};

const BATCH: usize = 32;

/// `H` is the store's handle for a node.
pub(crate) struct Dijkstra<H, N, W> {
    queue: WideningQueue<H, W>,
    gathered: Vec<Edge<N, W>>,
    /// The node that was settled last, if the search stopped before expanding it.
    unexpanded: Option<(H, W, Link)>,
}

struct Edge<N, W> {
    key: usize,
    to: N,
    sum: W,
    step: u32,
    parent: Link,
}

/// Why a batch is over.
enum Pause<N, W> {
    Ended(Ending<N, W>),
    Gathered,
    /// The node that was settled last has an edge that needs a wider queue, overflows or is faulty.
    UnusualEdge,
}

impl<H, N, W: Weight> Default for Dijkstra<H, N, W> {
    fn default() -> Self {
        Self { queue: WideningQueue::default(), gathered: Vec::new(), unexpanded: None }
    }
}

impl<H, N: Clone, W: Weight> Dijkstra<H, N, W> {
    /// Forgets the last query. From now on, only the weights that suit `solver` are taken.
    pub(crate) fn reset(&mut self, solver: Solver) {
        self.queue.reset(solver);
        self.gathered.clear();
        self.unexpanded = None;
    }

    /// The solver that the weights so far have needed.
    pub(crate) fn solver(&self) -> Solver {
        self.queue.solver()
    }

    /// Queues the starts. Those that differ in cost are like edges from one common source.
    pub(crate) fn seed(
        &mut self,
        solver: Solver,
        labels: &impl Labels<N, W, Handle = H>,
        space: &impl Space<N>,
        run: &Run<'_, N, W>,
    ) -> Result<(), SearchError<N, W>> {
        self.reset(solver);
        let are_level = are_level(run.starts);
        for start in run.starts {
            let (node, cost) = (&start.node, start.cost.clone());
            let step = match are_level {
                true => Ok(0),
                false => self.queue.admit(&cost, |open| labels.cost(space, open))?,
            };
            match step {
                Ok(step) => self.queue.push(labels.handle(node, start.link), step, cost)?,
                Err(fault) => {
                    return Err(SearchError::BadStartCost { node: node.clone(), cost, fault });
                }
            }
        }
        Ok(())
    }

    /// Settles nodes, cheapest first, until one `is_goal`. Another call goes on from there.
    pub(crate) fn run<
        G: ImplicitGraph<Node = N, Weight = W> + ?Sized,
        L: Labels<N, W, Handle = H>,
    >(
        &mut self,
        graph: &G,
        labels: &mut L,
        run: &mut Run<'_, N, W>,
        is_goal: &mut impl FnMut(&N, &W) -> bool,
    ) -> Answer<Ending<N, W>, G> {
        let count = if L::IS_HASHED { BATCH } else { usize::MAX };
        loop {
            if let Some(ending) = self.expand_batch(count, graph, labels, run, is_goal)? {
                return Ok(ending);
            }
        }
    }

    /// Expands up to `count` nodes that tie, beginning with the one that the search stopped at.
    #[inline(always)]
    pub(crate) fn expand_batch<G: ImplicitGraph<Node = N, Weight = W> + ?Sized>(
        &mut self,
        count: usize,
        graph: &G,
        labels: &mut impl Labels<N, W, Handle = H>,
        run: &mut Run<'_, N, W>,
        is_goal: &mut impl FnMut(&N, &W) -> bool,
    ) -> Answer<Option<Ending<N, W>>, G> {
        let pause = graph.gather_batch(self, count, labels, run, is_goal)?;
        if !self.gathered.is_empty() {
            self.relax_gathered(labels, &graph.space())?;
        }
        run.meter.discover(labels.discovered())?;
        match pause {
            Pause::Ended(ending) => Ok(Some(ending)),
            Pause::Gathered => Ok(None),
            Pause::UnusualEdge => self.expand_with_checks(graph, labels, run).map(|()| None),
        }
    }

    /// Expands the node that the search stopped at, with every check on its edges.
    #[cold]
    fn expand_with_checks<G: ImplicitGraph<Node = N, Weight = W> + ?Sized>(
        &mut self,
        graph: &G,
        labels: &mut impl Labels<N, W, Handle = H>,
        run: &mut Run<'_, N, W>,
    ) -> Answer<(), G> {
        let Some((handle, cost, parent)) = self.unexpanded.take() else { return Ok(()) };
        let (space, from) = (graph.space(), labels.node(&handle));
        try_each_edge(graph, from, &mut |to, weight| {
            check_not_negative(from, &to, &weight)?;
            let step = match self.queue.admit(&weight, |open| labels.cost(&space, open))? {
                Ok(step) => step,
                Err(fault) => return Err(bad_weight(from, to, weight, fault)),
            };
            let Some(sum) = cost.checked_sum(&weight) else {
                return run.overflows.pass_over(from.clone(), to);
            };
            let key = labels.key(&space, &to);
            Ok(try_push(&mut self.gathered, Edge { key, to, sum, step, parent })?)
        })?;
        self.relax_gathered(labels, &space)?;
        run.meter.discover(labels.discovered())?;
        Ok(run.meter.expand(labels.discovered())?)
    }

    #[inline(never)]
    fn relax_gathered(
        &mut self,
        labels: &mut impl Labels<N, W, Handle = H>,
        space: &impl Space<N>,
    ) -> Result<(), SearchError<N, W>> {
        for Edge { key, to, sum, step, parent } in self.gathered.drain(..) {
            match labels.offer(space, (key, to), &sum, parent, |new, old| new < old) {
                Ok(offer) => offer.taken.map_or(Ok(()), |to| self.queue.push(to, step, sum))?,
                Err(to) => return Err(labels.refusal(space, &to).unwrap_or(OutOfMemory.into())),
            }
        }
        Ok(())
    }
}

/// Taking over from an engine that works by marks alone.
impl<N: Clone, W: Weight> Dijkstra<N, N, W> {
    /// Takes over a queued node that lies `step` levels past `cost`.
    pub(crate) fn adopt(
        &mut self,
        labels: &mut Dense<W>,
        space: &impl Space<N>,
        node: N,
        (cost, step): (&W, u32),
    ) -> Result<(), OutOfMemory> {
        let Some((index, cost)) = labels.find_open(space, &node).zip(plus_steps(cost, step)) else {
            return Ok(());
        };
        labels.set_mark(index, OPEN);
        labels.set_cost(index, &cost);
        self.queue.make_room(step);
        self.queue.push(node, step, cost)
    }

    /// Goes on from where `solver` stopped, which may be a node that it could not expand.
    pub(crate) fn resume(&mut self, solver: Solver, unexpanded: Option<Settled<N, W>>) {
        if solver == Solver::Buckets {
            self.queue.make_room(2);
        }
        self.unexpanded = unexpanded.map(|Settled { node, cost, link }| (node, cost, link));
    }
}

trait HotLoop: ImplicitGraph {
    /// Settles some of the cheapest open nodes, and gathers their edges.
    #[inline(never)]
    fn gather_batch<L: Labels<Self::Node, Self::Weight>>(
        &self,
        Dijkstra { queue, gathered, unexpanded }: &mut Dijkstra<
            L::Handle,
            Self::Node,
            Self::Weight,
        >,
        count: usize,
        labels: &mut L,
        run: &mut Run<'_, Self::Node, Self::Weight>,
        is_goal: &mut impl FnMut(&Self::Node, &Self::Weight) -> bool,
    ) -> Answer<Pause<Self::Node, Self::Weight>, Self> {
        let space = self.space();
        let (mut expanded, mut resumed) = (0, unexpanded.take());
        while expanded < count {
            let (handle, cost, parent) = if let Some(settled) = resumed.take() {
                settled
            } else {
                let only_ties = !gathered.is_empty();
                let Some(handle) = queue.pop(only_ties) else {
                    return Ok(if only_ties {
                        Pause::Gathered
                    } else {
                        Pause::Ended(Ending::Exhausted)
                    });
                };
                // A node is queued again each time its cost falls, and only its first exit counts.
                let Some((cost, parent)) = labels.settle(&space, &handle) else { continue };
                let node = labels.node(&handle);
                if !run.limit.allows(&cost) {
                    return Ok(Pause::Ended(Ending::BeyondLimit));
                } else if is_goal(node, &cost) {
                    let goal = Ending::Goal(node.clone(), cost.clone());
                    *unexpanded = Some((handle, cost, parent));
                    return Ok(Pause::Ended(goal));
                }
                (handle, cost, parent)
            };
            let (before, mut has_unusual_edge, mut is_full) = (gathered.len(), false, false);
            if L::IS_HASHED {
                self.neighbors(
                    labels.node(&handle),
                    #[inline(always)]
                    |to, weight| {
                        if let Some(step) = queue.step(&weight)
                            && let Some(sum) = ordinary_sum(&cost, &weight)
                        {
                            let key = labels.key(&space, &to);
                            if try_push(gathered, Edge { key, to, sum, step, parent }).is_err() {
                                raise(&mut is_full);
                            }
                        } else if !is_no_edge(&weight) {
                            raise(&mut has_unusual_edge);
                        }
                    },
                );
            } else {
                self.neighbors(
                    &labels.node(&handle).clone(),
                    #[inline(always)]
                    |to, weight| {
                        if let Some(step) = queue.step(&weight)
                            && let Some(sum) = ordinary_sum(&cost, &weight)
                            && let Ok(offer) = labels.offer(
                                &space,
                                (labels.key(&space, &to), to),
                                &sum,
                                parent,
                                PartialOrd::lt,
                            )
                        {
                            if offer.taken.is_some_and(|to| queue.push(to, step, sum).is_err()) {
                                raise(&mut is_full);
                            }
                        } else if !is_no_edge(&weight) {
                            raise(&mut has_unusual_edge);
                        }
                    },
                );
            }
            if is_full {
                return Err(OutOfMemory.into());
            } else if has_unusual_edge {
                gathered.truncate(before);
                *unexpanded = Some((handle, cost, parent));
                return Ok(Pause::UnusualEdge);
            }
            run.meter.expand(labels.discovered())?;
            expanded += 1;
        }
        Ok(Pause::Gathered)
    }
}

impl<G: ImplicitGraph + ?Sized> HotLoop for G {}
