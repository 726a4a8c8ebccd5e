//! The nodes that can be reached.

use alloc::vec::Vec;

use super::{Engines, Everything, Query, Search, Seeker};
use crate::engine::dijkstra::queue_starts;
use crate::engine::levels::batch::{Batch, Weights};
use crate::engine::space_flood::reach;
use crate::model::{Answer, ImplicitGraph, Internal, Solver, Task, Weight};
use crate::run::{Fallible, Progress};
use crate::store::{Store, if_dense};

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// Every node that the starts reach, the starts included, once each and in no promised order.
    ///
    /// It keeps no costs, so weights may be negative and nothing can overflow. The reachable graph
    /// must be finite. Takes O(n + m) time, and with a space one byte for each of its nodes.
    ///
    /// With [`max_cost`](Self::max_cost) set, it has to find the costs after all. It then gives the
    /// nodes of [`distances`](Self::distances), with that method's preconditions and errors.
    ///
    /// # Errors
    /// A limit, an invalid weight, or a node outside the space.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let cave: Grid<char> = "..#.\n#.#.".parse()?;
    /// let flooded = Search::new(cave.walk_on(|&cell| cell != '#')).reachable([Pos::ORIGIN])?;
    /// assert_eq!(flooded.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reachable(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
    ) -> Answer<Vec<G::Node>, G> {
        self.ask(|query| {
            query.set_starts(starts)?;
            if query.limit.0.is_some() {
                query.check_costs_can_be_ranked()?;
                query.settle_all()?;
                let settled = query.memory.tree.iter(query.graph);
                return Ok(settled.map(|(node, _)| node.clone()).collect());
            }
            flood(query)
        })
    }
}

fn flood<G: ImplicitGraph>(query: &mut Query<'_, G>) -> Fallible<Vec<G::Node>, G> {
    query.memory.tree.starts.iter_mut().for_each(|start| start.cost = Weight::zero());
    let mut sample = query.open(Task::Cost)?;
    let (graph, space, crew) = (query.graph.innermost(Internal), query.graph.space(), query.crew);
    let (Engines { stepper, levels, .. }, store, mut run) = query.parts();
    let flooded = match store {
        Store::Dense(dense) => if_dense(&space, || reach(graph, run.starts, dense, run.meter)),
        Store::Interned(labels) => {
            queue_starts(&mut stepper.interned, labels, &mut run, Solver::Auto)?;
            run.meter.stats.algorithm = None;
            let batch = Batch::new(labels, &mut stepper.interned, Weights::Ignored);
            let mut all = Everything { nodes: Vec::new(), room: Ok(()) };
            let is_full = &mut |node: &G::Node, cost: &G::Weight| all.meets(node, cost);
            let ending = levels.run::<true, _>(graph, crew, batch, &mut run, is_full);
            ending.and_then(|_| Ok(all.room.map(|()| all.nodes)?))
        }
    };
    flooded.iter().flatten().for_each(|node| sample.note_in(&space, node));
    query.close(sample).and(flooded)
}
