//! A maze in which a step costs 1 and a quarter turn 1000. Start at `S`, facing right, and reach
//! `E`. How many tiles lie on any best route?
//!
//! What a move costs depends only on the way you face, so the state is a tile and a direction.
//! Best routes multiply at every tie, so they are counted and marked without being listed.

use implicit_graph::{grid::Reader, prelude::*};
use std::collections::HashSet;

const MAZE: &str = "\
#############
#...#...#..E#
#S#...#...#.#
#...#...#...#
#############";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let maze: Grid<char> =
        file.map_or_else(|| MAZE.parse(), |file| Reader::new().read_file(file))?;
    let robot = maze.graph_with_state(Dir::ALL, Dir::ALL, |_from, &to, facing, dir| {
        let turns = u64::from(dir != facing) + u64::from(dir == facing.reverse());
        (to != '#').then_some((dir, 1 + 1000 * turns))
    });
    let start = [(maze.find(&'S').ok_or("no start")?, Dir::Right)];
    let at_end = |&(pos, _): &(Pos, Dir)| maze[pos] == 'E';

    let best = Search::new(&robot).best_routes(start, at_end)?.ok_or("no route")?;
    let tiles: HashSet<Pos> = best.nodes().iter().map(|&(pos, _)| pos).collect();
    println!("cost {}, over {} tiles", best.cost(), tiles.len());
    println!("{}", Picture::new(&maze).mark(tiles).color_for_stdout());
    assert!(implicit_graph_check::compare(&robot, start, at_end)?.agrees());
    Ok(())
}
