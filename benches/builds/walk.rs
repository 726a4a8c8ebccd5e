// The fewest steps through a maze, as a rule. It prints `4`.
use implicit_graph::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze: Grid<char> = std::hint::black_box("S.#\n#..\n##E").parse()?;
    let start = maze.find(&'S').ok_or("no start")?;
    let steps = Search::new(maze.walk(|_, &to| to != '#')).cost([start], |&pos| maze[pos] == 'E')?;
    println!("{}", steps.ok_or("no route")?);
    Ok(())
}
