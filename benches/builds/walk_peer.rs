// `walk.rs`, with the pathfinding crate. It prints `4`.
use pathfinding::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze = Matrix::from_rows(std::hint::black_box("S.#\n#..\n##E").lines().map(str::chars))?;
    let start = maze.keys().find(|&pos| maze[pos] == 'S').ok_or("no start")?;
    let moves = |&pos: &(usize, usize)| maze.neighbours(pos, false).filter(|&to| maze[to] != '#');
    let route = bfs(&start, moves, |&pos| maze[pos] == 'E');
    println!("{}", route.ok_or("no route")?.len() - 1);
    Ok(())
}
