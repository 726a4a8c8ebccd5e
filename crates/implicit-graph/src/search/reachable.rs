//! The nodes that can be reached.

use alloc::vec::Vec;

use super::Search;
use super::query::Query;
use super::tree::Tree;
use crate::engine::reach::Reach;
use crate::model::graph::{Answer, ImplicitGraph};
use crate::model::sealed::Internal;
use crate::run::failure::Fallible;
use crate::run::meter::Progress;
use crate::store::labels::{Keep, NO_PARENT};
use crate::store::marks::{SETTLED, UNSEEN};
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
                return Ok(query
                    .memory
                    .tree
                    .iter(query.graph)
                    .map(|(node, _)| node.clone())
                    .collect());
            }
            query.sampled(|query, mut notes| {
                let nodes = flood(query)?;
                nodes.iter().for_each(|node| notes.expanded(node));
                Ok(nodes)
            })
        })
    }
}

fn flood<G: ImplicitGraph>(query: &mut Query<'_, G>) -> Fallible<Vec<G::Node>, G> {
    query.open(Keep::default())?;
    let (graph, space) = (query.graph.innermost(Internal), query.graph.space());
    let Tree { store, starts, .. } = &mut query.memory.tree;
    let starts = starts.iter().map(|start| start.node.clone()).collect();
    let flooded = match store {
        Store::Dense(dense) => if_dense(&space, || {
            let (mut marks, _) = dense.by_marks();
            graph.reach::<true>(starts, query.meter, move |number, _| {
                let (index, mark) = marks.find(number)?;
                if mark == UNSEEN {
                    marks.set(index, SETTLED, NO_PARENT);
                }
                Some(mark == UNSEEN)
            })
        }),
        Store::Interned(labels) => {
            let flooded = graph
                .reach::<false>(starts, query.meter, |_, node| labels.add_if_new(&space, node));
            labels.could_not_grow.map_or(flooded, |halt| Err(halt.into()))
        }
    };
    query.count_discovered();
    flooded
}
