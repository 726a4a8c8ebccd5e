//! Mazes, Moving AI files and generated grids, as input.

use implicit_graph::grid::ReadErrorKind::{AmbiguousLayout, AmbiguousMargin};
use implicit_graph::grid::{ReadError, ReadErrorKind};
use implicit_graph::prelude::*;
use implicit_graph_puzzles::maze::{Maze, Tile};
use implicit_graph_puzzles::movingai::{Map, Scenario};
use implicit_graph_puzzles::weights::{Moves, Weights};
use implicit_graph_puzzles::{Puzzle, PuzzleError, generate};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn steps(text: &str) -> Result<Option<u32>, ReadErrorKind> {
    let grid = text.parse().map_err(|error: ReadError| error.kind())?;
    Ok(Maze::new(grid, None, None).unwrap().cost().unwrap())
}

#[test]
fn rows_are_not_columns_and_a_carriage_return_is_no_cell() {
    assert_eq!(steps("S#...\n...#G"), Ok(Some(7)));
    assert_eq!(steps("S.\r\n##\r\nG.\r\n"), Ok(None));
}

#[test]
fn a_space_is_floor_where_it_cannot_be_a_separator() {
    for text in [
        "#####\n#A# #\n#  B#\n#####",
        "    #####\n    #A# #\n    #  B#\n    #####\n",
        "4 5\n#####\n#A# #\n#  B#\n#####",
        "The cellar\n\n#####\n#A# #\n#  B#\n#####",
        "#####\n#A#.#\n#. B#\n#####",
        "A # .\n. . B",
        r#"["A# ", "  B"]"#,
    ] {
        assert_eq!(steps(text), Ok(Some(3)), "{text}");
    }
}

#[test]
fn spaces_that_could_be_either_are_not_guessed() {
    for (text, kind) in [
        ("S #\n# E", AmbiguousLayout),
        ("S   E", AmbiguousLayout),
        (" S#\n ##\n  E", AmbiguousMargin),
        ("  A#.\n  ..B\n", AmbiguousMargin),
        (" S#E\n ## \n    \n", AmbiguousMargin),
        ("S  #\n\n#  E\n", AmbiguousLayout),
    ] {
        assert_eq!(steps(text), Err(kind), "{text}");
    }
}

#[test]
fn a_mazes_ends_must_be_clear() {
    let maze = |text: &str, start, goal| {
        Maze::new(text.parse().unwrap(), start, goal).map(|maze| maze.cost().unwrap())
    };
    let (second, far) = (Pos::new(0, 1), Pos::new(1, 0));
    assert_eq!(maze("SA.E", Some(second), None), Ok(Some(2)));
    assert_eq!(maze("S...", None, None), Err(PuzzleError::MissingMark { end: "goal" }));
    assert_eq!(
        maze("....", None, Some(far)),
        Err(PuzzleError::OutsideGrid { pos: far, shape: Shape::new(1, 4) })
    );
}

#[test]
fn two_openings_are_the_ends_of_a_walled_maze() {
    let ends = |text: &str, start| {
        let maze = Maze::new(text.replace('/', "\n").parse().unwrap(), start, None)?;
        let cells = |end: Vec<Pos>| end.iter().map(|pos| (pos.row, pos.col)).collect::<Vec<_>>();
        Ok((cells(maze.start()), cells(maze.goal()), maze.cost().unwrap()))
    };
    for (text, start, goal, cost) in [
        ("#.###/#...#/###.#", vec![(0, 1)], vec![(2, 3)], Some(4)),
        ("###/.#./###", vec![(1, 0)], vec![(1, 2)], None),
        ("#..###/#....#/###..#", vec![(0, 1), (0, 2)], vec![(2, 3), (2, 4)], Some(3)),
        ("..##/..../####", vec![(0, 0), (0, 1), (1, 0)], vec![(1, 3)], Some(3)),
    ] {
        assert_eq!(ends(text, None), Ok((start, goal, cost)), "{text}");
    }
    for text in ["###/#.#/###", "#.#/#.#/###", "#.#/..#/#.#", "#"] {
        assert_eq!(ends(text, None), Err(PuzzleError::NoEnds { corner: Pos::ORIGIN }), "{text}");
    }
    let corner = Pos::new(2, 2);
    assert_eq!(ends("#.#/#.#/#.#", Some(Pos::new(1, 1))), Err(PuzzleError::NoEnds { corner }));
}

#[test]
fn an_end_that_was_put_in_a_wall_has_no_route() {
    let (wall, floor) = (Some(Pos::ORIGIN), Some(Pos::new(0, 1)));
    for (start, goal) in [(wall, floor), (floor, wall), (wall, wall)] {
        let maze = Maze::new("#..".parse().unwrap(), start, goal).unwrap();
        assert_eq!((maze.start().len(), maze.cost(), maze.route()), (1, Ok(None), Ok(None)));
    }
}

#[test]
fn weights_may_have_other_ends() {
    let weights = || Weights::<i64>::new("195\n231".parse().unwrap(), Moves::Four).unwrap();
    let (start, goal, pos) = (Some(Pos::new(0, 2)), Some(Pos::new(1, 0)), Pos::new(2, 0));
    assert_eq!(weights().between(start, goal).unwrap().cost(), Ok(Some(5 + 1 + 3 + 2)));
    let outside = PuzzleError::OutsideGrid { pos, shape: Shape::new(2, 3) };
    assert_eq!(weights().between(None, Some(pos)), Err(outside));
}

