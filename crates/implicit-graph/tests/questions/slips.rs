//! Ordinary slips, which must give the right answer or an error.

use implicit_graph::SumLaw;
use implicit_graph::prelude::*;

use crate::test_graph::*;

#[test]
fn a_space_that_gives_two_nodes_one_number_is_refused_by_every_question() {
    // A node is a place and whether the key is held. The key lies at 0, and a door at 2.
    type State = (i32, bool);
    let steps = |&(at, key): &State| {
        let open = [at - 1, at + 1]
            .into_iter()
            .filter(move |&to| (0..4).contains(&to) && (to != 2 || key));
        open.map(move |to| (to, key || to == 0))
    };
    let graph = Symmetric(unweighted(steps).with_space(by_key(0..4, |state: &State| state.0)));
    let (mut search, start, at_end) =
        (Search::new(&graph), [(1, false)], |state: &State| state.0 == 3);
    for error in [
        search.cost(start, at_end).err(),
        search.distances(start).err(),
        search.astar(start, at_end, |_| 0).err(),
        search.astar_longest(start, at_end, |_| 9).err(),
        search.bidirectional(start, [(3, true)]).err(),
        search.nearest(start).find_map(Result::err),
        search.routes_by_cost(start, at_end).find_map(Result::err),
        search.reachable(start).err(),
        search.components(start).err(),
        search.longest_simple_route(start, at_end).err(),
        search.cost([(1, false), (1, true)], |_| true).err(),
    ] {
        assert_eq!(error, Some(SearchError::SharedNumber { first: (1, false), second: (1, true) }));
    }
    // Hashed nodes do not use their numbers.
    assert_eq!(search.dense_budget(0).cost(start, at_end), Ok(Some(4)));
}

/// A DAG of the nodes below 10, in that order, where two of them have the same number.
struct Clashing<'a> {
    edges: &'a [(u8, u8, i32)],
    twins: [u8; 2],
}

impl ImplicitGraph for Clashing<'_> {
    type Node = u8;
    type Weight = i32;

    fn neighbors(&self, &node: &u8, mut emit: impl FnMut(u8, i32)) {
        self.edges.iter().filter(|edge| edge.0 == node).for_each(|edge| emit(edge.1, edge.2));
    }

    fn space(&self) -> impl Space<u8> {
        by_key(0..10, |&node: &u8| if node == self.twins[1] { self.twins[0] } else { node })
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = u8>> {
        Some(0..10)
    }
}

fn is_clash<T, N, W>(answer: Result<T, SearchError<N, W>>) -> bool {
    matches!(answer, Err(SearchError::SharedNumber { .. }))
}

#[test]
fn a_shared_number_is_found_wherever_the_dp_goes() {
    // No edge leads to 1, but the order comes to it with the cost of 2.
    let only_in_order = Clashing { edges: &[(0, 2, 1), (1, 3, 1), (2, 3, 9)], twins: [1, 2] };
    let behind_a_goal =
        Clashing { edges: &[(0, 3, 5), (3, 4, 1), (3, 5, 1), (5, 6, -20)], twins: [4, 5] };
    for mut search in [only_in_order, behind_a_goal].map(Search::new) {
        assert!(is_clash(search.cost([0], |&node| node == 3 || node == 6)));
        assert!(is_clash(search.longest_route([0], |&node| node == 3 || node == 6)));
    }
}

#[test]
fn starts_that_share_a_number_are_refused_though_no_store_uses_it() {
    let graph = Clashing { edges: &[(1, 2, 3)], twins: [0, 1] };
    assert!(is_clash(Search::new(&graph).idastar([0, 1], |&node| node == 2, |_| 0)));
    assert!(is_clash(Search::new(&graph).dense_budget(0).cost([0, 1], |&node| node == 2)));
}

#[test]
fn the_check_of_a_space_expands_no_node_that_the_search_did_not() {
    let line = unweighted(|&n: &u8| {
        assert!(n < 5, "{n} is the goal, or lies beyond it");
        [n + 1, n.saturating_sub(1)]
    });
    let mut search = Search::new(line.with_space(by_key(0..10, |&n: &u8| n)));
    assert_eq!(search.cost_between(0, 5), Ok(Some(5)));
    assert_eq!(search.astar_cost([0], |&n| n == 5, |_| 0), Ok(Some(5)));
    assert_eq!(search.nearest([0]).nth(5), Some(Ok((5, 5))));
    let mut search = search.solver(Solver::Dijkstra).max_cost(4);
    assert_eq!(search.distances([0]).map(|map| map.len()), Ok(5));
}

