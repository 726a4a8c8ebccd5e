//! Answers that others have published. The data is not in this repository, so these tests run only
//! with `--ignored`, and with `PUBLISHED_CASES` naming its folder.

mod common;

use std::path::PathBuf;
use std::{env, fs};

use implicit_graph::Algorithm;
use implicit_graph::grid::{FromCell, Reader};
use implicit_graph::prelude::*;
use implicit_graph_check::compare;
use implicit_graph_puzzles::Puzzle;
use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel};
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::maze::Maze;
use implicit_graph_puzzles::movingai::{Batch, Scenario, Searcher};
use implicit_graph_puzzles::weights::{Moves, Weights};
use serde_json::Value;

fn path(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("PUBLISHED_CASES").expect("PUBLISHED_CASES is not set")).join(name)
}

/// Each grid of a file, as JSON, with its answer.
fn cases(name: &str, count: usize) -> Vec<(String, Option<i64>)> {
    let case = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        (
            case["grid"].to_string(),
            Some(case["expected"].as_i64().unwrap()).filter(|&answer| answer != -1),
        )
    };
    let cases: Vec<_> = fs::read_to_string(path(name)).unwrap().lines().map(case).collect();
    assert_eq!(cases.len(), count);
    cases
}

fn grids<T: FromCell>(name: &str, count: usize) -> impl Iterator<Item = (Grid<T>, Option<i64>)> {
    cases(name, count).into_iter().map(|(text, answer)| (text.parse().unwrap(), answer))
}

/// petgraph and every solver that applies give the published answer, on the adapter and on its rule.
fn assert_solves(puzzle: &impl Puzzle<Weight: std::fmt::Debug + Into<i64>>, expected: Option<i64>) {
    let is_goal = |pos: &Pos| puzzle.is_goal(pos);
    for report in
        [compare(puzzle, puzzle.start(), is_goal), compare(puzzle.graph(), puzzle.start(), is_goal)]
    {
        let report = report.unwrap();
        let costs = report.rows().iter().filter_map(|row| row.cost.clone());
        assert!(
            report.agrees() && costs.map(|cost| cost.map(Into::into)).all(|cost| cost == expected),
            "{report}"
        );
    }
}

/// The engine that answers for the puzzle's rule.
fn engine(puzzle: &impl Puzzle<Weight: std::fmt::Debug>) -> Option<Algorithm> {
    let mut search = Search::new(puzzle.graph());
    search.cost(puzzle.start(), |pos| puzzle.is_goal(pos)).unwrap();
    search.stats().algorithm
}

#[test]
#[ignore = "needs PUBLISHED_CASES"]
fn arrows() {
    for (grid, expected) in grids("arrows.jsonl", 98) {
        let arrows = Arrows::new(grid).unwrap();
        assert_solves(&arrows, expected);
        assert!(matches!(engine(&arrows), Some(Algorithm::Tiles | Algorithm::Exits)));
        assert_eq!(Some(ArrowsKernel::new(&arrows).cost().into()), expected);
    }
}

#[test]
#[ignore = "needs PUBLISHED_CASES"]
fn knight() {
    for (grid, expected) in grids("knight.jsonl", 3) {
        let knight = Knight::new(grid);
        assert_solves(&knight, expected);
        assert_eq!(engine(&knight), Some(Algorithm::Sweep));
        assert_eq!(KnightKernel::new(&knight).cost().map(i64::from), expected);
    }
}

#[test]
#[ignore = "needs PUBLISHED_CASES"]
fn break_walls() {
    for (grid, expected) in grids("break-walls.jsonl", 57) {
        let maze = Maze::new(grid, None, None).unwrap().break_walls();
        assert_solves(&maze, expected);
        assert!(matches!(engine(&maze), Some(Algorithm::Tiles | Algorithm::Exits)));
    }
}

#[test]
#[ignore = "needs PUBLISHED_CASES"]
fn right_down_sum() {
    for (grid, expected) in grids("right-down-sum.jsonl", 89) {
        assert_solves(&Weights::<i64>::new(grid, Moves::RightDown).unwrap(), expected);
    }
}

/// Up, down and right, from any cell of the left column to any of the right.
struct Across(Grid<i64>);

impl ImplicitGraph for Across {
    type Node = Pos;
    type Weight = i64;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, i64)) {
        self.0
            .adjacent(pos)
            .filter(|next| next.col >= pos.col)
            .for_each(|next| emit(next, self.0[next]));
    }

    fn start_cost(&self, &pos: &Pos) -> i64 {
        self.0[pos]
    }
}

#[test]
#[ignore = "needs PUBLISHED_CASES"]
fn project_euler_81_82_and_83() {
    let grid: Grid<i64> = Reader::new().read_file(path("euler-matrix.txt")).unwrap();
    assert_solves(&Weights::new(grid.clone(), Moves::RightDown).unwrap(), Some(427_337));
    assert_solves(&Weights::new(grid.clone(), Moves::Four).unwrap(), Some(425_185));
    let left_column = (0..80).map(|row| Pos::new(row, 0));
    assert_eq!(Search::new(Across(grid)).cost(left_column, |pos| pos.col == 79), Ok(Some(260_324)));
}

#[test]
#[ignore = "needs PUBLISHED_CASES"]
fn moving_ai_scenarios() {
    let mut matched = 0;
    let files = fs::read_dir(path("movingai")).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "scen")) {
        for group in Scenario::open(&file).unwrap().batches(None) {
            let Batch { map, queries, .. } = group.unwrap();
            let (mut prepared, mut searcher) = (map.clone(), Searcher::new());
            prepared.prepare();
            for (query, length) in queries.iter().zip(map.solve_all(queries, None, || {}).unwrap())
            {
                assert!(query.matches(length), "{file:?}: {query:?}: {length:?}");
                for map in [&map, &prepared] {
                    let found = searcher.cost(map, query.start, query.goal);
                    assert_eq!(found, Ok(length), "{file:?}: {query:?}");
                }
                matched += 1;
            }
        }
    }
    assert_eq!(matched, 6049);
}

#[test]
#[ignore = "needs PUBLISHED_CASES"]
fn the_gallerys_keys_and_sliding_puzzle() {
    let file = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("published-case.json");
    for (example, name, count, unit) in
        [("keys_and_doors", "keys.jsonl", 15, "steps"), ("sliding", "sliding.jsonl", 101, "slides")]
    {
        let example = common::build_example(example);
        for (grid, expected) in cases(name, count) {
            fs::write(&file, &grid).unwrap();
            let expected = expected.map_or("no route".into(), |answer| format!("{answer} {unit}"));
            assert_eq!(
                common::run_example(&example, Some(&file)).lines().next(),
                Some(&*expected),
                "{grid}"
            );
        }
    }
}
