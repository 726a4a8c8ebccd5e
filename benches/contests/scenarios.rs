//! Every query of a Moving AI scenario, by A* on one thread. The answer is how many lengths match.

use std::path::Path;

use implicit_graph::prelude::*;
use implicit_graph_puzzles::movingai::{Batch, Map, Query, Scenario};

use super::peers::{pack, unpack};
use super::*;

/// Their ratio is √2 to eleven digits.
const STRAIGHT: u32 = 470_832;
const DIAGONAL: u32 = 665_857;

pub(crate) fn all_queries(path: &Path) -> Vec<Contender> {
    let scenario = Scenario::open(path).unwrap();
    let Batch { map, queries, .. } = scenario.batches(None).next().unwrap().unwrap();
    Contest::new((map, queries.to_vec()), |(_, queries)| Some(queries.len() as u32))
        .with(GENERIC, |(map, queries)| {
            let mut search = Search::new(map);
            count(queries, |query @ &Query { start, goal, .. }| {
                query.matches(
                    search.astar_cost([start], |&pos| pos == goal, |pos| pos.octile(goal)).unwrap(),
                )
            })
        })
        .with_prepared(
            PATHFINDING,
            |(map, _)| open_sides(map),
            |(_, queries), sides| {
                count(queries, |query| {
                    by_pathfinding(sides, query)
                        .is_some_and(|found| (found - query.length).abs() <= 0.01)
                })
            },
        )
        .contenders
}

fn count(queries: &[Query], mut matches: impl FnMut(&Query) -> bool) -> Answer {
    Some(queries.iter().filter(|query| matches(query)).count() as u32)
}

/// A bit for each move that a cell has, as our own map keeps.
fn open_sides(map: &Map) -> Grid<u8> {
    Grid::from_fn(map.shape(), |pos| {
        let mut sides = 0;
        map.neighbors(&pos, |to, _| {
            sides |= 1
                << Dir8::ALL
                    .iter()
                    .position(|&dir| map.shape().step(pos, dir) == Some(to))
                    .unwrap();
        });
        sides
    })
}

fn by_pathfinding(sides: &Grid<u8>, &Query { start, goal, .. }: &Query) -> Option<f64> {
    const DOWN: i32 = 1 << 16;
    const MOVES: [i32; 8] = [-DOWN, 1 - DOWN, 1, DOWN + 1, DOWN, DOWN - 1, -1, -1 - DOWN];
    let successors = |&cell: &u32| {
        let (row, col) = unpack(cell);
        let mut open = sides.cells()[(row * sides.shape().cols + col) as usize];
        std::iter::from_fn(move || {
            let side = open.trailing_zeros() as usize;
            open &= open.checked_sub(1)?;
            Some((
                cell.wrapping_add_signed(MOVES[side]),
                if side % 2 == 1 { DIAGONAL } else { STRAIGHT },
            ))
        })
    };
    let estimate = |&cell: &u32| {
        let (row, col) = unpack(cell);
        let (rows, cols) = (row.abs_diff(goal.row), col.abs_diff(goal.col));
        rows.abs_diff(cols) * STRAIGHT + rows.min(cols) * DIAGONAL
    };
    let (start, goal) = (pack(start.row, start.col), pack(goal.row, goal.col));
    let (_, cost) =
        pathfinding::prelude::astar(&start, successors, estimate, |&cell| cell == goal)?;
    Some(f64::from(cost) / f64::from(STRAIGHT))
}
