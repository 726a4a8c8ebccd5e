//! The longest walk from `S` to `E` that enters no cell twice.
//!
//! No fast method is known, so every such walk must be tried. Nothing is decided inside a corridor,
//! so the maze is first contracted to its junctions, and each corridor then takes one step.

use implicit_graph::{grid::Reader, prelude::*};

const FOREST: &str = "\
S......#.......
.#####.#.#####.
.#...#.....#...
.#.#.#.###.#.##
...#.....#.....
.#######.#####.
.....#...#...#.
.###.#.###.#.#.
...........#..E";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let forest: Grid<char> =
        file.map_or_else(|| FOREST.parse(), |file| Reader::new().read_file(file))?;
    let start = [forest.find(&'S').ok_or("no start")?];
    let at_end = |&pos: &Pos| forest[pos] == 'E';
    let exits = |&pos: &Pos| forest.adjacent(pos).filter(|&next| forest[next] != '#').count();

    let keep = |pos: &Pos| at_end(pos) || exits(pos) > 2;
    let junctions = Search::new(forest.walk(|_, &to| to != '#')).contract(start, keep)?;
    let hike = Search::new(&junctions).longest_simple_route(start, at_end)?.ok_or("no route")?;
    println!("{} steps", hike.cost());
    println!("by {} of {} junctions and ends", hike.nodes().len(), junctions.nodes().len());
    println!("{}", Picture::new(&forest).mark(hike.into_nodes()).color_for_stdout());
    Ok(())
}
