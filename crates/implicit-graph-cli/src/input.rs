//! From a command line to a puzzle.

use std::fmt::Display;
use std::io;
use std::path::Path;

use clap::Args;
use implicit_graph::grid::{
    self, Grid, NoteKind, ReadError, ReadErrorKind, Reader, Reading, Source,
};
use implicit_graph_puzzles::arrows::Arrows;
use implicit_graph_puzzles::knight::Knight;
use implicit_graph_puzzles::maze::{Maze, Symbols, Tile};
use implicit_graph_puzzles::weights::{self, Decimal, DecimalWeights, Weights};
use implicit_graph_puzzles::{Puzzle, PuzzleError};

use crate::args::{InputArgs, Layout, MazeMoves, Moves, PuzzleCommand, SymbolArgs};
use crate::failure::Failure;
use crate::output::note;
use crate::task::Task;

const WALL_ADVICE: &str = "; if it marks a wall, pass --wall-cell VALUE";
const NO_WALL_CELL: &str = "no cell matches --wall-cell";

/// Reads the puzzle, and hands it to the task.
pub(crate) fn load<T: Task + Args>(command: PuzzleCommand<T>) -> Result<(), Failure> {
    match command {
        PuzzleCommand::Knight { task, input } => {
            task.run(&Knight::new(input.read(Reader::read, "")?), input.file())
        }
        PuzzleCommand::Arrows { task, input } => {
            task.run(&input.check(Arrows::new(input.read(Reader::read, "")?))?, input.file())
        }
        PuzzleCommand::Maze { from, to, break_walls, moves, symbols, task, input } => {
            let maze = input.check(Maze::with_several_ends(symbols.read(&input)?, from, to))?;
            for (given, mark, ends) in [(from, Tile::Start, "starts"), (to, Tile::Goal, "goals")] {
                let count = maze.grid().find_where(|&tile| tile == mark).count();
                if given.is_none() && count > 1 {
                    note(
                        input.about(format_args!(
                            "{count} {ends} are marked, and the nearest counts"
                        )),
                    );
                }
            }
            let maze = if break_walls { maze.break_walls() } else { maze };
            let maze = if let MazeMoves::Eight = moves { maze.eight_ways() } else { maze };
            if maze.start().is_none() {
                note("the start is a wall; mark one with S, or pass --from");
            }
            task.run(&maze, input.file())
        }
        PuzzleCommand::Weights { moves, skip_start, wall_cell, task, input } => {
            let moves = match moves {
                Moves::Four => weights::Moves::Four,
                Moves::RightDown => weights::Moves::RightDown,
            };
            let walls: Vec<_> = wall_cell.iter().map(String::as_str).collect();
            let grid = input.read(
                |reader, source| weights::read_with_walls(reader, source, &walls),
                WALL_ADVICE,
            )?;
            if !walls.is_empty() && grid.find(&Decimal::INFINITY).is_none() {
                note(input.about(NO_WALL_CELL));
            }
            if grid.cells().iter().any(|cell| cell.to_whole().is_none()) {
                let weights = input.check(DecimalWeights::new(grid, moves))?;
                return task
                    .run(&if skip_start { weights.skip_start() } else { weights }, input.file());
            }
            let whole = grid.map(|cell| cell.to_whole().unwrap_or_default());
            drop(grid);
            let weights = input.check(Weights::new(whole, moves))?;
            task.run(&if skip_start { weights.skip_start() } else { weights }, input.file())
        }
    }
}

impl SymbolArgs {
    fn read(&self, input: &InputArgs) -> Result<Grid<Tile>, Failure> {
        type Name = fn(Symbols, &str) -> Symbols;
        let flags: [(_, _, Name, _); 3] = [
            ("--walls", &self.walls, Symbols::walls, Tile::Wall),
            ("--start", &self.start, Symbols::start, Tile::Start),
            ("--goal", &self.goal, Symbols::goal, Tile::Goal),
        ];
        let (mut symbols, mut named, mut given) = (Symbols::new(), String::new(), Vec::new());
        for (flag, chars, name, tile) in flags {
            let Some(chars) = chars else { continue };
            // A variation selector follows many an emoji, and is no symbol.
            if let Some(twice) = chars.chars().find(|&c| c != '\u{FE0F}' && named.contains(c)) {
                return Err(Failure::BadInput(format!("{flag}: {twice:?} has a meaning already")));
            }
            (symbols, named) = (name(symbols, chars), named + chars);
            given.push((flag, chars, tile));
        }
        let symbols =
            self.wall_cell.iter().fold(symbols, |symbols, value| symbols.wall_cell(value));
        let advice = "; --walls, --start and --goal name other symbols, and --wall-cell a wall's whole value";
        let grid = input.read(|reader, source| symbols.read(reader, source), advice)?;
        for (flag, chars, tile) in given.into_iter().filter(|given| grid.find(&given.2).is_none()) {
            let message = input.about(format_args!("no cell matches {flag} {chars:?}"));
            if tile != Tile::Wall {
                return Err(Failure::BadInput(message));
            }
            note(message);
        }
        if !self.wall_cell.is_empty() && grid.find(&Tile::Wall).is_none() {
            note(input.about(NO_WALL_CELL));
        }
        Ok(grid)
    }
}

