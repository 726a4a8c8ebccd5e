//! The bulk engines against the general ones, on seeded random graphs of each kind of weight.

use std::fmt::Debug;
use std::iter::successors;
use std::ops::ControlFlow;

use implicit_graph::prelude::*;
use implicit_graph::{Algorithm, Stats, Weight};

use crate::case::{Case, offsets, turned};
use crate::dice::dice;
use crate::tolls::IsGoal;

/// Around the ends of a tile (8), a block (16 by 32), and the first windows, which are 16 rows by 16
/// or 8 columns and overlap by one.
const ROWS: [u32; 10] = [1, 2, 8, 9, 15, 16, 17, 22, 31, 33];
const COLS: [u32; 12] = [1, 2, 7, 8, 9, 14, 15, 16, 17, 31, 32, 33];

pub(crate) const SEEDS: u64 = 24;

/// A way to make a graph of a case.
pub(crate) trait Form {
    fn graph<W: Weight>(case: &Case<W>) -> impl Reversible<Node = Pos, Weight = W>;
}

struct Rule;

impl Form for Rule {
    fn graph<W: Weight>(case: &Case<W>) -> impl Reversible<Node = Pos, Weight = W> {
        case.graph()
    }
}

/// What answered a question with a predicate, and what made the map, in each case.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub(crate) goals: Vec<Algorithm>,
    pub(crate) maps: Vec<Algorithm>,
}

/// In how many cases of 100 it was one of `engines`.
pub(crate) fn share(used: &[Algorithm], engines: &[Algorithm]) -> usize {
    100 * used.iter().filter(|used| engines.contains(used)).count() / used.len()
}

/// Text shows every bit of a float, and an error may hold NaN.
#[track_caller]
fn assert_same<T: PartialEq + Debug>(found: T, expected: T, seed: u64) {
    if found != expected {
        assert_eq!(format!("{found:?}"), format!("{expected:?}"), "seed {seed}");
    }
}

/// A search that may have to report its progress runs only on the general engines.
fn searching<G: ImplicitGraph>(
    graph: G,
    is_general: bool,
) -> Search<G, fn(Stats) -> ControlFlow<()>> {
    let interval = if is_general { graph.space().node_count().unwrap() } else { usize::MAX };
    Search::new(graph).on_progress(interval, |_| ControlFlow::Continue(()))
}

/// Asks each question with and without the bulk engines. `weight` and `start_cost` take a roll
/// below 1000. The memory is handed on, so that each case meets what the last one left.
pub(crate) fn compare<F: Form, W: Weight + Debug>(
    weight: &dyn Fn(u32) -> W,
    start_cost: &dyn Fn(u32) -> W,
) -> Tally {
    let (sides, all) = (Dir::ALL.map(Offset::from), Dir8::ALL.map(Offset::from));
    let parallel = offsets(&[(0, -1), (1, 0), (0, 1), (0, -1), (-1, 0), (1, 0)]);
    let move_sets =
        [&sides[..], &all, &Offset::HEX, &parallel, &all[2..5], &sides[1..3], &all[3..6]];
    let (mut memory, mut tally) = (Memory::default(), Tally::default());
    for seed in 0..SEEDS {
        let (roll, nth) = (dice(seed), seed as usize);
        let shape = Shape::new(ROWS[nth % ROWS.len()], COLS[(5 * nth + nth / 12) % COLS.len()]);
        let moves = turned(move_sets[nth % move_sets.len()], roll(4));
        let forbidden = [0, 10, 35][roll(3) as usize];
        let mut case =
            Case::new(shape, &moves, |_| (roll(100) >= forbidden).then(|| weight(roll(1000))));
        let anywhere = || Pos::new(roll(shape.rows), roll(shape.cols));
        let starts: Vec<_> = (0..=roll(4)).map(|_| anywhere()).collect();
        starts.iter().for_each(|&start| case.grid[start].start_cost = start_cost(roll(1000)));
        let mut own = searching(F::graph(&case), false).with_memory(memory);
        let mut plain = searching(F::graph(&case), true);
        let limit = (roll(2) == 0).then(|| plain.distances(starts.clone()).ok()?.cost(&anywhere()));
        own.options_mut().max_cost = limit.clone().flatten();
        plain.options_mut().max_cost = limit.flatten();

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
        assert!(matches!(plain.stats().algorithm, Some(Algorithm::Solver(_))));
        tally.maps.extend(own.stats().algorithm);
        if !matches!(own.stats().algorithm, Some(Algorithm::Solver(_))) {
            assert!(matches!(map, Ok((true, _))), "seed {seed}: not listed cheapest first");
        }
        assert_same(map.map(|(_, map)| map), expected, seed);

        let (start, goal, has_goal) = (starts[0], anywhere(), roll(4) > 0);
        let is_goal: IsGoal = &|&pos| has_goal && pos == goal;
        let expected = plain.cost(starts.clone(), is_goal);
        assert_same(own.cost(starts.clone(), is_goal), expected.clone(), seed);
        tally.goals.extend(own.stats().algorithm);
        let route = own.route(starts.clone(), is_goal);
        route.iter().flatten().for_each(|route| case.walk(&starts, route));
        assert_same(route.map(|route| route.map(|route| route.cost())), expected, seed);

        let expected = plain.cost_between(start, goal);
        assert_same(own.cost_between(start, goal), expected.clone(), seed);
        let route = own.route_between(start, goal);
        route.iter().flatten().for_each(|route| case.walk(&[start], route));
        assert_same(route.map(|route| route.map(|route| route.cost())), expected, seed);
        if seed % 3 == 0 {
            let points = [start, goal, anywhere()];
            assert_same(own.costs_between(&points), plain.costs_between(&points), seed);
        }
        memory = own.into_memory();
        compare_fields::<F, W>(&case, &starts, goal, seed);
    }
    tally
}

