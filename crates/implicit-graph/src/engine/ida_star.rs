//! IDA*: depth-first search that turns back where cost plus estimate passes a bound, repeated with
//! the bound raised to the least value that passed it.
//!
//! An estimate that is too high can lead it to a dear route first. So it then goes on wherever cost
//! plus estimate has fallen below that route's cost, which with a consistent estimate is nowhere.
//!
//! With no route, it would end only after trying every loop-free one. So once it has made more
//! visits than a small space has nodes, it floods that space to see whether any goal is in reach.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::space_flood::Flood;
use super::tight_edges::is_above;
use crate::model::{ImplicitGraph, MaybeRoute, Route, SearchError, Space, Weight};
use crate::run::{
    Fallible, Run, bytes_of, check_not_negative, checked_estimate, try_each_edge, try_push,
};
use crate::store::is_inside;

/// The bits for so many nodes take 8 MB.
const SMALL_SPACE: usize = 1 << 26;

pub(crate) fn run<G: ImplicitGraph>(
    graph: &G,
    run: &mut Run<'_, G::Node, G::Weight>,
    takes_first_route: bool,
    mut is_goal: impl FnMut(&G::Node) -> bool,
    estimate: &mut impl FnMut(&G::Node) -> G::Weight,
) -> Fallible<MaybeRoute<G>, G> {
    let (mut bound, mut unflooded) = (None, graph.space().node_count());
    loop {
        let is_due = |count: &mut usize| *count <= run.meter.stats.discovered.min(SMALL_SPACE);
        if let Some(count) = unflooded.take_if(is_due)
            && !may_reach_goal(graph, run, count, &mut is_goal)?
        {
            return Ok(None);
        }
        match dive(graph, run, bound.as_ref(), takes_first_route, &mut is_goal, estimate)? {
            Dive::Found(route) => return Ok(Some(route)),
            Dive::TurnedBackAt(least) => run.limit.check(bound.insert(least))?,
            Dive::Exhausted => return run.overflows.check_no_goal().map(|()| None),
        }
    }
}

/// A faulty edge might hide a goal, so it is left for a dive to report.
fn may_reach_goal<G: ImplicitGraph>(
    graph: &G,
    run: &mut Run<'_, G::Node, G::Weight>,
    node_count: usize,
    is_goal: &mut impl FnMut(&G::Node) -> bool,
) -> Fallible<bool, G> {
    if run.starts.iter().any(|start| is_goal(&start.node)) {
        return Ok(true);
    }
    let (space, mut flood) = (graph.space(), Flood::default());
    flood.reset(node_count)?;
    let found = flood.find_edge(graph, run.starts, run.meter, |to, weight| {
        !weight.is_valid() || !is_inside(&space, to) || is_goal(to)
    });
    Ok(found?.is_some())
}

enum Dive<N, W> {
    Found(Route<N, W>),
    TurnedBackAt(W),
    Exhausted,
}

/// A node with the number of nodes before it on its route, its last edge's weight, and its cost.
struct Visit<N, W> {
    node: N,
    depth: usize,
    weight: W,
    cost: W,
}

/// One depth-first pass. With no bound, it turns back at the starts.
fn dive<G: ImplicitGraph>(
    graph: &G,
    Run { starts, meter, overflows, .. }: &mut Run<'_, G::Node, G::Weight>,
    bound: Option<&G::Weight>,
    takes_first_route: bool,
    is_goal: &mut impl FnMut(&G::Node) -> bool,
    estimate: &mut impl FnMut(&G::Node) -> G::Weight,
) -> Fallible<Dive<G::Node, G::Weight>, G> {
    let space = graph.space();
    let mut pending = Vec::new();
    for start in starts.iter().rev() {
        let (node, cost) = (start.node.clone(), start.cost.clone());
        try_push(&mut pending, Visit { node, depth: 0, weight: Weight::zero(), cost })?;
    }
    let mut path: Vec<Visit<G::Node, G::Weight>> = Vec::new();
    let mut on_path = HashSet::new();
    let mut least_beyond: Option<G::Weight> = None;
    let mut pass_over = |from: &G::Node, to: G::Node| {
        overflows.keep_first_only();
        overflows.pass_over(from.clone(), to)
    };

    // The depth of the route's first node that is at the bound. Earlier passes have seen all before it.
    let (mut new_from, mut found) = (usize::MAX, None::<Route<_, _>>);

    while let Some(visit) = pending.pop().filter(|visit| found.is_none() || visit.depth > new_from)
    {
        for left_behind in path.drain(visit.depth..) {
            on_path.remove(&left_behind.node);
        }
        if !is_inside(&space, &visit.node) {
            return Err(SearchError::OutsideSpace { node: visit.node }.into());
        }
        meter.discover(meter.stats.discovered + 1)?;
        let Some(left) = checked_estimate(&visit.node, estimate(&visit.node))? else {
            continue;
        };
        let Some(estimated) = visit.cost.checked_sum(&left) else {
            pass_over(&path.last().unwrap_or(&visit).node, visit.node.clone())?;
            continue;
        };
        if found.as_ref().is_some_and(|route| !is_above(&route.cost, &estimated)) {
            continue;
        } else if bound.is_none_or(|bound| estimated > *bound) {
            if least_beyond.as_ref().is_none_or(|least| estimated < *least) {
                least_beyond = Some(estimated);
            }
            continue;
        }
        if new_from >= visit.depth {
            new_from = if bound == Some(&estimated) { visit.depth } else { usize::MAX };
        }
        if is_goal(&visit.node) {
            let visits = || path.iter().chain([&visit]);
            let nodes = visits().map(|visit| visit.node.clone()).collect();
            let weights = visits().skip(1).map(|visit| visit.weight.clone()).collect();
            if found.replace(Route { nodes, weights, cost: visit.cost }).is_some()
                || takes_first_route
            {
                break;
            }
            continue;
        }
        on_path.insert(visit.node.clone());
        let mut follow = |node: G::Node, weight: G::Weight| {
            check_not_negative(&visit.node, &node, &weight)?;
            if on_path.contains(&node) {
                return Ok(());
            }
            let Some(cost) = visit.cost.checked_sum(&weight) else {
                return pass_over(&visit.node, node);
            };
            Ok(try_push(&mut pending, Visit { node, depth: visit.depth + 1, weight, cost })?)
        };
        try_each_edge(graph, &visit.node, &mut follow)?;
        try_push(&mut path, visit)?;
        meter.hold(|| bytes_of(&pending) + bytes_of(&path) + on_path.allocation_size())?;
        meter.expand(0)?;
    }
    Ok(found.map(Dive::Found).or(least_beyond.map(Dive::TurnedBackAt)).unwrap_or(Dive::Exhausted))
}
