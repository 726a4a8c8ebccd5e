//! Offering a query to the graph's own engines.

use crate::model::allocation::try_push;
use crate::model::error::SearchError;
use crate::model::graph::{Answer, EndingOf, ImplicitGraph, MaybeRoute};
use crate::model::job::Task;
use crate::model::own::{Attempt, Finished, Job, OwnEngines};
use crate::model::sealed::{Internal, if_some};
use crate::model::solver::Solver;
use crate::model::space::Space;
use crate::search::query::Query;
use crate::store::dense::Dense;
use crate::store::labels::{Keep, Link, NO_PARENT};

/// Lets the graph's own engine look for a goal.
pub(crate) fn try_to_find<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    (task, is_observed): (Task, bool),
    is_goal: impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Attempt<G::Node, G::Weight> {
    let attempt = if_some(query.graph.innermost(Internal).own_engines(Internal), |engines| {
        admitted(query, task).ok_or(None)?;
        let (starts, scratch) = (&query.memory.tree.starts, &mut query.memory.engines.own);
        let max_cost = query.options.max_cost.as_ref();
        let finished =
            engines.find(scratch, Job { task, starts, max_cost, is_observed }, is_goal)?;
        count(query, &finished);
        Ok(finished)
    });
    attempt.unwrap_or(Err(None))
}

/// The route to the goal that the graph's own engine has just ended with, if any.
pub(crate) fn own_route<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    ending: EndingOf<G>,
) -> Answer<MaybeRoute<G>, G> {
    let Some(goal) = query.goal(ending)? else { return Ok(None) };
    let engines = query.graph.innermost(Internal).own_engines(Internal);
    let route = if_some(engines, |engines| engines.route(&mut query.memory.engines.own, goal));
    route.flatten().map(Some).ok_or(SearchError::OutOfMemory)
}

/// Lets the graph's own engine fill the tree with the cost of every node, and says if it did.
pub(crate) fn try_to_settle_all<G: ImplicitGraph>(query: &mut Query<'_, G>) -> bool {
    let attempt = if_some(query.graph.innermost(Internal).own_engines(Internal), |engines| {
        let task = Task::Distances;
        let node_count = admitted(query, task)?;
        let (tree, scratch) = (&mut query.memory.tree, &mut query.memory.engines.own);
        let dense = tree.store.reset_dense(node_count, Keep::for_task(task)).ok()?;
        let mut has_room = true;
        tree.settled.clear();
        let record = |(node, index), cost: &G::Weight, parent: Option<usize>| {
            dense.record(index, cost, parent.map_or(NO_PARENT, |parent| parent as Link));
            has_room &= try_push(&mut tree.settled, node).is_ok();
        };
        let (starts, max_cost) = (&tree.starts, query.options.max_cost.as_ref());
        let job = Job { task, starts, max_cost, is_observed: false };
        let finished = engines.settle_all(scratch, job, record)?;
        dense.check_memory().ok().filter(|()| has_room)?;
        let space = query.graph.space();
        for start in &mut tree.starts {
            start.link = space.index_of(&start.node)? as Link;
        }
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
