//! Collapsing corridors, so that a hard question can be asked of a small graph.

use alloc::vec::Vec;

use super::{Memory, Points, Priced, Query, Search, Seeker};
use crate::model::{
    Answer, Contracted, ImplicitGraph, Internal, RoutesKept, SearchError, Space, SumLaw, Task,
    Weight,
};
use crate::run::{Fallible, Progress, check_law, try_each_edge};
use crate::store::is_inside;

impl<G: ImplicitGraph, P: Progress> Search<G, P> {
    /// A smaller graph, of the starts and of the nodes they reach that pass `keep`. Any other node,
    /// even a goal, is no part of it.
    ///
    /// An edge stands for a way from one kept node to another that passes no kept node. There is
    /// one for each first step and each kept node that the step leads to, and it weighs the least
    /// cost of such a way. A way back to the same node is left out unless its cost is negative.
    ///
    /// Least costs between kept nodes stay the same. If a junction is not kept, a branch is lost, and
    /// questions about other routes fail with [`RoutesDropped`](SearchError::RoutesDropped). If only a
    /// way back is lost, just the counts and the longest routes of a DAG do.
    ///
    /// It runs the [`Solver`](crate::Solver) once for each first step, as far as the next kept
    /// nodes, which takes O(n + m) in all for corridors. [`max_nodes`](Self::max_nodes) limits each
    /// of those searches, and the number of kept nodes. [`max_cost`](Self::max_cost) is refused.
    ///
    /// # Errors
    /// As for [`distances`](Self::distances), and
    /// [`UnsuitableWeight`](SearchError::UnsuitableWeight) for a [sequential](SumLaw::Sequential)
    /// weight, whose edges cannot be added up beforehand.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let ring = unweighted(|&n: &u8| [(n + 1) % 10, (n + 9) % 10]);
    /// let small = Search::new(ring).contract([0], |&n| n == 3)?;
    /// assert_eq!(small.nodes(), [0, 3]);
    /// let long_way = Search::new(small).longest_simple_route([0], |&n| n == 3)?;
    /// assert_eq!(long_way.map(|route| route.cost()), Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn contract(
        &mut self,
        starts: impl IntoIterator<Item = G::Node>,
        keep: impl Fn(&G::Node) -> bool,
    ) -> Answer<Contracted<G::Node, G::Weight>, G> {
        self.ask(|query| {
            check_law(&[SumLaw::Additive, SumLaw::Absorbing])?;
            query.refuse_cost_limit()?;
            query.keep_to_order();
            let graph = query.graph;
            // What a search learns of the passages does not hold for the graph.
            let query = &mut Query { memory: &mut Memory::default(), ..query.on(graph) };
            let mut small = Contracted::new(graph.innermost(Internal).routes_kept(Internal));
            starts.into_iter().for_each(|start| _ = small.add_node(graph, start));
            let (space, starts) = (graph.space(), Points::new(small.nodes(), &graph.space()));
            let is_kept = &|node: &G::Node| keep(node) || starts.place_of(&space, node).is_some();

            let (mut id, mut ends) = (0, Vec::new());
            while let Some(from) = small.nodes().get(id).cloned() {
                if !is_inside(&space, &from) {
                    return Err(SearchError::OutsideSpace { node: from }.into());
                }
                try_each_edge(graph, &from, &mut |to, first_weight| {
                    if is_kept(&to) {
                        ends.push((to, first_weight));
                        return Ok(());
                    }
                    let passage = Passage { graph, is_kept, first_weight };
                    let len = passage.find_ends(&mut query.on(&passage), &from, &to, &mut ends)?;
                    if small.kept > RoutesKept::Cheapest {
                        small.kept = small.kept.min(passage.routes_left(from.clone(), to, len)?);
                    }
                    Ok(())
                })?;
                for (to, cost) in ends.drain(..) {
                    if to != from || cost < Weight::zero() {
                        let to = small.add_node(graph, to);
                        small.edges[id].push((to, cost));
                    } else {
                        small.kept = small.kept.min(RoutesKept::LoopFree);
                    }
                }
                query.meter.discover(small.nodes().len())?;
                query.meter.expand(0)?;
                id += 1;
            }
            Ok(small)
        })
    }
}

impl<G: ImplicitGraph, K: Fn(&G::Node) -> bool> Passage<'_, G, K> {
    /// Adds to `ends` each kept node that the first step leads to, and says how many nodes there are.
    fn find_ends(
        &self,
        query: &mut Query<'_, Self>,
        from: &G::Node,
        to: &G::Node,
        ends: &mut Vec<Priced<G>>,
    ) -> Fallible<usize, G> {
        query.set_starts([to.clone()])?;
        query.solve(Task::Cost, &mut Ends { is_kept: self.is_kept, earlier: ends.len(), ends })?;
        // The way back is left out anyway, so it does not matter if that overflows.
        let (space, store) = (self.space(), &query.memory.tree.store);
        let is_lost = |node: &G::Node| node != from && store.label(&space, node).is_none();
        query.memory.overflows.check_listed(query.limit, is_lost)?;
        Ok(store.discovered())
    }

    /// Walks on from the first step, for as long as there is one way forward.
    fn routes_left(
        &self,
        mut before: G::Node,
        mut at: G::Node,
        len: usize,
    ) -> Fallible<RoutesKept, G> {
        let mut kept = RoutesKept::All;
        for _ in 0..len {
            let mut onward = None;
            try_each_edge(self, &at, &mut |to, _| {
                if to == before || to == at {
                    kept = kept.min(RoutesKept::LoopFree);
                } else if onward.replace(to).is_some() {
                    kept = RoutesKept::Cheapest;
                }
                Ok(())
            })?;
            let Some(next) = onward else { return Ok(kept) };
            before = core::mem::replace(&mut at, next);
        }
        Ok(kept.min(RoutesKept::LoopFree))
    }
}

struct Ends<'a, N, W, K> {
    is_kept: &'a K,
    ends: &'a mut Vec<(N, W)>,
    earlier: usize,
}

impl<N: Clone, W: Clone, K: Fn(&N) -> bool> Seeker<N, W> for Ends<'_, N, W, K> {
    fn meets(&mut self, node: &N, cost: &W) -> bool {
        if (self.is_kept)(node) {
            self.ends.push((node.clone(), cost.clone()));
        }
        false
    }

    fn rewind(&mut self) -> bool {
        self.ends.truncate(self.earlier);
        false
    }
}

/// The graph behind a first step, which ends at the kept nodes. It declares no order, since
/// going through the whole of one for each short passage would take quadratic time.
struct Passage<'a, G: ImplicitGraph, K> {
    graph: &'a G,
    is_kept: &'a K,
    first_weight: G::Weight,
}

impl<G: ImplicitGraph, K: Fn(&G::Node) -> bool> ImplicitGraph for Passage<'_, G, K> {
    type Node = G::Node;
    type Weight = G::Weight;

    fn neighbors(&self, node: &G::Node, emit: impl FnMut(G::Node, G::Weight)) {
        if !(self.is_kept)(node) {
            self.graph.neighbors(node, emit);
        }
    }

    fn space(&self) -> impl Space<G::Node> {
        self.graph.space()
    }

    fn start_cost(&self, _: &G::Node) -> G::Weight {
        self.first_weight.clone()
    }
}
