//! Game maps: the searcher, edits, preparation and scenarios.

mod known;
mod properties;
mod resources;
mod scenarios;

use implicit_graph::Weight;
use implicit_graph::prelude::*;
use implicit_graph_puzzles::movingai::{Map, MapRoute, Searcher, Terrain};
use itertools::Itertools;

/// `/` parts the rows, `#` is a wall and `W` is water.
fn terrain(picture: &str) -> Grid<Terrain> {
    let cell = |cell| match cell {
        '#' => Terrain::Blocked,
        'W' => Terrain::Water,
        _ => Terrain::Ground,
    };
    Grid::from_rows(picture.split('/').map(|row| row.chars().map(cell))).unwrap()
}

fn map_of(terrain: &Grid<Terrain>) -> Map {
    Map::from_fn(terrain.shape(), |pos| terrain[pos]).unwrap()
}

fn plain_and_prepared(map: Map) -> [Map; 2] {
    let mut prepared = map.clone();
    prepared.prepare();
    [map, prepared]
}

/// The rule as it is stated, sharing no code with `Map`.
fn can_step(terrain: &Grid<Terrain>, from: Pos, to: Pos) -> bool {
    let passed = [to, Pos::new(from.row, to.col), Pos::new(to.row, from.col)];
    from.chebyshev(to) == 1
        && terrain[from] != Terrain::Blocked
        && passed.iter().all(|&pos| terrain[pos] == terrain[from])
}

fn naive_moves(terrain: &Grid<Terrain>, from: Pos) -> impl Iterator<Item = (Pos, Octile)> {
    let around = Dir8::ALL.into_iter().filter_map(move |dir| terrain.step(from, dir));
    around.filter(move |&to| can_step(terrain, from, to)).map(move |to| (to, from.octile(to)))
}

/// Every cell's cost from `start`, by Dijkstra's algorithm on the stated rule.
fn naive_costs(terrain: &Grid<Terrain>, start: Pos) -> Grid<Option<Octile>> {
    let mut search =
        Search::new(from_fn(|&pos: &Pos| naive_moves(terrain, pos))).solver(Solver::Dijkstra);
    let distances =
        search.distances((terrain[start] != Terrain::Blocked).then_some(start)).unwrap();
    Grid::from_fn(terrain.shape(), |pos| distances.cost(&pos))
}

/// Walks the route step by step, and checks that its waypoints are exactly its ends and its turns.
fn walk(terrain: &Grid<Terrain>, route: MapRoute, start: Pos, goal: Pos) -> Octile {
    let cells = route.cells().collect_vec();
    assert_eq!((cells[0], cells[cells.len() - 1]), (start, goal));
    let length = cells.iter().tuple_windows().fold(Octile::zero(), |sum, (&from, &to)| {
        assert!(can_step(terrain, from, to), "{from} to {to}");
        sum.checked_sum(&from.octile(to)).unwrap()
    });
    assert_eq!(route.cost(), length);

    let turns = cells.iter().tuple_windows().filter(|(before, at, after)| {
        (before.row + after.row, before.col + after.col) != (2 * at.row, 2 * at.col)
    });
    let waypoints = [start].into_iter().chain(turns.map(|(_, &at, _)| at)).chain([goal]).dedup();
    assert_eq!(route.waypoints(), waypoints.collect_vec());
    length
}

/// The cost is `expected`, and so is the length of the route when it is walked.
#[track_caller]
fn assert_finds(
    searcher: &mut Searcher,
    (map, terrain): (&Map, &Grid<Terrain>),
    (start, goal): (Pos, Pos),
    expected: Option<Octile>,
) {
    let cost = searcher.cost(map, start, goal).unwrap();
    let route = searcher.route(map, start, goal).unwrap();
    let walked = route.map(|route| walk(terrain, route, start, goal));
    let is_prepared = map.is_prepared();
    assert_eq!((cost, walked), (expected, expected), "{start} to {goal}, prepared: {is_prepared}");
}
