//! Offering a query to the graph's bulk engines.

use super::Choice;
use crate::model::{
    Bulk, EndingOf, ImplicitGraph, Job, Solved, Solver, Space, Task, Weight, has_values, only_if,
};
use crate::search::{Query, Seeker};
use crate::store::{Dense, Keep, Link};

/// Gives `None` if the graph has no such engines, or none that can answer.
#[inline]
pub(super) fn solve<G: ImplicitGraph, B: Bulk<G::Node, G::Weight>>(
    query: &mut Query<'_, G>,
    engines: Option<B>,
    task: Task,
    seeker: &mut impl Seeker<G::Node, G::Weight>,
) -> Option<EndingOf<G>> {
    if const { !has_values::<B>() } || !may_run(query, task) {
        return None;
    }
    // The general engine for a declared order is right whatever the weights, and nothing looks after it.
    let must_finish = G::Weight::MAY_BE_NEGATIVE
        && query.follows_order()
        && !query.options.assume_no_negative_edges
        || task == Task::Longest;
    let max_cost = query.limit.0.filter(|_| task != Task::Longest);
    let (tree, max_bytes) = (&mut query.memory.tree, query.options.budget().dense);
    for start in &mut tree.starts {
        start.link = query.graph.space().index_of(&start.node)? as Link;
    }
    let Solved { ending, algorithm, settled } = loop {
        let (starts, goals) = (&tree.starts, only_if!(has_values::<B>(), seeker.goals())??);
        let job = Job { task, starts, goals, max_cost, must_finish, max_bytes };
        match engines.as_ref()?.solve(job, &mut tree.sheet) {
            Some(solved) => break solved,
            None if seeker.rewind() => {}
            None => return None,
        }
    };
    tree.in_bulk = Some(settled);
    query.memory.overflows.clear();
    let stats = &mut query.meter.stats;
    (stats.algorithm, stats.dense, stats.discovered) = (Some(algorithm), true, settled);
    stats.expanded += settled;
    Some(ending)
}

/// These engines count nodes in bulk. So they run only if the meter could not interrupt a search of
/// the whole space, and no limit then depends on which engine ran.
fn may_run<G: ImplicitGraph>(query: &Query<'_, G>, task: Task) -> bool {
    let Some(count) = query.graph.space().node_count() else { return false };
    matches!(query.choice, Choice::Queued(Solver::Auto))
        && !query.memory.tree.starts.is_empty()
        && !query.meter.may_interrupt(count)
        && Dense::<G::Weight>::fits(count, Keep::for_task(task), query.options.budget().dense)
}
