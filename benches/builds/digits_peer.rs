// `digits.rs`, with the pathfinding crate. It prints `6`.
use pathfinding::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let lines = std::hint::black_box("131\n151\n421").lines();
    let tolls = Matrix::from_rows(lines.map(|line| line.chars().filter_map(|c| c.to_digit(10))))?;
    let end = (tolls.rows - 1, tolls.columns - 1);
    let moves = |&pos: &(usize, usize)| tolls.neighbours(pos, false).map(|to| (to, tolls[to]));
    let found = dijkstra(&(0, 0), moves, |&pos| pos == end);
    println!("{}", found.ok_or("no route")?.1);
    Ok(())
}
