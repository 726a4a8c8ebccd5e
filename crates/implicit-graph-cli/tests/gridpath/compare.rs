//! `compare`, and the record in its page. `scripts/check-race-page` plays the page in a browser.

use serde_json::{Value, json};

use crate::gridpath;

fn record(puzzle: &str, grid: &str) -> Value {
    let run = gridpath(&format!("compare {puzzle} --html -"), grid);
    assert_eq!(run.status, 0, "{}", run.err);
    let (_, rest) = run.out.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once('<').unwrap().0).unwrap()
}

fn numbers(list: &Value) -> Vec<usize> {
    serde_json::from_value(list.clone()).unwrap()
}

fn labels(record: &Value) -> Vec<&str> {
    let text = |number: usize| record["texts"][number].as_str().unwrap();
    numbers(&record["labels"]).into_iter().map(text).collect()
}

#[test]
fn an_overflow_fails_as_it_does_when_solving() {
    let most = i64::MAX;
    for (puzzle, grid) in [
        ("weights", format!("{most},1\n{most},1")),
        ("weights --moves right-down", format!("{most},1\n{most},-1")),
        ("weights --moves right-down", format!("-{most},-{most}\n1,1")),
    ] {
        let solved = gridpath(puzzle, &grid);
        assert!(solved.status == 2 && solved.err.contains("overflows"), "{solved:?}");
        for page in ["", "--html -"] {
            let run = gridpath(&format!("compare {puzzle} {page}"), &grid);
            assert_eq!((run.status, run.out.as_str(), &run.err), (2, "", &solved.err));
        }
    }
}

#[test]
fn a_board_with_no_cells_has_no_route_as_when_solving() {
    let (solved, compared) = (gridpath("knight", "[]"), gridpath("compare knight", "[]"));
    assert_eq!((solved.status, &*solved.out, compared.status), (0, "-1\n", 0));
    let row = compared.out.lines().find(|row| row.starts_with("kernel")).unwrap();
    assert!(row.contains("no route") && row.ends_with("agrees"), "{compared:?}");
}

#[test]
fn the_real_ends_are_marked_when_there_is_no_route() {
    let record = record("maze --to 2,4", "S.......\n.#.####.\n...#.#.E");
    assert_eq!((&record["starts"], &record["goals"]), (&json!([0]), &json!([2 * 8 + 4])));
    assert_eq!(labels(&record).concat(), ["S.......", ".#.####.", "...#E#.."].concat());
}

#[test]
fn an_end_in_a_wall_is_marked_and_explained() {
    for (puzzle, grid, start, obstacle) in [
        ("maze --from 0,1", ".#\n..", 1, "The start is a wall."),
        ("weights", "inf 1\n1 1", 0, "The start is a wall."),
        ("maze --to 1,1", "..\n.#", 0, "The goal is a wall."),
        ("maze --break-walls --from 0,0 --to 1,1", "#.\n.#", 0, ""),
    ] {
        let record = record(puzzle, grid);
        let shown = json!([record["starts"], record["goals"], record["obstacle"]]);
        assert_eq!(shown, json!([[start], [3], obstacle]), "{puzzle}");
    }
}

#[test]
fn an_infinite_cell_is_a_wall_that_reads_inf() {
    let record = record("weights", "1 inf\n2 3");
    assert_eq!(labels(&record), ["1", "inf", "2", "3"]);
    assert_eq!(numbers(&record["walls"]), [0, 100, 0, 0]);
}

#[test]
fn every_panel_marks_the_arrows_that_its_route_turns() {
    for panel in record("arrows", "><>^>").get("panels").unwrap().as_array().unwrap() {
        assert_eq!(numbers(&panel["marks"]), [1, 3], "{}", panel["name"]);
    }
}

#[test]
fn each_cell_of_a_route_is_settled_after_the_one_before_it() {
    for (puzzle, grid) in [
        ("maze --break-walls", "E..#....\n.#...##.\n...#...S"),
        ("maze --break-walls", "E..#....\n.#.#.##.\n...#...S"),
        ("maze --break-walls --moves eight", "E..#....\n.#.#.##.\n...#...S"),
        ("maze", "E..#....\n.#...##.\n...#...S"),
        ("arrows", "v>v>v\nv^v^v\n>^>^<"),
        ("knight", "0000\n0000\n0000"),
        ("weights --moves right-down", "1 3 1\n1 5 1\n4 2 1"),
    ] {
        for panel in record(puzzle, grid)["panels"].as_array().unwrap() {
            let steps = numbers(&panel["steps"]);
            let along: Vec<_> = numbers(&panel["route"]).iter().map(|&tile| steps[tile]).collect();
            // Step 0 means "never settled".
            let is_in_order = along[0] > 0 && along.is_sorted_by(|a, b| a < b);
            assert!(is_in_order, "{puzzle}: {} has the steps {along:?}", panel["name"]);
        }
    }
}

#[test]
fn the_page_states_the_rules() {
    for (puzzle, rule) in [
        ("weights", "the first included"),
        ("weights --skip-start", "each cell but the first"),
        ("weights --moves right-down", "right and down"),
        ("maze --break-walls", "only entering a wall costs 1"),
        ("maze --moves eight", "8 ways, and each step"),
    ] {
        let page = gridpath(&format!("compare {puzzle} --html -"), "01\n00").out;
        assert!(page.contains(rule), "{puzzle}");
    }
}
