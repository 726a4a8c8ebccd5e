//! The arrow grid: the fewest arrows to turn, so that they lead from the top left to the bottom right.
//!
//! A cheapest route enters no cell twice, so the position is state enough. Every weight is 0 or 1.

use implicit_graph::prelude::*;
use implicit_graph_check::compare;
use implicit_graph_puzzles::Puzzle;
use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel, Turn};

const GRID: &str = "\
>>v<<^
^<v^>v
<^>^<<
v<<^^>";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arrows = Arrows::new(GRID.parse()?)?;
    let route = arrows.route()?.ok_or("no route")?;
    println!("{} turns\n{}", route.cost(), arrows.picture(route.nodes()).color_for_stdout());
    for Turn { pos, from, to } in arrows.turns(route.nodes()) {
        println!("turn {pos} from {from} to {to}");
    }

    assert_eq!(ArrowsKernel::new(&arrows).cost(), route.cost());
    assert!(compare(&arrows, [Pos::ORIGIN], |pos| arrows.is_goal(pos))?.agrees());
    Ok(())
}
