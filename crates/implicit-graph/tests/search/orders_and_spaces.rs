//! Declared orders, spaces, and the choice of storage.

use std::cell::Cell;
use std::collections::BTreeSet;

use implicit_graph::Unnumbered;
use implicit_graph::prelude::*;

use crate::engines::*;
use crate::test_graph::*;

#[test]
fn a_wrong_order_is_named() {
    use SearchError::{BackwardEdge, MissingFromOrder};
    let cases = [
        ("S>A 1, A>G 1", "SGA", BackwardEdge { from: A, to: G }),
        ("S>A 1, S>G 1, A>G 9", "SGA", BackwardEdge { from: A, to: G }),
        ("S>A 1, A>A 1, A>G 1", "SAG", BackwardEdge { from: A, to: A }),
        ("S>A 1, S>B 1, A>G 1, B>G 1", "SAG", MissingFromOrder { node: B }),
        ("S>G 1", "G", MissingFromOrder { node: S }),
    ];
    for (edges, order, error) in cases {
        for graph in TestGraph::<i32>::parse(edges).ordered(order).dense_and_hashed() {
            assert_eq!(
                [AUTO, DP].map(|engine| engine.cost(&graph, &[S], &[G])),
                [Err(error.clone()), Err(error.clone())]
            );
        }
    }
}

#[test]
fn an_order_may_repeat_nodes_but_not_leave_the_space() {
    let mut graph = TestGraph::<i32>::parse("S>A 1, A>G 1").ordered("ZASSAASG");
    assert_eq!(DP.cost(&graph, &[S], &[G]), Ok(Some(2)));
    graph.space = Some(25);
    assert_eq!(DP.cost(&graph, &[S], &[G]), Err(SearchError::OutsideSpace { node: node('Z') }));
}

#[test]
fn a_sweep_stops_when_nothing_is_pending() {
    // Going on would meet a node outside the space.
    let mut graph = TestGraph::<i32>::parse("S>G 1").ordered("SGZ");
    graph.space = Some(25);
    assert_eq!(DP.cost(&graph, &[S], &[G]), Ok(Some(1)));
}

#[test]
fn a_space_over_the_budget_is_hashed() {
    let graph = TestGraph::<i32>::parse("S>G 1");
    let is_goal: Goal<'_> = &|&node| node == G;
    let is_dense = |budget, wants_route| {
        let mut search = Search::new(&graph).dense_budget(budget);
        let route_cost = |route: Option<Route<_, _>>| route.map(|route| route.cost());
        let cost = if wants_route {
            search.route(vec![S], is_goal).map(route_cost)
        } else {
            search.cost(vec![S], is_goal)
        };
        assert_eq!(cost, Ok(Some(1)));
        search.stats().dense
    };
    assert_eq!([is_dense(26 * 5, false), is_dense(26 * 5 - 1, false)], [true, false]);
    assert_eq!([is_dense(26 * 9, true), is_dense(26 * 9 - 1, true)], [true, false]);
}

#[test]
fn memory_carries_nothing_over_as_graphs_change() {
    let roll = dice(3);
    let mut memory = Memory::default();
    for _ in 0..150 {
        // Short queries are undone from the log, and long ones by clearing.
        let len = [5, 700, 3000][roll(3) as usize];
        let (start, span) = (roll(3), 1 + roll([3, 8, len][roll(3) as usize]));
        let mut graph = TestGraph::new(len, (1..len).map(|node| (node - 1, node, 2)));
        graph.space = (roll(6) > 0).then_some(len);
        let goal = (start + span).min(len - 1);
        let mut search = Search::new(&graph).with_memory(memory);
        assert_eq!(
            AUTO.run(&mut search, &[start], &[goal], &|_| 0),
            Ok(Some(2 * (goal - start) as i32))
        );
        assert_eq!(search.stats().dense, graph.space.is_some());
        memory = search.into_memory();
    }
}

#[test]
fn both_kinds_of_storage_give_the_same_route() {
    let is_goal: Goal<'_> = &|&node| node == 99;
    let graphs = TestGraph::grid(Shape::new(10, 10), |_, _, _| Some(1_i32)).dense_and_hashed();
    for solver in
        [Solver::Auto, Solver::Bfs, Solver::Buckets, Solver::Dijkstra, Solver::BellmanFord]
    {
        let [dense, hashed] = graphs
            .each_ref()
            .map(|graph| Search::new(graph).solver(solver).route(vec![3], is_goal));
        assert_eq!(dense, hashed);
    }
}

#[test]
fn edges_that_change_are_an_error_and_not_a_false_route() {
    let calls = Cell::new(0);
    let fickle = from_fn(|&n: &u8| (calls.replace(calls.get() + 1) < 2).then_some((n + 1, 1_u8)));
    assert_eq!(
        Search::new(fickle).route([0], |&n| n == 2),
        Err(SearchError::InconsistentGraph { node: 0 })
    );
}

fn assert_numbers_all<N>(space: impl Space<N>, nodes: impl IntoIterator<Item = N>) {
    let numbers: BTreeSet<_> =
        nodes.into_iter().map(|node| space.index_of(&node).unwrap()).collect();
    assert!(numbers.into_iter().eq(0..space.node_count().unwrap()));
}

#[test]
fn spaces_number_their_nodes_without_gaps() {
    assert_numbers_all(i8::MIN..=i8::MAX, i8::MIN..=i8::MAX);
    assert_numbers_all(-3..4_i64, -3..4);
    assert_numbers_all(Dir8::ALL, Dir8::ALL);
    let shape = Shape::new(2, 3);
    let triples = shape
        .by_rows()
        .flat_map(|pos| (5..8_u8).flat_map(move |n| [(pos, n, true), (pos, n, false)]));
    assert_numbers_all((shape, &(5..8), [false, true]), triples);
    assert_numbers_all(by_key(1..=3, |word: &&str| word.len()), ["a", "bb", "ccc"]);
}

#[test]
#[expect(clippy::reversed_empty_ranges)]
fn spaces_know_their_bounds() {
    assert_eq!([(3..5_u8).index_of(&5), (3..=5_u8).index_of(&2), ['a'].index_of(&'b')], [None; 3]);
    assert_eq!([(5..3_u8).node_count(), (5..=3_u8).node_count()], [Some(0); 2]);
    assert_eq!((Shape::new(2, 3), 0..2_u8).index_of(&(Pos::new(0, 3), 0)), None);

    let vast = (0..=u64::MAX, 0..u64::MAX, 0..9_u8);
    assert_eq!((vast.node_count(), vast.index_of(&(u64::MAX, 5, 9))), (None, None));
    assert!(vast.index_of(&(u64::MAX, 5, 8)).is_some());
    assert_eq!(Space::<(u8, &str)>::node_count(&(0..2_u8, Unnumbered)), None);
}
