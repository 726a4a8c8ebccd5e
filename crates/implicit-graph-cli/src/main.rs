//! `gridpath`: solves, draws and cross-checks grid puzzles.

mod args;
mod bitmap;
mod compare;
mod game;
mod input;
mod load;
mod output;
mod save;
mod scen;
mod solve;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use implicit_graph::grid::{Reader, Shape};
use implicit_graph_puzzles::generate;

use args::{Cli, Command, Kind};
use game::{Extras, Game, Task};
use output::{Failure, Result, note, print, written};

fn main() -> ExitCode {
    let (status, message) = match run(Cli::parse().command) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Disagreement(message)) => (1, message),
        Err(Failure::BadInput(message)) => (2, message),
        Err(Failure::Limit(message)) => (3, message),
    };
    note(message);
    ExitCode::from(status)
}

fn run(command: Command) -> Result {
    match command {
        Command::Solve(puzzle) => load::run(puzzle),
        Command::Compare(puzzle) => load::run(puzzle),
        Command::Scen(args) => scen::run(&args),
        Command::Generate { puzzle, rows, cols, seed } => generate(puzzle, [rows, cols], seed),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridpath", &mut script);
            print(String::from_utf8_lossy(&script).trim_end())
        }
    }
}

fn generate(puzzle: Kind, [rows, cols]: [u32; 2], seed: u64) -> Result {
    let (shape, limit) = (Shape::new(rows, cols), Reader::MAX_CELLS as u64);
    if u64::from(rows) * u64::from(cols) > limit {
        return Err(Failure::BadInput(format!("{shape} is past the limit of {limit} cells")));
    }
    match puzzle {
        Kind::Knight => print(generate::knight(shape, seed).map(|&cell| load::barrier(cell))),
        Kind::Arrows => print(generate::arrows(shape, seed)),
        Kind::Maze => print(generate::maze(shape, seed)),
        Kind::Weights => print(generate::weights(shape, seed)),
    }
}
