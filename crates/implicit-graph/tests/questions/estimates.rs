//! Estimates that are too high, bounds that are too low, and true ones that only look so.

use implicit_graph::prelude::*;

use crate::test_graph::*;
use crate::twins::{Case, cases};

#[test]
fn manhattan_distance_on_eight_ways_is_refused_where_it_would_mislead() {
    let maze: Grid<char> = "S....\n.....\n...#.\n..#..\n....E".parse().unwrap();
    let graph = maze.graph(Dir8::ALL, |_, &to, _| (to != '#').then_some(1_u32));
    let (mut search, mut rough, mut misled) =
        (Search::new(&graph), Search::new(&graph).allow_overestimates(), 0);
    for start in maze.find_where(|&cell| cell != '#') {
        for end in maze.find_where(|&cell| cell != '#') {
            let least = search.cost_between(start, end).unwrap();
            let (at_end, left) = (|&pos: &Pos| pos == end, |pos: &Pos| pos.manhattan(end));
            let cost = |route: Option<Route<Pos, u32>>| route.map(|route| route.cost());
            for found in [
                search.astar_cost([start], at_end, left),
                search.astar([start], at_end, left).map(cost),
                search.idastar([start], at_end, left).map(cost),
                search
                    .astar_closest([start], at_end, left)
                    .map(|near| cost(near.map(|near| near.route))),
            ] {
                match found {
                    Err(SearchError::EstimateTooHigh { node, estimate }) => {
                        assert!(Some(estimate) > search.cost_between(node, end).unwrap());
                    }
                    found => assert_eq!(found, Ok(least), "{start} to {end}"),
                }
            }
            misled += u32::from(rough.astar_cost([start], at_end, left).unwrap() > least);
        }
    }
    assert!(misled > 0);
}

/// What the best route from each node costs without the start's cost, by brute force.
fn rests(case: &Case<f64>, best: fn(f64, f64) -> f64) -> Vec<Option<f64>> {
    // The sums run from the goal, so they round otherwise than a search's.
    let sum = |weights: Vec<f64>| weights[1..].iter().rev().sum();
    case.nodes()
        .into_iter()
        .map(|node| case.routes(&[node], &case.goals).into_iter().map(sum).reduce(best))
        .collect()
}

#[test]
fn a_true_estimate_is_never_refused() {
    for (seed, case) in (0..).zip(cases(0..=30, |tenths| f64::from(tenths) / 10.0)) {
        let (roll, is_goal) = (dice(seed), |node: &Node| case.goals.contains(node));
        // Exact at some nodes and zero at others, which is as inconsistent as an estimate can be.
        let left: Vec<_> = rests(&case, f64::min)
            .iter()
            .map(|rest| rest.unwrap_or(99.0) * f64::from(roll(3).min(1)))
            .collect();
        let estimate = |&node: &Node| left[node as usize];
        let mut search = Search::new(&case.graph);
        assert!(search.astar_cost(case.starts.clone(), is_goal, estimate).is_ok(), "seed {seed}");
        assert!(search.astar(case.starts.clone(), is_goal, estimate).is_ok(), "seed {seed}");
        assert!(search.idastar(case.starts.clone(), is_goal, estimate).is_ok(), "seed {seed}");

        let case = case.without_cycles();
        let most = rests(&case, f64::max);
        let bound = |&node: &Node| most[node as usize].unwrap_or(0.0);
        let best = Search::new(&case.graph).astar_longest(
            case.starts.clone(),
            |node| case.goals.contains(node),
            bound,
        );
        assert!(best.is_ok(), "seed {seed}");
    }
}

#[test]
fn an_exact_estimate_survives_the_rounding_of_a_long_route() {
    let line = from_fn(|&n: &u32| [(n + 1, 0.1_f32)]);
    let left = |&n: &u32| 20_000_u32.saturating_sub(n) as f32 * 0.1;
    let cost = Search::new(line).assume_no_negative_edges().astar_cost([0], |&n| n == 20_000, left);
    assert!((cost.unwrap().unwrap() - 2000.0).abs() < 1.0);
}

#[test]
fn a_bound_that_is_too_low_is_named() {
    let jobs = from_fn(|&days: &u32| {
        [(2, 3_u32), (3, 5)]
            .into_iter()
            .filter_map(move |(takes, pay)| Some((days.checked_sub(takes)?, pay)))
    });
    let best = Search::new(jobs).astar_longest([7], |_| true, |&days| days);
    assert_eq!(best, Err(SearchError::BoundTooLow { node: 7, bound: 7 }));
    assert!(
        Search::new(jobs).allow_overestimates().astar_longest([7], |_| true, |&days| days).is_ok()
    );
}

#[test]
fn a_cycle_whose_weights_cancel_gains_nothing() {
    let graph = TestGraph::<f64>::parse("S>A 1, A>B 0.1, B>C 0.1, C>A -0.2, A>G 1");
    let best = Search::new(&graph).astar_longest([S], |&node| node == G, |_| 100.0);
    assert_eq!(best.map(|route| route.map(|route| route.cost())), Ok(Some(2.0)));
}
