//! Prints the page of a race in which one A* multiplies its estimate, and so makes it too high.
//!
//! `cargo run -p implicit-graph-check --example overestimate [FACTOR] > race.html`
//!
//! The default factor of 20 misleads the search. With 2 it finds the least cost, and gets a warning.

use implicit_graph::prelude::*;
use implicit_graph_check::Reference;

/// Entering a cell costs its digit.
const MARSH: &str = "\
1111111111111
1199999999911
1199999999911
1111111111111";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let factor: u32 = std::env::args().nth(1).map_or(Ok(20), |text| text.parse())?;
    let marsh = MARSH.parse::<Grid<char>>()?.map(|&digit| u32::from(digit) - u32::from('0'));
    let walk = marsh.graph(Dir::ALL, |_from, &to, _dir| Some(to));
    let (start, goal) = (Pos::new(1, 0), Pos::new(1, 12));
    let steps_left = |pos: &Pos| pos.row.abs_diff(goal.row) + pos.col.abs_diff(goal.col);

    let reference = Reference::new(walk, [start])?;
    let race = reference
        .race(|&pos| pos == goal, |&pos| pos)
        .title("Around the marsh")
        .rules("Step up, down, left or right. Entering a cell costs its digit.")
        .labels(marsh.shape(), |pos| marsh[pos])
        .astar("a-star", steps_left)
        .astar("hasty a-star", |pos| factor.saturating_mul(steps_left(pos)));
    print!("{}", race.to_html());
    Ok(())
}
