//! Counts of expansions, so that lost pruning fails without a clock.

use implicit_graph::prelude::*;

use crate::engines::*;
use crate::test_graph::*;

fn expanded(
    engine: Engine,
    graph: &TestGraph<i32>,
    [start, goal]: [Node; 2],
    cost: i32,
    estimate: Estimate<'_, i32>,
) -> usize {
    let mut search = Search::new(graph);
    assert_eq!(engine.run(&mut search, &[start], &[goal], estimate), Ok(Some(cost)));
    search.stats().expanded
}

fn open_grid(side: u32) -> TestGraph<i32> {
    TestGraph::grid(Shape::new(side, side), |_, dir, _| (!dir.is_diagonal()).then_some(1))
}

/// How many cells lie within `radius` steps of one.
fn diamond(radius: usize) -> usize {
    2 * radius * (radius + 1) + 1
}

#[test]
fn a_search_stops_at_the_goal() {
    let line = TestGraph::new(1000, (1..1000).map(|node| (node - 1, node, 1)));
    for engine in [AUTO, BFS, ZERO_ONE, BUCKETS, DIJKSTRA, Engine::AStar] {
        assert_eq!(expanded(engine, &line, [0, 10], 10, &|_| 0), 10);
    }
}

#[test]
fn no_cell_is_expanded_twice() {
    let leftward = TestGraph::grid(Shape::new(100, 100), |_, dir, _| {
        (!dir.is_diagonal()).then(|| i32::from(dir != Dir8::Left))
    });
    for engine in [AUTO, ZERO_ONE, BUCKETS, DIJKSTRA] {
        // The goal is the one dearest cell, so all others come first.
        assert_eq!(expanded(engine, &leftward, [0, 9999], 198, &|_| 0), 9999);
    }
}

#[test]
fn an_exact_estimate_walks_straight_to_the_goal() {
    let left = |&node: &Node| (59 - node / 60 + 59 - node % 60) as i32;
    for engine in [Engine::AStar, Engine::IdaStar] {
        assert_eq!(expanded(engine, &open_grid(60), [0, 3599], 118, &left), 118);
    }
}

#[test]
fn with_no_estimate_a_star_expands_only_what_is_nearer_than_the_goal() {
    let count = expanded(Engine::AStar, &open_grid(61), [30 * 61 + 30, 30 * 61 + 55], 25, &|_| 0);
    assert!((diamond(24)..diamond(25)).contains(&count), "{count}");
}

#[test]
fn two_sides_each_go_half_way() {
    let (graph, ends) = (open_grid(81), [40 * 81 + 30, 40 * 81 + 50]);
    assert!(expanded(AUTO, &graph, ends, 20, &|_| 0) >= diamond(19));
    let count = expanded(Engine::Bidirectional, &graph, ends, 20, &|_| 0);
    assert!((2 * diamond(9)..=2 * diamond(10)).contains(&count), "{count}");
}

#[test]
fn an_estimate_that_hides_differences_cannot_make_a_star_exponential() {
    // Each pair of edges differs by a power of two, and all estimated costs share a coarse bucket.
    const HEAVY: i32 = 1 << 25;
    let gadget = |i: Node| {
        let (top, toll) = (2 * i, 1 << (17 - i));
        [(top, top + 1, HEAVY), (top, top + 2, 2 * HEAVY + toll), (top + 1, top + 2, HEAVY)]
    };
    let decoys = (40..140).map(|decoy| (0, decoy, HEAVY));
    let graph = TestGraph::new(140, decoys.chain((0..18).flat_map(gadget)));
    let left = |&node: &Node| if node <= 36 { (36 - node as i32) * HEAVY } else { 40 * HEAVY };
    assert!(expanded(Engine::AStar, &graph, [0, 36], 36 * HEAVY, &left) < 200);
}

#[test]
fn light_edges_after_heavy_ones_do_not_share_a_bucket() {
    // Behind heavy edges lie the goal and, queued after it, a long tail that a stack would run down.
    let decoys = (3..100).map(|decoy| (0, decoy, 2_000_000));
    let tail = (100..5000).map(|node| (node, node + 1, 1));
    let graph =
        TestGraph::new(5001, decoys.chain([(0, 1, 1_000_000), (1, 2, 5), (1, 100, 1)]).chain(tail));
    assert!(expanded(Engine::AStar, &graph, [0, 2], 1_000_005, &|_| 0) <= 7);
}

#[test]
fn best_routes_look_no_further_than_the_goals_cost() {
    let line = TestGraph::<i32>::new(1000, (1..1000).map(|node| (node - 1, node, 1)));
    let is_goal: Goal<'_> = &|&node| node == 10;
    assert!(Search::new(&line).max_nodes(12).best_routes(vec![0], is_goal).unwrap().is_some());
}

#[test]
fn a_sweep_expands_each_reached_node_once() {
    let graph = TestGraph::parse("S>A 1, S>B 1, A>B 1, B>G 1, G>C 1, U>G 1").ordered("USABGC");
    assert_eq!(expanded(DP, &graph, [S, G], 2, &|_| 0), 5);
}
