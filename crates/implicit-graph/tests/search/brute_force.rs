//! The naive twin: every loop-free route of a small graph, by recursion.

use implicit_graph::ImplicitGraph;

use crate::test_graph::{Node, TestGraph};

/// A route's cost, nodes and weights. Routes sort by cost first.
pub(crate) type Walk = (i32, Vec<Node>, Vec<i32>);

pub(crate) fn loop_free_routes(graph: &TestGraph<i32>, starts: &[Node]) -> Vec<Walk> {
    fn extend(graph: &TestGraph<i32>, (cost, nodes, weights): Walk, all: &mut Vec<Walk>) {
        for &(to, weight) in &graph.outgoing[nodes[nodes.len() - 1] as usize] {
            if !nodes.contains(&to) {
                extend(
                    graph,
                    (
                        cost + weight,
                        [&nodes[..], &[to]].concat(),
                        [&weights[..], &[weight]].concat(),
                    ),
                    all,
                );
            }
        }
        all.push((cost, nodes, weights));
    }
    let mut all = Vec::new();
    for start in (0..graph.outgoing.len() as Node).filter(|node| starts.contains(node)) {
        extend(graph, (graph.start_cost(&start), vec![start], Vec::new()), &mut all);
    }
    all.sort();
    all
}

pub(crate) fn ending_in(routes: &[Walk], goals: &[Node]) -> Vec<Walk> {
    routes.iter().filter(|(_, nodes, _)| goals.contains(&nodes[nodes.len() - 1])).cloned().collect()
}

/// The cost of each cycle that closes on one of `routes`.
pub(crate) fn cycle_costs(graph: &TestGraph<i32>, routes: &[Walk]) -> Vec<i32> {
    let mut costs = Vec::new();
    for (_, nodes, weights) in routes {
        for &(to, weight) in &graph.outgoing[nodes[nodes.len() - 1] as usize] {
            let place = nodes.iter().position(|&node| node == to);
            costs.extend(place.map(|place| weights[place..].iter().sum::<i32>() + weight));
        }
    }
    costs
}
