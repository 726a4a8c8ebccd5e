//! Negative edges, met or not.

use std::cell::{Cell, RefCell};

use implicit_graph::prelude::*;
use itertools::Itertools;

use crate::test_graph::*;
use crate::twins::{Case, cases};

fn are_distinct(items: &[impl Ord]) -> bool {
    items.iter().sorted().dedup().count() == items.len()
}

/// What each question that runs the solver says. A negative cycle is `None`, whichever one is named.
fn answers(case: &Case<i32>, solver: Solver, limit: Option<i32>) -> Vec<Option<String>> {
    let mut search = Search::new(&case.graph).solver(solver);
    search.options_mut().max_cost = limit;
    let (starts, is_goal) = (|| case.starts.clone(), |node: &Node| case.goals.contains(node));
    let is_goal: Goal<'_> = &is_goal;
    let cost = |route: Route<Node, i32>| {
        walk(&case.graph, &case.starts, &case.goals, &route);
        route.cost()
    };
    fn text(answer: Result<impl std::fmt::Debug, SearchError<Node, i32>>) -> Option<String> {
        (!matches!(answer, Err(SearchError::NegativeCycle { .. }))).then(|| format!("{answer:?}"))
    }
    vec![
        text(search.cost(starts(), is_goal)),
        text(search.route(starts(), is_goal).map(|route| route.map(cost))),
        text(search.cost_between(case.starts[0], case.goals[0])),
        text(search.costs_between(&case.goals)),
        text(
            search
                .distances(starts())
                .map(|map| map.iter().map(|(&node, cost)| (node, cost)).sorted()),
        ),
        text(search.nearest(starts()).map_ok(|(_, cost)| cost).collect::<Result<Vec<_>, _>>()),
        text(
            search
                .best_routes(starts(), is_goal)
                .map(|best| best.map(|best| best.routes().count())),
        ),
        text(
            search
                .routes_by_cost(starts(), is_goal)
                .take(4)
                .map_ok(cost)
                .collect::<Result<Vec<_>, _>>(),
        ),
    ]
}

#[test]
fn auto_agrees_with_bellman_ford() {
    let (mut cycles, mut answered) = (0, 0);
    for (seed, case) in cases(-2..=9, |weight| weight).enumerate() {
        for limit in [None, Some(seed as i32 % 7)] {
            let expected = answers(&case, Solver::BellmanFord, limit);
            assert_eq!(answers(&case, Solver::Auto, limit), expected, "seed {seed}, {limit:?}");
            let has_negative_edge = case.graph.edges().any(|(.., &weight)| weight < 0);
            cycles += usize::from(expected[0].is_none());
            answered += usize::from(expected[0].is_some() && has_negative_edge);
        }
    }
    assert!(cycles > 100 && answered > 100, "{cycles}, {answered}");
}

#[test]
fn auto_agrees_with_bellman_ford_on_rules() {
    for seed in 0..200 {
        let roll = dice(seed);
        // A step costs the rise in height, and a toll. So only a negative toll can make a negative cycle.
        let (steepness, least_toll) =
            (roll(2) as i32, if seed % 5 == 0 { -3 } else { roll(2) as i32 });
        let cell = |_| {
            (steepness * i32::from(roll(30) == 0) * 9, if roll(40) == 0 { least_toll } else { 1 })
        };
        let hills = Grid::from_fn(Shape::new(9, 9), cell);
        let graph = hills.graph(Dir::ALL, |from, to, _| Some(to.0 - from.0 + to.1));
        let (start, goal) = (Pos::new(roll(9), roll(9)), Pos::new(roll(9), roll(9)));
        let expected =
            Search::new(&graph).solver(Solver::BellmanFord).cost_between(start, goal).ok();
        let (mut search, mut seen) = (Search::new(&graph), Vec::new());
        assert_eq!(search.cost_between(start, goal).ok(), expected, "seed {seed}");
        let found = search.cost([start], |&pos| {
            seen.push(pos);
            pos == goal
        });
        assert_eq!(found.ok(), expected, "seed {seed}");
        assert!(are_distinct(&seen), "seed {seed}");
    }
}

