//! The windows against Dijkstra's algorithm, on seeded random rules.

use std::cell::Cell;
use std::fmt::Debug;

use allocation_counter::measure;
use implicit_graph::prelude::*;
use implicit_graph::{Algorithm, Weight};

use crate::case::{Case, offsets};
use crate::dice::dice;
use crate::hand_over::Plain;

/// Around the ends of the first windows, which are 16 rows by 16 or 8 columns and overlap by one.
const SIDES: [u32; 14] = [1, 2, 7, 8, 9, 14, 15, 16, 17, 22, 30, 31, 32, 47];

/// Asks each question of the rule and of the same graph with no engine of its own, and returns in
/// how many cases of 100 the windows made the map. `weight` and `start_cost` take a roll below 1000.
fn compare<W: Weight + Debug>(weight: impl Fn(u32) -> W, start_cost: impl Fn(u32) -> W) -> usize {
    let (sides, all) = (Dir::ALL.map(Offset::from), Dir8::ALL.map(Offset::from));
    let parallel = offsets(&[(0, -1), (1, 0), (0, 1), (0, -1), (-1, 0), (1, 0)]);
    let move_sets = [&sides[..], &all, &Offset::HEX, &parallel, &all[2..5]];
    let (mut memory, mut kept) = (Memory::default(), 0);
    for seed in 0..100 {
        let roll = dice(seed);
        let shape = Shape::new(SIDES[roll(14) as usize], SIDES[roll(14) as usize]);
        let (moves, forbidden) = (move_sets[roll(5) as usize], [0, 10, 35][roll(3) as usize]);
        let mut case =
            Case::new(shape, moves, |_| (roll(100) >= forbidden).then(|| weight(roll(1000))));
        let anywhere = || Pos::new(roll(shape.rows), roll(shape.cols));
        let starts: Vec<_> = (0..=roll(4)).map(|_| anywhere()).collect();
        starts.iter().for_each(|&start| case.grid[start].start_cost = start_cost(roll(1000)));
        let (mut own, mut plain) =
            (Search::new(case.graph()).with_memory(memory), Search::new(Plain(case.graph())));
        let some_cost = plain.distances(starts.clone()).ok().and_then(|map| map.cost(&anywhere()));
        let limit = some_cost.filter(|_| roll(2) == 0);
        (own.options_mut().max_cost, plain.options_mut().max_cost) = (limit.clone(), limit);
        // Compared as text, which shows every bit of a float, since an error may hold NaN.
        let assert_same = |found: &dyn Debug, expected: &dyn Debug| {
            assert_eq!(format!("{found:?}"), format!("{expected:?}"), "seed {seed}");
        };

        let map = own.distances(starts.clone()).map(|map| {
            assert!(
                map.iter().all(|(pos, cost)| map[pos] == cost) && map.iter().count() == map.len()
            );
            for goal in [anywhere(), anywhere()] {
                let route = map.route(&goal).unwrap();
                route.iter().for_each(|route| case.walk(&starts, route));
                assert!(route.map(|route| route.cost()) == map.cost(&goal));
            }
            (map.iter().map(|(_, cost)| cost).is_sorted(), (map.len(), map.to_grid(shape)))
        });
        let expected = plain.distances(starts.clone()).map(|map| (map.len(), map.to_grid(shape)));
        if own.stats().algorithm == Some(Algorithm::Windows) {
            assert!(matches!(map, Ok((true, _))), "seed {seed}: not listed cheapest first");
            kept += 1;
        }
        assert_same(&map.map(|(_, map)| map), &expected);

        let (start, goal) = (starts[0], anywhere());
        let expected = plain.cost([start], |&pos| pos == goal);
        assert_same(&own.cost_between(start, goal), &expected);
        let route = own.route_between(start, goal);
        route.iter().flatten().for_each(|route| case.walk(&[start], route));
        assert_same(&route.map(|route| route.map(|route| route.cost())), &expected);
        let points = [start, goal, anywhere()];
        assert_same(&own.costs_between(&points), &plain.costs_between(&points));

        let fee = |&goal: &Pos| {
            if seed % 2 == 0 { case.grid[goal].start_cost.clone() } else { W::zero() }
        };
        let field = Search::new(case.graph())
            .with_start_costs(fee)
            .into_distances_to(starts.clone())
            .map(|field| {
                if let Some(route) = field.route(&goal).unwrap() {
                    assert!(
                        std::iter::successors(Some(goal), |pos| field.next_step(pos))
                            .eq(route.nodes().iter().copied())
                    );
                    assert!(starts.contains(route.goal()));
                    for (&from, &to, weight) in route.steps() {
                        assert!(case.edges_from(from).any(|edge| edge == (to, weight.clone())));
                        assert!(field[to].checked_sum(weight) == field.cost(&from));
                    }
                }
                field.to_grid(shape)
            });
        let expected =
            Search::new(Plain(case.graph())).with_start_costs(fee).into_distances_to(starts);
        assert_same(&field, &expected.map(|field| field.to_grid(shape)));
        memory = own.into_memory();
    }
    kept
}

