//! Every file in `tests/forms`, `tests/misreads` and `tests/symbols` gives what its `expected.tsv` says.

use std::fs;
use std::path::Path;

use crate::{command, gridpath, run};

/// What each refusal must say, in the words of our messages.
const REFUSALS: [(&str, &str); 9] = [
    ("ragged", "line 2, column 1: this row has 2 cells, but the row before it has 3"),
    ("cell", "line 2, column 3: \"5\" is not an arrow (1 2 3 4, > < v ^"),
    ("empty-cell", "line 2, column 3: this cell is empty"),
    ("first-row", "line 1, column 5: \"x\" is not an arrow"),
    ("unclosed", "line 1, column 1: the list that starts here is not closed"),
    ("size-line", "line 1, column 1: the size line says 4 rows, but 2 follow"),
    (
        "ambiguous",
        "line 1, column 1: this line may be the grid's size or its first row; say whether it is a size line: pass --size-line",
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
fn no_file_is_misread_in_silence() {
    assert_table_holds("tests/misreads", 26);
    assert_table_holds("tests/symbols", 15);
}

fn assert_table_holds(folder: &str, rows: usize) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 1 + rows);
    for line in table.lines().skip(1) {
        let [file, arguments, expected, _] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let run = run(command(&arguments.replace('\'', "")).arg(file).current_dir(&folder), "");
        let (answer, rest) = expected.split_once(' ').unwrap_or((expected, ""));
        let is_answered = run.status == 0 && run.out.trim_end() == answer;
        let has_message = run.err.contains(&format!("{file}: line "));
        let is_refused = run.status == 2 && run.out.is_empty() && has_message;
        let is_right = match (answer, rest) {
            ("error", "") => is_refused,
            (_, "") => is_answered,
            (_, "with a note") => is_answered && has_message,
            (_, "or error") => is_answered || is_refused,
            (_, "or a message") => is_answered || has_message,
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
        ("weights", "131;2.340", "may mark thousands"),
        ("maze --walls X --start @", "..\n..", "no cell matches --start"),
        ("maze --walls XY --goal Y", "SY", "--goal: 'Y' has a meaning already"),
    ] {
        let run = gridpath(line, input);
        assert!(run.status == 2 && run.err.contains(advice), "{line}: {run:?}");
    }
}
