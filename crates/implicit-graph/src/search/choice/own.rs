//! Offering a query to the graph's own engine.

use crate::model::graph::{ImplicitGraph, Internal};
use crate::model::job::{Finished, Job, Task};
use crate::model::solver::Solver;
use crate::model::space::Space;
use crate::search::query::Query;
use crate::store::dense::Dense;
use crate::store::{Link, NO_PARENT};

/// Lets the graph's own engine do `task`, if it has one and nothing speaks against it.
///
/// Such an engine counts nodes in bulk. So it runs only if the meter could not interrupt a search
/// of the whole space, and no limit then depends on which engine ran.
#[inline]
pub(crate) fn try_own_engine<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    task: Task,
    is_goal: impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Option<Finished<G::Node, G::Weight>> {
    query.graph.space().if_it_can_number(Internal, || run(query, task, is_goal))?
}

#[inline]
fn run<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    task: Task,
    is_goal: impl FnMut(&G::Node, &G::Weight) -> bool,
) -> Option<Finished<G::Node, G::Weight>> {
    let (graph, options, space) = (query.graph, query.options, query.graph.space());
    let node_count = space.node_count().filter(|&count| {
        options.solver == Solver::Auto
            && !query.meter.may_interrupt(count)
            && Dense::<G::Weight>::fits(count, task.keep(), options.dense_budget)
    })?;
    let (tree, scratch) = (&mut query.memory.tree, &mut query.memory.engines.own);
    let mut dense = None;
    if task == Task::Distances {
        tree.settled.clear();
        dense = Some(tree.store.reset_dense(node_count, task.keep()));
    }
    let record = |(node, index), cost: &G::Weight, parent: Option<usize>| {
        if let Some(dense) = &mut dense {
            dense.record(index, cost, parent.map_or(NO_PARENT, |parent| parent as Link));
            tree.settled.push(node);
        }
    };
    let job = Job { task, starts: &tree.starts, max_cost: options.max_cost.as_ref(), scratch };
    let finished = graph.innermost(Internal).run_own_engine(job, is_goal, record)?;
    for start in &mut tree.starts {
        start.link = space.index_of(&start.node).map_or(NO_PARENT, |index| index as Link);
    }
    let stats = &mut query.meter.stats;
    (stats.algorithm, stats.dense) = (Some(finished.algorithm), true);
    (stats.expanded, stats.discovered) = (finished.settled, finished.settled);
    Some(finished)
}
