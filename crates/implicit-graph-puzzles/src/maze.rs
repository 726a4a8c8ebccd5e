//! A maze, counted in steps, or in the walls that a route breaks (LeetCode 2290).

use std::fmt;

use implicit_graph::grid::FromCell;
use implicit_graph::prelude::*;
use itertools::Itertools;

pub use crate::symbols::Symbols;
use crate::{Puzzle, PuzzleError, ends};

/// A cell of a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Written `.`, `0`, `false` or a space.
    Floor,
    /// Written `#`, `1` or `true`.
    Wall,
    /// Written `S` or `A`.
    Start,
    /// Written `E`, `G` or `B`.
    Goal,
}

impl FromCell for Tile {
    const EXPECTED: &'static str =
        "a wall (# or 1), floor (., 0 or a space), a start (S or A) or a goal (E, G or B)";
    const NO_DATA: Option<Self> = Some(Self::Wall);

    fn from_cell(text: &str) -> Option<Self> {
        match text {
            " " => Some(Self::Floor),
            "S" | "A" | "s" | "a" => Some(Self::Start),
            "E" | "G" | "B" | "e" | "g" | "b" => Some(Self::Goal),
            _ => Some(if bool::from_cell(text)? { Self::Wall } else { Self::Floor }),
        }
    }

    fn is_blank(&self) -> bool {
        *self == Self::Floor
    }

    fn is_wall(&self) -> bool {
        *self == Self::Wall
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad([".", "#", "S", "E"][*self as usize])
    }
}

/// A maze with its two ends. A start or a goal inside a wall has no route, unless walls can break.
///
/// ```
/// use implicit_graph_puzzles::{Puzzle, maze::Maze};
///
/// let maze = Maze::new("S#...\n...#G".parse()?, None, None)?;
/// assert_eq!(maze.cost()?, Some(7));
/// assert_eq!(maze.break_walls().cost()?, Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    grid: Grid<Tile>,
    start: Vec<Pos>,
    goal: Vec<Pos>,
    breaks_walls: bool,
    moves: &'static [Dir8],
}

impl Maze {
    /// The maze from `start` to `goal`. An end that is not given is marked on the grid, and of
    /// several marks the nearest pair counts. With no marks, the ends are the top left and bottom
    /// right corners, or if one of those is a wall, the two openings in the outer wall.
    ///
    /// # Errors
    /// If the grid has no cells, an end is off the grid, or nothing shows where an end is.
    pub fn new(
        grid: Grid<Tile>,
        start: Option<Pos>,
        goal: Option<Pos>,
    ) -> Result<Self, PuzzleError> {
        let [start, goal] = ends::find(&grid, start, goal)?;
        Ok(Self { grid, start, goal, breaks_walls: false, moves: &SIDES })
    }

    /// Lets routes enter walls, and counts the walls entered instead of the steps.
    #[must_use]
    pub fn break_walls(self) -> Self {
        Self { breaks_walls: true, ..self }
    }

    /// Lets routes go eight ways instead of four. A diagonal is one step, and may pass between two
    /// walls, as in LeetCode 1091.
    #[must_use]
    pub fn eight_ways(self) -> Self {
        Self { moves: &Dir8::ALL, ..self }
    }

    /// The tiles.
    pub fn grid(&self) -> &Grid<Tile> {
        &self.grid
    }

    /// Of the cheapest routes, one with the fewest diagonals, or `None` if there is no route. On
    /// eight ways, any other may zigzag across a room.
    pub fn straightest_route(&self) -> Result<Option<Vec<Pos>>, SearchError<Pos, u32>> {
        let costs = Search::new(self.graph()).into_distances(self.start())?;
        // Going back from the nearest goals, only steps of cheapest routes are taken.
        let back = from_emit(|&to: &Pos, emit: &mut dyn FnMut(Pos, u32)| {
            self.neighbors(&to, |from, _| {
                let cost = costs.cost(&from).zip(self.weight(self.grid[from], self.grid[to]));
                if cost.map(|(before, step)| before + step) == costs.cost(&to) {
                    emit(from, from.manhattan(to) - 1);
                }
            });
        });
        let goals = self.goal.iter().filter(|&pos| self.is_goal(pos) && costs.cost(pos).is_some());
        let goals = goals.copied().min_set_by_key(|goal| costs.cost(goal));
        if goals.is_empty() {
            return Ok(None);
        }
        let mut search = Search::new(back.with_space(self.grid.shape()));
        let route = search.route(goals, |pos| self.start.binary_search(pos).is_ok())?;
        Ok(route.map(|route| route.nodes().iter().rev().copied().collect()))
    }

    /// What a step costs, or `None` if a wall is in the way.
    #[inline]
    fn weight(&self, from: Tile, to: Tile) -> Option<u32> {
        let is_open = (from != Tile::Wall) & (to != Tile::Wall);
        if self.breaks_walls { Some((to == Tile::Wall).into()) } else { is_open.then_some(1) }
    }
}

const SIDES: [Dir8; 4] = [Dir8::Up, Dir8::Right, Dir8::Down, Dir8::Left];

impl ImplicitGraph for Maze {
    type Node = Pos;
    type Weight = u32;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, u32)) {
        for next in self.moves.iter().filter_map(|&dir| self.grid.step(pos, dir)) {
            if let Some(weight) = self.weight(self.grid[pos], self.grid[next]) {
                emit(next, weight);
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.grid.shape()
    }
}

impl Puzzle for Maze {
    fn start(&self) -> Vec<Pos> {
        self.start.clone()
    }

    fn goal(&self) -> Vec<Pos> {
        self.goal.clone()
    }

    #[inline]
    fn is_goal(&self, pos: &Pos) -> bool {
        self.goal.binary_search(pos).is_ok() && (self.breaks_walls || self.grid[*pos] != Tile::Wall)
    }

    fn graph(&self) -> impl ImplicitGraph<Node = Pos, Weight = u32> {
        self.grid.graph(self.moves, |&from, &to, _| self.weight(from, to))
    }

    fn picture(&self, route: &[Pos]) -> Picture<'_> {
        let broken = route.iter().skip(1).filter(|&&pos| self.grid.get(pos) == Some(&Tile::Wall));
        Picture::new(&self.grid).route(route.iter().copied()).mark(broken.copied())
    }
}
