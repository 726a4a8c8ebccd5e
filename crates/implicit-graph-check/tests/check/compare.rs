//! The comparison, and its exchange of graphs with petgraph.

use implicit_graph::prelude::*;
use implicit_graph_check::petgraph::graph::{DiGraph, UnGraph};
use implicit_graph_check::{Finding, FromPetgraph, Reference, Report, Verdict, compare};
use proptest::prelude::*;

use crate::graph::*;
use crate::weights::Bulky;

/// A letter for each solver: auto, BFS, 0-1 BFS, buckets, Dijkstra, DP and Bellman-Ford.
fn verdicts<W>(report: &Report<char, W>) -> String {
    let letter = |verdict: &_| match verdict {
        Verdict::Agrees => 'y',
        Verdict::Disagrees(_) => 'N',
        _ => '-',
    };
    report.rows()[1..].iter().map(|row| letter(&row.verdict)).collect()
}

fn run(graph: Letters<i32>) -> Report<char, i32> {
    graph.reference().compare(IS_G)
}

#[test]
fn every_solver_that_applies_is_run() {
    for (edges, expected) in [
        ("S>A 1, A>G 1", "yyyyyyy"),
        ("S>A 1, A>S 0", "y-yyy-y"),
        ("S>G 4095, S>G 2", "y--yyyy"),
        ("S>G 4096", "y---yyy"),
        ("S>A 5, A>G -9", "y----yy"),
        ("S>A 1, A>S -2, A>G 1", "y-----y"),
        ("S>G 1, G>S -1", "y-----y"),
    ] {
        let report = run(letters(edges));
        assert!(verdicts(&report) == expected && report.agrees(), "{edges}\n{report}");
    }
    assert_eq!(verdicts(&run(Letters { order: Some("SG"), ..letters("S>G -1") })), "y----yy");
}

#[test]
fn the_default_search_is_checked_on_a_negative_edge_beyond_the_goal() {
    for edges in [
        "S>A 1, S>B 5, B>A -9, A>G 1",
        "S>A 1, G>B 5, B>A -9, A>G 1",
        "S>A 1, S>B 50, B>A -9, A>G 1",
    ] {
        assert_eq!(run(letters(edges)).rows()[1].verdict, Verdict::Agrees, "{edges}");
    }
}

/// With no space, the default search looks only a thousand nodes past the goal.
#[test]
fn the_default_search_is_caught_when_it_stops_short_of_a_negative_edge() {
    let far: Vec<_> = ['S'].into_iter().chain(('\u{100}'..).take(1100)).collect();
    let mut edges: Vec<_> = far.windows(2).map(|step| (step[0], step[1], 1_f32)).collect();
    edges.extend([('S', 'G', 1.0), (far[1100], 'G', -1103.0)]);
    let report = plain(edges).compare(IS_G);
    let route = [far, vec!['G']].concat();
    let too_high = Finding::CostTooHigh { claimed: Some(1.0), actual: -3.0, route };
    assert!(
        !report.agrees() && report.rows()[1].verdict == Verdict::Disagrees(too_high),
        "{report}"
    );
}

#[test]
fn a_solver_that_rightly_fails_has_a_warning() {
    let overflow = letters::<u8>("S>A 200, A>G 100").reference().compare(IS_G).to_string();
    let cycle = run(letters("S>A 1, A>S -2, A>G 1")).to_string();
    let no_start = compare(letters::<i32>("S>G 1"), vec![], IS_G).unwrap();
    for (table, warning, count) in [
        (overflow, "agrees; WARNING: the cost overflows on the edge 'A' -> 'G'", 5),
        (cycle, "agrees; WARNING: a cycle of negative cost", 2),
        (no_start.to_string(), "agrees; WARNING", 7),
    ] {
        assert_eq!([warning, "agrees"].map(|text| table.matches(text).count()), [count; 2]);
    }
    assert!(run(letters("S>G 1")).rows().iter().all(|row| row.warning.is_none()));
}

#[test]
fn start_costs_count() {
    let graph = Letters { start_cost: Some(('A', 5)), ..letters::<i32>("S>B 1, B>G 1, A>G 1") };
    let report = |starts: &str| {
        Reference::new(graph.clone(), starts.chars().collect::<Vec<_>>()).unwrap().compare(IS_G)
    };
    assert_eq!(
        (verdicts(&report("AA")), report("A").rows()[0].cost),
        ("yyyyyyy".into(), Some(Some(6)))
    );
    assert_eq!(
        (verdicts(&report("AS")), report("AS").rows()[0].cost),
        ("y--yyyy".into(), Some(Some(2)))
    );
}