#[test]
fn a_negative_cell_needs_moves_right_and_down() {
    let weights = |moves| {
        Weights::<i64>::new("1 -5 1\n1 1 1".parse().unwrap(), moves).map(|weights| weights.cost())
    };
    assert_eq!(weights(Moves::RightDown), Ok(Ok(Some(-2))));
    assert_eq!(
        weights(Moves::Four),
        Err(PuzzleError::NegativeCell { pos: Pos::new(0, 1), value: (-5).into() })
    );
}

fn map_text(rows: &[impl AsRef<str>]) -> String {
    let body: Vec<_> = rows.iter().map(AsRef::as_ref).collect();
    format!(
        "type octile\nheight {}\nwidth {}\nmap\n{}\n",
        body.len(),
        body[0].len(),
        body.join("\n")
    )
}

#[test]
fn a_diagonal_cuts_no_corner_and_water_keeps_to_itself() {
    for (rows, expected) in [
        (["ST", ".G"], Octile::new(2, 0)),
        (["S@", "OG"], None),
        (["S.", ".G"], Octile::new(0, 1)),
        (["WW", ".W"], Octile::new(2, 0)),
        (["WW", "W."], None),
    ] {
        let map: Map = map_text(&rows).parse().unwrap();
        let route = Search::new(&map).bidirectional([Pos::ORIGIN], [Pos::new(1, 1)]).unwrap();
        assert_eq!(route.map(|route| route.cost()), expected, "{rows:?}");
    }
}

#[test]
fn broken_maps_and_scenarios_are_placed() {
    for (text, message) in [
        ("", "no map found"),
        ("type tile", "line 1, column 1: \"tile\" maps are not supported"),
        ("type octile\nheight -1", "line 2, column 1: \"-1\" is not a size"),
        ("type octile\nheight 99999\nwidth 99999\nmap", "line 4, column 1: a map cannot be"),
        (
            "type octile\nheight 2\nwidth 2\nmap\n..",
            "line 4, column 1: the height is 2, but 1 rows follow",
        ),
        (
            "type octile\nheight 1\nwidth 2\nmap\n..\n..",
            "line 6, column 1: the height is 1, but there are more",
        ),
        (
            "type octile\nheight 1\nwidth 2\nmap\n.",
            "line 5, column 1: the width is 2, but this row has 1",
        ),
        (
            "type octile\r\nheight 1\r\nwidth 2\r\nmap\r\n.#",
            "line 5, column 2: '#' is not a terrain",
        ),
    ] {
        let error = text.parse::<Map>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    for (text, message) in [
        ("version 2", "line 1, column 1: a scenario starts with"),
        ("version 1\n", "line 1, column 1: no query"),
        ("version 1\n0 a.map 3 2 0 0 1 1", "line 2, column 1: a query has nine fields"),
        ("version 1\n0 a.map 3 2 0 2 1 1 1", "line 2, column 15: \"2\" is not on the map"),
        ("version 1\n0 a.map 3 2 0 0 1 1 NaN", "line 2, column 21: \"NaN\" is not a length"),
    ] {
        let error = text.parse::<Scenario>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_generator_is_splitmix64() {
    // Its first outputs for seed 0 end in the bytes AF, F4 and 4F.
    assert_eq!(generate::arrows(Shape::new(1, 3), 0).to_string(), "<^<");
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn generated_grids_read_back(rows in 1..6_u32, cols in 1..6_u32, seed: u64) {
        let shape = Shape::new(rows, cols);
        let (knight, arrows) = (generate::knight(shape, seed), generate::arrows(shape, seed));
        let (maze, weights): (Grid<Tile>, _) = (generate::maze(shape, seed), generate::weights(shape, seed));
        prop_assert_eq!((knight.to_string().parse(), arrows.to_string().parse()), (Ok(knight), Ok(arrows)));
        prop_assert_eq!((maze.to_string().parse(), weights.to_string().parse()), (Ok(maze), Ok(weights)));
    }

    #[test]
    fn maps_read_back(rows in prop::collection::vec("[.@W]{5}", 1..6)) {
        let text = map_text(&rows);
        prop_assert_eq!(text.parse::<Map>().unwrap().to_string(), text);
    }

    #[test]
    fn queries_read_back(at in any::<[u8; 4]>(), length in 0.0..999.0, gap in "[ \t]") {
        let [x, y, goal_x, goal_y] = at.map(u32::from);
        let line = format!("3 maps/a.map 300 256 {x} {y} {goal_x} {goal_y} {length}").replace(' ', &gap);
        let scenario: Scenario = format!("version 1.0\n{line}\n").parse().unwrap();
        let query = &scenario.queries()[0];
        prop_assert_eq!((query.start, query.goal, query.length), (Pos::new(y, x), Pos::new(goal_y, goal_x), length));
        prop_assert_eq!((query.shape, &*query.map), (Shape::new(256, 300), "maps/a.map"));
    }
}
