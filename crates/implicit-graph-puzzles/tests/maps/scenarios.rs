//! Scenario files, and solving all their queries.

use std::sync::atomic::{AtomicUsize, Ordering};

use implicit_graph_puzzles::movingai::{Query, Scenario};

use super::resources::scattered;
use super::*;

fn query(start: Pos, goal: Pos) -> Query {
    let mut query = "0 a.map 0 0 0 0 0".parse::<Scenario>().unwrap().queries()[0].clone();
    (query.start, query.goal) = (start, goal);
    query
}

#[test]
fn solve_all_keeps_the_order_and_reports_each_query_once() {
    let (terrain, start) = (scattered(40), Pos::new(1, 1));
    let costs = naive_costs(&terrain, start);
    let queries = terrain.shape().by_rows().map(|goal| query(start, goal)).collect_vec();
    for map in plain_and_prepared(map_of(&terrain)) {
        for count in [0, 1, 33, queries.len()] {
            let solved = AtomicUsize::new(0);
            let on_solved = || _ = solved.fetch_add(1, Ordering::Relaxed);
            let lengths = map.solve_all(&queries[..count], None, on_solved).unwrap();
            assert_eq!((&lengths[..], solved.into_inner()), (&costs.cells()[..count], count));
        }
    }
}

#[test]
fn solve_all_runs_on_the_callers_pool() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let (map, queries) = (map_of(&terrain("..")), vec![query(Pos::ORIGIN, Pos::new(0, 1)); 50]);
    let on_solved = || assert!(pool.current_thread_index().is_some());
    let lengths = pool.install(|| map.solve_all(&queries, None, on_solved));
    assert_eq!(lengths, Ok(vec![Octile::new(1, 0); 50]));
}

/// Only a preparation can tell within the limit that the walled-in goal has no route.
#[test]
fn solve_all_prepares_for_many_queries_and_not_for_few() {
    let (mut terrain, walled_in) = (scattered(40), Pos::new(39, 39));
    for (row, col) in [(38, 38), (38, 39), (39, 38)] {
        terrain[Pos::new(row, col)] = Terrain::Blocked;
    }
    terrain[walled_in] = Terrain::Ground;
    let (map, limit) = (map_of(&terrain), 200);
    let last_length = |count| {
        let mut queries = vec![query(Pos::new(1, 1), Pos::new(12, 17)); count];
        queries.push(query(Pos::new(1, 1), walled_in));
        map.solve_all(&queries, Some(limit), || {}).map(|lengths| lengths[count])
    };
    assert_eq!(last_length(10), Err(SearchError::NodeLimit { limit }));
    assert_eq!(last_length(3001), Ok(None));
}

#[test]
fn a_limit_that_is_enough_for_a_star_is_enough() {
    // The jumps from the start pass a row of pillars, which A* never comes near.
    let is_wall = |pos: Pos| pos == Pos::new(2, 1) || pos.row == 78 && pos.col % 2 == 1;
    let map = Map::from_grid(&Grid::from_fn(Shape::new(80, 80), is_wall), |&wall| !wall).unwrap();
    let (start, goal) = (Pos::new(3, 1), Pos::new(1, 1));
    assert!(Searcher::new().max_nodes(20).cost(&map, start, goal).is_err());
    let solve = |limit| map.solve_all(&[query(start, goal)], Some(limit), || {});
    assert_eq!(solve(20), Ok(vec![Octile::new(4, 0)]));
    assert_eq!(solve(2), Err(SearchError::NodeLimit { limit: 2 }));
}

#[test]
fn solve_all_refuses_a_start_off_the_map_and_finds_no_route_to_a_goal_there() {
    let (map, node) = (map_of(&terrain("..")), Pos::new(0, 2));
    let solve = |start, goal| map.solve_all(&[query(start, goal)], None, || {});
    assert_eq!(solve(node, Pos::ORIGIN), Err(SearchError::OutsideSpace { node }));
    assert_eq!(solve(Pos::ORIGIN, node), Ok(vec![None]));
}

#[test]
fn both_versions_are_read_with_or_without_their_line() {
    for (text, line, shape) in [
        ("7 a.map 1 0 2 1 1.41", 1, Shape::new(0, 0)),
        ("version 0\n7\ta.map\t1\t0\t2\t1\t1.41", 2, Shape::new(0, 0)),
        ("7 a.map 3 2 1 0 2 1 1.41", 1, Shape::new(2, 3)),
        ("Version 1.0\n7 a.map 3 2 1 0 2 1 1.41", 2, Shape::new(2, 3)),
    ] {
        let scenario: Scenario = text.parse().unwrap();
        let [query] = scenario.queries() else { panic!("{text}") };
        assert_eq!((query.line, query.shape), (line, shape));
        assert_eq!((query.start, query.goal), (Pos::new(0, 1), Pos::new(1, 2)));
        assert!(query.matches(Some(Octile::DIAGONAL)) && !query.matches(None));
    }
    let mixed = "0 a.map 0 0 1 1 1\n0 a.map 3 2 0 0 1 1 1".parse::<Scenario>().unwrap_err();
    assert!(mixed.to_string().starts_with("line 2, column 1: a query in version 0 has seven"));
}

#[test]
fn an_empty_scenario_is_called_empty() {
    assert!(" \n".parse::<Scenario>().unwrap_err().to_string().ends_with("is empty"));
}

#[test]
fn terrain_is_read_in_either_case() {
    let map: Map = "Type Octile\nHeight 1\nWidth 5\nMap\ngsotw".parse().unwrap();
    assert_eq!(map, map_of(&terrain("..##W")));
}

#[test]
fn other_kinds_of_map_are_refused_by_name() {
    for (text, kind) in [
        ("type octile-corner\nheight 1\nwidth 1\nmap\n.", "\"octile-corner\" maps"),
        ("voxel 10 10 10\n1 2 3", "\"voxel\" maps"),
        ("type octile\nheight 1\nwidth 3\nmap\nABC", "maps with weighted terrain"),
    ] {
        let message = text.parse::<Map>().unwrap_err().to_string();
        assert!(message.contains(&format!("{kind} are not supported")), "{message}");
    }
}
