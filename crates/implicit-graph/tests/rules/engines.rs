//! The exits, the tiles and the sweep against petgraph and Dijkstra, on seeded random rules.

use std::cell::Cell;
use std::collections::BTreeMap;

use implicit_graph::Algorithm;
use implicit_graph::prelude::*;

use crate::case::{Case, offsets, turned};
use crate::dice::dice;
use crate::tolls::{IsGoal, Tolls, WALL};

/// Around each edge of a tile (8), a band (16) and a run of cells (32).
const SIDES: [u32; 17] = [1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 34, 35, 63, 65, 67];

/// Each side is a height twice and a width twice. The longest go with short ones, to save time.
fn shapes() -> impl Iterator<Item = Shape> {
    let pairs = |shift| SIDES.into_iter().zip(SIDES.into_iter().rev().cycle().skip(shift));
    pairs(0).chain(pairs(3)).map(|(rows, cols)| Shape::new(rows, cols))
}

/// Asks each question, with and without a limit, and hands on the memory so that the next case
/// meets what this one left.
fn check(
    case: &Case<i64>,
    starts: &[Pos],
    roll: &impl Fn(u32) -> u32,
    engine: &[Algorithm],
    memory: Memory<Pos, i64>,
) -> Memory<Pos, i64> {
    let (shape, costs) = (case.grid.shape(), case.by_petgraph(starts));
    let reached: Vec<_> = costs.iter().map(|(&pos, &cost)| (pos, cost)).collect();
    let pick = || reached[roll(reached.len() as u32) as usize];
    let mut search = Search::new(case.graph()).with_memory(memory);
    for limit in [None, Some(pick().1), Some(pick().1 - 1)] {
        search.options_mut().max_cost = limit;
        let mut within = costs.clone();
        within.retain(|_, cost| limit.is_none_or(|limit| *cost <= limit));
        let anywhere = Pos::new(roll(shape.rows), roll(shape.cols));
        for goals in [vec![pick().0], vec![pick().0, pick().0, anywhere], vec![anywhere], vec![]] {
            let is_goal: IsGoal = &|pos| {
                assert!(within.contains_key(pos), "{pos} is tested, and was not reached");
                goals.contains(pos)
            };
            let expected = match (goals.iter().filter_map(|goal| within.get(goal)).min(), limit) {
                (None, Some(limit)) if within.len() < costs.len() => {
                    Err(SearchError::CostLimit { limit })
                }
                (cost, _) => Ok(cost.copied()),
            };
            assert_eq!(search.cost(starts.to_vec(), is_goal), expected, "{shape}");
            assert!(engine.contains(&search.stats().algorithm.unwrap()), "{shape}");
            let route = search.route(starts.to_vec(), is_goal);
            assert!(engine.contains(&search.stats().algorithm.unwrap()), "{shape}");
            if let Ok(Some(route)) = &route {
                case.walk(starts, route);
                assert!(goals.contains(route.goal()));
            }
            assert_eq!(route.map(|route| route.map(|route| route.cost())), expected, "{shape}");
        }
        let distances = search.distances(starts.to_vec()).unwrap();
        let listed: BTreeMap<_, _> = distances.iter().map(|(&pos, cost)| (pos, cost)).collect();
        assert_eq!((&listed, distances.len()), (&within, within.len()), "{shape}");
        for (goal, _) in [pick(), pick(), pick()] {
            let route = distances.route(&goal).unwrap();
            route.iter().for_each(|route| case.walk(starts, route));
            assert_eq!(route.map(|route| route.cost()), within.get(&goal).copied());
        }
    }
    let has_negative = shape.by_rows().flat_map(|pos| case.edges_from(pos)).any(|edge| edge.1 < 0);
    let general = if has_negative { Solver::TopologicalDp } else { Solver::Dijkstra };
    let (goal, cost) = pick();
    let mut named = Search::new(case.graph()).solver(general);
    assert_eq!(named.cost(starts.to_vec(), &(|&pos: &Pos| pos == goal) as IsGoal), Ok(Some(cost)));
    assert_eq!(named.stats().algorithm, Some(Algorithm::Solver(general)));
    search.into_memory()
}

