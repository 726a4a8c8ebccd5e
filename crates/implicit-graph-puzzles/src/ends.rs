//! Where a maze begins and ends.

use implicit_graph::prelude::*;
use itertools::Itertools;

use crate::PuzzleError;
use crate::maze::Tile;

/// The cells of the start and of the goal. Each list is sorted, and is not empty.
pub(crate) fn find(
    grid: &Grid<Tile>,
    start: Option<Pos>,
    goal: Option<Pos>,
) -> Result<[Vec<Pos>; 2], PuzzleError> {
    let shape = grid.shape();
    let last = shape.bottom_right().ok_or(PuzzleError::NoCells)?;
    let is_marked = grid.cells().iter().any(|tile| matches!(tile, Tile::Start | Tile::Goal));
    let find_end = |given: Option<Pos>, mark: Tile, end: &'static str, corner: Pos| match given {
        Some(pos) if shape.contains(pos) => Ok(vec![pos]),
        Some(pos) => Err(PuzzleError::OutsideGrid { pos, shape }),
        None if is_marked => Some(grid.find_where(|&tile| tile == mark).collect_vec())
            .filter(|marks| !marks.is_empty())
            .ok_or(PuzzleError::MissingMark { end }),
        None if grid[corner] == Tile::Wall => Err(PuzzleError::NoEnds { corner }),
        None => Ok(vec![corner]),
    };
    let ends = find_end(start, Tile::Start, "start", Pos::ORIGIN)
        .and_then(|start| Ok([start, find_end(goal, Tile::Goal, "goal", last)?]));
    let lacks_ends = matches!(ends, Err(PuzzleError::NoEnds { .. })) && start.or(goal).is_none();
    lacks_ends.then(|| openings(grid, last)).flatten().map_or(ends, Ok)
}

/// The gaps in the outer wall, if there are two, in reading order. One end of the walk round the
/// edge must be a wall, or a gap would be cut in two.
fn openings(grid: &Grid<Tile>, last: Pos) -> Option<[Vec<Pos>; 2]> {
    let there = (0..last.col).map(|col| Pos::new(0, col));
    let mut edge = there.chain((0..=last.row).map(|row| Pos::new(row, last.col))).collect_vec();
    if last.row > 0 && last.col > 0 {
        edge.extend((0..last.col).rev().map(|col| Pos::new(last.row, col)));
        edge.extend((1..last.row).rev().map(|row| Pos::new(row, 0)));
    }
    let wall = edge.iter().position(|&pos| grid[pos] == Tile::Wall)?;
    edge.rotate_left(wall);
    let gaps = edge.split(|&pos| grid[pos] == Tile::Wall).filter(|gap| !gap.is_empty());
    gaps.map(|gap| gap.iter().copied().sorted().collect()).sorted().collect_array()
}
