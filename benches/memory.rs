//! Prints the peak heap use of dense `u32` searches, in bytes a node, with the frontier included.

use implicit_graph::prelude::*;
use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel};
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::{Puzzle, generate};

fn report(name: &str, shape: Shape, puzzle: &impl Puzzle<Weight = u32>, expected: Option<u32>) {
    let per_node = |solve: &dyn Fn() -> Option<u32>| {
        let peak = allocation_counter::measure(|| assert_eq!(solve(), expected)).bytes_max;
        peak as f64 / f64::from(shape.rows * shape.cols)
    };
    let cost = per_node(&|| puzzle.cost().unwrap());
    let route = per_node(&|| puzzle.route().unwrap().map(|route| route.cost()));
    println!("| {name}, {shape} | {cost:.3} | {route:.3} |");
}

fn main() {
    println!("| Search | Bytes a node, cost | With the route |\n|---|--:|--:|");
    for shape in [Shape::new(1000, 1000), Shape::new(10_000, 10_000)] {
        let arrows = Arrows::new(generate::arrows(shape, 7)).unwrap();
        report("arrows", shape, &arrows, Some(ArrowsKernel::new(&arrows).cost()));
        let knight = Knight::new(generate::knight(shape, 7));
        report("knight", shape, &knight, KnightKernel::new(&knight).cost());
    }
}