fn compare_fields<F: Form, W: Weight + Debug>(case: &Case<W>, goals: &[Pos], from: Pos, seed: u64) {
    let fee = |&goal: &Pos| {
        if seed.is_multiple_of(2) { case.grid[goal].start_cost.clone() } else { W::zero() }
    };
    let [field, expected] = [false, true].map(|is_general| {
        let search = searching(F::graph(case), is_general).with_start_costs(fee);
        search.into_distances_to(goals.to_vec()).map(|field| {
            if let Some(route) = field.route(&from).unwrap() {
                assert!(
                    successors(Some(from), |pos| field.next_step(pos))
                        .eq(route.nodes().iter().copied())
                );
                assert!(goals.contains(route.goal()));
                for (&from, &to, weight) in route.steps() {
                    assert!(case.edges_from(from).any(|edge| edge == (to, weight.clone())));
                    assert!(field[to].checked_sum(weight) == field.cost(&from));
                }
            }
            field.to_grid(case.grid.shape())
        })
    });
    assert_same(field, expected, seed);
}

const FOR_GOALS: [Algorithm; 3] = [Algorithm::Exits, Algorithm::Tiles, Algorithm::Sweep];
/// A grid with hardly an edge shows no weight that `exits` cannot take.
pub(crate) const FOR_WEIGHTS: [Algorithm; 2] = [Algorithm::Windows, Algorithm::Exits];

#[test]
fn steps_that_all_weigh_one_agree() {
    let tally = compare::<Rule, i64>(&|_| 1, &|_| -3);
    assert_eq!(share(&tally.maps, &[Algorithm::Exits]), 100);
    assert_eq!(share(&tally.goals, &[Algorithm::Exits, Algorithm::Sweep]), 100);
}

#[test]
fn integers_agree() {
    let kept =
        |weight, start_cost| share(&compare::<Rule, i64>(weight, start_cost).maps, &FOR_WEIGHTS);
    let digit = |roll: u32| 1 + i64::from(roll % 9);
    assert!(kept(&digit, &|roll| i64::from(roll % 30) - 20) > 95);
    // A window's costs then span more than 16 bits, as do the starts'.
    assert!(kept(&|roll| 1 + i64::from(roll) * 16, &|roll| i64::from(roll % 3) * 70_000) > 80);
    // These need wider lanes, from the first cell on or from a late one.
    let sometimes_vast = |roll| digit(roll) << if roll < 2 { 30 } else { 0 };
    assert!(kept(&sometimes_vast, &|roll| i64::from(roll) << 33) > 95);
}

