//! Mazes whose floor is a space, so that a space may be a cell, a margin or a separator.

use implicit_graph::grid::{FromCell, Grid, ReadErrorKind, Reader, Source};

#[derive(Clone)]
struct Tile(char);

impl FromCell for Tile {
    const EXPECTED: &str = "a tile";

    fn from_cell(text: &str) -> Option<Self> {
        match text {
            " " | "." | "0" | "0.0" => Some(Self('.')),
            "#" | "1" | "1.0" => Some(Self('#')),
            "S" | "E" => text.parse().ok().map(Self),
            _ => None,
        }
    }

    fn is_blank(&self) -> bool {
        self.0 == '.'
    }
}

/// The maze with `.` for floor, and its notes.
fn read(text: &str) -> (String, Vec<String>) {
    let reading = Reader::new().read::<Tile>(Source::Bytes(text.as_bytes())).expect(text);
    let notes = reading.notes.iter().map(ToString::to_string).collect();
    (reading.grid.map(|tile| tile.0).to_string(), notes)
}

#[test]
fn a_size_line_tells_floor_from_margins_and_separators() {
    for (text, maze) in [
        ("1 3\n ## ", "##."),
        ("3 2\nE1  \n11  \n1S  ", "E#\n##\n#S"),
        ("2 2\n1 1\n1 1", "##\n##"),
        ("1,4\n    #  #", "#..#"),
        ("2\n  # \n  # ", "#.\n#."),
        ("3x3\n    11 \n    E11\n    S  ", "##.\nE##\nS.."),
        ("2x3\n   S1\n   1E", ".S#\n.#E"),
    ] {
        assert_eq!(read(text).0, maze, "{text:?}");
    }
}

#[test]
fn a_row_of_two_walls_is_no_size_line() {
    assert_eq!(read("1 1\n111").0, "#.#\n###");
    assert_eq!(read("1  1 \n11111").0, "#..#.\n#####");
}

#[test]
fn a_margin_behind_a_wall_has_a_note() {
    let (maze, notes) = read(" 111 \n  1  ");
    assert_eq!(maze, "###.\n.#..");
    assert!(matches!(&notes[..], [note] if note.contains("read as a margin")), "{notes:?}");
}

#[test]
fn a_doubt_about_spaces_names_both_readings() {
    for (text, cause) in [
        ("    ## \n    E##\n    S  ", "cells, or a margin"),
        ("  S1 1\n   1 1 1\n  1  E", "cells, or a margin"),
        ("1 1\n1 1 ", "cells here, or only spacing"),
        ("Day 12\nS E", "cells here, or only spacing"),
    ] {
        let error = text.parse::<Grid<Tile>>().map(drop).expect_err(text);
        assert_eq!(error.kind(), ReadErrorKind::AmbiguousLayout);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_indented_maze_of_ones_is_read_with_a_note() {
    for (text, expected) in [
        ("  S1 1\n    11\n  1  E", "S#.#\n..##\n#..E"),
        ("    11 \n    E11\n    S  ", "##.\nE##\nS.."),
    ] {
        let (maze, notes) = read(text);
        assert_eq!(maze, expected);
        assert!(matches!(&notes[..], [note] if note.contains("read as a margin")), "{notes:?}");
    }
}

#[test]
fn a_row_that_a_stray_space_pushed_out_is_put_back() {
    for (text, expected) in [
        ("  ####\n  #S##\n   # E#\n  ####", "####\n#S##\n#.E#\n####"),
        ("11111\n 1S E1\n11111", "#####\n#S.E#\n#####"),
    ] {
        let (maze, notes) = read(text);
        assert_eq!(maze, expected);
        assert!(matches!(&notes[..], [note] if note.contains("read as a margin")), "{notes:?}");
    }
}

#[test]
fn a_stray_space_does_not_split_a_decimal() {
    assert_eq!(read("1.0\n 0.0").0, "#\n.");
}

#[test]
fn the_note_on_a_margin_does_not_hide_a_stray_space() {
    // The space too many may be the first of its row, and not the last.
    let (maze, notes) = read("  #S##\n   ## \x20\n  ##E#");
    assert_eq!(maze, "#S##\n.##.\n##E#");
    assert_eq!(notes.len(), 2, "{notes:?}");
    assert_eq!(notes[1], "line 2, column 7: spaces past the right edge are left out");
}

#[test]
fn spaces_that_could_be_read_otherwise_have_a_note() {
    assert_eq!(read("   \nSE").1, ["line 1, column 1: skipped a line of spaces"]);
    let (maze, notes) = read("['S .', '# E']");
    assert_eq!(maze, "S..\n#.E");
    assert_eq!(notes, ["line 1, column 2: spaces are read as cells, and not as spacing"]);
    assert_eq!(read("['S #', '# E']").1, [""; 0]);
}
