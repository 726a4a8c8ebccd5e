//! A query takes no more work and memory than its answer needs.

use std::cell::Cell;

use allocation_counter::measure;
use implicit_graph::Algorithm;
use implicit_graph::prelude::*;

use crate::tolls::{IsGoal, Tolls, WALL};

const LARGE: Shape = Shape::new(2000, 2000);
const CENTRE: Pos = Pos::new(1000, 1000);
const RIGHT_AND_DOWN: [Dir; 2] = [Dir::Right, Dir::Down];

#[test]
fn a_short_query_applies_the_rule_to_few_cells() {
    let goal = Pos::new(1005, 1005);
    let is_goal: IsGoal = &|&pos| pos == goal;
    let mut tolls = Tolls::even(LARGE, 1, &Dir::ALL);
    for engine in [Algorithm::Exits, Algorithm::Tiles] {
        let mut flood = tolls.search();
        assert_eq!(flood.cost([CENTRE], is_goal), Ok(Some(10)));
        assert_eq!(flood.stats().algorithm, Some(engine));
        assert!(tolls.calls.take() < 15_000);
        drop(flood);
        tolls.grid[Pos::new(993, 993)] = 0;
    }
    let walls = Tolls::even(LARGE, WALL, &Offset::KNIGHT[..4]);
    let mut sweep = walls.search();
    assert_eq!(sweep.cost([CENTRE], is_goal), Ok(None));
    assert_eq!(sweep.stats().algorithm, Some(Algorithm::Sweep));
    assert!(walls.calls.take() < 10_000);
}

#[test]
fn a_short_query_takes_little_memory() {
    for (toll, engine) in [(1, Algorithm::Exits), (2, Algorithm::Windows)] {
        let tolls = Tolls::even(LARGE, toll, &Dir::ALL);
        let mut search = tolls.search().max_cost(10 * toll);
        let usage = measure(|| {
            assert_eq!(search.cost_between(CENTRE, Pos::new(1005, 1005)), Ok(Some(10 * toll)));
            assert_eq!(search.distances([CENTRE]).unwrap().iter().count(), 221);
        });
        assert_eq!(search.stats().algorithm, Some(engine));
        assert!(
            tolls.calls.get() < 30_000 && usage.bytes_max < 300_000,
            "{:?}, {usage:?}",
            tolls.calls
        );
    }
}

#[test]
fn a_short_query_on_an_ordered_graph_stays_short() {
    let (tolls, goal) = (Tolls::even(LARGE, 2, &RIGHT_AND_DOWN), Pos::new(2, 1));
    let is_goal: IsGoal = &|&pos| pos == goal;
    // A few rows of the 2,000 may be gone through, by the sweep or by the general DP.
    for solver in [Solver::Auto, Solver::TopologicalDp] {
        let mut search = tolls.search().solver(solver);
        assert_eq!(search.cost_between(Pos::ORIGIN, goal), Ok(Some(6)));
        assert_eq!(search.cost([Pos::ORIGIN], is_goal), Ok(Some(6)));
        assert_eq!(search.max_cost(10).distances([Pos::ORIGIN]).unwrap().len(), 21);
        assert!(tolls.calls.take() < 40_000, "{solver}");
    }
    // No bulk engine makes a map of a knight's moves.
    for (moves, len) in [(&RIGHT_AND_DOWN.map(Offset::from)[..], 6), (&Offset::KNIGHT[..4], 3)] {
        let tolls = Tolls::even(LARGE, 2, moves);
        let search = tolls.search().dense_budget(if len == 3 { 0 } else { usize::MAX });
        let usage = measure(|| assert_eq!(search.into_distances_to([goal]).unwrap().len(), len));
        assert!(usage.bytes_max < 300_000, "{usage:?}");
    }
}

#[test]
fn a_thin_road_across_a_large_grid_lays_out_only_its_own_blocks() {
    // Stairs lead up and to the left from the middle, and then a diagonal goes on to the corner.
    let mut tolls = Tolls::even(Shape::new(1200, 1200), WALL, &Dir8::ALL);
    let stairs = (0..600).map(|nth| Pos::new(nth, nth));
    stairs.clone().for_each(|pos| tolls.grid[pos] = 1);
    let map = tolls.search().into_distances([Pos::new(599, 599)]).unwrap();
    assert!(map.len() == 600 && stairs.clone().all(|pos| map[pos] == 599 - pos.row));
    assert!(map.route(&Pos::ORIGIN).unwrap().unwrap().nodes().iter().copied().eq(stairs.rev()));
    assert!(tolls.calls.get() < 8 * 1200 * 1200 / 50, "{:?}", tolls.calls);
}

#[test]
fn a_cruel_grid_takes_only_a_few_times_the_work_of_the_general_engines() {
    // One corridor winds through every other column, so it crosses each window eight times.
    let side = 200;
    let is_wall = |Pos { row, col }| col % 2 == 1 && row != if col % 4 == 1 { side - 1 } else { 0 };
    let grid = Grid::from_fn(Shape::new(side, side), |pos| if is_wall(pos) { WALL } else { 2 });
    let tolls = Tolls::new(grid, &Dir::ALL);
    let mut search = tolls.search();
    let far = search.distances([Pos::ORIGIN]).unwrap()[Pos::new(0, side - 2)];
    assert_eq!(far, 2 * (100 * (side - 1) + side - 2));
    assert!(matches!(search.stats().algorithm, Some(Algorithm::Solver(_))));
    // The general engine applies the rule four times for each open cell. Eight visits to each
    // window, walls and all, would apply it over 64 times.
    assert!(tolls.calls.get() < 20 * search.stats().expanded, "{:?}", tolls.calls);
}

#[test]
fn a_map_takes_under_six_bytes_a_cell_until_it_is_listed() {
    let tolls = Tolls::even(Shape::new(300, 300), 2, &Dir::ALL);
    let usage = measure(|| {
        let map = tolls.search().into_distances([Pos::ORIGIN]).unwrap();
        assert_eq!((map.len(), map[Pos::new(299, 299)]), (90_000, 4 * 299));
    });
    assert!(usage.bytes_max < 6 * 90_000, "{usage:?}");
}

#[test]
fn a_narrow_grid_stays_within_the_dense_budget() {
    // The general engine needs five bytes a cell. Blocks would lie mostly off these grids.
    for (cols, toll) in [(1, 2), (1, 1), (9, 2), (9, 1)] {
        let (shape, budget) = (Shape::new(18_000 / cols, cols), 5 * 18_000);
        let (tolls, end) = (Tolls::even(shape, toll, &Dir::ALL), shape.bottom_right().unwrap());
        let (mut search, cost) = (tolls.search().dense_budget(budget), Cell::new(None));
        let usage = measure(|| cost.set(search.cost_between(Pos::ORIGIN, end).unwrap()));
        assert_eq!(cost.get(), Some(toll * end.manhattan(Pos::ORIGIN)));
        assert!(
            matches!(search.stats().algorithm, Some(Algorithm::Solver(_))) && search.stats().dense
        );
        assert!(usage.bytes_max < budget as u64 * 3 / 2, "{shape}: {usage:?}");
    }
}
