//! Known answers to the questions beyond one cheapest route.

use implicit_graph::prelude::*;
use num_bigint::BigUint;

use crate::engines::*;
use crate::test_graph::*;

const IS_G: Goal<'_> = &|&node| node == G;

fn right_and_down(side: u32, walls: &[Pos]) -> TestGraph<i32> {
    let weight =
        |_, dir, to| (matches!(dir, Dir8::Right | Dir8::Down) && !walls.contains(&to)).then_some(1);
    TestGraph::grid(Shape::new(side, side), weight)
}

#[test]
fn an_early_stop_shows_no_tentative_cost() {
    for graph in TestGraph::<i32>::parse("S>G 1, S>A 9, G>A 1").dense_and_hashed() {
        let mut search = Search::new(&graph);
        let mut nearest = search.nearest(vec![S]);
        assert_eq!(nearest.nth(1), Some(Ok((G, 1))));
        assert_eq!(nearest.route(&A), Ok(None));
        assert_eq!(nearest.next(), Some(Ok((A, 2))));
        assert_eq!((nearest.next(), nearest.next()), (None, None));

        let mut search = search.max_cost(1);
        assert_eq!(search.distances(vec![S]).unwrap().cost(&A), None);
    }
}

#[test]
fn stepping_ends_with_its_error() {
    let graph = TestGraph::<i32>::parse("S>A 1, A>G -1");
    let mut search = Search::new(&graph).assume_no_negative_edges();
    let mut nearest = search.nearest(vec![S]);
    assert!(matches!(nearest.nth(2), Some(Err(SearchError::BadWeight { from: A, .. }))));
    assert_eq!((nearest.next(), nearest.route(&A)), (None, Ok(None)));
    let mut routes = search.routes_by_cost(vec![S], IS_G);
    assert!(routes.next().unwrap().is_err() && routes.next().is_none());
}

#[test]
fn parallel_edges_are_different_routes() {
    for graph in TestGraph::<i32>::parse("S>A 8, S>A 3, A>G 2").dense_and_hashed() {
        let mut search = Search::new(&graph);
        let longest = search.longest_route(vec![S], IS_G).unwrap().unwrap();
        assert_eq!((longest.cost(), longest.steps().next()), (10, Some((&S, &A, &8))));
        assert_eq!(search.count_all_routes(vec![S], IS_G), Ok(2_usize));
        assert!(
            search.routes_by_cost(vec![S], IS_G).map(|route| route.unwrap().cost()).eq([5, 10])
        );
    }
}

#[test]
fn a_free_cycle_makes_the_best_routes_endless() {
    for graph in TestGraph::<i32>::parse("S>A 2, A>B 0, B>C 0, C>A 0, B>G 3").dense_and_hashed() {
        let best = Search::new(&graph).best_routes(vec![S], IS_G).unwrap().unwrap();
        assert_eq!(best.cost(), 5);
        assert!(best.routes().take(9).map(Route::into_nodes).eq([[S, A, B, G]]));
        assert_eq!(best.count::<u64>(), Err(SearchError::Cycle { nodes: vec![A, B, node('C')] }));
    }
}

#[test]
fn listing_is_not_trapped_in_a_free_region() {
    // The only way out of the grid is its first cell, where the route already is.
    let grid = TestGraph::grid(Shape::new(9, 9), |_, _, _| Some(0));
    let graph = TestGraph::new(
        82,
        grid.edges().map(|(from, to, &weight)| (from, to, weight)).chain([(0, 81, 1)]),
    );
    let is_goal: Goal<'_> = &|&node| node == 81;
    assert_eq!(
        Search::new(&graph).best_routes(vec![0], is_goal).unwrap().unwrap().routes().count(),
        1
    );
}

#[test]
fn best_routes_are_counted_without_being_listed() {
    let diamond = |top: Node| {
        [(top, top + 1, 1), (top, top + 2, 1), (top + 1, top + 3, 1), (top + 2, top + 3, 1)]
    };
    for graph in TestGraph::new(301, (0..300).step_by(3).flat_map(diamond)).dense_and_hashed() {
        for &solver in Solver::ALL {
            let is_goal: Goal<'_> = &|&node| node == 300;
            let best =
                Search::new(&graph).solver(solver).best_routes(vec![0], is_goal).unwrap().unwrap();
            assert_eq!((best.count(), best.nodes().len()), (Ok(1_u128 << 100), 301));
            assert_eq!(best.routes().take(3).count(), 3);
        }
    }
}

#[test]
fn a_count_fits_its_type_or_is_an_error() {
    const CHOOSE_34_OF_68: u128 = 28_453_041_475_240_576_740;
    let is_goal: Goal<'_> = &|&node| node == 35 * 35 - 1;
    for graph in right_and_down(35, &[]).dense_and_hashed() {
        let mut search = Search::new(&graph);
        assert_eq!(search.count_all_routes(vec![0], is_goal), Ok(CHOOSE_34_OF_68));
        assert_eq!(search.count_all_routes(vec![0], is_goal), Ok(BigUint::from(CHOOSE_34_OF_68)));
        assert_eq!(
            search.count_all_routes(vec![0], is_goal),
            Ok(Modular((CHOOSE_34_OF_68 % 997) as u32))
        );
        assert_eq!(
            search.count_all_routes::<u64>(vec![0], is_goal),
            Err(SearchError::CountOverflow)
        );
    }
}

#[derive(Debug, PartialEq)]
struct Modular(u32);

impl std::ops::Add for Modular {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self((self.0 + other.0) % 997)
    }
}

