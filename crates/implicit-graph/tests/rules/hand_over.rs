//! Answers, errors and limits are those of the general engines, whichever engine runs.

use std::cell::Cell;
use std::ops::ControlFlow;

use implicit_graph::Algorithm;
use implicit_graph::prelude::*;

use crate::case::Case;
use crate::tolls::{IsGoal, Tolls};

#[test]
fn a_sum_too_large_for_a_lane_is_still_exact() {
    let tolls = Tolls::even(Shape::new(17_000, 8), 32_000, &[Dir::Down]);
    let mut search = tolls.search();
    assert_eq!(
        search.cost([Pos::ORIGIN], &(|pos: &Pos| pos.row == 16_999) as IsGoal),
        Ok(Some(16_999 * 32_000))
    );
    assert_eq!(search.stats().algorithm, Some(Algorithm::Solver(Solver::TopologicalDp)));
}

#[test]
fn a_cost_far_below_what_a_lane_holds_is_still_exact() {
    let moves = [Dir::Right, Dir::Down].map(Offset::from);
    let mut case = Case::new(Shape::new(2, 9), &moves, |_| Some(-3_i64));
    case.grid[Pos::ORIGIN].start_cost = -(1 << 60);
    let cost = Search::new(case.graph()).cost_between(Pos::ORIGIN, Pos::new(1, 8));
    assert_eq!(cost, Ok(Some(-(1 << 60) - 27)));
}

#[test]
fn limits_and_bad_starts_stop_a_query_as_they_do_elsewhere() {
    let tolls = Tolls::even(Shape::new(30, 30), 1, &Dir::ALL);
    let is_goal: IsGoal = &|&pos| pos == Pos::new(29, 29);
    let cost = tolls.search().max_nodes(899).cost([Pos::ORIGIN], is_goal);
    assert_eq!(cost, Err(SearchError::NodeLimit { limit: 899 }));
    let mut search = tolls.search().max_nodes(900);
    assert_eq!(search.cost([Pos::ORIGIN], is_goal), Ok(Some(58)));
    assert_eq!(search.stats().algorithm, Some(Algorithm::Exits));

    let mut cancelled = tolls.search().on_progress(500, |_| ControlFlow::Break(()));
    assert_eq!(cancelled.cost([Pos::ORIGIN], is_goal), Err(SearchError::Cancelled));
    let mut hashed = tolls.search().dense_budget(0);
    assert!(hashed.cost([Pos::ORIGIN], is_goal) == Ok(Some(58)) && !hashed.stats().dense);

    let node = Pos::new(3, 30);
    assert_eq!(search.cost([Pos::ORIGIN, node], is_goal), Err(SearchError::OutsideSpace { node }));
    assert_eq!(search.cost([], is_goal), Err(SearchError::NoStarts));
}

#[test]
fn a_thin_grid_takes_a_general_engine() {
    let (shape, end) = (Shape::new(3, 10_001), Pos::new(2, 10_000));
    let is_goal: IsGoal = &|&pos| pos == end;
    let (jumps, steps) =
        (Tolls::even(shape, 1, &Offset::KNIGHT[..4]), Tolls::even(shape, 1, &Dir::ALL));
    let (mut knight, mut walk) = (jumps.search(), steps.search());
    assert_eq!(knight.cost([Pos::ORIGIN], is_goal), Ok(Some(5_000)));
    assert_eq!(knight.stats().algorithm, Some(Algorithm::Solver(Solver::TopologicalDp)));
    assert_eq!(walk.cost([Pos::ORIGIN], is_goal), Ok(Some(10_002)));
    assert_eq!(walk.stats().algorithm, Some(Algorithm::Solver(Solver::ZeroOneBfs)));
}

#[test]
fn a_single_column_takes_the_heap_whatever_the_budget() {
    let tolls = Tolls::even(Shape::new(4000, 1), 2, &Dir::ALL);
    let mut search = tolls.search();
    assert_eq!(search.cost_between(Pos::ORIGIN, Pos::new(3999, 0)), Ok(Some(2 * 3999)));
    assert_eq!(search.stats().algorithm, Some(Algorithm::Solver(Solver::Dijkstra)));
}

#[test]
fn a_longest_route_shows_each_cell_once_when_the_sweep_gives_up() {
    let moves = [Dir::Right, Dir::Down].map(Offset::from);
    for late in [-32_767, 40_000] {
        let weight = |pos| Some(if pos == Pos::new(8, 0) { late } else { 1_i64 });
        let (case, shown) = (Case::new(Shape::new(10, 10), &moves, weight), Cell::new(0));
        let is_goal: IsGoal = &|&pos| {
            shown.set(shown.get() + 1);
            pos == Pos::new(9, 0)
        };
        let route = Search::new(case.graph()).longest_route(vec![Pos::ORIGIN], is_goal);
        assert_eq!((route.unwrap().unwrap().cost(), shown.get()), (8 + late, 100));
    }
}

#[test]
fn a_rule_that_changes_under_a_map_gives_an_error_and_no_route() {
    let (grid, toll) = (Grid::from_fn(Shape::new(3, 3), |_| ()), Cell::new(2_u32));
    let map = Search::new(grid.graph(Dir::ALL, |_, _, _| Some(toll.get())))
        .into_distances([Pos::ORIGIN])
        .unwrap();
    toll.set(3);
    let node = Pos::new(2, 2);
    assert_eq!(map.route(&node), Err(SearchError::InconsistentGraph { node }));
}
