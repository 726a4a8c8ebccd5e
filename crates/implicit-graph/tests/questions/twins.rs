//! Seeded random graphs, and what brute force and petgraph say of them.

use std::ops::RangeInclusive;

use implicit_graph::{ImplicitGraph, Weight};
use petgraph::graph::DiGraph;

use crate::test_graph::{Node, TestGraph, dice};

pub(crate) struct Case<W> {
    pub(crate) graph: TestGraph<W>,
    pub(crate) starts: Vec<Node>,
    pub(crate) goals: Vec<Node>,
}

/// Small graphs with parallel edges and self-loops. Every other one is hashed.
pub(crate) fn cases<W: Clone>(
    weights: RangeInclusive<i32>,
    weight: impl Fn(i32) -> W,
) -> impl Iterator<Item = Case<W>> {
    (0..600).map(move |seed| {
        let roll = dice(seed);
        let len = 1 + roll(8);
        let number = || weights.start() + roll(weights.clone().count() as u32) as i32;
        let edges = (0..roll(3 * len)).map(|_| (roll(len), roll(len), weight(number())));
        let mut graph = TestGraph::new(len, edges);
        graph.space = graph.space.filter(|_| seed % 2 == 0);
        if seed % 3 == 0 {
            graph.start_costs = (0..len).map(|node| (node, weight(number()))).collect();
        }
        let [starts, goals] = [(); 2].map(|()| (0..=roll(2)).map(|_| roll(len)).collect());
        Case { graph, starts, goals }
    })
}

impl<W: Weight> Case<W> {
    pub(crate) fn nodes(&self) -> Vec<Node> {
        (0..self.graph.outgoing.len() as Node).collect()
    }

    /// Keeps only the edges that lead to a higher node.
    pub(crate) fn without_cycles(self) -> Self {
        let edges = self.graph.edges().filter(|(from, to, _)| from < to);
        let edges = edges.map(|(from, to, weight)| (from, to, weight.clone()));
        let mut graph = TestGraph::new(self.graph.outgoing.len() as Node, edges);
        (graph.space, graph.start_costs) = (self.graph.space, self.graph.start_costs);
        Self { graph, ..self }
    }

    pub(crate) fn petgraph(&self) -> DiGraph<(), W> {
        let mut listed = DiGraph::new();
        self.nodes().iter().for_each(|_| _ = listed.add_node(()));
        listed.extend_with_edges(self.graph.edges().map(|(from, to, w)| (from, to, w.clone())));
        listed
    }

    /// Each loop-free route from one of `starts` to one of `goals`, as its start's cost followed by
    /// its weights.
    pub(crate) fn routes(&self, starts: &[Node], goals: &[Node]) -> Vec<Vec<W>> {
        let starts = self.nodes().into_iter().filter(|node| starts.contains(node));
        let mut pending: Vec<_> =
            starts.map(|start| (vec![start], vec![self.graph.start_cost(&start)])).collect();
        let mut routes = Vec::new();
        while let Some((nodes, weights)) = pending.pop() {
            let last = nodes[nodes.len() - 1];
            for (to, weight) in self.graph.outgoing[last as usize].iter().cloned() {
                if !nodes.contains(&to) {
                    pending
                        .push(([&nodes[..], &[to]].concat(), [&weights[..], &[weight]].concat()));
                }
            }
            routes.extend(goals.contains(&last).then_some(weights));
        }
        routes
    }
}

impl Case<i32> {
    pub(crate) fn costs(&self, starts: &[Node], goals: &[Node]) -> impl Iterator<Item = i32> {
        self.routes(starts, goals).into_iter().map(|weights| weights.iter().sum())
    }
}
