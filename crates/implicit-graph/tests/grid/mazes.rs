//! Mazes whose floor is a space, so that a space may be a cell, a margin or a separator.

use implicit_graph::grid::ReadErrorKind::{self, *};
use implicit_graph::grid::{FromCell, Layout, Reader};

#[derive(Clone)]
struct Tile(char);

impl FromCell for Tile {
    const EXPECTED: &str = "a tile";

    fn from_cell(text: &str) -> Option<Self> {
        match text {
            " " | "." | "0" | "0.0" | "false" => Some(Self('.')),
            "#" | "1" | "1.0" => Some(Self('#')),
            "S" | "E" => text.parse().ok().map(Self),
            _ => None,
        }
    }

    fn is_blank(&self) -> bool {
        self.0 == '.'
    }

    fn is_wall(&self) -> bool {
        self.0 == '#'
    }
}

/// The maze with `.` for floor and `/` between rows.
fn read(reader: Reader, text: &str) -> Result<String, ReadErrorKind> {
    let grid = reader.read_str::<Tile>(text).map_err(|error| error.kind())?;
    Ok(grid.map(|tile| tile.0).to_string().replace('\n', "/"))
}

#[test]
fn spaces_are_floor_where_cells_touch_and_else_separate_another_floor() {
    for (text, maze) in [
        ("1 1\n111", "#.#/###"),
        ("1  1 \n11111", "#..#./#####"),
        ("2 3\nS #\n##E", "S.#/##E"),
        ("S# \n   \n #E", "S#./.../.#E"),
        ("S#  \n##E", "S#./##E"),
        ("S . #\n # . E", "S.#/#.E"),
        ("```text\nS . #\n# . E\n```", "S.#/#.E"),
        (concat!(r#""S"," ""#, "\n", r#"" "," ""#, "\n1,E"), "S./../#E"),
        ("1.0\n 0.0", "#/."),
        ("\" S#\",\n\" #E\",", ".S#/.#E"),
        ("['S #', '# E']", "S.#/#.E"),
    ] {
        assert_eq!(read(Reader::new(), text).as_deref(), Ok(maze), "{text:?}");
    }
}

#[test]
fn a_layout_settles_spaces_that_could_be_either() {
    for (text, verbatim, separated) in
        [("S #\n# E", "S.#/#.E", "S#/#E"), ("['S .', '# E']", "S../#.E", "S./#E")]
    {
        assert_eq!(read(Reader::new(), text), Err(AmbiguousLayout), "{text:?}");
        assert_eq!(read(Reader::new().layout(Layout::Separated), text).unwrap(), separated);
        if !text.starts_with('[') {
            assert_eq!(read(Reader::new().layout(Layout::Verbatim), text).unwrap(), verbatim);
        }
    }
}

#[test]
fn a_blank_edge_is_a_margin_only_behind_a_wall() {
    for text in ["  #S#\n  #E#", "#S#  \n#E# ", "#,S,#,\n#,E,#,\n#,.,#,"] {
        assert!(read(Reader::new(), text).unwrap().starts_with("#S#/#E#"), "{text:?}");
    }
    for (text, without, with) in [
        (" S#\n #E", "S#/#E", ".S#/.#E"),
        ("#S \n#E ", "#S/#E", "#S./#E."),
        ("S#E\n   ", "S#E", "S#E/..."),
        ("   \nS#E", "S#E", ".../S#E"),
    ] {
        assert_eq!(read(Reader::new(), text), Err(AmbiguousMargin), "{text:?}");
        assert_eq!(read(Reader::new().margins(true), text).unwrap(), without);
        assert_eq!(read(Reader::new().margins(false), text).unwrap(), with);
    }
    assert_eq!(read(Reader::new(), "S,#,E\n,,"), Err(AmbiguousMargin));
    assert_eq!(read(Reader::new(), "S,false,E,\n,,,").unwrap(), "S.E");
}

#[test]
fn a_row_that_a_space_pushed_out_or_that_lost_its_spaces_is_refused() {
    assert_eq!(read(Reader::new(), "####\n #S E#\n####"), Err(Ragged));
    assert_eq!(read(Reader::new(), "S ##\n\n## E"), Err(SecondGrid));
    assert_eq!(read(Reader::new(), "S#\n\n#E"), Err(SecondGrid));
}

#[test]
fn a_table_of_empty_cells_alone_is_refused() {
    assert_eq!(read(Reader::new(), "||||"), Err(AmbiguousMargin));
}

#[test]
fn two_kinds_of_floor_need_a_wall() {
    assert_eq!(read(Reader::new(), "S00\n0 E"), Err(AmbiguousFloor));
    assert_eq!(read(Reader::new(), "S0#\n0 E").unwrap(), "S.#/..E");
}
