//! `cost_between`, `route_between`, `into_distances_to`, `with_start_costs` and `reachable`.

use implicit_graph::prelude::*;
use itertools::Itertools;

use crate::test_graph::*;
use crate::twins::{Case, cases};

#[test]
fn a_known_goal_costs_what_brute_force_finds() {
    for case in cases(0..=5, |weight| weight) {
        let (start, goal, mut search) = (case.starts[0], case.goals[0], Search::new(&case.graph));
        let least = case.costs(&[start], &[goal]).min();
        assert_eq!(search.cost_between(start, goal), Ok(least));
        let route = search.route_between(start, goal).unwrap();
        route.iter().for_each(|route| walk(&case.graph, &[start], &[goal], route));
        assert_eq!(route.map(|route| route.cost()), least);
    }
    let graph = TestGraph::<i32>::parse("S>G 1");
    assert_eq!(
        Search::new(&graph).cost_between(S, 99),
        Err(SearchError::OutsideSpace { node: 99 })
    );
}

#[test]
fn a_flow_field_leads_each_node_to_its_nearest_goal() {
    let dags = cases(-5..=5, |weight| weight).map(Case::without_cycles).map(|mut case| {
        case.graph.order = Some(case.nodes());
        case
    });
    for case in cases(0..=5, |weight| weight).chain(dags) {
        let field = Search::new(case.graph.clone()).into_distances_to(case.goals.clone()).unwrap();
        let near = Search::new(case.graph.clone())
            .max_cost(3)
            .into_distances_to(case.goals.clone())
            .unwrap();
        // Without a space, a negative start cost beyond the limit is never met.
        if case.graph.space.is_some()
            && case.graph.start_costs.iter().all(|&(_, cost)| cost != 0)
            && !near.is_empty()
        {
            let within = |&node: &Node| Some((node, field.cost(&node).filter(|&cost| cost <= 3)?));
            let listed = near.iter().map(|(&node, cost)| (node, cost)).sorted();
            assert!(listed.eq(case.nodes().iter().filter_map(within)));
        }
        for node in case.nodes() {
            assert_eq!(field.cost(&node), case.costs(&[node], &case.goals).min());
            let route = field.route(&node).unwrap();
            route.iter().for_each(|route| walk(&case.graph, &[node], &case.goals, route));
            assert_eq!(
                field.next_step(&node),
                route.and_then(|route| route.nodes().get(1).copied())
            );
        }
    }
}

#[test]
fn a_flow_field_names_a_faulty_edge_the_way_that_it_runs() {
    let graph = TestGraph::<i32>::parse("S>A -1, A>G 1");
    let error = Search::new(graph).solver(Solver::Dijkstra).into_distances_to(vec![G]).unwrap_err();
    assert!(matches!(error, SearchError::BadWeight { from: S, to: A, .. }), "{error}");
}

#[test]
fn start_costs_can_be_given_to_any_graph() {
    for case in cases(0..=5, |weight| weight) {
        let mut free = case.graph.clone();
        free.start_costs.clear();
        let mut search = Search::new(&free).with_start_costs(|node| case.graph.start_cost(node));
        let route = search.route(case.starts.clone(), |node| case.goals.contains(node)).unwrap();
        route.iter().for_each(|route| walk(&case.graph, &case.starts, &case.goals, route));
        assert_eq!(route.map(|route| route.cost()), case.costs(&case.starts, &case.goals).min());
    }
}

#[test]
fn reachable_lists_each_node_that_has_a_route() {
    for (weights, limit) in [(-5..=5, None), (0..=5, Some(4))] {
        for case in cases(weights, |weight| weight) {
            let mut search = Search::new(&case.graph);
            search.options_mut().max_cost = limit;
            let mut nodes = search.reachable(case.starts.clone()).unwrap();
            nodes.sort();
            let is_near = |node: &Node| {
                case.costs(&case.starts, &[*node]).any(|cost| cost <= limit.unwrap_or(99))
            };
            assert_eq!(nodes, case.nodes().into_iter().filter(is_near).collect::<Vec<_>>());

            search.options_mut().max_nodes = nodes.len().checked_sub(1);
            assert_eq!(search.reachable(case.starts.clone()).is_ok(), nodes.is_empty());
        }
    }
    let odd = |text| Search::new(&TestGraph::<f64>::parse(text)).reachable(vec![S]);
    assert_eq!(odd("S>A inf, S>G 1"), Ok(vec![S, G]));
    assert!(matches!(odd("S>A NaN"), Err(SearchError::BadWeight { from: S, to: A, .. })));
}

#[test]
fn reachable_meets_its_limit_before_an_endless_graph_overflows() {
    for doubled in [0, 1] {
        let numbers = unweighted(|&n: &u32| {
            [0, 1].map(|nth| if nth == doubled { n.checked_mul(2).unwrap() } else { n + 1 })
        });
        let error = Search::new(numbers).max_nodes(10_000).reachable([1]).unwrap_err();
        assert_eq!(error, SearchError::NodeLimit { limit: 10_000 });
    }
}

#[test]
fn a_flow_field_charges_each_goal_the_cost_that_it_was_given() {
    let fee = |&goal: &Node| (goal as i32 * 7) % 5 - 2;
    for mut case in cases(0..=5, |weight| weight) {
        let search = Search::new(case.graph.clone()).with_start_costs(fee);
        let field = search.into_distances_to(case.goals.clone()).unwrap();
        case.graph.start_costs.clear();
        for node in case.nodes() {
            let by_way_of = |goal: &Node| Some(case.costs(&[node], &[*goal]).min()? + fee(goal));
            assert_eq!(field.cost(&node), case.goals.iter().filter_map(by_way_of).min());
            if let Some(route) = field.route(&node).unwrap() {
                let edges: i32 = route.steps().map(|(_, _, weight)| weight).sum();
                assert_eq!((edges + fee(route.goal()), route.cost()), (field[node], field[node]));
                assert_eq!(field.next_step(&node), route.nodes().get(1).copied());
            }
        }
    }
}
