//! The rightward knight: the fewest moves from the top left to the bottom right, over barriers.
//!
//! Every move goes to a later column, so the board is a DAG, and one sweep by columns solves it.

use implicit_graph::prelude::*;
use implicit_graph_check::compare;
use implicit_graph_puzzles::Puzzle;
use implicit_graph_puzzles::knight::{Knight, KnightKernel};

const BOARD: &str = "\
....#.....
..#....#..
...#......
.#....#...
.....#....";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let knight = Knight::new(BOARD.parse()?);
    let route = knight.route()?.ok_or("no route")?;
    println!("{} moves\n{}", route.cost(), knight.picture(route.nodes()).color_for_stdout());

    assert_eq!(KnightKernel::new(&knight).cost(), Some(route.cost()));
    assert!(compare(&knight, [Pos::ORIGIN], |pos| knight.is_goal(pos))?.agrees());
    Ok(())
}
