//! Command lines that users rely on.

use serde_json::{Value, json};

use crate::gridpath;

const KNIGHT: &str = "0000\n0000\n0000";
const ARROWS: &str = "1111\n2222\n1111\n2222";
const MAZE: &str = "S#...\n...#G";
const WEIGHTS: &str = "1 9 1 1 1\n1 9 1 9 1\n1 1 1 9 1";

/// The arguments, the input, the exit status, and the first line of the output.
const LINES: &[(&str, &str, i32, &str)] = &[
    ("knight", KNIGHT, 0, "3"),
    ("knight -", "0000\n0000\n0100", 0, "-1"),
    ("knight --solver topological-dp --check", KNIGHT, 0, "3"),
    ("knight --solver bfs", KNIGHT, 0, "3"),
    ("knight --check", "[]", 0, "-1"),
    ("knight --max-nodes 2", KNIGHT, 3, ""),
    ("arrows --check", ARROWS, 0, "3"),
    ("arrows --solver zero-one-bfs", ARROWS, 0, "3"),
    ("arrows --solver dijkstra", ARROWS, 0, "3"),
    ("arrows --solver auto --path", ARROWS, 0, "3"),
    ("arrows --solver buckets", ARROWS, 0, "3"),
    ("arrows --solver bellman-ford", ARROWS, 0, "3"),
    ("arrows --solver topological-dp", ARROWS, 2, ""),
    ("arrows --solver quickest", ARROWS, 2, ""),
    ("arrows", "[]", 2, ""),
    ("arrows --size-line yes", "2 2\n1 3\n4 1", 0, "0"),
    ("arrows --size-line no", "2 2\n1 3\n4 1", 0, "1"),
    ("maze", MAZE, 0, "7"),
    ("maze --from 1,2 --to 0,4", MAZE, 0, "3"),
    ("maze --from 2,0", MAZE, 2, ""),
    ("maze --break-walls", "011\n110\n110", 0, "2"),
    ("maze --layout verbatim", "S #\n# E", 0, "3"),
    ("maze --layout separated", "S #\n# E", 0, "-1"),
    ("weights", WEIGHTS, 0, "11"),
    ("weights --moves four --skip-start", WEIGHTS, 0, "10"),
    ("weights --moves right-down", WEIGHTS, 0, "15"),
    ("weights", "[[9223372036854775807, 1]]", 2, ""),
    ("compare maze --max-nodes 3", MAZE, 3, ""),
    ("generate arrows --rows 1 --cols 3 --seed 0", "", 0, "<^<"),
    ("generate maze --rows 0 --cols 3 --seed 0", "", 2, ""),
    ("generate maze --rows 99999 --cols 99999 --seed 0", "", 2, ""),
    ("", "", 2, ""),
    ("weights --header yes", "0,1\n5,5", 0, "10"),
    ("weights --header no", "0,1\n5,5", 0, "6"),
    ("weights --index-column yes", "0,5\n1,5", 0, "10"),
    ("weights --index-column no", "a,b\n0,5\n1,5", 0, "6"),
    ("weights --check", "0.1 inf\n0.2 0.4", 0, "0.7"),
    ("weights", "1 inf 1", 0, "-1"),
    ("weights", "9007199254740993 2", 0, "9007199254740995"),
    ("maze --walls XY --start @ --goal *", "@X*\n-Y-\n---", 0, "6"),
    ("maze --moves four", "01\n10", 0, "-1"),
    ("maze --moves eight --check", "01\n10", 0, "1"),
    ("maze --pad .", "S#E\n.", 0, "4"),
    ("maze --pad #", "S#E\n.", 0, "-1"),
    ("compare maze --html -", MAZE, 0, "<!doctype html>"),
    ("compare knight --html -", "[]", 0, "<!doctype html>"),
    ("compare maze --html - --max-nodes 3", MAZE, 3, ""),
    ("maze --wall-cell 255 --wall-cell nan", "0,255,7\n0,NaN,0\n3,0,0", 0, "4"),
    ("weights --wall-cell -9999", "1 -9999.0\n2 4", 0, "7"),
    ("weights --empty-cell 10", "1,20\n,4", 0, "15"),
    ("maze --layout spaced", "S # E\n     ", 0, "4"),
    ("maze", "E..S.E", 0, "2"),
];

#[test]
fn command_lines_keep_their_meaning() {
    for &(line, input, status, first_line) in LINES {
        let run = gridpath(line, input);
        assert_eq!(
            (run.status, run.out.lines().next().unwrap_or("")),
            (status, first_line),
            "{line}: {run:?}"
        );
        assert!(status == 0 || !run.err.is_empty(), "{line}");
    }
}

#[test]
fn json_gives_a_sum_as_it_is_written() {
    for (input, cost) in [("0.1 0.2 0.4", "0.7"), ("9007199254740993 0.5", "9007199254740993.5")] {
        let out = gridpath("weights --json", input).out;
        assert!(out.contains(&format!("\"cost\":{cost},")), "{out}");
        assert!(serde_json::from_str::<Value>(&out).unwrap()["cost"].is_number());
    }
}

#[test]
fn a_picture_on_standard_output_moves_the_answer_to_standard_error() {
    let run = gridpath("maze --svg -", MAZE);
    assert!(run.out.starts_with("<svg") && run.out.ends_with("</svg>\n"), "{run:?}");
    assert_eq!((run.status, &*run.err), (0, "7\n"));
}

#[test]
fn a_page_on_standard_output_moves_the_table_to_standard_error() {
    let run = gridpath("compare arrows --html -", ARROWS);
    assert!(run.out.ends_with("</html>\n") && run.err.starts_with("solver"), "{}", run.err);
    assert!(run.err.lines().any(|line| line.starts_with("kernel") && line.ends_with("agrees")));
}

#[test]
fn json_keeps_its_fields() {
    let object = |line, input| serde_json::from_str::<Value>(&gridpath(line, input).out).unwrap();
    let found = object("arrows --json", ">^^");
    assert_eq!((&found["cost"], &found["route"]), (&json!(1), &json!([[0, 0], [0, 1], [0, 2]])));
    assert_eq!(found["turns"], json!([{ "at": [0, 1], "from": "up", "to": "right" }]));
    assert!(found["solver"].is_string() && found["expanded"].is_u64());
    let none = object("maze --json", "S#E");
    assert_eq!((none.get("cost"), &none["route"]), (Some(&Value::Null), &json!([])));
}
