//! Answers that follow from reasoning, among them faults that other jump point searchers have had.

use implicit_graph_puzzles::movingai::MapError;

use super::*;

/// Gives a test of the length between two cells, both ways, on a plain map and a prepared one.
fn lengths_on(terrain: Grid<Terrain>) -> impl Fn((u32, u32), (u32, u32), Option<Octile>) {
    let maps = plain_and_prepared(map_of(&terrain));
    move |start, goal, length| {
        let [start, goal] = [start, goal].map(|(row, col)| Pos::new(row, col));
        for (map, ends) in maps.iter().cartesian_product([(start, goal), (goal, start)]) {
            assert_finds(&mut Searcher::new(), (map, &terrain), ends, length);
        }
    }
}

fn assert_length(picture: &str, start: (u32, u32), goal: (u32, u32), length: Option<Octile>) {
    lengths_on(terrain(picture))(start, goal, length);
}

#[test]
fn the_first_way_to_the_goal_need_not_be_the_best() {
    assert_length(".../.../.#./.../#..", (0, 1), (4, 1), Octile::new(2, 2));
}

#[test]
fn a_jump_is_walked_diagonal_first() {
    for map in plain_and_prepared(map_of(&terrain("../../.#"))) {
        let mut searcher = Searcher::new();
        let route = searcher.route(&map, Pos::new(0, 1), Pos::new(2, 0)).unwrap().unwrap();
        assert_eq!(route.waypoints(), [Pos::new(0, 1), Pos::new(1, 0), Pos::new(2, 0)]);
    }
}

#[test]
fn no_jump_crosses_a_gap_or_cuts_a_corner() {
    assert_length("...#.", (0, 0), (0, 4), None);
    assert_length(".#/..", (0, 0), (1, 1), Octile::new(2, 0));
    assert_length(".#/#.", (0, 0), (1, 1), None);
}

#[test]
fn water_joins_water_and_nothing_else() {
    assert_length("WW", (0, 0), (0, 1), Octile::new(1, 0));
    assert_length("W.", (0, 0), (0, 1), None);
    assert_length("..W..", (0, 0), (0, 4), None);
    assert_length("W./WW", (0, 0), (1, 1), Octile::new(2, 0));
}

#[test]
fn an_open_cell_is_its_own_goal_and_a_wall_is_not() {
    assert_length(".", (0, 0), (0, 0), Octile::new(0, 0));
    assert_length("#..", (0, 0), (0, 0), None);
}

/// A jump is longer than the table holds, a distance longer than a landmark's, and a total further
/// ahead than the ring of buckets reaches.
#[test]
fn a_very_long_corridor_is_measured_exactly() {
    const LAST: u32 = 69_999;
    // A wall along the middle row, open at both ends.
    let is_wall = |pos: Pos| pos.row == 1 && (1..LAST).contains(&pos.col);
    let cell = |pos| if is_wall(pos) { Terrain::Blocked } else { Terrain::Ground };
    let assert_length = lengths_on(Grid::from_fn(Shape::new(3, LAST + 1), cell));
    assert_length((0, 0), (2, LAST), Octile::new(LAST + 2, 0));
    assert_length((0, 35_000), (2, 35_000), Octile::new(2 * (LAST - 35_000) + 2, 0));
    assert_length((0, 30_000), (2, 100), Octile::new(30_102, 0));
}

/// The table of jumps holds up to 127 steps.
#[test]
fn jumps_around_the_longest_in_the_table_are_exact() {
    for far in [126, 127, 128, 129, 255] {
        // A wall down the last column but one, open in the last row.
        let is_wall = |pos: Pos| pos.col == far + 1 && pos.row < far;
        let cell = |pos| if is_wall(pos) { Terrain::Blocked } else { Terrain::Ground };
        let assert_length = lengths_on(Grid::from_fn(Shape::new(far + 1, far + 3), cell));
        assert_length((0, 0), (0, far + 2), Octile::new(far + 2, far));
        assert_length((0, 0), (0, far), Octile::new(far, 0));
        assert_length((0, 0), (far - 1, far), Octile::new(1, far - 1));
    }
}

#[test]
fn an_edit_discards_the_preparation_and_no_change_keeps_it() {
    let [plain, mut map] = plain_and_prepared(map_of(&terrain("..#..")));
    let (door, goal) = (Pos::new(0, 2), Pos::new(0, 4));
    assert_eq!(map, plain);
    map.set_terrain(door, Terrain::Blocked).unwrap();
    assert!(map.is_prepared());
    assert_eq!(Searcher::new().cost(&map, Pos::ORIGIN, goal), Ok(None));

    map.set_terrain(door, Terrain::Ground).unwrap();
    assert!(!map.is_prepared() && map != plain);
    assert_eq!(map.terrain(door), Some(Terrain::Ground));
    assert_eq!(Searcher::new().cost(&map, Pos::ORIGIN, goal), Ok(Octile::new(4, 0)));
}

#[test]
fn a_map_is_made_from_any_grid() {
    let heights: Grid<u8> = "[[1, 9], [2, 3]]".parse().unwrap();
    assert_eq!(Map::from_grid(&heights, |&height| height < 5), Ok(map_of(&terrain(".#/.."))));
}

#[test]
fn cells_off_the_map_and_bad_sizes_are_errors() {
    let (mut map, pos) = (map_of(&terrain("..")), Pos::new(1, 0));
    let shape = map.shape();
    assert_eq!(map.terrain(pos), None);
    assert_eq!(map.set_terrain(pos, Terrain::Ground), Err(MapError::Outside { pos, shape }));
    for (start, goal) in [(pos, Pos::ORIGIN), (Pos::ORIGIN, pos)] {
        let answer = Searcher::new().cost(&map, start, goal);
        assert_eq!(answer, Err(SearchError::OutsideSpace { node: pos }));
    }
    for shape in [Shape::new(0, 5), Shape::new(20_001, 20_000), Shape::new(1, 10_000_001)] {
        assert_eq!(Map::from_fn(shape, |_| unreachable!()), Err(MapError::BadSize { shape }));
    }
}
