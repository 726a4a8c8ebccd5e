//! Decimals, and mazes in other symbols or with stray spaces.

use implicit_graph::grid::{FromCell, ReadErrorKind, Reader, Source};
use implicit_graph::prelude::*;
use implicit_graph_puzzles::maze::{Maze, Symbols, Tile};
use implicit_graph_puzzles::weights::{Decimal, Moves, Weights, read_with_walls};
use implicit_graph_puzzles::{Puzzle, PuzzleError};

#[test]
fn decimals_are_kept_exactly() {
    let printed = |text| Decimal::from_cell(text).map(|cell| cell.to_string());
    for (text, expected) in [
        ("0,50", "0.5"),
        ("-.25", "-0.25"),
        ("-0.0", "0"),
        ("120.", "120"),
        ("1.5E3", "1500"),
        ("25e-4", "0.0025"),
        ("0.30000000000000004", "0.30000000000000004"),
        ("1.000000000000000056e-01", "0.1"),
        ("9.223372036854775807e+18", "9223372036854775807"),
        ("Inf", "inf"),
    ] {
        assert_eq!(printed(text).as_deref(), Some(expected), "{text}");
    }
    for text in [
        "",
        ".",
        "-",
        "e5",
        "1e",
        "1.2.3",
        ".-5",
        "1,",
        "nan",
        "-inf",
        "1e19",
        "1e-39",
        "1e-2147483648",
    ] {
        assert_eq!(printed(text), None, "{text}");
    }
}

#[test]
fn decimal_sums_keep_every_digit() {
    let sum = |text: &str, moves| {
        let weights = Weights::<Decimal>::new(text.parse().unwrap(), moves)?;
        Ok(weights.cost().unwrap().unwrap().to_string())
    };
    assert_eq!(sum("9223372036854775807 0.5 1", Moves::Four).unwrap(), "9223372036854775808.5");
    assert_eq!(sum("0.1 -0.35", Moves::RightDown).unwrap(), "-0.25");
    assert!(matches!(sum("0.1 -0.35", Moves::Four), Err(PuzzleError::NegativeCell { .. })));
    let far_apart = format!("1{}.{}1", "0".repeat(18), "0".repeat(37));
    assert_eq!(sum("1e18 1e-38", Moves::Four), Ok(far_apart));
    assert_eq!(sum("-1.75 -0.25 0.5 0.5", Moves::RightDown).unwrap(), "-1");
}

fn read(symbols: &Symbols, text: &str) -> Option<(String, usize)> {
    let reading = symbols.read(&Reader::new(), Source::Bytes(text.as_bytes())).ok()?;
    Some((reading.grid.to_string().replace('\n', "/"), reading.notes.len()))
}

