//! A search that goes one node at a time.

use alloc::vec::{self, Vec};
use core::cmp::Ordering;
use core::iter::FusedIterator;
use core::mem;

use super::{Memory, Priced, Query, Search};
use crate::model::{Answer, ImplicitGraph, MaybeRoute, SearchError, Task, Weight};
use crate::run::{Fallible, NoProgress, Progress, SAMPLE_SIZE};

/// The first look for a negative edge serves for so many nodes, and each later one for twice as many.
const FIRST_LOOK: usize = 64;

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// The nodes that the starts reach, with their least costs, cheapest first.
    ///
    /// The iterator is lazy: it can be stopped and resumed, and expands a node only when the next
    /// one is asked for. It ends at [`max_cost`](Self::max_cost). The topological DP and
    /// Bellman-Ford know no final cost until they finish, so they do all their work for the first item.
    /// With weights that may be negative, it [looks ahead](Self::assume_no_negative_edges) for such an edge.
    ///
    /// # Errors
    /// As for [`distances`](Self::distances). An error is the last item.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let mut search = Search::new(from_fn(|&n: &u32| [(n * 2, 2_u32), (n * 3, 3)]));
    /// let mut nearest = search.nearest([1]);
    /// assert_eq!(nearest.nth(2), Some(Ok((3, 3))));
    /// assert_eq!(nearest.next(), Some(Ok((4, 4))));
    /// ```
    pub fn nearest(&mut self, starts: impl IntoIterator<Item = G::Node>) -> Nearest<'_, G, P> {
        let stage =
            self.ask(|query| query.begin_map(starts)).map_or_else(Stage::Refused, |()| Stage::New);
        Nearest { search: self, stage }
    }
}

/// The iterator that [`Search::nearest`] makes.
#[must_use = "iterators are lazy"]
#[derive_where(Debug)]
#[derive_where(skip_inner(Debug))]
pub struct Nearest<'a, G: ImplicitGraph, P = NoProgress> {
    search: &'a mut Search<G, P>,
    stage: Stage<G::Node, G::Weight>,
}

enum Stage<N, W> {
    Refused(SearchError<N, W>),
    New,
    /// So many expansions are safe from a negative edge further on.
    Stepping(usize),
    /// The nodes that are still to be given.
    Solved(vec::IntoIter<(N, W)>),
    Failed,
}

impl<G: ImplicitGraph, P: Progress> Nearest<'_, G, P> {
    /// A cheapest route to `node`, or `None` if its cost is not yet final or the search has failed.
    ///
    /// # Errors
    /// [`InconsistentGraph`](crate::SearchError::InconsistentGraph), if the edges have changed.
    pub fn route(&self, node: &G::Node) -> Answer<MaybeRoute<G>, G> {
        match self.stage {
            Stage::Stepping(_) | Stage::Solved(_) => self.search.borrow_map().route(node),
            _ => Ok(None),
        }
    }
}

fn step<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    stage: &mut Stage<G::Node, G::Weight>,
) -> Fallible<Option<Priced<G>>, G> {
    let next;
    (next, *stage) = match mem::replace(stage, Stage::Failed) {
        Stage::Refused(error) => return Err(error.into()),
        Stage::New => {
            *stage = begin(query)?;
            return step(query, stage);
        }
        Stage::Stepping(mut looked) => {
            if const { G::Weight::MAY_BE_NEGATIVE } && query.meter.stats.expanded >= looked {
                looked *= 2;
                query.look_for_negative_edge(looked)?;
            }
            match settle_next(query)? {
                None => (None, Stage::Solved(<_>::default())),
                next => (next, Stage::Stepping(looked)),
            }
        }
        Stage::Solved(mut rest) => (rest.next(), Stage::Solved(rest)),
        Stage::Failed => (None, Stage::Failed),
    };
    Ok(next)
}

fn begin<G: ImplicitGraph>(query: &mut Query<'_, G>) -> Fallible<Stage<G::Node, G::Weight>, G> {
    if const { G::Weight::MAY_BE_NEGATIVE } && query.is_best_first() {
        let looked = query.look_for_negative_edge(FIRST_LOOK);
        if !query.turns_to_listing(&looked) {
            looked?;
        }
    }
    let graph = query.graph;
    if query.is_best_first() {
        query.open(Task::Distances)?;
        query.memory.tree.index_starts();
        let solver = query.choice.solver();
        let (engines, store, ref mut run) = query.parts();
        engines.stepper.seed(graph, store, run, solver)?;
        return Ok(Stage::Stepping(FIRST_LOOK));
    }
    query.settle_all()?;
    let tree = &query.memory.tree;
    let mut priced: Vec<_> = tree.iter(graph).map(|(node, cost)| (node.clone(), cost)).collect();
    priced.sort_by(|(_, a), (_, b)| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    Ok(Stage::Solved(priced.into_iter()))
}

fn settle_next<G: ImplicitGraph>(query: &mut Query<'_, G>) -> Fallible<Option<Priced<G>>, G> {
    let graph = query.graph;
    let is_due = query.meter.stats.dense && query.meter.stats.expanded < SAMPLE_SIZE;
    query.check_numbers(&graph.space(), |Memory { owners, engines, .. }| {
        let last = engines.stepper.unexpanded.as_ref().filter(|_| is_due);
        last.map_or(Ok(()), |last| owners.check(graph, &last.node))
    })?;
    let (engines, store, mut run) = query.parts();
    engines.stepper.expand_last(graph, store, &mut run)?;
    let next = engines.stepper.settle_next(graph, store).filter(|(_, cost)| run.limit.allows(cost));
    if next.is_none() {
        query.check_no_node_lost()?;
    }
    Ok(next)
}

impl<G: ImplicitGraph, P: Progress> Iterator for Nearest<'_, G, P> {
    type Item = Answer<(G::Node, G::Weight), G>;

    fn next(&mut self) -> Option<Self::Item> {
        step(&mut self.search.query(), &mut self.stage).map_err(|failure| failure.0).transpose()
    }
}

impl<G: ImplicitGraph, P: Progress> FusedIterator for Nearest<'_, G, P> {}
