//! From a command line to a puzzle, which is then handed to its task.

use clap::Args;
use implicit_graph::grid::{Grid, Pos, Reader, Source};
use implicit_graph_puzzles::arrows::Arrows;
use implicit_graph_puzzles::knight::Knight;
use implicit_graph_puzzles::maze::{Maze, Symbols, Tile};
use implicit_graph_puzzles::weights::{Decimal, Moves, Number, Weights, read_with_walls};
use implicit_graph_puzzles::{Puzzle, PuzzleError};

use crate::args::{InputArgs, Job, MazeArgs, PuzzleCommand, WeightsArgs};
use crate::bitmap;
use crate::failure::Failure;
use crate::playable::{Setting, Task};

const WALL_ADVICE: &str = "; if it marks a wall, pass --wall-cell VALUE";
const NO_WALL_CELL: &str = "no cell matches --wall-cell";

pub(crate) fn run<T: Task + Args>(command: PuzzleCommand<T>) -> Result<(), Failure> {
    match command {
        PuzzleCommand::Knight(Job { task, input }) => {
            let knight = Knight::new(input.parse(input.bytes()?, Reader::read, "")?);
            let rules = "The knight moves only rightward, and each move costs 1.";
            task.run(&knight, Setting::new(&input, rules))
        }
        PuzzleCommand::Arrows(Job { task, input }) => {
            let arrows =
                check(&input, Arrows::new(input.parse(input.bytes()?, Reader::read, "")?))?;
            let rules = "Following an arrow is free, and turning one costs 1.";
            task.run(&arrows, Setting::new(&input, rules))
        }
        PuzzleCommand::Maze(args) => args.run(),
        PuzzleCommand::Weights(args) => args.run(),
    }
}

impl<T: Task + Args> MazeArgs<T> {
    fn run(&self) -> Result<(), Failure> {
        let (Job { task, input }, from, to) = (&self.job, self.cells.from, self.cells.to);
        let bytes = input.bytes()?;
        let image = bitmap::decode(&bytes, input)?;
        let names = [&self.walls, &self.start, &self.goal];
        let grid = match &image {
            None => self.parse(bytes)?,
            Some(_)
                if names.iter().any(|name| name.is_some()) || !self.cells.wall_cell.is_empty() =>
            {
                return Err(input.refuse("a picture has no symbols; its dark pixels are the walls"));
            }
            Some(image) => bitmap::tiles(image),
        };
        let maze = check(input, Maze::new(grid, from, to))?;
        let (grid, start, goal) = (maze.grid(), maze.start(), maze.goal());
        let has_corners =
            (start[0], goal.last().copied()) == (Pos::ORIGIN, grid.shape().bottom_right());
        if from.or(to).is_none() && grid[start[0]] == Tile::Floor && !has_corners {
            input.note(format_args!("the ends are the openings at {} and {}", start[0], goal[0]));
        } else if grid[start[0]] == Tile::Wall && !self.break_walls {
            input.note("the start is a wall");
        }
        for (cells, ends) in [(start, "starts"), (goal, "goals")] {
            if cells.len() > 1 && grid[cells[0]] != Tile::Floor {
                input.note(format_args!(
                    "{} {ends} are marked, and the nearest counts",
                    cells.len()
                ));
            }
        }
        let maze = if self.break_walls { maze.break_walls() } else { maze };
        let maze = if self.moves == 8 { maze.eight_ways() } else { maze };
        let cost = if self.break_walls { "only entering a wall" } else { "each step" };
        let rules = format!("Routes go {} ways, and {cost} costs 1.", self.moves);
        task.run(&maze, Setting { image, ..Setting::new(input, &rules) })
    }

    fn parse(&self, bytes: Vec<u8>) -> Result<Grid<Tile>, Failure> {
        let (input, wall_cells) = (&self.job.input, &self.cells.wall_cell);
        let symbols = self.walls.as_deref().into_iter().fold(Symbols::new(), Symbols::walls);
        let symbols = self.start.as_deref().into_iter().fold(symbols, Symbols::start);
        let symbols = self.goal.as_deref().into_iter().fold(symbols, Symbols::goal);
        let symbols = wall_cells.iter().map(String::as_str).fold(symbols, Symbols::wall_cell);
        let flags = [
            ("--walls", &self.walls, Tile::Wall),
            ("--start", &self.start, Tile::Start),
            ("--goal", &self.goal, Tile::Goal),
        ];
        let given =
            flags.iter().filter_map(|&(flag, chars, tile)| Some((flag, chars.as_ref()?, tile)));
        let mut named = String::new();
        for (flag, chars, _) in given.clone() {
            // A variation selector follows many an emoji, and is no symbol.
            if let Some(twice) = chars.chars().find(|&c| c != '\u{FE0F}' && named.contains(c)) {
                return Err(Failure::BadInput(format!("{flag}: {twice:?} has a meaning already")));
            }
            named += chars;
        }
        let advice = "; --walls, --start and --goal name other symbols, and --wall-cell a wall's whole value";
        let grid = input.parse(bytes, |reader, source| symbols.read(reader, source), advice)?;
        for (flag, chars, tile) in given.filter(|given| grid.find(&given.2).is_none()) {
            let message = format!("no cell matches {flag} {chars:?}");
            if tile != Tile::Wall {
                return Err(input.refuse(message));
            }
            input.note(message);
        }
        if !wall_cells.is_empty() && grid.find(&Tile::Wall).is_none() {
            input.note(NO_WALL_CELL);
        }
        Ok(grid)
    }
}

impl<T: Task + Args> WeightsArgs<T> {
    fn run(&self) -> Result<(), Failure> {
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

    fn run_on(&self, grid: Grid<impl Number>) -> Result<(), Failure> {
        let (Job { task, input }, from, to) = (&self.job, self.cells.from, self.cells.to);
        let weights =
            check(input, Weights::new(grid, self.moves).and_then(|all| all.between(from, to)))?;
        let weights = if self.skip_start { weights.skip_start() } else { weights };
        let ways = if self.moves == Moves::Four { "4 ways" } else { "right and down" };
        let first =
            if self.skip_start { "but the first" } else { "that they pass, the first included" };
        task.run(
            &weights,
            Setting::new(input, &format!("Routes go {ways}, and pay for each cell {first}.")),
        )
    }
}

fn check<P>(input: &InputArgs, puzzle: Result<P, PuzzleError>) -> Result<P, Failure> {
    puzzle.map_err(|error| {
        let advice = match error {
            PuzzleError::MissingMark { .. } => ", or pass --start and --goal, or --from and --to",
            PuzzleError::NoEnds { .. } => {
                "; pass --from and --to, or --walls if the walls are other symbols"
            }
            PuzzleError::NegativeCell { .. } | PuzzleError::TooManyDigits { .. } => WALL_ADVICE,
            _ => "",
        };
        input.refuse(format_args!("{error}{advice}"))
    })
}
