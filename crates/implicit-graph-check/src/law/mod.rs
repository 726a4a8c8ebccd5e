//! Tests a weight type against the [`SumLaw`] that it states, on the graph's own costs and edges.
//!
//! A sum need not be symmetric, so each one here has a cost on the left and an edge on the right.

mod probe;

use std::collections::VecDeque;

use implicit_graph::{ImplicitGraph, SumLaw, Weight};
use petgraph::Direction::Incoming;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use crate::{Checked, FindingOn, Reference};
use probe::{Sample, broken_law, probe, probe_repeats, widen};

/// How many other costs of a node meet all of its edges. The bound keeps the work linear.
const RIVALS: usize = 8;
/// About how many edges are sampled for [`probe_repeats`].
const SAMPLED_EDGES: usize = 4096;

impl<G: ImplicitGraph> Reference<G> {
    /// Tests the law. If a breach of it has misled petgraph, its costs are withdrawn.
    pub(crate) fn test_law(&mut self) {
        self.law = self.probe_costs();
        if let Some(finding) = self.law.is_err().then(|| self.cheaper_detour()).flatten() {
            (self.law, self.truth) = (Err(finding.clone()), Err(finding));
        }
    }

    /// Looks for two costs whose order an edge loses or reverses.
    fn probe_costs(&self) -> Checked<(), G> {
        let Self { listed: graph, starts, tree, .. } = self;
        let heaviest =
            graph.edge_weights().reduce(|high, edge| if edge > high { edge } else { high });
        let (Some(heaviest), Some((_, start))) = (heaviest, starts.first()) else { return Ok(()) };
        if G::Weight::sum_law() == SumLaw::Unordered {
            return Ok(());
        }

        let mut spans = vec![None; graph.node_count()];
        for &id in &tree.order {
            spans[id.index()] =
                self.parent(id).map(|(from, edge)| widen(spans[from.index()], edge));
        }
        let least =
            |id: NodeIndex| Some(Sample { cost: self.cost_of(id)?, span: spans[id.index()] });
        for (id, own) in graph.node_indices().filter_map(|id| Some((id, least(id)?))) {
            let mut rivals = 0;
            let mut meet = |rival: Sample<&G::Weight>| {
                if rival.cost == own.cost {
                    return Ok(());
                }
                rivals += 1;
                if rivals <= RIVALS {
                    graph.edges(id).try_for_each(|edge| probe(own, rival, edge.weight()))?;
                }
                // If any edge absorbs a difference as a maximum does, the heaviest does.
                probe(own, rival, heaviest)
            };
            for edge in graph.edges_directed(id, Incoming) {
                if let Some(from) = least(edge.source())
                    && let Some(cost) = from.cost.checked_sum(edge.weight())
                {
                    meet(Sample { cost: &cost, span: Some(widen(from.span, edge.weight())) })?;
                }
            }
            meet(Sample { cost: start, span: None })?;
        }

        let mut sorted = Vec::new();
        for edge in graph.edge_weights().step_by(graph.edge_count().div_ceil(SAMPLED_EDGES)) {
            insert_new(&mut sorted, edge);
        }
        sorted.windows(2).try_for_each(|pair| probe_repeats(start, pair[0], pair[1]))
    }

    /// Every solver keeps one cost for a node, and so does petgraph. If a sum reverses order they can
    /// all give the same wrong cost. This follows the dearer costs too.
    ///
    /// It looks for a route that beats one of the least costs, and gives the step on which it does.
    /// It follows only so many costs for each node, those of the routes with the fewest edges.
    fn cheaper_detour(&self) -> Option<FindingOn<G>> {
        let costs_per_node = ((1 << 22) / self.listed.edge_count().max(1)).clamp(8, 1024);
        let mut followed: Vec<Vec<G::Weight>> = vec![Vec::new(); self.listed.node_count()];
        let mut queue: VecDeque<_> = self.starts.iter().cloned().collect();
        while let Some((from, cost)) = queue.pop_front() {
            for edge in self.listed.edges(from) {
                let (to, weight) = (edge.target(), edge.weight());
                let Some(sum) = cost.checked_sum(weight) else { continue };
                if self.cost_of(to).is_some_and(|least| sum < *least && !sum.ties_with(least))
                    && let Some(least) = self.cost_of(from)
                    && let Some(of_least) = least.checked_sum(weight)
                {
                    return Some(broken_law([least, &cost], weight, [of_least, sum]));
                }
                let known = &mut followed[to.index()];
                if known.len() < costs_per_node && insert_new(known, sum.clone()) {
                    queue.push_back((to, sum));
                }
            }
        }
        None
    }
}

/// Adds `item` to a sorted list, and returns true, unless it is there already.
fn insert_new<T: PartialOrd>(sorted: &mut Vec<T>, item: T) -> bool {
    let place = sorted.partition_point(|other| *other < item);
    (sorted.get(place) != Some(&item)).then(|| sorted.insert(place, item)).is_some()
}
