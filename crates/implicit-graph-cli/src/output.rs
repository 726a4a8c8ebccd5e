//! Writing to standard output and standard error, and how a run can fail.

use std::fmt::{Debug, Display};
use std::io::{self, BufWriter, Write};

use implicit_graph::SearchError;
use implicit_graph_check::Finding;

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

pub(crate) enum Failure {
    Disagreement(String),
    BadInput(String),
    Limit(String),
}

impl<N: Debug, W: Debug> From<SearchError<N, W>> for Failure {
    fn from(error: SearchError<N, W>) -> Self {
        (if error.is_limit() { Self::Limit } else { Self::BadInput })(error.to_string())
    }
}

impl<N: Debug, W: Debug> From<Finding<N, W>> for Failure {
    fn from(error: Finding<N, W>) -> Self {
        match error {
            Finding::NodeLimit { .. } => Self::Limit(format!("{error}; --max-nodes sets it")),
            _ => Self::BadInput(error.to_string()),
        }
    }
}

/// What came of writing to `target`. If whoever read it has gone, that is no error.
pub(crate) fn written(target: impl Display, result: io::Result<()>) -> Result {
    let error = result.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
    error.map_or(Ok(()), |error| Err(Failure::BadInput(format!("{target}: {error}"))))
}

/// Prints a line. Unlike `println!`, it does not panic at a closed pipe.
pub(crate) fn print(text: impl Display) -> Result {
    let mut out = BufWriter::new(io::stdout().lock());
    written("standard output", writeln!(out, "{text}").and_then(|()| out.flush()))
}

/// Prints a message on standard error. If that is closed, there is nowhere left to say so.
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "gridpath: {text}");
}