#[test]
fn integers_agree_with_dijkstra() {
    let digit = |roll: u32| 1 + i64::from(roll % 9);
    assert!(compare(digit, |roll| i64::from(roll % 30) - 20) > 95);
    // A window's costs then span more than 16 bits, as do the starts'.
    assert!(compare(|roll| 1 + i64::from(roll) * 16, |roll| i64::from(roll % 3) * 70_000) > 80);
    // These need wider lanes, from the first cell on or from a late one.
    assert!(
        compare(|roll| digit(roll) << if roll < 2 { 30 } else { 0 }, |roll| i64::from(roll) << 33)
            > 95
    );
}

#[test]
fn floats_agree_with_dijkstra_to_the_last_bit() {
    let weight = |roll: u32| if roll < 20 { f64::INFINITY } else { f64::from(roll).sqrt() / 7.0 };
    assert!(compare(weight, |roll| f64::from(roll) / 300.0 - 2.0) > 95);
    assert!(compare(|roll| weight(roll) as f32, |roll| roll as f32 / 300.0) > 95);
}

#[test]
fn what_the_windows_cannot_take_ends_as_in_the_general_engines() {
    let sometimes = 10..90;
    let odd = [0, -3, 1 << 53, i64::MAX];
    let weight = |roll: u32| odd.get(roll as usize).copied().unwrap_or(2 + i64::from(roll % 5));
    assert!(sometimes.contains(&compare(weight, |roll| [0, 0, 0, -(1 << 60)][roll as usize % 4])));
    let odd = [0.0, 1e-30, f64::NAN, f64::MAX, -1.0];
    let weight = |roll: u32| odd.get(roll as usize).copied().unwrap_or(f64::from(roll) / 99.0);
    assert!(sometimes.contains(&compare(weight, |_| 1.5)));
    let kept = compare(|roll| 2 + (roll % 40) as u8, |roll| (roll % 200) as u8);
    assert!(sometimes.contains(&kept), "{kept}");
}

/// A walk that counts how often its rule is applied.
fn counted<'a>(
    walls: &'a Grid<bool>,
    calls: &'a Cell<usize>,
) -> impl Reversible<Node = Pos, Weight = u32> {
    walls.graph(Dir::ALL, |_, &is_wall, _| {
        calls.set(calls.get() + 1);
        (!is_wall).then_some(2)
    })
}

#[test]
fn a_short_query_touches_few_windows() {
    let (grid, calls) = (Grid::from_fn(Shape::new(2000, 2000), |_| false), Cell::new(0));
    let (centre, goal) = (Pos::new(1000, 1000), Pos::new(1005, 1005));
    let mut search = Search::new(counted(&grid, &calls)).max_cost(20);
    let usage = measure(|| {
        assert_eq!(search.cost_between(centre, goal), Ok(Some(20)));
        assert_eq!(search.distances([centre]).unwrap().iter().count(), 221);
    });
    assert_eq!(search.stats().algorithm, Some(Algorithm::Windows));
    assert!(calls.get() < 30_000 && usage.bytes_max < 300_000, "{calls:?}, {usage:?}");
}

#[test]
fn a_cruel_grid_takes_only_a_few_times_the_work_of_the_general_engines() {
    // One corridor winds through every other column, so it crosses each window eight times.
    let side = 200;
    let is_wall = |Pos { row, col }| col % 2 == 1 && row != if col % 4 == 1 { side - 1 } else { 0 };
    let (grid, calls) = (Grid::from_fn(Shape::new(side, side), is_wall), Cell::new(0));
    let mut search = Search::new(counted(&grid, &calls));
    let far = search.distances([Pos::ORIGIN]).unwrap()[Pos::new(0, side - 2)];
    assert_eq!(far, 2 * (100 * (side - 1) + side - 2));
    assert_eq!(search.stats().algorithm, Some(Algorithm::Solver(Solver::Buckets)));
    // The general engine applies the rule four times for each open cell. Eight visits to each
    // window, walls and all, would apply it over 64 times.
    assert!(calls.get() < 20 * search.stats().expanded, "{calls:?}");
}

#[test]
fn a_map_takes_under_six_bytes_a_cell_until_it_is_listed() {
    let (grid, calls) = (Grid::from_fn(Shape::new(300, 300), |_| false), Cell::new(0));
    let usage = measure(|| {
        let map = Search::new(counted(&grid, &calls)).into_distances([Pos::ORIGIN]).unwrap();
        assert_eq!((map.len(), map[Pos::new(299, 299)]), (90_000, 4 * 299));
    });
    assert!(usage.bytes_max < 6 * 90_000, "{usage:?}");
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
