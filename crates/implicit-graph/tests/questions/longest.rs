//! `longest_simple_route`.

use std::collections::HashSet;
use std::hash::RandomState;
use std::ops::ControlFlow;

use implicit_graph::prelude::*;
use petgraph::algo::all_simple_paths;

use crate::test_graph::*;
use crate::twins::cases;

fn open_room(side: u32) -> TestGraph<i32> {
    TestGraph::grid(Shape::new(side, side), |_, dir, _| (!dir.is_diagonal()).then_some(1))
}

fn longest(graph: &TestGraph<i32>, starts: &[Node], goals: &[Node]) -> Option<i32> {
    let is_goal: Goal<'_> = &|node| goals.contains(node);
    let route = Search::new(graph).longest_simple_route(starts.to_vec(), is_goal).unwrap()?;
    walk(graph, starts, goals, &route);
    assert_eq!(route.nodes().iter().collect::<HashSet<_>>().len(), route.nodes().len());
    Some(route.cost())
}

#[test]
fn the_longest_simple_route_agrees_with_brute_force() {
    for case in cases(-3..=9, |weight| weight) {
        for goals in [case.goals.clone(), case.nodes()] {
            let expected = case.costs(&case.starts, &goals).max();
            assert_eq!(longest(&case.graph, &case.starts, &goals), expected, "{:?}", case.graph);
        }
    }
}

#[test]
fn the_longest_simple_route_agrees_with_petgraph() {
    for case in cases(1..=1, |weight| weight).filter(|case| case.graph.start_costs.is_empty()) {
        let (start, goal, listed) = (case.starts[0], case.goals[0], case.petgraph());
        if start != goal {
            let paths = all_simple_paths::<Vec<_>, _, RandomState>;
            let steps =
                paths(&listed, start.into(), goal.into(), 0, None).map(|path| path.len() - 1);
            assert_eq!(longest(&case.graph, &[start], &[goal]), steps.max().map(|n| n as i32));
        }
    }
}

/// Opposite corners of a chessboard have one colour, so on an even board one cell is left out.
#[test]
fn a_route_across_a_room_covers_what_parity_allows() {
    assert_eq!(longest(&open_room(4), &[0], &[15]), Some(14));
    assert_eq!(longest(&open_room(5), &[0], &[24]), Some(24));
}

#[test]
fn a_deep_route_needs_no_stack_and_is_not_copied_at_each_goal() {
    let chain = TestGraph::new(300_000, (1..300_000).map(|to| (to - 1, to, 1)));
    let is_goal: Goal<'_> = &|_| true;
    let route = Search::new(&chain).longest_simple_route(vec![0], is_goal).unwrap().unwrap();
    assert_eq!((route.cost(), route.nodes().len()), (299_999, 300_000));
}

#[test]
fn a_room_that_is_cut_off_from_the_goal_is_walked_once() {
    let room = open_room(10);
    let edges = room.edges().map(|(from, to, &weight)| (from, to, weight));
    let graph = TestGraph::new(101, edges.chain([(0, 100, 7)]));
    let is_goal: Goal<'_> = &|&node| node == 100;
    let route = Search::new(&graph).max_nodes(101).longest_simple_route(vec![0], is_goal);
    assert_eq!(route.unwrap().unwrap().nodes(), [0, 100]);
}

#[test]
fn a_route_goes_straight_on_from_the_only_node_that_leads_to_the_goal() {
    let graph = TestGraph::<i32>::parse("S>A 1, A>B 1, A>G 2, A>G 5, A>C 1, B>A 9, C>A 9, G>G 9");
    assert_eq!(longest(&graph, &[S], &[G]), Some(6));
    assert_eq!(longest(&graph, &[G, B], &[G]), Some(14));

    // It lists five nodes, and then visits S, A, and G by each of its two edges.
    let (mut search, is_goal): (_, Goal<'_>) = (Search::new(&graph), &|&node| node == G);
    search.longest_simple_route(vec![S], is_goal).unwrap();
    assert_eq!(search.stats().expanded, 5 + 4);
}

#[test]
fn limits_and_overflow_stop_the_search() {
    let (room, is_goal): (_, Goal<'_>) = (open_room(10), &|&node| node == 99);
    let limited = Search::new(&room).max_nodes(5000).longest_simple_route(vec![0], is_goal);
    assert_eq!(limited, Err(SearchError::NodeLimit { limit: 5000 }));
    let limited = Search::new(&room).max_cost(20).longest_simple_route(vec![0], is_goal);
    assert_eq!(limited, Err(SearchError::CostLimit { limit: 20 }));
    let mut search = Search::new(&room).on_progress(5000, |_| ControlFlow::Break(()));
    assert_eq!(search.longest_simple_route(vec![0], is_goal), Err(SearchError::Cancelled));
    assert_eq!(search.stats().expanded, 5000);

    let graph = TestGraph::<i32>::parse("S>G 1, S>A 2000000000, A>G 2000000000");
    let is_goal: Goal<'_> = &|&node| node == G;
    let overflow = Search::new(&graph).longest_simple_route(vec![S], is_goal);
    assert_eq!(overflow, Err(SearchError::Overflow { from: A, to: G }));
}
