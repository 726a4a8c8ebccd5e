//! Collapsing corridors, so that a hard question can be asked of a small graph.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Search;
use super::choice::whole_graph::on_listing;
use super::choice::{resolve, solve};
use super::options::Options;
use super::points::Points;
use super::query::{Priced, Query};
use crate::model::allocation::try_push;
use crate::model::contracted::Contracted;
use crate::model::error::SearchError;
use crate::model::graph::{Answer, ImplicitGraph};
use crate::model::halt::Lift;
use crate::model::job::Task;
use crate::model::sealed::if_some;
use crate::model::space::Space;
use crate::model::weight::{SumLaw, Weight};
use crate::run::edges::{check_law, try_each_edge};
use crate::run::meter::Stats;
use crate::store::labels::{Keep, is_inside};

type ContractedOf<G> = Contracted<<G as ImplicitGraph>::Node, <G as ImplicitGraph>::Weight>;

impl<G: ImplicitGraph, P: FnMut(Stats) -> ControlFlow<()>> Search<G, P> {
    /// A smaller graph, of the starts and of the nodes they reach that pass `keep`. **Keep the
    /// goals too**, or no route will reach them.
    ///
    /// An edge stands for a way from one kept node to another that passes no kept node. There is
    /// one for each first step and each kept node that the step leads to, and it weighs the least
    /// cost of such a way. A way back to the same node is left out unless its cost is negative.
    ///
    /// Least costs between kept nodes stay the same. So does the cost of the
    /// [longest simple route](Self::longest_simple_route) if only corridors are collapsed: nodes
    /// that are joined to at most two others, and have no parallel edges.
    ///
    /// It runs the [`Solver`](crate::Solver) once for each first step, as far as the next kept
    /// nodes, which takes O(n + m) in all for corridors. [`max_nodes`](Self::max_nodes) limits each
    /// of those searches, and the number of kept nodes. [`max_cost`](Self::max_cost) plays no part.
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
    ) -> Answer<ContractedOf<G>, G> {
        let mut query = self.restart();
        check_law(&[SumLaw::Additive, SumLaw::Absorbing])?;
        let (graph, mut small) = (query.graph, Contracted::new());
        // The passages declare no order, so the DP has to find one.
        if_some(graph.topological_order(), |_| query.on_listing = Some(on_listing));
        for start in starts {
            small.add_node(graph, start).lift()?;
        }
        let (space, starts) = (graph.space(), small.nodes().to_vec());
        let starts = Points::new(&starts, &space);
        let is_kept = |node: &G::Node| keep(node) || starts.place_of(&space, node).is_some();

        let (mut id, mut ends) = (0, Vec::new());
        while let Some(from) = small.nodes().get(id).cloned() {
            if !is_inside(&space, &from) {
                return Err(SearchError::OutsideSpace { node: from });
            }
            try_each_edge(graph, &from, &mut |to, weight| match is_kept(&to) {
                true => try_push(&mut ends, (to, weight)).lift(),
                false => find_ends(&mut query, (&from, to, weight), &is_kept, &mut ends),
            })?;
            for (to, cost) in ends.drain(..) {
                if to != from || cost < Weight::zero() {
                    let to = small.add_node(graph, to).lift()?;
                    small.add_edge(id, to, cost).lift()?;
                }
            }
            query.meter.discover(small.nodes().len()).lift()?;
            query.meter.expand(0).lift()?;
            id += 1;
        }
        Ok(small)
    }
}

/// Adds to `ends` each kept node that a first step leads to, with its cost.
fn find_ends<G: ImplicitGraph>(
    query: &mut Query<'_, G>,
    (from, to, first_weight): (&G::Node, G::Node, G::Weight),
    is_kept: &impl Fn(&G::Node) -> bool,
    ends: &mut Vec<Priced<G>>,
) -> Answer<(), G> {
    let solver = resolve(query.graph, query.options.solver);
    let passage = Passage { graph: query.graph, is_kept, first_weight };
    let options = Options { max_cost: None, ..*query.options };
    let mut query = Query { options: &options, ..query.on(&passage) };
    query.set_starts([to])?;
    let mut listed = Ok(());
    solve(&mut query, solver, Keep::for_task(Task::Cost), &mut |node, cost| {
        if listed.is_ok() && is_kept(node) {
            listed = try_push(ends, (node.clone(), cost.clone()));
        }
        listed.is_err()
    })?;
    listed.lift()?;
    // The way back is left out anyway, so it does not matter if that overflows.
    let (space, store) = (query.graph.space(), &query.memory.tree.store);
    let is_lost = |node: &G::Node| node != from && store.label(&space, node).is_none();
    query.memory.overflows.check_listed(query.limit(), is_lost)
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