#[test]
fn a_wrong_answer_is_caught() {
    // Once the graph is listed, every edge weighs 5.
    let report = run(Letters { steady_calls: 3.into(), ..letters("S>A 1, A>G 1, C>C 5") });
    let finding = Finding::CostTooHigh { claimed: Some(10), actual: 2, route: vec!['S', 'A', 'G'] };
    assert!(!report.agrees());
    assert_eq!(report.rows()[1].verdict, Verdict::Disagrees(finding));
}

#[test]
fn a_wrong_cost_away_from_the_goal_is_caught() {
    let report = run(Letters { steady_calls: 3.into(), ..letters("S>G 1, G>A 2, C>C 1") });
    assert!(!report.agrees() && report.to_string().contains("'A' is said to cost 2"), "{report}");
}

#[test]
fn a_space_that_gives_two_nodes_one_number_is_caught() {
    for edges in ["S>A 1, S>B 1, A>G 9, B>G 1", "S>G 1, G>A 1, G>B 1"] {
        let report = run(Letters { numbering: "S AB G", ..letters(edges) });
        assert!(verdicts(&report).starts_with('N'), "{report}");
        assert!(report.to_string().contains("A wrong space or order can cause this"));
    }
}

#[test]
fn a_route_whose_weights_are_not_the_graphs_is_caught() {
    // At some call the searches are over, and the weights change as the route is traced.
    let missing = Verdict::Disagrees(Finding::MissingEdge { from: 'S', to: 'A' });
    assert!((3..30).any(|calls| {
        let graph = Letters { steady_calls: calls.into(), ..letters::<u8>("S>A 1, A>G 1, C>C 0") };
        graph.reference().compare(IS_G).rows()[1].verdict == missing
    }));
}

#[test]
fn a_negative_cycle_that_is_not_there_is_caught() {
    for edges in ["S>G 1, G>S 1, C>C -1", "S>G 1, G>S -1, A>A -1, C>C -2"] {
        assert!(
            verdicts(&run(Letters { steady_calls: 2.into(), ..letters(edges) })).ends_with('N')
        );
    }
}

#[test]
fn a_negative_cycle_must_be_one_of_the_listed_graph() {
    // B has a negative loop, but the solver is shown one through A, which costs 0 in truth.
    let graph = Letters { steady_calls: 3.into(), ..letters("S>A 0, A>S 0, A>B 1, B>B -1") };
    assert!(verdicts(&run(graph)).ends_with('N'));
}

#[test]
fn a_tuple_that_overflows_is_not_taken_for_dear() {
    let reference =
        plain(vec![('S', 'A', (1_u8, 200_u8)), ('A', 'G', (1, 100)), ('S', 'G', (50, 0))]);
    assert_eq!(reference.verify_cost(IS_G, Some((50, 0))), Err(Finding::Overflow));
}

#[test]
fn a_large_negative_cycle_takes_bounded_memory() {
    // SPFA would keep millions of these sums, and so take tens of gigabytes.
    let ring = from_fn(|&n: &u32| [1, 4999].map(|step| ((n + step) % 5000, Bulky::new(-1))));
    let reference = Reference::new(ring, [0]).unwrap();
    assert_eq!(reference.verify_cost(|_| true, Some(Bulky::new(0))), Err(Finding::Unsettled));
    assert!(reference.compare(|&n| n == 9).agrees());
}

#[test]
fn a_wrong_order_is_not_trusted() {
    assert_eq!(
        verdicts(&run(Letters { order: Some("SGA"), ..letters("S>A 1, A>G 1") })),
        "NyyyyNy"
    );
}

#[test]
fn a_solver_of_your_own_can_join() {
    let mut report = run(letters("S>G 3"));
    report.include("right", || Some(3));
    assert!(report.agrees());
    report.include("wrong", || Some(2));
    assert!(!report.agrees());

    let table = report.to_string();
    let line = |start: &str| {
        table
            .lines()
            .find(|line| line.starts_with(start))
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
    };
    assert_eq!(line("solver"), ["solver", "cost", "expanded", "time", "verdict"]);
    assert_eq!(line("petgraph")[..4], ["petgraph", "dijkstra", "3", "2"]);
    assert_eq!(line("dijkstra")[..3], ["dijkstra", "3", "1"]);
    assert_eq!(line("bfs")[4..].join(" "), "does not apply: 'S' -> 'G' weighs 3");
    assert_eq!(
        line("wrong")[4..].join(" "),
        "DISAGREES: 'G' is said to cost 2, but no route reaches it for less than 3"
    );
}

