//! Whether a broken law has misled petgraph.
//!
//! Every solver keeps one cost for a node, and so does petgraph. If a sum reverses order they can
//! all give the same wrong cost. This follows the dearer costs too.

use std::collections::VecDeque;

use implicit_graph::{ImplicitGraph, Weight};
use petgraph::visit::EdgeRef;

use super::insert_new;
use super::probe::broken_law;
use crate::{Finding, Reference};

impl<G: ImplicitGraph> Reference<G> {
    /// Looks for a route that beats one of the least costs, and gives the step on which it does.
    /// It follows only so many costs for each node, those of the routes with the fewest edges.
    pub(super) fn cheaper_detour(&self) -> Option<Finding<G::Node, G::Weight>> {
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
