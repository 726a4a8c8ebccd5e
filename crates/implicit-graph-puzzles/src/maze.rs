//! A maze, counted in steps, or in the walls that a route breaks (LeetCode 2290).

use std::fmt;

use implicit_graph::grid::{Dir8, FromCell};
use implicit_graph::prelude::*;

pub use crate::symbols::Symbols;
use crate::{Puzzle, PuzzleError};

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

    fn from_cell(text: &str) -> Option<Self> {
        match text {
            " " => Some(Self::Floor),
            "S" | "A" | "s" | "a" => Some(Self::Start),
            "E" | "G" | "B" | "e" | "g" | "b" => Some(Self::Goal),
            _ => {
                bool::from_cell(text).map(|is_wall| if is_wall { Self::Wall } else { Self::Floor })
            }
        }
    }

    fn is_blank(&self) -> bool {
        *self == Self::Floor
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Floor => ".",
            Self::Wall => "#",
            Self::Start => "S",
            Self::Goal => "E",
        })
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
    /// At least one. If there are more, all are marks, and so none is a wall.
    starts: Vec<Pos>,
    /// `None` stands for every cell that is marked as a goal.
    goal: Option<Pos>,
    breaks_walls: bool,
    has_diagonals: bool,
}

impl Maze {
    /// The maze from `start` to `goal`. An end that is not given is the one marked on the grid. If
    /// the grid marks neither, they are its top left and bottom right corners.
    ///
    /// # Errors
    /// If the grid has no cells, an end is off the grid, or the marks leave an end in doubt.
    pub fn new(
        grid: Grid<Tile>,
        start: Option<Pos>,
        goal: Option<Pos>,
    ) -> Result<Self, PuzzleError> {
        for (given, mark, end) in [(start, Tile::Start, "start"), (goal, Tile::Goal, "goal")] {
            let mut marks = grid.find_where(|&tile| tile == mark);
            if let (None, Some(first), Some(second)) = (given, marks.next(), marks.next()) {
                return Err(PuzzleError::SecondMark { end, first, second });
            }
        }
        Self::with_several_ends(grid, start, goal)
    }

    /// As [`new`](Self::new), but the grid may mark several starts and several goals. A route then
    /// joins the nearest pair. To search it yourself, begin at all of its [`starts`](Puzzle::starts).
    ///
    /// # Errors
    /// If the grid has no cells, an end is off the grid, or only one kind of end is marked.
    pub fn with_several_ends(
        grid: Grid<Tile>,
        start: Option<Pos>,
        goal: Option<Pos>,
    ) -> Result<Self, PuzzleError> {
        let shape = grid.shape();
        let last = shape.bottom_right().ok_or(PuzzleError::NoCells)?;
        let is_mark = |tile: &Tile| matches!(tile, Tile::Start | Tile::Goal);
        let find_ends = |given: Option<Pos>, mark: Tile, end: &'static str, corner: Pos| match given
        {
            Some(pos) if shape.contains(pos) => Ok(vec![pos]),
            Some(pos) => Err(PuzzleError::OutsideGrid { pos, shape }),
            None if grid.cells().contains(&mark) => {
                Ok(grid.find_where(|&tile| tile == mark).collect())
            }
            None if grid.cells().iter().any(is_mark) => Err(PuzzleError::MissingMark { end }),
            None => Ok(vec![corner]),
        };
        let starts = find_ends(start, Tile::Start, "start", Pos::ORIGIN)?;
        let goal = match find_ends(goal, Tile::Goal, "goal", last)?[..] {
            [only] => Some(only),
            _ => None,
        };
        Ok(Self { grid, starts, goal, breaks_walls: false, has_diagonals: false })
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
        Self { has_diagonals: true, ..self }
    }

    /// The tiles.
    pub fn grid(&self) -> &Grid<Tile> {
        &self.grid
    }
}

/// What a step into `tile` costs, or `None` if it cannot be entered.
fn weight_into(tile: Tile, breaks_walls: bool) -> Option<u32> {
    let is_wall = tile == Tile::Wall;
    if breaks_walls { Some(is_wall.into()) } else { (!is_wall).then_some(1) }
}

impl ImplicitGraph for Maze {
    type Node = Pos;
    type Weight = u32;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, u32)) {
        let mut enter = |next: Pos| {
            if let Some(weight) = weight_into(self.grid[next], self.breaks_walls) {
                emit(next, weight);
            }
        };
        if self.has_diagonals {
            Dir8::ALL.into_iter().filter_map(|dir| self.grid.step(pos, dir)).for_each(enter);
        } else {
            for next in self.grid.adjacent(pos) {
                enter(next);
            }
        }
    }

    fn space(&self) -> impl Space<Pos> {
        self.grid.shape()
    }
}

impl Puzzle for Maze {
    fn start(&self) -> Option<Pos> {
        Some(self.starts[0]).filter(|&start| self.breaks_walls || self.grid[start] != Tile::Wall)
    }

    fn starts(&self) -> Vec<Pos> {
        self.start().map_or(Vec::new(), |_| self.starts.clone())
    }

    #[inline]
    fn is_goal(&self, &pos: &Pos) -> bool {
        self.goal.map_or_else(|| self.grid.get(pos) == Some(&Tile::Goal), |goal| pos == goal)
    }

    fn lone_ends(&self) -> Option<(Pos, Pos)> {
        self.start().filter(|_| self.starts.len() == 1).zip(self.goal)
    }

    fn graph(&self) -> impl ImplicitGraph<Node = Pos, Weight = u32> {
        const SIDES: [Dir8; 4] = [Dir8::Up, Dir8::Right, Dir8::Down, Dir8::Left];
        let moves: &[Dir8] = if self.has_diagonals { &Dir8::ALL } else { &SIDES };
        let breaks_walls = self.breaks_walls;
        self.grid.graph(moves, move |_, &to, _| weight_into(to, breaks_walls))
    }

    fn picture(&self, route: &[Pos]) -> Picture<'_> {
        let broken =
            route.iter().skip(1).copied().filter(|&pos| self.grid.get(pos) == Some(&Tile::Wall));
        Picture::new(&self.grid).route(route.iter().copied()).mark(broken)
    }
}
