//! Limits, cancelling, statistics, and faults in estimates and start costs.

use std::ops::ControlFlow::{self, Break, Continue};

use implicit_graph::prelude::*;
use implicit_graph::{Algorithm, Stats, WeightFault};

use crate::engines::*;
use crate::test_graph::*;

fn chain(len: Node) -> TestGraph<i32> {
    TestGraph::new(len, (1..len).map(|node| (node - 1, node, 1)))
}

fn chains() -> Vec<TestGraph<i32>> {
    let mut ordered = chain(10);
    ordered.order = Some((0..10).collect());
    [chain(10).dense_and_hashed(), ordered.dense_and_hashed()].concat()
}

#[test]
fn the_node_limit_counts_distinct_nodes() {
    for graph in chains() {
        for engine in Engine::all() {
            // IDA* counts the start again for its second pass, and two sides overlap where they meet.
            let enough = match engine {
                Engine::IdaStar => 11,
                Engine::Bidirectional => 13,
                _ => 10,
            };
            let run = |limit| {
                engine
                    .run(&mut Search::new(&graph).max_nodes(limit), &[0], &[9], &|&n| 9 - n as i32)
            };
            assert_eq!(run(enough), Ok(Some(9)), "{engine:?}");
            for limit in [0, 5, 9] {
                assert_eq!(run(limit), Err(SearchError::NodeLimit { limit }), "{engine:?}");
            }
        }
    }
}

#[test]
fn a_search_stops_as_soon_as_it_passes_the_node_limit() {
    for graph in chains() {
        for engine in Engine::all() {
            let mut search = Search::new(&graph).max_nodes(4);
            assert!(engine.run(&mut search, &[0], &[9], &|_| 0).unwrap_err().is_limit());
            assert_eq!(search.stats().discovered, 5, "{engine:?}");
        }
    }
}

#[test]
fn the_cost_limit_is_inclusive_and_never_says_no_route() {
    for graph in chains() {
        for engine in Engine::all() {
            let run =
                |limit| engine.run(&mut Search::new(&graph).max_cost(limit), &[0], &[9], &|_| 0);
            assert_eq!(
                [run(9), run(8)],
                [Ok(Some(9)), Err(SearchError::CostLimit { limit: 8 })],
                "{engine:?}"
            );
        }
    }
}

#[test]
fn a_dearer_way_to_a_settled_node_does_not_pass_the_cost_limit() {
    // A is first queued above the limit, and then settled within it. G is out of reach.
    for (edges, limit) in [("S>A 1, S>B 0, B>A 0", 0), ("S>A 5, S>B 1, B>A 1", 2)] {
        for graph in TestGraph::<i32>::parse(edges).dense_and_hashed() {
            let mut search = Search::new(&graph).max_cost(limit);
            assert_eq!(AUTO.run(&mut search, &[S], &[G], &|_| 0), Ok(None), "{edges}");
        }
    }
}

#[test]
fn the_cost_limit_saves_work() {
    let graph = chain(100);
    for engine in Engine::all().filter(|engine| ![DP, BELLMAN_FORD].contains(engine)) {
        let mut search = Search::new(&graph).max_cost(2);
        assert_eq!(
            engine.run(&mut search, &[0], &[99], &|_| 0),
            Err(SearchError::CostLimit { limit: 2 })
        );
        assert!(search.stats().expanded <= 6, "{engine:?}");
    }
}

#[test]
fn the_callback_reports_and_cancels() {
    for graph in chains() {
        for engine in Engine::all() {
            let mut reports = Vec::new();
            let callback: &mut dyn FnMut(Stats) -> ControlFlow<()> = &mut |stats| {
                reports.push(stats.expanded);
                if stats.expanded < 6 { Continue(()) } else { Break(()) }
            };
            let outcome =
                engine.run(&mut Search::new(&graph).on_progress(3, callback), &[0], &[9], &|_| 0);
            assert_eq!(outcome, Err(SearchError::Cancelled), "{engine:?}");
            assert!(reports == [3, 6] || reports == [3, 6, 3, 6], "{engine:?}: {reports:?}");
        }
    }
}

#[test]
fn statistics_say_what_ran() {
    let ran = |engine: Engine, graph: &TestGraph<i32>| {
        let mut search = Search::new(graph);
        assert_eq!(search.stats().algorithm, None);
        engine.run(&mut search, &[S], &[G], &|_| 0).unwrap();
        search.stats().algorithm.unwrap()
    };
    for (edges, solver) in [
        ("S>G 1", Solver::ZeroOneBfs),
        ("S>G 4095", Solver::Buckets),
        ("S>G 4096", Solver::Dijkstra),
    ] {
        assert_eq!(ran(AUTO, &TestGraph::parse(edges)), Algorithm::Solver(solver));
    }
    assert_eq!(format!("{:>5}", Solver::Auto), " auto");
    let graph = TestGraph::parse("S>G 1");
    assert_eq!(ran(AUTO, &graph.clone().ordered("SG")), Algorithm::Solver(Solver::TopologicalDp));
    let names: Vec<_> =
        Engine::all().skip(1).map(|engine| ran(engine, &graph).to_string()).collect();
    assert_eq!(
        names.join(" "),
        "bfs zero-one-bfs buckets dijkstra topological-dp bellman-ford a-star ida-star bidirectional"
    );
}

