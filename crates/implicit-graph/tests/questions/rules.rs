//! The questions, asked of a grid with a rule, which has engines of its own.

use implicit_graph::prelude::*;
use implicit_graph::{Algorithm, Bottleneck};

use crate::test_graph::dice;

const SHAPE: Shape = Shape::new(11, 19);

/// A grid of numbers below `bound`, and a few of its cells, of which one is repeated.
fn grid_and_points(seed: u64, bound: u32) -> (Grid<u32>, Vec<Pos>) {
    let roll = dice(seed);
    let mut points: Vec<_> = (0..4).map(|_| Pos::new(roll(SHAPE.rows), roll(SHAPE.cols))).collect();
    points.push(points[1]);
    (Grid::from_fn(SHAPE, |_| roll(bound)), points)
}

/// Returns what answered the last row.
fn assert_table<G: ImplicitGraph<Node = Pos, Weight = i32>>(
    graph: G,
    points: &[Pos],
    limit: i32,
) -> Algorithm {
    let row = |&from: &Pos| {
        let map = Search::new(&graph).solver(Solver::BellmanFord).into_distances([from]).unwrap();
        points.iter().map(|to| map.cost(to).filter(|&cost| cost <= limit)).collect()
    };
    let mut search = Search::new(&graph).max_cost(limit);
    assert_eq!(search.costs_between(points), Ok(points.iter().map(row).collect()));
    search.stats().algorithm.unwrap()
}

#[test]
fn a_table_is_the_same_whichever_engine_fills_it() {
    for (seed, limit) in (0..60).zip([3, 999].into_iter().cycle()) {
        let (mut grid, points) = grid_and_points(seed, 5);
        let toll = |_: &u32, &to: &u32, _| (to != 4).then_some(i32::from(to > 0));
        let engine = assert_table(grid.graph(Dir::ALL, toll), &points, limit);
        assert!(matches!(engine, Algorithm::Tiles | Algorithm::Exits));

        let knight = grid.graph(&Offset::KNIGHT[..4], |_, &to, _| Some(to as i32 - 1));
        assert_eq!(assert_table(knight, &points, limit), Algorithm::Sweep);

        // The tiles find some points before they meet this cell and hand over.
        grid[Pos::new(SHAPE.rows - 1, SHAPE.cols - 1)] = 9;
        let uneven = grid.graph(Dir::ALL, |_, &to, _| Some(if to == 9 { 9 } else { 1 }));
        assert_table(uneven, &points, limit);
    }
}

/// Weights of 0 and 1 would suit the tiles and the sweep, which can only add them up.
#[test]
fn the_lowest_peak_is_the_lowest_level_at_which_a_walk_gets_through() {
    for seed in 0..60 {
        let (grid, points) = grid_and_points(seed, 2 + seed as u32 % 4);
        let (start, is_goal) = ([points[0]], |&pos: &Pos| pos == points[1]);
        for moves in [&Offset::HEX[..], &Offset::KNIGHT[..4]] {
            let gets_through = |&level: &u32| {
                let low = grid.graph(moves, |_, &to, _| (to <= level).then_some(1));
                Search::new(low).cost(start, is_goal).unwrap().is_some()
            };
            let hills = grid.graph(moves, |_, &to, _| Some(Bottleneck(to)));
            let expected = (0..5).find(gets_through).map(Bottleneck);
            assert_eq!(Search::new(hills).cost(start, is_goal), Ok(expected), "{seed}");
        }
    }
}
