//! Runs every example and checks its answer.

mod common;

use std::fs;
use std::path::Path;

use common::{build_example, run_example};

/// Whole lines that each example must print. Those without a reason beside them come from a separate
/// brute-force program.
const ANSWERS: &[(&str, &[&str])] = &[
    ("knight", &["5 moves"]),
    ("arrows", &["2 turns"]),
    // The knight crosses 17 columns, two at most in a move. The arrows' answer is petgraph's.
    ("compare", &["knight: 9", "arrows: 18"]),
    ("costly_turns", &["cost 10015, over 22 tiles"]),
    // The line of ones has runs of 4, 4, 7 and 4, and no route is shorter.
    ("long_runs", &["cost 19"]),
    // 4 steps to a, 8 back to b, then 1 + 2 + 4 to c.
    ("keys_and_doors", &["19 steps"]),
    // The first two are LeetCode's examples. In the third, the tiles are six slides from home, and
    // the first slide can only move one that is home already, which adds two.
    ("sliding", &["5 slides", "no route", "8 slides"]),
    ("moving_obstacles", &["7 minutes"]),
    // 3 of the 8 moves go down.
    ("coins", &["22 coins, on the best of 56 routes"]),
    ("marked_points", &["29 steps"]),
    // The brute force finds no other way with so few moves.
    ("rush_hour", &["4 moves: D up 1, C right 3, G down 1, X right 4"]),
    ("pocket_cube", &[" 1 turns: 9", " 2 turns: 54", " 4 turns: 1847", " 5 turns: 9992"]),
    ("quarry", &["22 gems"]),
    ("longest_hike", &["46 steps"]),
    ("lowest_peak", &["a peak of 4, in 14 steps"]),
    // The first cave winds from corner to corner with no step backward: 2 + 2 + 4.
    ("caves", &["5 caves, of [9, 2, 1, 1, 4] cells", "8 steps"]),
    // A move gains 3 at most, and the count is even. Moves 0 to 3 reach 1, 8, 32 and 68 new squares.
    ("endless_knight", &["68 moves", "109 squares lie within 3 moves"]),
    // Each side of a wall of n takes n diagonals.
    ("changing_map", &["wall of 1: 18 + 2√2", "wall of 8: 4 + 16√2", "wall of 9: no route"]),
];

#[test]
fn every_example_gives_its_answer() {
    for (name, lines) in ANSWERS {
        let argument = (*name == "pocket_cube").then_some(Path::new("5"));
        let output = run_example(&build_example(name), argument);
        for line in *lines {
            assert!(
                output.lines().any(|printed| printed == *line),
                "{name} lacks {line:?}:\n{output}"
            );
        }
    }
    let examples = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples")).unwrap();
    assert_eq!(examples.count(), ANSWERS.len(), "an example has no answer here");
}

#[test]
fn the_comparison_has_a_row_for_each_kind_of_solver() {
    let output = run_example(&build_example("compare"), None);
    for name in ["petgraph dijkstra", "zero-one-bfs", "topological-dp", "kernel"] {
        let rows = output.lines().filter(|row| row.split("  ").next() == Some(name));
        assert_eq!(rows.count(), 2, "{name}:\n{output}");
    }
}
