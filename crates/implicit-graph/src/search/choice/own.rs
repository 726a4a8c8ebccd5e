//! Offering a query to the graph's own engines.

use crate::model::allocation::try_push;
use crate::model::error::SearchError;
use crate::model::graph::{Answer, ImplicitGraph, MaybeRoute};
use crate::model::job::Task;
use crate::model::own::{Attempt, Finished, Job, OwnEngines, Sight};
use crate::model::sealed::{Internal, if_some};
use crate::model::solver::{Algorithm, Solver};
use crate::model::space::Space;
use crate::search::query::Query;
use crate::search::tree::Tree;
use crate::store::dense::Dense;
use crate::store::labels::{Keep, Link, NO_PARENT};

/// Lets the graph's own engine look for a goal.
pub(crate) fn try_to_find<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    (task, sight): (Task, Sight<'_, G::Node>),
    is_goal: impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Attempt<G::Node, G::Weight> {
    let attempt = if_some(query.graph.innermost(Internal).own_engines(Internal), |engines| {
        admitted(query, task).ok_or(None)?;
        let (starts, scratch) = (&query.memory.tree.starts, &mut query.memory.engines.own);
        let job = Job { task, starts, max_cost: query.options.max_cost.as_ref(), sight };
        engines.find(scratch, job, is_goal).inspect(|finished| count(query, finished))
    });
    attempt.unwrap_or(Err(None))
}

/// Lets the graph's own engine find the costs of some nodes, and show them to `is_last`.
pub(crate) fn try_to_reach<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    task: Task,
    targets: &[G::Node],
    is_last: impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Option<Finished<G::Node, G::Weight>> {
    if_some(query.graph.innermost(Internal).own_engines(Internal), |engines| {
        admitted(query, task)?;
        let (starts, scratch) = (&query.memory.tree.starts, &mut query.memory.engines.own);
        let job =
            Job { task, starts, max_cost: query.options.max_cost.as_ref(), sight: Sight::All };
        engines.reach(scratch, job, targets, is_last).inspect(|finished| count(query, finished))
    })?
}

/// The route to the goal that the graph's own engine has just ended with, if any. It may have come
/// from [`try_to_reach`] only if the goal `WAS_KNOWN`.
pub(crate) fn own_route<const WAS_KNOWN: bool, G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    Finished { ending, algorithm, .. }: Finished<G::Node, G::Weight>,
) -> Answer<MaybeRoute<G>, G> {
    let Some(goal) = query.goal(ending)? else { return Ok(None) };
    let route = if_some(query.graph.innermost(Internal).own_engines(Internal), |engines| {
        if WAS_KNOWN && algorithm == Algorithm::Windows {
            return engines.route_reached(&mut query.memory.engines.own, goal);
        }
        engines.route_found(&mut query.memory.engines.own, goal)
    });
    let route = route.flatten().ok_or(SearchError::OutOfMemory)?;
    match query.memory.tree.starts.iter().any(|start| start.node == route.nodes[0]) {
        true => Ok(Some(route)),
        false => Err(SearchError::InconsistentGraph { node: route.nodes[0].clone() }),
    }
}

/// Lets the graph's own engine fill the tree with the cost of every node, and says if it did.
pub(crate) fn try_to_settle_all<G: ImplicitGraph>(query: &mut Query<'_, G>) -> bool {
    let attempt = if_some(query.graph.innermost(Internal).own_engines(Internal), |engines| {
        let (task, space) = (Task::Distances, query.graph.space());
        let node_count = admitted(query, task)?;
        let Tree { store, starts, settled, field, .. } = &mut query.memory.tree;
        for start in &mut *starts {
            start.link = space.index_of(&start.node)? as Link;
        }
        settled.clear();
        let (scratch, max_cost) = (&mut query.memory.engines.own, query.options.max_cost.as_ref());
        let job = || Job { task, starts, max_cost, sight: Sight::All };
        let finished = engines.fill_field(scratch, job(), field).map_or_else(
            |is_worth_a_try| {
                is_worth_a_try.then_some(())?;
                let dense = store.reset_dense(node_count, Keep::for_task(task)).ok()?;
                let mut has_room = true;
                let finished = engines.settle_all(scratch, job(), |(node, index), cost, parent| {
                    dense.record(index, cost, parent.map_or(NO_PARENT, |parent| parent as Link));
                    has_room &= try_push(settled, node).is_ok();
                });
                finished.filter(|_| has_room && dense.check_memory().is_ok())
            },
            Some,
        )?;
        count(query, &finished);
        Some(())
    });
    attempt.flatten().is_some()
}

/// The size of the space, if nothing speaks against the graph's own engines.
///
/// They count nodes in bulk. So they run only if the meter could not interrupt a search of the
/// whole space, and no limit then depends on which engine ran.
fn admitted<G: ImplicitGraph>(query: &Query<'_, G>, task: Task) -> Option<usize> {
    let (options, space) = (query.options, query.graph.space());
    space.node_count().filter(|&count| {
        options.solver == Solver::Auto
            && !query.memory.tree.starts.is_empty()
            && !query.meter.may_interrupt(count)
            && Dense::<G::Weight>::fits(count, Keep::for_task(task), options.dense_budget)
            && query.memory.tree.starts.iter().all(|start| space.index_of(&start.node).is_some())
    })
}

fn count<G: ImplicitGraph>(query: &mut Query<'_, G>, finished: &Finished<G::Node, G::Weight>) {
    let stats = &mut query.meter.stats;
    (stats.algorithm, stats.dense) = (Some(finished.algorithm), true);
    stats.expanded += finished.settled;
    stats.discovered = finished.settled;
}
