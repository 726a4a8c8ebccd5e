//! Graphs that are large enough for each queue to wrap, grow and hand over, and for the one-byte
//! marks to be renumbered many times. Every cost is compared with petgraph's.

use implicit_graph::Algorithm;
use implicit_graph::prelude::*;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::test_graph::*;

const LEN: Node = 2400;

/// A long band of nodes. Each stretch of it has weights below the next of `spans`.
fn band(seed: u64, spans: &[u32]) -> TestGraph<i32> {
    let roll = dice(seed);
    let edges = (0..LEN).flat_map(|from| {
        let span = spans[from as usize * spans.len() / LEN as usize];
        let targets =
            [from + 1, (from + roll(13)).saturating_sub(6), (from + roll(7)).saturating_sub(3)];
        targets.map(|to| {
            (from, to.min(LEN - 1), [span - 1, roll(span), roll(span)][roll(3) as usize] as i32)
        })
    });
    TestGraph::new(LEN, edges)
}

#[test]
fn costs_survive_every_change_of_queue() {
    let mut memory = Memory::default();
    let cases: [(&[u32], Solver); 11] = [
        (&[2], Solver::ZeroOneBfs),
        (&[3], Solver::Buckets),
        (&[128], Solver::Buckets),
        (&[129], Solver::Buckets),
        (&[2, 4, 9, 33, 128], Solver::Buckets),
        (&[128, 2, 128], Solver::Buckets),
        (&[2, 4096], Solver::Buckets),
        (&[100, 300, 4096], Solver::Buckets),
        (&[2, 9000], Solver::Dijkstra),
        (&[60, 9000, 2], Solver::Dijkstra),
        (&[2, 10, 128, 1000, 100_000], Solver::Dijkstra),
    ];
    for (seed, &(spans, last_solver)) in (0..).zip(cases.iter().cycle().take(33)) {
        let mut graph = band(seed, spans);
        graph.space = graph.space.filter(|_| seed < 22);
        let reference = DiGraph::<(), i32>::from_edges(
            graph.edges().map(|(from, to, &weight)| (from, to, weight)),
        );
        let costs = petgraph::algo::dijkstra(&reference, 0.into(), None, |edge| *edge.weight());
        let expected = |node: Node| costs.get(&NodeIndex::from(node)).copied();

        let mut search = Search::new(&graph).with_memory(memory);
        let distances = search.distances(vec![0]).unwrap();
        assert!((0..LEN).all(|node| distances.cost(&node) == expected(node)), "{spans:?}");
        assert!(
            distances.iter().is_sorted_by_key(|(_, cost)| cost) && distances.len() == costs.len()
        );
        walk(&graph, &[0], &[LEN - 1], &distances.route(&(LEN - 1)).unwrap().unwrap());
        assert_eq!(search.stats().algorithm, Some(Algorithm::Solver(last_solver)), "{spans:?}");
        assert_eq!(search.stats().expanded, LEN as usize);
        for goal in [LEN / 2 + 3, LEN - 1] {
            let is_goal: Goal<'_> = &|&node| node == goal;
            assert_eq!(search.cost(vec![0], is_goal), Ok(expected(goal)), "{spans:?}");
        }
        memory = search.into_memory();
    }
}