impl InputArgs {
    /// The file, or `None` for standard input.
    fn file(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn about(&self, text: impl Display) -> String {
        format!("{}: {text}", self.file().unwrap_or(Path::new("standard input")).display())
    }

    fn reader(&self) -> Reader {
        let reader = Reader::new().layout(match self.layout {
            Layout::Auto => grid::Layout::Auto,
            Layout::Separated => grid::Layout::Separated,
            Layout::Verbatim => grid::Layout::Verbatim,
            Layout::Spaced => grid::Layout::Spaced,
        });
        let reader = self.size_line.into_iter().fold(reader, Reader::size_line);
        let reader = self.header.into_iter().fold(reader, Reader::header);
        let reader = self.index_column.into_iter().fold(reader, Reader::index_column);
        let reader = self.empty_cell.as_deref().into_iter().fold(reader, Reader::empty_cell);
        self.pad.into_iter().fold(reader, Reader::pad)
    }

    /// Reads the grid, and prints the notes. Each message gains the flag that settles the matter.
    fn read<T>(
        &self,
        read: impl FnOnce(&Reader, Source) -> Result<Reading<T>, ReadError>,
        cell_advice: &str,
    ) -> Result<Grid<T>, Failure> {
        let mut stdin = io::stdin().lock();
        let source = self.file().map_or(Source::Stream(&mut stdin), Source::File);
        let reading = read(&self.reader(), source).map_err(|error| {
            let advice = match error.kind() {
                ReadErrorKind::AmbiguousSizeLine => ": pass --size-line yes or --size-line no",
                ReadErrorKind::AmbiguousLayout => {
                    ": pass --layout verbatim, --layout separated or --layout spaced"
                }
                ReadErrorKind::AmbiguousHeader => ": pass --header yes or --header no",
                ReadErrorKind::Ragged => ", --pad CHAR",
                ReadErrorKind::BadCell if error.is_empty_cell() => ", --empty-cell VALUE",
                ReadErrorKind::BadCell => cell_advice,
                _ => "",
            };
            let may_be_header = error.kind() == ReadErrorKind::BadCell && error.line() == Some(1);
            let more = if may_be_header { "; for a header, pass --header yes" } else { "" };
            let message = format!("{error}{advice}{more}");
            // The reader has named a file already.
            Failure::BadInput(if self.file().is_some() { message } else { self.about(message) })
        })?;
        for remark in &reading.notes {
            let advice = match remark.kind() {
                NoteKind::SizeLine => " (--size-line yes|no settles it)",
                NoteKind::Header => " (--header yes|no settles it)",
                NoteKind::IndexColumn => " (--index-column yes|no settles it)",
                NoteKind::Thousands => {
                    let message = format_args!("{remark}; write it as 1500 or as 1.5000");
                    return Err(Failure::BadInput(self.about(message)));
                }
                NoteKind::Spaces => " (--layout settles it)",
                NoteKind::Symbols => " (--walls names a maze's walls)",
                _ => "",
            };
            note(self.about(format_args!("{remark}{advice}")));
        }
        Ok(reading.grid)
    }

    fn check<P>(&self, puzzle: Result<P, PuzzleError>) -> Result<P, Failure> {
        puzzle.map_err(|error| {
            let advice = match error {
                PuzzleError::MissingMark { .. } => {
                    ", or pass --start and --goal, or --from and --to"
                }
                PuzzleError::NegativeCell { .. }
                | PuzzleError::NegativeDecimal { .. }
                | PuzzleError::TooManyDigits { .. } => WALL_ADVICE,
                _ => "",
            };
            Failure::BadInput(self.about(format_args!("{error}{advice}")))
        })
    }
}
