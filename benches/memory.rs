//! Prints the peak heap use of `u32` searches on grids, in bytes a node, with the frontier included.

use std::ops::ControlFlow;

use implicit_graph::prelude::*;
use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel};
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::{Puzzle, generate};

fn report(name: &str, shape: Shape, puzzle: &impl Puzzle<Weight = u32>, expected: Option<u32>) {
    let per_node = |solve: &dyn Fn() -> Option<u32>| {
        let peak = allocation_counter::measure(|| assert_eq!(solve(), expected)).bytes_max;
        peak as f64 / f64::from(shape.rows * shape.cols)
    };
    let is_goal = |pos: &Pos| puzzle.is_goal(pos);
    // A search that reports its progress runs on the general engines.
    let by_adapter = || Search::new(puzzle).on_progress(1 << 16, |_| ControlFlow::Continue(()));
    let cost = per_node(&|| by_adapter().cost(puzzle.start(), is_goal).unwrap());
    let route = per_node(&|| Some(by_adapter().route(puzzle.start(), is_goal).unwrap()?.cost()));
    let rule_cost = per_node(&|| puzzle.cost().unwrap());
    let rule_route = per_node(&|| Some(puzzle.route().unwrap()?.cost()));
    println!("| {name}, {shape} | {cost:.2} | {route:.2} | {rule_cost:.2} | {rule_route:.2} |");
}

fn distance_map(shape: Shape) {
    let digits = generate::weights(shape, 7).map(|&digit| digit as u32);
    let rule = digits.graph(Dir::ALL, |_, &digit, _| Some(digit));
    let cells = shape.rows * shape.cols;
    let solve = || Search::new(rule).into_distances([Pos::ORIGIN]).unwrap().len();
    let peak = allocation_counter::measure(|| assert_eq!(solve(), cells as usize)).bytes_max;
    println!(
        "A map of `u32` costs on cells of 1 to 9, {shape}: {:.2}",
        peak as f64 / f64::from(cells)
    );
}

/// A counter that can go up by one, double or treble, modulo a prime.
fn hashed_states() {
    const STATES: u64 = 3_000_017;
    let moves = unweighted(|&n: &u64| [n + 1, 2 * n, 3 * n].map(|next| next % STATES));
    let solve = || assert_eq!(Search::new(moves).cost([1], |&n| n == STATES), Ok(None));
    let peak = allocation_counter::measure(solve).bytes_max;
    println!("`cost` on {STATES} hashed `u64` states: {:.2}", peak as f64 / STATES as f64);
}

fn main() {
    println!(
        "| Search | General, `cost` | `route` | In bulk, `cost` | `route` |\n|---|--:|--:|--:|--:|"
    );
    for shape in [Shape::new(1000, 1000), Shape::new(10_000, 10_000)] {
        let arrows = Arrows::new(generate::arrows(shape, 7)).unwrap();
        report("arrows", shape, &arrows, Some(ArrowsKernel::new(&arrows).cost()));
        let knight = Knight::new(generate::knight(shape, 7));
        report("knight", shape, &knight, KnightKernel::new(&knight).cost());
    }
    distance_map(Shape::new(1000, 1000));
    hashed_states();
}