fn starts(shape: Shape, roll: &impl Fn(u32) -> u32) -> Vec<Pos> {
    (0..=roll(4)).map(|_| Pos::new(roll(shape.rows), roll(shape.cols))).collect()
}

#[test]
fn exits_and_tiles_agree_with_petgraph() {
    let (sides, all) = (Dir::ALL.map(Offset::from), Dir8::ALL.map(Offset::from));
    let move_sets = [
        sides.to_vec(),
        all.to_vec(),
        offsets(&[(0, 1), (1, 0), (-1, -1)]),
        offsets(&[(0, 1), (1, 0), (1, -1)]),
        offsets(&[(0, -1), (1, 0), (0, 1), (0, -1), (1, 0)]),
        offsets(&[(1, 1), (1, -1), (-1, 1), (-1, -1)]),
    ];
    let mut memory = Memory::default();
    for (seed, shape) in (0..).zip(shapes()) {
        let roll = dice(seed);
        let moves = turned(&move_sets[seed as usize % 6], roll(4));
        // Free edges may be absent, absent only from the first tiles, rare, common or all there is.
        let (forbidden, free) =
            ([0, 10, 35][roll(3) as usize], [0, 0, 5, 30, 60, 100][roll(6) as usize]);
        let first_free_col = [0, 0, 32][roll(3) as usize];
        let mut case = Case::new(shape, &moves, |pos| {
            (roll(100) >= forbidden)
                .then(|| i64::from(roll(100) >= free || pos.col < first_free_col))
        });
        let (starts, start_cost) = (starts(shape, &roll), i64::from(roll(7)) - 3);
        starts.iter().for_each(|&start| case.grid[start].start_cost = start_cost);
        // With a predicate, a free edge that is met late is one for a general engine.
        let engines = [Algorithm::Exits, Algorithm::Tiles, Algorithm::Solver(Solver::ZeroOneBfs)];
        let may_be_late = free > 0 && (first_free_col > 0 || free == 5);
        memory = check(&case, &starts, &roll, &engines[..if may_be_late { 3 } else { 2 }], memory);
    }
}

#[test]
fn sweeps_agree_with_petgraph() {
    let move_sets = [
        offsets(&[(1, -2), (2, -1), (2, 1), (1, 2)]),
        offsets(&[(1, -1), (1, 0), (1, 1)]),
        offsets(&[(1, 0), (1, 0), (3, -5), (2, 33), (70, 0), (1, -80)]),
        offsets(&[(1, 1), (1, -1), (9, 17), (34, -16)]),
        // In each of these, one move stays on its line.
        offsets(&[(0, 1), (1, 0)]),
        offsets(&[(0, -3), (2, 0), (1, -1)]),
        offsets(&[(0, 1), (1, 0), (2, 0), (1, 33)]),
        offsets(&[(1, 0), (0, 40)]),
    ];
    let mut memory = Memory::default();
    for (seed, shape) in (0..).zip(shapes()) {
        let roll = dice(seed);
        let moves = turned(&move_sets[seed as usize % 8], roll(4));
        let (least, span) = [(1, 1), (0, 10), (-5, 12), (-32_767, 65_534)][roll(4) as usize];
        let forbidden = [0, 10, 40][roll(3) as usize];
        let weight = || least + i64::from(roll(span));
        let mut case = Case::new(shape, &moves, |_| (roll(100) >= forbidden).then(weight));
        let starts = starts(shape, &roll);
        starts.iter().for_each(|&start| case.grid[start].start_cost = weight());
        let is_thin = shape.rows.min(shape.cols) < 8 && shape.rows.max(shape.cols) > 64;
        let others = [
            Algorithm::Sweep,
            Algorithm::Exits,
            Algorithm::Tiles,
            Algorithm::Solver(Solver::TopologicalDp),
        ];
        memory = check(&case, &starts, &roll, &others[..if is_thin { 4 } else { 1 }], memory);
        let has_swept = check_longest(&case, &starts, &roll) == Some(Algorithm::Sweep);
        // Negated, the least narrow weight would stand for no edge.
        assert!(has_swept || is_thin || least == -32_767, "{shape}");
    }
}

