//! Offering a query to the graph's bulk engines.

use super::Choice;
use crate::model::{
    Bulk, EndingOf, ImplicitGraph, Job, Solved, Solver, Space, Task, Weight, bulk_of, if_some,
};
use crate::search::{Query, Seeker};
use crate::store::{Dense, Keep, Link};

/// Gives `None` if the graph has no such engines, or none that can answer.
#[inline]
pub(super) fn solve<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    task: Task,
    seeker: &mut impl Seeker<G::Node, G::Weight>,
) -> Option<EndingOf<G>> {
    if_some(bulk_of(query.graph), |bulk| {
        admit(query, task)?;
        // The general engine for a declared order is right whatever the weights, and nothing looks after it.
        let must_finish = G::Weight::MAY_BE_NEGATIVE
            && query.follows_order()
            && !query.options.assume_no_negative_edges
            || task == Task::Longest;
        let max_cost = query.limit.0.filter(|_| task != Task::Longest);
        let (tree, max_bytes) = (&mut query.memory.tree, query.options.budget().dense);
        let Solved { ending, algorithm, settled } = loop {
            let solved = seeker.in_bulk(|mut goals| {
                let (starts, goals) = (&tree.starts, goals.reborrow());
                let job = Job { task, starts, goals, max_cost, must_finish, max_bytes };
                bulk.solve(job, &mut tree.sheet)
            });
            match solved {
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
    })?
}

/// Numbers the starts, unless something speaks against the bulk engines.
///
/// They count nodes in bulk. So they run only if the meter could not interrupt a search of the
/// whole space, and no limit then depends on which engine ran.
fn admit<G: ImplicitGraph>(query: &mut Query<'_, G>, task: Task) -> Option<()> {
    let (space, starts) = (query.graph.space(), &mut query.memory.tree.starts);
    space.node_count().filter(|&count| {
        matches!(query.choice, Choice::Queued(Solver::Auto))
            && !starts.is_empty()
            && !query.meter.may_interrupt(count)
            && Dense::<G::Weight>::fits(count, Keep::for_task(task), query.options.budget().dense)
    })?;
    for start in starts {
        start.link = space.index_of(&start.node)? as Link;
    }
    Some(())
}
