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

struct Maze(Grid<char>);

impl ImplicitGraph for Maze {
    type Node = (Pos, Dir);
    type Weight = u64;

    fn neighbors(&self, &(pos, dir): &(Pos, Dir), mut emit: impl FnMut((Pos, Dir), u64)) {
        emit((pos, dir.turn_left()), 1000);
        emit((pos, dir.turn_right()), 1000);
        if let Some(next) = self.0.step(pos, dir).filter(|&next| self.0[next] != '#') {
            emit((next, dir), 1);
        }
    }

    fn space(&self) -> impl Space<(Pos, Dir)> {
        (self.0.shape(), Dir::ALL)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let maze = Maze(file.map_or_else(|| MAZE.parse(), |file| Reader::new().read_file(file))?);
    let start = [(maze.0.find(&'S').ok_or("no start")?, Dir::Right)];
    let at_end = |&(pos, _): &(Pos, Dir)| maze.0[pos] == 'E';

    let best = Search::new(&maze).best_routes(start, at_end)?.ok_or("no route")?;
    let tiles: HashSet<Pos> = best.nodes().iter().map(|&(pos, _)| pos).collect();
    println!("cost {}, over {} tiles", best.cost(), tiles.len());
    println!("{}", Picture::new(&maze.0).mark(tiles).color_for_stdout());
    assert!(implicit_graph_check::compare(&maze, start, at_end)?.agrees());
    Ok(())
}