/// Holds `longest_route` to petgraph's least costs with all weights negated, and says what ran.
fn check_longest(
    case: &Case<i64>,
    starts: &[Pos],
    roll: &impl Fn(u32) -> u32,
) -> Option<Algorithm> {
    let mut negated = case.clone();
    for pos in case.grid.shape().by_rows() {
        let cell = &mut negated.grid[pos];
        cell.weights.iter_mut().flatten().chain([&mut cell.start_cost]).for_each(|w| *w = -*w);
    }
    let costs = negated.by_petgraph(starts);
    let goals: Vec<_> = costs.keys().copied().filter(|_| roll(20) == 0).collect();
    let (longest, shown) = (goals.iter().map(|goal| -costs[goal]).max(), Cell::new(0));
    let is_goal: IsGoal = &|pos| {
        shown.set(shown.get() + 1);
        goals.binary_search(pos).is_ok()
    };
    let mut search = Search::new(case.graph());
    let route = search.longest_route(starts.to_vec(), is_goal).unwrap();
    route.iter().for_each(|route| case.walk(starts, route));
    assert_eq!((route.map(|route| route.cost()), shown.get()), (longest, costs.len()));
    if let Some(limit) = longest.map(|cost| cost - 1) {
        search.options_mut().max_cost = Some(limit);
        let route = search.longest_route(starts.to_vec(), is_goal);
        assert_eq!(route, Err(SearchError::CostLimit { limit }));
    }
    search.stats().algorithm
}

#[test]
fn a_flood_keeps_what_it_knows_as_its_region_grows() {
    let (shape, roll) = (Shape::new(1300, 1300), dice(1));
    let (centre, mut tolls) = (Pos::new(700, 600), Tolls::even(shape, WALL, &Dir8::ALL));
    for (engine, toll, limit) in [(Algorithm::Exits, 1, 170), (Algorithm::Tiles, 0, 150)] {
        // A cross of narrow roads leaves the first two regions, and has few cells.
        let on_road = |pos: &Pos| pos.row.abs_diff(700).min(pos.col.abs_diff(600)) < 4;
        for pos in shape.within(centre, 220).filter(on_road) {
            tolls.grid[pos] = [WALL, WALL, toll].get(roll(20) as usize).map_or(1, |&toll| toll);
        }
        let mut search = tolls.search().max_cost(limit);
        let map = search.distances([centre]).unwrap();
        let expected = tolls.search().max_cost(limit).solver(Solver::Dijkstra);
        let expected = expected.into_distances([centre]).unwrap();
        assert!(map.len() == expected.len() && map.iter().all(|(pos, cost)| expected[pos] == cost));
        let (&far, cost) = map.iter().last().unwrap();
        let route = map.route(&far).unwrap().unwrap();
        assert!(route.steps().all(|(_, &to, &weight)| tolls.grid[to] == weight));
        assert_eq!((route.steps().map(|step| step.2).sum(), cost), (limit, limit));
        assert_eq!(search.stats().algorithm, Some(engine));
    }
}

#[test]
fn maps_and_observers_get_cells_cheapest_first() {
    let (tolls, centre) = (Tolls::even(Shape::new(50, 70), 1, &Dir::ALL), Pos::new(20, 40));
    let mut search = tolls.search();
    let costs: Vec<_> = search.distances([centre]).unwrap().iter().map(|(_, cost)| cost).collect();
    assert!(costs.is_sorted() && costs.len() == 3500);
    let stats = search.stats();
    assert_eq!(
        (stats.algorithm, stats.expanded, stats.dense),
        (Some(Algorithm::Exits), 3500, true)
    );

    let mut seen = Vec::new();
    search.route_observed([centre], |_| false, |&pos, &cost| seen.push((pos, cost))).unwrap();
    assert!(seen.len() == 3500 && seen.is_sorted_by_key(|&(_, cost)| cost));
    assert!(seen.iter().all(|&(pos, cost)| pos.manhattan(centre) == cost));
}
