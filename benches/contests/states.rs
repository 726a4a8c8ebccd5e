//! Puzzles whose nodes are a cell and a small state.

use std::collections::HashSet;

use implicit_graph::prelude::*;
use implicit_graph_puzzles::generate;

use super::by_hand::{Bordered, Ring};
use super::mazes::{dug, scattered_walls};
use super::peers::{SIDES, last_cell, step};
use super::*;

/// A step costs `STEP`, and `TURN` more if it changes direction. The robot starts facing right.
fn turning<const STEP: u32, const TURN: u32, const RING: usize>(side: u32) -> Vec<Contender> {
    let by_hand = |walls: &Grid<bool>| {
        let grid = Bordered::new(walls, true, |&is_wall| is_wall);
        let (steps, mut ring) = (grid.steps::<4>(), Ring::<RING>::new(4 * grid.cells.len()));
        ring.relax(4 * grid.first + Dir::Right as usize, 0);
        ring.run(
            |state| state / 4 == grid.last,
            |ring, state, cost| {
                for (way, step) in steps.into_iter().enumerate() {
                    let to = (state / 4).wrapping_add(step);
                    if !grid.cells[to] {
                        ring.relax(4 * to + way, cost + STEP + TURN * u32::from(way != state % 4));
                    }
                }
            },
        )
    };
    Contest::on_grids(side, scattered_walls, by_hand)
        .with(RULE, |walls| {
            let robot = walls.graph_with_state(Dir::ALL, Dir::ALL, |_, &is_wall, facing, dir| {
                (!is_wall).then_some((dir, if dir == facing { STEP } else { STEP + TURN }))
            });
            let goal = walls.shape().bottom_right()?;
            Search::new(robot).cost([(Pos::ORIGIN, Dir::Right)], |&(pos, _)| pos == goal).unwrap()
        })
        .with(BY_HAND, by_hand)
        .contenders
}

pub(crate) fn costly_turns(side: u32) -> Vec<Contender> {
    turning::<1, 10, 16>(side)
}

pub(crate) fn fewest_turns(side: u32) -> Vec<Contender> {
    turning::<0, 1, 2>(side)
}

/// The fewest steps when up to seven walls may be broken.
pub(crate) fn breaking(side: u32) -> Vec<Contender> {
    Contest::on_grids(side, scattered_walls, breaking_by_hand)
        .with(RULE, |walls| {
            let digger = walls.graph_with_state(0..8_u8, Dir::ALL, |_, &is_wall, broken, _| {
                let broken = broken + u8::from(is_wall);
                (broken < 8).then_some((broken, 1))
            });
            let goal = walls.shape().bottom_right()?;
            Search::new(digger).cost([(Pos::ORIGIN, 0)], |&(pos, _)| pos == goal).unwrap()
        })
        .with(BY_HAND, breaking_by_hand)
        .contenders
}

/// A cell's eight states share a byte, and the border counts as eight walls.
fn breaking_by_hand(walls: &Grid<bool>) -> Answer {
    let grid = Bordered::new(walls, 8, |&is_wall| u8::from(is_wall));
    let (steps, mut seen) = (grid.steps::<4>(), vec![0_u8; grid.cells.len()]);
    let (mut level, mut next) = (vec![8 * grid.first as u32], Vec::new());
    seen[grid.first] = 1;
    for cost in 0.. {
        for state in level.drain(..).map(|state| state as usize) {
            if state / 8 == grid.last {
                return Some(cost);
            }
            for step in steps {
                let to = (state / 8).wrapping_add(step);
                let broken = state % 8 + usize::from(grid.cells[to]);
                if broken < 8 && seen[to] & 1 << broken == 0 {
                    seen[to] |= 1 << broken;
                    next.push((8 * to + broken) as u32);
                }
            }
        }
        if next.is_empty() {
            break;
        }
        std::mem::swap(&mut level, &mut next);
    }
    None
}

