//! Nothing that a query leaves in its memory, however it ends, changes the next one.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use implicit_graph::prelude::*;

use crate::test_graph::*;

/// A small space is cleared whole, and in a large one only the nodes that were touched are.
const SPACES: [Node; 3] = [1500, 40_000, 4_000_000];

/// A corridor that can be walked both ways, and whose last step is too heavy for one-byte marks.
fn corridor(len: Node, step: i32, space: Node) -> TestGraph<i32> {
    let steps = (1..len).flat_map(|to| [(to - 1, to, step), (to, to - 1, step)]);
    let mut graph = TestGraph::new(len + 1, steps.chain([(len - 1, len, 1000)]));
    graph.space = Some(space);
    graph
}

#[test]
fn a_node_stays_settled_when_a_heavy_edge_changes_the_engine() {
    let len = 1200;
    for (space, step) in SPACES.into_iter().flat_map(|space| [(space, 1), (space, 3)]) {
        // The costs that the array holds are too high: zeros, or those of a dearer graph.
        for (start_cost, earlier_step) in [(-50_000, None), (0, Some(100))] {
            let earlier = corridor(len, earlier_step.unwrap_or(0), space);
            let mut search = Search::new(&earlier);
            assert_eq!(search.distances(vec![0]).unwrap().len(), len as usize + 1);

            let mut graph = corridor(len, step, space);
            graph.start_costs = vec![(0, start_cost)];
            let mut search = Search::new(&graph).with_memory(search.into_memory());
            let tested = RefCell::new(Vec::new());
            let is_goal: Goal<'_> = &|&node| {
                tested.borrow_mut().push(node);
                node == len
            };
            let route = search.route(vec![0], is_goal).unwrap().unwrap();
            assert_eq!(route.cost(), start_cost + (len as i32 - 1) * step + 1000);
            assert!(route.nodes().iter().copied().eq(0..=len));
            assert_eq!(tested.take(), route.nodes());
        }
    }
}

/// Every node has edges to the next three, so some are waiting wherever a query stops.
fn band(weights: [i32; 3], space: Node, is_ordered: bool) -> TestGraph<i32> {
    let edges =
        (0..60).flat_map(|from| (1..).zip(weights).map(move |(by, w)| (from, from + by, w)));
    let mut graph = TestGraph::new(63, edges);
    (graph.space, graph.order) = (Some(space), is_ordered.then(|| (0..63).collect()));
    graph
}

#[test]
fn a_query_that_is_cut_short_leaves_no_mark() {
    let all = |search: &mut Search<&TestGraph<i32>>| -> Vec<_> {
        search.distances(vec![0]).unwrap().iter().map(|(&node, cost)| (node, cost)).collect()
    };
    let kinds = [([1, 1, 1], false), ([2, 7, 9], false), ([1, 5, 200], false), ([2, 7, -9], true)];
    for (space, (weights, is_ordered)) in SPACES.into_iter().flat_map(|s| kinds.map(|k| (s, k))) {
        let graph = band(weights, space, is_ordered);
        let expected = all(&mut Search::new(&graph));
        assert_eq!(expected.len(), 63);
        for ending in ["goal", "max_cost", "max_nodes", "cancel", "panic"] {
            let interval = if ending == "cancel" { 9 } else { usize::MAX };
            let mut search = Search::new(&graph).on_progress(interval, |_| ControlFlow::Break(()));
            search.options_mut().max_cost = (ending == "max_cost").then_some(1);
            search.options_mut().max_nodes = (ending == "max_nodes").then_some(9);
            let is_goal: Goal<'_> = &|&node| match ending {
                "panic" if node == 20 => resume_unwind(Box::new(())),
                _ => ending == "goal" && node == 20,
            };
            let cost = catch_unwind(AssertUnwindSafe(|| search.cost(vec![0], is_goal)));
            assert_eq!(matches!(cost, Ok(Ok(_))), ending == "goal");
            let mut next = Search::new(&graph).with_memory(search.into_memory());
            assert_eq!(all(&mut next), expected, "{ending} with {weights:?} in {space}");
        }
    }
}