#[test]
fn petgraphs_sums_cannot_wrap() {
    let report = letters::<u8>("S>A 200, A>G 100, S>G 250, A>B 99").reference().compare(IS_G);
    assert_eq!((verdicts(&report), report.rows()[0].cost), ("y--yyyy".into(), Some(Some(250))));
    for edges in ["S>A 200, A>G 100", "S>A 200, A>B 100"] {
        assert_eq!(verdicts(&letters::<u8>(edges).reference().compare(IS_G)), "y--yyyy");
    }
    assert_eq!(verdicts(&run(letters("S>A 2147483647, A>B 1, B>G -9, S>G -5"))), "y----yy");
}

#[test]
fn an_overflow_that_is_not_there_is_caught() {
    for edges in
        ["S>A 1, A>G 1, C>C 200", "S>A 1, A>G 1, G>B 255, C>C 200", "S>A 1, A>B 1, C>C 200"]
    {
        let graph = Letters {
            steady_calls: (3 + usize::from(edges.contains("G>B"))).into(),
            ..letters::<u8>(edges)
        };
        assert!(verdicts(&graph.reference().compare(IS_G)).starts_with('N'), "{edges}");
    }
}

#[test]
fn nothing_compared_is_not_agreement() {
    // Only Bellman-Ford can run, and whether a sum overflows depends on the order of its work.
    let report = run(letters("S>A 0, S>B 2000000000, A>B -1, B>G 2000000000, G>G 0"));
    assert!(verdicts(&report) == "-------" && !report.agrees(), "{report}");
}

#[test]
fn every_edge_is_examined_and_the_walk_has_a_limit() {
    let error =
        compare(Plain(letters::<f64>("S>G 1, G>A 1, A>B NaN").edges), ['S'], IS_G).unwrap_err();
    assert!(matches!(error, Finding::Search(SearchError::BadWeight { from: 'A', to: 'B', .. })));
    let graph = Letters { start_cost: Some(('S', f64::NAN)), ..letters("S>G 1") };
    let error = Reference::new(graph, vec!['S']).unwrap_err();
    assert!(matches!(error, Finding::Search(SearchError::BadStartCost { .. })));
    let walled = plain(letters::<f64>("S>G inf, S>A 1").edges);
    assert!(walled.compare(IS_G).agrees() && walled.node_index(&'G').is_none());
    assert_eq!(letters::<f64>("S>G inf, S>A 1").reference().audit_incoming(), Ok(()));

    let listed = |limit| {
        Reference::with_max_nodes(letters::<i32>("S>A 1, A>G 1"), vec!['S'], limit).map(drop)
    };
    assert_eq!([listed(3), listed(2)], [Ok(()), Err(Finding::NodeLimit { limit: 2 })]);
}

#[test]
fn graphs_go_to_petgraph_and_back() {
    let reference = letters::<i32>("S>A 1, A>G 2, A>G 5").reference();
    let (graph, [start, goal]) =
        (reference.petgraph(), ['S', 'G'].map(|node| reference.node_index(&node).unwrap()));
    assert_eq!((graph.node_count(), graph.edge_count(), graph[goal]), (3, 3, 'G'));
    let route = Search::new(FromPetgraph(graph)).route([start], |&id| id == goal).unwrap();
    assert_eq!(route.map(|route| route.cost()), Some(3));

    let edges = [(0, 1, 4), (2, 1, 3), (2, 2, 1)];
    let (one_way, two_way) =
        (DiGraph::<(), u8>::from_edges(edges), UnGraph::<(), u8>::from_edges(edges));
    let one_way = Reference::new(FromPetgraph(&one_way), [0.into()]).unwrap();
    let two_way = Reference::new(FromPetgraph(&two_way), [0.into()]).unwrap();
    assert_eq!(
        [one_way.audit_incoming(), two_way.audit_incoming(), two_way.audit()],
        [Ok(()), Ok(()), Ok(())]
    );
    assert_eq!(one_way.verify_cost(|id| id.index() == 2, None), Ok(()));
    assert_eq!(two_way.verify_cost(|id| id.index() == 2, Some(7)), Ok(()));
}

