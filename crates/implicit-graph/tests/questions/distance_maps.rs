//! `into_distances` and `into_longest_distances`.

use implicit_graph::prelude::*;
use implicit_graph::{DistanceMap, unweighted};
use petgraph::algo::bellman_ford;

use crate::test_graph::*;
use crate::twins::{Case, cases};

fn assert_map(
    case: &Case<i32>,
    map: &DistanceMap<&TestGraph<i32>>,
    expected: impl Fn(Node) -> Option<i32>,
) {
    for node in case.nodes() {
        let route = map.route(&node).unwrap();
        route.iter().for_each(|route| walk(&case.graph, &case.starts, &[node], route));
        assert_eq!([map.cost(&node), route.map(|route| route.cost())], [expected(node); 2]);
    }
    let reached = case.nodes().into_iter().filter_map(|node| Some((node, expected(node)?)));
    let mut listed: Vec<_> = map.iter().map(|(&node, cost)| (node, cost)).collect();
    listed.sort();
    assert!(listed.iter().all(|(node, cost)| map[node] == *cost && map[*node] == *cost));
    assert_eq!((map.len(), map.is_empty()), (listed.len(), listed.is_empty()));
    assert!(reached.eq(listed));
}

#[test]
fn a_kept_map_holds_the_least_costs_within_its_limit() {
    for case in cases(0..=5, |weight| weight) {
        for (solver, limit) in [(Solver::Auto, 99), (Solver::Auto, 4), (Solver::BellmanFord, 4)] {
            let search = Search::new(&case.graph).solver(solver).max_cost(limit);
            let map = search.into_distances(case.starts.clone()).unwrap();
            let least = |node| case.costs(&case.starts, &[node]).min();
            assert_map(&case, &map, |node| least(node).filter(|&cost| cost <= limit));
        }
    }
}

#[test]
fn longest_distances_are_the_greatest_costs() {
    for mut case in cases(-5..=5, |weight| weight).map(Case::without_cycles) {
        for order in [None, Some(case.nodes())] {
            case.graph.order = order;
            let map = Search::new(&case.graph).into_longest_distances(case.starts.clone()).unwrap();
            assert_map(&case, &map, |node| case.costs(&case.starts, &[node]).max());
        }
    }
}

/// The greatest costs are the least ones of the graph with its weights negated.
#[test]
fn least_and_greatest_distances_agree_with_petgraph() {
    for case in cases(0..=9, f64::from).filter(|case| case.graph.start_costs.is_empty()) {
        let (start, case) = (case.starts[0], case.without_cycles());
        let least = Search::new(&case.graph).into_distances(vec![start]).unwrap();
        let greatest = Search::new(&case.graph).into_longest_distances(vec![start]).unwrap();
        for (map, sign) in [(least, 1.0), (greatest, -1.0)] {
            let signed = case.petgraph().map(|_, _| (), |_, weight| sign * weight);
            let costs = bellman_ford(&signed, start.into()).unwrap().distances;
            let expected = costs.iter().map(|cost| cost.is_finite().then_some(sign * cost));
            assert!(case.nodes().iter().map(|node| map.cost(node)).eq(expected));
        }
    }
}

#[test]
fn longest_distances_refuse_cycles_overflows_and_costs_above_the_limit() {
    let error = |text, limit| {
        let graph = TestGraph::<i32>::parse(text);
        Search::new(&graph).max_cost(limit).into_longest_distances(vec![S]).err()
    };
    assert_eq!(error("S>A 1, A>B 1, B>A 1", 9), Some(SearchError::Cycle { nodes: vec![A, B] }));
    assert_eq!(error("S>A 5, A>G -4", 4), Some(SearchError::CostLimit { limit: 4 }));
    assert_eq!(error("S>A 5, A>G -4", 5), None);
    assert_eq!(
        error("S>A 2000000000, A>G 2000000000, S>G 1", i32::MAX),
        Some(SearchError::Overflow { from: A, to: G })
    );
}

#[test]
#[should_panic = "out of reach"]
fn indexing_a_node_out_of_reach_panics() {
    let graph = TestGraph::<i32>::parse("S>A 1");
    let _ = Search::new(&graph).into_distances(vec![S]).unwrap()[G];
}

#[test]
fn a_map_of_cells_becomes_a_grid() {
    let maze: Grid<char> = "..#.\n#.#.".parse().unwrap();
    let walk = unweighted(|&pos: &Pos| maze.adjacent(pos).filter(|&next| maze[next] != '#'));
    let steps = Search::new(walk).into_distances([Pos::ORIGIN]).unwrap().to_grid(maze.shape());
    let expected = [[Some(0), Some(1), None, None], [None, Some(2), None, None]];
    assert_eq!(Ok(steps), Grid::from_rows(expected));
}
