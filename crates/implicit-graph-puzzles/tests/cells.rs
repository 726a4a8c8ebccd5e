//! Decimals, and mazes in other symbols or with stray spaces.

use implicit_graph::grid::{FromCell, Reader, Source};
use implicit_graph::prelude::*;
use implicit_graph_puzzles::maze::{Symbols, Tile};
use implicit_graph_puzzles::weights::{Decimal, DecimalWeights, Moves};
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
fn decimal_sums_keep_every_digit_or_fail() {
    let sum = |text: &str, moves| {
        let weights = DecimalWeights::new(text.parse().unwrap(), moves)?;
        Ok(weights.cost().unwrap().unwrap().to_string())
    };
    assert_eq!(sum("9223372036854775807 0.5 1", Moves::Four).unwrap(), "9223372036854775808.5");
    assert_eq!(sum("0.1 -0.35", Moves::RightDown).unwrap(), "-0.25");
    assert!(matches!(sum("0.1 -0.35", Moves::Four), Err(PuzzleError::NegativeDecimal { .. })));
    let error = PuzzleError::TooManyDigits { pos: Pos::ORIGIN, places: 30 };
    assert_eq!(sum("1e18 1e-30", Moves::Four), Err(error));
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
fn spaces_at_a_mazes_edge_are_dropped_with_a_note() {
    for text in [
        "#####\n#S E#  \n#####",
        "##### \n#S E# \n##### ",
        "  #####\n  #S E#\n  #####",
        "#####  \n#S.E# \n##### ",
        "#,#,#,#,#,\n#,S,.,E,#,\n#,#,#,#,#,",
    ] {
        assert_eq!(read(&Symbols::new(), text), Some(("#####/#S.E#/#####".into(), 1)), "{text}");
    }
}
