//! Saying what cells mean.

use crate::{Run, command, gridpath, run};

fn on_file(line: &str) -> Run {
    run(command(line).current_dir("tests/symbols"), "")
}

#[test]
fn a_maze_with_no_wall_is_refused_if_a_symbol_could_be_one() {
    let open = on_file("maze zero-walls-blank-floor.txt");
    assert_eq!(open.status, 2);
    assert!(open.err.contains("nothing is a wall") && open.err.contains("--walls"), "{open:?}");
    let walled = on_file("maze --walls 0 zero-walls-blank-floor.txt");
    assert_eq!((&*walled.out, &*walled.err), ("13\n", ""));
    for maze in ["S..\n..E", "000\n000", "S0#\n..E"] {
        assert_eq!(gridpath("maze", maze).err, "", "{maze}");
    }
}

#[test]
fn an_empty_last_cell_is_blamed_on_its_own_line() {
    let run = on_file("weights frame-empty-last-cell.csv");
    assert!(
        run.status == 2 && run.err.contains("line 2, column 11: this cell is empty"),
        "{run:?}"
    );
    assert_eq!(on_file("weights --empty-cell 0 frame-empty-last-cell.csv").out, "8\n");
}

#[test]
fn the_layout_that_a_refusal_names_settles_it() {
    assert_eq!(on_file("maze --layout spaced spaced-blank-floor.txt").out, "-1\n");
    assert_eq!(on_file("maze --walls 1,2 --layout separated walls-comma-list.csv").out, "10\n");
}

#[test]
fn a_note_says_where_the_openings_are() {
    let run = gridpath("maze", "#.###\n#...#\n###.#");
    assert_eq!(run.out, "4\n");
    assert!(run.err.contains("openings at (row 0, col 1) and (row 2, col 3)"), "{run:?}");
    assert_eq!(gridpath("maze --from 0,0 --to 0,1", "#.#\n#.#").out, "-1\n");
}

#[test]
fn the_nearest_pair_of_ends_counts_in_every_task() {
    // The first start is walled in, and the first goal is the further one.
    let maze = "S#E....\n##....E\nS.....S";
    for line in ["maze", "maze --check", "maze --path", "maze --solver dijkstra"] {
        let run = gridpath(line, maze);
        assert_eq!((run.status, run.out.lines().next()), (0, Some("1")), "{line}");
        assert!(run.err.contains("3 starts are marked") && run.err.contains("2 goals"), "{run:?}");
    }
    assert_eq!(gridpath("maze --from 2,0", maze).out, "4\n");
    let table = gridpath("compare maze", maze).out;
    let row = table.lines().find(|row| row.starts_with("dijkstra")).unwrap();
    assert_eq!(row.split_whitespace().nth(1), Some("1"), "{table}");
}

#[test]
fn a_wall_cell_that_matches_nothing_has_a_note() {
    for line in ["maze --wall-cell 9", "weights --wall-cell 9"] {
        assert!(gridpath(line, "0,0\n0,0").err.contains("no cell matches --wall-cell"), "{line}");
        assert_eq!(gridpath(line, "0,9\n0,0").err, "", "{line}");
    }
}
