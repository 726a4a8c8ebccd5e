//! Every file in the folders of cases gives what its `expected.tsv` says.

use std::fs;
use std::path::Path;

use crate::{command, gridpath, run};

/// What each refusal must say, in the words of our messages.
const REFUSALS: [(&str, &str); 9] = [
    ("ragged", "line 2, column 1: this row has 2 cells, but the row before it has 3"),
    ("cell", "line 2, column 3: \"5\" is not an arrow (1 2 3 4, > < v ^"),
    ("empty-cell", "line 2, column 3: this cell is empty"),
    ("first-row", "line 1, column 5: \"x\" is not an arrow"),
    ("unclosed", "line 1, column 1: this list is not closed"),
    ("size-line", "line 1, column 1: the size line says 4×3, but the grid is 2×3"),
    (
        "ambiguous",
        "line 1, column 1: this line may be the grid's size or its first row; pass --size-line",
    ),
    ("two-grids", "line 2, column 1: a second grid starts here"),
    ("empty", "no grid found"),
];

#[test]
fn every_form_gives_its_answer_or_its_message() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/forms");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 36);
    for line in table.lines().skip(1) {
        let [file, puzzle, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let run = run(command(puzzle).arg(file).current_dir(&folder), "");
        if expected.starts_with("error") {
            let (_, message) = REFUSALS
                .iter()
                .find(|(fault, _)| file == format!("arrows-bad-{fault}.txt"))
                .unwrap();
            assert!(
                run.status == 2
                    && run.out.is_empty()
                    && run.err.contains(&format!("{file}: {message}")),
                "{run:?}"
            );
        } else {
            assert_eq!((run.status, run.out.trim_end()), (0, expected), "{file}");
            assert_eq!(run.err.is_empty(), file != "arrows-title.txt", "{file}: {run:?}");
        }
    }
}

#[test]
fn no_file_is_misread() {
    assert_table_holds("tests/misreads", 26);
    assert_table_holds("tests/symbols", 16);
    assert_table_holds("tests/formats", 19);
}

fn assert_table_holds(folder: &str, rows: usize) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 1 + rows);
    for line in table.lines().skip(1) {
        let [file, arguments, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let run = run(command(&arguments.replace('\'', "")).arg(file).current_dir(&folder), "");
        let (answer, rest) = expected.split_once(' ').unwrap_or((expected, ""));
        let is_answered = run.status == 0 && run.out.trim_end() == answer;
        let is_refused = run.status == 2 && run.out.is_empty() && run.err.contains(file);
        let is_right = match (answer, rest) {
            ("error", "") => is_refused,
            (_, "") => is_answered,
            (_, "or error") => is_answered || is_refused,
            _ => panic!("{line}"),
        };
        assert!(is_right, "{line}: {run:?}");
    }
}

#[test]
fn a_refusal_names_the_flag_that_helps() {
    for (line, input, advice) in [
        ("maze", "S.X\n..E", "--walls, --start and --goal"),
        ("maze", "S.#\n.E", "--pad"),
        ("maze", "0,255\n0,0", "--wall-cell"),
        ("maze --walls 255", "0,255\n0,0", "--wall-cell"),
        ("weights", "5,2\nnan,4", "--wall-cell"),
        ("weights", "5,2\n-9999,4", "--wall-cell"),
        ("weights", "1.5,2\n-9999,4", "--wall-cell"),
        ("maze", "S,,#\n#,.,E", "--empty-cell"),
        ("maze", "S,.,#\n,.,E", "--empty-cell"),
        ("maze", "S,.,#\n#,E,", "--empty-cell"),
        ("maze", "# # #\nS   E", "--layout spaced"),
        ("weights", "x,1\n2,3", "--header yes"),
        ("weights", "|1|2|\n|-|-|\n|3|4|", "--header yes or --header no"),
        ("weights", "131;2.340", "--decimal-mark"),
        ("weights", "0,1\n7,9", "--header yes or --header no"),
        ("weights", "0,7\n1,7\n2,7", "--index-column yes or"),
        ("weights", "8\n9\n10", "--layout separated"),
        ("maze", "#S. \n#E. ", "--margins yes or"),
        ("maze", r#"{"end": [0, 0], "grid": [[0]]}"#, "--skip-other-data"),
        ("maze", "###\n#.#\n###", "--from and --to, or --walls"),
        ("maze --walls X --start @", "..\n..", "no cell matches --start"),
        ("maze --walls XY --goal Y", "SY", "--goal: 'Y' has a meaning already"),
    ] {
        let run = gridpath(line, input);
        assert!(run.status == 2 && run.err.contains(advice), "{line}: {run:?}");
    }
}

#[test]
fn the_flag_that_a_refusal_names_gives_the_answer() {
    for (line, answer) in [
        ("weights formats/frame-without-index.csv --header yes", "157"),
        ("weights formats/one-column.txt --layout separated", "78"),
        ("maze formats/json-with-ends.json --skip-other-data --from 0,4 --to 0,0", "8"),
        ("maze formats/one-is-floor.txt --walls 0", "4"),
        ("maze misreads/blank-edge-column.txt --margins no", "6"),
        ("maze misreads/blank-edge-row.csv --margins no --empty-cell .", "4"),
    ] {
        let run = run(command(line).current_dir("tests"), "");
        assert_eq!((run.status, run.out.trim_end()), (0, answer), "{line}: {run:?}");
    }
}

#[test]
fn advice_that_would_not_help_is_not_given() {
    for line in ["weights one-column.txt", "maze tiled.tmx", "maze tiled.json"] {
        let run = run(command(line).current_dir("tests/formats"), "");
        assert!(
            run.status == 2 && !run.err.contains("--pad") && !run.err.contains("--walls"),
            "{run:?}"
        );
    }
}
