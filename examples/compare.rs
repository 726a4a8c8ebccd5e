//! Solves a knight's board and an arrow grid, and shows every solver beside petgraph's Dijkstra.

use std::error::Error;

use implicit_graph::prelude::*;
use implicit_graph_check::compare;
use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel};
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::{Puzzle, generate};

fn show(
    name: &str,
    puzzle: &impl Puzzle<Weight = u32>,
    kernel: impl FnOnce() -> Option<u32>,
) -> Result<(), Box<dyn Error>> {
    let route = puzzle.route()?.ok_or("no route")?;
    println!("{name}: {}\n\n{}\n", route.cost(), puzzle.picture(route.nodes()).color_for_stdout());

    let mut report = compare(puzzle, puzzle.start(), |pos| puzzle.is_goal(pos))?;
    report.include("kernel", kernel);
    println!("{report}\n");
    assert!(report.agrees());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let knight = Knight::new(generate::knight(Shape::new(7, 18), 1));
    show("knight", &knight, || KnightKernel::new(&knight).cost())?;

    let arrows = Arrows::new(generate::arrows(Shape::new(7, 36), 1))?;
    show("arrows", &arrows, || Some(ArrowsKernel::new(&arrows).cost()))
}
