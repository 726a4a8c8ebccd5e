//! Dijkstra's algorithm on a list of edges, with the building of the graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use implicit_graph::prelude::*;
use petgraph::graph::DiGraph;

use super::*;

type Edges = Vec<(u32, u32, u32)>;

/// Five edges for each node, with weights below `span`. The answer is the greatest least cost from node 0.
pub(crate) fn random(edge_count: u32, span: u32) -> Vec<Contender> {
    let (mut roll, nodes) = (dice(), edge_count / 5);
    let from = |nth: u32| nth.wrapping_mul(2_654_435_761) % nodes;
    let edges: Edges =
        (0..edge_count).map(|nth| (from(nth), roll(nodes), 1 + roll(span))).collect();
    Contest::new(edges, |edges| by_hand(edges, nodes))
        .with(GENERIC, |edges| {
            let list = EdgeList::directed(edges.iter().copied());
            Search::new(&list).into_distances([0]).unwrap().iter().map(|(_, cost)| cost).max()
        })
        .with(BY_HAND, move |edges| by_hand(edges, nodes))
        .with(PETGRAPH, move |edges| {
            let mut graph = DiGraph::<(), u32>::with_capacity(nodes as usize, edges.len());
            graph.extend_with_edges(edges);
            petgraph::algo::dijkstra(&graph, 0.into(), None, |edge| *edge.weight())
                .into_values()
                .max()
        })
        .contenders
}

/// It knows that the names are small numbers, and so hashes none.
fn by_hand(edges: &Edges, nodes: u32) -> Answer {
    let mut outgoing = vec![Vec::new(); nodes as usize];
    edges.iter().for_each(|&(from, to, weight)| outgoing[from as usize].push((to, weight)));
    let (mut costs, mut heap) =
        (vec![u32::MAX; nodes as usize], BinaryHeap::from([Reverse((0, 0))]));
    costs[0] = 0;
    while let Some(Reverse((cost, from))) = heap.pop() {
        if cost == costs[from as usize] {
            for &(to, weight) in &outgoing[from as usize] {
                if cost + weight < costs[to as usize] {
                    costs[to as usize] = cost + weight;
                    heap.push(Reverse((cost + weight, to)));
                }
            }
        }
    }
    costs.into_iter().filter(|&cost| cost != u32::MAX).max()
}
