//! From a command line to a puzzle, which is then handed to its task.

use clap::Args;
use implicit_graph::grid::{Grid, Pos, Reader, Source};
use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel};
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::maze::{Maze, Symbols, Tile};
use implicit_graph_puzzles::weights::{Decimal, Moves, Number, Weights, read_with_walls};
use implicit_graph_puzzles::{Puzzle, PuzzleError};

use crate::args::{InputArgs, Job, MazeArgs, PuzzleCommand, WeightsArgs};
use crate::{Extras, Failure, Game, Result, Task, bitmap};

const WALL_ADVICE: &str = "; if it marks a wall, pass --wall-cell VALUE";
const NO_WALL_CELL: &str = "no cell matches --wall-cell";

pub(crate) fn run<T: Task + Args>(command: PuzzleCommand<T>) -> Result {
    match command {
        PuzzleCommand::Knight(Job { task, input }) => {
            let puzzle = &Knight::new(input.parse(input.bytes()?, Reader::read, "")?);
            let (title, rules) =
                ("Knight", "The knight moves only rightward, and each move costs 1.");
            let (shape, is_wall) = (puzzle.barriers().shape(), &|pos| puzzle.barriers()[pos]);
            let label = &|pos| barrier(is_wall(pos)).into();
            let extras = Extras::Knight { kernel: &|| KnightKernel::new(puzzle).cost() };
            task.run(Game { puzzle, title, rules, shape, label, is_wall, extras }, &input)
        }
        PuzzleCommand::Arrows(Job { task, input }) => {
            let grid = input.parse(input.bytes()?, Reader::read, "")?;
            let (shape, puzzle) = (grid.shape(), &check(&input, Arrows::new(grid))?);
            let (title, rules) = ("Arrows", "Following an arrow is free, and turning one costs 1.");
            let label = &|pos| ["↑", "→", "↓", "←"][puzzle.grid()[pos].0 as usize].into();
            let kernel = &|| Some(ArrowsKernel::new(puzzle).cost());
            let (is_wall, extras) = (&|_| false, Extras::Arrows { kernel, arrows: puzzle });
            task.run(Game { puzzle, title, rules, shape, label, is_wall, extras }, &input)
        }
        PuzzleCommand::Maze(args) => args.run(),
        PuzzleCommand::Weights(args) => args.run(),
    }
}

pub(crate) fn barrier(is_barrier: bool) -> char {
    if is_barrier { '#' } else { '.' }
}

impl<T: Task + Args> MazeArgs<T> {
    fn run(&self) -> Result {
        let (Job { task, input }, from, to) = (&self.job, self.cells.from, self.cells.to);
        let bytes = input.bytes()?;
        let image = bitmap::decode(&bytes, input)?;
        let has_names = [&self.walls, &self.start, &self.goal] != [&None; 3];
        let grid = match &image {
            None => self.parse(bytes)?,
            Some(image) if !has_names && self.cells.wall_cell.is_empty() => bitmap::tiles(image),
            _ => return Err(input.refuse("a picture has no symbols; dark pixels are walls")),
        };
        let (shape, maze) = (grid.shape(), check(input, Maze::new(grid, from, to))?);
        let maze = if self.break_walls { maze.break_walls() } else { maze };
        let maze = &if self.moves == 8 { maze.eight_ways() } else { maze };
        let (grid, start, goal) = (maze.grid(), &maze.start(), &maze.goal());
        let has_corners = start[0] == Pos::ORIGIN && goal.last() == shape.bottom_right().as_ref();
        if from.or(to).is_none() && grid[start[0]] == Tile::Floor && !has_corners {
            input.note(format_args!("the ends are the openings at {} and {}", start[0], goal[0]));
        } else if grid[start[0]] == Tile::Wall && !self.break_walls {
            input.note("the start is a wall");
        }
        for (cells, ends) in [(start, "starts"), (goal, "goals")] {
            if cells.len() > 1 && grid[cells[0]] != Tile::Floor {
                input.note(format!("{} {ends} are marked, and the nearest counts", cells.len()));
            }
        }
        // `--from` and `--to` overrule the grid's own marks, so the letters go where the ends are.
        let tile = |pos| match grid[pos] {
            Tile::Wall => Tile::Wall,
            _ if start.binary_search(&pos).is_ok() => Tile::Start,
            _ if maze.is_goal(&pos) => Tile::Goal,
            _ => Tile::Floor,
        };
        let (label, is_wall) = (&|pos| tile(pos).to_string(), &|pos| grid[pos] == Tile::Wall);
        let cost = if self.break_walls { "only entering a wall" } else { "each step" };
        let rules = &format!("Routes go {} ways, and {cost} costs 1.", self.moves);
        let extras = Extras::Maze { maze, image };
        task.run(Game { puzzle: maze, title: "Maze", rules, shape, label, is_wall, extras }, input)
    }

