//! Writing to standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::failure::Failure;

/// Prints a line. Unlike `println!`, it does not panic at a closed pipe.
pub(crate) fn print(text: impl Display) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let result = writeln!(out, "{text}").and_then(|()| out.flush());
    result.map_err(|error| Failure::writing("standard output", &error))
}

/// Prints a line on standard error, for when standard output holds something else.
pub(crate) fn print_aside(text: impl Display) -> Result<(), Failure> {
    let result = io::stderr().write_all(format!("{text}\n").as_bytes());
    result.map_err(|error| Failure::writing("standard error", &error))
}

/// Prints a message on standard error. If that is closed, there is nowhere left to say so.
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "gridpath: {text}");
}

/// Prints what leads up to a failure. That failure matters more than a closed pipe.
pub(crate) fn print_then_fail(text: impl Display, failure: Failure) -> Result<(), Failure> {
    let _ = print(text);
    Err(failure)
}
