//! From a command line to a puzzle.

use std::io;
use std::path::Path;

use clap::Args;
use implicit_graph::grid::{self, FromCell, Grid, Reader};
use implicit_graph_puzzles::arrows::Arrows;
use implicit_graph_puzzles::knight::Knight;
use implicit_graph_puzzles::maze::Maze;
use implicit_graph_puzzles::weights::{self, Weights};
use implicit_graph_puzzles::{Puzzle, PuzzleError};

use crate::args::{InputArgs, Layout, Moves, PuzzleCommand};
use crate::failure::Failure;
use crate::output::note;
use crate::solve::Task;

const STANDARD_INPUT: &str = "standard input";

/// Reads the puzzle, and hands it to the task.
pub(crate) fn load<T: Task + Args>(command: PuzzleCommand<T>) -> Result<(), Failure> {
    match command {
        PuzzleCommand::Knight { task, input } => {
            task.run(&input.read(|grid| Ok(Knight::new(grid)))?)
        }
        PuzzleCommand::Arrows { task, input } => task.run(&input.read(Arrows::new)?),
        PuzzleCommand::Maze { from, to, break_walls, task, input } => {
            let maze = input.read(|grid| Maze::new(grid, from, to))?;
            let maze = if break_walls { maze.break_walls() } else { maze };
            if maze.start().is_none() {
                note("the start is a wall; mark one with S, or pass --from");
            }
            task.run(&maze)
        }
        PuzzleCommand::Weights { moves, skip_start, task, input } => {
            let moves = match moves {
                Moves::Four => weights::Moves::Four,
                Moves::RightDown => weights::Moves::RightDown,
            };
            let weights = input.read(|grid| Weights::new(grid, moves))?;
            task.run(&if skip_start { weights.skip_start() } else { weights })
        }
    }
}

impl InputArgs {
    fn read<T: FromCell, P>(
        &self,
        build: impl FnOnce(Grid<T>) -> Result<P, PuzzleError>,
    ) -> Result<P, Failure> {
        let reader = Reader::new().layout(match self.layout {
            Layout::Auto => grid::Layout::Auto,
            Layout::Separated => grid::Layout::Separated,
            Layout::Verbatim => grid::Layout::Verbatim,
        });
        let reader = self.size_line.into_iter().fold(reader, Reader::size_line);
        let file = self.file.as_deref().filter(|&path| path != Path::new("-"));
        let source = format!("{}: ", file.unwrap_or(Path::new(STANDARD_INPUT)).display());
        let grid = match file {
            Some(path) => reader.read_file(path).map_err(|error| Failure::reading("", &error)),
            None => reader
                .read_stream(io::stdin().lock())
                .map_err(|error| Failure::reading(&source, &error)),
        };
        build(grid?).map_err(|error| {
            let is_about_ends =
                matches!(error, PuzzleError::SecondMark { .. } | PuzzleError::MissingMark { .. });
            let advice = if is_about_ends { ", or pass --from and --to" } else { "" };
            Failure::BadInput(format!("{source}{error}{advice}"))
        })
    }
}