#[test]
fn a_predicate_and_an_observer_see_each_node_once_though_the_solver_changes() {
    for case in cases(-2..=9, |weight| weight) {
        let (asked, mut shown) = (RefCell::new(Vec::new()), Vec::new());
        let is_goal = |&node: &Node| {
            asked.borrow_mut().push(node);
            case.goals.contains(&node)
        };
        let route = Search::new(&case.graph).route_observed(
            case.starts.clone(),
            is_goal,
            |&node, &cost| shown.push((node, cost)),
        );
        assert!(are_distinct(&asked.borrow()));
        if route.is_ok() {
            assert!(are_distinct(&shown));
            assert!(
                shown
                    .iter()
                    .all(|&(node, cost)| case.costs(&case.starts, &[node]).min() == Some(cost))
            );
        }
    }
}

/// A line of unit steps, with one edge from `far` back to 1 that makes 1 cheaper by 5.
fn lollipop(far: u32, calls: &Cell<u32>) -> impl Fn(&u32) -> Option<(u32, i32)> {
    move |&n| {
        calls.set(calls.get() + 1);
        Some(if n == far { (1, -5 - far as i32) } else { (n + 1, 1) })
    }
}

#[test]
fn without_a_space_the_look_goes_as_far_again_and_at_least_a_thousand_nodes() {
    let calls = &Cell::new(0);
    let is_noticed = |goal, far, max_nodes| {
        let mut search = Search::new(from_fn(lollipop(far, calls)))
            .solver(Solver::Dijkstra)
            .max_nodes(max_nodes);
        let by_astar = search.astar_cost([0], |&n| n == goal, |_| 0);
        [search.cost_between(0, goal), by_astar]
            .map(|cost| matches!(cost, Err(SearchError::BadWeight { .. })))
    };
    for (goal, far) in [(3, 1002), (3000, 5999)] {
        assert_eq!(is_noticed(goal, far, usize::MAX), [true; 2]);
        assert_eq!(is_noticed(goal, far, goal as usize + 2), [true; 2]);
        assert_eq!(is_noticed(goal, far + 10, usize::MAX), [false; 2]);
    }
}

#[test]
fn with_a_space_the_look_goes_everywhere_but_only_once() {
    let calls = &Cell::new(0);
    let cycle =
        Search::new(from_fn(lollipop(9999, calls)).with_space(0..10_000)).cost_between(0, 1);
    assert!(matches!(cycle, Err(SearchError::NegativeCycle { .. })));

    let line = || from_fn(lollipop(u32::MAX, calls)).with_space(0..10_000);
    let mut search = Search::new(line());
    for most in [10_001, 1] {
        calls.set(0);
        assert_eq!((search.cost_between(0, 1), calls.get()), (Ok(Some(1)), most));
    }
    calls.set(0);
    assert_eq!(
        (Search::new(line()).assume_no_negative_edges().cost_between(0, 1), calls.get()),
        (Ok(Some(1)), 1)
    );
}

#[test]
fn a_changed_graph_is_looked_through_again() {
    let changed = TestGraph::<i32>::parse("S>G 2, S>A 5, A>G -9");
    let mut search = Search::new(TestGraph::parse("S>G 2, S>A 5, A>G 9"));
    assert_eq!(search.cost_between(S, G), Ok(Some(2)));
    let mut next = Search::new(changed.clone()).with_memory(search.into_memory());
    assert_eq!(next.cost_between(S, G), Ok(Some(-4)));

    let mut search = Search::new(TestGraph::parse("S>G 2, S>A 5, A>G 9"));
    assert_eq!(search.cost_between(S, G), Ok(Some(2)));
    *search.graph_mut() = changed;
    assert_eq!(search.cost_between(S, G), Ok(Some(-4)));
}
