//! `costs_between`.

use std::ops::ControlFlow;

use implicit_graph::prelude::*;
use implicit_graph::unweighted;
use petgraph::algo::dijkstra;

use crate::test_graph::*;
use crate::twins::{Case, cases};

fn assert_table(case: &Case<i32>, solver: Solver, limit: i32) {
    let points = [&case.starts[..], &case.goals].concat();
    let table = Search::new(&case.graph).solver(solver).max_cost(limit).costs_between(&points);
    let least = |from, to| case.costs(&[from], &[to]).min().filter(|&cost| cost <= limit);
    let row = |&from: &Node| points.iter().map(|&to| least(from, to)).collect();
    assert_eq!(table, Ok(points.iter().map(row).collect()), "{solver} {:?}", case.graph);
}

#[test]
fn a_table_agrees_with_brute_force() {
    for case in cases(0..=5, |weight| weight) {
        for solver in [Solver::Auto, Solver::Dijkstra, Solver::BellmanFord] {
            assert_table(&case, solver, 99);
            assert_table(&case, solver, 4);
        }
    }
    for mut case in cases(-5..=5, |weight| weight).map(Case::without_cycles) {
        case.graph.order = Some(case.nodes());
        assert_table(&case, Solver::Auto, 2);
    }
}

#[test]
fn a_table_agrees_with_petgraph() {
    for case in cases(0..=9, |weight| weight).filter(|case| case.graph.start_costs.is_empty()) {
        let table = Search::new(&case.graph).costs_between(&case.nodes()).unwrap();
        let listed = case.petgraph();
        for (from, row) in listed.node_indices().zip(table) {
            let costs = dijkstra(&listed, from, None, |edge| *edge.weight());
            assert!(listed.node_indices().map(|to| costs.get(&to).copied()).eq(row));
        }
    }
}

#[test]
fn each_search_stops_at_the_last_point_and_progress_runs_across_them() {
    let line = unweighted(|&n: &i32| [n - 1, n + 1]);
    let mut search = Search::new(line).max_nodes(20);
    assert_eq!(search.costs_between(&[0, 5]).unwrap(), [[Some(0), Some(5)], [Some(5), Some(0)]]);
    assert_eq!(search.costs_between(&[]), Ok(Vec::new()));
    assert_eq!(search.costs_between(&[0, 50]), Err(SearchError::NodeLimit { limit: 20 }));

    let mut search = search.on_progress(15, |_| ControlFlow::Break(()));
    assert_eq!(search.costs_between(&[0, 5]), Err(SearchError::Cancelled));
}

#[test]
fn an_overflow_is_an_error_only_if_it_may_hide_a_point() {
    let graph = TestGraph::<i32>::parse("S>A 2000000000, A>G 2000000000, S>B 2000000001, B>S 0");
    let mut search = Search::new(&graph);
    assert_eq!(search.costs_between(&[S, G]), Err(SearchError::Overflow { from: A, to: G }));
    let graph = TestGraph::<i32>::parse("S>A 9, A>G 2147483647, S>B 10");
    assert_eq!(Search::new(&graph).costs_between(&[S, B]).unwrap()[0], [Some(0), Some(10)]);
}