impl std::ops::Mul for Modular {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 % 997)
    }
}

impl num_traits::CheckedAdd for Modular {
    fn checked_add(&self, other: &Self) -> Option<Self> {
        Some(Self(self.0) + Self(other.0))
    }
}

impl num_traits::Zero for Modular {
    fn zero() -> Self {
        Self(0)
    }
    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

impl num_traits::One for Modular {
    fn one() -> Self {
        Self(1)
    }
}

#[test]
fn a_dead_end_cannot_overflow_the_count() {
    let is_goal: Goal<'_> = &|&node| node == 40 * 40 - 1;
    for graph in right_and_down(40, &[Pos::new(38, 39), Pos::new(39, 38)]).dense_and_hashed() {
        assert_eq!(Search::new(&graph).count_all_routes(vec![0], is_goal), Ok(0_u64));
    }
}

#[test]
fn only_a_cycle_on_a_route_makes_the_count_endless() {
    let count =
        |edges| Search::new(&TestGraph::<i32>::parse(edges)).count_all_routes::<u64>(vec![S], IS_G);
    assert_eq!(count("S>G 1, S>A 1, A>B 1, B>A 1"), Ok(1));
    assert_eq!(count("S>A 1, A>B 1, B>A 1, B>G 1"), Err(SearchError::Cycle { nodes: vec![A, B] }));
}

#[test]
fn exact_lengths_tie_on_an_eight_way_grid() {
    let weight =
        |_, dir: Dir8, _| Some(if dir.is_diagonal() { Octile::DIAGONAL } else { Octile::STRAIGHT });
    for graph in TestGraph::grid(Shape::new(7, 13), weight).dense_and_hashed() {
        let best = Search::new(&graph).best_routes([0], |&node| node == 90).unwrap().unwrap();
        assert_eq!(
            (Some(best.cost()), best.count(), best.nodes().len()),
            (Octile::new(6, 6), Ok(924_u64), 49)
        );
    }
}

#[test]
fn an_overflow_matters_to_distances_only_if_it_loses_a_node() {
    let overflow = SearchError::Overflow { from: A, to: B };
    for solver in [Solver::Auto, Solver::BellmanFord] {
        let (back, onward) =
            (TestGraph::<u8>::parse("S>A 255, A>S 9"), TestGraph::<u8>::parse("S>A 255, A>B 9"));
        assert_eq!(
            Search::new(&back).solver(solver).distances(vec![S]).map(|all| all.len()),
            Ok(2)
        );
        let mut search = Search::new(&onward).solver(solver);
        assert_eq!(search.distances(vec![S]).unwrap_err(), overflow);
        assert_eq!(search.nearest(vec![S]).last(), Some(Err(overflow.clone())));
        assert_eq!(search.max_cost(255).distances(vec![S]).map(|all| all.len()), Ok(2));
    }
}

#[test]
fn routes_that_overflow_end_the_routes_by_cost_with_an_error() {
    let graph = TestGraph::<u8>::parse("S>G 1, S>A 200, A>G 100");
    let costs = |mut search: Search<&TestGraph<u8>>| -> Vec<_> {
        search.routes_by_cost(vec![S], IS_G).map(|route| route.map(|route| route.cost())).collect()
    };
    assert_eq!(costs(Search::new(&graph)), [Ok(1), Err(SearchError::Overflow { from: A, to: G })]);
    assert_eq!(costs(Search::new(&graph).max_cost(255)), [Ok(1)]);
}

#[test]
fn any_overflow_is_an_error_where_it_could_change_the_answer() {
    // The way through A and B costs MAX, and then far less than the direct edge.
    let hidden = TestGraph::<i32>::parse("S>A 2147483647, A>B 1, B>G -2147483647, S>G 5");
    let dearest = TestGraph::<i32>::parse("S>A 2147483647, A>B 1, B>G 0, S>G 5");
    let overflow = SearchError::Overflow { from: A, to: B };
    for graph in [hidden.clone(), hidden.ordered("SABG")] {
        assert_eq!(
            [DP, BELLMAN_FORD].map(|engine| engine.cost(&graph, &[S], &[G])),
            [Err(overflow.clone()), Err(overflow.clone())]
        );
    }
    for graph in [dearest.clone(), dearest.ordered("SABG")] {
        assert_eq!(
            [DP, BELLMAN_FORD].map(|engine| engine.cost(&graph, &[S], &[G])),
            [Ok(Some(5)), Ok(Some(5))]
        );
        assert_eq!(Search::new(&graph).longest_route(vec![S], IS_G), Err(overflow.clone()));
    }
}

#[test]
fn routes_by_cost_come_on_an_infinite_graph() {
    // Each route passes 600 nodes first, which is more than one branch may expand at its first try.
    let line = from_fn(|&n: &u32| [(n + 1, 1), (n + 1 + u32::from(n >= 600), 5)]);
    let mut search = Search::new(line).max_nodes(100_000);
    let costs =
        search.routes_by_cost([0], |&n| n == 602).take(3).map(|route| route.unwrap().cost());
    assert_eq!(costs.collect::<Vec<u32>>(), [602, 605, 606]);
}

#[test]
fn bellman_ford_keeps_a_node_whose_gain_is_rounded_away() {
    let graph = TestGraph::<f64>::parse("S>A 2, S>B 0, B>C 0, C>D 0, D>A 1, A>G 1e30");
    assert_eq!(BELLMAN_FORD.cost(&graph, &[S], &[G]), Ok(Some(1e30)));
}
