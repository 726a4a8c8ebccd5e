//! A sliding puzzle of up to nine cells. Slide tiles into the gap, 0, until they read 1, 2, 3 and so
//! on, with the gap last (LeetCode 773).
//!
//! The state is where each tile lies. It has no handy numbering, so it is hashed. A slide moves one
//! tile by one cell, so the sum of the tiles' distances from home never overestimates. Half of all
//! starts cannot be solved: A* shows that by running out of states, which IDA* would take an age to do.

use implicit_graph::{from_emit, grid::Reader, prelude::*};
use implicit_graph_check::Reference;

const BOARDS: [&str; 3] = ["412\n503", "123\n540", "413\n726\n580"];

type Places = [Pos; 9];

/// Tiles that the board does not have lie far away, where they never move.
fn places(board: &Grid<u32>) -> Places {
    [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|tile| board.find(&tile).unwrap_or(Pos::new(99, 99)))
}

fn solve(board: &Grid<u32>) -> Result<(), Box<dyn std::error::Error>> {
    let shape @ Shape { rows, cols } = board.shape();
    let goal = places(&Grid::from_fn(shape, |pos| (pos.row * cols + pos.col + 1) % (rows * cols)));
    let (start, is_goal) = (places(board), |now: &Places| *now == goal);
    if !shape.by_rows().all(|pos| start.contains(&pos) && goal.contains(&pos)) {
        return Err("a board holds 0, 1, 2 and so on, once each, up to 8 at most".into());
    }
    let left = |now: &Places| (1..9).map(|tile| now[tile].manhattan(goal[tile])).sum();
    let puzzle = from_emit(|&now: &Places, emit| {
        for tile in (1..9).filter(|&tile| now[tile].manhattan(now[0]) == 1) {
            let mut next = now;
            next.swap(0, tile);
            emit(next, 1_u32);
        }
    });

    let mut search = Search::new(puzzle);
    let slides = search.astar_cost([start], is_goal, left)?;
    Reference::new(puzzle, [start])?.verify_cost(is_goal, slides)?;
    println!("{}\n{board}", slides.map_or("no route".into(), |slides| format!("{slides} slides")));
    if slides.is_some() {
        let route = search.idastar([start], is_goal, left)?.ok_or("IDA* found no route")?;
        assert_eq!(Some(route.cost()), slides);
        println!(
            "the gap goes\n{}\n",
            Picture::new(board).route(route.nodes().iter().map(|now| now[0]))
        );
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match std::env::args().nth(1) {
        Some(file) => solve(&Reader::new().read_file(file)?),
        None => BOARDS.iter().try_for_each(|board| solve(&board.parse()?)),
    }
}
