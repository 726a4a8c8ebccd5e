//! `contract`.

use implicit_graph::prelude::*;
use implicit_graph::unweighted;

use crate::test_graph::*;
use crate::twins::{Case, cases};

fn assert_least_costs_stay(case: &Case<i32>, solver: Solver) {
    let keep: Goal<'_> = &|node| case.goals.contains(node);
    let mut search = Search::new(&case.graph).solver(solver);
    let small = search.contract(case.starts.clone(), keep).unwrap();
    let is_kept = |node: &Node| case.starts.contains(node) || keep(node);
    let is_reached = |node: &Node| case.costs(&case.starts, &[*node]).next().is_some();
    let mut kept = small.nodes().to_vec();
    kept.sort();
    assert!(case.nodes().into_iter().filter(is_kept).filter(is_reached).eq(kept.clone()));

    let table = Search::new(small).solver(solver).costs_between(&kept).unwrap();
    for (&from, row) in kept.iter().zip(table) {
        let expected = kept.iter().map(|&to| case.costs(&[from], &[to]).min());
        assert!(expected.eq(row), "{:?}", case.graph);
    }
}

#[test]
fn least_costs_between_kept_nodes_stay_the_same() {
    cases(0..=5, |weight| weight).for_each(|case| assert_least_costs_stay(&case, Solver::Auto));
    for case in cases(-5..=5, |weight| weight).map(Case::without_cycles) {
        assert_least_costs_stay(&case, Solver::BellmanFord);
    }
}

#[test]
fn collapsing_corridors_keeps_the_longest_simple_route() {
    let shape = Shape::new(4, 5);
    for seed in 0..300 {
        let roll = dice(seed);
        let maze = Grid::from_fn(shape, |_| (roll(4) > 0, roll(9) as i32, roll(9) == 0));
        let graph = TestGraph::grid(shape, |from, dir, to| {
            let ((is_open, _, is_slope), (may_enter, weight, _)) = (maze[from], maze[to]);
            let may_leave = is_open && (!is_slope || dir == Dir8::Right);
            (may_leave && may_enter && !dir.is_diagonal()).then_some(weight)
        });
        let (start, goal) = (roll(20), roll(20));
        let keep: Goal<'_> = &|&node| {
            let beside = maze.adjacent(Pos::new(node / 5, node % 5));
            node == goal || beside.filter(|&pos| maze[pos].0).count() > 2
        };
        let small = Search::new(&graph).contract(vec![start], keep).unwrap();
        let route = Search::new(small).longest_simple_route([start], |&node| node == goal).unwrap();
        let case = Case { graph, starts: vec![start], goals: vec![goal] };
        assert_eq!(route.map(|route| route.cost()), case.costs(&[start], &[goal]).max(), "{seed}");
    }
}

#[test]
fn only_a_negative_way_back_is_kept() {
    let edges_from_s = |text| {
        let graph = TestGraph::<i32>::parse(text);
        let keep: Goal<'_> = &|&node| node == G;
        let small = Search::new(&graph).solver(Solver::BellmanFord).contract(vec![S], keep);
        let mut edges = Vec::new();
        small.unwrap().neighbors(&S, |to, weight| edges.push((to, weight)));
        edges.sort();
        edges
    };
    assert_eq!(edges_from_s("S>A 1, A>S 1, A>G 2, S>B 4, B>G 4"), [(G, 3), (G, 8)]);
    assert_eq!(edges_from_s("S>A 1, A>S -2, A>G 2"), [(G, 3), (S, -1)]);
}

#[test]
fn contraction_reports_what_it_cannot_do() {
    let contract = |text, start| {
        let graph = TestGraph::<i32>::parse(text);
        let keep: Goal<'_> = &|&node| node == G;
        Search::new(&graph).contract(vec![start], keep)
    };
    let overflow = contract("S>A 2000000000, A>G 2000000000", S).unwrap_err();
    assert_eq!(overflow, SearchError::Overflow { from: A, to: G });
    assert_eq!(contract("S>A 1", 99).unwrap_err(), SearchError::OutsideSpace { node: 99 });

    let small = contract("S>A 2000000000, A>S 2000000000, A>G 1", S).unwrap();
    let mut search = Search::new(small);
    assert_eq!(search.costs_between(&[S, G]).unwrap()[0], [Some(0), Some(2_000_000_001)]);
    assert_eq!(search.costs_between(&[A]), Err(SearchError::OutsideSpace { node: A }));

    let mut endless = Search::new(unweighted(|&n: &u64| [n + 1])).max_nodes(50);
    for period in [1, 10, 1000] {
        let error = endless.contract([0], |n| n % period == 0).unwrap_err();
        assert_eq!(error, SearchError::NodeLimit { limit: 50 });
    }
}

#[test]
fn a_contracted_graph_gives_the_originals_answer_or_refuses() {
    let mut outcomes = [0; 2];
    for case in cases(1..=3, |weight| weight).flat_map(|case| {
        [
            Case {
                graph: case.graph.clone(),
                starts: case.starts.clone(),
                goals: case.goals.clone(),
            }
            .without_cycles(),
            case,
        ]
    }) {
        let is_goal: Goal<'_> = &|node| case.goals.contains(node);
        let mut whole = Search::new(&case.graph);
        let mut small = Search::new(whole.contract(case.starts.clone(), is_goal).unwrap());
        macro_rules! ask {
            ($search:ident) => {{
                let starts = || case.starts.clone();
                let cost = |route: Option<Route<Node, i32>>| route.map(|route| route.cost());
                [
                    $search.longest_simple_route(starts(), is_goal).map(cost),
                    $search.count_all_routes(starts(), is_goal).map(Some),
                    $search.best_routes(starts(), is_goal).map(|best| best?.count().ok()),
                    $search.routes_by_cost(starts(), is_goal).take(2).last().transpose().map(cost),
                ]
            }};
        }
        for (found, expected) in ask!(small).into_iter().zip(ask!(whole)) {
            let is_refused = found == Err(SearchError::RoutesDropped);
            assert!(
                is_refused || found.as_ref().ok() == expected.as_ref().ok(),
                "{found:?} for {expected:?}: {:?} {:?}",
                case.starts,
                case.goals
            );
            outcomes[usize::from(is_refused)] += 1;
        }
    }
    assert!(outcomes[0] > 2000 && outcomes[1] > 200, "{outcomes:?}");
}