/// The cells on all best routes through corridors with a few loops, where a turn costs 1000.
pub(crate) fn best_routes(side: u32) -> Vec<Contender> {
    let with_loops = |shape, seed| {
        let (walls, rolls) = (dug(shape, seed), generate::weights(shape, seed + 1));
        Grid::from_fn(shape, |pos| walls[pos] && ((pos.row + pos.col) % 2 == 0 || rolls[pos] > 1))
    };
    // A node holds its facing in the two bits below its cell.
    let by_pathfinding = |walls: &Grid<bool>| {
        let (shape, cells) = (walls.shape(), walls.cells());
        let successors = |&node: &u32| {
            (0..4).filter_map(move |way| {
                let (to, _) =
                    step(shape, node >> 2, SIDES[way as usize]).filter(|to| !cells[to.1])?;
                Some((to << 2 | way, if way == node & 3 { 1 } else { 1001_u32 }))
            })
        };
        let goal = last_cell(shape);
        let (routes, _) =
            pathfinding::prelude::astar_bag(&1, successors, |_| 0, |&node| node >> 2 == goal)?;
        Some(routes.flatten().map(|node| node >> 2).collect::<HashSet<_>>().len() as u32)
    };
    Contest::on_grids(side, with_loops, by_pathfinding)
        .with(RULE, |walls| {
            let robot = walls.graph_with_state(Dir::ALL, Dir::ALL, |_, &is_wall, facing, dir| {
                (!is_wall).then_some((dir, if dir == facing { 1 } else { 1001_u32 }))
            });
            let goal = walls.shape().bottom_right()?;
            let best = Search::new(robot)
                .best_routes([(Pos::ORIGIN, Dir::Right)], |&(pos, _)| pos == goal);
            Some(best.unwrap()?.nodes().iter().map(|&(pos, _)| pos).collect::<HashSet<_>>().len()
                as u32)
        })
        .with(PATHFINDING, by_pathfinding)
        .contenders
}

/// The ways in which a beam leaves a cell.
fn deflected(cell: u8, dir: Dir) -> [Option<Dir>; 2] {
    let is_upright = matches!(dir, Dir::Up | Dir::Down);
    match (cell, is_upright) {
        (b'/', true) | (b'\\', false) => [Some(dir.turn_right()), None],
        (b'/', false) | (b'\\', true) => [Some(dir.turn_left()), None],
        (b'-', true) | (b'|', false) => [Some(dir.turn_left()), Some(dir.turn_right())],
        _ => [Some(dir), None],
    }
}

fn beams(mirrors: &Grid<u8>) -> impl ImplicitGraph<Node = (Pos, Dir), Weight = u32> {
    let beams = from_emit(|&(pos, dir): &(Pos, Dir), emit| {
        for dir in deflected(mirrors[pos], dir).into_iter().flatten() {
            if let Some(next) = mirrors.step(pos, dir) {
                emit((next, dir), 1);
            }
        }
    });
    beams.with_space((mirrors.shape(), Dir::ALL))
}

/// A beam enters at each row, where one cell in ten is a mirror or a splitter. The answer is the
/// sum of the nodes that they reach.
pub(crate) fn mirrors(side: u32) -> Vec<Contender> {
    let shape = Shape::new(side, side);
    let rolls = [SEED, SEED + 1].map(|seed| generate::weights(shape, seed));
    let cell =
        |pos| *b"/\\-|".get((9 * rolls[0][pos] + rolls[1][pos] - 10) as usize / 2).unwrap_or(&b'.');
    let by_pathfinding = move |mirrors: &Grid<u8>| {
        let successors = |&node: &u32| {
            let index = (node >> 18) * shape.cols + (node >> 2 & 0xFFFF);
            let ways = deflected(mirrors.cells()[index as usize], Dir::ALL[node as usize & 3]);
            let onward = move |dir: Dir| {
                Some(step(shape, node >> 2, SIDES[dir as usize])?.0 << 2 | dir as u32)
            };
            ways.into_iter().flatten().filter_map(onward)
        };
        let reached = |row: u32| pathfinding::prelude::bfs_reach(row << 18 | 1, successors).count();
        Some((0..side).map(reached).sum::<usize>() as u32)
    };
    let starts = move || (0..side).map(|row| [(Pos::new(row, 0), Dir::Right)]);
    Contest::new(Grid::from_fn(shape, cell), by_pathfinding)
        .with(GENERIC, move |mirrors| {
            let mut search = Search::new(beams(mirrors));
            Some(starts().map(|start| search.reachable(start).unwrap().len() as u32).sum())
        })
        .with(ADAPTER_DISTANCES, move |mirrors| {
            let mut search = Search::new(beams(mirrors));
            Some(starts().map(|start| search.distances(start).unwrap().len() as u32).sum())
        })
        .with(PATHFINDING, by_pathfinding)
        .contenders
}
