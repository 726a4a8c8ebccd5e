//! Tests that run the built command.

mod commands;
mod compare;
mod compatibility;
mod forms;
mod pictures;
mod saving;
mod scen;
mod symbols;

use std::io::Write;
use std::process::{Command, Stdio};

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridpath"));
    command
        .args(line.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn run(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    // A command that fails early closes its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn gridpath(line: &str, input: &str) -> Run {
    run(&mut command(line), input)
}