#[test]
fn an_estimate_may_rule_a_node_out_but_not_be_nan() {
    let graph = TestGraph::<f64>::parse("S>A 1, A>B NaN, S>G 5");
    for engine in [Engine::AStar, Engine::IdaStar] {
        let run = |at_a: f64| {
            engine.run(&mut Search::new(&graph), &[S], &[G], &|&n| if n == A { at_a } else { 0.0 })
        };
        assert_eq!(run(f64::INFINITY), Ok(Some(5.0)));
        assert!(matches!(run(f64::NAN), Err(SearchError::BadEstimate { node: A, .. })));
    }
}

#[test]
fn an_estimate_that_overflows_never_means_no_route() {
    let graph = TestGraph::<u8>::parse("S>A 200, A>G 100");
    for engine in [Engine::AStar, Engine::IdaStar] {
        let outcome =
            engine.run(&mut Search::new(&graph), &[S], &[G], &|&n| if n == A { 100 } else { 0 });
        assert_eq!(outcome, Err(SearchError::Overflow { from: S, to: A }));
    }
}

#[test]
fn start_costs_are_checked() {
    let mut graph = TestGraph::<f64>::parse("S>G 1, A>G 1");
    for engine in Engine::all() {
        graph.start_costs = vec![(S, f64::INFINITY), (A, 0.5)];
        assert_eq!(engine.cost(&graph, &[S, A], &[G]), Ok(Some(1.5)), "{engine:?}");
        graph.start_costs = vec![(S, f64::NAN)];
        assert!(matches!(
            engine.cost(&graph, &[S], &[G]),
            Err(SearchError::BadStartCost { node: S, .. })
        ));
    }
    graph.start_costs = vec![(A, 2.0)];
    let refusal =
        SearchError::BadStartCost { node: A, cost: 2.0, fault: WeightFault::NotZeroOrOne };
    assert_eq!(ZERO_ONE.cost(&graph, &[S, A], &[G]), Err(refusal));
}

#[test]
fn messages_name_the_fault() {
    let message = |engine: Engine, edges| {
        engine.cost(&TestGraph::<i32>::parse(edges), &[A], &[G]).unwrap_err().to_string()
    };
    assert_eq!(
        message(ZERO_ONE, "A>B 2"),
        "the edge 0 -> 1 weighs 2, which is not 0 or 1; choose another solver than 0-1 BFS"
    );
    assert!(message(BELLMAN_FORD, "A>B 1, B>A -2").ends_with("cheaper: 0 -> 1 -> 0"));
    let long = SearchError::<u32, u32>::Cycle { nodes: (0..5000).collect() };
    assert!(long.to_string().ends_with("10 -> 11 -> ... (5000 nodes)") && !long.is_limit());
}

#[test]
fn a_backward_overflow_cannot_hide_a_route_from_a_negative_start() {
    let edges = "S>A 1100000000, A>B 1100000000, B>C 1100000000, C>G 1, T>G 2100000000, S>D 0, S>E 0, S>F 0, S>H 0, S>I 0";
    let mut graph = TestGraph::<i32>::parse(edges);
    graph.start_costs = vec![(S, -2_000_000_000)];
    let outcome = Engine::Bidirectional.cost(&graph, &[S, node('T')], &[G]);
    assert!(
        matches!(outcome, Ok(Some(1_300_000_001)) | Err(SearchError::Overflow { .. })),
        "{outcome:?}"
    );
}

#[test]
fn routes_by_cost_keep_to_the_limits_and_can_be_cancelled() {
    let line = from_fn(|&n: &i32| [(n - 1, 1_u32), (n + 1, 1)]);
    let mut search = Search::new(line).max_cost(3).max_nodes(9);
    assert!(search.routes_by_cost([0], |&n| n == 2).map(|route| route.unwrap().cost()).eq([2]));

    // No single sweep is long enough to report progress.
    let callback: &mut dyn FnMut(Stats) -> ControlFlow<()> = &mut |_| Break(());
    let graph = TestGraph::<i32>::parse("S>A 1, S>A 2, A>B 1, A>B 2, B>G 1, B>G 2").ordered("SABG");
    let mut search = Search::new(&graph).on_progress(9, callback);
    assert_eq!(
        search.routes_by_cost([S], |&node| node == G).last(),
        Some(Err(SearchError::Cancelled))
    );
}