#[test]
fn a_false_promise_of_symmetry_is_refused() {
    for edges in ["S>A 1, A>S 1, A>G 9, G>A 1", "S>A 1, A>S 1, A>G 1", "S>A 1, A>G 1, G>A 1"] {
        let graph = Symmetric(TestGraph::<u32>::parse(edges));
        let unmatched = |error| matches!(error, Some(SearchError::UnmatchedEdge { .. }));
        assert!(unmatched(Search::new(&graph).bidirectional([S], [G]).err()), "{edges}");
        assert!(unmatched(Search::new(&graph).into_distances_to([S]).err()), "{edges}");
    }
}

#[test]
fn no_starts_are_an_error_for_a_goal_and_an_empty_map() {
    let graph = TestGraph::<u32>::parse("S>G 1");
    let (mut search, is_goal): (_, Goal<'_>) = (Search::new(&graph), &|&node| node == G);
    for error in [
        search.best_routes(None, is_goal).err(),
        search.routes_by_cost(None, is_goal).find_map(Result::err),
        search.astar_closest(None, is_goal, |_| 0).err(),
        search.astar_longest(None, is_goal, |_| 0).err(),
        search.longest_route(None, is_goal).err(),
        search.longest_simple_route(None, is_goal).err(),
        search.count_all_routes::<u64>(None, is_goal).err(),
    ] {
        assert_eq!(error, Some(SearchError::NoStarts));
    }
    assert!(search.distances(None).unwrap().is_empty());
    assert_eq!((search.reachable(None), search.nearest(None).next()), (Ok(vec![]), None));
    assert!(search.into_distances_to(None).unwrap().is_empty());
}

#[test]
fn a_question_that_cannot_honour_a_cost_limit_refuses_it() {
    let graph = TestGraph::<u32>::parse("S>G 9");
    let (mut search, is_goal): (_, Goal<'_>) =
        (Search::new(&graph).max_cost(3), &|&node| node == G);
    for error in [
        search.count_all_routes::<u64>(None, is_goal).err(),
        search.components([S]).err(),
        search.contract([S], is_goal).err(),
    ] {
        assert_eq!(error, Some(SearchError::UnsupportedLimit));
    }
}

#[test]
fn a_flow_field_on_a_rule_pays_for_the_first_cell() {
    let tolls: Grid<u32> = "531".parse().unwrap();
    let roads = tolls.graph(Dir::ALL, |_, &to, _| Some(to)).with_start_cost(|&first| first);
    let field = Search::new(&roads).into_distances_to([Pos::new(0, 2)]).unwrap();
    assert_eq!(field.to_grid(tolls.shape()).cells(), [Some(9), Some(4), Some(1)]);
    assert_eq!(field.route(&Pos::ORIGIN).unwrap().unwrap().cost(), 9);
}

#[test]
fn a_grid_of_longest_distances_has_each_cells_best_score() {
    let graph = TestGraph::<u32>::parse("S>A 5, S>B 0");
    let best = Search::new(&graph).into_longest_distances([S]).unwrap();
    let by_cell = best.to_grid_by(Shape::new(1, 2), |&node| Pos::new(0, u32::from(node != S)));
    assert_eq!(by_cell.cells(), [Some(0), Some(5)]);
}

#[test]
fn a_float_cannot_lead_a_tuple() {
    let graph = TestGraph::new(3, [(0, 1, (0.1, 0)), (1, 2, (0.2, 0)), (0, 2, (0.3_f64, 9_u32))]);
    let refused = Err(SearchError::UnsuitableWeight { law: SumLaw::Unordered });
    assert_eq!(Search::new(graph).cost_between(0, 2), refused);
}

#[test]
fn a_limit_that_shuts_out_a_float_shuts_out_all_above_it() {
    let graph = TestGraph::<f32>::parse("S>A 1000001, A>B 0.5, S>G 1000000.5");
    let map = Search::new(&graph).max_cost(1_000_000.0).into_distances([S]).unwrap();
    assert_eq!([A, B, G].map(|node| map.cost(&node)), [None, None, Some(1_000_000.5)]);
    assert_eq!((map.len(), map.iter().count()), (2, 2));
}