#[test]
fn an_edge_list_of_names_is_compared_verified_and_audited() {
    let roads = [("mill", "port", 7), ("mill", "ford", 4), ("port", "ford", 2), ("inn", "ford", 1)];
    let at_port: fn(&&str) -> bool = |&town| town == "port";
    let (one_way, two_way) = (EdgeList::directed(roads), EdgeList::undirected(roads));
    // Only two-way roads lead on from the ford, and back to the mill. Nothing leads to the isle.
    for (list, route, costs, agreeing) in [
        (one_way, vec!["mill", "port"], vec![("mill", 0), ("ford", 4), ("port", 7)], 5),
        (
            two_way,
            vec!["mill", "ford", "port"],
            vec![("mill", 0), ("ford", 4), ("inn", 5), ("port", 6)],
            4,
        ),
    ] {
        let reference = Reference::new(list.with_nodes(["isle"]), ["mill"]).unwrap();
        let (report, least) = (reference.compare(at_port), costs[costs.len() - 1].1);
        let rows = report.rows().iter().filter(|row| row.verdict == Verdict::Agrees);
        assert_eq!(rows.map(|row| row.cost).collect::<Vec<_>>(), vec![Some(Some(least)); agreeing]);
        assert!(report.agrees() && reference.compare(|&town| town == "isle").agrees(), "{report}");
        assert_eq!([reference.audit(), reference.audit_incoming()], [Ok(()), Ok(())]);

        assert_eq!(reference.verify_route(at_port, &route), Ok(least));
        assert_eq!(reference.verify_distances(costs), Ok(()));
        let too_high = Finding::CostTooHigh { claimed: Some(9), actual: least, route };
        assert_eq!(reference.verify_cost(at_port, Some(9)), Err(too_high));
        let misspelt = reference.verify_route(at_port, &["mill", "prot"]).unwrap_err();
        let missing = Finding::MissingEdge { from: "mill".to_owned(), to: "prot".to_owned() };
        assert_eq!(misspelt.map_nodes(str::to_owned), missing);
        let estimate = |&town: &&str| if town == "mill" { least + 1 } else { 0 };
        let too_high =
            Finding::EstimateTooHigh { node: "mill", estimate: least + 1, actual: least };
        assert_eq!(reference.audit_estimate(at_port, estimate), Err(too_high));
    }
}

#[test]
fn an_edge_list_may_have_a_negative_edge_and_must_have_its_start() {
    let debt = [("mill", "port", 1), ("mill", "ford", 4), ("ford", "port", -9)];
    let check = |list, start| Reference::new(list, [start]).unwrap();
    let at_port: fn(&&str) -> bool = |&town| town == "port";
    let report = check(EdgeList::directed(debt), "mill").compare(at_port);
    assert!(report.agrees() && report.rows()[1].cost == Some(Some(-5)), "{report}");

    // Both ways, a negative edge is a negative cycle.
    let two_way = check(EdgeList::undirected(debt), "mill");
    assert!(two_way.compare(at_port).agrees());
    assert_eq!(two_way.verify_cost(at_port, Some(-5)), Err(Finding::NegativeCycle));

    let misspelt = check(EdgeList::directed(debt), "mil");
    assert_eq!(misspelt.audit(), Err(SearchError::OutsideSpace { node: "mil" }.into()));
    let report = misspelt.compare(at_port);
    assert!(!report.agrees() && report.to_string().contains(r#""mil""#), "{report}");
}

proptest! {
    #![proptest_config(seeded(800))]

    /// Weights of up to 127 · 2²⁴ make overflow common, with and without negative edges.
    #[test]
    fn a_sound_graph_never_raises_a_false_alarm(
        edges in prop::collection::vec((letter(b"SABCG"), letter(b"SABCG"), prop_oneof![1 => 0..3, 2 => prop_oneof![0..127, -30..127].prop_map(|n| n << 24)]), 1..9),
    ) {
        let report = run(Letters::from_edges(edges));
        prop_assert!(!verdicts(&report).contains('N'), "{report}");
    }

    /// Edges lead only onward in the alphabet, so the least cost is that of the best of few routes.
    #[test]
    fn the_check_agrees_unless_the_default_search_is_wrong(
        edges in prop::collection::vec((letter(b"ABC"), letter(b"BCG"), -9..9_i32), 1..7),
    ) {
        fn least(edges: &[(char, char, i32)], at: char) -> Option<i32> {
            let onward = edges.iter().filter(|edge| edge.0 == at);
            let costs = onward.filter_map(|&(_, to, weight)| Some(weight + least(edges, to)?));
            if at == 'G' { Some(0) } else { costs.min() }
        }
        let edges: Vec<_> = edges.into_iter().filter(|(from, to, _)| from < to).collect();
        let graph = Letters::from_edges(edges.clone());
        let is_wrong = Search::new(&graph).cost(['A'], IS_G).is_ok_and(|cost| cost != least(&edges, 'A'));
        prop_assert_eq!(compare(graph, vec!['A'], IS_G).unwrap().agrees(), !is_wrong);
    }
}
