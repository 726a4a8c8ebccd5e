//! Limits, pruning, allocation and threads.

use implicit_graph_puzzles::generate;

use super::*;

/// One cell in nine is a wall.
pub(crate) fn scattered(side: u32) -> Grid<Terrain> {
    let digits = generate::weights(Shape::new(side, side), 3);
    digits.map(|&digit| if digit == 1 { Terrain::Blocked } else { Terrain::Ground })
}

/// The least `max_nodes` with which the query is answered.
fn nodes_needed(map: &Map, start: Pos, goal: Pos) -> usize {
    let is_enough = |&limit: &usize| match Searcher::new().max_nodes(limit).cost(map, start, goal) {
        Ok(_) => true,
        Err(error) => {
            assert_eq!(error, SearchError::NodeLimit { limit });
            false
        }
    };
    (0..).find(is_enough).unwrap()
}

#[test]
fn the_nodes_are_the_start_the_goal_and_the_jump_points() {
    for map in plain_and_prepared(map_of(&terrain("...../...../....."))) {
        assert_eq!(nodes_needed(&map, Pos::ORIGIN, Pos::ORIGIN), 1);
        assert_eq!(nodes_needed(&map, Pos::ORIGIN, Pos::new(2, 4)), 2);
    }
    for map in plain_and_prepared(map_of(&terrain("...../####./....."))) {
        assert_eq!(nodes_needed(&map, Pos::ORIGIN, Pos::new(2, 0)), 4);
    }
}

#[test]
fn a_searcher_that_gave_up_answers_its_next_query() {
    let (map, mut searcher) = (map_of(&terrain("...../####./.....")), Searcher::new().max_nodes(3));
    assert!(searcher.cost(&map, Pos::ORIGIN, Pos::new(2, 0)).is_err());
    assert_eq!(searcher.cost(&map, Pos::new(0, 1), Pos::new(2, 4)), Ok(Octile::new(5, 0)));
}

#[test]
fn labels_answer_an_unreachable_goal_with_no_search() {
    let [plain, prepared] = plain_and_prepared(map_of(&terrain("....#./.#..#./....##/####.#")));
    assert!(nodes_needed(&plain, Pos::ORIGIN, Pos::new(0, 5)) > 1);
    assert_eq!(nodes_needed(&prepared, Pos::ORIGIN, Pos::new(0, 5)), 0);
    assert_eq!(nodes_needed(&prepared, Pos::ORIGIN, Pos::new(3, 4)), 0);
}

#[test]
fn landmarks_keep_the_search_out_of_a_dead_end() {
    // The goal lies just behind a long wall, whose gap is next to the start.
    let mut terrain = scattered(48);
    let (start, goal) = (Pos::new(44, 2), Pos::new(0, 47));
    for row in 0..48 {
        terrain[Pos::new(row, 46)] = if row < 47 { Terrain::Blocked } else { Terrain::Ground };
        terrain[Pos::new(row, 47)] = Terrain::Ground;
        terrain[Pos::new(47, row)] = Terrain::Ground;
    }
    terrain[start] = Terrain::Ground;
    let [plain, prepared] =
        plain_and_prepared(map_of(&terrain)).map(|map| nodes_needed(&map, start, goal));
    assert!(prepared * 4 < plain, "{prepared} against {plain}");
}

#[test]
fn a_warm_searcher_and_an_edit_allocate_nothing() {
    let mut searcher = Searcher::new();
    let mut maps = plain_and_prepared(map_of(&scattered(60)));
    let mut play = || {
        let mut cells = 0;
        for (col, terrain) in (0..60).cartesian_product([Terrain::Blocked, Terrain::Ground]) {
            maps[0].set_terrain(Pos::new(30, 30), terrain).unwrap();
            for map in &maps {
                let route = searcher.route(map, Pos::new(0, col), Pos::new(59, 59 - col)).unwrap();
                cells += route.map_or(0, |route| route.cells().count());
            }
        }
        assert!(cells > 60 * 60);
    };
    assert!(allocation_counter::measure(&mut play).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut play).count_total, 0);
}

#[test]
fn threads_share_one_map() {
    let terrain = &scattered(40);
    let [_, map] = &plain_and_prepared(map_of(terrain));
    std::thread::scope(|scope| {
        for start in (0..4).map(|row| Pos::new(row * 10, 5)) {
            let mut searcher = Searcher::new();
            scope.spawn(move || {
                for (goal, &expected) in naive_costs(terrain, start).iter().step_by(23) {
                    assert_finds(&mut searcher, (map, terrain), (start, goal), expected);
                }
            });
        }
    });
}
