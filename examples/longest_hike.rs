//! The longest walk from `S` to `E` that enters no cell twice.
//!
//! No fast method is known, so every such walk must be tried. Nothing is decided inside a corridor,
//! so the search takes each in one step, and its time depends on the number of junctions.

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

    let mut search = Search::new(forest.walk_on(|&cell| cell != '#'));
    let hike = search.longest_simple_route(start, at_end)?.ok_or("no route")?;
    println!("{} steps", hike.cost());
    println!("{}", Picture::new(&forest).route(hike.into_nodes()).color_for_stdout());
    Ok(())
}
