//! Start on `0` in a maze, and visit every other digit, in any order, in the fewest steps.
//!
//! Between two digits only the distance matters, so one table replaces the maze. The tour is then a
//! second search, whose state is the digit that you stand on and the set of those visited.

use implicit_graph::{from_emit, grid::Reader, prelude::*};

const MAZE: &str = "\
#############
#1....0.....#
#.#########.#
#3#...2.....#
#.#.#######.#
#...#4......#
#############";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let maze: Grid<char> =
        file.map_or_else(|| MAZE.parse(), |file| Reader::new().read_file(file))?;
    let others = ('1'..='9').filter_map(|digit| maze.find(&digit));
    let points: Vec<Pos> = [maze.find(&'0').ok_or("no start")?].into_iter().chain(others).collect();
    let table = Search::new(maze.walk_on(|&cell| cell != '#')).costs_between(&points)?;

    let tours = from_emit(|&(at, visited): &(usize, u16), emit| {
        for (next, &steps) in table[at].iter().enumerate() {
            if let Some(steps) = steps {
                emit((next, visited | 1 << next), steps);
            }
        }
    });
    let has_all = |&(_, visited): &(usize, u16)| visited.count_ones() as usize == points.len();
    let tour = Search::new(tours).route([(0, 1)], has_all)?.ok_or("no route")?;
    let order: String = tour.nodes().iter().map(|&(at, _)| maze[points[at]]).collect();
    println!("{} steps\nin the order {order}\n{maze}", tour.cost());
    assert!(implicit_graph_check::compare(tours, [(0, 1)], has_all)?.agrees());
    Ok(())
}