    fn parse(&self, bytes: Vec<u8>) -> Result<Grid<Tile>> {
        let (input, wall_cells) = (&self.job.input, &self.cells.wall_cell);
        let flags = [
            ("--walls", &self.walls, Tile::Wall, Symbols::walls as fn(_, &_) -> _),
            ("--start", &self.start, Tile::Start, Symbols::start),
            ("--goal", &self.goal, Tile::Goal, Symbols::goal),
        ];
        let mut symbols = wall_cells.iter().fold(Symbols::new(), |all, cell| all.wall_cell(cell));
        let mut named = String::new();
        for (flag, chars, _, name) in flags {
            let Some(chars) = chars else { continue };
            // A variation selector follows many an emoji, and is no symbol.
            if let Some(twice) = chars.chars().find(|&c| c != '\u{FE0F}' && named.contains(c)) {
                return Err(Failure::BadInput(format!("{flag}: {twice:?} has a meaning already")));
            }
            (symbols, named) = (name(symbols, chars), named + chars);
        }
        let advice = "; --walls, --start and --goal name other symbols, and --wall-cell a wall's whole value";
        let grid = input.parse(bytes, |reader, source| symbols.read(reader, source), advice)?;
        let lacks = |tile| grid.find(&tile).is_none();
        if let Some((flag, ..)) = flags[1..].iter().find(|end| end.1.is_some() && lacks(end.2)) {
            return Err(input.refuse(format!("no cell matches {flag}")));
        } else if (self.walls.is_some() || !wall_cells.is_empty()) && lacks(Tile::Wall) {
            input.note(if self.walls.is_some() { "no cell matches --walls" } else { NO_WALL_CELL });
        }
        Ok(grid)
    }
}

impl<T: Task + Args> WeightsArgs<T> {
    fn run(&self) -> Result {
        let input = &self.job.input;
        let walls: Vec<_> = self.cells.wall_cell.iter().map(String::as_str).collect();
        let read = |reader: &Reader, source: Source| read_with_walls(reader, source, &walls);
        let grid = input.parse(input.bytes()?, read, WALL_ADVICE)?;
        if !walls.is_empty() && grid.find(&Decimal::INFINITY).is_none() {
            input.note(NO_WALL_CELL);
        }
        if grid.cells().iter().any(|cell| cell.to_whole().is_none()) {
            return self.run_on(grid);
        }
        let whole = grid.map(|cell| cell.to_whole().unwrap_or_default());
        drop(grid);
        self.run_on(whole)
    }

    fn run_on(&self, grid: Grid<impl Number>) -> Result {
        let (Job { task, input }, from, to) = (&self.job, self.cells.from, self.cells.to);
        let (shape, weights) = (grid.shape(), Weights::new(grid, self.moves));
        let weights = check(input, weights.and_then(|all| all.between(from, to)))?;
        let puzzle = &if self.skip_start { weights.skip_start() } else { weights };
        let ways = if self.moves == Moves::Four { "4 ways" } else { "right and down" };
        let first = if self.skip_start { " but the first" } else { ", the first included" };
        let rules = &format!("Routes go {ways}, and pay for each cell{first}.");
        let is_wall = &|pos| puzzle.grid()[pos].into() == Decimal::INFINITY;
        let (label, extras) = (&|pos| puzzle.grid()[pos].to_string(), Extras::Weights);
        task.run(Game { puzzle, title: "Weights", rules, shape, label, is_wall, extras }, input)
    }
}

fn check<P>(input: &InputArgs, puzzle: Result<P, PuzzleError>) -> Result<P> {
    puzzle.map_err(|error| {
        let advice = match error {
            PuzzleError::MissingMark { .. } => ", or pass --start and --goal, or --from and --to",
            PuzzleError::NoEnds { .. } => "; pass --from and --to, or --walls for other symbols",
            PuzzleError::NegativeCell { .. } => WALL_ADVICE,
            _ => "",
        };
        input.refuse(format_args!("{error}{advice}"))
    })
}
