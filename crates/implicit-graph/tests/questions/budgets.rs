//! `cost_within`, `route_within` and `trade_offs`.

use implicit_graph::prelude::*;
use implicit_graph::{Bottleneck, Weight, WeightFault};
use itertools::Itertools;

use crate::test_graph::*;
use crate::twins::cases;

fn assert_agrees_with_brute_force<C: Weight + Ord + Copy + std::fmt::Debug>(cost: fn(i32) -> C) {
    let mut several = 0;
    // Cheap edges tend to spend much, so that there is something to trade.
    for case in cases(0..=23, |n| (cost(n / 4), ((5 - n / 4) * (n % 4)) as u8)) {
        let sum = |weights: Vec<(C, u8)>| {
            weights.into_iter().reduce(|a, b| a.checked_sum(&b).unwrap()).unwrap()
        };
        let totals =
            case.routes(&case.starts, &case.goals).into_iter().map(sum).sorted().collect_vec();
        let (mut search, asked) = (Search::new(&case.graph), std::cell::RefCell::new(Vec::new()));
        let is_goal: Goal<'_> = &|node| {
            asked.borrow_mut().push(*node);
            case.goals.contains(node)
        };
        let checked = |route: Route<Node, (C, u8)>| {
            walk(&case.graph, &case.starts, &case.goals, &route);
            route.cost()
        };
        let front = search
            .trade_offs(case.starts.clone(), is_goal)
            .unwrap()
            .into_iter()
            .map(checked)
            .collect_vec();
        assert!(asked.take().iter().sorted().tuple_windows().all(|(a, b)| a != b));
        let best_within = |budget| totals.iter().copied().find(|total| total.1 <= budget);
        assert_eq!(front, (0..=u8::MAX).rev().filter_map(best_within).dedup().collect_vec());
        several += u32::from(front.len() > 1);
        for budget in [0, 3, 8, 20] {
            assert_eq!(
                search.cost_within(case.starts.clone(), is_goal, budget),
                Ok(best_within(budget))
            );
            let route = search.route_within(case.starts.clone(), is_goal, budget).unwrap();
            assert_eq!(route.map(checked), best_within(budget));
        }
    }
    assert!(several > 20, "{several}");
}

#[test]
fn every_budget_has_the_best_route_that_brute_force_finds() {
    assert_agrees_with_brute_force(|cost| cost);
    assert_agrees_with_brute_force(|cost| cost * 3000);
    assert_agrees_with_brute_force(|cost| Bottleneck(cost as u32));
}

#[test]
fn breaking_walls_within_a_budget_costs_what_a_state_for_them_does() {
    for seed in 0..40 {
        let (roll, end) = (dice(seed), Pos::new(9, 9));
        let (walls, most) =
            (Grid::from_fn(Shape::new(10, 10), |_| u32::from(roll(2) == 0)), roll(8));
        let with_state = walls.graph_with_state(0..=most, Dir::ALL, |_, &wall, broken, _| {
            (broken + wall <= most).then_some((broken + wall, 1_u32))
        });
        let expected =
            Search::new(with_state).cost([(Pos::ORIGIN, 0)], |node| node.0 == end).unwrap();
        let mut search = Search::new(walls.graph(Dir::ALL, |_, &wall, _| Some((1_u32, wall))));
        let found = search.cost_within([Pos::ORIGIN], |&pos| pos == end, most).unwrap();
        assert_eq!(found.map(|(steps, _)| steps), expected, "seed {seed}");
    }
}

#[test]
fn floats_that_differ_by_rounding_tie() {
    let edges = [(0, 1, (0.1, 0.1)), (1, 2, (0.2, 0.2)), (0, 2, (0.3, 9.0))];
    let mut search = Search::new(EdgeList::directed(edges));
    assert_eq!(search.trade_offs([0], |&n| n == 2).unwrap().len(), 1);
    for budget in [0.3, 10.0] {
        assert_eq!(
            search.route_within([0], |&n| n == 2, budget).unwrap().unwrap().nodes(),
            [0, 1, 2]
        );
    }
    assert!(matches!(
        search.cost_within([0], |_| true, f64::NAN),
        Err(SearchError::BadLimit { .. })
    ));
}

#[test]
fn faults_and_limits_are_errors() {
    let ask = |edges: &[(Node, Node, (i32, i32))], limit| {
        let graph = TestGraph::new(4, edges.iter().copied());
        let [dense, hashed] = graph.dense_and_hashed().map(|graph| {
            Search::new(&graph).max_cost((limit, 0)).cost_within([0], |&node| node == 1, 5)
        });
        assert_eq!(dense, hashed);
        dense
    };
    // A refund beyond the budget would bring a cheaper route back within it.
    let refund = ask(&[(0, 1, (9, 0)), (0, 2, (1, 7)), (2, 1, (1, -4))], 99);
    assert_eq!(
        refund,
        Err(SearchError::BadWeight {
            from: 2,
            to: 1,
            weight: (1, -4),
            fault: WeightFault::Negative
        })
    );
    assert_eq!(ask(&[(0, 1, (9, 0))], 8), Err(SearchError::CostLimit { limit: (8, 0) }));
    assert_eq!(
        ask(&[(0, 2, (1, 1)), (2, 1, (i32::MAX, 1))], 99),
        Err(SearchError::Overflow { from: 2, to: 1 })
    );
    assert_eq!(ask(&[(0, 2, (1, 1)), (2, 1, (1, i32::MAX))], 99), Ok(None));
}
