//! Floats: rounding invents no cycle and no limit, and loses no tie.

use implicit_graph::Weight;
use implicit_graph::prelude::*;
use itertools::iproduct;

use crate::engines::*;
use crate::test_graph::*;
use crate::twins::cases;

const ANY_WEIGHT: [Engine; 7] =
    [AUTO, DIJKSTRA, DP, BELLMAN_FORD, Engine::AStar, Engine::IdaStar, Engine::Bidirectional];

fn is_near(cost: Outcome<f64>, expected: f64) -> bool {
    cost.is_ok_and(|cost| cost.is_some_and(|cost| (cost - expected).abs() < 1e-9))
}

#[test]
fn floats_tie_within_the_stated_tolerance() {
    assert!(0.3_f64.ties_with(&(0.1 + 0.2)) && 0.5_f64.ties_with(&(0.5 + 4e-12)));
    assert!(!0.5_f64.ties_with(&(0.5 + 6e-12)) && !1e15_f64.ties_with(&(1e15 + 1.0)));
    assert!(0.5_f32.ties_with(&(0.5 + 4e-6)) && !0.5_f32.ties_with(&(0.5 + 6e-6)));
    assert!(!f64::MAX.ties_with(&f64::INFINITY) && !f64::NAN.ties_with(&f64::NAN));
}

#[test]
fn rounding_does_not_make_a_cycle_negative() {
    let graph = TestGraph::parse("S>A 0.2, A>B 0.5, B>A -0.5, B>G 1.0");
    assert!(is_near(BELLMAN_FORD.cost(&graph, &[S], &[G]), 1.7));
    let graph = TestGraph::<f64>::parse("S>A 0.2, A>B 0.5, B>A -0.500001, B>G 1.0");
    let cycle = SearchError::NegativeCycle { nodes: vec![A, B] };
    assert_eq!(BELLMAN_FORD.cost(&graph, &[S], &[G]), Err(cycle));
}

/// Shifting each edge by the heights of its ends leaves many cycles that cost exactly zero.
#[test]
fn bellman_ford_in_tenths_agrees_with_whole_numbers() {
    for (seed, case) in (0..).zip(cases(0..=1, |weight| weight)) {
        let roll = dice(seed);
        let heights: Vec<i32> = case.nodes().iter().map(|_| roll(99) as i32).collect();
        let shifted = case.graph.edges().map(|(from, to, weight)| {
            (from, to, weight + heights[to as usize] - heights[from as usize])
        });
        let whole = TestGraph::new(8, shifted);
        let tenths = TestGraph::new(8, whole.edges().map(|(a, b, &w)| (a, b, f64::from(w) / 10.0)));
        let expected = BELLMAN_FORD.cost(&whole, &case.starts, &case.goals).unwrap();
        let cost = BELLMAN_FORD.cost(&tenths, &case.starts, &case.goals);
        assert_eq!(cost.map(|cost| cost.map(|cost| (cost * 10.0).round() as i32)), Ok(expected));
    }
}

#[test]
fn both_ends_add_up_to_the_same_cost_and_pass_no_false_limit() {
    let one_way =
        TestGraph::<f64>::parse("S>A 0.1, A>B 0.1, B>C 0.4, C>G 0.1, S>D 0.3, D>E 0.3, E>G 0.1");
    let both_ways = one_way.edges().flat_map(|(a, b, &w)| [(a, b, w), (b, a, w)]);
    let graph = TestGraph::new(26, both_ways);
    for (engine, ends) in iproduct!(ANY_WEIGHT, [[S, G], [G, S]]).filter(|(e, _)| *e != DP) {
        let mut search = Search::new(&graph).max_cost(0.7);
        assert!(is_near(engine.run(&mut search, &ends[..1], &ends[1..], &|_| 0.0), 0.7));
    }
}

#[test]
fn tenths_give_the_answers_and_the_ties_of_whole_numbers() {
    for (whole, tenths) in cases(1..=4, |n| n).zip(cases(1..=4, |n| f64::from(n) / 10.0)) {
        let (starts, goals) = (&whole.starts, &whole.goals);
        let Some(least) = whole.costs(starts, goals).min() else { continue };
        let limit = f64::from(least) / 10.0;
        let mut search = Search::new(&tenths.graph).max_cost(limit);
        for engine in ANY_WEIGHT.into_iter().filter(|&engine| engine != DP) {
            assert!(is_near(engine.run(&mut search, starts, goals, &|_| 0.0), limit), "{engine:?}");
        }
        let ties = whole.costs(starts, goals).filter(|&cost| cost == least).count();
        let is_goal: Goal<'_> = &|node| goals.contains(node);
        for solver in [Solver::Auto, Solver::BellmanFord] {
            search.set_solver(solver);
            let best = search.best_routes(starts.clone(), is_goal).unwrap().unwrap();
            assert_eq!(best.count(), Ok(ties));
            assert_eq!(search.routes_by_cost(starts.clone(), is_goal).count(), ties);
        }
    }
}

/// A best route has one move along three axes, two along two and two along one: 5!/(2!·2!) orders.
#[test]
fn a_box_with_diagonals_keeps_its_thirty_best_routes() {
    let place = |node: Node| [node / 49, node / 7 % 7, node % 7].map(f64::from);
    let gaps = |from, to| [0, 1, 2].map(|axis| (place(from)[axis] - place(to)[axis]).abs());
    let length = |from, to| gaps(from, to).iter().map(|gap| gap * gap).sum::<f64>().sqrt();
    let moves = iproduct!(0..343, 0..343).filter(|&(a, b)| a != b && length(a, b) < 1.8);
    let graph = TestGraph::new(343, moves.map(|(from, to)| (from, to, length(from, to))));
    let (goal, mut search) = (5 * 49 + 3 * 7 + 1, Search::new(&graph));

    let cost = Engine::AStar.run(&mut search, &[0], &[goal], &|&node| length(node, goal));
    assert!(is_near(cost, 3_f64.sqrt() + 2.0 * 2_f64.sqrt() + 2.0));
    let is_goal: Goal<'_> = &|&node| node == goal;
    assert_eq!(search.best_routes(vec![0], is_goal).unwrap().unwrap().count(), Ok(30_usize));
}

#[test]
fn a_limit_of_nan_is_an_error_and_one_of_infinity_is_none() {
    let graph = TestGraph::new(26, [(S, A, f64::MAX), (A, G, f64::MAX)]);
    let overflow = Some(SearchError::Overflow { from: A, to: G });
    let is_goal: Goal<'_> = &|&node| node == G;
    let errors = |limit: f64| {
        let search = || Search::new(&graph).max_cost(limit);
        let of_engine = |engine: Engine| engine.run(&mut search(), &[S], &[G], &|_| 0.0).err();
        let of_questions = [
            search().into_distances(vec![S]).err(),
            search().into_longest_distances(vec![S]).err(),
            search().nearest(vec![S]).find_map(Result::err),
            search().routes_by_cost(vec![S], is_goal).find_map(Result::err),
            search().best_routes(vec![S], is_goal).err(),
            search().costs_between(&[S, G]).err(),
            search().longest_simple_route(vec![S], is_goal).err(),
        ];
        ANY_WEIGHT.map(of_engine).into_iter().chain(of_questions).collect::<Vec<_>>()
    };
    assert!(errors(f64::NAN).iter().all(|e| matches!(e, Some(SearchError::BadLimit { .. }))));
    assert_eq!(errors(f64::INFINITY), vec![overflow; 14]);
}
