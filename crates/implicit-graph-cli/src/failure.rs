//! How a run can fail.

use std::fmt::{self, Debug};
use std::io;

use implicit_graph::SearchError;
use implicit_graph_check::Finding;

pub(crate) enum Failure {
    Disagreement(String),
    BadInput(String),
    Limit(String),
    /// Whoever read standard output has gone, which is no error.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn writing(target: impl fmt::Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::BadInput(format!("{target}: {error}")),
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