#[test]
fn any_symbols_may_be_named() {
    let walls = |symbols| Symbols::new().walls(symbols);
    for (symbols, text, expected) in [
        (walls("+-|"), "+---+\n|S E|\n+- -+", "#####/#S.E#/##.##"),
        (walls("|-"), "|---|\n|S E|\n|---|", "#####/#S.E#/#####"),
        (walls("[]"), "[][]\nS..E", "####/S..E"),
        (walls("X"), "XXXX\nS,#E", "####/S..E"),
        (walls("X"), "S X O\nO O E", "S#./..E"),
        (walls("X"), "```\nS X O\nO O E\n```", "S#./..E"),
        (walls("XY"), "XX XY\nS   E", "##.##/S...E"),
        (walls("A"), "SA\nxE", "S#/.E"),
        (walls("1"), "111\n1 1\n101", "###/#.#/#.#"),
        (walls("1"), "0.0,1.0,25\ntrue,7,0", ".#./#.."),
        (walls("🌲").start("🐭"), r#"["🐭🌲", "⬜E"]"#, "S#/.E"),
        (walls("＃"), "S＃\n．E", "S#/.E"),
        (Symbols::new().start("E").goal("*"), "E#\n.*", "S#/.E"),
    ] {
        assert_eq!(read(&symbols, text).map(|read| read.0).as_deref(), Some(expected), "{text}");
    }
    assert_eq!(read(&walls("-1"), "0,-1\n0,0"), None);
    assert_eq!(read(&Symbols::new().start("@"), "@S\n.E"), None);
}

#[test]
fn a_maze_that_lost_its_trailing_spaces_can_be_padded() {
    let grid = Reader::new().pad(' ').read_str::<Tile>("S\n #\n  E").unwrap();
    assert_eq!(grid.to_string(), "S..\n.#.\n..E");
}

#[test]
fn blanks_behind_a_mazes_wall_are_dropped() {
    for text in [
        "#####\n#S E#  \n#####",
        "##### \n#S E# \n##### ",
        "  #####\n  #S E#\n  #####",
        "#####  \n#S.E# \n##### ",
        "#,#,#,#,#,\n#,S,.,E,#,\n#,#,#,#,#,",
    ] {
        assert_eq!(read(&Symbols::new(), text), Some(("#####/#S.E#/#####".into(), 0)), "{text}");
    }
}

#[test]
fn naming_the_walls_changes_nothing_else() {
    let (named, usual) = (Symbols::new().walls("X"), Symbols::new());
    for reader in [Reader::new(), Reader::new().pad('.')] {
        for text in [
            "Maze number 1\nSX...\n.X.XE",
            "Garden\nSX...\n.X.XE",
            "Level\n\nSX...\n.X.XE",
            "Room 1\n2 5\nSX...\n.X.XE",
            "type octile\nheight 2\nwidth 5\nmap\nSX...\n.X.XE",
            "c1,c2,c3,c4,c5\nS,X,.,.,.\n.,X,.,X,E",
            "id,c1,c2,c3,c4,c5\nr1,S,X,.,.,.\nr2,.,X,.,X,E",
            ",0,1,2,3,4\n0,S,X,.,.,.\n1,.,X,.,X,E",
            "|c1|c2|c3|c4|c5|\n|-|-|-|-|-|\n|S|X|.|.|.|\n|.|X|.|X|E|",
        ] {
            let read = |symbols: &Symbols, text: &str| {
                symbols.read(&reader, Source::Bytes(text.as_bytes())).expect(text)
            };
            let reading = read(&named, text);
            assert_eq!(reading.grid.to_string(), "S#...\n.#.#E", "{text}");
            assert_eq!(reading.notes, read(&usual, &text.replace('X', "#")).notes, "{text}");
        }
    }
}

#[test]
fn a_first_row_of_letters_is_no_title() {
    for (text, maze, notes) in [
        ("Sooo\nooXo\nXXXE", "S.../..#./###E", 0),
        ("Swxy\n\nXXwx\n\nXXyE", "S.../##../##.E", 1),
        ("o\tp\n\n.\tX\n\no\tX\n\np\t.", "../.#/.#/..", 1),
        ("o,p,o\np,X,X\no,X,X", ".../.##/.##", 0),
        ("left,mid,right\no,o,o\no,X,X", ".../.##", 1),
    ] {
        assert_eq!(read(&Symbols::new().walls("X"), text), Some((maze.into(), notes)), "{text}");
    }
    for text in ["0,1,2\n7,X,5", "p,q\no,X", "Sklm\nXX.E", "p,X\n\no,X"] {
        let reading =
            Symbols::new().walls("X").read(&Reader::new(), Source::Bytes(text.as_bytes()));
        assert_eq!(reading.unwrap_err().kind(), ReadErrorKind::AmbiguousHeader, "{text}");
    }
}

#[test]
fn a_separator_that_is_named_as_a_symbol_is_refused_only_in_a_table() {
    for (walls, text) in [("1,2", "0,0\n2,1"), ("#;X", "S;;#\nX;.;E"), ("1|2", "|0|0|\n|2|1|")] {
        let reading =
            Symbols::new().walls(walls).read(&Reader::new(), Source::Bytes(text.as_bytes()));
        assert_eq!(reading.unwrap_err().kind(), ReadErrorKind::AmbiguousLayout, "{text}");
    }
    assert_eq!(read(&Symbols::new().walls(","), "S.,.\n,..E"), Some(("S.#./#..E".into(), 0)));
    let listed = Symbols::new().walls("1,2").read(&Reader::new(), Source::Bytes(b"['0,1,0']"));
    assert_eq!(listed.unwrap_err().kind(), ReadErrorKind::AmbiguousLayout);
}

#[test]
fn a_wall_cell_matches_by_value() {
    let symbols = Symbols::new().wall_cell("255").wall_cell("-1").wall_cell("nan").wall_cell("x");
    let tiles = read(&symbols, "255.0,25,2,5,1\n-1,NaN,x,X,0.5");
    assert_eq!(tiles, Some(("#..../###..".into(), 0)));
    assert_eq!(read(&symbols, "0,255\n0,oops"), None);
    assert_eq!(read(&Symbols::new().wall_cell("0"), "false,true").unwrap().0, "#.");

    let walls = ["-3.4028235e+38", "NA", "9007199254740993"];
    let raster = b"-3.40282350E38 na 2\n9007199254740993 9007199254740992 1";
    let grid = read_with_walls(&Reader::new(), Source::Bytes(raster), &walls).unwrap().grid;
    assert_eq!(grid, "inf inf 2\ninf 9007199254740992 1".parse().unwrap());
    assert!(read_with_walls(&Reader::new(), Source::Bytes(b"1 nan"), &walls).is_err());
}

#[test]
fn the_straightest_route_joins_the_nearest_pair_and_may_break_walls() {
    let route = |maze: Maze| {
        let route = maze.eight_ways().straightest_route().unwrap().unwrap();
        route.iter().map(|pos| (pos.row, pos.col)).collect::<Vec<_>>()
    };
    let maze = |text: &str| Maze::new(text.parse().unwrap(), None, None).unwrap();
    assert_eq!(route(maze("E...S.E\nS......")), [(1, 0), (0, 0)]);
    assert_eq!(route(maze("S#E\n.#.\n...").break_walls()).len(), 7);
}

#[test]
fn several_ends_mean_the_nearest_pair() {
    let maze = |start, goal| Maze::new("S...E.S.#E".parse().unwrap(), start, goal);
    let cost = |start, goal| maze(start, goal).unwrap().cost().unwrap();
    assert_eq!(cost(None, None), Some(2));
    assert_eq!(cost(Some(Pos::ORIGIN), None), Some(4));
    assert_eq!(cost(None, Some(Pos::new(0, 1))), Some(1));
    assert_eq!(maze(None, None).unwrap().start(), [Pos::ORIGIN, Pos::new(0, 6)]);
}

#[test]
fn no_search_of_the_graph_leaves_a_start_that_cannot_be_entered() {
    let (start, goal) = (Pos::ORIGIN, Pos::new(1, 1));
    for moves in [Moves::Four, Moves::RightDown] {
        let paying = Weights::<Decimal>::new("inf 2\n3 4".parse().unwrap(), moves).unwrap();
        for (weights, expected) in [(paying.clone(), None), (paying.skip_start(), Some("6"))] {
            let stated = Search::new(&weights).cost_between(start, goal).unwrap();
            let by_rule = Search::new(weights.graph()).cost_between(start, goal).unwrap();
            assert_eq!(stated.map(|sum| sum.to_string()).as_deref(), expected);
            assert_eq!(by_rule, stated);
        }
    }
}