#[test]
fn floats_agree_to_the_last_bit() {
    let weight = |roll: u32| if roll < 20 { f64::INFINITY } else { f64::from(roll).sqrt() / 7.0 };
    let doubles = compare::<Rule, f64>(&weight, &|roll| f64::from(roll) / 300.0 - 2.0);
    let singles = compare::<Rule, f32>(&|roll| weight(roll) as f32, &|roll| roll as f32 / 300.0);
    assert!(share(&doubles.maps, &FOR_WEIGHTS) > 95 && share(&singles.maps, &FOR_WEIGHTS) > 95);
}

/// Mostly one of `usual`, and now and then each of `odd` in turn.
fn mostly<'a, W: Clone>(usual: &'a [W], odd: &'a [W]) -> impl Fn(u32) -> W {
    let turn = std::cell::Cell::new(0);
    move |roll| match roll {
        0 => odd[turn.replace(turn.get() + 1) % odd.len()].clone(),
        _ => usual[roll as usize % usual.len()].clone(),
    }
}

#[track_caller]
fn assert_sometimes(used: &[Algorithm], engines: &[Algorithm]) {
    assert!((10..95).contains(&share(used, engines)), "{used:?}");
}

#[test]
fn a_weight_that_is_met_late_hands_over() {
    let odd = [2, -1, -40, 32_766, 32_767, -32_768, 65_537, 1 << 40, i64::MAX, i64::MIN];
    let start_costs = mostly(&[0, 0, 0, 0, 0, 0, 0, 5, -32_768, 70_000], &[1 << 40]);
    assert_sometimes(
        &compare::<Rule, _>(&mostly(&[0, 1, 1], &odd), &start_costs).goals,
        &FOR_GOALS,
    );
    let tally = compare::<Rule, i64>(&mostly(&[1], &[0, 0, 2]), &|_| 0);
    [Algorithm::Exits, Algorithm::Tiles]
        .into_iter()
        .for_each(|engine| assert_sometimes(&tally.maps, &[engine]));
}

#[test]
fn floats_run_on_tiles_while_they_are_zero_or_one() {
    let weight = mostly(&[0.0, 1.0, 1.0, f64::INFINITY], &[0.5, -1.0, f64::NAN, f64::NEG_INFINITY]);
    let start_costs = mostly(&[0.25, 0.25, 0.25, 0.25, 0.25, 7.0], &[0.0]);
    assert_sometimes(&compare::<Rule, _>(&weight, &start_costs).goals, &[Algorithm::Tiles]);
}

#[test]
fn overflow_is_as_in_the_general_engines() {
    let start_costs = mostly(&[100, 100, 100, 100, 100, 120, 127, -128], &[0]);
    assert_sometimes(
        &compare::<Rule, i8>(&mostly(&[0, 1, 1, 1], &[-1, -128]), &start_costs).goals,
        &FOR_GOALS,
    );
    let start_costs = mostly(&[230, 230, 230, 230, 230, 245, 255], &[0]);
    assert_sometimes(&compare::<Rule, u8>(&mostly(&[1], &[255]), &start_costs).goals, &FOR_GOALS);
    let tally = compare::<Rule, u8>(&|roll| 2 + (roll % 40) as u8, &|roll| (roll % 200) as u8);
    assert_sometimes(&tally.maps, &[Algorithm::Windows]);
}

#[test]
fn what_the_windows_cannot_take_ends_as_in_the_general_engines() {
    let weight = mostly(&[2, 3, 4, 5, 6], &[0, -3, 1 << 53, i64::MAX]);
    let tally = compare::<Rule, _>(&weight, &mostly(&[0, 0, 0, 0, 0, -(1 << 60)], &[0]));
    assert_sometimes(&tally.maps, &[Algorithm::Windows]);
    let weight = mostly(&[0.3, 1.7, 4.1, 9.9], &[0.0, 1e-30, f64::NAN, f64::MAX, -1.0]);
    assert_sometimes(&compare::<Rule, _>(&weight, &|_| 1.5).maps, &[Algorithm::Windows]);
}
