//! How a run can fail, and the exit status of each way.

use std::fmt::{self, Debug};
use std::io;
use std::process::ExitCode;

use implicit_graph::SearchError;
use implicit_graph_check::Finding;
use implicit_graph_puzzles::movingai::FileError;

pub(crate) enum Failure {
    Disagreement(String),
    BadInput(String),
    Limit(String),
    /// Whoever read standard output has gone, which is no error.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn status(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::ClosedPipe => 0,
            Self::Disagreement(_) => 1,
            Self::BadInput(_) => 2,
            Self::Limit(_) => 3,
        })
    }

    pub(crate) fn writing(target: impl fmt::Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::BadInput(format!("{target}: {error}")),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disagreement(text) | Self::BadInput(text) | Self::Limit(text) => {
                f.write_str(text)
            }
            Self::ClosedPipe => f.write_str("standard output is closed"),
        }
    }
}

impl<N: Debug, W: Debug> From<SearchError<N, W>> for Failure {
    fn from(error: SearchError<N, W>) -> Self {
        if error.is_limit() {
            Self::Limit(error.to_string())
        } else {
            Self::BadInput(error.to_string())
        }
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

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::BadInput(error.to_string())
    }
}
